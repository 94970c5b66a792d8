//! The command line: one file for each command, which only parses and prints.

mod advise;
mod assess;
mod bench;
mod dry_run;
mod exploit;
mod flock;
mod import;
mod job;
mod list;
mod merge;
mod options;
mod output;
mod output_file;
mod output_options;
#[cfg(feature = "server")]
mod play;
mod record;
mod replay;
mod report;
mod review;
mod run;
mod signals;
mod slurm;
mod study;
mod train;
mod tune;
mod versus;
mod wildcards;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;

use clap::{CommandFactory, Parser, Subcommand};

use crate::arena::RunError;
use crate::input::InputError;

/// Self-play and strategy evaluation for Carcassonne with Sheep & Shepherds, and Wooly Bully.
#[derive(Parser)]
#[command(name = "bellwether", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Flock(flock::Arguments),
    Advise(Box<advise::Arguments>),
    #[cfg(feature = "server")]
    Play(play::Arguments),
    Review(review::Arguments),
    Import(import::Arguments),
    Match(versus::Arguments),
    Exploit(exploit::Arguments),
    Assess(assess::Arguments),
    Run(run::Arguments),
    Merge(merge::Arguments),
    Report(report::Arguments),
    Replay(replay::Arguments),
    Train(train::Arguments),
    Tune(tune::Arguments),
    List(list::Arguments),
    Bench(bench::Arguments),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  bellwether completions bash > ~/.local/share/bash-completion/completions/bellwether"
    )]
    Completions {
        /// The shell that will read the script
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// How a command ended, if not with an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// A check failed or a run broke.
    Failed = 1,
    BadInput = 2,
    Interrupted = 130,
}

impl Command {
    fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Flock(arguments) => arguments.run(),
            Self::Advise(arguments) => arguments.run(),
            #[cfg(feature = "server")]
            Self::Play(arguments) => arguments.run(),
            Self::Review(arguments) => arguments.run(),
            Self::Import(arguments) => arguments.run(),
            Self::Match(arguments) => arguments.run(),
            Self::Exploit(arguments) => arguments.run(),
            Self::Assess(arguments) => arguments.run(),
            Self::Run(arguments) => arguments.run(),
            Self::Merge(arguments) => arguments.run(),
            Self::Report(arguments) => arguments.run(),
            Self::Replay(arguments) => arguments.run(),
            Self::Train(arguments) => arguments.run(),
            Self::Tune(arguments) => arguments.run(),
            Self::List(arguments) => arguments.run(),
            Self::Bench(arguments) => arguments.run(),
            Self::Completions { shell } => {
                let mut command = Arguments::command();
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut command, "bellwether", &mut script);
                output::print(&String::from_utf8_lossy(&script))?;
                Ok(Status::Done)
            }
        }
    }
}

/// Runs the `bellwether` command with the arguments of this process.
pub fn run_command_line() -> ExitCode {
    ExitCode::from(run(std::env::args_os()))
}

/// The words that start this command again, unless it is the program of this process.
static LAUNCHER: OnceLock<Vec<PathBuf>> = OnceLock::new();

/// Runs the command inside another program, which `launcher` starts, and gives the exit code. It
/// takes over that program's signals, and may end its process.
pub fn run_as_program(launcher: Vec<PathBuf>, arguments: Vec<OsString>) -> u8 {
    LAUNCHER.get_or_init(|| launcher);
    run(["bellwether".into()].into_iter().chain(arguments))
}

fn run(arguments: impl Iterator<Item = OsString>) -> u8 {
    let status = Arguments::parse_from(arguments).command.run().unwrap_or_else(|error| {
        format!("{error:#}").lines().for_each(|line| output::note(&format!("error: {line}")));
        let bad_input =
            error.is::<InputError>() || matches!(error.downcast_ref(), Some(RunError::Input(_)));
        if bad_input { Status::BadInput } else { Status::Failed }
    });
    signals::die_if_ctrl_c();
    status as u8
}
