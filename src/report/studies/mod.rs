//! The results of each study, put into words, tables and charts.

mod assess;
mod balance;
mod conditions;
mod measures;
mod strength;
pub(crate) mod versus;

pub(crate) use conditions::conditions;

use super::findings::Findings;
use crate::studies::{Resolved, Results};
pub(crate) use crate::words::changed_rules;

/// The command that reproduces a report, run in its folder.
const RERUN: &str = "bellwether run experiment.toml";

pub(crate) fn findings(results: &Results, resolved: &Resolved) -> Findings {
    let mut findings = match results {
        Results::Match(standings) => versus::findings(standings, resolved),
        Results::Flock(findings) => Findings::clone(findings),
        Results::Exploit(findings) => Findings::clone(findings),
        Results::Tune(findings) => Findings::clone(findings),
        Results::Train(findings) => Findings::clone(findings),

        Results::Balance(results) => balance::findings(results, resolved),
        Results::Assess(results) => assess::findings(results, resolved),
    };
    conditions::tell_of_bots(resolved, &mut findings);
    Findings { command: RERUN.to_owned(), ..findings }
}
