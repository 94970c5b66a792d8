//! What `flock --fit` finds, as it is stored. The crate ships one such file.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::policy::FEWER_TERMS;
use super::{FEATURES, Policy, RuleOfThumb, Situation};
use crate::input::{InputError, TextFile};
use crate::migrate;
use crate::stats::{Confidence, Estimate, Fit};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Model {
    pub(crate) format: u32,
    /// The games that it was fitted on, in a sentence.
    pub(crate) fitted_on: String,
    /// Their tiles and rules.
    pub(crate) rules: String,
    /// A hash of the same by content. It may be left out.
    pub(crate) game: Option<String>,
    /// For [`Policy::win_features`].
    #[serde(default = "Model::usual_swing")]
    pub(crate) swing: f64,
    pub(crate) rule: RuleOfThumb,
    /// Of [`Policy::features`], for what the gain in margin adds to [`Policy::base`].
    pub(crate) margin: Linear,
    /// Of [`Policy::win_features`], for the gain in win chance.
    pub(crate) win: Linear,
    /// For each figure of a situation, the values that the fit saw enough of.
    pub(crate) seen: BTreeMap<String, Span>,
}

/// The least and the most.
pub(crate) type Span = [i32; 2];

/// A fitted linear function.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Linear {
    pub(crate) weights: Vec<f64>,
    /// Of the weights, by rows.
    pub(crate) covariance: Vec<Vec<f64>>,
    /// A standard error for all that is not noise: what the terms leave out, and the bias of short
    /// forks. `None` if it was not measured.
    pub(crate) error: Option<f64>,
}

impl Linear {
    pub(crate) fn new(fit: &Fit) -> Self {
        let short = |row: &Vec<f64>| row.iter().copied().map(seven_digits).collect();
        Self {
            weights: short(&fit.weights),
            covariance: fit.covariance().iter().map(short).collect(),
            error: None,
        }
    }

    pub(crate) fn with_error(self, error: Option<f64>) -> Self {
        Self { error: error.map(seven_digits), ..self }
    }

    pub(crate) fn weight(&self, feature: usize) -> Estimate {
        with_interval(self.weights[feature], self.covariance[feature][feature])
    }

    /// Whether it has the terms of a policy, and so many `more`.
    fn is_whole(&self, more: usize) -> bool {
        let terms = self.weights.len();
        let is_row = |row: &Vec<f64>| row.len() == terms && row.iter().all(|cell| cell.is_finite());
        [FEWER_TERMS + more, FEATURES.len() + more].contains(&terms)
            && self.covariance.len() == terms
            && self.covariance.iter().chain([&self.weights]).all(is_row)
            && self.error.is_none_or(f64::is_finite)
    }

    pub(crate) fn at(&self, features: &[f64]) -> Estimate {
        let dot = |row: &Vec<f64>| row.iter().zip(features).map(|(a, b)| a * b).sum::<f64>();
        let noise = dot(&self.covariance.iter().map(dot).collect());
        // A fit to too few deals has no covariance, and so no intervals.
        let has_noise = self.covariance.iter().flatten().any(|&cell| cell != 0.0);
        let error = self.error.filter(|_| has_noise).unwrap_or(0.0);
        with_interval(dot(&self.weights), noise + error * error)
    }
}

/// That is far more than any fit is good for.
fn seven_digits(value: f64) -> f64 {
    format!("{value:.6e}").parse().ok().filter(|_| value.is_finite()).unwrap_or(0.0)
}

fn with_interval(mean: f64, variance: f64) -> Estimate {
    let error = if variance > 0.0 { variance.sqrt() } else { f64::NAN };
    let reach = error * Confidence::SINGLE.normal();
    Estimate::new(mean, mean - reach, mean + reach)
}

impl Model {
    pub(crate) fn usual_swing() -> f64 {
        1.0
    }

    pub(crate) fn read(file: &TextFile) -> Result<Self, InputError> {
        let model: Self = file.parse()?;
        let fault = if let Err(fault) = migrate::FLOCK_MODEL.check(model.format.into()) {
            fault
        } else if !model.margin.is_whole(0) || !model.win.is_whole(Policy::OWN_WIN_FEATURES) {
            let margin = FEATURES.len();
            let win = margin + Policy::OWN_WIN_FEATURES;
            format!(
                "`margin` needs {margin} weights and `win` {win}, each with a square covariance"
            )
        } else if model.rule.exact_at == 0 {
            "`rule.exact_at` must be at least 1".to_owned()
        } else if !(model.swing > 0.0 && model.swing.is_finite()) {
            "`swing` must be a number above 0".to_owned()
        } else {
            return Ok(model);
        };
        Err(InputError::new(fault).at(&file.name))
    }

    pub(crate) fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Model> = LazyLock::new(|| {
            let file = TextFile::new("model.toml", include_str!("model.toml"));
            Model::read(&file).expect("`flock --fit` wrote it")
        });
        &SHIPPED
    }

    pub(crate) fn policy(&self) -> Policy {
        Policy::new(&self.margin.weights)
    }

    /// What growing gains over herding, in final margin.
    pub(crate) fn gain(&self, situation: &Situation) -> Estimate {
        let base = Policy::base(situation);
        self.margin.at(&Policy::features(situation)).map(|correction| base + correction)
    }

    /// The same in win chance.
    pub(crate) fn win_gain(&self, situation: &Situation) -> Estimate {
        self.win.at(&Policy::win_features(situation, self.swing))
    }
}
