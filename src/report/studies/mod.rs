//! The results of each study, put into words, tables and charts.

mod assess;
mod balance;
pub(crate) mod bench;
mod conditions;
mod exploit;
mod flock;
mod measures;
mod strength;
mod training;
mod tuning;
pub(crate) mod versus;

pub(crate) use conditions::conditions;

use super::findings::Findings;
use crate::studies::{Resolved, Results};

/// The command that reproduces a report, run in its folder.
const RERUN: &str = "bellwether run experiment.toml";

pub(crate) fn findings(results: &Results, resolved: &Resolved) -> Findings {
    let mut findings = match results {
        Results::Match(standings) => versus::findings(standings, resolved),
        Results::Flock(results) => flock::findings(results, resolved),
        Results::Exploit(results) => exploit::findings(results, resolved),
        Results::Tune(results) => tuning::findings(results, resolved),
        Results::Train(results) => training::findings(results, resolved),
        Results::Balance(results) => balance::findings(results, resolved),
        Results::Assess(results) => assess::findings(results, resolved),
    };
    conditions::tell_of_bots(resolved, &mut findings);
    Findings { command: RERUN.to_owned(), ..findings }
}
