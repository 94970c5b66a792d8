//! The `network` of a learned bot: how users name one, and how results do.

use std::path::Path;
use std::sync::Arc;

use super::{carcassonne, wooly};
use crate::input::settings::Text;
use crate::input::{Assignment, InputError, Setting, TextFile, same_name, unknown};
use crate::network::{EXTENSION, InputSet, Network};

pub(super) const KEY: &str = "network";
const UNTRAINED: &str = "untrained";

/// A network that is built into the program.
pub(super) struct Shipped {
    name: &'static str,
    pub(super) network: Arc<Network>,
}

impl Shipped {
    pub(super) fn new(name: &'static str, text: &str, inputs: InputSet) -> Self {
        let network = Network::read(&TextFile::new(name, text), &[inputs]);
        Self { name, network: Arc::new(network.expect("`train` wrote it")) }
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

pub(super) fn shipped_name(network: &Network) -> Option<&'static str> {
    all_shipped().find(|own| *own.network == *network).map(|own| own.name)
}

pub(super) fn setting(network: &Network) -> Setting {
    let about = "The network: a file that `train` wrote, a built-in one, or \"untrained\".";
    Setting::new(KEY, about, &Text, &file_name(network), &String::new())
}

/// A shipped network goes by its name, and by the name of its file even where that is missing.
/// An untrained one takes the inputs of the first.
pub(super) fn find(given: &Assignment, shipped: &[Shipped]) -> Result<Arc<Network>, InputError> {
    let (word, inputs) =
        (given.read(&Text)?, Vec::from_iter(shipped.iter().map(|it| it.network.inputs())));
    let path = Path::new(&word);
    let is_meant = |it: &&Shipped| {
        same_name(it.name, &word) || !path.exists() && path.ends_with(file_name(&it.network))
    };
    let found = match shipped.iter().find(is_meant) {
        Some(shipped) => return Ok(shipped.network.clone()),
        None if same_name(&word, UNTRAINED) => Ok(Network::untrained(inputs[0])),
        None if names_file(&word) => {
            TextFile::read(path).and_then(|it| Network::read(&it, &inputs))
        }
        None => {
            let names = shipped.iter().map(|it| it.name).chain([UNTRAINED, "FILE.net"]);
            Err(unknown("network", &word, names))
        }
    };
    found.map(Arc::new).map_err(|fault| fault.at(&given.origin))
}
