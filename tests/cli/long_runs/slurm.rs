//! With stand-ins for Slurm's commands. `.ci/slurm` uses the real ones.

use super::*;

/// Keeps each job as `jobs/ID.options` and `jobs/ID.sh`.
const SBATCH: &str = r#"mkdir -p jobs; id=$(($(ls jobs | wc -l) / 2 + 1))
printf '%s\n' "$@" > jobs/$id.options; cat > jobs/$id.sh; echo "$id;cluster""#;
/// Prints the file `queue`, or its lines with the states that are asked for.
const SQUEUE: &str = r#"states=$(printf '%s\n' "$@" | sed -n 's/^--states=//p' | tr , '|')
grep -E "${states:-.}" queue || true"#;
const SUBMIT: &str = r#""$0" run m.toml --on slurm --shards 3 --out "it's 100% \$(mine)""#;
const FOLDER: &str = "it's 100% $(mine)";

fn cluster() -> Sandbox {
    let sandbox = Sandbox::with_match();
    for (name, script) in
        [("sbatch", SBATCH), ("squeue", SQUEUE), ("scancel", "echo $1 >> cancelled")]
    {
        sandbox.write(&format!("bin/{name}"), &format!("#!/bin/sh\n{script}\n"));
    }
    sandbox.write("queue", "");
    assert_eq!(sandbox.shell("chmod +x bin/*").code, 0);
    sandbox
}

impl Sandbox {
    fn shell_ok(&self, script: &str) -> String {
        let printed = self.shell(script);
        assert_eq!(printed.code, 0, "{script}\n{}", printed.stderr);
        printed.stdout
    }

    /// The value of one of a job's options.
    fn option(&self, job: u32, name: &str) -> String {
        let options = self.text(&format!("jobs/{job}.options"));
        options.lines().find_map(|line| line.strip_prefix(&format!("{name}="))).unwrap().to_owned()
    }

    fn task(&self, job: u32, task: u32) {
        self.shell_ok(&format!("SLURM_ARRAY_TASK_ID={task} sh jobs/{job}.sh"));
    }
}

#[test]
fn the_same_command_resubmits_only_what_is_neither_stored_nor_queued() {
    let sandbox = cluster();
    let submit = format!("{SUBMIT} -- --time=5 '--comment=two words'");
    sandbox.shell_ok(&submit);
    assert_eq!(
        [sandbox.option(1, "--array"), sandbox.option(2, "--dependency")],
        ["1-3", "afterany:1"]
    );
    assert_eq!([1, 2].map(|job| sandbox.option(job, "--comment")), ["two words"; 2]);
    assert_says(&sandbox.option(1, "--output"), "100%% $(mine)/slurm/");
    sandbox.task(1, 1);
    let [array, merge] = [1, 2].map(|job| sandbox.option(job, "--job-name"));
    sandbox.write(
        "queue",
        &format!("1 3 RUNNING {array}\n2 N/A PENDING {merge}\n9 2 RUNNING other\n"),
    );
    assert_says(&sandbox.shell(&format!("{SUBMIT} --deals 99")).stderr, "`scancel 1 2`");
    sandbox.shell_ok(&submit);
    assert_eq!(
        [sandbox.option(3, "--array"), sandbox.option(4, "--dependency")],
        ["2", "afterany:1:3"]
    );
    assert_eq!(sandbox.text("cancelled"), "2\n");
    sandbox.write(
        "queue",
        &format!("1 3 RUNNING {array}\n3 2 PENDING {array}\n4 N/A PENDING {merge}\n"),
    );
    assert_says(&sandbox.shell_ok(&submit), "no shard is missing");
    sandbox.write("queue", "");
    sandbox.task(1, 3);
    let early = sandbox.shell("sh jobs/4.sh");
    assert_says(&early.stderr, "(shard 2/3)");
    assert!(early.code == 1 && !sandbox.path().join("jobs/5.sh").exists());
    sandbox.task(3, 2);
    assert_eq!(sandbox.shell_ok("sh jobs/4.sh"), sandbox.ok("run m.toml --out plain"));
    assert_eq!(sandbox.results(FOLDER), sandbox.results("plain"));
}

#[test]
fn a_task_counts_as_queued_in_any_state_before_its_end() {
    let sandbox = cluster();
    sandbox.shell_ok(SUBMIT);
    let [array, merge] = [1, 2].map(|job| sandbox.option(job, "--job-name"));
    let tasks = format!("1 1 STOPPED {array}\n1 2 REQUEUE_HOLD {array}\n1 3 SIGNALING {array}\n");
    sandbox.write("queue", &format!("{tasks}2 N/A PENDING {merge}\n"));
    assert_says(&sandbox.shell_ok(SUBMIT), "no shard is missing");
    assert!(!sandbox.path().join("jobs/3.sh").exists());
}

#[test]
fn the_limit_on_running_tasks_holds_for_resubmitted_shards_and_later_stages() {
    let sandbox = cluster();
    sandbox.write("m.toml", "study = 'flock'\nup_to = 2\ndeals = 3");
    let submit = format!("{SUBMIT} --at-once 2");
    sandbox.shell_ok(&submit);
    assert_eq!(sandbox.option(1, "--array"), "1-3%2");
    assert!(!sandbox.text("jobs/2.options").contains("--array"));
    sandbox.write("queue", &format!("1 3 RUNNING {}\n", sandbox.option(1, "--job-name")));
    sandbox.shell_ok(&submit);
    assert_eq!(
        ["--array", "--dependency"].map(|name| sandbox.option(3, name)),
        ["1-2%2", "afterany:1"]
    );
    sandbox.write("queue", "");
    (1..=3).for_each(|task| sandbox.task(1, task));
    sandbox.shell_ok("sh jobs/4.sh");
    assert_eq!(sandbox.option(5, "--array"), "1-3%2");
}

#[test]
fn harmless_options_pass_and_harmful_defaults_do_not() {
    let sandbox = cluster();
    sandbox.write("bin/sbatch", &format!("#!/bin/sh\nenv >> seen\n{SBATCH}\n"));
    let options = "-pQuad -vA dept --time 5 --wait-all-nodes=1 --cluster-constraint=x --qos=a -H";
    let harmful = "SBATCH_ARRAY_INX=1-2 SBATCH_JOB_NAME=mine SBATCH_WAIT=1";
    let submit = format!("export {harmful} SBATCH_ACCOUNT=mine; {SUBMIT}");
    sandbox.shell_ok(&format!("{submit} -- {options}"));
    sandbox.shell_ok(&format!("{submit} --print-scripts | sh"));
    let seen = sandbox.text("seen");
    assert_eq!(["SBATCH_ACCOUNT", "SBATCH_"].map(|name| seen.matches(name).count()), [4, 4]);
}

#[test]
fn another_cluster_is_taken_only_from_the_variable_that_the_queue_obeys_too() {
    let sandbox = cluster();
    for flags in ["", "--print-scripts"] {
        let refused = sandbox.shell(&format!("SBATCH_CLUSTERS=far {SUBMIT} {flags}"));
        assert_says(&refused.stderr, "SBATCH_CLUSTERS stands for --clusters");
        assert_says(&refused.stderr, "set SLURM_CLUSTERS");
        assert!(refused.code == 2 && !sandbox.path().join("jobs").exists());
    }
    sandbox.shell_ok(&format!("SBATCH_CLUSTERS= SLURM_CLUSTERS=far {SUBMIT}"));
}

#[test]
fn a_job_without_an_id_is_not_said_to_be_unsubmitted() {
    let sandbox = cluster();
    sandbox.write("bin/sbatch", "#!/bin/sh\necho Accepted\n");
    let told = sandbox.shell(SUBMIT).stderr;
    assert!(told.contains("may be in the queue") && !told.contains("not submitted"), "{told}");
}

#[test]
fn the_printed_script_submits_the_same_jobs() {
    let sandbox = cluster();
    sandbox.shell_ok(&format!("{SUBMIT} --record g.jsonl --print-scripts -- -p 'a b' > submit.sh"));
    assert!(!sandbox.path().join("jobs").exists());
    sandbox.shell_ok(&format!(
        "sh submit.sh && mv jobs printed && {SUBMIT} --record g.jsonl -- -p 'a b'"
    ));
    sandbox.shell_ok("diff -r jobs printed");
    (1..=3).for_each(|task| sandbox.task(1, task));
    sandbox.shell_ok("sh jobs/2.sh");
    assert_eq!(sandbox.text("g.jsonl").lines().count(), 90);
}

#[test]
fn what_slurm_cannot_do_is_refused_before_any_job() {
    let sandbox = cluster();
    for (flags, cause) in [
        ("--on slurm", "--shards"),
        ("--shards 2", "--on"),
        ("--on slurm --shards 1001", "from 1 to 1000"),
        ("--on slurm --shards 2 --shard 1/2", "--shard"),
        ("--on slurm --shards 2 -- --array=1-9", "--array cannot be passed"),
        ("--on slurm --shards 2 -- --arr=1-2%1", "take --at-once N"),
        ("--on slurm --shards 2 -- --dep afterok:1", "--dependency cannot be passed"),
        ("--on slurm --shards 2 -- --quiet", "--quiet cannot be passed"),
        ("--on slurm --shards 2 -- -vQ", "--quiet cannot be passed"),
        ("--on slurm --shards 2 -- -Ha1-2", "--array cannot be passed"),
        ("--on slurm --shards 2 -- --wait", "--wait cannot be passed"),
        ("--on slurm --shards 2 -- --test", "--test-only cannot be passed"),
        ("--on slurm --shards 2 -- --time=5 job.sh", "`job.sh` is no option"),
        ("--on slurm --shards 2 --at-once 0", "from 1 to 1000"),
        ("--at-once 2", "--on"),
        ("--on slurm --shards 2 -- -Jmine", "--job-name cannot be passed"),
    ] {
        let printed = sandbox.shell(&format!("\"$0\" run m.toml {flags}"));
        assert_says(&printed.stderr, cause);
        assert!(printed.code == 2 && !sandbox.path().join("jobs").exists(), "{flags}");
    }
    assert_says(&sandbox.shell(&format!("PATH=/nowhere {SUBMIT}")).stderr, "cannot run `squeue`");
    sandbox.write("bin/sbatch", "#!/bin/sh\necho 'Invalid account' >&2; exit 1\n");
    let refused = sandbox.shell(SUBMIT);
    assert!(refused.code == 1 && refused.stderr.contains("Invalid account"), "{}", refused.stderr);
}
