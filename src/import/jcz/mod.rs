//! A JCloisterZone save. It holds neither scores nor draws, so its random numbers are run again.
//!
//! Of the 348 saves in the two clients' own tests, 27 are of games that we play, and agree with all
//! 40 scores that those tests state. The others are refused by name.

mod draws;
mod messages;
mod places;
mod setup;

use std::path::Path;

use serde_json::{Value, json};

use super::{not_played, seat_name};
use crate::carcassonne::Carcassonne;
use crate::carcassonne::notation::Reader;
use crate::carcassonne::state::Step;
use crate::game::Configurable;
use crate::game::notation::{Fault, Heading, Keys, Origin, Record, Replay};
use draws::{Luck, Pile};
use messages::{Log, Turn};

pub(super) fn record(save: &Value) -> Result<Record, Fault> {
    let save = Keys::open(save)?;
    let players = save.list("players")?;
    let names = players.iter().enumerate();
    let seats = names.map(|(seat, player)| seat_name(player["name"].as_str(), seat));
    let seats = seats.collect::<Result<Vec<_>, _>>()?;
    let setup = save.value("setup").ok_or("the key `setup` is missing".to_owned())?;
    let (game, tiles) = setup::game(Keys::open(setup)?, players.len())?;
    let luck = Luck::new(save.get("initialRandom")?.ok_or(
        "the save is from before JCloisterZone 5.7, and its draws cannot be worked out".to_owned(),
    )?)?;
    let notes = save.value("gameAnnotations").map(Keys::open).transpose()?;
    if notes.is_some_and(|notes| notes.value("endTurn").is_some()) {
        return Err(not_played("an early end, `endTurn`").into());
    }
    let order = notes.map(|notes| notes.get("drawOrder")).transpose()?.flatten();
    let pile = Pile::new(&game, tiles, order.unwrap_or_default());
    let replay = play(&game, Log::read(&game, pile, luck, save.list("replay")?)?)?;
    let source = "JCloisterZone, scored by Bellwether".to_owned();
    let origin = Origin { source, seats, ..Origin::default() };
    let heading = Heading::new(&game, game.sets(), Path::new(""));
    Record::parse(&heading.write(&game, &origin, &replay.events))
}

/// Plays the turns by our rules, which settle what the messages leave open.
fn play(game: &Carcassonne, log: Log<'_>) -> Result<Replay<Carcassonne>, Fault> {
    let Log { turns, open, ransom, rest, last_animal, sheep, .. } = log;
    let mut reader = Reader::filling_in(game, sheep);
    let mut owners = Vec::new();
    let written = |Turn { mut keys, ransom, .. }: Turn, owners: &[usize]| {
        keys["ransom"] = json!(ransom.map(|ransom| ransom.words(owners)));
        keys
    };
    for turn in turns {
        owners.push(reader.state().turn.owner.index());
        reader.add_turn(&written(turn, &owners), false)?;
    }
    owners.push(reader.state().turn.owner.index());
    let ransom = ransom.map(|ransom| ransom.words(&owners));
    let fits = rest.iter().position(|&kind| game.fits_somewhere(reader.state(), kind));
    let ids: Vec<&str> = rest.iter().map(|&kind| game.tile_id(kind)).collect();
    let has_no_tile = matches!(reader.state().turn.step, Step::Over | Step::DrawLastAnimal);
    let ending = match (open, fits) {
        (Some(turn), _) => json!({ "pending": written(turn, &owners) }),
        (None, Some(next)) if !has_no_tile => {
            json!({ "pending": { "ransom": ransom, "discarded": ids[..next], "tile": ids[next] } })
        }
        (None, _) => {
            json!({ "ransom_last": ransom, "discarded_last": ids, "animal_last": last_animal })
        }
    };
    reader.finish(Keys::open(&ending)?)
}
