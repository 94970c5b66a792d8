//! The lengths that a fork may have, and the kinds of fork that each have a length of their own.

use crate::bots::flock_rule::Situation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rung {
    Short,
    Longer,
    Longest,
    End,
}

impl Rung {
    pub(crate) const ALL: [Self; 4] = [Self::Short, Self::Longer, Self::Longest, Self::End];

    /// A network that needs longer lines than these does not know the game.
    pub(crate) const USABLE: [Self; 2] = [Self::Short, Self::Longer];

    /// `None` is to the end.
    pub(crate) fn turns(self) -> Option<u32> {
        [Some(8), Some(16), Some(32), None][self as usize]
    }

    /// What stored blocks call it.
    pub(crate) fn key(self) -> String {
        self.turns().map_or("end".to_owned(), |turns| turns.to_string())
    }

    pub(crate) fn longer(self) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |&other| other > self)
    }

    /// A dearer fork is made of only one choice in so many.
    pub(crate) fn one_in(self) -> u32 {
        (self as u32 + 1).min(3)
    }
}

/// No cell of a map holds two of these, so each may be forked at a rate of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Group {
    Small,
    Medium,
    Large,
    Shared,
    /// The four above together.
    AnyFlock,
    Joining,
    Enclosing,
}

impl Group {
    pub(crate) const FLOCKS: [Self; 4] = [Self::Small, Self::Medium, Self::Large, Self::Shared];
    pub(crate) const CHOICES: [Self; 2] = [Self::Joining, Self::Enclosing];

    pub(crate) fn of(situation: &Situation) -> Self {
        Self::of_flock(situation.flock.sheep, situation.sharers > 0)
    }

    pub(crate) fn of_flock(sheep: u32, is_shared: bool) -> Self {
        match sheep {
            _ if is_shared => Self::Shared,
            ..=4 => Self::Small,
            5..=8 => Self::Medium,
            9.. => Self::Large,
        }
    }

    /// For reports and for stored blocks.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Small => "1 to 4 sheep",
            Self::Medium => "5 to 8 sheep",
            Self::Large => "9+ sheep",
            Self::Shared => "shared flock",
            Self::AnyFlock => "any flock",
            Self::Joining => "joining",
            Self::Enclosing => "enclosing",
        }
    }
}
