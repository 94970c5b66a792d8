//! The referee's own reading of the sets and rules in play.

use std::collections::BTreeMap;

use super::marks::Mark;
use super::tiles::{Set, Tile};
use crate::game::Setup;

pub(super) struct Settings<'a> {
    changed: BTreeMap<&'a str, &'a toml::Value>,
    expansions: Vec<String>,
    pub(super) players: usize,
    /// "2014", "2025", or empty without shepherds.
    pub(super) edition: String,
    pub(super) abbots: bool,
    /// Whether a set other than Bridges & Castles brings inns.
    pub(super) inns: bool,
    pub(super) marks: Vec<Mark>,
    /// Every copy of every tile.
    pub(super) tiles: Vec<Tile>,
}

impl<'a> Settings<'a> {
    pub(super) fn new(setup: &'a Setup) -> Self {
        let sets: Vec<Set> =
            setup.sets.iter().map(|set| toml::from_str(&set.file.text).unwrap()).collect();
        let mut rules = Self {
            changed: setup.rules.iter().map(|rule| (rule.key.as_str(), &rule.value)).collect(),
            expansions: sets.iter().map(|set| set.expansion.clone()).collect(),
            players: setup.players,
            edition: sets.iter().find_map(|set| set.flock_rules.clone()).unwrap_or_default(),
            abbots: sets.iter().any(|set| set.name == "abbot"),
            inns: sets.iter().any(|set| set.expansion.starts_with("inns-and-cathedrals")),
            marks: sets.iter().flat_map(|set| set.mark.clone()).collect(),
            tiles: Vec::new(),
        };
        for (set, tile) in sets.iter().flat_map(|set| set.tile.iter().map(move |tile| (set, tile)))
        {
            let copies = rules.number(&format!("copies.{}", tile.id), tile.count);
            rules.tiles.extend((0..copies).map(|_| tile.clone()));
            rules.inns |= copies > 0 && !tile.inns.is_empty() && set.expansion != "bridges-castles";
        }
        rules
    }

    pub(super) fn is(&self, key: &str, value: impl Into<toml::Value>) -> bool {
        self.changed.get(key) == Some(&&value.into())
    }

    pub(super) fn number(&self, key: &str, published: i32) -> i32 {
        self.changed.get(key).map_or(published, |value| value.as_integer().unwrap() as i32)
    }

    pub(super) fn list(&self, key: &str, published: &[i32]) -> Vec<i32> {
        self.changed.get(key).map_or(published.to_vec(), |&value| value.clone().try_into().unwrap())
    }

    /// The tokens of a rule that counts those worth 1, 2, 3 and so on.
    pub(super) fn tokens(&self, key: &str, published: &[i32]) -> Vec<i32> {
        let counts = (1..).zip(self.list(key, published));
        counts.flat_map(|(worth, count)| (0..count).map(move |_| worth)).collect()
    }

    /// The entry for this many players of a rule that lists 2, 3, 4 and so on.
    pub(super) fn share(&self, key: &str, published: &[i32]) -> i32 {
        self.list(key, published).into_iter().take(self.players - 1).next_back().unwrap_or(0)
    }

    pub(super) fn brings(&self, expansion: &str) -> bool {
        self.expansions.iter().any(|brought| brought == expansion)
    }

    pub(super) fn has_mark(&self, mark: &str) -> bool {
        self.tiles.iter().any(|tile| tile.has(mark))
    }

    /// How many figures of a kind each player owns.
    pub(super) fn figures(&self, kind: &str) -> usize {
        usize::from(match kind {
            "meeple" => return self.number("meeples", 7) as usize,
            "abbot" => self.abbots,
            "shepherd" => !self.edition.is_empty(),
            "big-meeple" => {
                self.brings("inns-and-cathedrals") || self.brings("inns-and-cathedrals-2025")
            }
            "ringmaster" => self.brings("under-the-big-top"),
            "builder" | "pig" => self.brings("traders-and-builders"),
            "barn" => self.brings("barn"),
            _ => panic!("no figure is called {kind}"),
        })
    }
}
