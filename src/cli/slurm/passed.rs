//! The options that a user passes through to `sbatch`.

use crate::input::InputError;

const CHAIN: &str = "the chain of jobs depends on it";
const OTHER_CLUSTER: &str = "set SLURM_CLUSTERS, so that the queue is read there too";
const NO_JOB: &str = "it would submit nothing; see --print-scripts";

/// The options that cannot be passed, long and short, each with the reason.
const RESERVED: [(&str, Option<char>, &str); 11] = [
    ("array", Some('a'), "the shards are the array; to limit how many run, take --at-once N"),
    ("dependency", Some('d'), CHAIN),
    ("job-name", Some('J'), CHAIN),
    ("clusters", Some('M'), OTHER_CLUSTER),
    ("wrap", None, CHAIN),
    ("quiet", Some('Q'), "it hides the id of the job that the merge must wait for"),
    ("wait", Some('W'), "each merge job would wait for the next"),
    ("test-only", None, NO_JOB),
    ("help", Some('h'), NO_JOB),
    ("usage", None, NO_JOB),
    ("version", Some('V'), NO_JOB),
];

/// The variables that `sbatch` takes for `--array`, `--job-name`, `--wait` and `--clusters`. It has
/// none for the other [`RESERVED`] options. No job is submitted with one of them set.
pub(super) const RESERVED_VARIABLES: [&str; 4] =
    ["SBATCH_ARRAY_INX", "SBATCH_JOB_NAME", "SBATCH_WAIT", CLUSTERS];
const CLUSTERS: &str = "SBATCH_CLUSTERS";

/// Short options without a value, which another may follow in the same word, as in `-vQ`.
const SWITCHES: [char; 4] = ['H', 'O', 's', 'v'];

/// Refuses what would break the chain of jobs, in any spelling that `sbatch` takes.
pub(super) fn check_passed(passed: &[String]) -> Result<(), InputError> {
    let faults = passed.iter().enumerate().filter_map(|(at, word)| {
        let is_value = at > 0 && may_await_value(&passed[at - 1]);
        if word.contains('\n') {
            Some("an option for sbatch has a line break".to_owned())
        } else if word == "--" || !(word.starts_with('-') || is_value) {
            Some(format!("`{word}` is no option, so sbatch would not read those that follow it"))
        } else {
            let (name, _, reason) =
                RESERVED.iter().find(|&&(long, short, _)| spells(word, long, short))?;
            Some(format!("--{name} cannot be passed to sbatch: {reason}"))
        }
    });
    // The others can be ignored, but without this one the jobs would go to the wrong cluster.
    let clusters = std::env::var_os(CLUSTERS).filter(|clusters| !clusters.is_empty());
    let faults = faults.chain(clusters.map(|_| {
        format!("{CLUSTERS} stands for --clusters, which cannot be passed to sbatch: unset it, and {OTHER_CLUSTER}")
    }));
    InputError::any(faults.map(|fault| InputError::new(fault).at("--on slurm")))
}

/// `sbatch` takes any start of a long name that fits only one option.
fn spells(word: &str, name: &str, letter: Option<char>) -> bool {
    match word.strip_prefix("--") {
        Some(long) => long.split('=').next().is_some_and(|start| name.starts_with(start)),
        None => short(word).zip(letter).is_some_and(|(rest, letter)| rest.starts_with(letter)),
    }
}

fn may_await_value(word: &str) -> bool {
    match word.strip_prefix("--") {
        Some(long) => !long.contains('='),
        None => short(word).is_some_and(|rest| rest.len() == 1),
    }
}

/// A word of short options, from the first that is not one of [`SWITCHES`].
fn short(word: &str) -> Option<&str> {
    Some(word.strip_prefix('-')?.trim_start_matches(SWITCHES))
}
