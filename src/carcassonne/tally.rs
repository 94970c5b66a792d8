//! Points by source, and the counts that studies read.

use std::ops::{Index, IndexMut};

use super::deck::Deck;
use super::marks::{MAX_OWN_MARKS, MarkTable, Target};
use super::state::Player;
use super::tiles::PartKind;
use super::{Carcassonne, State};
use crate::game::{Seat, Tallied};

/// Where points come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Source(u8);

impl Source {
    pub(crate) const ROADS: Self = Self(0);
    pub(crate) const CITIES: Self = Self(1);
    /// Gardens too.
    pub(crate) const MONASTERIES: Self = Self(2);
    pub(crate) const FIELDS: Self = Self(3);
    pub(crate) const SHEEP: Self = Self(4);
    pub(crate) const GEESE: Self = Self(5);
    pub(crate) const VINEYARDS: Self = Self(6);
    pub(crate) const HEAD_START: Self = Self(7);
    /// All the usual points of roads with an inn, and of cities with a cathedral.
    pub(crate) const INNS: Self = Self(8);
    pub(crate) const CATHEDRALS: Self = Self(9);
    pub(crate) const GOODS: Self = Self(10);
    /// What they add to fields.
    pub(crate) const PIGS: Self = Self(11);
    pub(crate) const FAIRY: Self = Self(12);
    pub(crate) const CIRCUS: Self = Self(13);
    pub(crate) const ACROBATS: Self = Self(14);
    pub(crate) const RINGMASTERS: Self = Self(15);
    /// Those received, less those paid.
    pub(crate) const RANSOMS: Self = Self(16);
    /// Their own points at the end. Farmers whom they score count under fields.
    pub(crate) const BARNS: Self = Self(17);
    pub(crate) const CASTLES: Self = Self(18);

    /// Of those above. The users' marks come after them.
    pub(crate) const NAMES: [&str; 19] = [
        "roads",
        "cities",
        "monasteries",
        "fields",
        "sheep",
        "geese",
        "vineyards",
        "head_start",
        "inns",
        "cathedrals",
        "goods",
        "pigs",
        "fairy",
        "circus",
        "acrobats",
        "ringmasters",
        "ransoms",
        "barns",
        "castles",
    ];

    #[inline(always)]
    pub(super) fn of_own_mark(number: usize) -> Self {
        Self((Self::NAMES.len() + number) as u8)
    }

    pub(crate) fn name(self) -> Option<&'static str> {
        Self::NAMES.get(usize::from(self.0)).copied()
    }
}

/// The sources that the results of a game list, and their names.
#[derive(Clone)]
pub(crate) struct Sources {
    pub(crate) listed: Vec<Source>,
    names: Vec<String>,
}

impl Sources {
    /// Every game lists those that the default game can pay, and one with any expansion lists all
    /// the published ones, so that variants share their rows.
    pub(super) fn new(deck: &Deck, marks: &MarkTable) -> Self {
        let published = (0..).map(Source).zip(Source::NAMES);
        let published = published.filter(|&(source, _)| deck.is_expanded || source < Source::INNS);
        let own = marks.own().map(|(mark, rule)| (mark.source(), rule.name.as_str()));
        let all = published.chain(own).map(|(source, name)| (source, name.to_owned()));
        let (listed, names) = all.unzip();
        Self { listed, names }
    }
}

/// A seat's points by source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Points([i32; Source::NAMES.len() + MAX_OWN_MARKS]);

impl Points {
    #[inline]
    pub(crate) fn total(&self) -> i32 {
        self.0.iter().sum()
    }
}

impl Index<Source> for Points {
    type Output = i32;

    #[inline(always)]
    fn index(&self, source: Source) -> &i32 {
        &self.0[usize::from(source.0)]
    }
}

impl IndexMut<Source> for Points {
    #[inline(always)]
    fn index_mut(&mut self, source: Source) -> &mut i32 {
        &mut self.0[usize::from(source.0)]
    }
}

impl Carcassonne {
    /// A player's points for one kind of thing, with those of the marks for it. A mark for several
    /// kinds counts for the first.
    pub(crate) fn points_from_kind(&self, player: &Player, target: Target) -> i32 {
        let usual: &[Source] = match target {
            Target::Part(PartKind::City) => &[Source::CITIES, Source::CASTLES],
            Target::Part(PartKind::Road) => &[Source::ROADS],
            Target::Part(PartKind::Field) => &[Source::FIELDS, Source::PIGS, Source::BARNS],
            Target::Monastery => &[Source::MONASTERIES],
            Target::Flock => &[Source::SHEEP],
        };
        let marks = self.marks.all().filter(|(_, rule)| rule.affects[0] == target);
        let sources = marks.map(|(mark, _)| mark.source()).chain(usual.iter().copied());
        sources.map(|source| player.points_from(source)).sum()
    }
}

/// What has happened to one seat. A flock is one stay of its shepherd on the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub(crate) flocks: u16,
    /// By anyone on the field.
    pub(crate) flocks_herded: u16,
    pub(crate) flocks_lost_to_wolves: u16,
    pub(crate) tokens_drawn: u16,
    pub(crate) discards: u16,
}

impl Tallied for Carcassonne {
    const COUNTERS: &'static [&'static str] = &[
        "flocks",
        "flocks_herded",
        "flocks_lost_to_wolves",
        "flocks_left_at_end",
        "tokens_drawn",
        "discards",
    ];

    fn sources(&self) -> &[String] {
        &self.sources.names
    }

    #[inline]
    fn points(&self, state: &State, seat: Seat, source: usize) -> i32 {
        state.players[seat].points_from(self.sources.listed[source])
    }

    #[inline]
    fn count(&self, state: &State, seat: Seat, counter: usize) -> u32 {
        let player = &state.players[seat];
        let Counts { flocks, flocks_herded, flocks_lost_to_wolves, tokens_drawn, discards } =
            player.counts;
        let left = player.flock.is_some().into();
        [flocks, flocks_herded, flocks_lost_to_wolves, left, tokens_drawn, discards][counter].into()
    }

    fn turns(&self, state: &State) -> u32 {
        state.laid.len() as u32 - 1
    }

    fn placements(&self, state: &State) -> u32 {
        state.placements_seen
    }
}
