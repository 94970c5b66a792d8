//! A stage without its types, so that all which runs one is compiled once.

use std::any::Any;
use std::path::Path;

use serde_json::Value;

use super::{DealId, Halt, Outline, Output, Stage, WorkerContext};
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

/// One thread at work on one stage. It plays the deals that it is given, and returns their output.
type PlayBlock<'a> =
    Box<dyn FnMut(&mut dyn Iterator<Item = DealId>) -> Result<AnyOutput, Halt> + 'a>;
pub(super) type AnyOutput = Output<Box<dyn AnyTally>>;

/// What only the stage's own code can do.
pub(super) trait Typed: Sync {
    fn record_heading(&self, folder: &Path) -> Option<Heading>;

    fn empty_tally(&self) -> Box<dyn AnyTally>;

    fn read_tally(&self, stored: Value) -> Option<Box<dyn AnyTally>>;

    fn is_decided(&self, prefix: &dyn AnyTally) -> bool;

    /// If `context` has a log, the last of its `streams` takes the records.
    fn worker<'a>(&'a self, context: &'a WorkerContext, streams: usize) -> PlayBlock<'a>;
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

    fn worker<'a>(&'a self, context: &'a WorkerContext, streams: usize) -> PlayBlock<'a> {
        let mut play = Stage::worker(self, context);
        Box::new(move |deals| {
            let mut output = Output { tally: S::Tally::default(), rows: vec![Vec::new(); streams] };
            for deal in deals {
                let log = context.log.as_ref().inspect(|log| log.deal.set(deal.number));
                play(deal, &mut output)?;
                if let Some((log, records)) = log.zip(output.rows.last_mut()) {
                    records.extend(log.lines.take().as_bytes());
                }
            }
            Ok(Output { tally: Box::new(output.tally), rows: output.rows })
        })
    }
}
