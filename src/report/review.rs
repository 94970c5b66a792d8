//! A review in sentences, tables and JSON.

use serde_json::{Value, json};

use super::findings::{Findings, Table, row};
use crate::analysis::review::{FLOCK, Grade, Graded, Review, SeatTotal};
use crate::stats::Estimate;
use crate::words::Unit;

const POINTS: Unit = Unit::POINTS.decimals(1);
/// The worst decisions that the terminal lists, unless it is asked for all.
const WORST: usize = 5;

/// `seats` are the seats' own names, such as "Red", and `players` say who sat in each, if the
/// record does. With `all` it lists every decision.
pub(crate) fn findings(review: &Review, seats: &[&str], players: &[String], all: bool) -> Findings {
    let names = &review.names[..];
    let label = |seat: usize| match players.get(seat) {
        Some(player) => format!("{} ({player})", seats[seat]),
        None => seats[seat].to_owned(),
    };
    let worst = review.worst();
    let mut answer = vec![review.headline()];
    answer.extend((!review.story.is_empty()).then(|| review.story.clone()));
    let shown = worst.iter().take(WORST);
    answer
        .extend((1..).zip(shown).map(|(rank, graded)| format!("{rank}. {}", told(graded, names))));

    let totals = review.seats.iter().enumerate().map(|(seat, total)| {
        let [blunders, mistakes, slips] = Grade::FAULTS.map(|fault| total.count(fault.grade));
        let best = total.count(Grade::Best);
        row![label(seat), total.loss, total.choices(), best, slips, mistakes, blunders]
    });
    let mut tables = vec![
        Table::new("seats", "Each player")
            .text("seat", "Player")
            .estimate("loss", "Points lost", POINTS)
            .count("choices", "Choices")
            .count("best", "Best")
            .count("inaccuracies", "Inaccuracies")
            .count("mistakes", "Mistakes")
            .count("blunders", "Blunders")
            .rows(totals),
    ];
    if review.flock_choices().next().is_some() {
        tables.push(listed("flocks", "Grow or herd", review.flock_choices(), names));
    }
    if all {
        tables.push(listed("decisions", "Every decision", review.decisions.iter(), names));
    }
    let summary = summary(review, seats, players);
    let mut caveats = review.caveats.clone();
    let has_repeats = review.decisions.iter().any(|graded| graded.counted_in.is_some());
    let repeats = "A chance that was missed in several turns counts once in the points lost.";
    caveats.extend(has_repeats.then(|| repeats.to_owned()));
    Findings { answer, tables, summary, caveats, ..Findings::default() }
}

fn summary(review: &Review, names: &[&str], players: &[String]) -> Value {
    let seats = review.seats.iter().enumerate().map(|(seat, total)| {
        let flocks =
            SeatTotal::sum(review.flock_choices().filter(|graded| graded.seat.index() == seat));
        json!({
            "name": names[seat],
            "player": players.get(seat),
            "loss": total.loss.mean,
            "interval": [total.loss.low, total.loss.high],
            "flock_loss": flocks.mean,
            "flock_interval": [flocks.low, flocks.high],
            "choices": total.choices(),
            "best": total.count(Grade::Best),
            "inaccuracies": total.count(Grade::Inaccuracy),
            "mistakes": total.count(Grade::Mistake),
            "blunders": total.count(Grade::Blunder),
        })
    });
    let decisions = review.decisions.iter().map(|graded| {
        json!({
            "turn": graded.turn,
            "seat": graded.seat.index(),
            "decision": graded.kind,
            "loss": graded.points_lost(),
            "interval": interval(&graded.loss.points, graded.points_lost()),
            "win_loss": graded.wins_lost(),
            "win_interval": interval(&graded.loss.wins, graded.wins_lost()),
            "counted": graded.is_counted,
            "grade": graded.grade.name(),
            "played": graded.played,
            "best": graded.best[0],
            "played_plan": graded.played_plan,
            "best_plan": graded.best,
            "played_words": graded.played_words,
            "best_words": graded.best_words,
            "reason": graded.reason.as_ref().filter(|_| graded.grade.is_fault()),
            "theme": graded.theme.filter(|_| graded.grade.is_fault()).map(|theme| theme.words()[0]),
            "shuffles": graded.shuffles,
        })
    });
    let place =
        |graded: &Graded| review.decisions.partition_point(|other| other.event < graded.event);
    let seats: Vec<_> = seats.collect();
    let decisions: Vec<_> = decisions.collect();
    json!({
        "seats": seats,
        "decisions": decisions,
        "worst": review.faults().into_iter().map(place).collect::<Vec<_>>(),
        "margins": review.margins,
        "win_chances": review.win_chances,
        "caveats": review.caveats,
    })
}

/// It holds both the gap as it was measured and the `loss`, which is never negative.
pub(super) fn interval(gap: &Estimate, loss: f64) -> Value {
    json!([gap.low, gap.high.map(|high| high.max(loss))])
}

fn told(graded: &Graded, names: &[String]) -> String {
    format!(
        "Turn {}, {}'s {}, lost {}. Played: {}. {}: {}. {}",
        graded.turn,
        names[graded.seat.index()],
        graded.grade.noun(),
        graded.loss.words(),
        graded.played_words,
        if graded.grade.is_fault() { "Better" } else { "Perhaps better" },
        graded.best_words,
        graded.reason.as_deref().unwrap_or_default(),
    )
}

fn listed<'a>(
    stem: &str,
    title: &str,
    decisions: impl Iterator<Item = &'a Graded>,
    names: &[String],
) -> Table {
    let rows = decisions.map(|graded| {
        let is_beaten = graded.grade > Grade::Best;
        let moves = if is_beaten && graded.kind != FLOCK {
            format!("{}. Better: {}", graded.played_words, graded.best_words)
        } else {
            graded.played_words.clone()
        };
        let [points, wins] =
            [graded.loss.points, graded.loss.wins].map(|loss| is_beaten.then_some(loss));
        let name = names[graded.seat.index()].as_str();
        row![graded.turn, name, moves, graded.grade.name(), points, wins]
    });
    Table::new(stem, title)
        .count("turn", "Turn")
        .text("seat", "Player")
        .text("played", "Played")
        .text("grade", "Grade")
        .estimate("loss", "Points lost", POINTS)
        .estimate("win_loss", "Win chance lost", Unit::PERCENT.decimals(0))
        .rows(rows)
}
