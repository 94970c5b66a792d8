//! The users' marks on roads, cities and fields, as the rules price them.

use arrayvec::ArrayVec;

use super::Heuristic;
use super::flock_rule::Style;
use super::prices::{Prices, Promise};
use super::spot::Spot;
use super::survey::Survey;
use crate::bots::{Evaluator, Rated};
use crate::carcassonne::deck::SegmentBits;
use crate::carcassonne::face::{Face, Ports};
use crate::carcassonne::feature::Feature;
use crate::carcassonne::marks::{Payee, Reckoning, Scored, Worth};
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::{BySeat, Seat};
use crate::grid::{Cell, Segment};

/// Points that do not depend on the majority: whether or not it is finished, and what finishing adds.
#[derive(Clone, Copy, Default)]
pub(super) struct Personal {
    pub(super) sure: f32,
    pub(super) bonus: f32,
}

impl Personal {
    fn add(&mut self, share: f32, worth: Worth, cities: f32) {
        self.sure += share * (worth.now as f32 + worth.per_city as f32 * cities);
        self.bonus += share * (worth.finished - worth.now) as f32;
    }

    #[inline(always)]
    pub(super) fn points(self, chance: f32) -> f32 {
        self.sure + chance * self.bonus
    }
}

/// What the marks of one feature hold out.
#[derive(Clone, Copy, Default)]
pub(super) struct Marked {
    /// To its scorers.
    pub(super) shared: Worth,
    /// To the mover, through the meeples that stand on marks' tiles.
    pub(super) standing: Personal,
    /// To a meeple put on the tile in question.
    pub(super) claiming: Personal,
}

impl Marked {
    /// `cities` is the ripeness of a field's, and `cell` that of a tile that a meeple may go on.
    fn new(
        reckoning: Reckoning<'_>,
        (scored, whole): (&Scored<'_>, Feature),
        cities: f32,
        cell: Option<Cell>,
        prices: &Prices,
    ) -> Self {
        let mut marked =
            Self { shared: reckoning.worth(scored, Payee::Scorers), ..Self::default() };
        if !prices.has_personal_marks {
            return marked;
        }
        for seat in whole.occupants() {
            marked.standing.add(
                prices.sign(seat),
                reckoning.worth(scored, Payee::Seat(seat)),
                cities,
            );
        }
        if let Some(cell) = cell.filter(|_| !whole.has_meeples()) {
            marked.claiming.add(1.0, reckoning.worth(scored, Payee::MeepleOn(cell)), cities);
        }
        marked
    }
}

impl Promise {
    /// With what marks add. Nothing pays less than nothing.
    #[inline(always)]
    pub(super) fn with(self, marks: Worth) -> Self {
        let sure = (self.sure + marks.now as f32).max(0.0);
        let finished = (self.sure + self.bonus + marks.finished as f32).max(0.0);
        Self { sure, bonus: finished - sure, ..self }
    }
}

impl Prices {
    /// The points expected of a field with `marks`, whose cities have this much ripeness in all.
    #[inline(always)]
    pub(super) fn marked_harvest(&self, field: Feature, ripeness: f32, marks: Worth) -> f32 {
        let added = marks.now as f32 + marks.per_city as f32 * self.cities_to_come(field, ripeness);
        (self.harvest(field, ripeness) + self.kept_by_farmer * added).max(0.0)
    }
}

impl Survey {
    /// Notes which features have marks.
    #[inline(never)]
    pub(super) fn find_marks(&mut self, game: &Carcassonne, state: &State) {
        for (root, _) in game.reckon(state).marked_features() {
            self.prospects[root].is_marked = true;
        }
    }

    /// Those of a feature on the table.
    #[inline(never)]
    pub(super) fn marks_of(
        &self,
        game: &Carcassonne,
        state: &State,
        root: Segment,
        cities: f32,
        cell: Option<Cell>,
    ) -> Marked {
        let scored = Scored::feature(state, &root, game.kind_of(state, root));
        let whole = state.features.at_root(root);
        Marked::new(game.reckon(state), (&scored, whole), cities, cell, &self.prices)
    }

    /// Credits each seat with the marks that go to its own meeples on a feature.
    #[inline(never)]
    pub(super) fn expect_personal_marks(
        &mut self,
        game: &Carcassonne,
        state: &State,
        root: Segment,
        [chance, cities]: [f32; 2],
    ) {
        let scored = Scored::feature(state, &root, game.kind_of(state, root));
        for seat in state.features.at_root(root).occupants() {
            self.expected[seat] += personal(game, state, &scored, seat, [chance, cities]);
        }
    }
}

/// What a seat can expect of the marks under its meeples on a feature, which is finished with some
/// `chance`, or is a field that will have so many `cities`.
pub(super) fn personal(
    game: &Carcassonne,
    state: &State,
    scored: &Scored<'_>,
    seat: Seat,
    [chance, cities]: [f32; 2],
) -> f32 {
    let mut points = Personal::default();
    points.add(1.0, game.reckon(state).worth(scored, Payee::Seat(seat)), cities);
    points.points(chance)
}

/// Parts of a tile in a spot, and the one feature that they will belong to.
pub(super) struct Joining<'a> {
    pub(super) spot: &'a Spot,
    pub(super) face: &'a Face,
    /// A bit for each part.
    pub(super) parts: u8,
    /// Those of their ports that touch a tile.
    pub(super) ports: Ports,
    pub(super) whole: Feature,
}

impl Heuristic {
    /// The marks of that feature. `cities` is the ripeness of a field's.
    #[inline(never)]
    pub(super) fn joined_marks(
        &self,
        game: &Carcassonne,
        state: &State,
        joining: &Joining<'_>,
        cities: f32,
    ) -> Marked {
        let Joining { spot, face, parts, ports, whole } = *joining;
        let met = ports.without(spot.repeats.later).meeting(&spot.facing);
        let roots: ArrayVec<Segment, 12> = met.map(|met| state.features.root(met)).collect();
        let scored = Scored::joined(face.kind(parts.trailing_zeros() as u8), &roots, parts, whole);
        let reckoning = game.reckon(state).adding(spot.cell, face);
        Marked::new(reckoning, (&scored, whole), cities, Some(spot.cell), &self.survey.prices)
    }

    /// What the mover gains because a tile in `spot` is counted by marks nearby, on features that
    /// it does not join.
    #[inline(never)]
    pub(super) fn counted_nearby(
        &self,
        game: &Carcassonne,
        state: &State,
        face: &Face,
        spot: &Spot,
    ) -> f32 {
        let Survey { prices, prospects, .. } = &*self.survey;
        let mut seen = SegmentBits::EMPTY;
        let mut gain = 0.0;
        for (root, kind) in game.reckon(state).counting_on(spot.cell) {
            let whole = state.features.at_root(root);
            let is_joined = |(_, met)| state.features.root(met) == root;
            if !whole.has_meeples()
                || spot.touching.each(&spot.facing).any(is_joined)
                || !seen.insert(root.index())
            {
                continue;
            }
            let scored = Scored::feature(state, &root, kind);
            let chance = if kind == PartKind::Field { 0.0 } else { prospects[root].chance };
            let value = |reckoning| {
                let Marked { shared, mut standing, .. } =
                    Marked::new(reckoning, (&scored, whole), 0.0, None, prices);
                standing.add(prospects[root].share, shared, 0.0);
                standing.points(chance)
            };
            gain += value(game.reckon(state).adding(spot.cell, face)) - value(game.reckon(state));
        }
        gain
    }
}

/// An evaluator that takes the users' marks to be worth nothing.
struct Blind {
    /// The same game, in which they are.
    game: Box<Carcassonne>,
    evaluator: Box<dyn Evaluator<Carcassonne>>,
}

/// The evaluator that `new` makes, for the game as `style` sees it.
pub(super) fn as_seen_by(
    style: &Style,
    game: &Carcassonne,
    new: impl FnOnce(&Carcassonne) -> Box<dyn Evaluator<Carcassonne>>,
) -> Box<dyn Evaluator<Carcassonne>> {
    if style.own_marks || !game.marks.has_own() {
        return new(game);
    }
    let mut game = Box::new(game.clone());
    game.marks = game.marks.without_own_points();
    Box::new(Blind { evaluator: new(&game), game })
}

impl Evaluator<Carcassonne> for Blind {
    fn rate(&mut self, _: &Carcassonne, state: &State, rated: &mut Vec<Rated<Move>>) {
        self.evaluator.rate(&self.game, state, rated);
    }

    fn forecast(&mut self, _: &Carcassonne, state: &State) -> BySeat<f32> {
        self.evaluator.forecast(&self.game, state)
    }

    fn work(&self) -> u64 {
        self.evaluator.work()
    }

    fn allows(&self, state: &State, choice: Move) -> bool {
        self.evaluator.allows(state, choice)
    }
}
