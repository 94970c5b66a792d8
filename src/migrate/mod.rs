//! Turns a file of an earlier format into today's as it is read. No other module knows a version.
//!
//! A format is a schema: it says which keys a file has, and what a key that is left out means.

mod bot;
mod experiment;
mod network;
mod record;
mod tally;
mod toml_text;

pub(crate) use bot::bot_file;
pub(crate) use experiment::experiment;
pub(crate) use network::network;
pub(crate) use record::record;
pub(crate) use tally::tally;

use crate::input::settings::Whole;
use crate::input::{Assignment, InputError};

/// The format that we write of one kind of file.
#[derive(Clone, Copy)]
pub(crate) struct Format(pub(crate) u32);

pub(crate) const EXPERIMENT: Format = Format(2);
pub(crate) const BOT: Format = Format(2);
pub(crate) const RECORD: Format = Format(2);
pub(crate) const NETWORK: Format = Format(2);
pub(crate) const TILES: Format = Format(1);
pub(crate) const FLOCK_MODEL: Format = Format(2);
pub(crate) const MANIFEST: Format = Format(2);
pub(crate) const BLOCK: Format = Format(2);

/// The key that names the version which wrote a file. It is for people; nothing reads it.
pub(crate) const WRITTEN_BY: &str = "written_by";
pub(crate) const VERSION: &str = concat!("bellwether ", env!("CARGO_PKG_VERSION"));

impl Format {
    /// The first lines of a TOML file.
    pub(crate) fn heading(self) -> String {
        format!("format = {}\n{WRITTEN_BY} = \"{VERSION}\"\n", self.0)
    }

    /// Refuses a file whose format is `stated`, unless that is this one or an earlier one.
    pub(crate) fn check(self, stated: i64) -> Result<(), String> {
        let Self(today) = self;
        if stated > today.into() {
            return Err(format!("format {stated} needs a newer version of bellwether"));
        }
        if stated < 1 {
            return Err(format!("`format` must be from 1 to {today}, not {stated}"));
        }
        Ok(())
    }

    /// The same for the key `format` of a TOML file.
    pub(crate) fn check_key(self, given: &Assignment) -> Result<(), InputError> {
        let stated = given.read(&Whole(1..=i64::MAX))?;
        self.check(stated).map_err(|fault| InputError::new(fault).at(&given.origin))
    }
}
