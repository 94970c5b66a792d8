//! The forward model: what Python may ask of a [`Session`] beyond its own methods. Moves and views
//! are the JSON of the protocol.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Bound;
use super::game::{AnyGame, unpacked};
use super::menu::Menu;
use super::observation::Layout;
use super::reward::Reward;
use super::watch::{Stopped, watched};
use crate::bots::{Bot, BuiltInBot, GameInProgress, SharedGame};
use crate::chance::Seed;
use crate::game::notation::{Ending, Notation, Origin, Record};
use crate::game::{Event, Game, Seat};
use crate::games::{Session, with_typed};
use crate::input::{InputError, abridged};
use crate::viewer;

/// The legal moves that a refusal lists.
const LISTED: usize = 4;

#[derive(Deserialize, Serialize)]
struct PackedPosition {
    /// Of the game before its deal was shuffled, unless that was at the start.
    record: Option<String>,
    seed: u64,
    moves: Vec<Value>,
}

/// After `events`, with what they have not drawn shuffled by `seed`.
pub(super) fn after<G: Bound>(
    shared: Arc<SharedGame<G>>,
    events: &[Event<G>],
    seed: u64,
) -> Session {
    let mut typed = GameInProgress::resume(shared, seed, events);
    typed.reshuffle(seed);
    typed.draw();
    G::hide(typed)
}

/// A game that looks to a seat like that of `events`, which have led to its `view`.
pub(super) fn redealt<G: Bound>(
    shared: &Arc<SharedGame<G>>,
    events: &[Event<G>],
    view: G::View<'_>,
    seed: u64,
) -> Session {
    let events = shared.game.redeal(events, view, &mut Seed::new(seed).named("secrets").rng());
    after(shared.clone(), &events, seed)
}

pub(super) fn of_record<G: Bound>(
    shared: Arc<SharedGame<G>>,
    record: &Record,
    seed: u64,
) -> Result<Session, InputError> {
    let replay = record.replay(&shared.game, Ending::Anywhere)?;
    Ok(after(shared, &replay.events, seed))
}

pub(super) fn unpack<G: Bound>(
    shared: Arc<SharedGame<G>>,
    packed: &str,
) -> Result<Session, InputError> {
    let PackedPosition { record, seed, moves } = unpacked(packed)?;
    let mut session = match record {
        Some(text) => of_record(shared, &crate::import::parse(&text)?, seed)?,
        None => after(shared, &[], seed),
    };
    moves.iter().try_for_each(|choice| play(&mut session, choice))?;
    Ok(session)
}

/// For [`AnyGame::unpack`]. Unlike a record, it keeps the draws to come.
pub fn pack(session: &Session) -> String {
    let packed = with_typed!(&session.0, |typed| {
        let moves = typed.moves_since_deal(|view, choice| typed.game().move_json(view, choice));
        let before = typed.before_deal();
        let record = (!before.is_empty()).then(|| written(&typed.shared, before, Path::new("")));
        PackedPosition { record, seed: typed.seed(), moves }
    });
    json!(packed).to_string()
}

/// The game that it belongs to.
pub fn game(session: &Session) -> Arc<dyn AnyGame> {
    with_typed!(&session.0, |typed| typed.shared.clone())
}

/// The seat with this number, if the game has one.
pub fn seat(session: &Session, seat: i64) -> Result<Seat, InputError> {
    Session::seat_among(seat, session.players())
}

fn find<G: Bound>(
    typed: &GameInProgress<G>,
    choice: &Value,
) -> Result<(usize, G::Move), InputError> {
    let (view, moves) = typed.decision()?;
    let words = |&legal: &G::Move| typed.game().move_json(view, legal);
    if let Some(place) = moves.iter().position(|legal| words(legal) == *choice) {
        return Ok((place, moves[place]));
    }
    let mut listed: Vec<_> =
        moves.iter().take(LISTED).map(|choice| words(choice).to_string()).collect();
    listed.extend((moves.len() > LISTED).then(|| format!("and {} more", moves.len() - LISTED)));
    let seen = typed.game().view_json(view);
    let seat = &seen["to_move"];
    let decision = seen["decision"].as_str().unwrap_or_default();
    Err(InputError::new(format!(
        "{} is not a legal move: seat {seat} is at a `{decision}` decision, and may play {}",
        abridged(&choice.to_string()),
        listed.join(", ")
    )))
}

/// The place of `choice` among the legal moves.
pub fn index_of(session: &Session, choice: &Value) -> Result<usize, InputError> {
    with_typed!(&session.0, |typed| Ok(find(typed, choice)?.0))
}

/// Makes a move, and the draws that follow it.
pub fn play(session: &mut Session, choice: &Value) -> Result<(), InputError> {
    with_typed!(&mut session.0, |typed| typed.make(find(typed, choice)?.1));
    Ok(())
}

/// Plays on while there is only one legal move.
pub fn play_forced(session: &mut Session) {
    with_typed!(&mut session.0, |typed| {
        while let Ok(&[only]) = typed.decision().map(|(_, moves)| moves).as_deref() {
            typed.make(only);
        }
    });
}

/// A copy that keeps nothing, even in its past, that `seat` has not seen.
pub fn redeal(session: &Session, seat: Seat, seed: u64) -> Session {
    with_typed!(&session.0, |typed| {
        redealt(&typed.shared, typed.history(), typed.game().view(typed.state(), seat), seed)
    })
}

/// A built-in bot's move.
pub fn bot_move(
    session: &Session,
    bot: &str,
    stopped: Stopped<'_>,
) -> Result<Option<Value>, InputError> {
    with_typed!(&session.0, |typed| {
        let game = typed.game();
        let view = typed.movers_view()?;
        let choice = typed.shared.with_bot(bot, |bot| {
            ask(bot, stopped, |bot| bot.choose(game, view, &mut typed.bot_rng()))
        })?;
        Ok(choice.map(|choice| game.move_json(view, choice)))
    })
}

/// The moves that it rates or searches, best first, each with its points of margin against the best.
pub fn bot_values(
    session: &Session,
    bot: &str,
    stopped: Stopped<'_>,
) -> Result<Option<Vec<(Value, f32)>>, InputError> {
    with_typed!(&session.0, |typed| {
        let game = typed.game();
        let view = typed.movers_view()?;
        let values = typed.shared.with_bot(bot, |bot| {
            ask(bot, stopped, |bot| bot.values(game, view, &mut typed.bot_rng()))
        })?;
        let told = |(choice, loss): (_, f32)| (game.move_json(view, choice), 0.0 - loss);
        Ok(values.map(|values| values.into_iter().map(told).collect()))
    })
}

/// `None` if it was stopped in its search.
fn ask<G: Game, T: Send>(
    bot: &mut BuiltInBot<G>,
    stopped: Stopped<'_>,
    question: impl FnOnce(&mut BuiltInBot<G>) -> T + Send,
) -> Option<T> {
    match bot.stop.clone() {
        Some(stop) => watched(&stop, stopped, || question(bot)),
        None => Some(question(bot)),
    }
}

fn written<G: Bound>(shared: &SharedGame<G>, events: &[Event<G>], folder: &Path) -> String {
    let origin = Origin { source: "played in Bellwether".into(), ..Origin::default() };
    shared.heading(folder).write(&shared.game, &origin, events)
}

/// The game so far, as a line of a record file in `folder`.
pub fn record(session: &Session, folder: &Path) -> String {
    with_typed!(&session.0, |typed| written(&typed.shared, typed.history(), folder))
}

/// The table as SVG.
pub fn picture(session: &Session) -> String {
    let record = Record::parse(&record(session, Path::new("")));
    with_typed!(&session.0, |typed| {
        let replay = record.and_then(|record| record.replay(typed.game(), Ending::Anywhere));
        viewer::picture(typed.game(), &replay.expect("a game's own record replays"))
    })
}

fn menu<G: Bound>(
    typed: &GameInProgress<G>,
    layout: &Layout,
    path: &[i64],
) -> Result<Menu<G>, InputError> {
    let mut menu = Menu::new(layout.actions);
    menu.open(typed.game(), typed.state());
    for &action in path {
        menu.check(action)?;
        menu.narrow(action as usize);
    }
    Ok(menu)
}

/// What `seat` observes, and its mask, after the actions in `path` have narrowed the decision.
pub fn observe(
    session: &Session,
    layout: &Layout,
    seat: Seat,
    path: &[i64],
) -> Result<[Vec<i8>; 2], InputError> {
    let [mut cells, mut mask] = [layout.size(), layout.actions].map(|size| vec![0; size]);
    with_typed!(&session.0, |typed| {
        let menu = menu(typed, layout, path)?;
        menu.observe(typed.game(), typed.state(), seat, (&mut cells, &mut mask));
    });
    Ok([cells, mask])
}

/// The moves that are left after the actions in `path`.
pub fn narrowed(
    session: &Session,
    layout: &Layout,
    path: &[i64],
) -> Result<Vec<Value>, InputError> {
    with_typed!(&session.0, |typed| {
        let view = typed.movers_view()?;
        let menu = menu(typed, layout, path)?;
        Ok(menu.moves().iter().map(|&choice| typed.game().move_json(view, choice)).collect())
    })
}

/// By seat, the rewards so far.
pub fn returns(session: &Session, reward: &str) -> Result<Vec<f32>, InputError> {
    let reward = Reward::read(reward)?;
    let returns = with_typed!(&session.0, |typed| reward.so_far(typed.game(), typed.state()));
    Ok(Seat::all(session.players()).map(|seat| returns[seat]).collect())
}
