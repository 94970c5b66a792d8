//! Scores, ties, and the figures kept for studies.

use std::sync::LazyLock;

use super::{State, View, Wooly};
use crate::game::{BySeat, Outcome, Seat, Tallied};

impl View<'_> {
    /// A seat's points for quitting, or 0 if it has not quit.
    ///
    /// ```
    /// # use bellwether::wooly::{Move, Wooly};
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
    /// assert_eq!(view.bonus(&game, Seat::FIRST), 0);
    /// game.play(&mut state, Move::Quit);
    /// assert_eq!(game.view(&state, Seat::FIRST).bonus(&game, Seat::FIRST), 6);
    /// # Ok::<(), bellwether::InputError>(())
    /// ```
    pub fn bonus(self, game: &Wooly, seat: Seat) -> i32 {
        let earlier = self.course().players[seat].quit_after;
        earlier.map_or(0, |earlier| game.settings().bonus_after(earlier.into()))
    }
}

impl Wooly {
    pub(crate) fn head_start(&self, seat: Seat) -> i32 {
        self.settings().head_start.get(seat.index()).map_or(0, |&points| points.into())
    }

    /// By seat, the sheep in its two best pens.
    pub(crate) fn pens(&self, state: &State) -> BySeat<[u16; 2]> {
        let best = state.table.best_pens();
        BySeat::from_fn(|seat| state.colour(seat).map_or([0; 2], |colour| best[colour.index()]))
    }

    pub(super) fn score(&self, state: &State) -> Outcome {
        let pens = self.pens(state);
        let mut scores = BySeat::default();
        let seats = Seat::all(self.players);
        for seat in seats.clone() {
            let bonus = self.view_of(state, seat).bonus(self, seat);
            scores[seat] = i32::from(pens[seat][0]) + bonus + self.head_start(seat);
        }
        let rank = |seat: Seat| (scores[seat], pens[seat]);
        let top = seats.clone().map(rank).max();
        Outcome { scores, winners: seats.filter(|&seat| Some(rank(seat)) == top).collect() }
    }
}

impl Tallied for Wooly {
    const COUNTERS: &'static [&'static str] = &[
        "pen_size",
        "sheep_lost_to_wolves",
        "colour",
        "revealed",
        "reveal_turn",
        "chose_to_quit",
        "quit_turn",
        "quit_place",
        "wolves_played",
        "hunters_guarding",
        "hunters_covering",
        "tiles_laid",
        "tiles_drawn",
    ];

    fn sources(&self) -> &[String] {
        static SOURCES: LazyLock<[String; 3]> =
            LazyLock::new(|| ["pen", "quit_bonus", "head_start"].map(str::to_owned));
        &*SOURCES
    }

    fn points(&self, state: &State, seat: Seat, source: usize) -> i32 {
        match source {
            0 => self.pens(state)[seat][0].into(),
            1 => self.view_of(state, seat).bonus(self, seat),
            _ => self.head_start(seat),
        }
    }

    fn count(&self, state: &State, seat: Seat, counter: usize) -> u32 {
        let player = &state.course.players[seat];
        let pen = || u32::from(self.pens(state)[seat][0]);
        match counter {
            0 => pen(),
            1 => {
                let closed = state.table.roots().filter(|(_, area)| area.open == 0);
                let pasture = state.colour(seat).map(super::Terrain::Pasture);
                let own = closed.filter(|(_, area)| Some(area.terrain()) == pasture);
                own.map(|(_, area)| u32::from(area.sheep)).max().unwrap_or_default() - pen()
            }
            2 => state.colour(seat).map_or(0, |colour| colour.index() as u32 + 1),
            3 => player.revealed_in.is_some().into(),
            4 => player.revealed_in.unwrap_or_default().into(),
            5 => player.chose_to_quit.into(),
            6 => player.turns.into(),
            7 => player.quit_after.map_or(0, |earlier| u32::from(earlier) + 1),
            8 => player.wolves.into(),
            9 => player.guards.into(),
            10 => player.covers.into(),
            11 => player.tiles_laid.into(),
            _ => player.tiles_drawn.into(),
        }
    }

    fn turns(&self, state: &State) -> u32 {
        state.course.placed
    }

    fn placements(&self, state: &State) -> u32 {
        state.secrets.placements
    }
}
