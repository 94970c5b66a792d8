//! How records name tiles, places and figures.

use crate::carcassonne::deck::KindId;
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::state::Laid;
use crate::carcassonne::tiles::{HALF_NAMES, Halves, PartKind, ids_of_letter, set_with_tile};
use crate::carcassonne::{Axis, Carcassonne, Corner, Part, State};
use crate::game::{Game, Seat};
use crate::grid::{Cell, Side};
use crate::input::{named, same_name};

/// Placing no figure, and turning down anything else.
pub(crate) const NONE: &str = "none";
pub(super) const INNER: &str = "inner";

pub(crate) fn kind_word(kind: PartKind) -> &'static str {
    match kind {
        PartKind::City => "city",
        PartKind::Road => "road",
        PartKind::Field => "field",
    }
}

/// `city:N`, `road:E`, `field:SW` or `field:inner`.
pub(crate) fn place_of(kind: PartKind, halves: Halves) -> String {
    let first = match kind {
        PartKind::Field => halves.iter().next().map(|half| HALF_NAMES[half]),
        PartKind::City | PartKind::Road => halves.sides().next().map(Side::name),
    };
    format!("{}:{}", kind_word(kind), first.unwrap_or(INNER))
}

/// The one of a tile's `parts` that such words name, in lower case.
pub(crate) fn find_part(
    mut parts: impl Iterator<Item = (PartKind, Halves)>,
    place: &str,
) -> Result<usize, String> {
    let (word, name) = place.split_once(':').unwrap_or_default();
    let place = |names: &[&str]| names.iter().position(|known| same_name(known, name));
    let side = place(&Side::NAMES).map(|side| Halves::of(Side::ALL[side]));
    let half = place(&HALF_NAMES).map(Halves::one);
    let wanted = match word {
        "city" => side.or(half),
        "road" => side,
        "field" if name == INNER => Some(Halves::default()),
        "field" => half,
        _ => None,
    };
    let wanted = wanted
        .ok_or("a place is `city:SIDE`, `road:SIDE`, `field:HALF`, `monastery` or `garden`")?;
    let is_it = |(kind, halves): (_, Halves)| {
        kind_word(kind) == word
            && halves.contains(wanted)
            && (wanted.len() > 0 || halves.len() == 0)
    };
    let part = parts.position(is_it);
    part.ok_or_else(|| match name {
        INNER => "the tile has no inner field".to_owned(),
        _ => format!("as the tile lies, no one {word} has {}", name.to_uppercase()),
    })
}

/// An entry of a tile's `marks` as a name, and the words for any place after it.
pub(crate) fn split_place(entry: &str) -> (&str, Option<String>) {
    let Some((before, side)) = entry.split_once(':') else { return (entry, None) };
    let (name, kind) = before.trim().rsplit_once(char::is_whitespace).unwrap_or((before, ""));
    (name, Some(format!("{kind}:{}", side.trim()).to_lowercase()))
}

/// `-3,2`.
pub(super) fn cell_words(cell: Cell) -> String {
    format!("{},{}", cell.x(), cell.y())
}

/// `-3,2 NS`.
pub(crate) fn bridge_words((cell, axis): (Cell, Axis)) -> String {
    format!("{} {}", cell_words(cell), axis_word(axis))
}

pub(super) fn corner_words(corner: Corner) -> String {
    format!("corner:{}", ["NE", "SE", "SW", "NW"][corner as usize])
}

pub(crate) fn axis_word(axis: Axis) -> &'static str {
    match axis {
        Axis::NorthSouth => "NS",
        Axis::EastWest => "EW",
    }
}

pub(crate) fn figure_word(kind: FigureKind) -> &'static str {
    match kind {
        FigureKind::Meeple => "meeple",
        FigureKind::Abbot => "abbot",
        FigureKind::Shepherd => "shepherd",
        FigureKind::BigMeeple => "big-meeple",
        FigureKind::Ringmaster => "ringmaster",
        FigureKind::Builder => "builder",
        FigureKind::Pig => "pig",
        FigureKind::Barn => "barn",
    }
}

pub(crate) fn cloister_word(garden: bool) -> &'static str {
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
        named("tile", id, self.deck.kinds().map(|(kind, _)| (self.tile_id(kind), kind)))
    }

    /// The tile with this id or, failing that, those in play that have this customary letter.
    pub(super) fn tiles_named(&self, name: &str) -> Result<Vec<KindId>, String> {
        self.tile_named(name).map(|kind| vec![kind]).or_else(|unknown| {
            let ids = ids_of_letter(name);
            let kinds: Vec<_> = ids.iter().filter_map(|id| self.tile_named(id).ok()).collect();
            match (ids.first(), kinds.is_empty()) {
                (None, _) => Err(set_with_tile(name).map_or(unknown, |set| {
                    format!("`{name}` is a tile of the set `{set}`, and is not in play")
                })),
                (Some(id), true) => {
                    Err(format!("`{name}` is the tile `{id}`, which is not in play"))
                }
                (Some(_), false) => Ok(kinds),
            }
        })
    }

    /// The kind of each part of a tile, and where it reaches the border as the tile lies.
    pub(crate) fn parts(&self, tile: &Laid) -> impl Iterator<Item = (PartKind, Halves)> + use<'_> {
        let shape = &self.deck.kind(tile.face.kind()).tile.shape;
        let rotation = tile.face.rotation();
        let bridge = tile.face.bridge().map(|axis| (PartKind::Road, axis.road().halves));
        shape
            .pieces
            .iter()
            .map(move |piece| (piece.kind, piece.halves.turned(rotation)))
            .chain(bridge)
    }

    pub(crate) fn place_words(&self, tile: &Laid, part: u8) -> String {
        let (kind, halves) = self.parts(tile).nth(part.into()).expect("the part is on the tile");
        place_of(kind, halves)
    }

    /// Where a figure stands on its tile.
    pub(super) fn spot_words(&self, state: &State, figure: &Figure) -> String {
        match figure.place {
            Place::Part { segment, .. } | Place::Castle(segment) => {
                let tile = state.tile_of(segment);
                self.place_words(tile, segment.after(tile.first))
            }
            Place::Cloister { garden, .. } => cloister_word(garden).to_owned(),
            Place::Tower(_) => "tower".to_owned(),
            Place::Acrobats(_) => "acrobats".to_owned(),
            Place::Corner(_, corner) => corner_words(corner),
        }
    }

    pub(super) fn part_named(&self, tile: &Laid, place: &str) -> Result<Part, String> {
        find_part(self.parts(tile), place).map(|part| Part(part as u8))
    }

    /// Everyone's total before any final scoring.
    pub(crate) fn running_scores(&self, state: &State) -> Vec<i32> {
        Seat::all(self.players()).map(|seat| state.players[seat].points.total()).collect()
    }

    /// The same as the last tile left it, for a state that has just begun the next turn.
    pub(crate) fn scores_after_tile(&self, state: &State) -> Vec<i32> {
        let mut scores = self.running_scores(state);
        scores[state.turn.owner.index()] -= state.turn.expanded.fairy_points;
        scores
    }
}
