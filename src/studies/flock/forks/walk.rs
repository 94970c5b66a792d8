//! A game of self-play, which shows each of its decisions to whoever may fork it.

use crate::arena::{Halt, Stop};
use crate::bots::Player;
use crate::bots::flock_rule::LoneFlock;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::chance::Seed;
use crate::game::{BySeat, Game, Next};
use crate::studies::flock::study::Bot;

pub(crate) struct Walker<'a> {
    game: &'a Carcassonne,
    player: Player<Carcassonne>,
    /// The largest flock that it grows to against the bot's will.
    largest: u32,
    stop: &'a Stop,
}

/// Whether the seat to move chooses between growing and herding, and has a token to draw.
pub(crate) fn is_flock_choice(state: &State) -> bool {
    state.turn.step == Step::Flock && state.bag.len() > 0
}

impl<'a> Walker<'a> {
    /// It grows flocks as far as the odds of the bag would, or half as far again if it `is_bold`.
    pub(crate) fn new(game: &'a Carcassonne, bot: &Bot, is_bold: bool, stop: &'a Stop) -> Self {
        let exact = u32::from(LoneFlock::new(&game.rules, 0).herd_at());
        let largest = if is_bold { exact + exact / 2 } else { exact };
        Self { game, player: bot.player(game, stop.0.clone()), largest, stop }
    }

    /// Each seat grows any flock below a size that is drawn for it, so that large ones are met.
    pub(crate) fn walk(
        &mut self,
        from: &State,
        seed: Seed,
        visit: &mut dyn FnMut(&State) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let game = self.game;
        let mut rng = seed.named("walk").rng();
        let grows_to = BySeat::from_fn(|_| rng.below(self.largest + 1));
        let deal = game.deal(from, seed);
        let mut state = Box::new(from.clone());
        loop {
            self.stop.check()?;
            match game.next(&state) {
                Next::Over => return Ok(()),
                Next::Draw => {
                    let draw = game.dealt(&state, &deal);
                    game.resolve(&mut state, draw);
                }
                Next::Move(seat) => {
                    visit(&state)?;
                    let grows = is_flock_choice(&state) && state.flock(seat) < Some(grows_to[seat]);
                    let choice =
                        if grows { Move::Grow } else { self.player.choose(game, &state, &mut rng) };
                    game.play(&mut state, choice);
                }
            }
        }
    }
}
