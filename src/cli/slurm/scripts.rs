//! The two jobs of a stage: an array of shards, and the merge that follows it.

use std::path::{Path, PathBuf};

use anyhow::Context;
use shell_words::{join, quote};

use super::passed::RESERVED_VARIABLES;
use crate::arena::{RecordedGames, Recording};
use crate::cli::job::Job;
use crate::input::InputError;
use crate::store::EXPERIMENT_FILE;
use crate::store::files::short_hash;

/// What `sbatch` is given for one job.
pub(super) struct Batch {
    pub(super) options: Vec<String>,
    pub(super) script: String,
}

pub(super) struct Scripts {
    /// How the name of every job for this folder starts.
    pub(super) of_folder: String,
    /// The same, for these shards of this many deals.
    pub(super) of_plan: String,
    pub(super) logs: PathBuf,
    shards: u64,
    /// The most tasks that run at a time.
    pub(super) at_once: Option<u16>,
    /// The start of each script, up to the flags in which they differ.
    start: String,
    threads: Option<usize>,
    passed: Vec<String>,
}

impl Scripts {
    /// The job's folder must exist.
    pub(super) fn new(
        job: &Job,
        shards: u64,
        at_once: Option<u16>,
        passed: &[String],
    ) -> anyhow::Result<Self> {
        let folder = job.path.canonicalize().with_context(|| job.path.display().to_string())?;
        let program = match crate::cli::LAUNCHER.get() {
            Some(words) => words.clone(),
            None => vec![std::env::current_exe().context("cannot find this program's file")?],
        };
        let program = InputError::collect(program.iter().map(|word| text(word)))?;
        let here = text(&std::env::current_dir().context("cannot find the current folder")?)?;
        let file = text(&folder.join(EXPERIMENT_FILE))?;
        let out = text(&folder)?;
        // Spelt out, since a later run with other deals would change the stored experiment.
        let deals = job.study.resolved().table["deals"].to_string();
        let mut command = join(program) + " ";
        command += &join(["run", &file, "--out", &out, "--deals", &deals]);
        if let Some(Recording { path: record, games }) = &job.recording {
            if matches!(games, RecordedGames::All { force: true }) {
                command += " --force";
            }
            command += &format!(" {}", quote(&format!("--record={}", text(record)?)));
        }
        let of_folder = format!("bellwether-{}-", tag(&out));
        Ok(Self {
            of_plan: format!("{of_folder}{}-", tag(&format!("{shards} {command}"))),
            of_folder,
            logs: folder.join("slurm"),
            shards,
            at_once,
            // With `exec`, a signal meant for the script reaches the program.
            start: format!("#!/bin/sh\ncd {} || exit 1\nexec {command}", quote(&here)),
            threads: job.threads,
            passed: passed.to_vec(),
        })
    }

    pub(super) fn array_name(&self, stage: &str) -> String {
        format!("{}{}", self.of_plan, tag(stage))
    }

    pub(super) fn merge_name(&self) -> String {
        format!("{}merge", self.of_plan)
    }

    pub(super) fn array(&self, stage: &str, tasks: &[u64]) -> Batch {
        let allocated = || "\"${SLURM_CPUS_ON_NODE:-1}\"".to_owned();
        let threads = self.threads.map_or_else(allocated, |threads| threads.to_string());
        let mut options = self.options(&self.array_name(stage), "shard-%A_%a.log");
        let limit = self.at_once.map_or(String::new(), |tasks| format!("%{tasks}"));
        options.push(format!("--array={}{limit}", ranges(tasks)));
        let start = &self.start;
        let stage = quote(stage);
        let shards = self.shards;
        let script = format!(
            "{start} --stage={stage} --shard \"$SLURM_ARRAY_TASK_ID/{shards}\" --threads {threads}\n"
        );
        Batch { options, script }
    }

    /// It reports, or submits the next stage. The caller adds its dependency.
    pub(super) fn merge(&self, stage: &str) -> Batch {
        let start = &self.start;
        let stage = quote(stage);
        let shards = self.shards;
        let threads = self.threads.map_or(String::new(), |threads| format!(" --threads {threads}"));
        let limit = self.at_once.map_or(String::new(), |tasks| format!(" --at-once {tasks}"));
        let passed = join(&self.passed);
        let script = format!(
            "{start} --on slurm --shards {shards}{limit} --after={stage}{threads} -- {passed}\n"
        );
        Batch { options: self.options(&self.merge_name(), "merge-%j.log"), script }
    }

    /// The user's options come after the defaults, and so win over them.
    fn options(&self, name: &str, log: &str) -> Vec<String> {
        let logs = self.logs.to_string_lossy().replace('%', "%%");
        let defaults =
            [format!("--output={logs}/{log}"), "--open-mode=append".into(), "--requeue".into()];
        [&defaults[..], &self.passed, &["--parsable".to_owned(), format!("--job-name={name}")]]
            .concat()
    }

    /// A shell script that submits both jobs.
    pub(super) fn printed(&self, stage: &str, tasks: &[u64]) -> String {
        let array = self.array(stage, tasks);
        let merge = self.merge(stage);
        format!(
            "#!/bin/sh\nset -e\nunset {}\narray=$(sbatch {} <<'SCRIPT'\n{}SCRIPT\n)\n\
             sbatch {} --dependency=\"afterany:${{array%%;*}}\" <<'SCRIPT'\n{}SCRIPT\n",
            RESERVED_VARIABLES.join(" "),
            join(&array.options),
            array.script,
            join(&merge.options),
            merge.script,
        )
    }
}

/// A path as a script can hold it. In the name of a log, `sbatch` drops a backslash.
fn text(path: &Path) -> Result<String, InputError> {
    path.to_str().filter(|text| !text.contains(['\n', '\\'])).map(str::to_owned).ok_or_else(|| {
        let fault = "a path for Slurm must be UTF-8, with no backslash or line break";
        InputError::new(fault).at(path.display())
    })
}

fn tag(text: &str) -> String {
    short_hash(text)[..8].to_owned()
}

/// Rising numbers as `--array` takes them: `1-3,7`.
pub(super) fn ranges(tasks: &[u64]) -> String {
    let name = |run: &[u64]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    tasks.chunk_by(|a, b| a + 1 == *b).map(name).collect::<Vec<_>>().join(",")
}
