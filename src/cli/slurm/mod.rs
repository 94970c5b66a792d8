//! `bellwether run --on slurm`
//!
//! Nothing is kept of what was submitted. The stored blocks say which shards are done and the
//! queue says which are under way, so the same command is right at any time.

mod passed;
mod queue;
mod scripts;

use std::collections::BTreeSet;

use anyhow::{anyhow, bail};
use clap::Args;
use passed::check_passed;
use queue::Queued;
use scripts::{Scripts, ranges};
use serde_json::json;

use super::job::Job;
use super::options::checked;
use super::{Status, output};
use crate::arena::RunError;
use crate::input::settings::Whole;
use crate::input::{Assignment, InputError};
use crate::store::Mode;

/// The highest task number that Slurm's default `MaxArraySize` allows.
const MAX_SHARDS: u16 = 1000;

#[derive(Args)]
#[command(next_help_heading = "Many machines")]
pub(super) struct SlurmOptions {
    /// Submit the run as job arrays; the same command later resubmits what is missing
    #[arg(
        long,
        value_name = "SCHEDULER",
        value_parser = ["slurm"],
        ignore_case = true,
        requires = "shards",
        conflicts_with = "deal"
    )]
    pub(super) on: Option<String>,
    /// Tasks in each stage's array, at most 1000
    #[arg(long, value_name = "N", requires = "on", allow_negative_numbers = true)]
    shards: Option<Assignment>,
    /// The most tasks that run at a time [default: as many as Slurm allows]
    #[arg(long, id = "at-once", value_name = "N", requires = "on", allow_negative_numbers = true)]
    at_once: Option<Assignment>,
    /// Print a shell script that submits the jobs, instead of submitting them
    #[arg(long, requires = "on")]
    print_scripts: bool,
    /// Given to a merge job: the stage that it must not submit again
    #[arg(long, requires = "on", hide = true)]
    after: Option<String>,
    /// Passed to sbatch as they are
    #[arg(last = true, value_name = "SBATCH OPTIONS", requires = "on")]
    passed: Vec<String>,
}

impl SlurmOptions {
    pub(super) fn run(&self, job: &Job) -> anyhow::Result<Status> {
        let shards =
            checked(&self.shards, &Whole(1..=MAX_SHARDS))?.expect("--on requires it").into();
        let at_once = checked(&self.at_once, &Whole(1..=MAX_SHARDS))?;
        check_passed(&self.passed)?;
        let folder = job.enter(Mode::Survey)?;
        let scripts = Scripts::new(job, shards, at_once, &self.passed)?;
        // The queue before the blocks, so that a task that ends meanwhile is seen in one of them.
        let queued = if self.print_scripts { Vec::new() } else { under_way(&scripts)? };
        let Some(mut gaps) = job.perform(&folder)?.1.gaps().cloned() else {
            if self.print_scripts {
                job.output.note("There is nothing to submit: every stage is complete.");
                return Ok(Status::Done);
            }
            drop(folder);
            let mut folder = job.enter(Mode::Merge)?;
            let (findings, run) = job.perform(&folder)?;
            run.gaps().map_or(Ok(()), |gaps| Err(anyhow!("{gaps}")))?;
            return job.publish(&mut folder, &findings, &run).map(|()| Status::Done);
        };
        gaps.check_divisible()?;
        // Otherwise tasks that always fail would be submitted for ever.
        if self.after.as_ref() == Some(&gaps.stage) {
            gaps.shards = Some(shards);
            bail!("{gaps}; the command that submitted this job resubmits what is missing");
        }
        std::fs::create_dir_all(&scripts.logs).map_err(RunError::in_file(&scripts.logs))?;
        let tasks = gaps.unfinished_shards(shards);
        if self.print_scripts {
            output::print(&scripts.printed(&gaps.stage, &tasks))?
        } else {
            submit(job, &scripts, &gaps.stage, tasks, &queued)?
        }
        Ok(Status::Done)
    }
}

/// The folder's jobs in the queue, which must be of the same plan.
fn under_way(scripts: &Scripts) -> anyhow::Result<Vec<Queued>> {
    let queued = queue::queued(&scripts.of_folder)?;
    let others = queued.iter().filter(|job| !job.name.starts_with(&scripts.of_plan));
    let others: BTreeSet<_> = others.map(|job| &*job.id).collect();
    let others: Vec<&str> = others.into_iter().collect();
    if !others.is_empty() {
        return Err(InputError::new(format!(
            "jobs for this folder with other --shards, --deals or --record are still in the queue; \
             wait for them, or `scancel {}`",
            others.join(" ")
        ))
        .into());
    }
    Ok(queued)
}

/// Submits those of `tasks` that are not in the queue, and leaves one merge waiting for them all.
fn submit(
    job: &Job,
    scripts: &Scripts,
    stage: &str,
    mut tasks: Vec<u64>,
    queued: &[Queued],
) -> anyhow::Result<()> {
    let named = |name: String| queued.iter().filter(move |queued| queued.name == name);
    let active: Vec<&Queued> = named(scripts.array_name(stage)).collect();
    tasks.retain(|&task| active.iter().all(|queued| queued.task != Some(task)));
    let mut arrays: BTreeSet<String> = active.iter().map(|task| task.id.clone()).collect();
    let mut array = None;
    if !tasks.is_empty() {
        let mut batch = scripts.array(stage, &tasks);
        // Slurm limits each array by itself, so two must not run side by side.
        if scripts.at_once.is_some() && !arrays.is_empty() {
            batch.options.push(after_any(&arrays));
        }
        let if_refused = "the array was not submitted; check the options, and that --shards is \
                          below the cluster's MaxArraySize";
        let id = queue::submit(&batch, if_refused)?;
        arrays.insert(array.insert(id).clone());
    }
    let waiting: Vec<&Queued> = named(scripts.merge_name()).filter(|job| job.pending).collect();
    let merge = match waiting.first() {
        Some(merge) if array.is_none() => merge.id.clone(),
        _ => {
            waiting.iter().try_for_each(|stale| queue::cancel(&stale.id))?;
            let mut batch = scripts.merge(stage);
            batch.options.push(after_any(&arrays));
            let if_refused = "the merge job was not submitted; the same command tries again";
            queue::submit(&batch, if_refused)?
        }
    };
    let submitted = match &array {
        Some(array) => format!("submitted shards {} as job {array}", ranges(&tasks)),
        None => "no shard is missing".to_owned(),
    };
    let earlier = match active.len() {
        0 => String::new(),
        tasks => format!(", with {tasks} already in the queue"),
    };
    let line = format!("Stage `{stage}`: {submitted}{earlier}. Job {merge} will merge them.");
    let summary = json!({
        "format": 1, "partial": true, "stage": stage, "submitted": tasks,
        "array_job": array, "merge_job": merge,
    });
    job.output.outcome(&line, &summary)?;
    if scripts.at_once.is_some() && !active.is_empty() {
        job.output.note("Tasks that were already in the queue keep the limit that they had.");
    }
    job.output.note(&format!("Logs will be in {}", scripts.logs.display()));
    Ok(())
}

/// After any end, not only a good one, so that the merge's log can name what is missing.
fn after_any(arrays: &BTreeSet<String>) -> String {
    let ids: Vec<_> = arrays.iter().cloned().collect();
    format!("--dependency=afterany:{}", ids.join(":"))
}
