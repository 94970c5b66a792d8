//! What the variants and setups are called where people read them. Files keep their names.

use crate::game::SetSource;
use crate::games::phrases;
use crate::input::{Assignment, same_name};
use crate::studies::balance::{Change, Layout, Results, Trial, shown, under};
use crate::words::{list, quoted};

pub(super) const FIRST: Trial = Trial { setup: 0, variant: 0 };

#[derive(Clone, Default)]
pub(super) struct Label {
    /// For a table or a chart.
    pub(super) short: String,
    /// For a sentence, where it follows "with".
    pub(super) said: String,
}

impl Label {
    fn of_words(words: String) -> Self {
        Self { short: words.clone(), said: words }
    }

    /// `said` has no "and" of its own, since such labels are themselves listed.
    fn joined(parts: &[Self]) -> Self {
        let all = |text: fn(&Self) -> &String| parts.iter().map(text).cloned().collect::<Vec<_>>();
        let short = |part: &String| part.strip_prefix("the ").unwrap_or(part).to_owned();
        let mut said = all(|label| &label.said);
        let players = said.pop_if(|last| parts.len() > 1 && last.ends_with(" players"));
        let players = players.map_or(String::new(), |players| format!(" for {players}"));
        let short = match parts {
            [one] => one.short.clone(),
            _ => all(|part| &part.short).iter().map(short).collect::<Vec<_>>().join(", "),
        };
        Self { short, said: said.join(" plus ") + &players }
    }
}

#[derive(Clone)]
pub(super) struct Labels {
    pub(super) layout: Layout,
    pub(super) variants: Vec<Label>,
    pub(super) setups: Vec<Label>,
    /// In words. The setups are those of the first bot, then those of the second, and so on.
    pub(super) bots: Vec<String>,
    /// One bot's setups, without its name.
    pub(super) per_bot: Vec<Label>,
    /// What those differ in, to follow "depending on".
    pub(super) varying: &'static str,
    /// Whether every variant changes only how one player plays.
    pub(super) are_strategies: bool,
}

impl Labels {
    pub(super) fn new(results: &Results) -> Self {
        let layout = &results.layout;
        let plan = &results.plan;
        let edits = || plan.variants.iter().flat_map(|variant| &variant.edits);
        let are_strategies =
            edits().count() > 0 && edits().all(|edit| under("focal", &edit.key).is_some());
        let variant = |variant: usize| match variant {
            0 => match (usual(results), are_strategies) {
                (Some(habit), true) => Label { short: format!("as usual: {habit}"), said: habit },
                (None, true) => Label::of_words("usual play".to_owned()),
                (rule, false) => {
                    let rule = rule.map_or(String::new(), |rule| format!(" ({rule})"));
                    Label {
                        short: format!("unchanged{rule}"),
                        said: format!("the unchanged game{rule}"),
                    }
                }
            },
            _ => of_change(results, &layout.variants[variant], Trial { setup: 0, variant }),
        };
        let bots: Vec<String> = plan.bots.iter().map(|(bot, _)| phrases::bot(&bot.name)).collect();
        let of_setup = |(setup, change)| of_change(results, change, Trial { setup, variant: 0 });
        let mut per_bot: Vec<Label> = plan.setups.iter().enumerate().map(of_setup).collect();
        let mut setups = Vec::new();
        for bot in &bots {
            let bot = Label { short: bot.clone(), said: format!("the bot {bot}") };
            match (bots.len(), per_bot.len()) {
                (_, 0) => setups.push(bot),
                (1, _) => setups.clone_from(&per_bot),
                _ => setups
                    .extend(per_bot.iter().map(|own| Label::joined(&[bot.clone(), own.clone()]))),
            }
        }
        per_bot.resize_with(per_bot.len().max(1), Label::default);
        let only =
            |key: &str| plan.setups.iter().flat_map(|setup| &setup.edits).all(|edit| edit.is(key));
        let varying = if only("players") {
            "player count"
        } else if only("sets") {
            "the tiles"
        } else {
            "the setup"
        };
        Self {
            layout: layout.clone(),
            variants: distinct((0..layout.variants.len()).map(variant).collect()),
            setups: distinct(setups),
            bots,
            per_bot: distinct(per_bot),
            varying,
            are_strategies,
        }
    }

    /// For the fresh deals of a search, which have one variant.
    pub(super) fn of_chosen(&self, fresh: &Layout) -> Self {
        let variants = vec![Label::of_words("the value chosen".to_owned())];
        Self { layout: fresh.clone(), variants, ..self.clone() }
    }

    pub(super) fn variant(&self, variant: usize) -> String {
        self.variants[variant].said.clone()
    }

    pub(super) fn setup(&self, setup: usize) -> String {
        self.setups[setup].said.clone()
    }

    /// The place of the bot that plays `trial`.
    pub(super) fn bot_of(&self, trial: Trial) -> usize {
        trial.setup / self.per_bot.len()
    }

    /// The same variant in the same setup, as each of the other bots plays it.
    pub(super) fn with_other_bots(&self, trial: Trial) -> impl Iterator<Item = Trial> + use<> {
        let each = self.per_bot.len();
        let setups = (trial.setup % each..self.setups.len()).step_by(each);
        let trials = setups.map(move |setup| Trial { setup, ..trial });
        trials.filter(move |other| *other != trial)
    }

    /// The setup of `trial`, for a sentence that is about one bot.
    pub(super) fn without_bot(&self, trial: Trial) -> &Label {
        &self.per_bot[trial.setup % self.per_bot.len()]
    }

    /// The variant of `trial`, and its setup if there are several.
    pub(super) fn variant_and_setup(&self, trial: Trial) -> String {
        let variant = self.variant(trial.variant);
        if self.per_bot.len() > 1 {
            format!("{variant} ({})", self.without_bot(trial).short)
        } else {
            variant
        }
    }

    /// Says that a sentence is about the first trial, if there are several.
    pub(super) fn of_first(&self) -> String {
        let several = self.variants.len() * self.setups.len() > 1;
        if several { format!(" (with {})", self.trial(FIRST).said) } else { String::new() }
    }

    /// With only the parts that vary in this study.
    pub(super) fn trial(&self, trial: Trial) -> Label {
        let setup = &self.setups[trial.setup];
        let variant = &self.variants[trial.variant];
        match (self.setups.len() > 1, self.variants.len() > 1) {
            (true, true) => Label {
                short: format!("{} ({})", variant.short, setup.short),
                said: format!("{} ({})", variant.said, setup.short),
            },
            (true, false) => setup.clone(),
            (false, _) => variant.clone(),
        }
    }
}

/// The name of a setup's bot, and what else the setup changes.
pub(super) fn parts_of_setup(results: &Results, setup: usize) -> (&str, Option<&Change>) {
    let plan = &results.plan;
    let each = results.plan.setups.len().max(1);
    (&plan.bots[setup / each].0.name, plan.setups.get(setup % each))
}

/// Any key but `sets` at `value`.
pub(super) fn phrase(key: &str, value: &str) -> String {
    match (under("focal", key), under("bot", key)) {
        (Some(setting), _) => phrases::habit(setting, value),
        (_, Some(setting)) => phrases::habit_of_all(setting, value),
        (None, None) => phrases::rule(key, value),
    }
}

pub(super) fn has_set(sets: &[SetSource], set: &SetSource) -> bool {
    sets.iter().any(|other| other.file.text == set.file.text)
}

/// One edit of the change that `trial` makes. Of sets, it names those that not every game has.
pub(super) fn edit(results: &Results, edit: &Assignment, trial: Trial) -> String {
    if !edit.is("sets") {
        return phrase(&edit.key, &shown(&edit.value));
    }
    let sets = &results.cell(trial).game.sets;
    let is_own = |set: &&SetSource| !results.cells.iter().all(|cell| has_set(&cell.game.sets, set));
    match sets.iter().filter(is_own).map(phrases::set).collect::<Vec<_>>() {
        own if own.is_empty() => {
            format!("only the {} tiles", list(&sets.iter().map(phrases::set).collect::<Vec<_>>()))
        }
        own => format!("the {} tiles", list(&own)),
    }
}

/// The part of its name that its author gave. The rest lists its edits as `key = value`.
pub(super) fn given_name(change: &Change) -> &str {
    let listed = change.edits.iter().filter_map(|edit| place_in_name(change, edit)).min();
    change.name[..listed.unwrap_or(change.name.len())].trim_end_matches(", ")
}

fn place_in_name(change: &Change, edit: &Assignment) -> Option<usize> {
    format!(", {}", change.name).find(&format!(", {} = ", edit.key))
}

fn of_change(results: &Results, change: &Change, trial: Trial) -> Label {
    let given = Some(given_name(change)).filter(|name| !name.is_empty());
    let given = given.map(|name| Label { short: name.to_owned(), said: quoted(name) });
    let listed = change.edits.iter().filter(|edit| place_in_name(change, edit).is_some());
    let listed = listed.map(|listed| Label::of_words(edit(results, listed, trial)));
    Label::joined(&given.into_iter().chain(listed).collect::<Vec<_>>())
}

/// What the baseline has, if all variants change one key and it is the same in every setup.
fn usual(results: &Results) -> Option<String> {
    let mut keys =
        results.plan.variants.iter().flat_map(|variant| &variant.edits).map(|edit| &edit.key);
    let key = keys.next().filter(|first| keys.all(|key| same_name(key, first)))?;
    let mut values = results.layout.with(0).map(|trial| super::tidy::value_of(results, trial, key));
    let value = values.next()?.filter(|first| values.all(|value| value.as_ref() == Some(first)))?;
    let has_words = !(same_name(key, "sets") || key.ends_with("network") || value == "[]");
    has_words.then(|| phrase(key, &value))
}

/// Numbers any that words have made alike.
fn distinct(mut labels: Vec<Label>) -> Vec<Label> {
    let mut seen = Vec::new();
    for Label { short, said } in &mut labels {
        seen.push(short.clone());
        if let count @ 2.. = seen.iter().filter(|&other| other == short).count() {
            *short += &format!(" ({count})");
            *said += &format!(" ({count})");
        }
    }
    labels
}
