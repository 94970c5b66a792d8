//! From a record to the game that it is of.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{GameKind, Studied};
use crate::bots::SharedGame;
use crate::game::notation::{Ending, Heading, Line, Notation, Record, RecordFile, Replay};
use crate::import;
use crate::input::InputError;

/// One game of a record file, whose faults name its place there.
pub(crate) struct ChosenRecord {
    pub(crate) record: Record,
    pub(crate) kind: GameKind,
    /// What the paths of its tile sets are relative to.
    pub(crate) folder: PathBuf,
    pub(crate) place: String,
    pub(crate) path: PathBuf,
    /// In the file, from 1.
    pub(crate) index: usize,
}

impl ChosenRecord {
    /// `index` counts from 1.
    pub(crate) fn open(path: &Path, index: usize) -> Result<Self, InputError> {
        let mut file = RecordFile::open(path)?;
        Self::of(file.game(index)?, path, index)
    }

    /// Every game of a file, which must have one.
    pub(crate) fn all(path: &Path) -> Box<dyn Iterator<Item = Result<Self, InputError>>> {
        let mut file = match RecordFile::open(path) {
            Ok(file) => file,
            Err(fault) => return Box::new(std::iter::once(Err(fault))),
        };
        let empty = || Err(InputError::new("the file holds no game").at(path.display()));
        let first = file.next().unwrap_or_else(empty);
        let path = path.to_owned();
        let lines = [first].into_iter().chain(file).zip(1..);
        Box::new(lines.map(move |(line, index)| Self::of(line?, &path, index)))
    }

    fn of(line: Line, path: &Path, index: usize) -> Result<Self, InputError> {
        let record = import::record(&line);
        let record = record.map_err(|fault| InputError::from(fault).at(&line.place))?;
        let kind = GameKind::named(&record.heading.game, &line.place)?;
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        Ok(Self { record, kind, folder, place: line.place, path: path.to_owned(), index })
    }

    pub(crate) fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// What tells it from the others among `games`.
    pub(crate) fn label(&self, games: &[Self]) -> String {
        let has_several = games.iter().any(|game| game.path == self.path && game.index > 1);
        self.file_name() + &if has_several { format!(" #{}", self.index) } else { String::new() }
    }

    /// The game need not be finished.
    pub(crate) fn replay<G: Notation>(&self) -> Result<(G, Replay<G>), InputError> {
        self.replay_to(Ending::Anywhere)
    }

    pub(crate) fn replay_to<G: Notation>(&self, end: Ending) -> Result<(G, Replay<G>), InputError> {
        let placed = |fault: InputError| fault.at(&self.place);
        let game = self.record.heading.build(&self.folder).map_err(placed)?;
        let replay = self.record.replay(&game, end);
        Ok((game, replay.map_err(|fault| placed(fault.into()))?))
    }
}

/// Keeps the game of the last record, since building one takes far longer than reading a record.
#[derive(Default)]
pub(crate) struct LastGame(Option<(Heading, Arc<dyn Any + Send + Sync>)>);

impl LastGame {
    pub(crate) const NONE: Self = Self(None);

    /// The game of `heading`. All headings must come from one `folder`.
    pub(crate) fn or_build<G: Studied>(
        &mut self,
        heading: &Heading,
        folder: &Path,
    ) -> Result<Arc<SharedGame<G>>, InputError> {
        if let Some((_, last)) = self.0.as_ref().filter(|(known, _)| known == heading) {
            return Ok(last.clone().downcast().expect("equal headings name the same game"));
        }
        let shared = SharedGame::new(heading.build::<G>(folder)?);
        self.0 = Some((heading.clone(), shared.clone()));
        Ok(shared)
    }
}
