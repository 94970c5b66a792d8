//! Ties the games played, and what is tallied of them, to the engine revision.
//!
//! `tests/fixtures/revisions/N.json` has a hash for each column of each tally of the experiments
//! below. Entries may be added to it, for a new experiment or column. One that changes or goes
//! means that stored deals no longer match new ones: raise `ENGINE_REVISION`, and add its file.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value;

use crate::Sandbox;

/// Each has so few deals that every stage is one block.
const EXPERIMENTS: &[(&str, &str)] = &[
    ("base", "study = 'match'; bots = ['random']; sets = ['base']; deals = 400"),
    (
        "river",
        "study = 'match'; bots = ['random', 'greedy-1']; sets = ['base', 'river', 'abbot']; players = 3; deals = 20",
    ),
    ("river 2014", "study = 'match'; bots = ['random']; sets = ['base', 'river-2014']; deals = 20"),
    (
        "2025",
        "study = 'match'; bots = ['random', 'greedy-1']; sets = ['base', 'river', 'sheep-and-shepherds']; deals = 20",
    ),
    (
        "2014",
        "study = 'match'; bots = ['random', 'greedy-1']; sets = ['base', 'hills-and-sheep']; players = 6; deals = 20",
    ),
    (
        "expansions 2014",
        "study = 'match'; bots = ['random', 'greedy-1']; sets = ['base', 'hills-and-sheep', 'inns-and-cathedrals', 'traders-and-builders', 'princess-and-dragon', 'under-the-big-top', 'tower', 'barn', 'bridges-castles']; deals = 4",
    ),
    (
        "expansions 2025",
        "study = 'match'; bots = ['random', { algorithm = 'greedy', evaluation = 'learned', network = 'carcassonne-2' }]; sets = ['base', 'river', 'abbot', 'sheep-and-shepherds', 'inns-and-cathedrals-2025', 'traders-and-builders', 'princess-and-dragon', 'under-the-big-top', 'tower', 'barn', 'bridges-castles']; deals = 2",
    ),
    (
        "wooly",
        "study = 'match'; bots = ['random', 'greedy-1']; game = 'wooly'; sets = ['wooly']; deals = 20",
    ),
    (
        "woody",
        "study = 'match'; bots = ['random', 'greedy-1']; game = 'wooly'; sets = ['woody']; players = 4; deals = 20",
    ),
    (
        "search",
        "study = 'match'; bots = ['mcts-1:iterations=24', 'mcts-plain:iterations=24']; players = 3; deals = 1",
    ),
    (
        "wooly search",
        "study = 'match'; bots = ['mcts-1:iterations=24', 'mcts-plain:iterations=24']; game = 'wooly'; deals = 1",
    ),
    (
        "balance",
        "study = 'balance'; bots = ['greedy-1']; deals = 8; tile_luck = true; ladder = [2]; [grid]; focal.flock = ['exact']",
    ),
    (
        "wooly balance",
        "study = 'balance'; bots = ['greedy-1']; game = 'wooly'; deals = 8; [grid]; focal.quit = [3]",
    ),
    (
        "flock",
        "study = 'flock'; bot = 'greedy-1'; up_to = 4; fit = true; map = 'full'; also_players = [3]; deals = 3",
    ),
    (
        "learned",
        "study = 'match'; bots = [{ algorithm = 'greedy', evaluation = 'learned', network = 'carcassonne-1', placements = 5, placement_window = 8, blend = 0.25, figures = 2, figure_window = 2, field_joining = 0.5 }, 'greedy-1']; players = 3; deals = 2",
    ),
    (
        "train",
        "study = 'train'; bot = { algorithm = 'greedy', evaluation = 'learned', network = 'untrained', placements = 5, placement_window = 8, blend = 0.25, figures = 2, figure_window = 2 }; learning_rate = 0.001; generations = 1; test_deals = 1; deals = 2",
    ),
    (
        "planning",
        "study = 'match'; bots = [{ algorithm = 'greedy', evaluation = 'planning' }, { name = 'search', algorithm = 'mcts', evaluation = 'planning', iterations = 4 }]; game = 'wooly'; players = 3; deals = 1",
    ),
    (
        "wooly learned",
        "study = 'match'; bots = [{ algorithm = 'greedy', evaluation = 'learned', network = 'wooly-1', placements = 8, placement_window = 5, blend = 0.4 }, 'greedy-1']; game = 'wooly'; deals = 2",
    ),
    ("tune", "study = 'tune'; bot = 'greedy-1'; rounds = 1; deals = 2"),
    (
        "hands",
        "study = 'match'; bots = ['random', 'greedy', 'learned']; players = 3; deals = 2; [rules]; hand_size = 3",
    ),
    (
        "assess",
        "study = 'assess'; tiles = 'inns-and-cathedrals'; sets = ['base']; bot = 'greedy-1'; player_counts = [2, 3]; deals = 3",
    ),
    (
        "exploit",
        "study = 'exploit'; bot = 'greedy-1'; only = ['flock', 'rival']; rounds = 1; deals = 4",
    ),
    (
        "wooly exploit",
        "study = 'exploit'; bot = 'greedy-1'; game = 'wooly'; players = 3; only = ['quit', 'fence']; rounds = 1; deals = 4",
    ),
];

/// Hashes each value into its column: the first three names on its path.
fn add(value: &Value, column: &[&str], path: &str, hashes: &mut BTreeMap<String, u32>) {
    let inner: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..).map(|at| at.to_string()).zip(items).collect(),
        Value::Object(values) => values.iter().map(|(key, value)| (key.clone(), value)).collect(),
        _ => {
            let hash = hashes.entry(column.join("/")).or_default();
            return *hash =
                hash.wrapping_add(crc32fast::hash(format!("{path}={value}").as_bytes()));
        }
    };
    for (key, value) in inner {
        let is_name = key.starts_with(char::is_alphabetic) && !key.contains([' ', '-']);
        let is_sum = ["deals", "sum", "sums", "squares", "products"].contains(&&*key);
        let mut column = column.to_vec();
        column.extend((is_name && !is_sum && column.len() < 4).then_some(key.as_str()));
        add(value, &column, &format!("{path}/{key}"), hashes);
    }
}

#[test]
fn the_games_and_tallies_are_those_of_the_engine_revision() {
    let mut found = BTreeMap::new();
    let mut revision = Value::Null;
    for (name, experiment) in EXPERIMENTS {
        let sandbox = Sandbox::new();
        sandbox.write("e.toml", &experiment.replace("; ", "\n"));
        sandbox.ok("run e.toml --out out");
        let read = |path: &Path| std::fs::read_to_string(sandbox.path().join(path)).unwrap();
        let mut manifest: Value =
            serde_json::from_str(&read("out/manifest.json".as_ref())).unwrap();
        for (stage, key) in manifest["stages"].as_object().unwrap() {
            let folder = format!("out/blocks/stages/{stage}-{}", key.as_str().unwrap());
            let blocks: Vec<_> = sandbox.path().join(folder).read_dir().unwrap().collect();
            let [Ok(block)] = &blocks[..] else { panic!("{name}: {stage} is not one block") };
            let tally = serde_json::from_str(read(&block.path()).lines().nth(1).unwrap()).unwrap();
            add(&tally, &[&format!("{name}/{stage}")], "", &mut found);
        }
        revision = manifest["revision"].take();
    }
    let path = format!("{}/tests/fixtures/revisions/{revision}.json", env!("CARGO_MANIFEST_DIR"));
    let known = std::fs::read_to_string(&path).unwrap_or("{}".to_owned());
    let known: BTreeMap<String, u32> = serde_json::from_str(&known).unwrap();
    let today = format!("{}/revision.json", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&today, format!("{:#}\n", serde_json::json!(found))).unwrap();
    let changed: Vec<_> =
        known.keys().filter(|name| found.get(*name) != known.get(*name)).collect();
    assert!(changed.is_empty(), "undo the change, or raise ENGINE_REVISION: {changed:?}");
    assert_eq!(found.len(), known.len(), "there are only new columns: copy {today} to {path}");
}

#[test]
fn every_built_in_set_is_in_one_of_the_experiments() {
    for game in ["carcassonne/tiles", "wooly/tiles"] {
        let files =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(game).read_dir().unwrap();
        let files = files.map(|file| file.unwrap().file_name().into_string().unwrap());
        let sets = files.filter_map(|file| Some(format!("'{}'", file.strip_suffix(".toml")?)));
        let sets: Vec<_> = sets.collect();
        assert!(!sets.is_empty());
        for set in sets {
            let lists = EXPERIMENTS.iter().filter_map(|(_, text)| text.split_once("sets = "));
            assert!(lists.into_iter().any(|(_, sets)| sets.contains(&set)), "{set}");
        }
    }
}
