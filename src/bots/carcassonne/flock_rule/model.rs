//! What `flock --fit` finds, as it is stored. The crate ships one such file.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Maxims, Policy, Situation};
use crate::stats::{Confidence, Estimate};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Model {
    pub(crate) format: u32,
    /// The games that it was fitted on, in a sentence.
    pub(crate) fitted_on: String,
    pub(crate) rule: Maxims,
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
    fn at(&self, features: &[f64]) -> Estimate {
        let dot = |row: &Vec<f64>| row.iter().zip(features).map(|(a, b)| a * b).sum::<f64>();
        let (mean, variance) =
            (dot(&self.weights), dot(&self.covariance.iter().map(dot).collect()));
        let reach = if variance > 0.0 { variance.sqrt() } else { f64::NAN };
        let reach = reach * Confidence::SINGLE.normal();
        Estimate::new(mean, mean - reach, mean + reach)
    }
}

impl Model {
    pub(crate) fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Model> = LazyLock::new(|| {
            toml::from_str(include_str!("model.toml")).expect("`flock --fit` wrote it")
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
