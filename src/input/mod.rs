//! Reading what users type and save, and saying clearly what is wrong with it.

mod characters;
mod count;
mod domains;
mod error;
mod inert;
mod misplaced;
mod names;
mod outline;
pub(crate) mod settings;
mod text;
mod tile_table;

#[cfg(not(all(feature = "site", target_family = "wasm")))]
pub(crate) use std::fs::File;

pub(crate) use characters::stray_character;
pub(crate) use count::Count;
pub use error::InputError;
pub(crate) use error::abridged;
pub(crate) use inert::{inert, plain};
pub(crate) use misplaced::Misplaced;
pub(crate) use names::{named, names_toml_file, same_name, unknown};
pub(crate) use settings::{Assignment, Setting, Settings};
pub(crate) use text::TextFile;
pub(crate) use tile_table::{Reading, TileTable};

#[cfg(all(feature = "site", target_family = "wasm"))]
pub(crate) use crate::worker::File;
