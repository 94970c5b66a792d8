//! `--dry-run`

use serde_json::json;

use super::job::Job;
use super::{Status, output};
use crate::arena::{DryRun, Workload};
use crate::report;
use crate::report::findings::{Findings, Table, row};
use crate::words::grouped;

/// Says what a job would play and how long that would take, and writes no file.
pub(super) fn run(job: &Job) -> anyhow::Result<Status> {
    let mut dry_run = DryRun::new(job.experiment.parameters.seed);
    job.study.plan_stages(&mut dry_run)?;
    let stages = &dry_run.workloads;
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = job.threads.unwrap_or(cores).min(cores);
    let seconds = |stage: &Workload| stage.seconds / stage.deals.clamp(1, threads as u64) as f64;
    let games = stages.iter().map(|stage| stage.games).fold(0, u64::saturating_add);
    let total: f64 = stages.iter().map(seconds).sum();
    let at_most = stages.iter().any(|stage| stage.at_most);
    let at_least = stages.iter().any(|stage| stage.at_least);
    if job.output.json {
        let stages = stages.iter().map(|stage| {
            let Workload { stage: name, deals, games, .. } = stage;
            json!({ "name": name, "deals": deals, "games": games, "seconds": seconds(stage) })
        });
        let summary = json!({
            "format": 1,
            "games": games,
            "games_is_upper_bound": at_most,
            "seconds": total,
            "seconds_is_lower_bound": at_least,
            "threads": threads,
            "stages": stages.collect::<Vec<_>>(),
        });
        output::print(&format!("{summary:#}\n"))?;
        return Ok(Status::Done);
    }
    let answer = format!(
        "This would play {}{} games, in {} on {threads} {}. Nothing was written.",
        if at_most { "at most " } else { "" },
        grouped(games),
        duration(total, at_least),
        if threads == 1 { "thread" } else { "threads" },
    );
    let rows = stages.iter().map(|stage| {
        row![&stage.stage, stage.deals, stage.games, duration(seconds(stage), stage.at_least)]
    });
    let table = Table::new("stages", "Stages")
        .note("Times come from a few deals played just now, and ignore deals already stored.")
        .text("stage", "Stage")
        .count("deals", "Deals")
        .count("games", "Games")
        .text("time", "Time")
        .rows(rows);
    let findings = Findings { answer: vec![answer], tables: vec![table], ..Findings::default() };
    output::print(&report::terminal(&findings))?;
    Ok(Status::Done)
}

fn duration(seconds: f64, at_least: bool) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    let unit = units.into_iter().find(|(length, _)| seconds >= 2.0 * length);
    let (length, unit) = unit.unwrap_or((1.0, "seconds"));
    match (at_least, (seconds / length).round() as u64) {
        (true, count) => format!("more than {} {unit}", grouped(count)),
        (false, 0 | 1) => "a second or so".to_owned(),
        (false, count) => format!("about {} {unit}", grouped(count)),
    }
}
