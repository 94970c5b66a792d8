//! The estimates of an assessment, each with its verdict.
//!
//! Half of the 5% chance of error goes to the worth of all tiles, and half to all differences from
//! ordinary tiles. If every interval holds, so does every verdict.

use super::fair::Search;
use super::marks::MarkResult;
use super::new_tiles::NewTile;
use super::stage::PairTally;
use super::study::{Assessment, Pair, Subject};
use crate::arena::Played;
use crate::game::Game;
use crate::stats::{Comparison, Confidence, Covariance, Estimate, Verdict, extremes};
use crate::studies::measure::{Kind, Measure};
use crate::studies::tile_luck::worth;

/// How many points beyond the standard tiles a tile may be, for all that is known, and still pass.
pub(crate) const TILE_TOLERANCE: f64 = 1.0;
/// How much a set may change scores, as a share of them.
pub(crate) const SCORE_TOLERANCE: f64 = 0.05;
/// How much it may change the share of comebacks, or of the games that a seat wins.
pub(crate) const SHARE_TOLERANCE: f64 = 0.03;

/// One tile with one number of players.
pub(crate) struct TileResult {
    pub(crate) id: String,
    pub(crate) players: usize,
    pub(crate) draws: u64,
    pub(crate) worth: Estimate,
    /// As a share of its draws.
    pub(crate) fits_nowhere: Estimate,
    /// `None` for a standard tile, and for one that is not shuffled.
    pub(crate) verdict: Option<Verdict>,
}

/// What the set does to one measure with one number of players.
pub(crate) struct Effect {
    pub(crate) measure: Measure,
    pub(crate) players: usize,
    pub(crate) with: Estimate,
    pub(crate) ordinary: Estimate,
    pub(crate) difference: Estimate,
    pub(crate) tolerance: f64,
    pub(crate) verdict: Verdict,
}

/// For one number of players.
pub(crate) struct PairResults {
    pub(crate) players: usize,
    /// In the order of the subject's.
    pub(crate) new: Vec<TileResult>,
    pub(crate) standard: Vec<TileResult>,
    pub(crate) effects: Vec<Effect>,
    /// In the order of the subject's.
    pub(crate) marks: Vec<MarkResult>,
}

impl PairResults {
    /// The standard tiles that were worth the least and the most.
    pub(crate) fn range(&self) -> [&TileResult; 2] {
        let tiles: Vec<&TileResult> = self.standard.iter().collect();
        extremes(&tiles, |tile| tile.worth.mean_or_zero())
    }
}

pub(crate) struct Results {
    pub(crate) subject: Subject,
    /// Empty if no deal was finished.
    pub(crate) pairs: Vec<PairResults>,
    /// For each mark that was flagged.
    pub(crate) searches: Vec<Option<Search>>,
    pub(crate) deals: u64,
    /// Those of the searches included.
    pub(crate) games: u64,
    pub(crate) partial: bool,
}

impl Results {
    /// The chance of error is shared among so many `looks` at results.
    pub(super) fn new(
        study: &Assessment,
        pairs: &[Pair],
        played: &Played<Vec<PairTally>>,
        looks: usize,
    ) -> Self {
        let kinds = study.subject.tiles.len() + study.standard.len();
        let of_tiles = Confidence::among(2 * looks * kinds * pairs.len());
        let of_effects =
            Confidence::among(pairs.iter().map(|pair| 2 * looks * pair.measures.len()).sum());
        let pair = |(pair, tally): (&Pair, &PairTally)| {
            let players = pair.with.game.players();
            let tile = |id: &String| {
                let [luck, discards] = [&tally.worth, &tally.discards]
                    .map(|by_tile| by_tile.get(id).copied().unwrap_or_default());
                // The highest of a tile's shares is the one shown.
                let fits_nowhere = discards.per(1.0).share(Confidence::among(pairs.len()));
                let draws = luck.cases();
                let worth = worth(&luck, of_tiles);
                TileResult { id: id.clone(), players, draws, worth, fits_nowhere, verdict: None }
            };
            let standard: Vec<_> = study.standard.iter().map(tile).collect();
            let range: Vec<_> = standard.iter().map(|tile| tile.worth).collect();
            let new = study.subject.tiles.iter().map(|new| judged(tile(&new.id), new, &range));
            let effects = pair.measures.iter().filter_map(|measure| {
                Some(effect(measure, players, tally.aspects.get(&measure.key)?, of_effects))
            });
            let marks = study.subject.marks.iter().map(|mark| {
                tally.marks.get(&mark.rule.name).cloned().unwrap_or_default().result(players)
            });
            PairResults {
                players,
                new: new.collect(),
                standard,
                effects: effects.collect(),
                marks: marks.collect(),
            }
        };
        Self {
            subject: study.subject.clone(),
            pairs: pairs.iter().zip(&played.tally).map(pair).collect(),
            searches: study.subject.marks.iter().map(|_| None).collect(),
            deals: played.deals,
            games: played.deals * study.games_a_deal(),
            partial: played.partial,
        }
    }

    /// The new tiles that have a verdict, once for each number of players.
    pub(crate) fn judged(&self) -> impl Iterator<Item = &TileResult> + Clone {
        self.pairs.iter().flat_map(|pair| &pair.new).filter(|tile| tile.verdict.is_some())
    }

    pub(crate) fn effects(&self) -> impl Iterator<Item = &Effect> + Clone {
        self.pairs.iter().flat_map(|pair| &pair.effects)
    }

    /// The gravest for the new tile at this place, with any number of players.
    pub(crate) fn verdict_on_tile(&self, place: usize) -> Option<Verdict> {
        self.pairs.iter().filter_map(|pair| pair.new[place].verdict).max()
    }

    /// Whether every tile and every measure has its verdict.
    pub(super) fn is_decided(&self) -> bool {
        let tiles = (0..self.subject.tiles.len()).filter_map(|place| self.verdict_on_tile(place));
        let mut all = tiles.chain(self.effects().map(|effect| effect.verdict));
        all.all(|verdict| verdict != Verdict::Undecided)
    }

    /// The gravest of all.
    pub(crate) fn verdict(&self) -> Verdict {
        let of_tiles = self.judged().filter_map(|tile| tile.verdict);
        of_tiles
            .chain(self.effects().map(|effect| effect.verdict))
            .max()
            .unwrap_or(Verdict::Undecided)
    }
}

fn judged(result: TileResult, tile: &NewTile, standard: &[Estimate]) -> TileResult {
    match tile {
        NewTile { is_shuffled: false, .. } => TileResult { worth: Estimate::NONE, ..result },
        NewTile { same_as: Some(_), .. } => TileResult { verdict: Some(Verdict::Close), ..result },
        _ => TileResult { verdict: Some(among(&result.worth, standard)), ..result },
    }
}

/// A tile is flagged only if it is clearly beyond every one of the `standard` tiles.
fn among(worth: &Estimate, standard: &[Estimate]) -> Verdict {
    let above = |tile: &Estimate| tile.high.is_some_and(|high| worth.is_above(high));
    let below = |tile: &Estimate| tile.low.is_some_and(|low| worth.is_below(low));
    let caps = |tile: &Estimate| tile.low.is_some_and(|low| worth.is_below(low + TILE_TOLERANCE));
    let bears = |tile: &Estimate| tile.high.is_some_and(|top| worth.is_above(top - TILE_TOLERANCE));
    if standard.iter().all(above) {
        Verdict::Higher
    } else if standard.iter().all(below) {
        Verdict::Lower
    } else if standard.iter().any(caps) && standard.iter().any(bears) {
        Verdict::Close
    } else {
        Verdict::Undecided
    }
}

/// With enough deals every set differs a little from the average of ordinary ones, so only the size
/// of a difference counts.
fn effect(measure: &Measure, players: usize, pair: &Covariance, confidence: Confidence) -> Effect {
    let cases = measure.cases(players);
    let level = |game| measure.level(pair.of(game).per(cases), players, Confidence::SINGLE);
    let [with, ordinary] = [0, 1].map(level);
    let difference = measure.contrast(pair.difference(0, 1).per(cases), 1.0, confidence);
    let tolerance = match measure.kind {
        Kind::Score => SCORE_TOLERANCE * ordinary.mean_or_zero().abs(),
        _ => SHARE_TOLERANCE,
    };
    let verdict = Comparison::new(measure.quantity, tolerance).size(&difference);
    Effect { measure: measure.clone(), players, with, ordinary, difference, tolerance, verdict }
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Close, Higher, Lower, Undecided};
    use super::*;

    #[test]
    fn a_tile_is_flagged_beyond_every_standard_interval_and_fine_only_if_shown_to_be_near() {
        let around = |mean: f64, reach: f64| Estimate::new(mean, mean - reach, mean + reach);
        let standard = [around(-3.0, 0.5), around(2.0, 1.5), around(2.5, 0.5)];
        let verdicts = [(4.1, 0.5), (3.9, 0.5), (2.4, 0.5), (0.0, 4.0), (-2.9, 0.5), (-4.1, 0.5)]
            .map(|(mean, reach)| among(&around(mean, reach), &standard));
        assert_eq!(verdicts, [Higher, Undecided, Close, Undecided, Close, Lower]);
        assert_eq!(among(&around(50.0, 1.0), &[standard[0], Estimate::NONE]), Undecided);
    }
}
