//! The check of short forks against longer ones and against the end.

use crate::report::findings::{Findings, Table, Value, row};
use crate::studies::flock::{Check, Gained, Group, Lengths, Rung};
use crate::words::{Unit, grouped};

pub(super) fn length(rung: Rung) -> String {
    rung.turns().map_or("to the end".to_owned(), |turns| format!("{turns} turns"))
}

pub(super) fn add(lengths: &Lengths, findings: &mut Findings) {
    if !lengths.were_tried() {
        return;
    }
    let checks = lengths.checks();
    let named = |rung: Rung| Value::named(&rung.key(), &length(rung));
    let rows = checks.iter().map(|&Check { group, shorter, longer, difference, is_used }| {
        let Gained { cases, margin, win_chance, .. } = difference;
        let used = if is_used { "yes" } else { "no" };
        row![group.name(), named(shorter), used, named(longer), cases, margin, win_chance]
    });
    let table = Table::new("lengths", "Short forks against longer ones")
        .note(format!(
            "The gain by the longer lines, less that by the shorter, on {} deals of their own. The \
             intervals for one length hold at once with 99.5% confidence.",
            grouped(lengths.deals)
        ))
        .off_terminal()
        .text("forks", "Forks of")
        .text("length", "Length")
        .text("used", "Used")
        .text("against", "Against")
        .count("cases", "Cases")
        .estimate("margin", "Margin", Unit::POINTS.signed())
        .estimate("win_chance", "Win chance", Unit::PERCENT.signed())
        .rows(rows);
    findings.summary["lengths"] = table.json();
    findings.tables.push(table);
    findings.details.push(summary(lengths, &checks));
    findings.method.push(
        "A short fork stops after 8 or 16 turns, where a network forecasts the rest; near the \
         end it is played out. Each kind of fork takes the shortest length that no longer one is \
         shown to differ from by more than 0.1 points, or else goes to the end. Intervals are widened for a bias of \
         twice the difference to the next length, with the doubt in that. This covers the bias if \
         each doubling of a line at least halves it, which the check against the end tests."
            .to_owned(),
    );
}

fn summary(lengths: &Lengths, checks: &[Check]) -> String {
    let rungs = Group::FLOCKS.map(|group| lengths.rung(group));
    let played =
        |rung: Rung| format!("{}{}", if rung == Rung::End { "" } else { "for " }, length(rung));
    let mut text = if rungs.iter().all(|&rung| rung == rungs[0]) {
        format!("Forks were played {}.", played(rungs[0]))
    } else {
        let each = Group::FLOCKS
            .map(|group| format!("{} ({})", played(lengths.rung(group)), group.name()));
        format!("Forks were played {}.", crate::words::list(&each))
    };
    let is_wanted = |check: &&Check| {
        check.group == Group::AnyFlock && check.is_used && check.longer == Rung::End
    };
    if let Some(check) = checks.iter().find(is_wanted) {
        text += &format!(
            " Playing on from {} to the end changes the gain from growing by {} points.",
            length(check.shorter),
            Unit::POINTS.signed().estimate(&check.difference.margin)
        );
    }
    text
}
