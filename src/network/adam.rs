//! Gradient descent by Adam, with a moving average of the weights to play by.

use super::gradient::Gradient;
use super::position::{Example, InputCounts};
use super::weights::{Layers, Network};
use crate::cpu::Cpu;

/// How fast the mean slope and its mean square forget.
const MOMENTUM: f32 = 0.1;
const SCALE: f32 = 0.001;
/// The steps over which the rate rises from nothing, while those means are still rough.
const WARM_UP: f32 = 100.0;
/// Added to every slope. Without it the means of unused weights sink to denormals, which are slow.
const FLOOR: f32 = 1e-12;

pub(crate) struct Learner {
    start: Network,
    /// Those that `start` was trained with, and those that the examples have used.
    inputs: InputCounts,
    /// The weights before the first step, and now.
    first: Box<Layers>,
    weights: Box<Layers>,
    average: Box<Layers>,
    gradient: Gradient,
    means: Box<Layers>,
    squares: Box<Layers>,
    steps: f32,
}

impl Learner {
    pub(crate) fn new(start: &Network) -> Self {
        let mut weights = start.layers.clone();
        weights.wake(&start.inputs);
        weights.round();
        Self {
            start: start.clone(),
            inputs: if start.is_trained() { start.inputs.clone() } else { InputCounts::default() },
            first: weights.clone(),
            average: weights.clone(),
            weights,
            gradient: Gradient::new(),
            means: Layers::zero(),
            squares: Layers::zero(),
            steps: 0.0,
        }
    }

    /// What has been learned so far.
    pub(crate) fn network(&self) -> Network {
        let mut layers = self.average.clone();
        layers.round();
        if layers == self.first {
            return self.start.clone();
        }
        Network::new(self.start.game, self.inputs.clone(), &mut layers)
    }

    /// Moves each weight by about `rate`, so that these examples come nearer to their targets.
    pub(crate) fn step(&mut self, batch: &[&Example], rate: f32, cpu: Cpu) {
        self.steps += 1.0;
        let unbiased = (1.0 - libm::powf(1.0 - SCALE, self.steps)).sqrt();
        let rate = rate * unbiased * (self.steps / WARM_UP).min(1.0);
        // The average is mostly of the last quarter of the steps.
        let share = 4.0 / (self.steps + 3.0);
        cpu.run_wide(
            #[inline(always)]
            |_| {
                for example in batch {
                    self.inputs.cover(&example.position);
                    self.gradient.add_example(&self.weights, example);
                }
                self.descend(rate, share);
            },
        );
    }

    #[inline(always)]
    fn descend(&mut self, rate: f32, share: f32) {
        let weights = self.weights.rows().zip(self.average.rows());
        let moments = self.means.rows().zip(self.squares.rows());
        for (((weights, averages), (means, squares)), slopes) in
            weights.zip(moments).zip(self.gradient.slopes.rows())
        {
            let moments = means.iter_mut().zip(squares);
            for (((weight, average), (mean, square)), slope) in
                weights.iter_mut().zip(averages).zip(moments).zip(slopes)
            {
                let slope = std::mem::take(slope) + FLOOR;
                *mean += MOMENTUM * (slope - *mean);
                *square += SCALE * (slope * slope - *square);
                *weight -= rate * *mean / (square.sqrt() + 1e-4);
                *average += share * (*weight - *average);
            }
        }
    }
}
