//! What was played, in words and in pictures of tiles.

use std::collections::BTreeSet;

use super::labels::{Labels, given_name, has_set, parts_of_setup};
use super::{labels, tidy};
use crate::game::{MAX_PLAYERS, SetSource};
use crate::games::phrases;
use crate::input::Assignment;
use crate::report::findings::{Gallery, TileSets};
use crate::studies::Resolved;
use crate::studies::balance::{Change, Results, Trial, shown, under};
use crate::words::{MOST_LISTED, counted, list, quoted, short_list};

/// The variants and the setups, each with a trial that makes it.
fn changes(results: &Results) -> impl Iterator<Item = (&Change, Trial)> {
    let variants = results
        .layout
        .under(0)
        .skip(1)
        .map(|trial| (&results.layout.variants[trial.variant], trial));
    let setup = |trial: Trial| Some((parts_of_setup(results, trial.setup).1?, trial));
    variants.chain(results.layout.with(0).filter_map(setup))
}

pub(super) fn lines(results: &Results, resolved: &Resolved, labels: &Labels) -> Vec<String> {
    let games = counted(results.games, "game");
    let mut lines = vec![format!("{}: {games} by {}.", game(results, resolved), bots(labels))];
    let all = |labels: &[labels::Label]| short_list(labels.iter().map(|label| label.said.clone()));
    let tried = all(&labels.variants[1..]);
    match labels.variants.len() {
        1 => {}
        _ if labels.are_strategies => lines.push(format!(
            "One player, in each seat in turn, tries {tried}. Its rivals keep to {}.",
            labels.variant(0)
        )),
        _ => lines.push(format!("Compared with the unchanged game on the same deals: {tried}.")),
    }
    let by = if labels.bots.len() > 1 { " for each bot" } else { "" };
    match labels.per_bot.len() {
        1 => {}
        few @ ..=MOST_LISTED => {
            lines.push(format!("In {few} setups{by}: {}.", all(&labels.per_bot)))
        }
        many => lines.push(format!("In {many} setups{by}, such as {}.", labels.per_bot[0].said)),
    }
    lines
}

/// The names that the experiment gives to its variants and setups, and what each stands for.
pub(super) fn names(results: &Results) -> Vec<(String, String)> {
    let mut names: Vec<(String, String)> = Vec::new();
    for (change, trial) in changes(results) {
        let name = given_name(change);
        if name.is_empty() || names.iter().any(|(known, _)| known == name) {
            continue;
        }
        let edits = unlisted(change).map(|edit| labels::edit(results, edit, trial));
        let meaning = match short_list(edits) {
            none if none.is_empty() => no_change(results, trial),
            edits => edits,
        };
        names.push((name.to_owned(), meaning));
    }
    names
}

/// The edits that the name of `change` does not spell out.
pub(super) fn unlisted(change: &Change) -> impl Iterator<Item = &Assignment> {
    change.edits.iter().filter(|edit| !change.name.contains(&format!("{} = ", edit.key)))
}

/// What a name means that changes nothing: the usual values of what other setups change.
fn no_change(results: &Results, trial: Trial) -> String {
    let edits = results.plan.setups.iter().flat_map(unlisted);
    let is_rule = |edit: &&Assignment| !edit.is("sets") && !edit.key.contains('.');
    let keys: BTreeSet<&String> = edits.filter(is_rule).map(|edit| &edit.key).collect();
    let usual = |key: &String| Some(labels::phrase(key, &tidy::value_of(results, trial, key)?));
    match short_list(keys.into_iter().filter_map(usual)) {
        none if none.is_empty() => "no change to the game".to_owned(),
        usual => format!("no change to the game, so {usual}"),
    }
}

/// What all the baselines share.
fn game(results: &Results, resolved: &Resolved) -> String {
    let games: Vec<_> = results.layout.with(0).map(|trial| &results.cell(trial).game).collect();
    let players = (2..=MAX_PLAYERS).filter(|&count| games.iter().any(|game| game.players == count));
    let players = list(&players.map(|count| count.to_string()).collect::<Vec<_>>());
    let shared =
        games[0].sets.iter().filter(|set| games.iter().all(|game| has_set(&game.sets, set)));
    let sets =
        Some(list(&shared.map(phrases::set).collect::<Vec<_>>())).filter(|words| !words.is_empty());
    let rules = resolved.table["rules"].as_table().into_iter().flatten();
    let rules = rules.map(|(key, value)| phrases::rule(key, &shown(value)));
    let parts: Vec<_> =
        sets.map(|sets| format!("the {sets} tiles")).into_iter().chain(rules).collect();
    let with = if parts.is_empty() { String::new() } else { format!(", with {}", list(&parts)) };
    format!("{} for {players} players{with}", results.game_title)
}

pub(super) fn bots(labels: &Labels) -> String {
    let bots = &labels.bots;
    format!("the bot{} {}", if bots.len() > 1 { "s" } else { "" }, list(bots))
}

/// Every set of the user's own, every set that a change adds, and the tiles whose copies change.
pub(super) fn galleries(results: &Results) -> Vec<Gallery> {
    let first = &results.cells[0].game;
    let mut shown_sets: Vec<SetSource> = Vec::new();
    for trial in results.layout.trials() {
        let sets = &results.cell(trial).game.sets;
        let before =
            if trial.variant > 0 { &results.cell(trial.baseline()).game.sets } else { &first.sets };
        let keeps_some = before.iter().any(|set| has_set(sets, set));
        for set in sets {
            let is_added = keeps_some && !has_set(before, set);
            if (is_added || !set.built_in) && !has_set(&shown_sets, set) {
                shown_sets.push(set.clone());
            }
        }
    }
    let mut galleries: Vec<_> =
        shown_sets.iter().map(|set| Gallery::of_set(first.name, set)).collect();
    for (change, trial) in changes(results) {
        let copies = change.edits.iter().filter_map(|edit| {
            Some((under("copies", &edit.key)?.to_owned(), format!("now × {}", edit.value)))
        });
        let only = Some(copies.collect::<Vec<_>>()).filter(|copies| !copies.is_empty());
        if only.is_some() && !galleries.iter().any(|gallery| gallery.only == only) {
            let name = Some(given_name(change)).filter(|name| !name.is_empty());
            let caption = name
                .map_or("Copies changed".to_owned(), |name| format!("Copies in {}", quoted(name)));
            let sets = TileSets::of(&results.cell(trial).game);
            galleries.push(Gallery { caption, sets, only });
        }
    }
    galleries.truncate(MOST_LISTED);
    galleries
}
