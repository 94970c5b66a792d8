//! Turns an assessment's results into sentences, tables, charts and JSON.

mod answer;
mod data;
mod effects;
mod marks;
mod tables;

use serde_json::json;

use crate::games::phrases;
use crate::report::findings::{Findings, Gallery, TileSets};
use crate::stats::Verdict;
use crate::studies::Resolved;
use crate::studies::assess::{Results, SCORE_TOLERANCE, SHARE_TOLERANCE, Subject, TILE_TOLERANCE};
use crate::words::{changed_rules, counted, list, quoted, short_list};

/// The key and the words for a verdict on a tile.
fn of_tile(verdict: Option<Verdict>) -> [&'static str; 2] {
    match verdict {
        Some(Verdict::Higher) => ["too_strong", "too strong"],
        Some(Verdict::Lower) => ["too_weak", "too weak"],
        Some(other) => of_effect(other),
        None => ["not_shuffled", "not shuffled"],
    }
}

/// The same for what the set does to the game.
fn of_effect(verdict: Verdict) -> [&'static str; 2] {
    match verdict {
        Verdict::Identical | Verdict::Close => ["fine", "fine"],
        Verdict::Undecided => ["undecided", "too few games"],
        Verdict::Higher => ["higher", "higher"],
        Verdict::Lower => ["lower", "lower"],
    }
}

/// As `6 ordinary tiles`.
fn ordinary_tiles(subject: &Subject) -> String {
    let [without, with] = subject.piles;
    counted(with - without, "ordinary tile")
}

pub(super) fn findings(results: &Results, resolved: &Resolved) -> Findings {
    let Results { subject, deals, games, .. } = results;
    let name = quoted(&phrases::set(&subject.set));
    let sets = TileSets::of(&resolved.game);
    let copies = subject.tiles.iter().map(|tile| (tile.id.clone(), format!("× {}", tile.copies)));
    let only = Some(copies.collect());
    let mut findings = Findings {
        title: subject.title.clone().unwrap_or_else(|| format!("Is {name} balanced?")),
        summary: json!({ "set": subject.name, "deals": deals, "games": games }),
        tested: tested(subject, resolved, *games),
        galleries: vec![Gallery { caption: "The new tiles".to_owned(), sets: sets.clone(), only }],
        method: method(subject, resolved, *deals),
        caveats: subject.caveats.clone(),
        partial: results.partial,
        ..Findings::default()
    };
    findings.caveats.push(format!(
        "The figures hold for play like that of {}. People may find a use for a tile that it misses.",
        phrases::bot(&subject.bot)
    ));
    let stranded = short_list(subject.stranded.iter().map(|id| quoted(id)));
    findings.warnings.extend((!stranded.is_empty()).then(|| {
        format!("The game has no river, so {stranded} took no part. To assess river tiles, add `river` to --sets.")
    }));
    if results.pairs.is_empty() {
        findings.open_with([]);
        return findings;
    }
    findings.answer = vec![answer::paragraph(results)];
    findings.answer.extend(marks::paragraphs(results));
    findings.open_with(marks::opening(results).unwrap_or_else(|| answer::openings(results)));
    findings.also_changed = effects::lines(results);
    findings.tables = tables::all(results, &sets);
    findings.tables.extend(marks::tables(results));
    findings.tables.push(data::tidy(results));
    findings.charts = vec![tables::chart(results, sets)];
    data::summarise(results, &mut findings.summary);
    if !subject.marks.is_empty() {
        findings.summary["marks"] = marks::summary(results);
        findings.method.push(marks::METHOD.to_owned());
        let rules = subject
            .marks
            .iter()
            .map(|mark| format!("{}: {}", quoted(&mark.rule.name), mark.sentence));
        findings.tested.extend(rules);
    }
    findings
}

fn standard_sets(subject: &Subject) -> String {
    list(&subject.standard_sets.iter().map(phrases::set).collect::<Vec<_>>())
}

fn tested(subject: &Subject, resolved: &Resolved, games: u64) -> Vec<String> {
    let players: Vec<String> = subject.player_counts.iter().map(usize::to_string).collect();
    let changed = resolved.game.changed_rules.iter();
    let rules = changed.map(|rule| phrases::rule(&rule.key, &phrases::unquoted(&rule.value)));
    let changed: Vec<_> = rules.collect();
    let rules = Some(list(&changed)).filter(|rules| !rules.is_empty());
    vec![
        format!(
            "{} added to the {} tiles, which are the standard ones here{}.",
            counted(subject.tiles.iter().map(|tile| u64::from(tile.copies)).sum(), "new tile"),
            standard_sets(subject),
            rules.map_or(String::new(), |rules| format!(", with {rules}")),
        ),
        format!(
            "{} for {} players by the bot {}: half with the new tiles, and half with {} in their \
             place, drawn evenly from the standard ones.",
            counted(games, "game"),
            list(&players),
            phrases::bot(&subject.bot),
            ordinary_tiles(subject),
        ),
    ]
}

fn method(subject: &Subject, resolved: &Resolved, deals: u64) -> Vec<String> {
    let score = 100.0 * SCORE_TOLERANCE;
    let share = 100.0 * SHARE_TOLERANCE;
    let schedule = subject.schedule;
    let stopping = (schedule.looks() > 1).then(|| {
        format!(
            " It played in rounds until every verdict was decided, to at most {}, or a quarter of \
             those once the set was flagged. The intervals allow for all {} looks.",
            counted(schedule.most, "deal"),
            schedule.looks()
        )
    });
    vec![
        format!(
            "Each of {} was played with the new tiles and with ordinary ones, for each number of \
             players. Both games draw the standard tiles in the same order. Over the deals, every \
             standard tile is about equally often among the ordinary ones. Seed: {}.{}",
            counted(deals, "deal"),
            resolved.table["seed"],
            changed_rules(&resolved.game.changed_rules),
        ),
        format!(
            "A tile's worth is the final margin of whoever draws it, less that of an average draw in \
             the same game. A margin is a score less the mean of the others. A tile is too strong \
             if its interval lies above that of every standard tile, and too weak if below. It is \
             fine if it is shown to be no more than {TILE_TOLERANCE} point outside their range, or \
             has the very picture of one of them."
        ),
        format!(
            "Against ordinary tiles, the set is fine if it is shown to move scores by less than \
             {score:.0}%, and comebacks and each seat's wins by less than {share:.0} percentage \
             points. It is flagged if it is shown to move one of them by more. A comeback is a win by \
             a player who was behind when half the tiles had been laid."
        ),
        "The intervals of all worths and differences hold at once with 95% confidence (Bonferroni), \
         so at most one assessment in 20 has any wrong verdict."
            .to_owned() + &stopping.unwrap_or_default(),
    ]
}
