//! Slurm's own commands.

use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, bail};

use super::passed::RESERVED_VARIABLES;
use super::scripts::Batch;
use crate::input::InputError;

/// A job, or one task of an array, that has not ended.
pub(super) struct Queued {
    /// For a task, that of its array.
    pub(super) id: String,
    pub(super) task: Option<u64>,
    pub(super) pending: bool,
    pub(super) name: String,
}

/// The user's jobs whose names start with `prefix`, apart from the one that this process is in.
pub(super) fn queued(prefix: &str) -> anyhow::Result<Vec<Queued>> {
    // Without `--states` it lists every job that has not ended, whatever its state is called.
    let arguments = ["--me", "--all", "--array", "--noheader", "--format=%F %K %T %j"];
    let own = std::env::var("SLURM_JOB_ID").ok();
    let read = |line: &str| {
        let [id, task, state, name] = line.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let id = id.to_owned();
        let name = name.to_owned();
        Some(Queued { id, task: task.parse().ok(), pending: state == "PENDING", name })
    };
    let ours = |job: &Queued| job.name.starts_with(prefix) && Some(&job.id) != own.as_ref();
    Ok(call("squeue", &arguments, "")?.lines().filter_map(read).filter(ours).collect())
}

/// Returns the job's id. `if_refused` is what to say if `sbatch` fails.
pub(super) fn submit(batch: &Batch, if_refused: &'static str) -> anyhow::Result<String> {
    let printed = call("sbatch", &batch.options, &batch.script).context(if_refused)?;
    // With `--parsable` it is `ID` or `ID;CLUSTER`, after whatever the site's plugins print.
    let ids = printed.lines().filter_map(|line| line.trim().split(';').next());
    let id = ids.rev().find(|id| id.parse::<u64>().is_ok()).map(str::to_owned);
    let advice = "the job may be in the queue, where the same command will find it";
    id.with_context(|| format!("sbatch printed no job id, but `{}`; {advice}", printed.trim()))
}

pub(super) fn cancel(id: &str) -> anyhow::Result<()> {
    call("scancel", &[id], "").map(drop)
}

/// Returns its stdout. Its stderr goes to the user.
fn call(program: &str, arguments: &[impl AsRef<str>], input: &str) -> anyhow::Result<String> {
    let mut command = Command::new(program);
    command.args(arguments.iter().map(AsRef::as_ref)).stdin(Stdio::piped()).stdout(Stdio::piped());
    // A user's defaults for squeue could hide jobs, which would then be submitted twice, and those
    // for scancel could spare a stale merge.
    let is_default = |name: &str| {
        name.starts_with("SQUEUE_")
            || name.starts_with("SCANCEL_")
            || RESERVED_VARIABLES.contains(&name)
    };
    let variables = std::env::vars_os().map(|(name, _)| name);
    for name in variables.filter(|name| is_default(&name.to_string_lossy())) {
        command.env_remove(name);
    }
    let mut child = command.spawn().map_err(|error| {
        InputError::new(format!(
            "--on slurm: cannot run `{program}`: {error}; run this on a cluster's login node, or \
             add --print-scripts"
        ))
    })?;
    // A program that ends without reading its input says why through its status.
    let _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().with_context(|| format!("cannot wait for {program}"))?;
    if !output.status.success() {
        bail!("{program} failed ({})", output.status);
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
