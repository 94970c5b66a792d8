//! Reviews of Carcassonne, and its moves as a player would say them.

mod effects;
mod places;
#[cfg(test)]
mod tests;

use effects::Effects;

use super::Reviewed;
use super::holdings::{Amounts, Holding};
use crate::analysis::Advised;
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::notation::words::figure_word;
use crate::carcassonne::rules::Expansion;
use crate::carcassonne::state::Step;
use crate::carcassonne::tally::Source;
use crate::carcassonne::{Axis, Carcassonne, FigureId, Move, State};
use crate::game::{BySeat, Game, Next, Seat};

/// Those of the default game, for which the shuffles were chosen.
const USUAL_TILES: f64 = 90.0;
/// Each of these makes a game take about as long again.
const SLOW: [Expansion; 2] = [Expansion::PrincessAndDragon, Expansion::Tower];
const FASTEST_PACE: f64 = 1.5;

impl Reviewed for Carcassonne {
    const PROPOSER: &str =
        "learned-full:placements=16,placement_window=16,figures=3,figure_window=4";
    const FORECASTER: &str = "learned";

    const HOLDINGS: &[Holding] = &[
        Holding::points("points in cities"),
        Holding::points("points in roads"),
        Holding::points("points in monasteries"),
        Holding::points("points in fields"),
        Holding::points("points in sheep"),
        Holding::points("points from expansions"),
        Holding { noun: "meeples in hand", worth: 3.0 },
    ];

    const PIECE: &str = "meeple";

    fn places_empty_handed(&self, state: &State) -> bool {
        state.turn.step == Step::Lay && meeples_in_hand(state, state.turn.seat) == 0
    }

    /// A flock that stands counts as if it were herded.
    fn holdings(&self, state: &mut State) -> BySeat<Amounts> {
        self.end_now(state);
        let mut amounts = BySeat::<Amounts>::default();
        for seat in Seat::all(self.players()) {
            let (player, [cities, roads, cloisters, fields, sheep, others, meeples, _]) =
                (&state.players[seat], &mut amounts[seat]);
            let sum = |sources: &[Source]| -> i32 {
                sources.iter().map(|&it| player.points[it] + player.end_points[it]).sum()
            };
            *cities = sum(&[Source::Cities, Source::Cathedrals, Source::Castles]);
            *roads = sum(&[Source::Roads, Source::Inns]);
            *cloisters = sum(&[Source::Monasteries, Source::Vineyards]);
            *fields = sum(&[Source::Fields, Source::Pigs, Source::Barns]);
            *sheep = sum(&[Source::Sheep, Source::Geese]);
            *others = state.score(seat) - (*cities + *roads + *cloisters + *fields + *sheep);
            if self.next(state) != Next::Over {
                *sheep += self.flock_points(state, seat, true);
                *meeples = meeples_in_hand(state, seat);
            }
        }
        amounts
    }

    fn effects(&self, state: &State, choice: Move, names: &[&str]) -> Vec<String> {
        Effects { game: self, before: state, names }.of(choice)
    }

    fn decision_kind(&self, state: &State) -> String {
        self.heading(state).0
    }

    fn plain_words(&self, state: &State, choice: Move) -> String {
        if let Some((kind, spot)) = choice.placing() {
            return self.placing(state, kind, spot);
        }
        let standing = |id: FigureId| self.standing(state, &state.figures[id.index()]);
        let flock = || {
            let is_shared =
                state.field_of(state.turn.seat).is_some_and(|it| it.shepherds().len() > 1);
            let shared = if is_shared { "shared " } else { "" };
            format!("the {shared}flock of {}", state.flock(state.turn.seat).unwrap_or(0))
        };
        match choice {
            Move::Lay { cell, rotation } => self.laying(state, cell, rotation),
            Move::Pick(tile) => format!("pick {}", self.tile_words(tile.0)),
            Move::Grow => format!("grow {}", flock()),
            Move::Herd => format!("herd {}", flock()),
            Move::NoFigure => "place no figure".to_owned(),
            Move::RecallAbbot => "take the abbot back".to_owned(),
            Move::Barn(corner) => {
                let corner =
                    ["north-east", "south-east", "south-west", "north-west"][corner as usize];
                format!("put the barn on the {corner} corner")
            }
            Move::Portal => "use the portal".to_owned(),
            Move::PortalTo(cell) => format!("go to the tile at {cell}"),
            Move::OnTower(kind, cell) => {
                format!("put {} on the tower at {cell}", named(kind))
            }
            Move::Acrobat(cell) => format!("put an acrobat at {cell}"),
            Move::ScorePyramid(cell) => format!("score the acrobats at {cell}"),
            Move::Fairy(id) => format!("move the fairy to {}", standing(id)),
            Move::Princess(id) => format!("have the princess send home {}", standing(id)),
            Move::Floor(cell) => format!("add a tower floor at {cell}"),
            Move::Capture(id) => format!("capture {}", standing(id)),
            Move::Exchange(kind) => format!("take back {} in exchange", named(kind)),
            Move::Ransom(kind, holder) => {
                format!("buy back {} from player {}", named(kind), holder.index() + 1)
            }
            Move::Bridge(Axis::NorthSouth) => "build a bridge from north to south".to_owned(),
            Move::Bridge(Axis::EastWest) => "build a bridge from east to west".to_owned(),
            Move::Castle(part) => {
                format!("make a castle of the {}", self.place(&state.newest(), part))
            }
            Move::Dragon(cell) => format!("move the dragon to {cell}"),
            Move::Decline => format!("turn down the {}", self.decision_kind(state)),
            Move::Discard => "discard the tile".to_owned(),
            _ => self.move_words(state, choice),
        }
    }

    fn declines(choice: Move) -> bool {
        matches!(choice, Move::NoFigure | Move::Decline)
    }

    /// More tiles make more turns, and each turn slower.
    fn pace(&self) -> f64 {
        let length = (self.start().tiles_left() + 1) as f64 / USUAL_TILES;
        let slow = SLOW.into_iter().filter(|&expansion| self.deck.brings(expansion)).count();
        let hands = if self.has_hands() { f64::from(self.rules.hand_size) + 1.0 } else { 1.0 };
        (1.0 / (length * length * (1 + slow) as f64 * hands)).min(FASTEST_PACE)
    }
}

fn meeples_in_hand(state: &State, seat: Seat) -> i32 {
    FigureKind::CLAIMING.map(|kind| i32::from(state.players[seat].supply[kind])).iter().sum()
}

fn noun(kind: FigureKind) -> String {
    figure_word(kind).replace('-', " ")
}

fn named(kind: FigureKind) -> String {
    format!("{} {}", if kind == FigureKind::Meeple { "a" } else { "the" }, noun(kind))
}
