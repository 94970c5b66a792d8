//! Features, as a bot sees them.

use std::fmt;

use super::{Board, Figure, Mark};
use crate::carcassonne::deck::TileBits;
use crate::carcassonne::events::When;
use crate::carcassonne::figures::Monk;
use crate::carcassonne::marks::Payee;
use crate::carcassonne::state::Laid;
use crate::carcassonne::tiles::PartKind;
use crate::game::{Seat, SeatSet};
use crate::grid::{Cell, Segment};

/// A kind of feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FeatureKind {
    /// A city.
    City,
    /// A road.
    Road,
    /// A field.
    Field,
    /// A monastery.
    Monastery,
    /// A garden. It counts only in a game with abbots.
    Garden,
}

impl FeatureKind {
    pub(super) fn of(kind: PartKind) -> Self {
        match kind {
            PartKind::City => Self::City,
            PartKind::Road => Self::Road,
            PartKind::Field => Self::Field,
        }
    }
}

/// A whole city, road, field, monastery or garden. Two from one position are equal if they are
/// the same feature, from whichever tile they were reached.
#[derive(Clone, Copy)]
pub struct Feature<'a> {
    board: Board<'a>,
    at: At,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum At {
    Root(Segment, PartKind),
    Cloister(Cell, FeatureKind),
}

impl<'a> Feature<'a> {
    pub(super) fn of_segment(board: Board<'a>, segment: Segment) -> Self {
        let kind = board.game.kind_of(board.state, segment);
        Self { board, at: At::Root(board.state.features.root(segment), kind) }
    }

    /// The monastery or garden of a tile, if it has one.
    pub(super) fn cloister(board: Board<'a>, tile: &Laid) -> Option<Self> {
        let marks = board.game.deck.face(tile.face).marks;
        let kinds =
            [(Mark::Monastery, FeatureKind::Monastery), (Mark::Garden, FeatureKind::Garden)];
        let (_, kind) = kinds.into_iter().find(|&(mark, _)| marks.has(mark))?;
        Some(Self { board, at: At::Cloister(tile.cell, kind) })
    }

    /// What it is.
    pub fn kind(self) -> FeatureKind {
        match self.at {
            At::Root(_, kind) => FeatureKind::of(kind),
            At::Cloister(_, kind) => kind,
        }
    }

    /// The cell of each tile that it is on, once. A monastery or garden is on one.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let state = self.board.state;
        let mut seen = TileBits::EMPTY;
        let (root, own) = match self.at {
            At::Root(root, _) => (Some(root), None),
            At::Cloister(cell, _) => (None, Some(cell)),
        };
        let members = root.into_iter().flat_map(|root| state.features.members(root));
        let members =
            members.filter(move |&member| seen.insert(state.features.tile(member).into()));
        members.map(|member| state.tile_of(member).cell).chain(own)
    }

    /// The tiles that it is on. For a monastery or garden, the tiles of its 3 by 3 block.
    pub fn size(self) -> u32 {
        match self.at {
            At::Root(root, _) => self.board.state.tiles_of(root).unsigned_abs(),
            At::Cloister(..) => 9 - self.open_ends(),
        }
    }

    /// What faces an empty cell: the ends of a road, and the half sides of a city or field. For a
    /// monastery or garden, the empty cells around it. With none it is finished, or enclosed.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::carcassonne::view::FeatureKind;
    /// # use bellwether::{Cell, Game};
    /// let game = Carcassonne::new(&["base"], 2)?;
    /// let board = game.board(game.start());
    /// let road = board.features().find(|feature| feature.kind() == FeatureKind::Road).unwrap();
    /// assert_eq!(road.open_ends(), 2);
    /// assert_eq!(road.size(), 1);
    /// assert!(road.cells().eq(Cell::new(0, 0)));
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn open_ends(self) -> u32 {
        match self.at {
            At::Root(root, _) => self.board.state.features.at_root(root).open_ends(),
            At::Cloister(cell, _) => self.board.state.empty_around(cell).into(),
        }
    }

    /// The shields of a city.
    pub fn shields(self) -> u32 {
        let At::Root(root, PartKind::City) = self.at else { return 0 };
        self.board.state.features.at_root(root).shields()
    }

    /// Whether a city or road has a mark that belongs to one, such as an inn or goods.
    pub fn has(self, mark: Mark) -> bool {
        let Board { game, state } = self.board;
        let At::Root(root, _) = self.at else {
            return false;
        };
        game.deck.marks.has(mark)
            && state.features.members(root).any(|segment| game.marks_of(state, segment).has(mark))
    }

    /// The figures on it, shepherds included.
    pub fn figures(self) -> impl Iterator<Item = Figure<'a>> {
        self.board.figures().filter(move |figure| figure.feature == Some(self))
    }

    /// The seats that would score it as it stands: the majority, after hills have broken a tie.
    ///
    /// ```
    /// # use bellwether::carcassonne::{Carcassonne, Move};
    /// # use bellwether::{Game, Seat, Seed};
    /// let game = Carcassonne::new(&["base"], 2)?;
    /// # let mut state = game.start().clone();
    /// # let draw = game.dealt(&state, &game.deal(&state, Seed::new(1)));
    /// # game.resolve(&mut state, draw);
    /// # let mut moves = Vec::new();
    /// # game.moves(&state, &mut moves);
    /// # game.play(&mut state, moves[0]);
    /// // The first tile has been laid.
    /// game.moves(&state, &mut moves);
    /// let meeple = moves.into_iter().find(|choice| matches!(choice, Move::Meeple(_)));
    /// game.play(&mut state, meeple.unwrap());
    /// let claimed = game.board(&state).figures().find_map(|figure| figure.feature).unwrap();
    /// assert_eq!(claimed.figures().count(), 1);
    /// assert!(claimed.scorers().iter().eq([Seat::FIRST]));
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn scorers(self) -> SeatSet {
        match self.at {
            At::Root(root, _) => self.board.game.scorers(self.board.state, root),
            At::Cloister(..) => self.figures().map(|figure| figure.seat).collect(),
        }
    }

    /// What it pays each of its scorers as it stands, under this game's rules: its full points if
    /// it is finished, and otherwise those of final scoring. A field pays for its finished cities.
    /// The marks of a user's tile file are included, but for those that go to one meeple on a part.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::carcassonne::view::{FeatureKind, Mark};
    /// # use bellwether::Game;
    /// let game = Carcassonne::new(&["base"], 2)?;
    /// let board = game.board(game.start());
    /// let city = board.features().find(|feature| feature.kind() == FeatureKind::City).unwrap();
    /// assert!(city.shields() == 0 && !city.has(Mark::Cathedral));
    /// assert_eq!(city.points(), 1, "an unfinished city pays a point a tile");
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn points(self) -> i32 {
        let Board { game, state } = self.board;
        match self.at {
            At::Root(root, kind) => game.worth(state, root, kind, Payee::Scorers),
            At::Cloister(cell, kind) => {
                let missing = state.empty_around(cell);
                let garden = kind == FeatureKind::Garden;
                let monk = Monk { cell, seat: Seat::FIRST, abbot: false, garden, missing };
                let when = if missing == 0 { When::InPlay } else { When::AtEnd };
                game.monk_points(state, &monk, Payee::Scorers, when)
            }
        }
    }
}

impl PartialEq for Feature<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.board.state, other.board.state) && self.at == other.at
    }
}

impl Eq for Feature<'_> {}

impl fmt::Debug for Feature<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} ", self.kind())?;
        f.debug_set().entries(self.cells()).finish()
    }
}
