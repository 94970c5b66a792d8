//! `--record` and `--deal`

use std::path::{Path, PathBuf};

use clap::Args;

use super::job::Job;
use super::output_file::{Force, OutputFile};
use super::study::StudyOptions;
use super::{Status, output};
use crate::arena::{Ending, RecordedGames, Recording};
use crate::input::settings::Whole;
use crate::input::{Assignment, InputError, unknown};
use crate::store::Mode;
use crate::studies::{DEALS, Experiment, Question};

#[derive(Args)]
#[command(next_help_heading = "Records")]
pub(super) struct RecordOptions {
    /// Write the games of a match to this file, one a line, for `replay`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play and record only this deal, counted from 0; no results are written
    #[arg(long, value_name = "N", requires = "record", allow_negative_numbers = true)]
    deal: Option<Assignment>,
    #[command(flatten)]
    force: Force,
}

/// The recording of every game of `job`.
pub(super) fn all_games(path: &Path, job: &Job, force: Force) -> Result<Recording, InputError> {
    if !is_match(job) {
        let fault =
            "only a match can be recorded whole; of this study, `run --deal N` records one deal";
        return Err(InputError::new(fault).at("--record"));
    }
    recording(path, RecordedGames::All { force: force.force })
}

fn recording(path: &Path, games: RecordedGames) -> Result<Recording, InputError> {
    let refuse = |fault: String| InputError::new(fault).at(path.display());
    if path.is_dir() {
        return Err(refuse("this is a folder; name a file".to_owned()));
    }
    let made = std::fs::create_dir_all(path.parent().unwrap_or(path));
    made.map_err(|error| refuse(format!("cannot make its folder: {error}")))?;
    Ok(Recording { path: path.to_owned(), games })
}

fn is_match(job: &Job) -> bool {
    matches!(job.experiment.question, Question::Match(_))
}

impl RecordOptions {
    /// The job, which records all its games if that is asked for.
    pub(super) fn job(
        &self,
        options: &StudyOptions,
        experiment: Experiment,
    ) -> Result<Job, InputError> {
        let job = options.job(experiment)?;
        let recording = self.record.as_ref().map(|path| all_games(path, &job, self.force));
        Ok(Job { recording: recording.transpose()?, ..job })
    }

    /// Runs the experiment, or only the deal asked for.
    pub(super) fn run(
        &self,
        options: &StudyOptions,
        experiment: Experiment,
        stage: Option<String>,
    ) -> anyhow::Result<Status> {
        let Some((path, deal)) = self.record.as_ref().zip(self.deal.as_ref()) else {
            if stage.is_some() {
                return Err(InputError::new("it needs --shard or --deal").at("--stage").into());
            }
            return self.job(options, experiment)?.play();
        };
        let deal = deal.read(&Whole(0..=*DEALS.0.end() - 1))?.unsigned_abs();
        let file = OutputFile::unsealed(path, self.force)?;
        let mut job = options.job(experiment)?;
        if stage.is_some() && is_match(&job) {
            return Err(InputError::new("a match has only one stage").at("--stage").into());
        }
        job.recording =
            Some(recording(path, RecordedGames::OneDeal { stage: stage.clone(), deal })?);
        // A later stage depends on those before it, which come from the results folder or are played.
        let run = match stage {
            Some(_) => job.perform(&job.enter(Mode::Play)?)?.1,
            None => {
                let runner = job.runner(Some(1))?;
                job.study.play(&runner).map(|_| runner.summary())?
            }
        };
        match &run.ending {
            Some(Ending::Recorded(records)) => file.write(records)?,
            Some(_) => return Ok(Status::Interrupted),
            None => {
                let fault = unknown("stage", &stage.unwrap_or_default(), run.stage_names());
                return Err(fault.at("--stage").into());
            }
        }
        output::print(&format!("The games of deal {deal} are in {}\n", path.display()))?;
        Ok(Status::Done)
    }
}
