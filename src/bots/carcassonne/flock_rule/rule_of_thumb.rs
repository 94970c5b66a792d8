//! The rule to remember: a few lines, of which the first that applies decides.

use serde::{Deserialize, Serialize};

use super::{LoneFlock, Situation, rescaled};
use crate::carcassonne::rules::Rules;

/// The numbers in its lines. Each `_at` is the size at which to herd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RuleOfThumb {
    pub(crate) shared_at: u16,
    pub(crate) late_turns: u16,
    pub(crate) late_at: u16,
    pub(crate) tight_sides: u16,
    pub(crate) tight_at: u16,
    pub(crate) usual_at: u16,
    /// The exact threshold of the bag that the sizes are meant for.
    pub(crate) exact_at: u16,
    pub(crate) coveted: Option<Coveted>,
}

/// The line for a field with at least so many open sides, which a rival would take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Coveted {
    pub(crate) sides: u16,
    pub(crate) at: u16,
}

/// All that the rule looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    /// What herding scores, in sheep.
    pub(crate) size: u16,
    pub(crate) turns_left: u16,
    pub(crate) open_sides: u16,
    /// With every rival, so that its sheep change nobody's lead.
    pub(crate) shared: bool,
    /// Whether every rival's shepherd is at home.
    pub(crate) rivals_wait: bool,
}

impl Case {
    pub(crate) fn of(situation: &Situation) -> Self {
        let flock = &situation.flock;
        let worthless = flock.sheep_points == 0.0;
        Self {
            size: if worthless { u16::MAX } else { (flock.points() / flock.sheep_points) as u16 },
            turns_left: situation.turns_left() as u16,
            open_sides: situation.open_sides as u16,
            shared: situation.sharers == situation.players - 1,
            rivals_wait: situation.waiting == situation.players - 1,
        }
    }
}

impl RuleOfThumb {
    /// As a size: the line never herds.
    pub(crate) const NEVER: u16 = 1000;
    pub(super) const NUMBERS: usize = 9;

    pub(super) fn from_numbers(numbers: &[u16]) -> Option<Self> {
        let (first, rest) = numbers.split_first_chunk()?;
        let [shared_at, late_turns, late_at, tight_sides, tight_at, usual_at, exact_at] = *first;
        let coveted = match *rest {
            [] => None,
            [sides, at] => Some(Coveted { sides, at }),
            _ => return None,
        };
        (exact_at > 0).then_some(Self {
            shared_at,
            late_turns,
            late_at,
            tight_sides,
            tight_at,
            usual_at,
            exact_at,
            coveted,
        })
    }

    pub(super) fn numbers(&self) -> Vec<u16> {
        let Self { shared_at, late_turns, late_at, tight_sides, tight_at, usual_at, .. } = *self;
        let mut numbers =
            vec![shared_at, late_turns, late_at, tight_sides, tight_at, usual_at, self.exact_at];
        numbers.extend(self.coveted.iter().flat_map(|line| [line.sides, line.at]));
        numbers
    }

    /// The rule with its sizes scaled to the bag of `rules`.
    pub(crate) fn under(&self, rules: &Rules) -> Self {
        let exact_at = LoneFlock::new(rules, 0).herd_at();
        let scaled = |size| {
            if size == Self::NEVER { size } else { rescaled(size, self.exact_at, exact_at) }
        };
        let [shared_at, late_at, tight_at, usual_at] =
            [self.shared_at, self.late_at, self.tight_at, self.usual_at].map(scaled);
        let coveted = self.coveted.map(|line| Coveted { at: scaled(line.at), ..line });
        Self { shared_at, late_at, tight_at, usual_at, exact_at, coveted, ..*self }
    }

    /// The place in `lines` of the one that applies, and the size at which it herds.
    pub(crate) fn line_for(&self, case: Case) -> (usize, u16) {
        match self.coveted {
            _ if case.turns_left == 0 => (0, 0),
            _ if case.shared => (1, self.shared_at),
            _ if case.turns_left <= self.late_turns => (2, self.late_at),
            _ if case.open_sides <= self.tight_sides => (3, self.tight_at),
            Some(line) if case.rivals_wait && case.open_sides >= line.sides => (4, line.at),
            Some(_) => (5, self.usual_at),
            None => (4, self.usual_at),
        }
    }

    pub(crate) fn herds(&self, case: Case) -> bool {
        let (_, herd_at) = self.line_for(case);
        herd_at != Self::NEVER && case.size >= herd_at
    }

    pub(crate) fn lines(&self) -> Vec<String> {
        let herd = |size| match size {
            ..=1 => "herd".to_owned(),
            Self::NEVER => "grow".to_owned(),
            _ => format!("herd at {size}"),
        };
        let few = |count, noun| match count {
            1 => format!("only 1 {noun}"),
            _ => format!("at most {count} {noun}s"),
        };
        let mut lines = vec![
            "On your last turn, herd.".to_owned(),
            format!("If every rival shares the flock, {}.", herd(self.shared_at)),
            format!("With {} to come, {}.", few(self.late_turns, "turn"), herd(self.late_at)),
            format!(
                "If the field has {}, {}.",
                few(self.tight_sides, "open side"),
                herd(self.tight_at)
            ),
        ];
        lines.extend(self.coveted.map(|Coveted { sides, at }| {
            format!(
                "If it has {sides} or more open sides and every rival's shepherd is at home, {}.",
                herd(at)
            )
        }));
        lines.push(format!("Otherwise {}.", herd(self.usual_at)));
        lines
    }
}
