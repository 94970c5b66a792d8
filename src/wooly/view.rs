//! What one seat can see. Nothing outside this file can read a secret through a view.

use super::pieces::TileSet;
use super::state::Course;
use super::table::Table;
use super::{Colour, Stage, State, Tile, Wooly};
use crate::game::{Next, Seat, SeatSet};

/// One seat's view of a position: the table, its own hand and colour, and what all have done.
///
/// No answer depends on a secret: two positions that look the same from a seat give the same ones.
#[derive(Clone, Copy)]
pub struct View<'a> {
    state: &'a State,
    seat: Seat,
    players: u8,
}

impl Wooly {
    #[inline(always)]
    pub(super) fn view_of<'a>(&self, state: &'a State, seat: Seat) -> View<'a> {
        View { state, seat, players: self.players as u8 }
    }
}

impl<'a> View<'a> {
    /// Whose view this is.
    #[inline(always)]
    pub fn seat(self) -> Seat {
        self.seat
    }

    /// The viewer's colour. It has no meaning during [`Stage::Dealing`], when nobody moves.
    #[inline(always)]
    pub fn colour(self) -> Colour {
        self.state.colour(self.seat).unwrap_or(Colour::ALL[0])
    }

    /// What is being decided.
    ///
    /// ```
    /// # use bellwether::wooly::{Stage, Wooly};
    /// # use bellwether::{Game, Next, Seat, Seed};
    /// let game = Wooly::new("wooly", 2)?;
    /// # let mut state = game.start().clone();
    /// # let deal = game.deal(&state, Seed::new(1));
    /// # while game.next(&state) == Next::Draw {
    /// #     let draw = game.dealt(&state, &deal);
    /// #     game.resolve(&mut state, draw);
    /// # }
    /// // Colours and hands have been dealt.
    /// let view = game.view(&state, Seat::FIRST);
    /// assert_eq!(view.stage(), Stage::Place);
    /// assert_eq!(view.mover(), view.seat());
    /// assert!(view.playing().iter().eq(view.seats()));
    /// assert!(view.seats().map(|seat| view.turns(seat)).eq([1, 0]));
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    #[inline(always)]
    pub fn stage(self) -> Stage {
        self.course().stage
    }

    /// Whose turn it is, or has just been.
    pub fn mover(self) -> Seat {
        self.course().mover
    }

    /// Those who have not quit.
    #[inline(always)]
    pub fn playing(self) -> SeatSet {
        self.course().playing
    }

    /// The viewer's tiles, without the shepherd.
    pub fn hand(self) -> impl Iterator<Item = Tile> {
        self.held().iter()
    }

    /// How many tiles a seat holds, without the shepherd.
    #[inline(always)]
    pub fn hand_size(self, seat: Seat) -> usize {
        self.state.secrets.hands[seat].len()
    }

    /// How many tiles are in the bag.
    #[inline(always)]
    pub fn bag_size(self) -> usize {
        self.state.secrets.bag.len()
    }

    /// A seat's colour if the viewer knows it: its own, a revealed one, and all at the end.
    ///
    /// ```
    /// # use bellwether::wooly::Wooly;
    /// # use bellwether::{Game, Next, Seat, Seed};
    /// let game = Wooly::new("wooly", 2)?;
    /// # let mut state = game.start().clone();
    /// # let deal = game.deal(&state, Seed::new(1));
    /// # while game.next(&state) == Next::Draw {
    /// #     let draw = game.dealt(&state, &deal);
    /// #     game.resolve(&mut state, draw);
    /// # }
    /// // Colours and hands have been dealt.
    /// let view = game.view(&state, Seat::FIRST);
    /// let rival = Seat::new(1).unwrap();
    /// assert_eq!(view.known_colour(Seat::FIRST), Some(view.colour()));
    /// assert!(!view.has_revealed(rival) && view.known_colour(rival).is_none());
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    #[inline(always)]
    pub fn known_colour(self, seat: Seat) -> Option<Colour> {
        let known = seat == self.seat || self.has_revealed(seat) || self.stage() == Stage::Over;
        self.state.colour(seat).filter(|_| known)
    }

    /// Whether a seat has laid its shepherd.
    #[inline(always)]
    pub fn has_revealed(self, seat: Seat) -> bool {
        self.course().players[seat].revealed_in.is_some()
    }

    /// The tiles that the viewer has not seen: the bag and the rivals' hands, in the order of the
    /// tile file, which says nothing of where each one is.
    ///
    /// ```
    /// # use bellwether::wooly::Wooly;
    /// # use bellwether::{Game, Next, Seat, Seed};
    /// let game = Wooly::new("wooly", 2)?;
    /// # let mut state = game.start().clone();
    /// # let deal = game.deal(&state, Seed::new(1));
    /// # while game.next(&state) == Next::Draw {
    /// #     let draw = game.dealt(&state, &deal);
    /// #     game.resolve(&mut state, draw);
    /// # }
    /// // Colours and hands have been dealt.
    /// let view = game.view(&state, Seat::FIRST);
    /// let rival = Seat::new(1).unwrap();
    /// assert_eq!(view.hand().count(), 4);
    /// assert_eq!(view.unseen_tiles().count(), view.bag_size() + view.hand_size(rival));
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn unseen_tiles(self) -> impl Iterator<Item = Tile> {
        self.unseen().iter()
    }

    /// The turns that a seat has begun.
    pub fn turns(self, seat: Seat) -> u16 {
        self.course().players[seat].turns
    }

    #[inline(always)]
    pub(crate) fn held(self) -> TileSet {
        self.state.secrets.hands[self.seat]
    }

    /// The tiles that the viewer is about to draw.
    #[inline(always)]
    pub(crate) fn owed(self) -> usize {
        if self.course().drawer == self.seat { self.course().owed.into() } else { 0 }
    }

    /// The bag and the rivals' hands together.
    #[inline(always)]
    pub(crate) fn unseen(self) -> TileSet {
        let secrets = &self.state.secrets;
        self.seats().fold(secrets.bag, |all, seat| all | secrets.hands[seat]) - self.held()
    }

    #[inline(always)]
    pub(crate) fn table(self) -> &'a Table {
        &self.state.table
    }

    /// Every seat in turn order, with those who have quit.
    #[inline(always)]
    pub fn seats(self) -> impl Iterator<Item = Seat> + Clone {
        Seat::all(self.players.into())
    }

    #[inline(always)]
    pub(super) fn course(self) -> &'a Course {
        &self.state.course
    }

    #[inline(always)]
    pub(super) fn is_to_move(self) -> bool {
        self.state.next() == Next::Move(self.seat)
    }

    /// Whether a seat has drawn its colour yet.
    pub(super) fn has_colour(self, seat: Seat) -> bool {
        self.state.colour(seat).is_some()
    }
}
