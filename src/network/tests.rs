use std::sync::Arc;

use super::gradient::{Gradient, SIBLING_WEIGHT};
use super::position::InputCounts;
use super::*;
use crate::chance::{Rng, Seed};
use crate::cpu::Cpu;
use crate::input::TextFile;

/// With an output, unlike an untrained one.
pub(super) fn network() -> Network {
    let mut network = Network::untrained("test");
    let mut rng = Seed::new(1).rng();
    let layers = &mut *network.layers;
    let outputs = layers.output.0.iter_mut().chain(&mut layers.shortcut.0);
    outputs.for_each(|weight| *weight = (rng.unit() as f32 - 0.5) * 0.2);
    Network::new("test", InputCounts::all(), layers)
}

fn position(rng: &mut Rng) -> Position {
    let mut input = |_| if rng.below(3) == 0 { 0.0 } else { rng.unit() as f32 - 0.3 };
    let globals = std::array::from_fn(&mut input);
    let mut position = Position { baseline: 1.5, globals, ..Position::default() };
    (0..9).for_each(|at| position.add::<INPUTS>(at, at % 5, std::array::from_fn(&mut input)));
    position
}

fn value(network: &Network, position: &Position) -> f32 {
    Inference::new(Arc::new(network.clone())).value(Cpu::PORTABLE, position)
}

#[test]
fn the_gradient_is_the_slope_of_the_squared_error_in_every_layer() {
    let network = network();
    let mut rng = Seed::new(2).rng();
    let own = position(&mut rng);
    let other = position(&mut rng);
    let step = 0.002;
    let values = |network: &Network| [&own, &other].map(|position| value(network, position));
    let [first, second] = values(&network);
    let mut gradient = Gradient::new();
    let siblings = vec![(other.clone(), first - second + 0.5 / SIBLING_WEIGHT)];
    let example = Example { position: own.clone(), target: first - 1.0, siblings };
    gradient.add_example(&network.layers, &example);
    let loss = |network: &Network| {
        let [first, second] = values(network).map(f64::from);
        let errors =
            [first - f64::from(example.target), first - second - f64::from(example.siblings[0].1)];
        (errors[0].powi(2) + f64::from(SIBLING_WEIGHT) * errors[1].powi(2)) / 2.0
    };
    let mut checked = 0;
    let mut kinks = 0;
    let rows: Vec<_> = gradient.slopes.rows().enumerate().collect();
    for (&(row, ref slopes), step_across) in rows.iter().flat_map(|row| [(row, 7), (row, 11)]) {
        let column = row * step_across % slopes.len();
        let moved = |by: f32| {
            let mut moved = network.clone();
            moved.layers.rows().nth(row).unwrap()[column] += by;
            moved
        };
        let [above, below] = [step, -step].map(moved);
        let bend = |at: usize| values(&above)[at] + values(&below)[at] - 2.0 * [first, second][at];
        if bend(0).abs().max(bend(1).abs()) > 0.01 * step {
            kinks += 1;
            continue;
        }
        let slope = (loss(&above) - loss(&below)) as f32 / (2.0 * step);
        assert!((slope - slopes[column]).abs() < 0.01, "row {row}: {slope} {}", slopes[column]);
        checked += usize::from(slope.abs() > 0.03);
    }
    assert!(checked > 80 && kinks < 20, "{checked} checked, {kinks} at a kink");
}

#[test]
fn a_value_depends_on_neither_the_processor_nor_what_was_valued_before() {
    let network = network();
    let mut rng = Seed::new(3).rng();
    let mut kept = Inference::new(Arc::new(network.clone()));
    let mut position = position(&mut rng);
    for _ in 0..50 {
        position.inputs[rng.below(9) as usize].0[rng.below(40) as usize] = rng.unit() as f32;
        let modern = kept.value(Cpu::detect(), &position);
        assert_eq!(modern.to_bits(), value(&network, &position).to_bits());
    }
}

#[test]
fn learning_gives_the_same_weights_on_every_processor() {
    let mut rng = Seed::new(4).rng();
    let mut example = |target: u8| {
        let siblings = vec![(position(&mut rng), 1.0)];
        Example { position: position(&mut rng), target: target.into(), siblings }
    };
    let batch: Vec<_> = (0..8).map(&mut example).collect();
    let [modern, portable] = [Cpu::detect(), Cpu::PORTABLE].map(|cpu| {
        let mut learner = Learner::new(&network());
        (0..30).for_each(|_| {
            let examples: Vec<_> = batch.iter().collect();
            learner.step(&examples, 0.01, cpu)
        });
        learner.network()
    });
    assert!(modern == portable && modern != network());
}

#[test]
fn a_network_with_fewer_inputs_is_deaf_to_the_rest() {
    let inputs = InputCounts { things: vec![INPUTS, 20, 0], context: 10, globals: 30 };
    let text = Network::new("test", inputs, &mut network().layers).text();
    let older = Network::read(&TextFile::new("", &text), "test").unwrap();
    let mut position = position(&mut Seed::new(5).rng());
    let before = value(&older, &position);
    position.globals[30..].fill(2.0);
    position.inputs[1].0[20..].fill(2.0);
    position.add_from::<20, 1>(1, 7, [2.0]);
    position.add(2, 8, [2.0]);
    position.add(3, 9, [2.0]);
    assert_eq!(value(&older, &position), before);
    position.inputs[1].0[19] += 2.0;
    assert_ne!(value(&older, &position), before);
}

#[test]
fn a_network_takes_the_inputs_that_it_has_been_trained_with() {
    let trained = |start: &Network, position: &Position| {
        let example = Example { position: position.clone(), target: 9.0, siblings: Vec::new() };
        let mut learner = Learner::new(start);
        (0..30).for_each(|_| learner.step(&[&example], 0.01, Cpu::PORTABLE));
        learner.network()
    };
    let mut position = Position::default();
    position.globals[..3].fill(1.0);
    position.add(1, 0, [1.0; 5]);
    let first = trained(&Network::untrained("test"), &position);
    assert_eq!(first.inputs, InputCounts { things: vec![0, 5], context: 3, globals: 3 });

    position.clear();
    position.add_from::<5, 2>(1, 0, [1.0; 2]);
    let second = trained(&first, &position);
    assert_eq!(second.inputs.things, [0, 7]);
    let before = value(&second, &position);
    position.inputs[0].0[6] = 0.0;
    assert_ne!(value(&second, &position), before);
}

#[test]
fn a_trained_network_learns_a_kind_of_thing_that_it_has_not_met() {
    let inputs = InputCounts { things: vec![INPUTS], context: 16, globals: 32 };
    let mut learner = Learner::new(&Network::new("test", inputs, &mut network().layers));
    let examples = [1.0, -1.0].map(|input| {
        let mut position = Position::default();
        position.globals[0] = 1.0;
        position.add(2, 0, [input]);
        Example { position, target: input, siblings: Vec::new() }
    });
    (0..600).for_each(|_| learner.step(&examples.each_ref(), 0.01, Cpu::PORTABLE));
    for Example { position, target, .. } in &examples {
        assert!((value(&learner.network(), position) - target).abs() < 0.2);
    }
}
