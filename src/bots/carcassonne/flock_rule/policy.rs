//! The fitted policy: the exact odds of the next draw, corrected for what real play adds.
//!
//! Every term is in points and is built from the bag and the rules in play, so the same weights
//! serve other wolves, tokens, points and numbers of players.

use super::Situation;

/// The terms in the order of their weights: a name, and how large a weight is likely to be in any
/// game. They are only ever added, at the end.
pub(crate) const FEATURES: [(&str, f64); 27] = [
    ("stake on the last turn", 1.0),
    ("a sheep", 6.0),
    ("stake", 1.0),
    ("room to grow", 1.0),
    ("a sheep / turns", 6.0),
    ("stake / turns", 1.0),
    ("a sheep / open sides", 6.0),
    ("stake / open sides", 1.0),
    ("stake / (turns × open sides)", 1.0),
    ("a sheep, if shared", 6.0),
    ("a sheep × crowd", 6.0),
    ("stake × crowd", 1.0),
    ("a sheep × time", 6.0),
    ("a sheep × time × wolf chance", 16.0),
    ("a sheep × pasture", 16.0),
    ("stake × pasture", 1.0),
    ("geese × pasture", 1.0),
    ("a sheep × pasture × rivals who share", 16.0),
    ("a sheep × pasture × rivals who wait", 16.0),
    ("stake × rivals who wait", 1.0),
    ("a sheep × crowd / turns", 6.0),
    ("a sheep × crowd / open sides", 6.0),
    ("a sheep × time × (1 - time)", 16.0),
    ("stake × time × (1 - time)", 2.0),
    ("a sheep × rivals who share", 6.0),
    ("a sheep × rivals who share × time", 6.0),
    ("a sheep × rivals who share / open sides", 6.0),
];

/// A fit has all the terms, or only the first so many.
pub(super) const FEWER_TERMS: usize = 12;

/// So many turns, or open sides, are half of plenty.
const HALF_OF_PLENTY: f64 = 8.0;

/// One weight for each of [`FEATURES`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Policy([f32; FEATURES.len()]);

impl Policy {
    /// The largest size of a weight.
    pub(super) const LIMIT: f32 = 1000.0;

    /// The terms that [`win_features`](Self::win_features) has before those of the margin.
    pub(crate) const OWN_WIN_FEATURES: usize = 2;

    /// Rounds the weights to what a file holds. Those that are left out are zero.
    pub(crate) fn new(weights: &[f64]) -> Self {
        let rounded = |weight: &f64| ((weight * 1e4).round() / 1e4) as f32;
        let weight = |at: usize| weights.get(at).map_or(0.0, rounded);
        Self(std::array::from_fn(|at| weight(at).clamp(-Self::LIMIT, Self::LIMIT)))
    }

    pub(super) fn from_weights(weights: &[f32]) -> Option<Self> {
        let is_whole = [FEWER_TERMS, FEATURES.len()].contains(&weights.len());
        is_whole.then(|| Self(std::array::from_fn(|at| weights.get(at).copied().unwrap_or(0.0))))
    }

    pub(super) fn weights(&self) -> &[f32] {
        let (first, rest) = self.0.split_at(FEWER_TERMS);
        if rest.iter().all(|&weight| weight == 0.0) { first } else { &self.0 }
    }

    /// How far growing is expected to raise the final margin over herding, in points.
    #[inline(always)]
    pub(crate) fn gain(&self, situation: &Situation) -> f64 {
        let terms = Self::features(situation).into_iter().zip(self.0);
        Self::base(situation) + terms.map(|(term, weight)| term * f64::from(weight)).sum::<f64>()
    }

    /// The part of the gain that needs no fit: one draw and then a herd, if there is time for it.
    pub(crate) fn base(situation: &Situation) -> f64 {
        if situation.is_last_chance() {
            -situation.stake()
        } else {
            situation.draw() - situation.flock.wolf_chance() * situation.stake()
        }
    }

    #[inline(always)]
    pub(crate) fn features(situation: &Situation) -> [f64; FEATURES.len()] {
        let stake = situation.stake();
        let sheep = situation.flock.sheep_points;
        let mut features = [0.0; FEATURES.len()];
        if situation.is_last_chance() {
            features[0] = stake;
        } else if situation.open_sides > 0 {
            let late = 1.0 / f64::from(situation.turns_left());
            let tight = 1.0 / f64::from(situation.open_sides);
            let crowd = 1.0 - 2.0 / f64::from(situation.players);
            let time = plenty(situation.turns_left());
            let width = plenty(situation.open_sides);
            // What the field may yet give whoever holds it.
            let pasture = time * width * width;
            let sharing = situation.share_of(situation.sharers);
            let waiting = situation.share_of(situation.waiting);
            let geese = situation.flock.marks();
            // Later draws add to the gain only while the odds are well in favour.
            let odds = Self::base(situation).max(0.0);
            let room = if odds > 0.0 { odds * odds / situation.draw() } else { 0.0 };
            features[1..].copy_from_slice(&[
                sheep,
                stake,
                room,
                sheep * late,
                stake * late,
                sheep * tight,
                stake * tight,
                stake * late * tight,
                sheep * f64::from(situation.sharers > 0),
                sheep * crowd,
                stake * crowd,
                sheep * time,
                sheep * time * situation.flock.wolf_chance(),
                sheep * pasture,
                stake * pasture,
                geese * pasture,
                sheep * pasture * sharing,
                sheep * pasture * waiting,
                stake * waiting,
                sheep * crowd * late,
                sheep * crowd * tight,
                sheep * time * (1.0 - time),
                stake * time * (1.0 - time),
                sheep * sharing,
                sheep * sharing * time,
                sheep * sharing * tight,
            ]);
        }
        features
    }

    /// The terms of the gain in win chance: those of the margin and the spread that growing adds,
    /// which helps whoever is behind, all scaled by how open the game still is. `swing` is how
    /// far a turn moves the scores, as a multiple of the default game's.
    pub(crate) fn win_features(situation: &Situation, swing: f64) -> Vec<f64> {
        // Roughly the variance of what is yet to be scored, in points squared.
        let unsettled = swing * swing * (200.0 + 7.0 * f64::from(situation.tiles_left));
        let lead = f64::from(situation.lead);
        let open = libm::exp(-lead * lead / (2.0 * unsettled)) * (200.0 / unsettled).sqrt();
        let spread = situation.flock.wolf_chance() * situation.stake() * situation.stake();
        let terms = [Self::base(situation), -lead * spread / unsettled];
        terms.into_iter().chain(Self::features(situation)).map(|term| term * open).collect()
    }
}

/// Rises from 0 towards 1.
#[inline(always)]
fn plenty(count: u32) -> f64 {
    f64::from(count) / (f64::from(count) + HALF_OF_PLENTY)
}
