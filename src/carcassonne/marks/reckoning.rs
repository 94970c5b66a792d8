//! What marks add to whatever is scored: the one reading of their rules, for scoring and for bots.

use arrayvec::ArrayVec;

use super::rule::{Effect, MarkRule, Per, Target, To, Within};
use super::{MAX_MARKS, MarkId};
use crate::carcassonne::deck::{SegmentBits, TileBits};
use crate::carcassonne::face::Face;
use crate::carcassonne::feature::Feature;
use crate::carcassonne::figures::{Figure, Monk};
use crate::carcassonne::rules::Edition;
use crate::carcassonne::tiles::{Mark, PartKind};
use crate::carcassonne::{Carcassonne, State};
use crate::game::Seat;
use crate::grid::{Cell, Segment, bits};

/// One thing that is scored.
#[derive(Clone, Copy)]
pub(crate) struct Scored<'a> {
    target: Target,
    /// The features that it is made of, or the field of a flock.
    roots: &'a [Segment],
    /// A bit for each part of the added tile that belongs to it.
    parts: u8,
    /// All of those as one.
    whole: Feature,
    /// That of a monk or a shepherd.
    cell: Cell,
}

impl<'a> Scored<'a> {
    /// What the features with these `roots` and these `parts` of the added tile make together.
    pub(crate) fn joined(kind: PartKind, roots: &'a [Segment], parts: u8, whole: Feature) -> Self {
        Self { target: Target::Part(kind), roots, parts, whole, cell: Cell::ORIGIN }
    }

    pub(crate) fn feature(state: &State, root: &'a Segment, kind: PartKind) -> Self {
        Self::joined(kind, std::slice::from_ref(root), 0, state.features.at_root(*root))
    }

    pub(crate) fn cloister(cell: Cell) -> Self {
        Self { target: Target::Monastery, roots: &[], parts: 0, whole: Feature::default(), cell }
    }

    /// Of a shepherd in `cell`, on the field with this root if that is known.
    pub(crate) fn flock(cell: Cell, field: &'a Option<Segment>) -> Self {
        Self { target: Target::Flock, roots: field.as_slice(), ..Self::cloister(cell) }
    }
}

/// Whose marks are wanted.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Payee {
    /// Those that go to each scorer, or to the monk or the herder.
    Scorers,
    /// The same, without those that look at meeples. They have gone home when a castle scores.
    Castle,
    /// Those that go to a seat's meeples on their own tiles.
    Seat(Seat),
    /// Those that would go to a meeple put on the tile in a cell.
    MeepleOn(Cell),
}

/// When it is scored.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Moment {
    /// At the end of the game, unfinished.
    Unfinished,
    /// As it stands, for its full points.
    Now,
    /// For its full points, with the fewest further tiles that could finish it.
    Finished,
}

/// What marks add to something that is not scored yet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Worth {
    /// If the game ends now. For a field, without what it adds for its cities.
    pub(crate) now: i32,
    pub(crate) finished: i32,
    /// For each finished city that a field borders.
    pub(crate) per_city: i32,
}

/// A number for each mark of the table.
#[derive(Clone, Copy, Default)]
pub(super) struct ByMark {
    numbers: [i32; MAX_MARKS],
    /// A bit for each that was met.
    met: u16,
}

impl ByMark {
    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = (MarkId, i32)> {
        bits(self.met.into()).map(|mark| (MarkId(mark as u8), self.numbers[mark % MAX_MARKS]))
    }

    #[inline(always)]
    pub(super) fn total(&self) -> i32 {
        self.numbers.iter().sum()
    }

    /// No mark may be in both.
    pub(super) fn with(mut self, other: Self) -> Self {
        other.iter().for_each(|(mark, number)| self.numbers[mark.index()] = number);
        self.met |= other.met;
        self
    }

    /// Nothing pays less than nothing, so marks take no more than there is beside the `usual`
    /// points. The last of them in the table give way first.
    #[inline(always)]
    pub(super) fn floored(mut self, usual: i32) -> Self {
        let mut short = -(usual + self.total());
        if short > 0 {
            for points in self.numbers.iter_mut().rev().filter(|points| **points < 0) {
                let spared = short.min(-*points);
                *points += spared;
                short -= spared;
            }
        }
        self
    }
}

/// A position, perhaps with one more tile, in which marks are counted.
#[derive(Clone, Copy)]
pub(crate) struct Reckoning<'a> {
    /// Whether the game has marks of a user's.
    has_own: bool,
    game: &'a Carcassonne,
    state: &'a State,
    added: Option<(Cell, &'a Face)>,
    /// Takes the place of the finished cities of a field.
    cities: Option<i32>,
}

impl Carcassonne {
    #[inline(always)]
    pub(crate) fn reckon<'a>(&'a self, state: &'a State) -> Reckoning<'a> {
        Reckoning { has_own: self.marks.has_own(), game: self, state, added: None, cities: None }
    }

    /// Under the 2014 shepherd rules, marks add nothing to a garden or to an abbot that is recalled.
    #[inline(always)]
    pub(crate) fn marks_reach(&self, is_garden: bool, is_recalled: bool) -> bool {
        self.deck.edition != Some(Edition::HillsAndSheep) || !(is_garden || is_recalled)
    }
}

impl<'a> Reckoning<'a> {
    /// For code that is compiled apart for games with a user's marks, and for those without. The
    /// first copy serves both.
    #[inline(always)]
    pub(crate) fn knowing<const HAS_OWN: bool>(self) -> Self {
        debug_assert!(HAS_OWN || !self.has_own);
        Self { has_own: HAS_OWN, ..self }
    }

    /// With `face` in an empty `cell` as well.
    #[inline(always)]
    pub(crate) fn adding(self, cell: Cell, face: &'a Face) -> Self {
        Self { added: Some((cell, face)), ..self }
    }

    /// What they add for a monk.
    #[inline(always)]
    pub(crate) fn of_monk(self, monk: &Monk) -> Worth {
        if !self.game.marks_reach(monk.garden, false) {
            Worth::default()
        } else if self.has_own {
            self.worth(&Scored::cloister(monk.cell), Payee::Scorers)
        } else {
            self.of_one_kind(MarkId::VINEYARD, Target::Monastery, monk.cell)
        }
    }

    /// What they add for a herder in `cell`, on the field with this root if that is known.
    #[inline(always)]
    pub(crate) fn of_shepherd(self, cell: Cell, field: Option<Segment>) -> Worth {
        if self.has_own {
            self.worth(&Scored::flock(cell, &field), Payee::Scorers)
        } else {
            self.of_one_kind(MarkId::GEESE, Target::Flock, cell)
        }
    }

    /// Bots ask this for every cell. Without users' marks, all those for one `target` are the same
    /// published `mark`, and can be counted without a branch.
    #[inline(always)]
    fn of_one_kind(self, mark: MarkId, target: Target, middle: Cell) -> Worth {
        let counts =
            |cell: Cell| cell.is_near(middle) & (target == Target::Flock || cell != middle);
        let laid = self.state.marks.of(target).iter().map(|marked| i32::from(counts(marked.cell)));
        let added =
            self.added.is_some_and(|(cell, face)| face.scoring.affects(target) & counts(cell));
        let count = laid.sum::<i32>() + i32::from(added);
        Worth { finished: count * self.game.marks.rule(mark).points, ..Worth::default() }
    }

    /// Before any floor.
    #[inline(never)]
    pub(crate) fn worth(self, scored: &Scored<'_>, payee: Payee) -> Worth {
        if self.marks_on(scored).next().is_none() {
            return Worth::default();
        }
        if scored.target != Target::Part(PartKind::Field) {
            let [now, finished] = [Moment::Unfinished, Moment::Finished]
                .map(|moment| self.points(scored, payee, moment).total());
            return Worth { now, finished, per_city: 0 };
        }
        let [none, one] = [0, 1].map(|cities| {
            Self { cities: Some(cities), ..self }.points(scored, payee, Moment::Now).total()
        });
        Worth { now: none, finished: none, per_city: one - none }
    }

    /// The root and the kind of each feature with a mark, as often as it has one.
    pub(crate) fn marked_features(self) -> impl Iterator<Item = (Segment, PartKind)> {
        let Self { game, state, .. } = self;
        let marks = state.marks.of(Target::Part(PartKind::Road)).iter();
        marks.flat_map(|marked| marked.roots(state)).map(|root| (root, game.kind_of(state, root)))
    }

    /// The same for the marks that count something in a block with `cell` in it.
    pub(crate) fn counting_on(self, cell: Cell) -> impl Iterator<Item = (Segment, PartKind)> {
        let Self { game, state, .. } = self;
        let marks = state.marks.of(Target::Part(PartKind::Road)).iter().filter(move |marked| {
            marked.cell.is_near(cell) && game.marks.rule(marked.mark).within == Within::Block
        });
        marks.flat_map(|marked| marked.roots(state)).map(|root| (root, game.kind_of(state, root)))
    }

    /// The marks that count for it, each with its cell.
    pub(crate) fn marks_on(self, scored: &Scored<'_>) -> impl Iterator<Item = (MarkId, Cell)> {
        let is_on_parts = matches!(scored.target, Target::Part(_));
        let laid = self.state.marks.of(scored.target).iter().copied().filter(move |marked| {
            if is_on_parts {
                marked.roots(self.state).any(|root| scored.roots.contains(&root))
            } else {
                marked.cell.is_near(scored.cell)
            }
        });
        let added = self.added.into_iter();
        let added = added.flat_map(|(cell, face)| face.scoring.in_cell(cell, scored.target));
        let added = added.filter(move |marked| {
            if is_on_parts {
                marked.parts & scored.parts != 0
            } else {
                marked.cell.is_near(scored.cell)
            }
        });
        laid.chain(added).map(|marked| (marked.mark, marked.cell))
    }

    /// What each mark pays, before any floor.
    #[inline(always)]
    pub(super) fn points(self, scored: &Scored<'_>, payee: Payee, moment: Moment) -> ByMark {
        let mut all = ByMark::default();
        self.marks_on(scored).for_each(|(mark, cell)| {
            let rule = self.game.marks.rule(mark);
            if self.pays(rule, cell, scored, payee) {
                let count = self.count(rule, cell, scored, moment);
                let times = &mut all.numbers[mark.index() % MAX_MARKS];
                *times = if rule.stacks { *times + count } else { count.max(*times) };
                all.met |= 1 << mark.index();
            }
        });
        for mark in bits(all.met.into()) {
            let rule = self.game.marks.rule(MarkId(mark as u8));
            let each = if moment == Moment::Unfinished { rule.end_points } else { rule.points };
            all.numbers[mark % MAX_MARKS] *= each;
        }
        all
    }

    /// Whether the mark in `cell` goes to `payee`.
    #[inline(always)]
    fn pays(self, rule: &MarkRule, cell: Cell, scored: &Scored<'_>, payee: Payee) -> bool {
        if payee == Payee::Castle && rule.looks_at_meeples() {
            return false;
        }
        if !matches!(scored.target, Target::Part(_)) {
            return if cell == scored.cell {
                rule.effect != Effect::AddsToNeighbours
            } else {
                rule.to == To::Scorers
            };
        }
        match payee {
            Payee::Scorers | Payee::Castle => rule.to == To::Scorers,
            Payee::MeepleOn(own) => rule.to == To::MeepleHere && cell == own,
            Payee::Seat(seat) => {
                let is_there =
                    |meeple: &Figure| meeple.seat == seat && self.state.cell_of(meeple) == cell;
                rule.to == To::MeepleHere && self.meeples_on(scored).any(is_there)
            }
        }
    }

    /// How many times the mark in `cell` pays.
    #[inline(always)]
    fn count(self, rule: &MarkRule, cell: Cell, scored: &Scored<'_>, moment: Moment) -> i32 {
        match (rule.per, rule.within, scored.target) {
            (Per::Mark, ..) => 1,
            (per, Within::Block, _) => self.count_in_block(per, cell, scored),
            (Per::Meeple, _, Target::Monastery) => 1,
            (Per::Tile, _, Target::Monastery) if moment == Moment::Finished => 9,
            (per, _, Target::Monastery) => self.count_in_block(per, scored.cell, scored),
            (per, ..) => self.count_in_feature(per, scored, moment),
        }
    }

    #[inline(never)]
    fn count_in_block(self, per: Per, middle: Cell, scored: &Scored<'_>) -> i32 {
        let Self { game, state, .. } = self;
        let block = middle.around().into_iter().chain([middle]);
        let tiles: ArrayVec<_, 9> = block.filter_map(|cell| state.tile_at(cell)).collect();
        if per == Per::Meeple {
            let is_near = |meeple: &&Figure| state.cell_of(meeple).is_near(middle);
            let meeples = state.figures.iter().filter(|figure| figure.kind.is_meeple());
            return meeples.filter(is_near).count() as i32 + self.claimant(scored);
        }
        if per == Per::FinishedCity {
            let mut finished = SegmentBits::EMPTY;
            for tile in tiles {
                for part in game.deck.face(tile.face).cities() {
                    let city = state.features.root(tile.first.part(part));
                    finished.insert_if(state.features.at_root(city).is_closed(), city.index());
                }
            }
            return finished.len() as i32;
        }
        let added = self.added.filter(|(cell, _)| cell.is_near(middle)).map(|(_, face)| face);
        let faces = tiles.iter().map(|tile| game.deck.face(tile.face)).chain(added);
        faces.map(|face| count_on_tile(per, face)).sum()
    }

    #[inline(never)]
    fn count_in_feature(self, per: Per, scored: &Scored<'_>, moment: Moment) -> i32 {
        let Self { game, state, .. } = self;
        if per == Per::Shield {
            return scored.whole.shields() as i32;
        }
        if per == Per::Meeple {
            return self.meeples_on(scored).count() as i32 + self.claimant(scored);
        }
        if per == Per::FinishedCity {
            let of_roots = || scored.roots.iter().map(|&root| game.finished_cities(state, root));
            return self.cities.unwrap_or_else(|| of_roots().sum());
        }
        let mut seen = TileBits::EMPTY;
        let members = scored.roots.iter().flat_map(|&root| state.features.members(root));
        let tiles = members.filter(|&member| seen.insert(state.features.tile(member).into()));
        let added = self.added.filter(|_| scored.parts != 0).map(|(_, face)| face);
        let faces = tiles.map(|member| game.deck.face(state.tile_of(member).face)).chain(added);
        let must_grow = per == Per::Tile && moment == Moment::Finished && !scored.whole.is_closed();
        faces.map(|face| count_on_tile(per, face)).sum::<i32>() + i32::from(must_grow)
    }

    fn meeples_on(self, scored: &Scored<'_>) -> impl Iterator<Item = &'a Figure> {
        let is_on_it = move |figure: &&Figure| {
            let root = figure.claim().map(|(segment, _)| self.state.features.root(segment));
            root.is_some_and(|root| scored.roots.contains(&root))
        };
        self.state.figures.iter().filter(is_on_it)
    }

    /// 1 for the meeple that a free feature needs before it can pay.
    fn claimant(self, scored: &Scored<'_>) -> i32 {
        i32::from(match scored.target {
            Target::Part(_) => !scored.whole.has_meeples(),
            Target::Monastery => self.state.figures.monks().all(|monk| monk.cell != scored.cell),
            Target::Flock => false,
        })
    }
}

fn count_on_tile(per: Per, face: &Face) -> i32 {
    let shields = || face.cities().map(|city| face.features[usize::from(city)].shields() as i32);
    match per {
        Per::Tile => 1,
        Per::Shield => shields().sum(),
        Per::Road => face.built_parts().any(|part| face.kind(part) == PartKind::Road).into(),
        Per::City => (!face.cities().is_empty()).into(),
        Per::Monastery => face.marks.has(Mark::Monastery).into(),
        Per::Mark | Per::Meeple | Per::FinishedCity => unreachable!("no tile has those by itself"),
    }
}
