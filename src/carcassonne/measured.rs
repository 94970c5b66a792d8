//! The habits, tiles and flock decisions that balance studies report.

use super::bag::WOLF;
use super::deck::Layer;
use super::moves::Drawn;
use super::tiles::Mark;
use super::{Carcassonne, Draw, Move, State};
use crate::game::{Counter, Measured, Pile, Seat};
use crate::stats::Quantity;

impl Measured for Carcassonne {
    const MEANS: &'static [Counter] = &[
        Counter::mean("flocks", "the number of flocks a player starts"),
        Counter {
            key: "flocks_lost",
            about: "the share of flocks lost to wolves",
            counter: "flocks_lost_to_wolves",
            cases: Some("flocks"),
            quantity: Quantity::Share,
        },
        Counter {
            key: "flocks_left",
            about: "the share of flocks left unherded at the end",
            counter: "flocks_left_at_end",
            cases: Some("flocks"),
            quantity: Quantity::Share,
        },
        Counter::mean("tokens_drawn", "the number of tokens a player draws"),
        Counter::mean("discards", "the number of tiles a player discards"),
    ];
    const DECISION: &'static [&'static str] = &[
        "herded",
        "sheep",
        "shepherds",
        "geese",
        "wolves_in_bag",
        "tokens_in_bag",
        "sheep_in_bag",
        "tiles_left",
        "lead",
    ];
    const COMBINES_SETS: bool = true;

    /// A game cannot do without its start tile or its volcanoes, so they are not ordinary.
    fn pile(&self) -> Pile {
        let mut pile = Pile { size: self.deck.copies.len(), ..Pile::default() };
        for kind in self.deck.copies.iter().map(|&kind| self.deck.kind(kind)) {
            let id = kind.tile.id.clone();
            let marks = kind.tile.shape.marks;
            match kind.layer {
                _ if marks.has(Mark::Start) || marks.has(Mark::Volcano) => {}
                Layer::Land => pile.land.push(id),
                Layer::River => pile.river.push(id),
                Layer::Dragon | Layer::Lake => {}
            }
        }
        pile
    }

    fn lacks(&self, measure: &str) -> Option<String> {
        self.lacks_subject(measure)
    }

    fn tile_drawn(&self, state: &State, draw: Draw) -> Option<(Seat, &str)> {
        let Drawn::Tile(kind) = draw.0 else { return None };
        Some((state.turn.seat, &self.deck.kind(kind).tile.id))
    }

    fn decision(&self, state: &State, choice: Move) -> Option<Vec<i32>> {
        let herded = [Move::Grow, Move::Herd].iter().position(|&option| option == choice)? == 1;
        let seat = state.turn.seat;
        let bag = state.bag;
        let field = state.field_of(seat)?;
        let rivals = Seat::all(self.players).filter(|&other| other != seat);
        Some(vec![
            herded.into(),
            state.sheep_on(field) as i32,
            field.shepherds().len() as i32,
            self.geese(state, seat),
            bag.count(WOLF).into(),
            bag.len() as i32,
            bag.sheep() as i32,
            state.tiles_left() as i32,
            state.score(seat) - rivals.map(|rival| state.score(rival)).max()?,
        ])
    }
}
