//! What each of the set's own marks did, and which value would be fair.

use serde_json::{Value as Json, json};

use crate::report::findings::{Table, Value, row};
use crate::stats::{Estimate, Verdict};
use crate::studies::assess::{MarkResult, Numbers, Results, rules_for};
use crate::words::{Unit, list, points, quoted};

const AMOUNT: Unit = Unit::POINTS.decimals(1);

/// The key and the words for a verdict on a mark.
fn of_mark(verdict: Verdict) -> [&'static str; 2] {
    match verdict {
        Verdict::Higher => ["too_strong", "too strong"],
        Verdict::Lower => ["too_weak", "too weak"],
        other => super::of_effect(other),
    }
}

/// As `3 points`, or `3 points and 1 at the end`.
fn in_words([full, at_end]: Numbers) -> String {
    match at_end {
        0 => points(full),
        _ if at_end == full => points(full),
        _ => format!("{} and {at_end} at the end", points(full)),
    }
}

fn numbers(results: &Results, place: usize) -> Numbers {
    let rule = &results.subject.marks[place].rule;
    [rule.points, rule.end_points]
}

/// Its own numbers if it is fine, and else what the search found.
fn fair(results: &Results, place: usize) -> Option<Numbers> {
    let is_fine = results.verdict_on_mark(place) <= Verdict::Close;
    let found = results.searches[place].as_ref().and_then(|search| search.fair);
    is_fine.then(|| numbers(results, place)).or(found)
}

/// Each figure with its key.
fn figures(result: &MarkResult) -> [(&'static str, Estimate); 7] {
    [
        ("games_paid", result.games_paid),
        ("payments", result.payments),
        ("points_per_payment", result.size),
        ("points", result.points),
        ("to_layer", result.to_layer),
        ("to_winner", result.to_winner),
        ("at_end", result.at_end),
    ]
}

/// If a mark is at fault, and other numbers would mend it.
pub(super) fn opening(results: &Results) -> Option<Vec<String>> {
    let mended = |place: usize| {
        let fair = results.searches[place].as_ref()?.fair.filter(|&fair| fair != [0, 0])?;
        Some((place, fair))
    };
    let marks = results.subject.marks.len();
    let (place, fair) = (0..marks).find_map(mended)?;
    let fault = of_mark(results.verdict_on_mark(place))[1];
    let own = in_words(numbers(results, place));
    let others = results.searches.iter().flatten().count() - 1;
    let more = if others > 0 { " It is not the only one." } else { "" };
    let sentence = |name: String| {
        format!("No: {name} is {fault} at {own}, and would be fair at {}.{more}", in_words(fair))
    };
    Some(vec![
        sentence(quoted(&results.subject.marks[place].rule.name)),
        sentence("a mark".to_owned()),
    ])
}

fn advice(results: &Results, place: usize) -> String {
    let verdict = results.verdict_on_mark(place);
    let own = in_words(numbers(results, place));
    let fault = format!("At {own} it is {}", of_mark(verdict)[1]);
    match &results.searches[place] {
        _ if verdict <= Verdict::Close => format!("It is fair at {own}."),
        _ if verdict == Verdict::Undecided => {
            format!("There were too few games to judge it at {own}.")
        }
        None => format!("{fault}."),
        Some(search) => {
            let tried: Vec<String> =
                search.tried.iter().map(|([full, _], _)| full.to_string()).collect();
            let rule = &results.subject.marks[place].rule;
            let is_open = search.tried.iter().any(|(_, verdict)| *verdict == Verdict::Undecided);
            match search.fair {
                Some([0, 0]) => {
                    format!("{fault}, and its tiles were shown to be fair only without it.")
                }
                Some(fair) => {
                    let rules = rules_for(rule, fair).into_iter().zip(numbers(results, place));
                    let changed = rules.filter(|(rule, own)| rule.value != (*own).into());
                    let rules = changed.map(|(rule, _)| format!("`{}={}`", rule.key, rule.value));
                    format!(
                        "{fault}. The nearest value shown to be fair is {}: try {}.",
                        in_words(fair),
                        list(&rules.collect::<Vec<_>>())
                    )
                }
                None if is_open => {
                    format!("{fault}, and there were too few games to find a fair value.")
                }
                None => {
                    format!("{fault}, and so were its tiles at {}: change the tiles.", list(&tried))
                }
            }
        }
    }
}

/// A paragraph for each mark. Its figures are those with the fewest players.
pub(super) fn paragraphs(results: &Results) -> Vec<String> {
    let pair = &results.pairs[0];
    let paragraph = |(place, result): (usize, &MarkResult)| {
        let name = quoted(&results.subject.marks[place].rule.name);
        let did = if result.size.mean.is_none() {
            "never paid".to_owned()
        } else {
            format!(
                "scored in {} of games, {} points a time, and {} of those times for a player who had laid it",
                Unit::PERCENT.estimate(&result.games_paid),
                AMOUNT.estimate(&result.size),
                Unit::PERCENT.estimate(&result.to_layer),
            )
        };
        format!("With {} players the mark {name} {did}. {}", pair.players, advice(results, place))
    };
    pair.marks.iter().enumerate().map(paragraph).collect()
}

pub(super) fn tables(results: &Results) -> Vec<Table> {
    let marks = results.subject.marks.iter().enumerate();
    let rows = marks.clone().flat_map(|(place, mark)| {
        results.pairs.iter().map(move |pair| {
            let figures = figures(&pair.marks[place]).map(|(_, figure)| Value::from(figure));
            [&row![&mark.rule.name, pair.players][..], &figures].concat()
        })
    });
    let paid = Table::new("marks", "What each mark paid")
        .note("A payment is what a mark adds for one player to one thing that is scored.")
        .text("mark", "Mark")
        .count("players", "Players")
        .estimate("games_paid", "Games with a payment", Unit::PERCENT)
        .estimate("payments", "Payments a game", AMOUNT)
        .estimate("points_per_payment", "Points a payment", AMOUNT)
        .estimate("points", "Points a player", AMOUNT)
        .detail()
        .estimate("to_layer", "To whoever laid it", Unit::PERCENT)
        .estimate("to_winner", "To the winner", Unit::PERCENT)
        .detail()
        .estimate("at_end", "In final scoring", Unit::PERCENT)
        .detail()
        .rows(rows);
    let tried = marks.flat_map(|(place, mark)| {
        let tried = results.searches[place].iter().flat_map(|search| &search.tried);
        tried.map(|&(numbers, verdict)| {
            row![&mark.rule.name, in_words(numbers), of_mark(verdict)[1]]
        })
    });
    let tried: Vec<_> = tried.collect();
    let has_searched = !tried.is_empty();
    let search = Table::new("values", "The values that were tried, each on deals of its own")
        .text("mark", "Mark")
        .text("value", "Value")
        .text("verdict", "Verdict")
        .rows(tried)
        .without_file();
    let has_marks = !results.subject.marks.is_empty();
    has_marks.then_some(paid).into_iter().chain(has_searched.then_some(search)).collect()
}

pub(super) fn summary(results: &Results) -> Json {
    let keyed =
        |[points, end_points]: Numbers| json!({ "points": points, "end_points": end_points });
    let marks = results.subject.marks.iter().enumerate().map(|(place, mark)| {
        let by_players = results.pairs.iter().map(|pair| {
            let mut entry: Json = figures(&pair.marks[place]).map(|(key, figure)| (key, json!(figure))).into_iter().collect();
            entry["players"] = pair.players.into();
            entry
        });
        let tried = results.searches[place].iter().flat_map(|search| &search.tried);
        let tried = tried.map(|&(numbers, verdict)| json!({ "value": keyed(numbers), "verdict": of_mark(verdict)[0] }));
        json!({
            "mark": mark.rule.name,
            "rule": mark.sentence,
            "value": keyed(numbers(results, place)),
            "verdict": of_mark(results.verdict_on_mark(place))[0],
            "fair": fair(results, place).map(keyed),
            "tried": tried.collect::<Json>(),
            "by_players": by_players.collect::<Json>(),
        })
    });
    marks.collect()
}

pub(super) const METHOD: &str = "A mark is too strong or too weak if one of its tiles is, or if it \
    is the main cause of too large a change in scores. Its numbers are then scaled, and the range is \
    halved until the nearest value that passes both tests is found. Each value is played on deals of \
    its own, and the verdicts on all of them hold at once with 95% confidence. The figures of what a \
    mark paid have plain 95% intervals.";
