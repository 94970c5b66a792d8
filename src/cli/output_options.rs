//! What a command that works in a results folder prints.

use clap::Args;

use super::output;
use crate::report;
use crate::report::findings::Findings;
use crate::store::Notice;

#[derive(Args, Clone, Copy)]
pub(super) struct OutputOptions {
    /// Print summary.json instead of tables
    #[arg(long)]
    pub(super) json: bool,
    /// Show no progress or notes; results and warnings still appear
    #[arg(long, short)]
    pub(super) quiet: bool,
    /// Print what was tested and the other tables too, not only the answer and one table
    #[arg(long)]
    pub(super) verbose: bool,
}

impl OutputOptions {
    pub(super) fn note(self, line: &str) {
        if !self.quiet {
            output::note(line);
        }
    }

    pub(super) fn tell(self, notice: Notice) {
        match notice {
            Notice::Note(line) => self.note(&line),
            Notice::Warning(line) => output::note(&format!("warning: {line}")),
        }
    }

    pub(super) fn findings(self, findings: &Findings) -> anyhow::Result<()> {
        let printed = output::print(&if self.json {
            report::summary_json(findings)
        } else if self.verbose {
            report::terminal(findings)
        } else {
            report::brief(findings)
        });
        report::warnings(findings).lines().for_each(output::note);
        printed
    }

    /// For a run that ends without findings: the line on stdout, or with `--json` the `summary`.
    pub(super) fn outcome(self, line: &str, summary: &serde_json::Value) -> anyhow::Result<()> {
        output::print(&if self.json { format!("{summary:#}\n") } else { format!("{line}\n") })
    }
}
