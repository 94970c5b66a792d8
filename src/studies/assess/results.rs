//! The estimates of an assessment, each with its verdict.
//!
//! Half of the 5% chance of error goes to the worth of all tiles, and half to all differences from
//! ordinary tiles. If every interval holds, so does every verdict.

use super::Assessment;
use super::new_tiles::NewTile;
use super::stage::{Aspect, PairTally};
use super::verdict::{SCORE_TOLERANCE, SHARE_TOLERANCE, Verdict};
use crate::game::Game;
use crate::stats::{Confidence, Estimate, Moments};
use crate::studies::tile_luck::worth;

/// One tile with one number of players.
#[derive(Clone, Copy)]
pub(super) struct TileResult<'a> {
    pub(super) id: &'a str,
    pub(super) players: usize,
    pub(super) draws: u64,
    pub(super) worth: Estimate,
    /// As a share of its draws.
    pub(super) fits_nowhere: Estimate,
    /// `None` for a standard tile, and for one that is not shuffled.
    pub(super) verdict: Option<Verdict>,
}

/// What the set does to one aspect with one number of players.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub(super) aspect: Aspect,
    pub(super) players: usize,
    pub(super) with: Estimate,
    pub(super) ordinary: Estimate,
    pub(super) difference: Estimate,
    pub(super) tolerance: f64,
    pub(super) verdict: Verdict,
}

/// For one number of players.
pub(super) struct PairResults<'a> {
    pub(super) players: usize,
    /// In the order of the study's.
    pub(super) new: Vec<TileResult<'a>>,
    pub(super) standard: Vec<TileResult<'a>>,
    pub(super) effects: Vec<Effect>,
}

impl<'a> PairResults<'a> {
    /// The standard tiles that were worth the least and the most.
    pub(super) fn range(&self) -> [&TileResult<'a>; 2] {
        ends(&self.standard, |tile| mean(&tile.worth)).expect("a study has standard tiles")
    }
}

pub(super) struct Results<'a> {
    pub(super) study: &'a Assessment,
    pub(super) pairs: Vec<PairResults<'a>>,
    pub(super) deals: u64,
}

impl<'a> Results<'a> {
    /// Of at least one deal.
    pub(super) fn new(study: &'a Assessment, tallies: &[PairTally], deals: u64) -> Self {
        let counts = || study.pairs.iter().map(|pair| pair.with.players());
        let kinds = study.tiles.len() + study.standard.len();
        let of_tiles = Confidence::among(2 * kinds * study.pairs.len());
        let of_effects = Confidence::among(2 * counts().flat_map(Aspect::all).count());
        let pair = |(players, tally): (usize, &PairTally)| {
            let tile = |id: &'a str| {
                let [luck, discards] = [&tally.worth, &tally.discards]
                    .map(|it| it.get(id).copied().unwrap_or_default());
                // The highest of a tile's shares is the one shown.
                let fits_nowhere = discards.per(1.0).share(Confidence::among(study.pairs.len()));
                let (draws, worth) = (luck.cases(), worth(&luck, of_tiles));
                TileResult { id, players, draws, worth, fits_nowhere, verdict: None }
            };
            let standard = Vec::from_iter(study.standard.iter().map(|id| tile(id)));
            let range = Vec::from_iter(standard.iter().map(|tile| tile.worth));
            let new = study.tiles.iter().map(|new| judged(tile(&new.id), new, &range)).collect();
            let effects =
                Aspect::all(players).filter_map(|it| effect(it, players, tally, of_effects));
            PairResults { players, new, standard, effects: effects.collect() }
        };
        Self { study, pairs: counts().zip(tallies).map(pair).collect(), deals }
    }

    /// The new tiles that have a verdict, once for each number of players.
    pub(super) fn judged(&self) -> impl Iterator<Item = &TileResult<'a>> + Clone {
        self.pairs.iter().flat_map(|pair| &pair.new).filter(|tile| tile.verdict.is_some())
    }

    pub(super) fn effects(&self) -> impl Iterator<Item = &Effect> + Clone {
        self.pairs.iter().flat_map(|pair| &pair.effects)
    }

    /// The gravest for the new tile at this place, with any number of players.
    pub(super) fn verdict_on_tile(&self, place: usize) -> Option<Verdict> {
        self.pairs.iter().filter_map(|pair| pair.new[place].verdict).max()
    }

    /// The gravest of all.
    pub(super) fn verdict(&self) -> Verdict {
        let of_tiles = self.judged().filter_map(|tile| tile.verdict);
        of_tiles.chain(self.effects().map(|it| it.verdict)).max().unwrap_or(Verdict::Undecided)
    }
}

fn judged<'a>(result: TileResult<'a>, tile: &NewTile, standard: &[Estimate]) -> TileResult<'a> {
    match tile {
        NewTile { is_shuffled: false, .. } => TileResult { worth: Estimate::NONE, ..result },
        NewTile { same_as: Some(_), .. } => TileResult { verdict: Some(Verdict::Fine), ..result },
        _ => TileResult { verdict: Some(Verdict::of_tile(&result.worth, standard)), ..result },
    }
}

fn effect(
    aspect: Aspect,
    players: usize,
    tally: &PairTally,
    confidence: Confidence,
) -> Option<Effect> {
    let pair = tally.aspects.get(&aspect.key())?;
    let estimate = |moments: Moments, least: f64, confidence| {
        let value = moments.per(aspect.scale(players));
        if aspect == Aspect::Score {
            value.mean(confidence)
        } else {
            value.within(least, 1.0, confidence)
        }
    };
    let [with, ordinary] = [0, 1].map(|game| estimate(pair.of(game), 0.0, Confidence::SINGLE));
    let difference = estimate(pair.difference(0, 1), -1.0, confidence);
    let tolerance = if aspect == Aspect::Score {
        SCORE_TOLERANCE * mean(&ordinary).abs()
    } else {
        SHARE_TOLERANCE
    };
    let verdict = Verdict::of_difference(&difference, tolerance, pair.deals());
    Some(Effect { aspect, players, with, ordinary, difference, tolerance, verdict })
}

/// For ordering; zero if nothing is known.
pub(super) fn mean(estimate: &Estimate) -> f64 {
    estimate.mean.unwrap_or(0.0)
}

/// The items with the lowest and the highest `value`.
pub(super) fn ends<T: Copy>(
    items: impl IntoIterator<Item = T>,
    value: impl Fn(T) -> f64,
) -> Option<[T; 2]> {
    let mut items = Vec::from_iter(items);
    items.sort_by(|&a, &b| value(a).total_cmp(&value(b)));
    Some([*items.first()?, *items.last()?])
}
