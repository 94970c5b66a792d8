//! A network as a text file: TOML, with a string of hexadecimal digits for each row of weights.

use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::position::InputCounts;
use super::weights::{Layers, NARROW, Network, WIDE};
use crate::input::{InputError, TextFile};
use crate::migrate;

pub(crate) const EXTENSION: &str = ".net";

/// A weight is stored as 16 bits, in these parts of 1.
const PARTS: f32 = 4096.0;

#[derive(Deserialize)]
struct Stored {
    game: String,
    inputs: InputCounts,
    layers: Vec<usize>,
    hash: String,
    weights: Vec<String>,
}

impl Stored {
    /// All but the hash and the weights, as a file has it.
    fn sizes(&self) -> String {
        let Self { game, inputs: InputCounts { things, context, globals }, layers, .. } = self;
        format!(
            "game = \"{game}\"\n\
             inputs = {{ things = {things:?}, context = {context}, globals = {globals} }}\n\
             layers = {layers:?}\n"
        )
    }

    fn digest(&self) -> String {
        let digest = Sha256::digest(self.sizes() + &self.weights.join("\n"));
        digest[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// It has no `written_by`, so that one hash is one text, whichever version wrote it.
    fn text(&self) -> String {
        format!(
            "# A network of Bellwether, written by `bellwether train`.\nformat = {}\n\
             {}hash = \"{}\"\nweights = [\n\"{}\",\n]\n",
            migrate::NETWORK.0,
            self.sizes(),
            self.hash,
            self.weights.join("\",\n\""),
        )
    }

    fn read(file: &TextFile) -> Result<Self, String> {
        if !file.text.contains("network of Bellwether") {
            return Err("this is not a network that `bellwether train` wrote".to_owned());
        }
        let cut_off = || damaged("it is cut off, or has been edited");
        let mut keys: toml::Table = file.parse().map_err(|_| cut_off())?;
        let format = keys.get("format").and_then(toml::Value::as_integer);
        migrate::NETWORK.check(format.ok_or_else(cut_off)?)?;
        let is_checked = migrate::network(&mut keys).map_err(|how| damaged(&how))?;
        let stored: Self = keys.try_into().map_err(|_| cut_off())?;
        if !is_checked && stored.digest() != stored.hash {
            return Err(damaged("its weights do not match its hash"));
        }
        Ok(stored)
    }

    /// Refuses what this version cannot play in `game`.
    fn check(&self, game: &str) -> Result<(), String> {
        if self.game != game {
            return Err(format!("the network is for {}, not {game}", self.game));
        }
        if self.layers != [WIDE, NARROW] {
            return Err(format!(
                "the network has layers of {:?}, and this version of bellwether plays only {:?}",
                self.layers,
                [WIDE, NARROW]
            ));
        }
        self.inputs.excess().map_or(Ok(()), |excess| {
            Err(format!("the network takes {excess}, so it needs a newer version of bellwether"))
        })
    }

    /// Zero for the inputs that it does not take.
    fn weights(&self) -> Option<Box<Layers>> {
        let mut layers = Layers::zero();
        let rows = layers.rows_for(&self.inputs);
        if rows.len() != self.weights.len() {
            return None;
        }
        for (row, digits) in rows.into_iter().zip(&self.weights) {
            if digits.len() != 4 * row.len() {
                return None;
            }
            for (at, weight) in row.iter_mut().enumerate() {
                let bits = u16::from_str_radix(digits.get(4 * at..4 * at + 4)?, 16).ok()?;
                *weight = f32::from(bits as i16) / PARTS;
            }
        }
        Some(layers)
    }
}

fn damaged(how: &str) -> String {
    format!("the network is damaged: {how}")
}

fn in_parts(weight: f32) -> i16 {
    (weight * PARTS).round() as i16
}

fn digits(row: &[f32]) -> String {
    row.iter().map(|&weight| format!("{:04x}", in_parts(weight))).collect()
}

impl Layers {
    /// As a file holds them.
    pub(super) fn round(&mut self) {
        self.rows().flatten().for_each(|weight| *weight = f32::from(in_parts(*weight)) / PARTS);
    }
}

impl Network {
    /// It keeps of `layers` what a file holds: the rows for its `inputs`, rounded.
    pub(super) fn new(game: &'static str, inputs: InputCounts, layers: &mut Layers) -> Self {
        let mut stored = Stored {
            game: game.to_owned(),
            layers: vec![WIDE, NARROW],
            hash: String::new(),
            weights: layers.rows_for(&inputs).into_iter().map(|row| digits(row)).collect(),
            inputs,
        };
        stored.hash = stored.digest();
        let text = stored.text();
        Self::of(game, stored, text).expect("it has a row for each input")
    }

    /// It must be for `game`.
    pub(crate) fn read(file: &TextFile, game: &'static str) -> Result<Self, InputError> {
        let network = Stored::read(file).and_then(|stored| {
            stored.check(game)?;
            Self::of(game, stored, file.text.clone())
        });
        network.map_err(|fault| InputError::new(fault).at(&file.name))
    }

    fn of(game: &'static str, stored: Stored, text: String) -> Result<Self, String> {
        let layers = stored.weights().ok_or_else(|| damaged("its weights do not fit its sizes"))?;
        Ok(Self { game, inputs: stored.inputs, layers, hash: stored.hash, text })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::network::tests::network;

    fn read(text: &str) -> Result<Network, InputError> {
        Network::read(&TextFile::new("a.net", text), "test")
    }

    /// The file of a version that has made this `change`.
    fn changed(change: fn(&mut Stored)) -> String {
        let mut stored = Stored::read(&TextFile::new("", &network().text())).unwrap();
        change(&mut stored);
        stored.hash = stored.digest();
        stored.text()
    }

    #[test]
    fn a_file_gives_back_the_network_or_says_what_is_wrong_with_it() {
        let text = network().text();
        let again = read(&text.replace('\n', "\r\n")).unwrap();
        assert!(again == network() && again.layers == network().layers);
        let middle = text[..text.len() / 2].rfind('\n').unwrap() + 6;
        let other_digit = if &text[middle..=middle] == "0" { "1" } else { "0" };
        let faults = [
            (format!("{}{other_digit}{}", &text[..middle], &text[middle + 1..]), "its hash"),
            (text[..middle].to_owned(), "cut off"),
            (format!("{}\"]", &text[..middle]), "its hash"),
            (text.replace("context = 16", "context = 15"), "its hash"),
            (text.replace("format = 2", "format = 3"), "format 3 needs a newer version"),
            ("algorithm = 'greedy'".to_owned(), "not a network"),
            (changed(|file| file.game = "wooly".to_owned()), "is for wooly, not test"),
            (changed(|file| file.layers = vec![64, 32]), "layers of [64, 32]"),
            (changed(|file| file.inputs.things[1] = 49), "49 inputs for one thing"),
            (changed(|file| file.inputs.things.push(1)), "10 kinds of thing"),
            (changed(|file| file.inputs.context = 17), "17 inputs as context"),
            (changed(|file| file.inputs.globals = 33), "33 inputs for the whole game"),
            (changed(|file| file.inputs.globals = 31), "do not fit its sizes"),
            (changed(|file| file.weights[7].push('0')), "do not fit its sizes"),
        ];
        for (text, cause) in faults {
            let message = read(&text).err().unwrap().to_string();
            assert!(message.starts_with("a.net: ") && message.contains(cause), "{message}");
        }
    }
}
