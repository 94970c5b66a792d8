//! Folders of the first release, opened by a release that has added to Carcassonne a point source
//! and a weight, each at the head of its list, and a field to a tally.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Definition, Folder, Question, Study, balance, tuning, versus};
use crate::arena::{DealId, Halt, Mode, Output, Runner, Stage, WorkerContext};
use crate::bots::{Evaluated, Evaluation, Evaluator, NewEvaluation};
use crate::carcassonne::{Carcassonne, Deal, Draw, Move, State};
use crate::chance::{Rng, Seed};
use crate::game::notation::{Fault, Keys, Notation, Replay};
use crate::game::sealed::Sealed;
use crate::game::*;
use crate::input::settings::{Real, settings};
use crate::input::{Assignment, InputError, Setting, Settings};
use crate::stats::{Moments, tally};

#[derive(Clone)]
struct Later(Carcassonne);

/// Methods that a report needs pass to Carcassonne, and the rest must not be reached.
macro_rules! methods {
    (passed $(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        $(fn $name(&self, $($argument: $type),*) -> $result { self.0.$name($($argument),*) })*
    };
    (unused $(fn $name:ident($($type:ty),*) -> $result:ty;)*) => {
        $(fn $name(&self, $(_: $type),*) -> $result { unreachable!("a report plays nothing") })*
    };
}

impl Sealed for Later {}
impl Inlined for Later {}

impl Game for Later {
    type State = State;
    type View<'a> = ();
    type Move = Move;
    type Draw = Draw;
    type Deal = Deal;

    methods! { passed fn players() -> usize; fn start() -> &State; }
    methods! { unused
        fn next(&State) -> Next; fn moves((), &mut Vec<Move>) -> (); fn random_move((), &mut Rng) -> Move;
        fn sample((), &mut Rng, &mut State) -> (); fn play(&mut State, Move) -> ();
        fn deal(&State, Seed) -> Deal; fn dealt(&State, &Deal) -> Draw; fn resolve(&mut State, Draw) -> ();
        fn sees(&State, Draw, Seat) -> bool; fn outcome(&State) -> Outcome;
    }

    fn view<'a>(&self, _: &'a State, _: Seat) -> Self::View<'a> {}
}

impl Configurable for Later {
    const NAME: &str = Carcassonne::NAME;
    const SETS: &[(&str, &str)] = Carcassonne::SETS;
    const DEFAULT_SETS: &[&str] = Carcassonne::DEFAULT_SETS;

    fn build(setup: &Setup) -> Result<Self, InputError> {
        Carcassonne::build(setup).map(Self)
    }

    methods! { passed
        fn sets() -> &[SetSource]; fn rules() -> Vec<Setting>; fn tile_fingerprint() -> String;
        fn stored_rules() -> Vec<Setting>; fn caveats() -> Vec<String>;
    }
}

impl Tallied for Later {
    const SOURCES: &[&str] = &{
        let mut sources = ["fairs"; 9];
        sources.split_at_mut(1).1.copy_from_slice(Carcassonne::SOURCES.split_at(8).0);
        sources
    };
    const COUNTERS: &[&str] = Carcassonne::COUNTERS;

    methods! { unused
        fn points(&State, Seat, usize) -> i32; fn count(&State, Seat, usize) -> u32;
        fn turns(&State) -> u32; fn placements(&State) -> u32;
    }
}

impl Measured for Later {
    const MEANS: &[Counter] = Carcassonne::MEANS;
    const DECISION: &[&str] = Carcassonne::DECISION;

    methods! { passed fn pile() -> Pile; }
    methods! { unused fn tile_drawn(&State, Draw) -> Option<(Seat, &str)>; }
}

impl Notation for Later {
    const PLAY_KEYS: &[&str] = &[];

    fn write_play(&self, _: &[Event<Self>]) -> impl serde::Serialize {}

    methods! { unused
        fn read_play(Keys<'_>) -> Result<Replay<Self>, Fault>; fn tiles_json() -> Value;
        fn view_json(()) -> Value; fn move_json((), Move) -> Value;
        fn event_json(&State, Event<Self>, Seat) -> Value;
    }
}

type Style = <Carcassonne as Evaluated>::Style;

impl Evaluated for Later {
    type Style = Style;

    const EVALUATIONS: &[(&str, NewEvaluation<Self>)] =
        &[("heuristic", || Box::new(Weights(Added::default(), Carcassonne::EVALUATIONS[0].1())))];
    const HAS_SECRETS: bool = false;

    methods! { unused fn turn(&State) -> u32; }

    fn is_optional(key: &str) -> bool {
        Carcassonne::is_optional(key)
    }

    fn follow_rules(&self, style: &mut Style, is_chosen: impl Fn(&str) -> bool) {
        self.0.follow_rules(style, is_chosen);
    }
}

settings! {
    struct Added {
        /// What an inn is worth.
        inn: f32 = 0.5, Real(0.0..=2.0);
    }
}

struct Weights(Added, Box<dyn Evaluation<Carcassonne>>);

impl Evaluation<Later> for Weights {
    fn set(&mut self, given: &Assignment) -> Result<bool, InputError> {
        Ok(self.0.try_set(given)? || self.1.set(given)?)
    }

    fn settings(&self) -> Vec<Setting> {
        [self.0.list(), self.1.settings()].concat()
    }

    fn boxed(&self) -> Box<dyn Evaluation<Later>> {
        Box::new(Self(self.0.clone(), self.1.boxed()))
    }

    methods! { unused fn evaluator(&Later, &Style) -> Box<dyn Evaluator<Later>>; }
}

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().flatten() {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => drop(std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

/// Hands `report` the study of a copy of a fixture and a runner for it, and adds its old summary.
fn open<T>(name: &str, report: impl FnOnce(&dyn Study, &Runner) -> T) -> (T, Value) {
    let (home, root) = (tempfile::tempdir().unwrap(), PathBuf::from(env!("CARGO_MANIFEST_DIR")));
    copy(&root.join("tests/fixtures/release-1").join(name), home.path());
    let (definition, experiment) = Definition::read(home.path()).unwrap();
    let parameters = &experiment.parameters;
    let study: Box<dyn Study> = match &experiment.question {
        Question::Match(plan) => Box::new(versus::Versus::<Later>::new(parameters, plan).unwrap()),
        Question::Balance(plan) => {
            Box::new(balance::Balance::<Later>::new(parameters, plan).unwrap())
        }
        Question::Tune(plan) => Box::new(tuning::Tuning::<Later>::new(parameters, plan).unwrap()),
        other => panic!("{other:?} is for one game only"),
    };
    let folder = Folder::claim(home.path(), &definition, Mode::Report, "--out").unwrap();
    let runner =
        Runner::new(1, Some(1), false).unwrap().with_store(folder.store(drop), Mode::Report);
    let summary = std::fs::read(home.path().join("summary.json")).unwrap();
    (report(&*study, &runner), serde_json::from_slice(&summary).unwrap())
}

/// Takes out every entry under `key`, and returns them.
fn take_out(value: &mut Value, key: &str) -> Vec<Value> {
    let own = value.as_object_mut().and_then(|object| object.remove(key));
    let inner: Vec<&mut Value> = match value {
        Value::Object(object) => object.values_mut().collect(),
        Value::Array(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    };
    own.into_iter().chain(inner.into_iter().flat_map(|value| take_out(value, key))).collect()
}

#[test]
fn a_new_source_or_weight_leaves_every_old_number_under_its_own_name() {
    let mut added = (Vec::new(), Vec::new());
    for name in ["match", "balance", "balance-ladder", "balance-retune", "tune"] {
        let (mut now, then) = open(name, |study, runner| {
            crate::report::findings(&study.play(runner).unwrap(), study.resolved()).summary
        });
        added.0.extend(take_out(&mut now, "fairs"));
        added.1.extend(take_out(&mut now, "inn"));
        let keys = then.as_object().unwrap().keys();
        for key in
            keys.filter(|key| !["format", "partial", "answer", "warnings"].contains(&&***key))
        {
            assert_eq!(now[key], then[key], "{name}: {key}");
        }
    }
    // Nothing is known of the new source, and the new weight stays where it starts.
    assert!(added.0.len() == 4 && added.0.iter().all(|points| points["mean"].is_null()));
    assert_eq!(added.1, [0.5]);
}

tally! {
    struct Wider {
        dragons: Moments,
        games: u64,
    }
}

struct WiderMatch;

impl Stage for WiderMatch {
    type Tally = Wider;
    type Worker<'a> = ();

    fn name(&self) -> String {
        "match".to_owned()
    }

    fn deals(&self) -> u64 {
        8
    }

    fn block_deals(&self) -> u64 {
        1
    }

    fn worker(&self, _: &WorkerContext) {}

    methods! { unused fn play(&mut (), DealId, &mut Output<Wider>) -> Result<(), Halt>; }
}

#[test]
fn a_new_tally_field_has_no_deals_in_an_old_block() {
    let (tally, then) = open("match", |_, runner| runner.run(&WiderMatch).unwrap().tally);
    assert_eq!((Some(tally.games), tally.dragons.deals()), (then["games"].as_u64(), 0));
}
