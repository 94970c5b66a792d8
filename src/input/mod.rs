//! Reading what users type and save, and saying clearly what is wrong with it.

mod count;
mod error;
mod inert;
mod names;
pub(crate) mod settings;
mod text;

pub(crate) use count::Count;
pub use error::InputError;
pub(crate) use inert::{inert, plain};
pub(crate) use names::{names_toml_file, same_name, unknown};
pub(crate) use settings::{Assignment, Setting, Settings};
pub(crate) use text::TextFile;
