//! A stage without its types, so that all which runs one is compiled once.

use std::any::Any;
use std::path::Path;

use serde_json::Value;

use super::{DealId, Halt, Outline, Output, PlayDeal, Stage, WorkerContext};
use crate::game::notation::Heading;
use crate::stats::Tally;

pub(super) trait AnyTally: Any + Send {
    /// `other` must be of the same stage.
    fn add(&mut self, other: &dyn AnyTally);

    fn json(&self) -> String;
}

impl<T: Tally + 'static> AnyTally for T {
    fn add(&mut self, other: &dyn AnyTally) {
        self.merge(typed(other));
    }

    fn json(&self) -> String {
        serde_json::to_string(self).expect("a tally's keys are text or integers")
    }
}

pub(super) fn typed<T: 'static>(tally: &dyn AnyTally) -> &T {
    (tally as &dyn Any).downcast_ref().expect("a stage has one kind of tally")
}

/// One thread at work on one stage.
pub(super) trait Worker {
    fn play(&mut self, deal: DealId) -> Result<(), Halt>;

    /// What the deals since the last call have produced.
    fn take_output(&mut self) -> Output<Box<dyn AnyTally>>;
}

/// What only the stage's own code can do.
pub(super) trait Typed: Sync {
    fn record_heading(&self, folder: &Path) -> Option<Heading>;

    fn empty_tally(&self) -> Box<dyn AnyTally>;

    fn read_tally(&self, stored: Value) -> Option<Box<dyn AnyTally>>;

    fn is_decided(&self, prefix: &dyn AnyTally) -> bool;

    /// If `context` has a log, the last of its `streams` takes the records.
    fn worker<'a>(&'a self, context: &'a WorkerContext, streams: usize) -> Box<dyn Worker + 'a>;
}

pub(super) struct AnyStage<'a> {
    pub(super) outline: Outline,
    pub(super) typed: &'a dyn Typed,
}

impl<'a> AnyStage<'a> {
    pub(super) fn new(stage: &'a impl Stage) -> Self {
        Self { outline: stage.outline(), typed: stage }
    }
}

impl<S: Stage> Typed for S {
    fn record_heading(&self, folder: &Path) -> Option<Heading> {
        Stage::record_heading(self, folder)
    }

    fn empty_tally(&self) -> Box<dyn AnyTally> {
        Box::new(S::Tally::default())
    }

    fn read_tally(&self, stored: Value) -> Option<Box<dyn AnyTally>> {
        Some(Box::new(serde_json::from_value::<S::Tally>(stored).ok()?))
    }

    fn is_decided(&self, prefix: &dyn AnyTally) -> bool {
        Stage::is_decided(self, typed(prefix))
    }

    fn worker<'a>(&'a self, context: &'a WorkerContext, streams: usize) -> Box<dyn Worker + 'a> {
        let play = Stage::worker(self, context);
        Box::new(TypedWorker { context, play, output: Output::new(streams) })
    }
}

struct TypedWorker<'a, T> {
    context: &'a WorkerContext,
    play: PlayDeal<'a, T>,
    output: Output<T>,
}

impl<T: Tally + 'static> Worker for TypedWorker<'_, T> {
    fn play(&mut self, deal: DealId) -> Result<(), Halt> {
        let log = self.context.log.as_ref();
        log.inspect(|log| log.deal.set(deal.number));
        (self.play)(deal, &mut self.output)?;
        if let Some((log, records)) = log.zip(self.output.rows.last_mut()) {
            records.extend(log.lines.take().as_bytes());
        }
        Ok(())
    }

    fn take_output(&mut self) -> Output<Box<dyn AnyTally>> {
        let empty = Output::new(self.output.rows.len());
        let Output { tally, rows } = std::mem::replace(&mut self.output, empty);
        Output { tally: Box::new(tally), rows }
    }
}
