//! Going on with a game from its record.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::prompt::Hosted;
use super::seats::person_named;
use super::{Plan, command};
use crate::bots::{BotSpec, GameInProgress, LEARNED, SharedGame};
use crate::game::notation::{Ending, Heading, Origin, Record, RecordFile, Replay};
use crate::game::{Configurable, Event, Game, Next, Seat};
use crate::games::{GameKind, with_game};
use crate::input::{Assignment, InputError, Setting, names_toml_file};
use crate::studies::Parameters;
use crate::viewer::{Names, PERSON};

/// The `play` key of a record.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Resumption {
    pub(super) seats: Vec<String>,
    /// Of the deal, and of the bots' own luck.
    pub(super) seed: u64,
    pub(super) table: bool,
    /// The events that came from another record, before the rest was dealt.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(super) dealt_after: usize,
    /// The hashes of the tokens that open pages may have.
    #[serde(default)]
    pub(super) pages: Vec<String>,
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

/// A game of a record file, or its first turns.
pub(crate) struct Saved {
    pub(super) path: PathBuf,
    pub(super) record: Record,
    kind: GameKind,
    /// Only a record that `play` has written has one.
    resumption: Option<Resumption>,
    /// Who goes on with it, if it is only the first turns.
    forked_for: Option<Seat>,
}

impl Saved {
    /// Without an `index`, the file must hold one game.
    pub(crate) fn open(path: &Path, index: Option<usize>) -> Result<Self, InputError> {
        let refuse = |fault: String| InputError::new(fault).at(path.display());
        let mut file = RecordFile::open(path)?;
        let line = file.game(index.unwrap_or(1))?;
        let record = crate::import::record(&line).map_err(|fault| refuse(fault.to_string()))?;
        let is_alone = index.is_none_or(|index| index == 1) && file.next().is_none();
        if !is_alone && index.is_none() {
            return Err(refuse("the file holds several games; pick one with --index".to_owned()));
        }
        let resumption = record.resumption().map_err(|fault| refuse(fault.to_string()))?;
        let kind = GameKind::named(&record.heading.game, &path.display().to_string())?;
        let resumption = resumption.filter(|_| is_alone);
        Ok(Self { path: path.to_owned(), record, kind, resumption, forked_for: None })
    }

    /// The game of `events` in the file at `path`, for a person to go on with in `seat`.
    pub(super) fn fork<G: Hosted>(
        path: &Path,
        game: &G,
        (heading, players): (&Heading, &[String]),
        events: &[Event<G>],
        seat: Seat,
    ) -> Self {
        let mut origin = Origin { seats: players.to_vec(), ..Origin::default() };
        let is_personal = |name: &&mut String| Names::new::<G>(players).of(seat) == *name;
        origin
            .seats
            .get_mut(seat.index())
            .filter(|name| !is_personal(name))
            .into_iter()
            .for_each(|name| PERSON.clone_into(name));
        let whole = Self::unsaved::<G>(path, &heading.write(game, &origin, events));
        Self { forked_for: Some(seat), ..whole }
    }

    /// The game of a `record` that we have written, which goes on from that in the file at `path`.
    pub(super) fn unsaved<G: Hosted>(path: &Path, record: &str) -> Self {
        Self {
            path: path.to_owned(),
            record: Record::parse(record).expect("a game's own record is read"),
            kind: GameKind::named(G::NAME, "").expect("it is a game of ours"),
            resumption: None,
            forked_for: None,
        }
    }

    /// Its turns before `turn`, for whoever is to move there.
    pub(crate) fn before_turn(&self, turn: usize) -> Result<Self, InputError> {
        let Record { heading, origin, .. } = &self.record;
        with_game!(self.kind, G => {
            let game: G = heading.build(self.folder()).map_err(|fault| self.refusal(fault))?;
            let replay = self.record.replay(&game, Ending::Anywhere);
            let replay = replay.map_err(|fault| self.refusal(fault))?;
            let (events, seat) = first_decision(&game, &replay, turn).map_err(|fault| self.refusal(fault))?;
            Ok(Self::fork(&self.path, &game, (heading, &origin.seats), events, seat))
        })
    }

    /// Whether it is only looked at until a move is made, and so needs no file yet.
    pub(super) fn is_borrowed(&self, plan: &Plan) -> bool {
        !(self.is_ours() || plan.table || self.forked_for.is_some())
    }

    pub(super) fn is_ours(&self) -> bool {
        self.resumption.is_some()
    }

    pub(super) fn is_table(&self) -> bool {
        self.resumption.as_ref().is_some_and(|resumption| resumption.table)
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
            let is_person = |seat| self.forked_for.is_none_or(|own| own == seat);
            let occupant = |seat| if is_person(seat) { PERSON } else { LEARNED }.to_owned();
            return Ok(Seat::all(self.record.heading.players).map(occupant).collect());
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

    /// The turns that have begun, and the scores if the game is over.
    pub(super) fn progress(&self) -> Result<(usize, Option<Vec<i32>>), InputError> {
        with_game!(self.kind, G => {
            let game: G = self.record.heading.build(self.folder()).map_err(|fault| self.refusal(fault))?;
            let replay = self.record.replay(&game, Ending::Anywhere).map_err(|fault| self.refusal(fault))?;
            let is_over = game.next(&replay.state) == Next::Over;
            Ok((replay.turns(), is_over.then(|| game.outcome(&replay.state).listed(game.players()))))
        })
    }

    /// For a record whose tile file is here under another name: its own name for that, and ours.
    pub(super) fn renamed_set<'a>(&self, files: &[&'a str]) -> Option<(&str, &'a str)> {
        let heading = &self.record.heading;
        let own = heading.sets.iter().enumerate().filter(|(_, set)| names_toml_file(set.trim()));
        let mut pairs = own.flat_map(|own| files.iter().map(move |&file| (own, file)));
        let fits = |&((place, _), file): &((usize, _), &str)| {
            let mut renamed = heading.clone();
            renamed.sets[place] = file.to_owned();
            with_game!(self.kind, G => renamed.build::<G>(self.folder()).is_ok())
        };
        let found = pairs.find(fits).filter(|_| heading.has_tile_hash());
        found.map(|((_, set), file)| (set.as_str(), file))
    }

    /// If a seat needs a file or a program, it is opened as a game that `play` did not write.
    pub(super) fn disown_outside_seats(&mut self) {
        self.resumption.take_if(|ours| !ours.seats.iter().all(|seat| is_built_in(seat)));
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
        let dealt_after =
            self.resumption.as_ref().map_or(replay.events.len(), |ours| ours.dealt_after);
        redeal(shared, seed, &replay.events, dealt_after).ok_or_else(|| {
            self.refusal(
                "`play` did not deal this game from its seed; take the key `play` out of the \
                 record to go on with a new shuffle",
            )
        })
    }
}

/// The events before the first decision of a turn, and whose that is.
pub(super) fn first_decision<'a, G: Hosted>(
    game: &G,
    replay: &'a Replay<G>,
    turn: usize,
) -> Result<(&'a [Event<G>], Seat), InputError> {
    let events = replay.before_turn(turn)?;
    let mut state = game.start().clone();
    events.iter().for_each(|event| event.apply(game, &mut state));
    let seat = game.next(&state).mover();
    Ok((events, seat.ok_or_else(|| InputError::new(format!("turn {turn} has no decision")))?))
}

/// Whether a seat needs no file and no program.
pub(super) fn is_built_in(seat: &str) -> bool {
    let name = seat.split(':').next().unwrap_or_default();
    let names_file = seat.to_ascii_lowercase().contains(".toml:");
    person_named(seat).is_some() || BotSpec::built_in(name).is_ok() && !names_file
}

/// The same moves on a deal of `seed` after so many events, if that gives the same draws. The `events` themselves will
/// not do: a record does not say which copy of a tile was drawn, and the deal does.
fn redeal<G: Hosted>(
    shared: Arc<SharedGame<G>>,
    seed: u64,
    events: &[Event<G>],
    dealt_after: usize,
) -> Option<GameInProgress<G>> {
    let game = &shared.game;
    let (given, dealt) = events.split_at_checked(dealt_after)?;
    let mut session = GameInProgress::resume(shared.clone(), seed, given);
    session.reshuffle(seed);
    let mut recorded = session.state().clone();
    for &event in dealt {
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
