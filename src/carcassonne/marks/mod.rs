//! The table of scoring marks: geese, vineyards, inns, cathedrals, and those of users' tile files.

mod laid;
mod paying;
mod published;
mod reckoning;
pub(crate) mod rule;
mod words;

pub(crate) use laid::{LaidMarks, OnFace};
pub(crate) use reckoning::{Payee, Reckoning, Scored, Worth};
pub(crate) use rule::{MarkRule, Target};

use super::deck::Deck;
use super::rules::{Edition, Rules};
use super::tally::Source;
use super::tiles::{Mark, PartKind};
use crate::grid::MAX_TILES;
use crate::input::{Assignment, InputError, Setting, same_name};
use rule::{POINTS, Per};

/// The most marks that the tile files of one game may define.
pub(crate) const MAX_OWN_MARKS: usize = 8;
/// The most of those on one tile, and in one deck.
pub(crate) const MAX_ON_A_TILE: usize = 4;
pub(crate) const MAX_IN_A_DECK: usize = MAX_TILES;
const PUBLISHED: usize = published::SOURCES.len();
const MAX_MARKS: usize = PUBLISHED + MAX_OWN_MARKS;

/// A mark's place in the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MarkId(u8);

impl MarkId {
    pub(crate) const GEESE: Self = Self(0);
    const VINEYARD: Self = Self(1);
    const INN: Self = Self(2);
    const CATHEDRAL: Self = Self(3);

    #[inline(always)]
    fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn source(self) -> Source {
        let own = || Source::of_own_mark(self.index() - PUBLISHED);
        published::SOURCES.get(self.index()).copied().unwrap_or_else(own)
    }
}

/// The published marks, and then the users' by name.
#[derive(Clone)]
pub(crate) struct MarkTable {
    rules: Vec<MarkRule>,
    /// The `points` and `end_points` of the users' marks, as rules.
    settings: Vec<Setting>,
    /// Whether a user's mark is for roads, cities or fields.
    pub(crate) any_on_parts: bool,
    /// Whether one of those looks at meeples.
    pub(crate) any_on_meeples: bool,
    /// Whether one for monasteries or flocks counts what is near.
    pub(crate) any_counting_near: bool,
}

/// The rules that set a user's mark's numbers, each with what it means.
pub(crate) fn keys(rule: &MarkRule) -> Vec<(String, &'static str)> {
    let points = (format!("{}.points", rule.name), "The points of this mark.");
    let at_end = (format!("{}.end_points", rule.name), "Its points if the game ends first.");
    [points].into_iter().chain(rule.has_end_points().then_some(at_end)).collect()
}

/// Whether `key` has the form of one of those, whatever the mark.
pub(super) fn is_key(key: &str) -> bool {
    let number = key.split_once('.').map_or("", |(_, number)| number);
    same_name(number, "points") || same_name(number, "end_points")
}

impl MarkTable {
    /// `changes` are the rules that are among the [`keys`] of the deck's own marks.
    pub(super) fn new(
        deck: &Deck,
        rules: &Rules,
        changes: &[Assignment],
    ) -> Result<Self, InputError> {
        InputError::collect(changes.iter().map(|change| change.read(&POINTS)))?;
        let mut all = published::rules(deck, rules).to_vec();
        let mut settings = Vec::new();
        for written in &deck.own_marks {
            let mut rule = written.clone();
            let numbers = [&mut rule.points, &mut rule.end_points];
            for ((key, about), number) in keys(written).into_iter().zip(numbers) {
                let default = *number;
                if let Some(change) = changes.iter().rfind(|change| change.is(&key)) {
                    *number = change.read(&POINTS)?;
                }
                settings.push(Setting::new(&key, about, &POINTS, number, &default));
            }
            all.push(rule);
        }
        Ok(Self::of(all, settings))
    }

    fn of(rules: Vec<MarkRule>, settings: Vec<Setting>) -> Self {
        let mut on_parts = rules[PUBLISHED..].iter().filter(|rule| rule.is_on_parts());
        Self {
            any_on_parts: on_parts.clone().next().is_some(),
            any_on_meeples: on_parts.any(MarkRule::looks_at_meeples),
            any_counting_near: rules
                .iter()
                .any(|rule| !rule.is_on_parts() && rule.per != Per::Mark),
            rules,
            settings,
        }
    }

    /// The same table, in which the users' marks pay nothing.
    pub(crate) fn without_own_points(&self) -> Self {
        let mut rules = self.rules.clone();
        for rule in &mut rules[PUBLISHED..] {
            rule.points = 0;
            rule.end_points = 0;
        }
        Self::of(rules, self.settings.clone())
    }

    #[inline(always)]
    pub(crate) fn rule(&self, mark: MarkId) -> &MarkRule {
        &self.rules[mark.index()]
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (MarkId, &MarkRule)> + Clone {
        (0..).map(MarkId).zip(&self.rules)
    }

    /// Those of the users' tile files.
    pub(crate) fn own(&self) -> impl Iterator<Item = (MarkId, &MarkRule)> + Clone {
        self.all().skip(PUBLISHED)
    }

    #[inline(always)]
    pub(crate) fn has_own(&self) -> bool {
        self.rules.len() > PUBLISHED
    }

    /// The mark whose points count under `source`.
    pub(crate) fn of_source(&self, source: Source) -> Option<&MarkRule> {
        self.all().find(|(mark, _)| mark.source() == source).map(|(_, rule)| rule)
    }

    /// The mark that [raises](super::feature::Feature::is_raised) a road or a city.
    #[inline(always)]
    pub(crate) fn raising(&self, kind: PartKind) -> (MarkId, &MarkRule) {
        let mark = if kind == PartKind::Road { MarkId::INN } else { MarkId::CATHEDRAL };
        (mark, self.rule(mark))
    }

    pub(super) fn settings(&self) -> &[Setting] {
        &self.settings
    }
}

/// The place in the table of a published mark that adds to what is scored near it, if that counts
/// under these shepherd rules. Only those of 2025 have geese.
fn near_marks(edition: Option<Edition>) -> impl Iterator<Item = (Mark, MarkId, Target)> {
    let geese = (Mark::Geese, MarkId::GEESE, Target::Flock);
    let vineyard = (Mark::Vineyard, MarkId::VINEYARD, Target::Monastery);
    (edition == Some(Edition::SheepAndShepherds)).then_some(geese).into_iter().chain([vineyard])
}
