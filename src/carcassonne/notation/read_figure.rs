//! From the words for a figure, or for another action, to a move. The move may still be illegal.

use super::move_words::{PORTAL, RECALL};
use super::words::{NONE, corner_words, figure_word};
use crate::carcassonne::figures::{Figure, FigureKind, Place};
use crate::carcassonne::state::{Laid, Step};
use crate::carcassonne::tiles::{Mark, PartKind};
use crate::carcassonne::{Carcassonne, Corner, FigureId, Move, State};
use crate::grid::Cell;
use crate::input::same_name;

/// The words in lower case, with any space around a comma or a colon taken out.
pub(super) fn split(words: &str) -> Vec<String> {
    let closed_up = |text: String, mark| {
        let pieces: Vec<_> = text.split(mark).map(str::trim).collect();
        pieces.join(mark)
    };
    let words = [",", ":"].into_iter().fold(words.to_lowercase(), closed_up);
    words.split_whitespace().map(str::to_owned).collect()
}

fn tile_named(state: &State, words: &str) -> Result<Laid, String> {
    let number = |text: &str| text.parse().ok();
    let cell = words.split_once(',').and_then(|(x, y)| Some(Cell::new(number(x)?, number(y)?)));
    let cell = cell.ok_or_else(|| format!("a cell is written X,Y, as in -3,2, not `{words}`"))?;
    cell.and_then(|cell| state.tile_at(cell))
        .copied()
        .ok_or_else(|| format!("there is no tile at {words}"))
}

impl Carcassonne {
    /// The next move towards what `words` name. That takes three if it is through a portal.
    pub(crate) fn figure_named(&self, state: &State, words: &str) -> Result<Move, String> {
        let cell = |words| Ok::<_, String>(tile_named(state, words)?.cell);
        let words = split(words);
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let kind =
            FigureKind::ALL.into_iter().find(|&kind| words.first() == Some(&figure_word(kind)));
        let through_portal = |cell| {
            if state.turn.step == Step::Portal { Move::PortalTo(cell) } else { Move::Portal }
        };
        match (kind, &words[..]) {
            (_, [NONE]) => Ok(Move::NoFigure),
            (_, [RECALL]) => Ok(Move::RecallAbbot),
            (_, [PORTAL]) => Ok(Move::Portal),
            (_, [PORTAL, at]) => cell(at).map(through_portal),
            (_, ["floor", at]) => cell(at).map(Move::Floor),
            (_, ["score-acrobats", at]) => cell(at).map(Move::ScorePyramid),
            (_, ["princess", at, place]) => self.figure_at(state, at, place).map(Move::Princess),
            (_, ["fairy", at, "acrobats"]) => self
                .figure_at(state, at, &format!("acrobats:{}", state.turn.owner.index()))
                .map(Move::Fairy),
            (_, ["fairy", at, place]) => self.figure_at(state, at, place).map(Move::Fairy),
            (Some(FigureKind::Meeple), [_, at, "acrobats"]) => cell(at).map(Move::Acrobat),
            (Some(_), [_, _, "acrobats"]) => {
                Err("only an ordinary meeple may be an acrobat".to_owned())
            }
            (Some(kind), [_, at, "tower"]) => Ok(Move::OnTower(kind, cell(at)?)),
            (Some(kind), [_, place]) => self.placing_named(&state.target(), kind, place),
            (Some(kind), [_, at, place]) => {
                let tile = tile_named(state, at)?;
                let placing = self.placing_named(&tile, kind, place)?;
                Ok(if tile.cell == state.target().cell {
                    placing
                } else {
                    through_portal(tile.cell)
                })
            }
            _ if self.deck.is_expanded => Err(format!(
                "expected a figure and a place, as in `big-meeple city:N` or `meeple 2,0 tower`; or \
                 `fairy`, `princess`, `floor` or `score-acrobats` and a cell; or `{RECALL}`"
            )),
            _ => {
                Err(format!("expected `meeple`, `abbot` or `shepherd` and a place, or `{RECALL}`"))
            }
        }
    }

    fn placing_named(&self, tile: &Laid, kind: FigureKind, place: &str) -> Result<Move, String> {
        let face = self.deck.face(tile.face);
        let on = |mark, figure| {
            if face.marks.has(mark) { Ok(figure) } else { Err(format!("the tile has no {place}")) }
        };
        let part = || self.part_named(tile, place);
        let fault = |fault: &str| Err(fault.to_owned());
        let is_field = place.starts_with("field:");
        match (kind, place) {
            (FigureKind::Abbot, "monastery") => on(Mark::Monastery, Move::Abbot),
            (FigureKind::Abbot, "garden") => on(Mark::Garden, Move::Abbot),
            (FigureKind::Abbot, _) => fault("the abbot goes on a monastery or a garden"),
            (FigureKind::Shepherd, _) if is_field => part().map(Move::Shepherd),
            (FigureKind::Shepherd, _) => fault("the shepherd goes on a field"),
            (FigureKind::Pig, _) if is_field => part().map(Move::Pig),
            (FigureKind::Pig, _) => fault("the pig goes on a field"),
            (FigureKind::Builder, _) => match part() {
                Ok(part) if face.kind(part.0) != PartKind::Field => Ok(Move::Builder(part)),
                Err(why) if place.contains(':') => Err(why),
                Ok(_) | Err(_) => fault("the builder goes on a city or a road"),
            },
            (FigureKind::Barn, _) => {
                let is_named = |corner: &Corner| same_name(&corner_words(*corner), place);
                let corner = Corner::ALL.into_iter().find(is_named).map(Move::Barn);
                corner.map_or(fault("the barn goes on `corner:NE`, `SE`, `SW` or `NW`"), Ok)
            }
            (_, "garden") => fault("only an abbot may go on a garden"),
            (FigureKind::Meeple, "monastery") => on(Mark::Monastery, Move::Monk),
            (FigureKind::BigMeeple, "monastery") => on(Mark::Monastery, Move::BigMonk),
            (FigureKind::Ringmaster, "monastery") => on(Mark::Monastery, Move::RingmasterMonk),
            (FigureKind::Meeple, _) => part().map(Move::Meeple),
            (FigureKind::BigMeeple, _) => part().map(Move::BigMeeple),
            (FigureKind::Ringmaster, _) => part().map(Move::Ringmaster),
        }
    }

    /// The meeple in a place of the tile `at` a cell. The place may also be `acrobats:SEAT`, or
    /// `shepherd` for that of the turn's owner.
    pub(super) fn figure_at(
        &self,
        state: &State,
        at: &str,
        place: &str,
    ) -> Result<FigureId, String> {
        let tile = tile_named(state, at)?;
        let words = match self.part_named(&tile, place) {
            Ok(part) => self.place_words(&tile, part.0),
            Err(_) => place.to_owned(),
        };
        let is_named = |figure: &Figure| match (figure.kind, figure.place) {
            (FigureKind::Shepherd, _) => place == "shepherd" && figure.seat == state.turn.owner,
            (_, Place::Acrobats(_)) => place == format!("acrobats:{}", figure.seat.index()),
            (kind, _) => kind.is_meeple() && self.spot_words(state, figure) == words,
        };
        let index = state
            .figures
            .iter()
            .position(|figure| state.cell_of(figure) == tile.cell && is_named(figure));
        index
            .map(|index| FigureId(index as u8))
            .ok_or_else(|| format!("no meeple stands on {place} at {at}"))
    }
}
