//! Plays one deal of any stage again, and keeps the records of its games.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::{DealId, Halt, Output, RunError, Stage, Stop};
use crate::game::Event;
use crate::game::notation::{Heading, Notation, Origin};
use crate::input::{InputError, same_name};

/// The deal that a runner is to record instead of finishing its study.
#[derive(Clone, Debug)]
pub(crate) struct Wanted {
    /// `None` is the first stage.
    pub(crate) stage: Option<String>,
    pub(crate) deal: u64,
    /// Of the record file, since the paths of tile sets start from it.
    pub(crate) folder: PathBuf,
}

impl Wanted {
    pub(super) fn is_in(&self, stage: &impl Stage) -> bool {
        self.stage.as_ref().is_none_or(|wanted| same_name(wanted, &stage.name()))
    }

    /// The record of each game that the deal plays from the first tile on.
    pub(super) fn play<S: Stage>(&self, stage: &S, seed: u64) -> Result<String, RunError> {
        let name = stage.name();
        let source = format!("played by Bellwether in stage {name} with seed {seed}");
        let stop = Stop::with_tape(Tape { wanted: self.clone(), source, lines: Mutex::default() });
        let rows = vec![Vec::new(); stage.streams().len()];
        let mut output = Output { tally: S::Tally::default(), rows };
        let deal = DealId::new(seed, &name, self.deal);
        if let Err(Halt::Failed(error)) = stage.play(&mut stage.worker(&stop), deal, &mut output) {
            return Err(*error);
        }
        let lines = stop.tape().map(Tape::take).filter(|lines| !lines.is_empty());
        let fault = format!("stage `{name}` plays only branches of games, which have no records");
        Ok(lines.ok_or_else(|| InputError::new(fault).at("--stage"))?)
    }
}

/// Where tables write down their games while a deal is being recorded.
#[derive(Debug)]
pub(super) struct Tape {
    wanted: Wanted,
    source: String,
    lines: Mutex<String>,
}

impl Tape {
    #[cold]
    pub(super) fn write<G: Notation>(&self, game: &G, seats: Vec<String>, events: &[Event<G>]) {
        let (source, deal) = (self.source.clone(), Some(self.wanted.deal));
        let heading = Heading::new(game, game.sets(), &self.wanted.folder);
        let line = heading.write(game, &Origin { source, deal, seats, forfeit: None }, events);
        self.lines.lock().unwrap_or_else(PoisonError::into_inner).push_str(&line);
    }

    fn take(&self) -> String {
        std::mem::take(&mut self.lines.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
