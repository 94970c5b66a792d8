//! The one path from an experiment to its answer.

use std::path::Path;

use clap::Args;

use super::options::{GameOptions, RunOptions};
use super::{Status, output};
use crate::arena::Runner;
use crate::input::InputError;
use crate::report;
use crate::studies::findings::Findings;
use crate::studies::{Experiment, claim_folder};

/// The flags of every command that runs an experiment.
#[derive(Args)]
pub(super) struct StudyOptions {
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    run: RunOptions,
}

impl StudyOptions {
    pub(super) fn apply(&self, experiment: &mut Experiment) -> Result<(), InputError> {
        self.game.apply(experiment)?;
        self.run.apply(experiment)
    }

    pub(super) fn run(&self, mut experiment: Experiment) -> anyhow::Result<Status> {
        let options = &self.run;
        self.apply(&mut experiment)?;
        let runner = Runner::new(experiment.seed, options.threads()?, !options.quiet)?;
        let study = experiment.prepare()?;
        let local = || Path::new("results/local").join(study.resolved().folder_name());
        let folder = options.out.clone().unwrap_or_else(local);
        claim_folder(&folder, study.resolved())?;
        let findings = study.run(&runner.in_folder(&folder))?;
        // Printed first, so that a full disk does not take the answer with it.
        let printed = output::print(&match options.json {
            true => report::summary_json(&findings),
            false => report::terminal(&findings),
        });
        report::warnings(&findings).lines().for_each(output::note);
        report::write_folder(&findings, &folder)?;
        if !options.quiet {
            if let Some(timings) = study.timings() {
                let tables = vec![timings];
                output::note(&format!(
                    "\n{}",
                    report::terminal(&Findings { tables, ..Findings::default() })
                ));
            }
            output::note(&format!("Results are in {}", folder.display()));
        }
        printed.map(|()| if findings.partial { Status::Interrupted } else { Status::Done })
    }
}
