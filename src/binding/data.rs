//! Whole games as examples to learn from: those that a bot plays against itself, or any others.

use std::sync::Arc;

use serde_json::Value;

use super::batch::Crew;
use super::menu::Menu;
use super::observation::Layout;
use super::positions::{AnyPositions, Positions, Seen, Source};
use super::watch::Stopped;
use super::{Bound, argument};
use crate::bots::search::Prospects;
use crate::bots::{Bot, BuiltInBot, GameInProgress, SharedGame};
use crate::chance::Seed;
use crate::game::{Event, Next, Seat};
use crate::games::Session;
use crate::input::InputError;
use crate::input::settings::{Real, Whole};

/// The arguments of a maker of data, not yet checked.
pub struct DataOptions {
    /// The bot that values the moves, and that makes them in self-play.
    pub bot: Option<String>,
    /// The share of its moves that are made at random instead.
    pub explore: Value,
    /// The threads to play and value on.
    pub threads: Value,
}

/// Positions, each with how its game ended for the seat that sees it.
pub struct Examples {
    /// The positions.
    pub positions: Box<dyn AnyPositions>,
    /// The place of each one's game in its batch.
    pub games: Vec<i64>,
    /// The final margin. It is NaN if the game is unfinished.
    pub margins: Vec<f32>,
    /// The share of the win, likewise.
    pub wins: Vec<f32>,
}

/// What some games give.
pub struct Data {
    /// Each choice among several actions, as the mover sees it.
    pub decisions: Examples,
    /// For each of those, the action taken.
    pub actions: Vec<i64>,
    /// And a row with each action's points against the best. It is NaN where the bot gives none.
    pub values: Vec<f32>,
    /// The table after each turn but the last, as each seat sees it.
    pub turns: Examples,
}

/// Makes data of either game.
pub trait AnyMaker: Send {
    /// The bot's games against itself, on so many deals of `seed` from the `first` on.
    fn play(&mut self, seed: u64, first: u64, games: usize, stopped: Stopped<'_>) -> Option<Data>;
    /// Games that are of the maker's own rules and tiles.
    fn replay(&mut self, games: &[Session], stopped: Stopped<'_>) -> Option<Data>;
}

/// A position of a game: the events before it, who sees it, and the actions that narrow it.
struct Stop {
    events: usize,
    seat: Seat,
    path: Vec<i64>,
}

/// One game, and what has been noted of it.
struct Notes<G: Bound> {
    events: Vec<Event<G>>,
    decisions: Vec<Stop>,
    actions: Vec<i64>,
    values: Vec<f32>,
    turns: Vec<Stop>,
    outcome: Option<Prospects>,
}

/// Games, each with its stops. Playing them again costs less than keeping their positions.
struct Replayed<G: Bound>(Vec<(Events<G>, Vec<Stop>)>);

type Events<G> = Arc<[Event<G>]>;

impl<G: Bound> Source<G> for Replayed<G> {
    fn len(&self) -> usize {
        self.0.iter().map(|(_, stops)| stops.len()).sum()
    }

    fn for_each(&self, game: &G, visit: &mut dyn FnMut(Seen<'_, G>)) {
        let mut state = Box::new(game.start().clone());
        for (events, stops) in &self.0 {
            state.as_mut().clone_from(game.start());
            let mut done = 0;
            for stop in stops {
                events[done..stop.events].iter().for_each(|event| event.apply(game, &mut state));
                done = stop.events;
                visit(Seen { state: &state, seat: stop.seat, path: &stop.path });
            }
        }
    }
}

pub(super) struct Maker<G: Bound> {
    shared: Arc<SharedGame<G>>,
    layout: Layout,
    explore: f32,
    crew: Crew<G>,
}

/// A game that is being gone through.
struct Walk<'a, G: Bound> {
    session: GameInProgress<G>,
    notes: Notes<G>,
    menu: Menu<G>,
    layout: &'a Layout,
}

impl<'a, G: Bound> Walk<'a, G> {
    fn new(shared: &Arc<SharedGame<G>>, layout: &'a Layout, seed: u64) -> Self {
        let notes = Notes {
            events: Vec::new(),
            decisions: Vec::new(),
            actions: Vec::new(),
            values: Vec::new(),
            turns: Vec::new(),
            outcome: None,
        };
        let session = GameInProgress::resume(shared.clone(), seed, &[]);
        Self { session, notes, menu: Menu::new(layout.actions), layout }
    }

    /// Opens the menu, and gives the bot's losses for the moves there, if there is a choice.
    fn ask(&mut self, bot: Option<&mut BuiltInBot<G>>) -> Vec<(G::Move, f32)> {
        let session = &self.session;
        self.menu.open(session.game(), session.state());
        let asked = bot.filter(|_| self.menu.moves().len() > 1).zip(session.movers_view().ok());
        let values =
            asked.map(|(bot, view)| bot.values(session.game(), view, &mut session.bot_rng()));
        values.unwrap_or_default()
    }

    /// Notes each action on the way to `choice`, from the open menu.
    fn note(&mut self, seat: Seat, choice: G::Move, losses: &[(G::Move, f32)]) {
        let mut path = Vec::new();
        while self.menu.moves().len() > 1 {
            let start = self.notes.values.len();
            self.notes.values.resize(start + self.layout.actions, f32::NAN);
            for &(rated, loss) in losses {
                if let Some(action) = self.menu.action_for(rated) {
                    let value = &mut self.notes.values[start + action];
                    *value = value.max(0.0 - loss);
                }
            }
            let action = self.menu.action_for(choice).expect("the move is legal");
            let events = self.session.history().len();
            self.notes.decisions.push(Stop { events, seat, path: path.clone() });
            self.notes.actions.push(action as i64);
            self.menu.narrow(action);
            path.push(action as i64);
        }
    }

    fn push(&mut self, event: Event<G>) {
        let turn = self.session.game().turn(self.session.state());
        self.session.push(event);
        let game = self.session.game();
        let state = self.session.state();
        let events = self.session.history();
        let has_begun = || events.iter().any(|event| matches!(event, Event::Move(_)));
        if game.turn(state) > turn && game.next(state) != Next::Over && has_begun() {
            let stop = |seat| Stop { events: events.len(), seat, path: Vec::new() };
            self.notes.turns.extend(Seat::all(game.players()).map(stop));
        }
    }

    fn finish(self) -> Notes<G> {
        let game = self.session.game();
        let is_over = game.next(self.session.state()) == Next::Over;
        let outcome =
            is_over.then(|| Prospects::at_the_end(&self.session.outcome(), game.players()));
        Notes { events: self.session.history().to_vec(), outcome, ..self.notes }
    }

    fn play(mut self, bot: &mut BuiltInBot<G>, explore: f32) -> Notes<G> {
        let mut luck = Seed::new(self.session.seed()).named("explore").rng();
        loop {
            let event = match self.session.game().next(self.session.state()) {
                Next::Over => return self.finish(),
                Next::Draw => Event::Draw(self.session.dealt()),
                Next::Move(seat) => {
                    let losses = self.ask(Some(&mut *bot).filter(|bot| bot.evaluates()));
                    let game = self.session.game();
                    let view = game.view(self.session.state(), seat);
                    let explores = (luck.below(1 << 24) as f32) < explore * (1 << 24) as f32;
                    let choice = match losses.first() {
                        _ if explores => game.random_move(view, &mut luck),
                        Some(&(best, _)) => best,
                        None => bot.choose(game, view, &mut self.session.bot_rng()),
                    };
                    self.note(seat, choice, &losses);
                    Event::Move(choice)
                }
            };
            self.push(event);
        }
    }

    fn follow(mut self, events: &[Event<G>], mut bot: Option<&mut BuiltInBot<G>>) -> Notes<G> {
        for &event in events {
            if let (Event::Move(choice), Some(seat)) = (event, self.session.to_move()) {
                let losses = self.ask(bot.as_deref_mut());
                self.note(seat, choice, &losses);
            }
            self.push(event);
        }
        self.finish()
    }
}

impl<G: Bound> Maker<G> {
    pub(super) fn new(
        shared: Arc<SharedGame<G>>,
        layout: Layout,
        given: &DataOptions,
    ) -> Result<Self, InputError> {
        let explore = argument("explore", &given.explore)?.read(&Real(0.0..=1.0))?;
        let threads = argument("threads", &given.threads)?.read(&Whole(1..=1024_u16))?.into();
        let crew = Crew::new(&shared.game, given.bot.as_slice(), threads)?;
        Ok(Self { shared, layout, explore, crew })
    }

    /// `walk` is given the number of a game, and the bot if there is one.
    fn make(
        &mut self,
        games: usize,
        stopped: Stopped<'_>,
        walk: impl Fn(usize, Option<&mut BuiltInBot<G>>) -> Notes<G> + Sync,
    ) -> Option<Data> {
        let mut tasks: Vec<(usize, Option<Notes<G>>)> =
            (0..games).map(|game| (game, None)).collect();
        let is_done = self.crew.work(&mut tasks, stopped, |tasks, bots| {
            tasks.iter_mut().for_each(|(game, notes)| *notes = Some(walk(*game, bots.first_mut())));
            Ok(())
        });
        let notes: Option<Vec<_>> = tasks.into_iter().map(|(_, notes)| notes).collect();
        notes.filter(|_| is_done == Ok(true)).map(|notes| self.data(notes))
    }

    fn data(&self, mut games: Vec<Notes<G>>) -> Data {
        let mut examples = |stops: fn(&mut Notes<G>) -> &mut Vec<Stop>| {
            let [mut margins, mut wins] = [Vec::new(), Vec::new()];
            let mut numbers = Vec::new();
            let mut replayed = Vec::new();
            for (number, notes) in (0..).zip(&mut games) {
                let stops = std::mem::take(stops(notes));
                for &Stop { seat, .. } in &stops {
                    numbers.push(number);
                    margins.push(notes.outcome.map_or(f32::NAN, |end| end.margins[seat]));
                    wins.push(notes.outcome.map_or(f32::NAN, |end| end.wins[seat]));
                }
                replayed.push((notes.events.as_slice().into(), stops));
            }
            let positions = Positions::of(&self.shared, &self.layout, Replayed(replayed));
            Examples { positions, games: numbers, margins, wins }
        };
        Data {
            decisions: examples(|notes| &mut notes.decisions),
            turns: examples(|notes| &mut notes.turns),
            actions: games.iter().flat_map(|notes| &notes.actions).copied().collect(),
            values: games.iter().map(|notes| &notes.values[..]).collect::<Vec<_>>().concat(),
        }
    }
}

impl<G: Bound> AnyMaker for Maker<G> {
    fn play(&mut self, seed: u64, first: u64, games: usize, stopped: Stopped<'_>) -> Option<Data> {
        let Self { explore, .. } = *self;
        let shared = self.shared.clone();
        let layout = self.layout.clone();
        self.make(games, stopped, |game, bot| {
            let deal = Seed::new(seed).named("data").child(first + game as u64).rng().number();
            Walk::new(&shared, &layout, deal).play(bot.expect("self-play has a bot"), explore)
        })
    }

    fn replay(&mut self, games: &[Session], stopped: Stopped<'_>) -> Option<Data> {
        let shared = self.shared.clone();
        let layout = self.layout.clone();
        self.make(games.len(), stopped, |game, bot| {
            let played = G::typed(&games[game]).expect("it is of this game");
            Walk::new(&shared, &layout, 0).follow(played.history(), bot)
        })
    }
}
