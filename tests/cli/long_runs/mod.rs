//! Runs that are stopped, resumed, extended, split and merged.

mod folder;
mod resume;
mod shards;
mod slurm;
mod stages;

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::{Printed, Sandbox};

const MATCH: &str = "study = 'match'\nbots = ['random', 'random']\nsets = 'base'\ndeals = 90";

/// A command in the background. It does not outlive its test.
struct Running(Child);

impl Running {
    fn signal(&self, name: &str) {
        let line = format!("kill -s {name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
    }

    /// As a shell shows it.
    fn code(&mut self) -> Option<i32> {
        let status = self.0.wait().unwrap();
        status.code().or(status.signal().map(|signal| 128 + signal))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Sandbox {
    /// With a small match in `m.toml`.
    fn with_match() -> Self {
        let sandbox = Self::new();
        sandbox.write("m.toml", MATCH);
        sandbox
    }

    fn start(&self, line: &str) -> Running {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bellwether"));
        command.current_dir(self.path()).args(shell_words::split(line).unwrap());
        Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    /// Runs shell commands, in which `$0` is the program, with the sandbox's `bin` first in PATH.
    fn shell(&self, script: &str) -> Printed {
        let script = format!("PATH=\"$PWD/bin:$PATH\"; {script}");
        let mut command = Command::new("sh");
        command.current_dir(self.path()).args(["-c", &script, env!("CARGO_BIN_EXE_bellwether")]);
        Printed::from(command.output().unwrap())
    }

    /// The stderr of a command that must end with `code`.
    fn told(&self, code: i32, line: &str) -> String {
        let printed = self.run(line);
        assert_eq!(printed.code, code, "{line}\n{}", printed.stderr);
        printed.stderr
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    fn summary(&self, folder: &str) -> serde_json::Value {
        serde_json::from_str(&self.text(&format!("{folder}/summary.json"))).unwrap()
    }

    fn blocks(&self, folder: &str) -> Vec<PathBuf> {
        let inside =
            |path: &Path| path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
        let stages = inside(&self.path().join(folder).join("blocks/stages"));
        let mut files: Vec<PathBuf> = stages.flat_map(|stage| inside(&stage)).collect();
        files.retain(|file| file.extension().is_some_and(|ending| ending == "jsonl"));
        files.sort();
        files
    }

    /// Starts a run and waits for its first checkpoint.
    fn under_way(&self, line: &str, folder: &str) -> Running {
        let before = self.blocks(folder);
        let started = Instant::now();
        let mut running = self.start(&format!("{line} --threads 1 --out {folder}"));
        while self.blocks(folder) == before && running.0.try_wait().unwrap().is_none() {
            assert!(started.elapsed() < Duration::from_secs(120), "{line}: no checkpoint");
            std::thread::sleep(Duration::from_millis(5));
        }
        running
    }
}

#[track_caller]
fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "expected `{words}` in:\n{text}");
}
