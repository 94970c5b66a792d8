//! What growing gains over herding: both are played to the end from one position, on one future.

use crate::arena::{Entrant, Halt, Luck, Seating, Table};
use crate::bots::flock_rule::Situation;
use crate::carcassonne::bag::{Token, WOLF};
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Carcassonne, Draw, Move, State};
use crate::chance::Rng;
use crate::game::{BySeat, Event, Game, Outcome, Seat};

/// The ways to estimate a gain in margin, each of which adds one device to the one before.
pub(crate) const DEVICES: [&str; 3] = ["separate", "same_luck", "weighted_wolf"];

/// One point, or one win, in the fixed point in which samples are tallied.
pub(crate) const UNIT: f64 = 1024.0;

/// One unbiased sample of the gain from growing.
pub(crate) struct Fork {
    pub(crate) situation: Situation,
    pub(crate) margin: f64,
    pub(crate) win_chance: f64,
    /// The gain in margin by each of [`DEVICES`], if asked for.
    pub(crate) by_device: Option<[f64; DEVICES.len()]>,
}

/// The token drawn at a fork; `None` is to herd.
type Branch = Option<Token>;

/// A game that has been played to its end, and a position in it.
struct Line {
    state: State,
    to_come: std::vec::IntoIter<Event<Carcassonne>>,
    outcome: Outcome,
}

impl Line {
    /// Takes one step, and returns it.
    fn advance(&mut self, game: &Carcassonne) -> Option<Event<Carcassonne>> {
        let event = self.to_come.next()?;
        event.apply(game, &mut self.state);
        Some(event)
    }

    /// Steps over a flock choice and its token.
    fn pass_fork(&mut self, game: &Carcassonne) -> Branch {
        let grew = matches!(self.advance(game), Some(Event::Move(Move::Grow)));
        match grew.then(|| self.advance(game))? {
            Some(Event::Draw(Draw(Drawn::Token(token)))) => Some(token),
            _ => unreachable!("a fork has a token in the bag"),
        }
    }

    fn margin(&self, seat: Seat, players: usize) -> f64 {
        self.outcome.scaled_margin(seat, players) as f64 / (players - 1) as f64
    }

    fn win(&self, seat: Seat) -> f64 {
        self.outcome.win_parts(seat) as f64 / Outcome::WIN as f64
    }
}

/// A flock choice, where lines part.
struct Parting {
    at: State,
    /// The token that growing draws in this deal.
    dealt: Token,
    /// The mover's count of draws afterwards. Token luck is keyed by it, so all branches share it.
    draws: u16,
}

impl Parting {
    fn start(&self, game: &Carcassonne, branch: Branch) -> State {
        let mut state = self.at.clone();
        game.play(&mut state, if branch.is_some() { Move::Grow } else { Move::Herd });
        if let Some(token) = branch {
            game.resolve(&mut state, Draw(Drawn::Token(token)));
        }
        state.players[self.at.turn.seat].counts.tokens_drawn = self.draws;
        state
    }
}

/// Walks through one game and forks it at flock choices. The table's first bot plays every seat.
pub(crate) struct Explorer<'a, 't> {
    pub(crate) table: &'a mut Table<'t, Carcassonne>,
    pub(crate) luck: &'a Luck<Carcassonne>,
    pub(crate) rng: Rng,
    /// Each seat's walk grows any flock below this size, so that large ones are met.
    pub(crate) grows_to: BySeat<u32>,
    /// Given its sheep, one choice in how many is forked.
    pub(crate) one_in: fn(u32) -> u32,
    /// Whether to play one more game a fork, which [`Fork::by_device`] needs.
    pub(crate) compares_devices: bool,
}

impl Explorer<'_, '_> {
    /// The game in hand is always one branch of the next fork, so a fork costs two more, not three.
    pub(crate) fn walk(&mut self, from: &State, forks: &mut Vec<Fork>) -> Result<(), Halt> {
        let game = self.table.game;
        let mut line = play_out(self.table, self.luck, from.clone())?;
        loop {
            if line.state.turn.step == Step::Flock && line.state.bag.len() > 0 {
                line = self.fork(line, forks)?;
            } else if line.advance(game).is_none() {
                return Ok(());
            }
        }
    }

    /// Returns the branch to walk on. Which one that is depends on no luck past this fork's token.
    fn fork(&mut self, mut line: Line, forks: &mut Vec<Fork>) -> Result<Line, Halt> {
        let game = self.table.game;
        let at = line.state.clone();
        let seat = at.turn.seat;
        let bag = at.bag;
        let sheep = at.flock(at.turn.seat).unwrap_or(0);
        let taken = line.pass_fork(game);
        let draws = line.state.players[seat].counts.tokens_drawn;
        let parting = Parting {
            at,
            draws,
            dealt: taken.unwrap_or_else(|| bag.nth(self.rng.below(bag.len()))),
        };
        let onward = if sheep < self.grows_to[seat] { Some(parting.dealt) } else { taken };
        let mut lines = vec![(taken, line)];
        if self.rng.below((self.one_in)(sheep)) == 0 {
            forks.push(self.measure(&parting, &mut lines)?);
        }
        let place = self.branch(&parting, onward, &mut lines)?;
        Ok(lines.swap_remove(place).1)
    }

    /// The place of `branch` in `lines`, to which it is added if it has not been played yet.
    fn branch(
        &mut self,
        parting: &Parting,
        branch: Branch,
        lines: &mut Vec<(Branch, Line)>,
    ) -> Result<usize, Halt> {
        let place = lines.iter().take_while(|line| line.0 != branch).count();
        if place == lines.len() {
            let start = parting.start(self.table.game, branch);
            lines.push((branch, play_out(self.table, self.luck, start)?));
        }
        Ok(place)
    }

    fn measure(
        &mut self,
        parting: &Parting,
        lines: &mut Vec<(Branch, Line)>,
    ) -> Result<Fork, Halt> {
        let game = self.table.game;
        let at = &parting.at;
        let seat = at.turn.seat;
        let players = game.players();
        let bag = at.bag;
        let situation = Situation::of_mover(game, at);
        let wolves = u32::from(bag.count(WOLF));
        let wolf_chance = situation.flock.wolf_chance();
        let sheep = match parting.dealt {
            WOLF if bag.sheep() > 0 => bag.nth(wolves + self.rng.below(bag.len() - wolves)),
            token => token,
        };
        let mut fork = Fork { situation, margin: 0.0, win_chance: 0.0, by_device: None };
        let weights = [(None, -1.0), (Some(WOLF), wolf_chance), (Some(sheep), 1.0 - wolf_chance)];
        for (branch, weight) in weights.into_iter().filter(|&(_, weight)| weight != 0.0) {
            let place = self.branch(parting, branch, lines)?;
            fork.margin += weight * lines[place].1.margin(seat, players);
            fork.win_chance += weight * lines[place].1.win(seat);
        }
        if self.compares_devices {
            let elsewhere = Luck::new(game, at, self.rng.seed());
            let apart = play_out(self.table, &elsewhere, parting.start(game, None))?;
            let herded = self.branch(parting, None, lines)?;
            let grown = self.branch(parting, Some(parting.dealt), lines)?;
            let [apart, herded, grown] =
                [&apart, &lines[herded].1, &lines[grown].1].map(|line| line.margin(seat, players));
            fork.by_device = Some([grown - apart, grown - herded, fork.margin]);
        }
        Ok(fork)
    }
}

fn play_out(
    table: &mut Table<'_, Carcassonne>,
    luck: &Luck<Carcassonne>,
    state: State,
) -> Result<Line, Halt> {
    table.state.as_mut().clone_from(&state);
    let outcome = table.play_on(&Seating::from_fn(|_| Entrant(0)), luck)?;
    Ok(Line { state, to_come: table.events.clone().into_iter(), outcome })
}
