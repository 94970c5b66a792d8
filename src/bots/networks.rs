//! The `network` of a learned bot: how users name one, and how results do.

use std::path::Path;
use std::sync::Arc;

use super::{carcassonne, wooly};
use crate::input::settings::{Phrase, Phrases, Text};
use crate::input::{Assignment, InputError, Setting, TextFile, same_name, unknown};
use crate::network::{EXTENSION, Network};

pub(super) const KEY: &str = "network";
pub(super) const PHRASES: Phrases = &[(KEY, Phrase::Has(|_| Some("another network".to_owned())))];
const UNTRAINED: &str = "untrained";

/// A network that is built into the program.
pub(super) struct Shipped {
    pub(super) name: &'static str,
    pub(super) network: Arc<Network>,
}

impl Shipped {
    pub(super) fn new(name: &'static str, text: &str, game: &'static str) -> Self {
        let network = Network::read(&TextFile::new(name, text), game);
        Self { name, network: Arc::new(network.expect("`train` wrote it")) }
    }
}

/// A network as results name it.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct NetworkName {
    /// If it is built in.
    pub(crate) name: Option<&'static str>,
    /// What a results folder calls its copy.
    pub(crate) file: String,
}

impl NetworkName {
    pub(crate) fn of(network: &Network) -> Self {
        let name = all_shipped().find(|own| *own.network == *network).map(|own| own.name);
        Self { name, file: file_name(network) }
    }
}

/// Makes `given` independent of the file in `folder` that it stands in, if it names a network file.
pub(crate) fn locate_network(given: &mut Assignment, folder: &Path) {
    let is_network = given.key.rsplit('.').next().is_some_and(|key| same_name(key, KEY));
    if let Some(file) = given.value.as_str().filter(|word| is_network && names_file(word)) {
        given.value = folder.join(file).to_string_lossy().as_ref().into();
    }
}

fn names_file(word: &str) -> bool {
    word.to_lowercase().ends_with(EXTENSION)
}

/// What a results folder calls its copy.
pub(super) fn file_name(network: &Network) -> String {
    network.hash() + EXTENSION
}

fn all_shipped() -> impl Iterator<Item = &'static Shipped> {
    carcassonne::learned::NETWORKS.iter().chain(wooly::learned::NETWORKS.iter())
}

/// Whether the program has the network that a results folder keeps as `file`.
pub(crate) fn is_shipped_network(file: &str) -> bool {
    names_file(file) && all_shipped().any(|own| file_name(&own.network) == file)
}

pub(super) fn setting(network: &Network) -> Setting {
    let about = "The network: a file that `train` wrote, a built-in one, or \"untrained\".";
    Setting::new(KEY, about, &Text, &file_name(network), &String::new())
}

/// A shipped network goes by its name, and by the name of its file even where that is missing.
pub(super) fn find(given: &Assignment, shipped: &[Shipped]) -> Result<Arc<Network>, InputError> {
    let word = given.read(&Text)?;
    let game = shipped[0].network.game();
    let path = Path::new(&word);
    let is_meant = |shipped: &&Shipped| {
        same_name(shipped.name, &word)
            || !path.exists() && path.ends_with(file_name(&shipped.network))
    };
    let found = match shipped.iter().find(is_meant) {
        Some(shipped) => return Ok(shipped.network.clone()),
        None if same_name(&word, UNTRAINED) => Ok(Network::untrained(game)),
        None if names_file(&word) => {
            TextFile::read(path).and_then(|file| Network::read(&file, game))
        }
        None => {
            let names = shipped.iter().map(|shipped| shipped.name).chain([UNTRAINED, "FILE.net"]);
            Err(unknown("network", &word, names))
        }
    };
    found.map(Arc::new).map_err(|fault| fault.at(&given.origin))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::Evaluated;
    use crate::carcassonne::Carcassonne;
    use crate::game::Next;
    use crate::game::notation::{Ending, Notation, Record};
    use crate::network::Inference;
    use crate::wooly::Wooly;

    /// A checksum of the values that `network` gives after each turn of the first game in `file`.
    fn values<G: Evaluated + Notation>(network: &Shipped, file: &str) -> u32 {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(file);
        let records = std::fs::read_to_string(path).unwrap();
        let record = Record::parse(records.lines().next().unwrap()).unwrap();
        let game: G = record.heading.build(Path::new("")).unwrap();
        let mut describer = game.describer();
        let mut inference = Inference::new(network.network.clone());
        let mut state = game.start().clone();
        let mut checksum = crc32fast::Hasher::new();
        let mut mover = None;
        for event in record.replay(&game, Ending::Anywhere).unwrap().events {
            let turn = game.turn(&state);
            if let Next::Move(seat) = game.next(&state) {
                mover = Some(seat);
            }
            event.apply(&game, &mut state);
            let has_ended = game.turn(&state) > turn && game.next(&state) != Next::Over;
            if let Some(seat) = mover.filter(|_| has_ended) {
                let value = inference.value(game.cpu(), describer.describe(&game, &state, seat));
                checksum.update(&value.to_le_bytes());
            }
        }
        checksum.finalize()
    }

    #[test]
    fn the_built_in_networks_keep_their_names_and_are_small() {
        let known: Vec<String> = all_shipped().map(|own| own.network.hash()).collect();
        let carcassonne = ["91541b8e09dd9ba8", "3ed1e95852c4432e", "415cc783d331e7d2"];
        assert_eq!(known, [&carcassonne[..], &["6ee66a5ef23a7618", "422086275ca842e0"]].concat());
        assert!(all_shipped().map(|own| own.network.text().len()).sum::<usize>() < 1_000_000);
    }

    /// Users' networks rely on the inputs as these do. Never renew the numbers: add an input instead.
    #[test]
    fn the_inputs_keep_their_meaning() {
        let [plain, expanded, third] = &*carcassonne::learned::NETWORKS;
        let found = [
            values::<Carcassonne>(plain, "records/sheep-and-shepherds.jsonl"),
            values::<Carcassonne>(plain, "records/all-expansions.jsonl"),
            values::<Carcassonne>(expanded, "records/all-expansions.jsonl"),
            values::<Carcassonne>(expanded, "release-2/expansions.jsonl"),
            values::<Wooly>(&wooly::learned::NETWORKS[0], "release-2/wooly-bag.jsonl"),
        ];
        assert_eq!(found, [1361111957, 3498047973, 1467191584, 1502269910, 1076723591]);
        let found = [
            values::<Carcassonne>(third, "records/sheep-and-shepherds.jsonl"),
            values::<Carcassonne>(third, "records/all-expansions.jsonl"),
            values::<Carcassonne>(third, "release-2/expansions.jsonl"),
            values::<Carcassonne>(third, "release-2/hands.jsonl"),
            values::<Wooly>(&wooly::learned::NETWORKS[1], "release-2/wooly-bag.jsonl"),
        ];
        assert_eq!(found, [1622967540, 511994258, 557096830, 2226845953, 1948835044]);
    }
}
