//! The fitted policy: the exact odds of the next draw, corrected for what real play adds.
//!
//! Every term is in points and is built from the bag and the rules in play, so the same weights
//! serve other wolves, tokens, points and numbers of players.

use super::Situation;

/// The names of the terms, in the order of their weights.
pub(crate) const FEATURES: [&str; 12] = [
    "stake on the last turn",
    "a sheep",
    "stake",
    "room to grow",
    "a sheep / turns",
    "stake / turns",
    "a sheep / open sides",
    "stake / open sides",
    "stake / (turns × open sides)",
    "a sheep, if shared",
    "a sheep × crowd",
    "stake × crowd",
];

/// One weight for each of [`FEATURES`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Policy(pub(crate) [f32; FEATURES.len()]);

impl Policy {
    /// The largest size of a weight.
    pub(super) const LIMIT: f32 = 1000.0;

    /// The length of [`win_features`](Self::win_features).
    pub(crate) const WIN_FEATURES: usize = FEATURES.len() + 2;

    /// Rounds the weights to what a file holds.
    pub(crate) fn new(weights: &[f64]) -> Self {
        let rounded = |at: usize| ((weights[at] * 1e4).round() / 1e4) as f32;
        Self(std::array::from_fn(|at| rounded(at).clamp(-Self::LIMIT, Self::LIMIT)))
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
            ]);
        }
        features
    }

    /// The terms of the gain in win chance: those of the margin and the spread that growing adds,
    /// which helps whoever is behind, all scaled by how open the game still is.
    pub(crate) fn win_features(situation: &Situation) -> Vec<f64> {
        // Roughly the variance of what is yet to be scored, in points squared.
        let unsettled = 200.0 + 7.0 * f64::from(situation.tiles_left);
        let lead = f64::from(situation.lead);
        let open = libm::exp(-lead * lead / (2.0 * unsettled)) * (200.0 / unsettled).sqrt();
        let spread = situation.flock.wolf_chance() * situation.stake() * situation.stake();
        let terms = [Self::base(situation), -lead * spread / unsettled];
        terms.into_iter().chain(Self::features(situation)).map(|term| term * open).collect()
    }
}
