//! The forward model: what Python may ask of a [`Session`] beyond its own methods. Moves and views
//! are the JSON of the protocol.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};

use super::game::{AnyGame, unpacked};
use super::menu::Menu;
use super::observation::Layout;
use super::positions::{AnyPositions, Positions, States};
use super::reward::Reward;
use super::watch::{Stopped, watched};
use super::{Bound, chance};
use crate::bots::{Bot, BuiltInBot, GameInProgress, SharedGame};
use crate::chance::Seed;
use crate::game::notation::{Ending, Notation, Origin, Record};
use crate::game::{Event, Game, Seat};
use crate::games::{Session, Studied, with_typed};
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
    /// If it waits for a draw, the events since that shuffle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    waits_after: Option<usize>,
}

/// After `events`, with what they have not drawn shuffled by `seed`.
pub(super) fn after<G: Bound>(
    shared: Arc<SharedGame<G>>,
    events: &[Event<G>],
    seed: u64,
) -> GameInProgress<G> {
    let mut typed = GameInProgress::resume(shared, seed, events);
    typed.reshuffle(seed);
    typed.draw();
    typed
}

/// A game that looks to a seat like that of `events`, which have led to its `view`.
pub(super) fn redealt<G: Bound>(
    shared: &Arc<SharedGame<G>>,
    events: &[Event<G>],
    view: G::View<'_>,
    seed: u64,
) -> GameInProgress<G> {
    let events = shared.game.redeal(events, view, &mut Seed::new(seed).named("secrets").rng());
    after(shared.clone(), &events, seed)
}

pub(super) fn of_record<G: Bound>(
    shared: Arc<SharedGame<G>>,
    record: &Record,
    seed: u64,
) -> Result<Session, InputError> {
    let replay = record.replay(&shared.game, Ending::Anywhere)?;
    Ok(G::hide(after(shared, &replay.events, seed)))
}

pub(super) fn unpack<G: Bound>(
    shared: Arc<SharedGame<G>>,
    packed: &str,
) -> Result<Session, InputError> {
    let PackedPosition { record, seed, moves, waits_after } = unpacked(packed)?;
    let mut session = match record {
        Some(text) => of_record(shared, &crate::import::parse(&text)?, seed)?,
        None => G::hide(after(shared, &[], seed)),
    };
    moves.iter().try_for_each(|choice| play(&mut session, choice, true))?;
    if let Some(events) = waits_after {
        with_typed!(&mut session.0, |typed| typed.rewind(typed.before_deal().len() + events));
    }
    Ok(session)
}

/// For [`AnyGame::unpack`]. Unlike a record, it keeps the draws to come.
pub fn pack(session: &Session) -> String {
    let packed = with_typed!(&session.0, |typed| {
        let moves = typed.moves_since_deal(|view, choice| typed.game().move_json(view, choice));
        let before = typed.before_deal();
        let record = (!before.is_empty()).then(|| written(&typed.shared, before, Path::new("")));
        let waits_after = chance::is_waiting(session).then(|| typed.history().len() - before.len());
        PackedPosition { record, seed: typed.seed(), moves, waits_after }
    });
    json!(packed).to_string()
}

/// The game that it belongs to.
pub fn game(session: &Session) -> Arc<dyn AnyGame> {
    with_typed!(&session.0, |typed| typed.shared.clone())
}

/// The seat with this number, if the game has one, and its first deal is made.
pub fn seat(session: &Session, seat: i64) -> Result<Seat, InputError> {
    let has_begun = with_typed!(&session.0, |typed| {
        typed.history().iter().any(|event| matches!(event, Event::Move(_)))
    });
    if !has_begun && chance::is_waiting(session) {
        return Err(InputError::new(
            "a draw is due first: there is nothing to see before the deal",
        ));
    }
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

/// Makes a move, and if it `draws` the draws that follow it.
pub fn play(session: &mut Session, choice: &Value, draws: bool) -> Result<(), InputError> {
    with_typed!(&mut session.0, |typed| {
        typed.push(Event::Move(find(typed, choice)?.1));
        if draws {
            typed.draw();
        }
    });
    Ok(())
}

/// Writes the legal moves, as a list.
pub fn moves<S: Serializer>(session: &Session, serializer: S) -> Result<S::Ok, S::Error> {
    with_typed!(&session.0, |typed| match typed.decision() {
        Ok((view, moves)) => {
            serializer
                .collect_seq(moves.into_iter().map(|choice| typed.game().told_move(view, choice)))
        }
        Err(_) => serializer.collect_seq([(); 0]),
    })
}

/// Writes all that `seat` can see.
pub fn view<S: Serializer>(
    session: &Session,
    seat: Seat,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    with_typed!(&session.0, |typed| {
        typed.game().told_view(typed.game().view(typed.state(), seat)).serialize(serializer)
    })
}

/// Writes the legal moves at these `places`, as a list.
pub fn moves_at<S: Serializer>(
    session: &Session,
    places: &[usize],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    with_typed!(&session.0, |typed| {
        let (view, moves) = typed.decision().map_err(serde::ser::Error::custom)?;
        serializer
            .collect_seq(places.iter().map(|&place| typed.game().told_move(view, moves[place])))
    })
}

/// Plays on while there is only one legal move.
pub fn play_forced(session: &mut Session) {
    with_typed!(&mut session.0, |typed| {
        typed.draw();
        while let Ok(&[only]) = typed.decision().map(|(_, moves)| moves).as_deref() {
            typed.make(only);
        }
    });
}

/// A copy that keeps nothing, even in its past, that `seat` has not seen.
pub fn redeal(session: &Session, seat: Seat, seed: u64) -> Session {
    with_typed!(&session.0, |typed| {
        let view = typed.game().view(typed.state(), seat);
        let mut copy = redealt(&typed.shared, typed.history(), view, seed);
        if chance::is_waiting(session) {
            copy.rewind(copy.before_deal().len());
        }
        Studied::hide(copy)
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

/// The places among the legal moves of those that a bot rates or searches, best first, and their
/// points of margin against the best.
pub type Values = (Vec<usize>, Vec<f32>);

fn placed<G: Bound>(typed: &GameInProgress<G>, losses: Vec<(G::Move, f32)>) -> Values {
    let legal = typed.decision().map(|(_, moves)| moves).unwrap_or_default();
    let place = |choice| legal.iter().position(|&other| other == choice).expect("it is legal");
    losses.into_iter().map(|(choice, loss)| (place(choice), 0.0 - loss)).unzip()
}

/// Those of a built-in bot.
pub fn bot_values(
    session: &Session,
    bot: &str,
    stopped: Stopped<'_>,
) -> Result<Option<Values>, InputError> {
    with_typed!(&session.0, |typed| {
        let view = typed.movers_view()?;
        let values = typed.shared.with_bot(bot, |bot| {
            ask(bot, stopped, |bot| bot.values(typed.game(), view, &mut typed.bot_rng()))
        })?;
        Ok(values.map(|losses| placed(typed, losses)))
    })
}

/// The same, where `value` gives the mover's final margins at the ends of the search's lines. Once
/// it has given `None`, the values mean nothing.
pub fn judged_values(
    session: &Session,
    bot: &str,
    layout: &Layout,
    value: &mut dyn FnMut(Box<dyn AnyPositions>, usize) -> Option<Vec<f32>>,
) -> Result<Values, InputError> {
    with_typed!(&session.0, |typed| {
        let view = typed.movers_view()?;
        let seat = typed.to_move().expect("it has a view");
        let mut judge = |states: Vec<_>| {
            let count = states.len();
            value(
                Positions::of(&typed.shared, layout, States { states, seat, path: Vec::new() }),
                count,
            )
        };
        let losses = typed.shared.with_bot(bot, |bot| {
            bot.stop.iter().for_each(|stop| stop.store(false, Ordering::Relaxed));
            bot.judged_values(typed.game(), view, &mut typed.bot_rng(), &mut judge)
        });
        Ok(placed(typed, losses??))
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

pub(super) fn menu<G: Bound>(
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
        menu.observe((&typed.shared, layout), typed.state(), seat, (&mut cells, &mut mask));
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

/// The actions that make a legal move, one after another.
pub fn actions_for(
    session: &Session,
    layout: &Layout,
    choice: &Value,
) -> Result<Vec<usize>, InputError> {
    with_typed!(&session.0, |typed| {
        let (_, choice) = find(typed, choice)?;
        let mut menu = menu(typed, layout, &[])?;
        let mut actions = Vec::new();
        while actions.is_empty() || menu.moves().len() > 1 {
            let action = menu.action_for(choice).expect("the move is legal");
            menu.narrow(action);
            actions.push(action);
        }
        Ok(actions)
    })
}

/// By seat, the rewards so far.
pub fn returns(session: &Session, reward: &str) -> Result<Vec<f32>, InputError> {
    let reward = Reward::read(reward)?;
    let returns = with_typed!(&session.0, |typed| reward.so_far(typed.game(), typed.state()));
    Ok(Seat::all(session.players()).map(|seat| returns[seat]).collect())
}
