//! Writes games down as they are played: all those of a match, or one deal of any stage.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};

use crate::game::notation::{Heading, Notation};
use crate::input::same_name;

/// What a runner is asked to record.
#[derive(Clone, Debug)]
pub(crate) struct Recording {
    /// Its folder must exist, since the paths of tile sets start from there.
    pub(crate) path: PathBuf,
    pub(crate) games: RecordedGames,
}

#[derive(Clone, Debug)]
pub(crate) enum RecordedGames {
    /// Every game, as a stream of its stage. With `force`, the file replaces any other.
    All { force: bool },
    /// This deal of the named stage, or of the first. The run ends with it.
    OneDeal { stage: Option<String>, deal: u64 },
}

impl Recording {
    pub(super) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The one deal to record, if it is in the stage called `name`.
    pub(super) fn deal_in(&self, name: &str) -> Option<u64> {
        let RecordedGames::OneDeal { stage, deal } = &self.games else { return None };
        stage.as_ref().is_none_or(|wanted| same_name(wanted, name)).then_some(*deal)
    }
}

/// Turns the games of one stage into records.
#[derive(Clone, Debug)]
pub(crate) struct Recorder {
    /// Of the record file.
    folder: PathBuf,
    pub(super) source: String,
}

impl Recorder {
    /// `stage` is named in the records of a study that has several.
    pub(crate) fn new(folder: &Path, stage: Option<&str>, seed: u64) -> Self {
        let stage = stage.map(|name| format!(" in stage {name}")).unwrap_or_default();
        let source = format!("played by Bellwether{stage} with seed {seed}");
        Self { folder: folder.to_owned(), source }
    }

    pub(crate) fn heading(&self, game: &impl Notation) -> Heading {
        Heading::new(game, game.sets(), &self.folder)
    }
}

/// The records of the deal that one thread is playing.
pub(super) struct GameLog {
    pub(super) recorder: Recorder,
    pub(super) deal: Cell<u64>,
    pub(super) lines: RefCell<String>,
}

impl GameLog {
    pub(super) fn new(recorder: Recorder) -> Self {
        Self { recorder, deal: Cell::default(), lines: RefCell::default() }
    }
}
