//! `--record` and `--deal`

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::flag;
use super::study::StudyOptions;
use super::{Status, output};
use crate::input::InputError;
use crate::input::settings::Whole;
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
        return Err(InputError::new("only a match can be recorded").at("--record").into());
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
    ) -> anyhow::Result<Status> {
        let Some(path) = &self.record else { return options.run(experiment) };
        let deals = Whole(0..=*DEALS.0.end() - 1);
        let deal = self.deal.as_ref().map(|deal| flag("deal", deal).read(&deals)).transpose()?;
        record_to(path, &mut experiment)?;
        let Some(deal) = deal else { return options.run(experiment) };
        options.apply(&mut experiment)?;
        output::save(path, &experiment.prepare()?.record_deal(deal.unsigned_abs())?)?;
        output::print(&format!("The games of deal {deal} are in {}\n", path.display()))?;
        Ok(Status::Done)
    }
}
