//! Plays single games: the one loop that every study goes through.

use super::{Halt, Seating, Stop};
use crate::bots::{Judged, Player, Profile};
use crate::chance::Seed;
use crate::game::{BySeat, Event, Game, Next, Outcome};

/// Everything random in a game. Bots have streams of their own, so they never change the deal.
pub(crate) struct Luck<G: Game> {
    pub(crate) deal: G::Deal,
    bots: Seed,
}

impl<G: Game> Luck<G> {
    /// The luck of the games that go on from `state`.
    pub(crate) fn new(game: &G, state: &G::State, seed: Seed) -> Self {
        Self { deal: game.deal(state, seed), bots: seed.child(const { Seed::label("bots") }) }
    }
}

/// One thread's board and players, reused from game to game.
pub(crate) struct Table<'a, G: Judged> {
    pub(crate) game: &'a G,
    profiles: &'a [Profile<G>],
    /// By entrant; made when first seated.
    players: Vec<BySeat<Option<Box<dyn Player<G>>>>>,
    stop: &'a Stop,
    /// The final position, after a game.
    pub(crate) state: Box<G::State>,
    /// What happened in the last call of `play` or `play_on`.
    pub(crate) events: Vec<Event<G>>,
}

impl<'a, G: Judged> Table<'a, G> {
    pub(crate) fn new(game: &'a G, profiles: &'a [Profile<G>], stop: &'a Stop) -> Self {
        let players = profiles.iter().map(|_| BySeat::default()).collect();
        Self {
            game,
            profiles,
            players,
            stop,
            state: Box::new(game.start().clone()),
            events: Vec::new(),
        }
    }

    /// Plays a whole game.
    pub(crate) fn play(&mut self, seating: &Seating, luck: &Luck<G>) -> Result<Outcome, Halt> {
        self.state.as_mut().clone_from(self.game.start());
        self.play_on(seating, luck)
    }

    /// Plays from `self.state` to the end.
    pub(crate) fn play_on(&mut self, seating: &Seating, luck: &Luck<G>) -> Result<Outcome, Halt> {
        let (game, state) = (self.game, &mut *self.state);
        let mut seats = BySeat::from_fn(|seat| {
            let entrant = seating[seat].index();
            (seat.index() < game.players()).then(|| {
                let kept = self.players[entrant][seat].take();
                let player = kept.unwrap_or_else(|| self.profiles[entrant].player(game));
                (player, luck.bots.child(seat.index() as u64).rng())
            })
        });
        self.events.clear();
        loop {
            match game.next(state) {
                Next::Draw => {
                    let draw = game.dealt(state, &luck.deal);
                    self.events.push(Event::Draw(draw));
                    game.resolve(state, draw);
                }
                Next::Move(seat) => {
                    self.stop.check()?;
                    let (player, rng) = seats[seat].as_mut().expect("only seats in play move");
                    let choice = player.act(game, game.view(state, seat), rng);
                    self.events.push(Event::Move(choice));
                    game.play(state, choice);
                }
                Next::Over => break,
            }
        }
        for seat in crate::game::Seat::all(game.players()) {
            self.players[seating[seat].index()][seat] =
                seats[seat].take().map(|(player, _)| player);
        }
        Ok(game.outcome(state))
    }
}
