//! Whether a mark pays too much or too little, and the search for numbers that are fair.
//!
//! It scales the mark's numbers, and halves the range. Each value plays deals of its own. Several
//! flagged marks are searched in turn, and their answers hold together.

use super::results::Results;
use super::rounds::{Schedule, Series};
use super::study::Assessment;
use crate::arena::{RunError, Runner};
use crate::carcassonne::marks::{MarkRule, keys, rule::POINTS};
use crate::input::Assignment;
use crate::stats::{Verdict, descending};
use crate::studies::measure::Kind;

/// Halving a range of 100 takes so many steps.
pub(super) const MOST_STEPS: usize = 7;
/// The search looks no further than so many times a mark's numbers.
const MOST_TIMES: i32 = 8;

/// A mark's `points` and `end_points`.
pub(crate) type Numbers = [i32; 2];

/// What the search found for one mark.
pub(crate) struct Search {
    /// The nearest to its own that were shown to be fair, if any were.
    pub(crate) fair: Option<Numbers>,
    /// Each in the order played.
    pub(crate) tried: Vec<(Numbers, Verdict)>,
}

/// The larger of its numbers, without the sign.
fn size(rule: &MarkRule) -> i32 {
    rule.points.abs().max(rule.end_points.abs())
}

/// Its numbers in the same proportion, at another size.
fn scaled(rule: &MarkRule, wanted: i32) -> Numbers {
    let times = f64::from(wanted) / f64::from(size(rule));
    [rule.points, rule.end_points].map(|number| (f64::from(number) * times).round() as i32)
}

/// The rules that give a mark these numbers.
pub(crate) fn rules_for(rule: &MarkRule, numbers: Numbers) -> Vec<Assignment> {
    let keys = keys(rule).into_iter().zip(numbers);
    keys.map(|((key, _), number)| Assignment::new(&key, number, "the search for a fair value"))
        .collect()
}

impl Results {
    /// The points that a player has from the mark at this place, in the mean.
    fn points_from(&self, place: usize) -> f64 {
        let points = self.pairs.iter().map(|pair| pair.marks[place].points.mean_or_zero());
        points.sum::<f64>() / self.pairs.len() as f64
    }

    /// `Higher` if the mark at this place pays or takes too much, and `Lower` if too little. It
    /// answers for its tiles, and for the scores if `for_scores`.
    fn judge_mark(&self, place: usize, for_scores: bool) -> Verdict {
        let mark = &self.subject.marks[place];
        let takes = mark.rule.points + mark.rule.end_points < 0;
        let of_tiles = self.judged().filter(|tile| mark.tiles.contains(&tile.id));
        // A mark that takes points makes its tile a weapon or a burden, the more so the larger it is.
        let of_tiles = of_tiles
            .filter_map(|tile| tile.verdict)
            .map(|verdict| if takes && verdict.is_clear() { Verdict::Higher } else { verdict });
        let scores =
            self.effects().filter(|effect| for_scores && effect.measure.kind == Kind::Score);
        let of_scores = scores.map(|effect| match effect.verdict {
            Verdict::Higher if takes => Verdict::Lower,
            Verdict::Lower if takes => Verdict::Higher,
            verdict => verdict,
        });
        of_tiles.chain(of_scores).max().unwrap_or(Verdict::Undecided)
    }

    /// A change in scores is laid to the mark that moves them furthest that way, and to any other
    /// that passes the tolerance by itself.
    pub(crate) fn verdict_on_mark(&self, place: usize) -> Verdict {
        let scores = self.effects().filter(|effect| effect.measure.kind == Kind::Score);
        let gravest = scores.max_by_key(|effect| effect.verdict);
        let is_to_blame = gravest.is_some_and(|effect| {
            let way = effect.difference.mean_or_zero().signum();
            let moves = |place| way * self.points_from(place);
            let is_furthest =
                (0..self.subject.marks.len()).all(|other| moves(other) <= moves(place));
            is_furthest || moves(place) > effect.tolerance
        });
        self.judge_mark(place, is_to_blame)
    }
}

impl Assessment {
    /// That of each value that is tried.
    pub(super) fn search_schedule(&self) -> Schedule {
        let Schedule { first, most } = self.subject.schedule;
        Schedule { first, most: first.max(most / 8) }
    }

    /// The flagged marks are searched in turn, the largest first. Those still waiting pay nothing,
    /// and the others their fair numbers, so that the answers hold together.
    pub(super) fn search_marks(
        &self,
        runner: &Runner,
        results: &mut Results,
    ) -> Result<(), RunError> {
        let marks = &self.subject.marks;
        let is_flagged = |&place: &usize| results.verdict_on_mark(place).is_clear();
        let flagged =
            (0..marks.len()).filter(|&place| size(&marks[place].rule) > 0).filter(is_flagged);
        let flagged = descending(flagged, |&place| results.points_from(place).abs());
        let mut numbers: Vec<(usize, Numbers)> =
            flagged.iter().map(|&place| (place, [0, 0])).collect();
        for (turn, &place) in flagged.iter().enumerate() {
            let rule = &marks[place].rule;
            let fault = results.verdict_on_mark(place);
            let mut search = Search { fair: None, tried: Vec::new() };
            // Neither end is tried: the near one has the fault, and the far one is past all hope.
            let mut near = size(rule);
            let mut far = match fault {
                Verdict::Higher => -1,
                _ => (MOST_TIMES * near).min(*POINTS.0.end()) + 1,
            };
            while (near - far).abs() > 1 {
                let middle = near + (far - near) / 2;
                numbers[turn].1 = scaled(rule, middle);
                let name = format!("mark-{}-at-{middle}", place + 1);
                let tried = self.try_numbers(runner, name, &numbers, place)?;
                results.games += tried.games;
                if tried.partial {
                    results.partial = true;
                    return Ok(());
                }
                let verdict = tried.judge_mark(place, true);
                search.tried.push((numbers[turn].1, verdict));
                if verdict <= Verdict::Close {
                    search.fair = Some(numbers[turn].1);
                }
                *if [fault, Verdict::Undecided].contains(&verdict) {
                    &mut near
                } else {
                    &mut far
                } = middle;
            }
            numbers[turn].1 = search.fair.unwrap_or_default();
            results.searches[place] = Some(search);
        }
        Ok(())
    }

    /// Plays with these `numbers` for some marks, until the one at `place` has a verdict.
    fn try_numbers(
        &self,
        runner: &Runner,
        name: String,
        numbers: &[(usize, Numbers)],
        place: usize,
    ) -> Result<Results, RunError> {
        let rules = |&(place, numbers): &(usize, Numbers)| {
            rules_for(&self.subject.marks[place].rule, numbers)
        };
        let pairs = self.pairs_with(numbers.iter().flat_map(rules))?;
        let series = Series {
            study: self,
            pairs: &pairs,
            name,
            inputs: format!("{numbers:?}"),
            schedule: self.search_schedule(),
            among: MOST_STEPS * numbers.len(),
        };
        series.play(runner, |tried| tried.judge_mark(place, true) != Verdict::Undecided)
    }
}
