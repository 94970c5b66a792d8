//! Turns an assessment's results into sentences, tables, charts and JSON.

mod answer;
mod data;
mod effects;
mod tables;

use serde_json::json;

use super::Assessment;
use super::results::Results;
use super::stage::PairTally;
use super::verdict::{SCORE_TOLERANCE, SHARE_TOLERANCE, TILE_TOLERANCE, Verdict};
use crate::arena::Played;
use crate::game::{Configurable, Game};
use crate::report::findings::{Findings, Gallery, TileSets};
use crate::report::studies::changed_rules;
use crate::words::{counted, list, phrases, quoted, short_list};

/// The key and the words for a verdict on a tile.
fn of_tile(verdict: Option<Verdict>) -> [&'static str; 2] {
    match verdict {
        Some(Verdict::High) => ["too_strong", "too strong"],
        Some(Verdict::Low) => ["too_weak", "too weak"],
        Some(other) => of_effect(other),
        None => ["not_shuffled", "not shuffled"],
    }
}

/// The same for what the set does to the game.
fn of_effect(verdict: Verdict) -> [&'static str; 2] {
    match verdict {
        Verdict::Fine => ["fine", "fine"],
        Verdict::Undecided => ["undecided", "too few games"],
        Verdict::High => ["higher", "higher"],
        Verdict::Low => ["lower", "lower"],
    }
}

/// As `6 ordinary tiles`.
fn ordinary_tiles(study: &Assessment) -> String {
    let [without, with] = study.piles();
    counted(with - without, "ordinary tile")
}

pub(super) fn findings(study: &Assessment, played: &Played<Vec<PairTally>>) -> Findings {
    let (game, name) = (&study.pairs[0].with, phrases::set(&study.new.source));
    let games = played.deals * study.games_a_deal();
    let copies = study.tiles.iter().map(|tile| (tile.id.clone(), format!("× {}", tile.copies)));
    let mut findings = Findings {
        title: study.title.clone().unwrap_or_else(|| format!("Is {} balanced?", quoted(&name))),
        summary: json!({ "set": study.new.set.name, "deals": played.deals, "games": games }),
        tested: tested(study, games),
        galleries: vec![Gallery {
            caption: "The new tiles".to_owned(),
            sets: TileSets::new::<crate::carcassonne::Carcassonne>(game.sets()),
            only: Some(copies.collect()),
        }],
        method: method(study, played.deals),
        caveats: study.new.caveats(game),
        partial: played.partial,
        ..Findings::default()
    };
    findings.caveats.push(format!(
        "The figures hold for play like that of {}. People may find a use for a tile that it misses.",
        phrases::bot(&study.bot.name)
    ));
    let stranded = short_list(study.new.stranded(game).map(|tile| quoted(&tile.id)));
    findings.warnings.extend((!stranded.is_empty()).then(|| {
        format!("The game has no river, so {stranded} took no part. To assess river tiles, add `river` to --sets.")
    }));
    if played.deals == 0 {
        findings.open_with(["The run stopped before it had an answer.".to_owned()]);
        return findings;
    }
    let results = Results::new(study, &played.tally, played.deals);
    findings.answer = answer::paragraphs(&results);
    findings.open_with(answer::openings(&results));
    findings.also_changed = effects::lines(&results);
    findings.tables = tables::all(&results);
    findings.tables.push(data::tidy(&results));
    findings.charts = tables::charts(&results);
    data::summarise(&results, &mut findings.summary);
    findings
}

fn tested(study: &Assessment, games: u64) -> Vec<String> {
    let without = &study.pairs[0].without;
    let players = Vec::from_iter(study.pairs.iter().map(|pair| pair.with.players().to_string()));
    let changed = study.pairs[0].with.changed_rules().into_iter();
    let rules = changed.map(|rule| phrases::rule(&rule.key, &phrases::unquoted(&rule.value)));
    let rules = Some(list(&Vec::from_iter(rules))).filter(|rules| !rules.is_empty());
    vec![
        format!(
            "{} added to the {} tiles, which are the standard ones here{}.",
            counted(study.tiles.iter().map(|tile| u64::from(tile.copies)).sum(), "new tile"),
            list(&Vec::from_iter(without.sets().iter().map(phrases::set))),
            rules.map_or(String::new(), |rules| format!(", with {rules}")),
        ),
        format!(
            "{} for {} players by the bot {}: half with the new tiles, and half with {} in their \
             place, drawn evenly from the standard ones.",
            counted(games, "game"),
            list(&players),
            phrases::bot(&study.bot.name),
            ordinary_tiles(study),
        ),
    ]
}

fn method(study: &Assessment, deals: u64) -> Vec<String> {
    let (score, share) = (100.0 * SCORE_TOLERANCE, 100.0 * SHARE_TOLERANCE);
    vec![
        format!(
            "Each of {} was played with the new tiles and with ordinary ones, for each number of \
             players. Both games draw the standard tiles in the same order. Over the deals, every \
             standard tile is about equally often among the ordinary ones. Seed: {}.{}",
            counted(deals, "deal"),
            study.resolved.table["seed"],
            changed_rules(&study.pairs[0].with.changed_rules()),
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
            .to_owned(),
    ]
}
