use std::collections::BTreeSet;

use super::frames::{frames, frames_of, random_record_with_every_expansion, totals, words};

const NAMES: [&str; 3] = ["Red", "Blue", "Black"];

/// What one of each thing is worth under the published rules, in any of the ways that it scores.
fn rates(thing: &str, noun: &str) -> &'static [i32] {
    match (thing, noun.split(' ').next().unwrap().trim_end_matches('s')) {
        ("a finished city", _) | ("a finished road with an inn", _) | (_, "show") => &[2],
        ("a finished city with a cathedral", _) | (_, "vineyard") => &[3],
        ("an unfinished city with a cathedral" | "an unfinished road with an inn", _) => &[0],
        ("a field", _) => &[1, 3],
        ("a barn", _) => &[4],
        ("a pyramid", _) => &[5],
        ("the circus", _) => &[1, 3, 4, 5, 6, 7],
        _ => &[1],
    }
}

/// "3 tiles × 2", "4 sheep" or "3 for the fairy".
fn value(thing: &str, term: &str) -> i32 {
    let (count, rest) = term.split_once(' ').unwrap();
    let count: i32 = count.parse().unwrap();
    if let Some(what) = rest.strip_prefix("for ") {
        assert!(!what.starts_with(char::is_numeric), "{thing}: {term}");
        return count;
    }
    let (noun, rate) = rest.split_once(" × ").unwrap_or((rest, "1"));
    let rate = rate.parse().unwrap();
    assert!(rates(thing, noun).contains(&rate), "{thing}: {term}");
    count * rate
}

#[test]
fn every_point_of_a_game_is_told_in_a_sum_that_adds_up_by_the_published_rules() {
    let mut things = BTreeSet::new();
    for seed in 0..6 {
        let frames = frames_of(&random_record_with_every_expansion(seed));
        for pair in frames.windows(2) {
            let mut scores = totals(&pair[0]);
            let mut pay = |names: &str, points: i32| {
                (0..3)
                    .filter(|&seat| names.contains(NAMES[seat]))
                    .for_each(|seat| scores[seat] += points);
            };
            let words = words(&pair[1]);
            for sentence in words.trim_end_matches('.').split(". ") {
                if let Some(rest) = sentence.strip_prefix("The fairy gives ") {
                    pay(rest, rest.split(' ').nth(1).unwrap().parse().unwrap());
                } else if let Some((payer, rest)) = sentence.split_once(" pays ") {
                    pay(payer, -3);
                    let holder = rest.split_once(" from ").unwrap().1;
                    pay(holder.split(' ').next().unwrap(), 3);
                } else if let Some((head, sum)) = sentence.split_once(": ") {
                    let (scorers, thing) = head.split_once(" for ").unwrap();
                    let total = scorers.rsplit(' ').next().unwrap().parse().unwrap();
                    assert_eq!(
                        sum.split(" + ").map(|term| value(thing, term)).sum::<i32>(),
                        total,
                        "{sentence}"
                    );
                    pay(scorers, total);
                    things.insert(thing.to_owned());
                }
            }
            assert_eq!(scores, totals(&pair[1]), "{}: {words}", pair[1].title);
            assert!(!pair[1].title.starts_with("Final") || pair[1].told.notes.len() == 1);
        }
    }
    for thing in ["a finished city", "a field", "the flock", "the circus", "wine", "a pyramid"] {
        assert!(things.contains(thing), "{thing}: {things:?}");
    }
}

#[test]
fn a_city_is_marked_on_its_own_tiles_and_whoever_is_outnumbered_is_told() {
    let frames = frames(
        r#""abbot""#,
        r#"{"tile":"cap","at":[0,1],"rotation":2,"figure":"meeple city:S"},
        {"tile":"straight","at":[1,0],"rotation":1}"#,
    );
    assert!(words(&frames[1]).ends_with("Red scores 4 for a finished city: 2 tiles × 2."));
    let marked = |class: &str, turn: usize| -> BTreeSet<[i32; 2]> {
        let marks = frames[turn].told.marks().filter(|mark| mark.svg.0.contains(class));
        marks.map(|mark| [mark.cell.x(), mark.cell.y()]).collect()
    };
    assert_eq!(marked("<polygon", 1), [[0, 0], [0, 1]].into());
    assert_eq!(marked(">+4<", 1), [[0, 1]].into());
    assert!(marked("", 2).is_empty());
    let mut all = (0..20).flat_map(|seed| frames_of(&random_record_with_every_expansion(seed)));
    assert!(all.any(|frame| words(&frame).contains("The most meeples win, so ")));
}
