//! A network as a text file: TOML, with a string of hexadecimal digits for each row of weights.

use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::position::InputSet;
use super::weights::{Layers, Network};
use crate::input::{InputError, TextFile};

pub(crate) const EXTENSION: &str = ".net";

/// A weight is stored as 16 bits, in these parts of 1.
const PARTS: f32 = 4096.0;

/// A later format may have other keys, so these are read first.
#[derive(Deserialize)]
struct Heading {
    format: u32,
    inputs: String,
}

#[derive(Deserialize)]
struct Body {
    hash: String,
    weights: Vec<String>,
}

fn stored(weight: f32) -> i16 {
    (weight * PARTS).round() as i16
}

impl Network {
    /// With its weights as a file holds them.
    pub(super) fn rounded(mut self) -> Self {
        self.layers.rows().flatten().for_each(|it| *it = f32::from(stored(*it)) / PARTS);
        self
    }

    fn digits(&self) -> String {
        let mut digits = String::new();
        for row in self.layers.clone().rows() {
            let bits = row.iter().map(|&weight| stored(weight) as u16);
            let nibbles = bits.flat_map(|bits| [12, 8, 4, 0].map(|shift| bits >> shift & 15));
            digits.push('"');
            digits.extend(nibbles.filter_map(|nibble| char::from_digit(nibble.into(), 16)));
            digits.push_str("\",\n");
        }
        digits
    }

    /// Sixteen hexadecimal digits that name it in results.
    pub(crate) fn hash(&self) -> String {
        let digest = Sha256::digest(format!("{}\n{}", self.inputs, self.digits()));
        digest[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    pub(crate) fn text(&self) -> String {
        let (inputs, hash, digits) = (self.inputs, self.hash(), self.digits());
        format!(
            "# A network of Bellwether, written by `bellwether train`.\nformat = 1\n\
             inputs = \"{inputs}\"\nhash = \"{hash}\"\nweights = [\n{digits}]\n"
        )
    }

    /// It must take one of the `known` sets of inputs.
    pub(crate) fn read(file: &TextFile, known: &[InputSet]) -> Result<Self, InputError> {
        let refuse = |fault: String| InputError::new(fault).at(&file.name);
        let damaged = |how: &str| refuse(format!("the network is damaged: {how}"));
        if !file.text.contains("network of Bellwether") {
            return Err(refuse("this is not a network that `bellwether train` wrote".to_owned()));
        }
        let cut_off = |_| damaged("it is cut off, or has been edited");
        let heading: Heading = file.parse().map_err(cut_off)?;
        if heading.format != 1 {
            let fault = format!("format {} needs a newer version of bellwether", heading.format);
            return Err(refuse(fault));
        }
        let Some(&inputs) = known.iter().find(|&&known| known == heading.inputs) else {
            let (theirs, ours) = (heading.inputs, known.join("` or `"));
            return Err(refuse(format!("the network takes the inputs `{theirs}`, not `{ours}`")));
        };
        let body: Body = file.parse().map_err(cut_off)?;
        let digits = body.weights.concat();
        let (mut given, mut layers) = (digits.as_bytes().chunks(4), Layers::zero());
        for weight in layers.rows().flatten() {
            let digits = given.next().and_then(|digits| str::from_utf8(digits).ok());
            let bits = digits.and_then(|digits| u16::from_str_radix(digits, 16).ok());
            *weight = f32::from(bits.ok_or_else(|| damaged("weights are missing"))? as i16) / PARTS;
        }
        let network = Self { inputs, layers };
        match given.next().is_none() && network.hash() == body.hash {
            true => Ok(network),
            false => Err(damaged("its weights do not match its hash")),
        }
    }
}
