//! One game of a record file, whose faults name its place there.

use std::path::{Path, PathBuf};

use super::GameKind;
use crate::game::notation::{Ending, Notation, Record, RecordFile, Replay};
use crate::input::InputError;

pub(crate) struct ChosenRecord {
    pub(crate) record: Record,
    pub(crate) kind: GameKind,
    /// What the paths of its tile sets are relative to.
    pub(crate) folder: PathBuf,
    pub(crate) place: String,
}

impl ChosenRecord {
    /// `index` counts from 1.
    pub(crate) fn open(path: &Path, index: usize) -> Result<Self, InputError> {
        let mut file = RecordFile::open(path)?;
        let line = file.game(index)?;
        let record = line.record().map_err(|fault| InputError::from(fault).at(&line.place))?;
        let kind = GameKind::named(&record.heading.game, &line.place)?;
        Ok(Self { record, kind, folder: file.folder().to_owned(), place: line.place })
    }

    /// The game need not be finished.
    pub(crate) fn replay<G: Notation>(&self) -> Result<(G, Replay<G>), InputError> {
        let placed = |fault: InputError| fault.at(&self.place);
        let game = self.record.heading.build(&self.folder).map_err(placed)?;
        let replay = self.record.replay(&game, Ending::Anywhere);
        Ok((game, replay.map_err(|fault| placed(fault.into()))?))
    }
}
