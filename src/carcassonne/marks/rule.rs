//! What one scoring mark does.

use crate::carcassonne::tiles::{Mark, PartKind};
use crate::input::settings::Whole;

/// The numbers of a user's mark.
pub(crate) const POINTS: Whole<i32> = Whole(-100..=100);

/// A kind of thing that is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// The one that the mark is on.
    Part(PartKind),
    /// Any monastery or garden whose 3 by 3 block holds the mark.
    Monastery,
    /// Any flock whose herder's 3 by 3 block holds the mark.
    Flock,
}

impl Target {
    pub(crate) const NAMED: [(&'static str, Self); 5] = [
        ("road", Self::Part(PartKind::Road)),
        ("city", Self::Part(PartKind::City)),
        ("field", Self::Part(PartKind::Field)),
        ("monastery", Self::Monastery),
        ("flock", Self::Flock),
    ];
}

/// What a mark pays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Per {
    Mark,
    Tile,
    Shield,
    Meeple,
    FinishedCity,
    /// A tile that has one.
    Road,
    City,
    Monastery,
}

impl Per {
    pub(crate) const NAMED: [(&'static str, Self); 8] = [
        ("mark", Self::Mark),
        ("tile", Self::Tile),
        ("shield", Self::Shield),
        ("meeple", Self::Meeple),
        ("finished-city", Self::FinishedCity),
        ("road", Self::Road),
        ("city", Self::City),
        ("monastery", Self::Monastery),
    ];
}

/// Where that is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Within {
    /// For a monastery its block, and for a flock its field.
    Feature,
    /// The mark's tile and the eight cells around it.
    Block,
}

impl Within {
    pub(crate) const NAMED: [(&'static str, Self); 2] =
        [("feature", Self::Feature), ("block", Self::Block)];
}

/// Who is paid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum To {
    /// For a flock, the herder.
    Scorers,
    /// Whoever has a meeple of the feature on the mark's own tile, with or without the majority.
    MeepleHere,
}

impl To {
    pub(crate) const NAMED: [(&'static str, Self); 2] =
        [("scorers", Self::Scorers), ("meeple-here", Self::MeepleHere)];
}

/// How a mark's points meet the usual ones of its feature. A user's mark always adds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Adds,
    /// The same, but not to a monastery on its own tile.
    AddsToNeighbours,
    /// They take the place of those for each tile and shield, and all count under its source.
    Replaces,
    /// The same, but an unfinished feature pays what any other does.
    ReplacesIfFinished,
}

/// The names that a published mark goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Published {
    pub(crate) mark: Mark,
    /// What is counted, in the singular and the plural.
    pub(crate) noun: [&'static str; 2],
    /// As in "a road with an inn".
    pub(crate) one: &'static str,
    /// The rules that set its `points` and its `end_points`.
    pub(crate) keys: [Option<&'static str>; 2],
}

/// One entry of the table of marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MarkRule {
    pub(crate) name: String,
    /// Its place among the marks of its file.
    pub(crate) number: usize,
    /// A monastery alone, a flock alone, or any of the kinds of part.
    pub(crate) affects: Vec<Target>,
    /// Paid when that is finished or herded. The end of the game finishes a field.
    pub(crate) points: i32,
    /// Paid instead if the game ends first.
    pub(crate) end_points: i32,
    pub(crate) per: Per,
    pub(crate) within: Within,
    pub(crate) to: To,
    /// Whether each such mark on one feature pays, or only the one that counts most.
    pub(crate) stacks: bool,
    pub(crate) effect: Effect,
    /// `None` for a user's mark.
    pub(crate) published: Option<Published>,
}

/// The word that a file has for `value`.
pub(crate) fn word<T: PartialEq>(named: &[(&'static str, T)], value: T) -> &'static str {
    named.iter().find(|(_, known)| *known == value).expect("every value has a name").0
}

impl MarkRule {
    pub(crate) fn is_on_parts(&self) -> bool {
        matches!(self.affects[0], Target::Part(_))
    }

    pub(crate) fn replaces(&self) -> bool {
        matches!(self.effect, Effect::Replaces | Effect::ReplacesIfFinished)
    }

    /// Whether anything that it affects can be unfinished at the end.
    pub(crate) fn has_end_points(&self) -> bool {
        self.affects != [Target::Part(PartKind::Field)]
    }

    /// Whether what it pays, or to whom, depends on where meeples stand.
    pub(crate) fn looks_at_meeples(&self) -> bool {
        self.per == Per::Meeple || self.to == To::MeepleHere
    }

    /// The key at fault and the cause, if the keys together mean nothing.
    pub(crate) fn fault(&self) -> Option<(&'static str, String)> {
        let affects = |target| self.affects.contains(&target);
        let is_alone = self.affects.len() == 1;
        let per = word(&Per::NAMED, self.per);
        let lacks_them = |&target: &Target| match (self.per, self.within) {
            (Per::Shield, Within::Feature) => target != Target::Part(PartKind::City),
            (Per::FinishedCity, Within::Feature) => {
                ![Target::Part(PartKind::Field), Target::Flock].contains(&target)
            }
            _ => false,
        };
        if let Some(target) = self.affects.iter().copied().find(lacks_them) {
            let target = word(&Target::NAMED, target);
            let fault = format!(
                "a {target} has no {per} of its own to count; add `in = \"block\"` to count those \
                 around the mark"
            );
            return Some(("per", fault));
        }
        let (key, fault) = if !is_alone && (affects(Target::Monastery) || affects(Target::Flock)) {
            ("affects", "only `road`, `city` and `field` can be listed together; define two marks")
        } else if self.end_points != 0 && !self.has_end_points() {
            ("end_points", "a field is finished by the end of the game, so it takes only `points`")
        } else if self.points == 0 && self.end_points == 0 {
            ("points", "it can never pay; give it `points` or `end_points` other than 0")
        } else if self.per == Per::Mark && self.within == Within::Block {
            ("in", "`in = \"block\"` needs something to count there, such as `per = \"tile\"`")
        } else if self.to == To::MeepleHere && affects(Target::Flock) {
            ("to", "a flock has a shepherd and no meeple, so it pays only its herder, as `scorers`")
        } else {
            return None;
        };
        Some((key, fault.to_owned()))
    }
}
