//! `--record` and `--deal`

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::flag;
use super::study::{Job, StudyOptions};
use super::{Status, output};
use crate::arena::{Duty, RunError, Runner, Wanted};
use crate::input::settings::Whole;
use crate::input::{InputError, unknown};
use crate::studies::{DEALS, Experiment, Question};

#[derive(Args)]
#[command(next_help_heading = "Records")]
pub(super) struct RecordOptions {
    /// Write the games of a match to this file, one a line, for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play and record only this deal, counted from 0; no results are written
    #[arg(long, value_name = "N", requires = "record", allow_negative_numbers = true)]
    deal: Option<String>,
}

/// Makes the experiment record its games.
pub(super) fn record_to(path: &Path, experiment: &mut Experiment) -> anyhow::Result<()> {
    if !matches!(experiment.question, Question::Match(_)) {
        return Err(InputError::new(
            "only a match can be recorded whole; of this study, `run --deal N` records one deal",
        )
        .at("--record")
        .into());
    }
    output::make_way(path, "{", "game records")?;
    experiment.record = Some(path.to_owned());
    Ok(())
}

impl RecordOptions {
    pub(super) fn apply(&self, experiment: &mut Experiment) -> anyhow::Result<()> {
        self.record.iter().try_for_each(|path| record_to(path, experiment))
    }

    /// Runs the experiment, or only the deal asked for.
    pub(super) fn run(
        &self,
        options: &StudyOptions,
        mut experiment: Experiment,
        stage: Option<String>,
    ) -> anyhow::Result<Status> {
        if stage.is_some() && self.deal.is_none() {
            return Err(InputError::new("it needs --shard or --deal").at("--stage").into());
        }
        let Some(path) = &self.record else { return options.run(experiment) };
        let deals = Whole(0..=*DEALS.0.end() - 1);
        let deal = self.deal.as_ref().map(|deal| flag("deal", deal).read(&deals)).transpose()?;
        let Some(deal) = deal.map(i64::unsigned_abs) else {
            record_to(path, &mut experiment)?;
            return options.run(experiment);
        };
        let records = if matches!(experiment.question, Question::Match(_)) && stage.is_none() {
            // A match writes its own records, which also name outside bots and forfeits.
            record_to(path, &mut experiment)?;
            options.job(experiment)?.study.record_deal(deal)?
        } else {
            output::make_way(path, "{", "game records")?;
            let folder = path.parent().unwrap_or(Path::new("")).to_owned();
            record_in_stage(&options.job(experiment)?, Wanted { stage, deal, folder })?.into()
        };
        output::save(path, &records)?;
        output::print(&format!("The games of deal {deal} are in {}\n", path.display()))?;
        Ok(Status::Done)
    }
}

/// A later stage depends on those before it, which come from the results folder or are played.
fn record_in_stage(job: &Job, wanted: Wanted) -> Result<String, RunError> {
    let (voice, stage) = (job.voice, wanted.stage.clone());
    if matches!(job.experiment.question, Question::Match(_)) {
        return Err(InputError::new("a match has only one stage").at("--stage").into());
    }
    let folder = stage.is_some().then(|| job.enter(Duty::Play)).transpose()?;
    let mut runner = Runner::new(job.experiment.seed, job.threads, !voice.quiet)?.recording(wanted);
    if let Some(folder) = &folder {
        runner = runner.with_store(folder.store(move |notice| voice.tell(notice)), Duty::Play);
    }
    match job.study.run(&runner) {
        Err(RunError::Recorded(records)) => Ok(records),
        Err(error) => Err(error),
        Ok(_) => {
            let stages = runner.ledger().stages;
            Err(unknown("stage", &stage.unwrap_or_default(), stages).at("--stage").into())
        }
    }
}
