//! What a bot can see of a position: [`Carcassonne::board`] gives a [`Board`].
//!
//! It shows all that a player at the table knows, and nothing else. To judge a move, play it on a
//! copy of the [`State`] and look at that. `examples/board_reader.rs` is a bot that does so.
//!
//! ```
//! use bellwether::carcassonne::view::{FeatureKind, Terrain};
//! use bellwether::carcassonne::Carcassonne;
//! use bellwether::{Cell, Game};
//!
//! let game = Carcassonne::new(&["base"], 2)?;
//! let board = game.board(game.start());
//! let start = board.tile_at(Cell::new(0, 0).unwrap()).unwrap();
//! assert_eq!(start.shape.sides(), [Terrain::City, Terrain::Road, Terrain::Field, Terrain::Road]);
//!
//! let road = board.features().find(|feature| feature.kind() == FeatureKind::Road).unwrap();
//! assert_eq!((road.size(), road.open_ends(), road.figures().count()), (1, 2, 0));
//! assert_eq!(board.unseen().map(|(_, copies)| copies).sum::<usize>(), 71);
//! # Ok::<(), bellwether::InputError>(())
//! ```

mod expansions;
mod feature;
mod tile;

pub use super::figures::FigureKind;
pub use super::tiles::{Mark, Terrain};
pub use expansions::{Prisoner, Standing, Stock};
pub use feature::{Feature, FeatureKind};
pub use tile::{Shape, Tile};

use super::bag::{Tokens, WOLF};
use super::figures::Place;
use super::moves::Spot;
use super::state::Step;
use super::{Carcassonne, FigureId, Move, Part, State, TileId, figures};
use crate::game::Seat;
use crate::grid::{Cell, Region};

/// A position, to read. Making one costs nothing.
#[derive(Clone, Copy)]
pub struct Board<'a> {
    game: &'a Carcassonne,
    state: &'a State,
}

/// A figure on the board.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Figure<'a> {
    /// Whose it is.
    pub seat: Seat,
    /// What it is.
    pub kind: FigureKind,
    /// The cell that it stands in.
    pub cell: Cell,
    /// The feature that it stands on. A meeple on a tower, in a pyramid or in a castle has none.
    pub feature: Option<Feature<'a>>,
    /// What it stands on.
    pub standing: Standing,
    /// Whether the fairy is with it.
    pub has_fairy: bool,
}

/// A shepherd on the board, with its sheep.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Flock<'a> {
    /// Whose shepherd it is.
    pub seat: Seat,
    /// The field that it stands on.
    pub field: Feature<'a>,
    /// The sheep that this shepherd has drawn.
    pub own_sheep: u32,
    /// The sheep of all shepherds on the field. Herding pays each of them for all.
    pub sheep: u32,
    /// The geese tiles that count if this seat herds.
    pub geese: u32,
}

/// The tokens that a flock can draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bag(Tokens);

impl Bag {
    /// The wolves in it.
    pub fn wolves(self) -> usize {
        self.0.count(WOLF).into()
    }

    /// For each other token in it, the sheep that it shows, fewest first.
    pub fn sheep_tokens(self) -> impl Iterator<Item = u32> {
        let sheep = self.0.kinds().filter(|&(token, _)| token != WOLF);
        sheep.flat_map(|(token, count)| std::iter::repeat_n(token.into(), count.into()))
    }
}

impl Carcassonne {
    /// What is on the table in `state`, which must be a position of this game.
    pub fn board<'a>(&'a self, state: &'a State) -> Board<'a> {
        Board { game: self, state }
    }
}

impl<'a> Board<'a> {
    /// The tiles on the table, in the order of laying.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::{Cell, Game};
    /// let game = Carcassonne::new(&["base"], 2)?;
    /// let board = game.board(game.start());
    /// let start = board.tiles().next().unwrap();
    /// assert_eq!(start.cell, Cell::new(0, 0).unwrap());
    /// assert!(board.tile_at(start.cell).is_some());
    /// assert!(board.tile_at(Cell::new(1, 0).unwrap()).is_none());
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn tiles(self) -> impl Iterator<Item = Tile<'a>> {
        self.state.laid.iter().map(move |laid| Tile::new(self.game, laid))
    }

    /// The tile in a cell, if it has one.
    pub fn tile_at(self, cell: Cell) -> Option<Tile<'a>> {
        self.state.tile_at(cell).map(|laid| Tile::new(self.game, laid))
    }

    /// The tile that is waiting to be laid, in rotation 0.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::{Game, Seed};
    /// let game = Carcassonne::new(&["base"], 2)?;
    /// let mut state = game.start().clone();
    /// assert!(game.board(&state).tile_in_hand().is_none());
    /// let draw = game.dealt(&state, &game.deal(&state, Seed::new(1)));
    /// game.resolve(&mut state, draw);
    /// assert!(game.board(&state).tile_in_hand().is_some());
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn tile_in_hand(self) -> Option<Shape<'a>> {
        let turn = &self.state.turn;
        (turn.step == Step::Lay).then(|| Shape::new(self.game, turn.drawn.turned(0)))
    }

    /// With a `hand_size` above 1, a seat's face-up tiles in rotation 0, in the order drawn. The
    /// one that is waiting to be laid has left the hand.
    ///
    /// ```
    /// # use bellwether::carcassonne::{Carcassonne, Move};
    /// # use bellwether::{Game, Next, Seat, Seed};
    /// let game = Carcassonne::new(&["base"], 2)?.with_rule("hand_size", 3)?;
    /// # let mut state = game.start().clone();
    /// # let deal = game.deal(&state, Seed::new(1));
    /// # while game.next(&state) == Next::Draw {
    /// #     let draw = game.dealt(&state, &deal);
    /// #     game.resolve(&mut state, draw);
    /// # }
    /// // The hands have been dealt.
    /// let board = game.board(&state);
    /// assert_eq!(board.hand(Seat::FIRST).count(), 3);
    /// let Move::Pick(id) = game.random_move(&state, &mut Seed::new(2).rng()) else { panic!() };
    /// assert!(board.hand(Seat::FIRST).any(|shape| shape.id() == board.picked(id).id()));
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn hand(self, seat: Seat) -> impl Iterator<Item = Shape<'a>> {
        self.state.hand(seat).iter().map(move |kind| Shape::new(self.game, kind.turned(0)))
    }

    /// The tile that a [`Move::Pick`] of this game names, in rotation 0.
    pub fn picked(self, id: TileId) -> Shape<'a> {
        Shape::new(self.game, id.0.turned(0))
    }

    /// Each kind of tile that nobody has seen, in rotation 0, with its number of copies. Tiles
    /// under hills are among them and tiles in hands are not, unlike in [`State::tiles_left`].
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::carcassonne::view::Mark;
    /// # use bellwether::Game;
    /// let game = Carcassonne::new(&["base"], 2)?;
    /// let board = game.board(game.start());
    /// let monasteries = board.unseen().filter(|(shape, _)| shape.has(Mark::Monastery));
    /// assert_eq!(monasteries.map(|(_, copies)| copies).sum::<usize>(), 6);
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn unseen(self) -> impl Iterator<Item = (Shape<'a>, usize)> {
        self.game.deck.kinds().filter_map(move |(kind, _)| {
            let copies = self.state.pile.count(kind).into();
            (copies > 0).then(|| (Shape::new(self.game, kind.turned(0)), copies))
        })
    }

    /// Every city, road, field, monastery and garden once, finished or not.
    pub fn features(self) -> impl Iterator<Item = Feature<'a>> {
        let regions = &self.state.features;
        let roots = regions.segments().filter(|&segment| regions.root(segment) == segment);
        // The segment that waits for a bridge is not there yet.
        let roots = roots.filter(|&root| regions.at_root(root).segments() > 0);
        let cloisters =
            self.state.laid.iter().filter_map(move |laid| Feature::cloister(self, laid));
        roots.map(move |root| Feature::of_segment(self, root)).chain(cloisters)
    }

    /// The feature of each of the [`parts`](Shape::parts) of the tile in a cell, in that order,
    /// and then its bridge, and its monastery or garden. An empty cell has none.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::carcassonne::view::FeatureKind::{City, Field, Road};
    /// # use bellwether::{Cell, Game};
    /// let game = Carcassonne::new(&["base"], 2)?;
    /// let board = game.board(game.start());
    /// let features = board.features_at(Cell::new(0, 0).unwrap());
    /// assert!(features.map(|feature| feature.kind()).eq([City, Road, Field, Field]));
    /// assert_eq!(board.features().count(), 4);
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn features_at(self, cell: Cell) -> impl Iterator<Item = Feature<'a>> {
        self.state.tile_at(cell).into_iter().flat_map(move |laid| {
            let face = self.game.deck.face(laid.face);
            let parts = (0..face.parts).chain(face.bridge);
            let parts = parts.map(move |part| Feature::of_segment(self, laid.first.part(part)));
            parts.chain(Feature::cloister(self, laid))
        })
    }

    /// The feature that `choice` would put a figure on, if it is a legal move that places one.
    ///
    /// ```
    /// # use bellwether::carcassonne::{Carcassonne, Move};
    /// # use bellwether::{Game, Seed};
    /// let game = Carcassonne::new(&["base"], 2)?;
    /// # let mut state = game.start().clone();
    /// # let draw = game.dealt(&state, &game.deal(&state, Seed::new(1)));
    /// # game.resolve(&mut state, draw);
    /// # let mut moves = Vec::new();
    /// # game.moves(&state, &mut moves);
    /// # game.play(&mut state, moves[0]);
    /// // The first tile has been laid.
    /// game.moves(&state, &mut moves);
    /// let board = game.board(&state);
    /// for choice in moves {
    ///     assert_eq!(board.claimed_by(choice).is_none(), choice == Move::NoFigure);
    /// }
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn claimed_by(self, choice: Move) -> Option<Feature<'a>> {
        let turn = &self.state.turn;
        let tile = self.state.target();
        if turn.step != Step::Figure || turn.figures.iter().all(|legal| legal != choice) {
            return None;
        }
        if let Move::Barn(corner) = choice {
            let part = self.game.deck.face(tile.face).field_at_corner(corner.side())?;
            return Some(Feature::of_segment(self, tile.first.part(part)));
        }
        match choice.placing()?.1 {
            Spot::Part(Part(part)) => Some(Feature::of_segment(self, tile.first.part(part))),
            Spot::Cloister => Feature::cloister(self, &tile),
        }
    }

    /// The figures on the board, shepherds included.
    ///
    /// ```
    /// # use bellwether::carcassonne::{Carcassonne, Move};
    /// # use bellwether::carcassonne::view::FigureKind;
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
    /// let board = game.board(&state);
    /// assert!(board.figures().map(|figure| figure.seat).eq([Seat::FIRST]));
    /// assert_eq!(board.supply(Seat::FIRST, FigureKind::Meeple), 6);
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn figures(self) -> impl Iterator<Item = Figure<'a>> {
        self.state.figures.iter().map(move |figure| self.show(figure))
    }

    /// The figure that a move of this position names.
    ///
    /// ```
    /// # use bellwether::carcassonne::{Carcassonne, Move};
    /// # use bellwether::{Game, Next, Seed};
    /// let game = Carcassonne::new(&["base", "princess-and-dragon"], 2)?;
    /// # let mut rng = Seed::new(1).rng();
    /// # let mut state = game.start().clone();
    /// # let (seat, choice) = loop {
    /// #     match game.next(&state) {
    /// #         Next::Move(seat) => {
    /// #             let choice = game.random_move(game.view(&state, seat), &mut rng);
    /// #             if matches!(choice, Move::Fairy(_)) { break (seat, choice) }
    /// #             game.play(&mut state, choice);
    /// #         }
    /// #         Next::Draw => {
    /// #             let draw = game.dealt(&state, &game.deal(&state, rng.seed()));
    /// #             game.resolve(&mut state, draw);
    /// #         }
    /// #         Next::Over => state = game.start().clone(),
    /// #     }
    /// # };
    /// // Play has gone on until `seat` chose to move the fairy.
    /// let Move::Fairy(id) = choice else { panic!() };
    /// assert_eq!(game.board(&state).figure(id).unwrap().seat, seat);
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn figure(self, id: FigureId) -> Option<Figure<'a>> {
        self.state.figures.get(id.index()).map(|figure| self.show(figure))
    }

    fn show(self, figure: &figures::Figure) -> Figure<'a> {
        let figures::Figure { seat, kind, place, has_fairy, .. } = *figure;
        let cell = self.state.cell_of(figure);
        let (standing, feature) = match place {
            Place::Part { segment, .. } | Place::Corner(segment, _) => {
                (Standing::Feature, Some(Feature::of_segment(self, segment)))
            }
            Place::Cloister { .. } => (
                Standing::Feature,
                self.state.tile_at(cell).and_then(|laid| Feature::cloister(self, laid)),
            ),
            Place::Tower(_) => (Standing::Tower, None),
            Place::Acrobats(_) => (Standing::Pyramid, None),
            Place::Castle(_) => (Standing::Castle, None),
        };
        Figure { seat, kind, cell, feature, standing, has_fairy }
    }

    /// How many figures of a kind a seat has in hand: none, if the game is played without them.
    pub fn supply(self, seat: Seat, kind: FigureKind) -> usize {
        self.state.players[seat].supply[kind].into()
    }

    /// The flock of each shepherd on the board, in seat order.
    ///
    /// ```
    /// # use bellwether::carcassonne::{Carcassonne, Move};
    /// # use bellwether::{Game, Next, Seed};
    /// let game = Carcassonne::new(&["base", "sheep-and-shepherds"], 2)?;
    /// # let mut rng = Seed::new(1).rng();
    /// # let mut state = game.start().clone();
    /// # let seat = loop {
    /// #     match game.next(&state) {
    /// #         Next::Move(seat) => {
    /// #             let choice = game.random_move(game.view(&state, seat), &mut rng);
    /// #             if choice == Move::Herd { break seat }
    /// #             game.play(&mut state, choice);
    /// #         }
    /// #         Next::Draw => {
    /// #             let draw = game.dealt(&state, &game.deal(&state, rng.seed()));
    /// #             game.resolve(&mut state, draw);
    /// #         }
    /// #         Next::Over => state = game.start().clone(),
    /// #     }
    /// # };
    /// // Play has gone on until `seat` chose to herd.
    /// let flock = game.board(&state).flocks().find(|flock| flock.seat == seat).unwrap();
    /// assert_eq!(state.flock(seat), Some(flock.sheep));
    /// assert!(flock.own_sheep <= flock.sheep);
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn flocks(self) -> impl Iterator<Item = Flock<'a>> {
        Seat::all(self.game.players).filter_map(move |seat| {
            let flock = self.state.players[seat].flock?;
            Some(Flock {
                seat,
                field: Feature::of_segment(self, flock.segment),
                own_sheep: flock.tokens.sheep(),
                sheep: self.state.flock(seat)?,
                geese: self.game.geese(self.state, seat).unsigned_abs(),
            })
        })
    }

    /// The bag, in a game with shepherds.
    ///
    /// ```
    /// # use bellwether::carcassonne::Carcassonne;
    /// # use bellwether::Game;
    /// let game = Carcassonne::new(&["base", "sheep-and-shepherds"], 2)?;
    /// let bag = game.board(game.start()).bag().unwrap();
    /// assert_eq!(bag.wolves(), 2);
    /// assert_eq!(bag.sheep_tokens().count(), 16);
    /// assert_eq!(bag.sheep_tokens().max(), Some(4));
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn bag(self) -> Option<Bag> {
        self.game.deck.edition.map(|_| Bag(self.state.bag))
    }
}
