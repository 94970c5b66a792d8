//! One game of a batch, and the games that follow it there.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Autoreset, Terms};
use crate::binding::Bound;
use crate::binding::menu::Menu;
use crate::bots::{Bot, BuiltInBot, GameInProgress};
use crate::chance::{Rng, Seed};
use crate::game::{BySeat, Event, Seat};
use crate::games::Session;
use crate::input::InputError;

/// So many deals in a row that end before the agent has a choice are an error.
pub(super) const EMPTY_DEALS: u32 = 1000;

pub(super) fn no_choice() -> InputError {
    InputError::new(format!("{EMPTY_DEALS} games in a row gave the agent no choice"))
}

/// A series of deals, which no action changes: a seed, and the number of one of its branches.
pub type Series = (u64, u64);

/// The seeds of the deals of a series.
struct Deals {
    series: Series,
    dealt: u64,
    rng: Rng,
}

impl Deals {
    fn after(series: Series, dealt: u64) -> Self {
        let (seed, branch) = series;
        let mut rng = Seed::new(seed).named("batch").child(branch).rng();
        for _ in 0..dealt {
            rng.number();
        }
        Self { series, dealt, rng }
    }

    fn next(&mut self) -> u64 {
        self.dealt += 1;
        self.rng.number()
    }
}

pub(super) struct Episode<G: Bound> {
    pub(super) session: GameInProgress<G>,
    pub(super) menu: Menu<G>,
    /// The seat that is observed: the one to move, or at the end the one that acted last.
    pub(super) seat: Seat,
    /// The agent's seat, if there are opponents. It moves on by one with each game, unless they
    /// start from a position.
    agent: Seat,
    paid: BySeat<f32>,
    deals: Deals,
}

/// What a step did to one game.
#[derive(Clone, Default)]
pub(super) struct Change {
    /// The seat that acted.
    pub(super) actor: usize,
    pub(super) ended: bool,
    pub(super) rewards: BySeat<f32>,
    pub(super) scores: BySeat<i32>,
    /// The last observation and then the mask, of a game that the next one has replaced.
    pub(super) last_seen: Vec<i8>,
}

/// An episode in a checkpoint.
#[derive(Deserialize, Serialize)]
pub(super) struct PackedEpisode {
    series: Series,
    earlier_deals: u64,
    /// The place of each among the legal ones.
    moves: Vec<usize>,
    /// The legal moves that the actions so far have left.
    reach: Range<usize>,
    seat: i64,
    agent: i64,
    paid: Vec<f32>,
}

impl<G: Bound> Episode<G> {
    /// At the start of a deal of `series`, with nothing drawn.
    pub(super) fn new(terms: &Terms<G>, series: Series, earlier_deals: u64, agent: Seat) -> Self {
        let mut deals = Deals::after(series, earlier_deals);
        let seed = deals.next();
        let empty = || GameInProgress::resume(terms.shared.clone(), seed, &[]);
        let session = terms.redealt_start(seed).unwrap_or_else(empty);
        let agent = session.to_move().unwrap_or(agent);
        let paid = terms.reward.so_far(session.game(), session.state());
        Self { session, menu: Menu::new(terms.layout.actions), seat: agent, agent, paid, deals }
    }

    /// Whether the caller's policy is to move.
    pub(super) fn awaits_a_rival(&self) -> bool {
        self.seat != self.agent && !self.has_ended()
    }

    /// It then rests at the end of its game, with no moves on its menu.
    pub(super) fn has_ended(&self) -> bool {
        self.menu.reach().is_empty()
    }

    /// Plays the opponents' moves and those without a choice, and says whether the agent is to move.
    fn advance(&mut self, terms: &Terms<G>, opponents: &mut [BuiltInBot<G>]) -> bool {
        loop {
            self.session.draw();
            let game = self.session.game();
            let state = self.session.state();
            let Some(seat) = self.session.to_move() else {
                self.menu.open(game, state);
                if terms.has_policy {
                    self.seat = self.agent;
                }
                return false;
            };
            let choice = if seat != self.agent && !opponents.is_empty() {
                let players = game.players();
                let place = (seat.index() + players - self.agent.index() - 1) % players;
                let opponent = &mut opponents[place.min(opponents.len() - 1)];
                opponent.choose(game, game.view(state, seat), &mut self.session.bot_rng())
            } else {
                self.menu.open(game, state);
                let &[only] = self.menu.moves() else {
                    self.seat = seat;
                    return true;
                };
                only
            };
            self.session.push(Event::Move(choice));
        }
    }

    fn next_deal(&mut self, terms: &Terms<G>) {
        let seed = self.deals.next();
        if let Some(start) = terms.redealt_start(seed) {
            self.session = start;
        } else {
            self.session.rewind(0);
            self.session.reshuffle(seed);
        }
        let game = self.session.game();
        self.agent = self.session.to_move().unwrap_or(self.agent.next(game.players()));
        self.paid = terms.reward.so_far(game, self.session.state());
    }

    /// From the start of a deal to the agent's first choice.
    pub(super) fn begin(
        &mut self,
        terms: &Terms<G>,
        opponents: &mut [BuiltInBot<G>],
    ) -> Result<(), InputError> {
        for _ in 0..EMPTY_DEALS {
            if self.advance(terms, opponents) {
                return Ok(());
            }
            self.next_deal(terms);
        }
        Err(no_choice())
    }

    /// From anywhere to the agent's first choice of the next deal.
    pub(super) fn begin_next(
        &mut self,
        terms: &Terms<G>,
        opponents: &mut [BuiltInBot<G>],
    ) -> Result<(), InputError> {
        self.next_deal(terms);
        self.begin(terms, opponents)
    }

    /// Takes an action that has been checked. A game that has ended ignores it, and starts again.
    pub(super) fn act(
        &mut self,
        terms: &Terms<G>,
        action: usize,
        opponents: &mut [BuiltInBot<G>],
    ) -> Result<Change, InputError> {
        if self.has_ended() {
            return self.restart(terms, opponents);
        }
        let actor = self.seat;
        self.take(terms, action, opponents);
        self.settle(terms, actor, opponents)
    }

    pub(super) fn restart(
        &mut self,
        terms: &Terms<G>,
        opponents: &mut [BuiltInBot<G>],
    ) -> Result<Change, InputError> {
        let change = Change { actor: self.seat.index(), ..Change::default() };
        self.begin_next(terms, opponents).map(|()| change)
    }

    pub(super) fn take(
        &mut self,
        terms: &Terms<G>,
        action: usize,
        opponents: &mut [BuiltInBot<G>],
    ) {
        self.menu.narrow(action);
        if let &[choice] = self.menu.moves() {
            self.session.push(Event::Move(choice));
            self.advance(terms, opponents);
        }
    }

    /// Pays for all that has happened since `actor` acted.
    pub(super) fn settle(
        &mut self,
        terms: &Terms<G>,
        actor: Seat,
        opponents: &mut [BuiltInBot<G>],
    ) -> Result<Change, InputError> {
        let mut change =
            Change { actor: actor.index(), ended: self.has_ended(), ..Change::default() };
        let so_far = terms.reward.so_far(self.session.game(), self.session.state());
        change.rewards = BySeat::from_fn(|seat| so_far[seat] - self.paid[seat]);
        self.paid = so_far;
        if change.ended {
            change.scores = self.session.outcome().scores;
        }
        if change.ended && terms.autoreset == Autoreset::SameStep {
            change.last_seen = vec![0; terms.layout.size() + terms.layout.actions];
            self.observe(terms, change.last_seen.split_at_mut(terms.layout.size()));
            self.begin_next(terms, opponents)?;
        }
        Ok(change)
    }

    /// Fills in an observation and a mask, which hold zeros.
    pub(super) fn observe(&self, terms: &Terms<G>, (cells, mask): (&mut [i8], &mut [i8])) {
        self.menu.observe(
            (&terms.shared, &terms.layout),
            self.session.state(),
            self.seat,
            (cells, mask),
        );
        // A policy is asked about a game that has ended too, and cannot choose among no actions.
        mask[0] = 1;
    }

    pub(super) fn pack(&self) -> PackedEpisode {
        let game = self.session.game();
        let mut legal = Vec::new();
        let moves = self.session.moves_since_deal(|view, choice| {
            game.moves(view, &mut legal);
            let place = legal.iter().position(|&other| other == choice);
            place.expect("only listed moves are played")
        });
        PackedEpisode {
            series: self.deals.series,
            earlier_deals: self.deals.dealt - 1,
            moves,
            reach: self.menu.reach(),
            seat: self.seat.index() as i64,
            agent: self.agent.index() as i64,
            paid: Seat::all(game.players()).map(|seat| self.paid[seat]).collect(),
        }
    }

    pub(super) fn unpack(terms: &Terms<G>, packed: &PackedEpisode) -> Result<Self, InputError> {
        let game = &terms.shared.game;
        let agent = Session::seat_among(packed.agent, game.players())?;
        let mut episode = Self::new(terms, packed.series, packed.earlier_deals, agent);
        episode.session.draw();
        packed.moves.iter().try_for_each(|&place| episode.session.play(place))?;
        episode.menu.open(game, episode.session.state());
        episode.menu.narrow_to(packed.reach.clone())?;
        episode.seat = Session::seat_among(packed.seat, game.players())?;
        for (seat, &paid) in Seat::all(game.players()).zip(&packed.paid) {
            episode.paid[seat] = paid;
        }
        Ok(episode)
    }
}
