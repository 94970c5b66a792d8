//! The scoring marks of the published sets.

use super::rule::{Effect, MarkRule, Per, Published, Target, To, Within};
use crate::carcassonne::deck::Deck;
use crate::carcassonne::rules::{Expansion, Rules};
use crate::carcassonne::tally::Source;
use crate::carcassonne::tiles::{Mark, PartKind};

/// Their sources of points, in the order of [`rules`].
pub(super) const SOURCES: [Source; 4] =
    [Source::GEESE, Source::VINEYARDS, Source::INNS, Source::CATHEDRALS];

/// The first entries of every table of marks.
pub(super) fn rules(deck: &Deck, rules: &Rules) -> [MarkRule; SOURCES.len()] {
    let adding = |name: &str, target, points, published| MarkRule {
        name: name.to_owned(),
        number: 0,
        affects: vec![target],
        points,
        end_points: 0,
        per: Per::Mark,
        within: Within::Feature,
        to: To::Scorers,
        stacks: true,
        effect: Effect::Adds,
        published: Some(published),
    };
    let is_2025 = deck.brings(Expansion::InnsAndCathedrals2025);
    let replacing = |name, kind, [points, end_points]: [i32; 2], published| MarkRule {
        end_points,
        per: Per::Tile,
        stacks: false,
        effect: if is_2025 { Effect::ReplacesIfFinished } else { Effect::Replaces },
        ..adding(name, Target::Part(kind), points, published)
    };
    let geese = Published {
        mark: Mark::Geese,
        noun: ["tile of geese", "tiles of geese"],
        one: "geese",
        keys: [Some("geese_points"), None],
    };
    let vineyard = Published {
        mark: Mark::Vineyard,
        noun: ["vineyard", "vineyards"],
        one: "a vineyard",
        keys: [Some("vineyard_points"), None],
    };
    let inn = Published {
        mark: Mark::Inn,
        noun: ["inn", "inns"],
        one: "an inn",
        keys: [Some("inn_points"), Some("inn_end_points")],
    };
    let cathedral = Published {
        mark: Mark::Cathedral,
        noun: ["cathedral", "cathedrals"],
        one: "a cathedral",
        keys: [Some("cathedral_points"), Some("cathedral_end_points")],
    };
    let for_cathedrals = [rules.cathedral_points, rules.cathedral_end_points];
    [
        adding("geese", Target::Flock, rules.geese_points, geese),
        MarkRule {
            effect: Effect::AddsToNeighbours,
            ..adding("vineyard", Target::Monastery, rules.vineyard_points, vineyard)
        },
        replacing("inn", PartKind::Road, [rules.inn_points, rules.inn_end_points], inn),
        replacing("cathedral", PartKind::City, for_cathedrals, cathedral),
    ]
}
