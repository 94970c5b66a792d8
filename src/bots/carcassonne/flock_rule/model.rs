//! What `flock --fit` finds, as it is stored. The crate ships one such file.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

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
}

impl Linear {
    /// Keeps seven digits, which is far more than any fit is good for.
    pub(crate) fn new(fit: &Fit) -> Self {
        let short = |row: &Vec<f64>| -> Vec<f64> {
            let digits = |value: &f64| format!("{value:.6e}").parse().ok();
            row.iter()
                .map(|value| digits(value).filter(|_| value.is_finite()).unwrap_or(0.0))
                .collect()
        };
        Self {
            weights: short(&fit.weights),
            covariance: fit.covariance().iter().map(short).collect(),
        }
    }

    pub(crate) fn weight(&self, feature: usize) -> Estimate {
        self.at(&(0..self.weights.len()).map(|at| f64::from(at == feature)).collect::<Vec<_>>())
    }

    fn has(&self, features: usize) -> bool {
        let is_row =
            |row: &Vec<f64>| row.len() == features && row.iter().all(|weight| weight.is_finite());
        self.covariance.len() == features
            && self.covariance.iter().chain([&self.weights]).all(is_row)
    }

    fn at(&self, features: &[f64]) -> Estimate {
        let dot = |row: &Vec<f64>| row.iter().zip(features).map(|(a, b)| a * b).sum::<f64>();
        let mean = dot(&self.weights);
        let variance = dot(&self.covariance.iter().map(dot).collect());
        let reach = if variance > 0.0 { variance.sqrt() } else { f64::NAN };
        let reach = reach * Confidence::SINGLE.normal();
        Estimate::new(mean, mean - reach, mean + reach)
    }
}

impl Model {
    pub(crate) fn read(file: &TextFile) -> Result<Self, InputError> {
        let model: Self = file.parse()?;
        let fault = if let Err(fault) = migrate::FLOCK_MODEL.check(model.format.into()) {
            fault
        } else if !model.margin.has(FEATURES.len()) || !model.win.has(Policy::WIN_FEATURES) {
            let margin = FEATURES.len();
            let win = Policy::WIN_FEATURES;
            format!(
                "`margin` needs {margin} weights and `win` {win}, each with a square covariance"
            )
        } else if model.rule.exact_at == 0 {
            "`rule.exact_at` must be at least 1".to_owned()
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
        self.win.at(&Policy::win_features(situation))
    }
}
