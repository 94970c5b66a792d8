//! One thread at work on one stage.

use super::{DealId, Halt, Output, Stage, WorkerContext};

pub(super) struct Worker<'a, S: Stage + 'a> {
    stage: &'a S,
    context: &'a WorkerContext,
    tables: S::Worker<'a>,
}

impl<'a, S: Stage> Worker<'a, S> {
    pub(super) fn new(stage: &'a S, context: &'a WorkerContext) -> Self {
        Self { stage, context, tables: stage.worker(context) }
    }

    /// Adds one deal to `output`, whose last stream takes the records if there are any.
    #[inline]
    pub(super) fn play(&mut self, deal: DealId, output: &mut Output<S::Tally>) -> Result<(), Halt> {
        self.context.log.iter().for_each(|log| log.deal.set(deal.number));
        self.stage.play(&mut self.tables, deal, output)?;
        if let Some((log, records)) = self.context.log.as_ref().zip(output.rows.last_mut()) {
            records.extend(log.lines.take().as_bytes());
        }
        Ok(())
    }
}
