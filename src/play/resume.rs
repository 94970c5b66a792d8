//! Going on with a game from its record.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::prompt::Hosted;
use super::seats::person_named;
use super::{Plan, command};
use crate::bots::{BotSpec, GameInProgress, SharedGame};
use crate::game::notation::{Ending, Heading, Record, RecordFile};
use crate::game::{Configurable, Event, Game, Next};
use crate::games::{GameKind, with_game};
use crate::input::{Assignment, InputError, Setting, names_toml_file};
use crate::studies::Parameters;
use crate::viewer::PERSON;

/// The `play` key of a record.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Resumption {
    pub(super) seats: Vec<String>,
    /// Of the deal, and of the bots' own luck.
    pub(super) seed: u64,
    pub(super) table: bool,
    /// The hashes of the tokens that open pages may have.
    #[serde(default)]
    pub(super) pages: Vec<String>,
}

/// A record file with one game.
pub(crate) struct Saved {
    pub(super) path: PathBuf,
    pub(super) record: Record,
    kind: GameKind,
    /// Only a record that `play` has written has one.
    resumption: Option<Resumption>,
}

impl Saved {
    pub(crate) fn open(path: &Path) -> Result<Self, InputError> {
        let refuse = |fault: String| InputError::new(fault).at(path.display());
        let mut file = RecordFile::open(path)?;
        let record =
            crate::import::record(&file.game(1)?).map_err(|fault| refuse(fault.to_string()))?;
        if file.next().is_some() {
            return Err(refuse("the file holds several games; `play` goes on with one".to_owned()));
        }
        let resumption = record.resumption().map_err(|fault| refuse(fault.to_string()))?;
        let kind = GameKind::named(&record.heading.game, &path.display().to_string())?;
        Ok(Self { path: path.to_owned(), record, kind, resumption })
    }

    pub(super) fn is_ours(&self) -> bool {
        self.resumption.is_some()
    }

    /// Whether the game of `plan` is still the one in this file: dealt as before, or entered as before.
    pub(super) fn holds(&self, plan: &Plan) -> bool {
        self.resumption.as_ref().is_some_and(|resumption| resumption.table == plan.table)
    }

    pub(super) fn title(&self) -> &'static str {
        with_game!(self.kind, G => G::TITLE)
    }

    /// The record's name for a seat, unless `occupant` is someone else.
    pub(super) fn name_for(&self, seat: usize, occupant: &str) -> Option<&str> {
        let earlier = self.resumption.as_ref().and_then(|resumption| resumption.seats.get(seat));
        let was_person = earlier.is_none_or(|earlier| person_named(earlier).is_some());
        let is_same = earlier.is_some_and(|earlier| earlier == occupant)
            || was_person && person_named(occupant) == Some("");
        self.record.origin.seats.get(seat).filter(|_| is_same).map(String::as_str)
    }

    pub(crate) fn token_hashes(&self) -> &[String] {
        self.resumption.as_ref().map_or(&[], |resumption| &resumption.pages)
    }

    fn refusal(&self, fault: impl ToString) -> InputError {
        InputError::new(fault.to_string()).at(self.path.display())
    }

    /// The game that it is of, with no seats yet.
    pub(crate) fn plan(&self) -> Result<Plan, InputError> {
        let heading = &self.record.heading;
        let place = self.path.display().to_string();
        let folder = self.folder();
        let mut parameters = Parameters::default();
        parameters.game = self.kind;
        let rules = with_game!(parameters.game, G => {
            heading.build::<G>(folder).map_err(|fault| fault.at(&place))?.changed_rules()
        });
        let assigned = |rule: Setting| Assignment::new(&rule.key, rule.value, &place);
        parameters.rules = rules.into_iter().map(assigned).collect();
        let located = |set: &String| {
            if names_toml_file(set.trim()) {
                folder.join(set.trim()).display().to_string()
            } else {
                set.clone()
            }
        };
        parameters.sets = Some((heading.sets.iter().map(located).collect(), place));
        parameters.players = heading.players;
        let (table, seed) =
            self.resumption.as_ref().map(|resumption| (resumption.table, resumption.seed)).unzip();
        Ok(Plan { parameters, seats: Vec::new(), table: table.unwrap_or(false), seed })
    }

    /// A record may come from anyone, so it alone cannot have a bot file read or a program run.
    pub(crate) fn seats(&self) -> Result<Vec<String>, InputError> {
        let Some(Resumption { seats, .. }) = &self.resumption else {
            return Ok(vec![PERSON.to_owned(); self.record.heading.players]);
        };
        if seats.iter().all(|seat| is_built_in(seat)) {
            return Ok(seats.clone());
        }
        let flags = command::line(&command::seat_flags(seats));
        Err(self.refusal(format!(
            "a bot file or a program is taken only from the command line; to go on, add {flags}"
        )))
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The turns that have begun, unless the game is over.
    pub(super) fn turns_if_unfinished(&self) -> Option<usize> {
        with_game!(self.kind, G => {
            let game: G = self.record.heading.build(self.folder()).ok()?;
            let replay = self.record.replay(&game, Ending::Anywhere).ok()?;
            (game.next(&replay.state) != Next::Over).then(|| replay.turns())
        })
    }

    /// Where the record stops. `game` is the one of `plan`, which must agree with the record.
    pub(super) fn session<G: Hosted>(
        &self,
        shared: Arc<SharedGame<G>>,
        plan: &Plan,
        seed: u64,
    ) -> Result<GameInProgress<G>, InputError> {
        let heading = |game: &G| Heading::new(game, game.sets(), self.folder());
        let recorded = self.record.heading.build::<G>(self.folder());
        let is_same_seed =
            self.resumption.as_ref().is_none_or(|resumption| resumption.seed == seed);
        if !is_same_seed
            || !recorded.is_ok_and(|recorded| heading(&recorded) == heading(&shared.game))
        {
            return Err(self.refusal(
                "its game has other sets, players, rules or seed than the flags ask for; leave \
                 them out to go on with it, or name a new file",
            ));
        }
        let replay = self
            .record
            .replay(&shared.game, Ending::Anywhere)
            .map_err(|fault| self.refusal(fault))?;
        if plan.table {
            return Ok(GameInProgress::resume(shared, seed, &replay.events));
        }
        redeal(shared, seed, &replay.events).filter(|_| self.is_ours()).ok_or_else(|| {
            self.refusal(
                "`play` did not deal this game, and so has no tiles to come; `review` grades it, \
                 and in Carcassonne `play --table` goes on with the tiles that you draw",
            )
        })
    }
}

/// Whether a seat needs no file and no program.
pub(super) fn is_built_in(seat: &str) -> bool {
    let name = seat.split(':').next().unwrap_or_default();
    let names_file = seat.to_ascii_lowercase().contains(".toml:");
    person_named(seat).is_some() || BotSpec::built_in(name).is_ok() && !names_file
}

/// The same moves on the deal of `seed`, if that gives the same draws. The `events` themselves will
/// not do: a record does not say which copy of a tile was drawn, and the deal does.
fn redeal<G: Hosted>(
    shared: Arc<SharedGame<G>>,
    seed: u64,
    events: &[Event<G>],
) -> Option<GameInProgress<G>> {
    let game = &shared.game;
    let mut session = GameInProgress::resume(shared.clone(), seed, &[]);
    let mut recorded = game.start().clone();
    for &event in events {
        session.draw();
        if let (Event::Move(made), Next::Move(seat)) = (event, game.next(&recorded)) {
            let wanted = game.move_json(game.view(&recorded, seat), made);
            let same = game.move_named(session.movers_view().ok()?, &wanted)?;
            session.push(Event::Move(same));
        }
        event.apply(game, &mut recorded);
    }
    let written = |events| serde_json::to_value(game.write_play(events)).ok();
    let agrees = written(session.history().get(..events.len())?) == written(events);
    agrees.then_some(session)
}
