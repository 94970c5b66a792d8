//! How records name tiles, places and figures.

use crate::carcassonne::deck::KindId;
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::state::{Laid, Step};
use crate::carcassonne::tiles::{HALF_NAMES, Halves, Mark, PartKind, ids_of_letter};
use crate::carcassonne::{Carcassonne, Move, Part, State};
use crate::game::{Game, Seat};
use crate::grid::{Cell, Side};
use crate::input::{same_name, unknown};

pub(crate) const NO_FIGURE: &str = "none";
const RECALL: &str = "recall-abbot";

pub(crate) fn xy(cell: Cell) -> [i32; 2] {
    [cell.x(), cell.y()]
}

pub(crate) fn kind_word(kind: PartKind) -> &'static str {
    match kind {
        PartKind::City => "city",
        PartKind::Road => "road",
        PartKind::Field => "field",
    }
}

pub(crate) fn flock_word(choice: Move) -> &'static str {
    match choice {
        Move::Grow => "grow",
        Move::Herd => "herd",
        Move::Lay { .. }
        | Move::NoFigure
        | Move::Meeple(_)
        | Move::Monk
        | Move::Abbot
        | Move::RecallAbbot
        | Move::Shepherd(_) => unreachable!("not a flock choice"),
    }
}

pub(crate) fn figure_word(kind: FigureKind) -> &'static str {
    match kind {
        FigureKind::Meeple => "meeple",
        FigureKind::Abbot => "abbot",
        FigureKind::Shepherd => "shepherd",
    }
}

pub(super) fn cloister_word(garden: bool) -> &'static str {
    if garden { "garden" } else { "monastery" }
}

/// The figures in the order that views and drawings list them: meeples on cities, roads and
/// fields, then monks, each in the order of placing, and then shepherds by seat.
pub(crate) fn listed_figures(state: &State) -> Vec<Figure> {
    let mut figures = state.figures.to_vec();
    figures.sort_by_key(|figure| {
        ((figure.kind == FigureKind::Shepherd).then_some(figure.seat), figure.monk().is_some())
    });
    figures
}

impl Carcassonne {
    pub(crate) fn tile_id(&self, kind: KindId) -> &str {
        &self.deck.kind(kind).tile.id
    }

    pub(crate) fn tile_named(&self, id: &str) -> Result<KindId, String> {
        let ids = self.deck.kinds().map(|(kind, _)| (kind, self.tile_id(kind)));
        let exact = ids.clone().find(|&(_, known)| known == id);
        let found = exact.or_else(|| ids.clone().find(|(_, known)| same_name(known, id)));
        found
            .map(|(kind, _)| kind)
            .ok_or_else(|| unknown("tile", id, ids.clone().map(|(_, known)| known)).to_string())
    }

    /// The tile with this id or, failing that, those in play that have this customary letter.
    pub(super) fn tiles_named(&self, name: &str) -> Result<Vec<KindId>, String> {
        self.tile_named(name).map(|kind| vec![kind]).or_else(|unknown| {
            let ids = ids_of_letter(name);
            let kinds = Vec::from_iter(ids.iter().filter_map(|id| self.tile_named(id).ok()));
            match (ids.first(), kinds.is_empty()) {
                (None, _) => Err(unknown),
                (Some(id), true) => {
                    Err(format!("`{name}` is the tile `{id}`, which is not in play"))
                }
                (Some(_), false) => Ok(kinds),
            }
        })
    }

    /// The kind of each part of a tile, and where it reaches the border as the tile lies.
    fn parts(&self, tile: &Laid) -> impl Iterator<Item = (PartKind, Halves)> + use<'_> {
        let (shape, rotation) =
            (&self.deck.kind(tile.face.kind()).tile.shape, tile.face.rotation());
        shape.pieces.iter().map(move |piece| (piece.kind, piece.halves.turned(rotation)))
    }

    /// `city:N`, `road:E` or `field:SW`.
    pub(crate) fn place_words(&self, tile: &Laid, part: u8) -> String {
        let (kind, halves) = self.parts(tile).nth(part.into()).expect("the part is on the tile");
        let first = match kind {
            PartKind::Field => halves.iter().next().map(|half| HALF_NAMES[half]),
            PartKind::City | PartKind::Road => {
                halves.sides().next().map(|side| Side::NAMES[side.index()])
            }
        };
        format!("{}:{}", kind_word(kind), first.expect("every part reaches a side"))
    }

    /// A figure on the board, as the move that put it there.
    pub(super) fn standing_words(&self, state: &State, figure: &Figure) -> String {
        let place = match figure.place {
            Place::Part { segment, .. } => {
                let tile = state.tile_of(segment);
                self.place_words(tile, segment.after(tile.first))
            }
            Place::Cloister { garden, .. } => cloister_word(garden).to_owned(),
        };
        format!("{} {place}", figure_word(figure.kind))
    }

    /// A figure move on the newest tile.
    pub(crate) fn figure_words(&self, state: &State, figure: Move) -> String {
        let tile = state.newest();
        let garden = self.deck.face(tile.face).marks.has(Mark::Garden);
        match figure {
            Move::Meeple(Part(part)) => format!("meeple {}", self.place_words(&tile, part)),
            Move::Shepherd(Part(part)) => format!("shepherd {}", self.place_words(&tile, part)),
            Move::Monk => "meeple monastery".to_owned(),
            Move::Abbot if garden => "abbot garden".to_owned(),
            Move::Abbot => "abbot monastery".to_owned(),
            Move::RecallAbbot => RECALL.to_owned(),
            Move::NoFigure | Move::Lay { .. } | Move::Grow | Move::Herd => NO_FIGURE.to_owned(),
        }
    }

    /// The legal figure moves, sorted, without placing nothing.
    pub(crate) fn legal_figures(&self, state: &State) -> Vec<String> {
        let mut moves = Vec::new();
        if state.turn.step == Step::Figure {
            self.moves(state, &mut moves);
        }
        let figures = moves.into_iter().filter(|&figure| figure != Move::NoFigure);
        let mut words: Vec<_> = figures.map(|figure| self.figure_words(state, figure)).collect();
        words.sort_unstable();
        words
    }

    /// The move that `words` name on the newest tile. It may still be illegal.
    pub(crate) fn figure_named(&self, state: &State, words: &str) -> Result<Move, String> {
        let (tile, lower) = (state.newest(), words.to_lowercase());
        let marks = self.deck.face(tile.face).marks;
        let on = |mark, name: &str, figure| match marks.has(mark) {
            true => Ok(figure),
            false => Err(format!("the tile has no {name}")),
        };
        match lower.split_whitespace().collect::<Vec<_>>()[..] {
            [NO_FIGURE] => Ok(Move::NoFigure),
            [RECALL] => Ok(Move::RecallAbbot),
            ["meeple", "monastery"] => on(Mark::Monastery, "monastery", Move::Monk),
            ["abbot", "monastery"] => on(Mark::Monastery, "monastery", Move::Abbot),
            ["abbot", "garden"] => on(Mark::Garden, "garden", Move::Abbot),
            ["meeple", "garden"] => Err("only an abbot may go on a garden".to_owned()),
            ["abbot", _] => Err("the abbot goes on a monastery or a garden".to_owned()),
            ["meeple", place] => self.part_named(&tile, place).map(Move::Meeple),
            ["shepherd", place] if place.starts_with("field:") => {
                self.part_named(&tile, place).map(Move::Shepherd)
            }
            ["shepherd", _] => Err("the shepherd goes on a field".to_owned()),
            _ => {
                Err(format!("expected `meeple`, `abbot` or `shepherd` and a place, or `{RECALL}`"))
            }
        }
    }

    fn part_named(&self, tile: &Laid, place: &str) -> Result<Part, String> {
        let (word, name) = place.split_once(':').unwrap_or_default();
        let place = |names: &[&str]| names.iter().position(|known| same_name(known, name));
        let side = place(&Side::NAMES).map(|side| Halves::of(Side::ALL[side]));
        let half = place(&HALF_NAMES).map(Halves::one);
        let wanted = match word {
            "city" => side.or(half),
            "road" => side,
            "field" => half,
            _ => None,
        };
        let wanted = wanted
            .ok_or("a place is `city:SIDE`, `road:SIDE`, `field:HALF`, `monastery` or `garden`")?;
        let is_it =
            |(kind, halves): (_, Halves)| kind_word(kind) == word && halves.contains(wanted);
        let part = self.parts(tile).position(is_it).map(|part| Part(part as u8));
        part.ok_or_else(|| format!("as the tile lies, no one {word} has {}", name.to_uppercase()))
    }

    /// Everyone's total before any final scoring.
    pub(crate) fn running_scores(&self, state: &State) -> Vec<i32> {
        Seat::all(self.players()).map(|seat| state.players[seat].points.total()).collect()
    }
}
