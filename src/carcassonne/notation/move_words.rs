//! How records and the protocol name each move.

use super::words::{NONE, bridge_words, cell_words, cloister_word, corner_words, figure_word};
use crate::carcassonne::expansions::portal;
use crate::carcassonne::figures::{FigureKind, Place};
use crate::carcassonne::moves::Spot;
use crate::carcassonne::state::{Laid, Step};
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, FigureId, Move, Part, State};
use crate::game::Game;
use crate::grid::Side;

pub(super) const RECALL: &str = "recall-abbot";
pub(super) const PORTAL: &str = "portal";

impl Step {
    /// The name of the decision that it waits for, and the key of that decision's moves.
    pub(crate) fn decision(self) -> Option<&'static str> {
        Some(match self {
            Self::Pick => "pick",
            Self::Lay => "lay",
            Self::Flock => "flock",
            Self::Figure => "figure",
            Self::Ransom => "ransom",
            Self::Bridge => "bridge",
            Self::Portal => PORTAL,
            Self::Capture => "capture",
            Self::Exchange => "exchange",
            Self::Dragon => "dragon",
            Self::Castle => "castle",
            Self::DrawTile
            | Self::DrawToken
            | Self::Bury
            | Self::DrawAnimal
            | Self::DrawLastAnimal
            | Self::Over => return None,
        })
    }
}

impl Carcassonne {
    /// A legal move of `state`. Different moves of one decision have different words.
    pub(crate) fn move_words(&self, state: &State, choice: Move) -> String {
        let standing = |id: FigureId| {
            let figure = &state.figures[id.index()];
            format!("{} {}", cell_words(state.cell_of(figure)), self.spot_words(state, figure))
        };
        match choice {
            Move::Lay { cell, rotation } => {
                format!("at [{}, {}], rotation {rotation}", cell.x(), cell.y())
            }
            Move::Pick(tile) => self.tile_id(tile.0).to_owned(),
            Move::Discard => "discard".to_owned(),
            Move::Grow => "grow".to_owned(),
            Move::Herd => "herd".to_owned(),
            Move::NoFigure | Move::Decline => NONE.to_owned(),
            Move::Meeple(_)
            | Move::Monk
            | Move::Abbot
            | Move::Shepherd(_)
            | Move::BigMeeple(_)
            | Move::BigMonk
            | Move::Ringmaster(_)
            | Move::RingmasterMonk
            | Move::Builder(_)
            | Move::Pig(_) => self.placing_words(state, &state.target(), choice),
            Move::RecallAbbot => RECALL.to_owned(),
            Move::Barn(corner) => format!("barn {}", corner_words(corner)),
            Move::Portal => PORTAL.to_owned(),
            Move::PortalTo(cell) => cell_words(cell),
            Move::OnTower(kind, cell) => {
                format!("{} {} tower", figure_word(kind), cell_words(cell))
            }
            Move::Acrobat(cell) => format!("meeple {} acrobats", cell_words(cell)),
            Move::ScorePyramid(cell) => format!("score-acrobats {}", cell_words(cell)),
            // A shepherd may share its segment with a farmer.
            Move::Fairy(id) if state.figures[id.index()].kind == FigureKind::Shepherd => {
                format!("fairy {} shepherd", cell_words(state.cell_of(&state.figures[id.index()])))
            }
            Move::Fairy(id) => format!("fairy {}", standing(id)),
            Move::Princess(id) => format!("princess {}", standing(id)),
            Move::Floor(cell) => format!("floor {}", cell_words(cell)),
            Move::Capture(id) if matches!(state.figures[id.index()].place, Place::Acrobats(_)) => {
                format!("{}:{}", standing(id), state.figures[id.index()].seat.index())
            }
            Move::Capture(id) => standing(id),
            Move::Exchange(kind) => figure_word(kind).to_owned(),
            Move::Ransom(kind, holder) => format!("{} from {}", figure_word(kind), holder.index()),
            Move::Bridge(axis) => bridge_words((state.newest().cell, axis)),
            Move::Castle(Part(part)) => self.place_words(&state.newest(), part),
            Move::Dragon(cell) => {
                let leads_there =
                    |side: &Side| state.expanded.dragon == Some(cell.step(side.opposite()));
                Side::ALL.into_iter().filter(leads_there).map(Side::name).collect()
            }
        }
    }

    /// A figure put on `tile`, whose cell is named unless it is the new one.
    fn placing_words(&self, state: &State, tile: &Laid, choice: Move) -> String {
        let Some((kind, spot)) = choice.placing() else { return NONE.to_owned() };
        let place = match spot {
            Spot::Part(Part(part)) => self.place_words(tile, part),
            Spot::Cloister => {
                cloister_word(self.deck.face(tile.face).marks.has(Mark::Garden)).to_owned()
            }
        };
        if tile.cell == state.newest().cell {
            format!("{} {place}", figure_word(kind))
        } else {
            format!("{} {} {place}", figure_word(kind), cell_words(tile.cell))
        }
    }

    /// The legal values of a record's `figure`, sorted: all that a portal leads to, and not
    /// placing nothing.
    pub(crate) fn legal_figures(&self, state: &State) -> Vec<String> {
        let mut moves = Vec::new();
        let mut words = Vec::new();
        if state.turn.step == Step::Figure {
            self.moves(state, &mut moves);
        }
        for choice in moves.into_iter().filter(|&choice| choice != Move::NoFigure) {
            if choice != Move::Portal {
                words.push(self.move_words(state, choice));
                continue;
            }
            for (tile, moves) in portal::destinations(self, state) {
                words.extend(moves.iter().map(|choice| self.placing_words(state, &tile, choice)));
            }
        }
        words.sort_unstable();
        words
    }
}
