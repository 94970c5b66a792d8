//! Wins and margins, as every report on bots gives them.

use crate::games::phrases;
use crate::migrate;
use crate::report::findings::{Axis, Chart, Plot, Series, TOO_FEW, opening};
use crate::stats::{Comparison, Estimate, Verdict};
use crate::studies::duel::Trial;
use crate::studies::performance::Strength;
use crate::words::{Unit, counted, rough, rough_limit};

/// A dot and its interval for each label.
pub(super) fn intervals(rows: Vec<(String, Estimate)>) -> Plot {
    let (labels, values): (_, Vec<Estimate>) = rows.into_iter().unzip();
    Plot::Intervals { labels, series: vec![Series::new("", values)] }
}

pub(super) fn wins_chart(stem: &str, title: &str, plot: Plot, players: usize) -> Chart {
    Chart::new(stem, title, Axis::new("Share of games won", Unit::PERCENT), plot)
        .reference(1.0 / players as f64, "even share")
}

pub(super) fn margin_chart(stem: &str, title: &str, plot: Plot) -> Chart {
    Chart::new(stem, title, Axis::new("Points ahead of the rivals", Unit::POINTS.signed()), plot)
        .reference(0.0, "level")
}

/// How `subject`, a new bot, did against the one that it started from: an opening sentence, and
/// its figures with their intervals.
pub(super) fn against_start(
    subject: &str,
    start: &str,
    trial: &Trial,
    players: usize,
) -> Vec<String> {
    let Strength { win_rate, margin } = trial.strength;
    let size = rough(margin.mean.unwrap_or(0.0));
    let wins = Unit::PERCENT.mean(&win_rate);
    let lead = format!("by about {size} points a game, and wins {wins} of games");
    let wording = |start: &str| match Comparison::POINTS.direction(&margin) {
        Verdict::Higher => format!("{subject} is stronger than {start} {lead}."),
        Verdict::Lower => format!("{subject} is weaker than {start} {lead}."),
        Verdict::Close | Verdict::Identical => format!(
            "{subject} cannot be told from {start}: any difference is within {} points a game.",
            rough_limit(Comparison::POINTS.bound([margin]).unwrap_or(0.0))
        ),
        Verdict::Undecided => {
            format!("{TOO_FEW} whether {} is stronger than {start}.", subject.to_lowercase())
        }
    };
    let figures = format!(
        "On {} it wins {} of games, where an even share is {}, with a margin of {} points.",
        counted(trial.deals, "fresh deal"),
        Unit::PERCENT.estimate(&win_rate),
        Unit::PERCENT.number(1.0 / players as f64),
        Unit::POINTS.signed().estimate(&margin),
    );
    vec![opening(trial.partial, [wording(&phrases::bot(start)), wording("its start")]), figures]
}

/// The name and text of a bot file with these `keys`.
pub(super) fn bot_file(name: &str, about: &str, keys: &toml::Table) -> (String, String) {
    let about = toml::Value::from(about);
    (name.to_owned(), format!("{}about = {about}\n{keys}", migrate::BOT.heading()))
}
