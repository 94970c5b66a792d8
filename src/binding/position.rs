//! The forward model: one game in progress, with all that Python may ask of it.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Bound;
use super::game::{AnyGame, NamedBot, SharedGame, disagreement, unpacked};
use super::menu::Menu;
use super::observation::Layout;
use super::reward::Reward;
use super::watch::{Stopped, watched};
use crate::bots::{AnyGame as _, Bot, GameInProgress, Session};
use crate::chance::Seed;
use crate::game::notation::{Ending, Origin, Record};
use crate::game::{Event, Next, Outcome, Seat};
use crate::input::{InputError, abridged};
use crate::viewer;

/// The legal moves that a refusal lists.
const LISTED: usize = 4;

/// A position of either game, always at a decision or at the end. Moves and views are the JSON of
/// the protocol.
pub trait AnyPosition: Send + Sync {
    /// The game that it belongs to.
    fn game(&self) -> Arc<dyn AnyGame>;
    /// The number of seats.
    fn players(&self) -> usize;
    /// The seat that decides, unless the game is over.
    fn to_move(&self) -> Option<usize>;
    /// Scores and winners, secrets included.
    fn outcome(&self) -> Outcome;
    /// The legal moves.
    fn moves(&self) -> Vec<Value>;
    /// The only legal move, if there is no choice.
    fn forced_move(&self) -> Option<Value>;
    /// The place of `choice` among the legal moves.
    fn index_of(&self, choice: &Value) -> Result<usize, InputError>;
    /// Makes a move, and the draws that follow it.
    fn play(&mut self, choice: &Value) -> Result<(), InputError>;
    /// A copy, which meets the same draws.
    fn boxed(&self) -> Box<dyn AnyPosition>;
    /// All that `seat` can see.
    fn view(&self, seat: i64) -> Result<Value, InputError>;
    /// Each move and draw as `seat` saw it.
    fn events(&self, seat: i64) -> Result<Vec<Value>, InputError>;
    /// A copy that keeps nothing, even in its past, that `seat` has not seen.
    fn redeal(&self, seat: i64, seed: u64) -> Result<Box<dyn AnyPosition>, InputError>;
    /// A built-in bot's move.
    fn bot_move(&self, bot: &str, stopped: Stopped<'_>) -> Result<Option<Value>, InputError>;
    /// The moves that it rates, best first, each with its points of margin against the best.
    fn bot_values(&self, bot: &str) -> Result<Vec<(Value, f32)>, InputError>;
    /// The game so far, as a line of a record file in `folder`.
    fn record(&self, folder: &Path) -> String;
    /// For [`AnyGame::unpack`]. Unlike a record, it keeps the draws to come.
    fn pack(&self) -> String;
    /// The table as SVG.
    fn picture(&self) -> String;
    /// What `seat` observes, and its mask, after the actions in `path` have narrowed the decision.
    fn observe(&self, layout: &Layout, seat: i64, path: &[i64])
    -> Result<[Vec<i8>; 2], InputError>;
    /// The moves that are left after the actions in `path`.
    fn narrowed(&self, layout: &Layout, path: &[i64]) -> Result<Vec<Value>, InputError>;
    /// By seat, the rewards so far.
    fn returns(&self, reward: &str) -> Result<Vec<f32>, InputError>;
}

pub(super) struct Position<G: Bound> {
    shared: Arc<SharedGame<G>>,
    session: GameInProgress<G>,
    /// The events before its deal was shuffled.
    dealt_after: usize,
}

#[derive(Deserialize, Serialize)]
struct PackedPosition {
    /// Of the game before its deal was shuffled, unless that was at the start.
    record: Option<String>,
    seed: u64,
    moves: Vec<Value>,
}

impl<G: Bound> Position<G> {
    pub(super) fn start(shared: Arc<SharedGame<G>>, seed: u64) -> Self {
        Self::after(shared, &[], seed)
    }

    /// Of a session that has only ever had the deal of its seed.
    pub(super) fn of_session(shared: Arc<SharedGame<G>>, session: GameInProgress<G>) -> Self {
        Self { shared, session, dealt_after: 0 }
    }

    /// After `events`, with what they have not drawn shuffled by `seed`.
    fn after(shared: Arc<SharedGame<G>>, events: &[Event<G>], seed: u64) -> Self {
        let mut session = GameInProgress::resume(shared.game.clone(), seed, events);
        session.reshuffle(seed);
        session.draw();
        Self { shared, session, dealt_after: events.len() }
    }

    /// A game that looks to `seat` like that of `events`, which have led to `view`.
    pub(super) fn redealt(
        shared: Arc<SharedGame<G>>,
        (events, view): (&[Event<G>], G::View<'_>),
        seed: u64,
    ) -> Self {
        let events = shared.game.redeal(events, view, &mut Seed::new(seed).named("secrets").rng());
        Self::after(shared, &events, seed)
    }

    pub(super) fn of_record(
        shared: Arc<SharedGame<G>>,
        record: &Record,
        seed: u64,
    ) -> Result<Self, InputError> {
        let replay = record.replay(&*shared.game, Ending::Anywhere).map_err(disagreement)?;
        Ok(Self::after(shared, &replay.events, seed))
    }

    pub(super) fn unpack(shared: Arc<SharedGame<G>>, packed: &str) -> Result<Self, InputError> {
        let PackedPosition { record, seed, moves } = unpacked(packed)?;
        let mut position = match record {
            Some(text) => {
                Self::of_record(shared, &Record::parse(&text).map_err(disagreement)?, seed)?
            }
            None => Self::start(shared, seed),
        };
        moves.iter().try_for_each(|choice| position.play(choice))?;
        Ok(position)
    }

    fn rules(&self) -> &G {
        &self.shared.game
    }

    fn seat(&self, seat: i64) -> Result<Seat, InputError> {
        Session::seat_among(seat, self.players())
    }

    fn find(&self, choice: &Value) -> Result<(usize, G::Move), InputError> {
        let (view, moves) = self.session.decision()?;
        let words = |&legal: &G::Move| self.rules().move_json(view, legal);
        if let Some(place) = moves.iter().position(|legal| words(legal) == *choice) {
            return Ok((place, moves[place]));
        }
        let mut listed = Vec::from_iter(moves.iter().take(LISTED).map(|it| words(it).to_string()));
        listed.extend((moves.len() > LISTED).then(|| format!("and {} more", moves.len() - LISTED)));
        let seen = self.rules().view_json(view);
        let (seat, decision) = (&seen["to_move"], seen["decision"].as_str().unwrap_or_default());
        Err(InputError::new(format!(
            "{} is not a legal move: seat {seat} is at a `{decision}` decision, and may play {}",
            abridged(&choice.to_string()),
            listed.join(", ")
        )))
    }

    fn written(&self, events: &[Event<G>], folder: &Path) -> String {
        let game = self.rules();
        let origin = Origin { source: "played in Bellwether".into(), ..Origin::default() };
        self.shared.heading(folder).write(game, &origin, &game.recordable(events))
    }

    fn menu(&self, layout: &Layout, path: &[i64]) -> Result<Menu<G>, InputError> {
        let mut menu = Menu::new(layout.actions);
        menu.open(self.rules(), self.session.state());
        for &action in path {
            menu.check(action)?;
            menu.narrow(action as usize);
        }
        Ok(menu)
    }
}

impl<G: Bound> AnyPosition for Position<G> {
    fn game(&self) -> Arc<dyn AnyGame> {
        self.shared.clone()
    }

    fn players(&self) -> usize {
        self.rules().players()
    }

    fn to_move(&self) -> Option<usize> {
        self.session.to_move().map(Seat::index)
    }

    fn outcome(&self) -> Outcome {
        self.session.outcome()
    }

    fn moves(&self) -> Vec<Value> {
        self.session.moves()
    }

    fn forced_move(&self) -> Option<Value> {
        let (view, moves) = self.session.decision().ok()?;
        (moves.len() == 1).then(|| self.rules().move_json(view, moves[0]))
    }

    fn index_of(&self, choice: &Value) -> Result<usize, InputError> {
        Ok(self.find(choice)?.0)
    }

    fn play(&mut self, choice: &Value) -> Result<(), InputError> {
        self.session.push(Event::Move(self.find(choice)?.1));
        self.session.draw();
        Ok(())
    }

    fn boxed(&self) -> Box<dyn AnyPosition> {
        Box::new(Self { shared: self.shared.clone(), session: self.session.clone(), ..*self })
    }

    fn view(&self, seat: i64) -> Result<Value, InputError> {
        Ok(self.session.view(self.seat(seat)?))
    }

    fn events(&self, seat: i64) -> Result<Vec<Value>, InputError> {
        Ok(self.session.events(self.seat(seat)?, 0))
    }

    fn redeal(&self, seat: i64, seed: u64) -> Result<Box<dyn AnyPosition>, InputError> {
        let view = self.rules().view(self.session.state(), self.seat(seat)?);
        Ok(Box::new(Self::redealt(self.shared.clone(), (self.session.history(), view), seed)))
    }

    fn bot_move(&self, bot: &str, stopped: Stopped<'_>) -> Result<Option<Value>, InputError> {
        let game = self.rules();
        let state = self.session.state();
        let seat = self.session.to_move().ok_or_else(|| InputError::new("the game is over"))?;
        let choice = self.shared.with_bot(bot, |NamedBot { bot, stop, .. }| {
            let mut choose =
                || bot.choose(game, game.view(state, seat), &mut self.session.bot_rng());
            match stop {
                Some(stop) => watched(stop, stopped, choose),
                None => Some(choose()),
            }
        })?;
        Ok(choice.map(|choice| game.move_json(game.view(state, seat), choice)))
    }

    fn bot_values(&self, bot: &str) -> Result<Vec<(Value, f32)>, InputError> {
        let (game, (view, _)) = (self.rules(), self.session.decision()?);
        let rated = self.shared.with_bot(bot, |named| named.bot.rate(game, view))?.into_iter();
        Ok(rated.map(|(choice, loss)| (game.move_json(view, choice), 0.0 - loss)).collect())
    }

    fn record(&self, folder: &Path) -> String {
        self.written(self.session.history(), folder)
    }

    fn pack(&self) -> String {
        let (game, events) = (self.rules(), self.session.history());
        let (mut state, mut moves) = (Box::new(game.start().clone()), Vec::new());
        for (place, &event) in events.iter().enumerate() {
            if let (Event::Move(choice), Next::Move(seat)) = (event, game.next(&state))
                && place >= self.dealt_after
            {
                moves.push(game.move_json(game.view(&state, seat), choice));
            }
            event.apply(game, &mut state);
        }
        let before = &events[..self.dealt_after];
        let record = (!before.is_empty()).then(|| self.written(before, Path::new("")));
        json!(PackedPosition { record, seed: self.session.seed(), moves }).to_string()
    }

    fn picture(&self) -> String {
        let record = Record::parse(&self.record(Path::new("")));
        let replay = record.and_then(|it| it.replay(self.rules(), Ending::Anywhere));
        viewer::picture(self.rules(), &replay.expect("a game's own record replays"))
    }

    fn observe(
        &self,
        layout: &Layout,
        seat: i64,
        path: &[i64],
    ) -> Result<[Vec<i8>; 2], InputError> {
        let (seat, menu) = (self.seat(seat)?, self.menu(layout, path)?);
        let [mut cells, mut mask] = [layout.size(), layout.actions].map(|size| vec![0; size]);
        menu.observe(self.rules(), self.session.state(), seat, (&mut cells, &mut mask));
        Ok([cells, mask])
    }

    fn narrowed(&self, layout: &Layout, path: &[i64]) -> Result<Vec<Value>, InputError> {
        let ((view, _), menu) = (self.session.decision()?, self.menu(layout, path)?);
        Ok(menu.moves().iter().map(|&choice| self.rules().move_json(view, choice)).collect())
    }

    fn returns(&self, reward: &str) -> Result<Vec<f32>, InputError> {
        let returns = Reward::read(reward)?.so_far(self.rules(), self.session.state());
        Ok(Seat::all(self.players()).map(|seat| returns[seat]).collect())
    }
}
