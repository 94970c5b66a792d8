//! The part of an experiment that is the flock study's own.

use std::path::Path;

use crate::bots::BotSpec;
use crate::input::settings::{SpannedTable, Whole};
use crate::input::{Assignment, InputError, TextFile};

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) bot: BotSpec,
    /// `None` is `bot` itself, with its own flock rule.
    pub(crate) against: Option<BotSpec>,
    /// The highest threshold tried.
    pub(super) up_to: u16,
}

impl Plan {
    pub(crate) const KEYS: &[&str] = &["bot", "against", "up_to"];

    pub(crate) fn new() -> Result<Self, InputError> {
        Ok(Self { bot: BotSpec::parse("greedy", Path::new(""))?, against: None, up_to: 16 })
    }

    pub(crate) fn read(file: &TextFile, folder: &Path) -> Result<Self, InputError> {
        let mut plan = Self::new()?;
        let table: SpannedTable = file.parse()?;
        InputError::collect(table.into_iter().map(|(key, value)| {
            plan.set(&Assignment::new(key.get_ref(), value, &file.place(key.span())), folder)
        }))?;
        Ok(plan)
    }

    /// Takes one of [`KEYS`](Self::KEYS), from a file or from a flag.
    pub(crate) fn set(&mut self, given: &Assignment, folder: &Path) -> Result<(), InputError> {
        let bot = || BotSpec::from_value(&given.value, folder, &given.origin);
        match given.key.as_str() {
            "bot" => self.bot = bot()?,
            "against" => self.against = Some(bot()?),
            "up_to" => self.up_to = given.read(&Whole(2..=64))?,
            _ => {}
        }
        Ok(())
    }
}
