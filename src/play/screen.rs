//! Who has the screen, when several people with secrets share one.
//!
//! The rules ask each seat after each turn whether it plays out of turn. A hand-over for each such
//! chance would be four a turn. So the game stops once, with no secret on the screen, and goes on
//! to the next turn unless somebody asks for their chance.

use super::prompt::Hosted;
use crate::game::{Next, Seat, legal_moves};

/// The people at one screen.
pub(super) struct Screen {
    people: Vec<Seat>,
    /// Who has taken the screen, and has not had to give it up since.
    holder: Option<Seat>,
    wish: Option<Wish>,
}

/// What the people have asked for at a stop. Bots may still have to be asked on the way there.
#[derive(Clone, Copy)]
enum Wish {
    NextTurn,
    Chance(Seat),
}

/// What the people can ask for while nobody has the screen.
pub(super) struct Stop {
    /// The person who moves next if nobody plays out of turn, unless that is a bot or nobody.
    pub(super) next: Option<Seat>,
    /// The others who may still play out of turn. The next can do all that in their own turn.
    pub(super) others: Vec<Seat>,
}

impl Screen {
    pub(super) fn new(people: Vec<Seat>) -> Self {
        Self { people, holder: None, wish: None }
    }

    /// The seat whose view is shown. With none, only what is public is.
    pub(super) fn viewer<G: Hosted>(&self, next: Next) -> Option<Seat> {
        match (&self.people[..], next) {
            (&[only], _) if G::HAS_SECRETS => Some(only),
            _ if G::HAS_SECRETS => self.holder,
            (people, Next::Move(seat)) if people.contains(&seat) => Some(seat),
            (people, _) => people.first().copied(),
        }
    }

    /// The person who is to move.
    fn mover<G: Hosted>(&self, game: &G, state: &G::State) -> Option<Seat> {
        game.next(state).mover().filter(|seat| self.people.contains(seat))
    }

    /// Whether `seat` is the one person who is still in the game.
    fn is_alone<G: Hosted>(&self, game: &G, state: &G::State, seat: Seat) -> bool {
        self.people.iter().all(|&person| game.is_in(state, person) == (person == seat))
    }

    pub(super) fn stop<G: Hosted>(&self, game: &G, state: &G::State) -> Stop {
        let mut state = state.clone();
        let mut others = Vec::new();
        while let Some(pass) = game.letting_go(&state) {
            others.extend(self.mover(game, &state));
            game.play(&mut state, pass);
        }
        let next = self.mover(game, &state);
        others.retain(|&seat| Some(seat) != next);
        Stop { next, others }
    }

    /// The move that lets a person's chance go because it offers them nothing. With others in the
    /// game, that does not depend on a secret.
    fn idle_chance<G: Hosted>(&self, game: &G, state: &G::State) -> Option<G::Move> {
        let seat = self.mover(game, state)?;
        let pass = game.letting_go(state)?;
        if !self.is_alone(game, state, seat) {
            return self.stop(game, state).others.is_empty().then_some(pass);
        }
        let moves = legal_moves(game, game.view(state, seat));
        let mut after = state.clone();
        game.play(&mut after, pass);
        (moves.len() == 1 || game.next(&after) == Next::Move(seat)).then_some(pass)
    }

    /// Whether a person has picked `choice`, or has only not asked for a chance.
    pub(super) fn was_picked<G: Hosted>(
        &self,
        game: &G,
        state: &G::State,
        choice: G::Move,
    ) -> bool {
        let Some(seat) = self.mover(game, state) else { return false };
        game.letting_go(state) != Some(choice)
            || self.is_alone(game, state, seat) && self.idle_chance(game, state).is_none()
    }

    /// The move that is made for a person without asking.
    pub(super) fn unasked<G: Hosted>(&self, game: &G, state: &G::State) -> Option<G::Move> {
        let mover = self.mover(game, state)?;
        match self.wish {
            Some(Wish::Chance(seat)) if seat == mover => None,
            Some(_) => game.letting_go(state),
            None => self.idle_chance(game, state),
        }
    }

    /// Takes a request at a stop: `seat` takes the screen, or with `None` a bot's turn may come.
    pub(super) fn ask(&mut self, stop: &Stop, seat: Option<Seat>) -> Result<(), String> {
        self.wish = Some(match seat {
            _ if seat == stop.next => Wish::NextTurn,
            Some(seat) if stop.others.contains(&seat) => Wish::Chance(seat),
            _ => return Err("That player cannot have the screen now.".to_owned()),
        });
        Ok(())
    }

    /// After a play or an undo, what was asked for may no longer be wanted.
    pub(super) fn forget_wish(&mut self) {
        self.wish = None;
    }

    /// Hides the hand of whoever has finished, and shows that of whoever has asked.
    pub(super) fn settle<G: Hosted>(&mut self, game: &G, state: &G::State) {
        let mover = self.mover(game, state);
        self.holder =
            self.holder.filter(|&seat| Some(seat) == mover || self.is_alone(game, state, seat));
        let is_waiting_for_bot = mover.is_none() && game.letting_go(state).is_some();
        if !is_waiting_for_bot && self.wish.take().is_some() {
            self.holder = mover;
        }
    }
}
