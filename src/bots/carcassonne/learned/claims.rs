//! Whose figures stand on each feature and on those that it may join, as one seat sees it.

use super::layout::{Layout, Link};
use crate::bots::branchless::only_if;
use crate::bots::carcassonne::branchless_vec::BranchlessVec;
use crate::bots::carcassonne::prospect::ByRoot;
use crate::carcassonne::feature::Feature;
use crate::carcassonne::figures::{FigureKind, Place};
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Carcassonne, State};
use crate::game::{Game, Seat, SeatSet};
use crate::grid::{Region, Segment, bits};

/// The seat whose margin is wanted.
#[derive(Clone, Copy)]
pub(super) struct Viewpoint {
    pub(super) seat: Seat,
    /// The seat on its left.
    pub(super) next: Seat,
    /// What one rival's point takes from the margin.
    pub(super) rival: f32,
}

impl Viewpoint {
    pub(super) fn new(seat: Seat, players: usize) -> Self {
        Self { seat, next: seat.next(players), rival: 1.0 / (players - 1) as f32 }
    }

    /// What a point for each of `seats` adds to the margin, and what it takes from it.
    #[inline(always)]
    pub(super) fn parts(self, seats: SeatSet) -> [f32; 2] {
        let own = u8::from(seats.contains(self.seat));
        [own.into(), self.rival * f32::from(seats.len() as u8 - own)]
    }

    #[inline(always)]
    pub(super) fn share(self, seats: SeatSet) -> f32 {
        let [own, rivals] = self.parts(seats);
        own - rivals
    }
}

/// The figures on one feature. Meeples of rivals are those of the one that has most.
#[derive(Clone, Copy, Default)]
pub(super) struct Claim {
    pub(super) own_meeples: f32,
    pub(super) rival_meeples: f32,
    /// The [parts](Viewpoint::parts) of those who would score it, and their difference.
    pub(super) own: f32,
    pub(super) rivals: f32,
    pub(super) share: f32,
    pub(super) next_scores: f32,
    /// Each meeple, counted as a point for its owner would be.
    pub(super) tied: f32,
    /// The parts of the shepherds on a field, and of the points that herding would give them.
    pub(super) shepherds: [f32; 2],
    pub(super) flocks: [f32; 2],
    /// For a city, what finishing it gives through farmers.
    pub(super) farms: f32,
    /// Sums over its links to features with figures, each weighted by its chance.
    pub(super) near: [f32; NEAR],
    /// The most that the seat could gain by a link with a tile in its hand, and lose by the next's.
    pub(super) by_hand: [f32; 2],
    pub(super) builders: SeatSet,
    pub(super) has_figures: bool,
    has_barn: bool,
}

pub(super) const NEAR: usize = 16;

pub(super) struct Claims {
    pub(super) by_root: Box<ByRoot<Claim>>,
    /// The roots with figures.
    pub(super) claimed: BranchlessVec<Segment>,
    /// Those whose entry may not be blank, some of them twice.
    touched: Vec<Segment>,
    /// What a barn is paid, as a multiple of a farmer's pay.
    barn_pay: f32,
}

impl Claims {
    pub(super) fn new() -> Self {
        let by_root = Box::new(ByRoot([Claim::default(); _]));
        Self { by_root, claimed: BranchlessVec::new(), touched: Vec::new(), barn_pay: 0.0 }
    }

    #[inline(always)]
    pub(super) fn update(
        &mut self,
        game: &Carcassonne,
        state: &State,
        layout: &Layout,
        view: Viewpoint,
    ) {
        for &root in self.touched.iter().chain(self.claimed.items()) {
            self.by_root[root] = Claim::default();
        }
        self.touched.clear();
        self.claimed.clear();
        for figure in state.figures.iter() {
            let Place::Part { segment, kind } = figure.place else { continue };
            let root = state.features.root(segment);
            if !self.by_root[root].has_figures {
                self.claimed.push_if(true, root);
                self.claim(game, state, (root, kind), layout, view);
            }
        }
        if game.deck.has_helpers() {
            self.add_other_figures(game, state, layout, view);
        }
        for link in layout.links.items() {
            if self.by_root[link.roots[0]].has_figures | self.by_root[link.roots[1]].has_figures {
                self.link(state, layout, link, view);
            }
        }
    }

    #[inline(always)]
    fn claim(
        &mut self,
        game: &Carcassonne,
        state: &State,
        (root, kind): (Segment, PartKind),
        layout: &Layout,
        view: Viewpoint,
    ) {
        let feature = state.features.at_root(root);
        let scorers = game.scorers(state, root);
        let claim = &mut self.by_root[root];
        [claim.own, claim.rivals] = view.parts(scorers);
        claim.share = claim.own - claim.rivals;
        claim.has_figures = true;
        claim.next_scores = f32::from(scorers.contains(view.next));
        claim.own_meeples = feature.meeples(view.seat).into();
        let mut all = 0;
        let mut most = 0;
        for seat in Seat::all(game.players()) {
            let meeples = feature.meeples(seat) * u8::from(seat != view.seat);
            all += meeples;
            most = most.max(meeples);
        }
        claim.rival_meeples = most.into();
        claim.tied = claim.own_meeples - view.rival * f32::from(all);
        if kind != PartKind::Field {
            return;
        }
        claim.shepherds = view.parts(feature.shepherds());
        for seat in feature.shepherds().iter() {
            let sheep = state.sheep_on(feature) as i32 * game.rules.sheep_points;
            let points = (sheep + game.herding_marks(state, seat)) as f32;
            let is_rival = seat != view.seat;
            claim.flocks[usize::from(is_rival)] +=
                if is_rival { view.rival * points } else { points };
        }
        let farms = claim.share * (game.rules.field_points as f32 + layout.outlooks[root].per_city);
        for city in bits(layout.outlooks[root].cities & !layout.finished) {
            let city = layout.cities[city % 64];
            self.by_root[city].farms += farms;
            self.touched.push(city);
        }
    }

    /// A barn or a pig adds to its owner's part in its field, as so many more farmers' shares.
    #[inline(never)]
    fn add_other_figures(
        &mut self,
        game: &Carcassonne,
        state: &State,
        layout: &Layout,
        view: Viewpoint,
    ) {
        for figure in state.figures.iter() {
            if let Some(segment) = figure.segment().filter(|_| figure.kind == FigureKind::Builder) {
                self.by_root[state.features.root(segment)].builders.insert(figure.seat);
            }
            let Some((root, times)) = game.share_of_harvest(state, figure) else { continue };
            let [own, rivals] =
                view.parts([figure.seat].into_iter().collect()).map(|share| share * times);
            let claim = &mut self.by_root[root];
            self.claimed.push_if(!std::mem::replace(&mut claim.has_figures, true), root);
            claim.own += own;
            claim.rivals += rivals;
            claim.share += own - rivals;
            // No farmer can take a field from a barn.
            if figure.kind == FigureKind::Barn {
                let is_own = figure.seat == view.seat;
                *if is_own { &mut claim.own_meeples } else { &mut claim.rival_meeples } = 3.0;
                claim.has_barn = true;
                self.barn_pay = times;
            }
            for city in bits(layout.outlooks[root].cities & !layout.finished) {
                let city = layout.cities[city % 64];
                self.by_root[city].farms += (own - rivals) * game.rules.field_points as f32;
                self.touched.push(city);
            }
        }
    }

    #[inline(always)]
    fn link(&mut self, state: &State, layout: &Layout, link: &Link, view: Viewpoint) {
        let [first, second] = link.roots;
        let both: Feature = state.features.at_root(first).merged(state.features.at_root(second));
        let apart =
            link.roots.map(|root| self.by_root[root].share * layout.outlooks[root].expected);
        let has_barn = |root: Segment| self.by_root[root].has_barn;
        let share = if has_barn(first) | has_barn(second) {
            view.share(both.barns()) * self.barn_pay
        } else {
            view.share(both.majority())
        };
        let gain = share * link.together - (apart[0] + apart[1]);
        if !link.holders.is_empty() {
            for root in link.roots {
                let [own, next] = &mut self.by_root[root].by_hand;
                *own = own.max(only_if(link.holders.contains(view.seat), gain));
                *next = next.max(only_if(link.holders.contains(view.next), -gain));
                self.touched.push(root);
            }
        }
        for (root, other) in [(first, second), (second, first)] {
            let theirs = &self.by_root[other];
            let points = layout.outlooks[other].expected;
            if !theirs.has_figures {
                continue;
            }
            let lead = (theirs.own_meeples - theirs.rival_meeples).abs();
            let near = [
                1.0,
                theirs.own_meeples,
                theirs.rival_meeples,
                gain.max(0.0) / 10.0,
                gain.min(0.0) / 10.0,
                (link.together - layout.outlooks[root].expected) / 10.0,
                theirs.own * points / 10.0,
                theirs.rivals * points / 10.0,
                only_if(lead <= 1.0, theirs.share * points / 10.0),
                theirs.shepherds[0],
                theirs.shepherds[1],
                (theirs.flocks[0] - theirs.flocks[1]) / 5.0,
                link.soon,
                link.soon * gain.max(0.0) / 5.0,
                link.soon * gain.min(0.0) / 5.0,
                only_if(lead <= 1.0, link.soon * theirs.share * points / 5.0),
            ];
            for (sum, term) in self.by_root[root].near.iter_mut().zip(near) {
                *sum += link.chance * term;
            }
            self.touched.push(root);
        }
    }
}
