//! The `bellwether` command, run as a user would run it.

mod advise;
mod advise_wooly;
mod assess;
mod balance;
#[cfg(unix)]
mod docs;
mod endings;
mod expansions;
mod experiments;
mod exploit;
mod flock;
mod grass;
mod house_rules;
#[cfg(unix)]
mod import;
mod input;
mod leaks;
#[cfg(unix)]
mod long_runs;
mod marks;
mod outside;
#[cfg(unix)]
mod outside_studies;
mod play;
mod released;
mod replay;
mod reports;
mod review;
mod revision;
mod seated_bots;
mod session;
mod train;
mod tune;
mod versus;
mod wooly;

use std::collections::BTreeMap;
use std::path::Path;

use assert_cmd::Command;

/// An empty folder to run commands in.
struct Sandbox(tempfile::TempDir);

/// What a command printed.
struct Printed {
    code: i32,
    stdout: String,
    stderr: String,
}

impl From<std::process::Output> for Printed {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().unwrap(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    /// `line` is split as a shell would split it.
    fn run(&self, line: &str) -> Printed {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bellwether"));
        let output = command
            .current_dir(self.path())
            .env("BELLWETHER_CACHE", self.path().join("cache"))
            .args(shell_words::split(line).unwrap())
            .output()
            .unwrap();
        Printed::from(output)
    }

    /// The stdout of a command that must succeed.
    fn ok(&self, line: &str) -> String {
        let printed = self.run(line);
        assert_eq!(printed.code, 0, "{line}\n{}", printed.stderr);
        printed.stdout
    }

    fn json(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// The stderr of a command that must be refused as bad input.
    fn refused(&self, line: &str) -> String {
        let printed = self.run(line);
        assert_eq!((printed.code, printed.stdout.as_str()), (2, ""), "{line}\n{}", printed.stderr);
        printed.stderr
    }

    /// Each command line must be refused with a message that holds its cause.
    fn assert_refusals(&self, cases: &[(&str, &str)]) {
        for (line, cause) in cases {
            let message = self.refused(line);
            assert!(message.contains(cause), "{line}: {message}");
        }
    }

    /// The summary, tables, charts and page in a results folder.
    fn results(&self, folder: &str) -> BTreeMap<String, String> {
        let names = self
            .path()
            .join(folder)
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let names = names.filter(|name| {
            [".csv", ".svg", ".html", "summary.json"].iter().any(|end| name.ends_with(end))
        });
        let read =
            |name: &String| std::fs::read_to_string(self.path().join(folder).join(name)).unwrap();
        let files: BTreeMap<_, _> = names.map(|name| (name.clone(), read(&name))).collect();
        assert!(files.contains_key("summary.json"), "{folder} holds no results");
        files
    }
}
