//! Pays out the marks of whatever is scored, and says what they would come to.

use super::reckoning::{ByMark, Moment, Payee, Scored};
use crate::carcassonne::events::{Sink, Subject, When};
use crate::carcassonne::figures::{Figure, Monk};
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::{Carcassonne, State};
use crate::game::Seat;
use crate::grid::Segment;

#[inline(always)]
fn pay(
    state: &mut State,
    (subject, seat): (Subject, Seat),
    points: ByMark,
    when: When,
    sink: &mut impl Sink,
) {
    for (mark, points) in points.iter().filter(|&(_, points)| points != 0) {
        state.award_when(when, subject.pays(seat, mark.source(), points), sink);
    }
}

fn moment_of_feature(state: &State, root: Segment, kind: PartKind) -> Moment {
    let is_finished = kind == PartKind::Field || state.features.at_root(root).is_closed();
    if is_finished { Moment::Now } else { Moment::Unfinished }
}

fn moment_of(when: When) -> Moment {
    if when == When::InPlay { Moment::Now } else { Moment::Unfinished }
}

impl Carcassonne {
    /// For a feature whose scorers have had its `usual` points, and whose meeples still stand.
    #[inline(never)]
    pub(in crate::carcassonne) fn pay_feature_marks(
        &self,
        state: &mut State,
        (root, kind): (Segment, PartKind),
        usual: i32,
        when: When,
        sink: &mut impl Sink,
    ) {
        let scored = Scored::feature(state, &root, kind);
        let moment = moment_of_feature(state, root, kind);
        let scorers = self.scorers(state, root);
        let shared = self.reckon(state).points(&scored, Payee::Scorers, moment);
        for seat in state.features.at_root(root).occupants() {
            let own = self.reckon(state).points(&scored, Payee::Seat(seat), moment);
            let points = if scorers.contains(seat) {
                own.with(shared).floored(usual)
            } else {
                own.floored(0)
            };
            pay(state, (Subject::Feature(root, kind), seat), points, when, sink);
        }
    }

    /// What they add for `payee` to a feature's `usual` points, if it is scored now.
    #[inline(never)]
    pub(in crate::carcassonne) fn feature_marks(
        &self,
        state: &State,
        (root, kind): (Segment, PartKind),
        usual: i32,
        payee: Payee,
    ) -> i32 {
        let scored = Scored::feature(state, &root, kind);
        let moment = moment_of_feature(state, root, kind);
        self.reckon(state).points(&scored, payee, moment).floored(usual).total()
    }

    #[inline(always)]
    fn marks_of_monk(&self, state: &State, monk: &Monk, payee: Payee, when: When) -> ByMark {
        if !self.marks_reach(monk.garden, when == When::InPlay && monk.missing > 0) {
            return ByMark::default();
        }
        let points =
            self.reckon(state).points(&Scored::cloister(monk.cell), payee, moment_of(when));
        points.floored(self.usual_monk_points(monk, when))
    }

    #[inline(never)]
    pub(in crate::carcassonne) fn pay_monk_marks(
        &self,
        state: &mut State,
        figure: Figure,
        when: When,
        sink: &mut impl Sink,
    ) {
        if let Some(monk) = figure.monk() {
            let points = self.marks_of_monk(state, &monk, Payee::Scorers, when);
            pay(state, (Subject::Figure(figure), monk.seat), points, when, sink);
        }
    }

    /// All that a monastery or garden pays `payee` if it is scored as it stands.
    pub(crate) fn monk_points(&self, state: &State, monk: &Monk, payee: Payee, when: When) -> i32 {
        self.usual_monk_points(monk, when) + self.marks_of_monk(state, monk, payee, when).total()
    }

    /// Pays a seat the marks around its shepherd, beside the `usual` points for its sheep.
    #[inline(always)]
    pub(in crate::carcassonne) fn pay_flock_marks(
        &self,
        state: &mut State,
        seat: Seat,
        usual: i32,
        when: When,
        sink: &mut impl Sink,
    ) {
        let Some(flock) = state.players[seat].flock else { return };
        let field = Some(state.features.root(flock.segment));
        let scored = Scored::flock(state.tile_of(flock.segment).cell, &field);
        let points = self.reckon(state).points(&scored, Payee::Scorers, moment_of(when));
        let sheep = state.sheep_on(state.features.get(flock.segment)) as i32;
        let subject = Subject::Flock { shepherd: flock.segment, sheep };
        pay(state, (subject, seat), points.floored(usual), when, sink);
    }

    /// What the marks around a seat's shepherd add if that seat herds now.
    #[inline(always)]
    pub(crate) fn herding_marks(&self, state: &State, seat: Seat) -> i32 {
        let Some(flock) = &state.players[seat].flock else { return 0 };
        let cell = state.tile_of(flock.segment).cell;
        if !self.marks.has_own() {
            return self.reckon(state).of_shepherd(cell, None).finished;
        }
        let field = state.features.root(flock.segment);
        let usual = state.sheep_on(state.features.at_root(field)) as i32 * self.rules.sheep_points;
        let field = Some(field);
        let points =
            self.reckon(state).points(&Scored::flock(cell, &field), Payee::Scorers, Moment::Now);
        points.floored(usual).total()
    }
}
