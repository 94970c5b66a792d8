use std::collections::BTreeMap;

use super::*;
use crate::carcassonne::bag::{Tokens, WOLF};
use crate::chance::Seed;
use crate::input::{Assignment, Settings};

fn rules(changes: &[&str]) -> Rules {
    let changes: Vec<_> = changes.iter().map(|text| Assignment::parse(text, "").unwrap()).collect();
    Rules::from_assignments("rule", &changes).unwrap()
}

/// The worth of growing by trying every draw and every later choice.
fn searched(flock: LoneFlock, known: &mut BTreeMap<Tokens, f64>) -> f64 {
    if flock.bag.len() == 0 {
        return flock.points();
    }
    if let Some(&worth) = known.get(&flock.bag) {
        return worth;
    }
    let mut worth = 0.0;
    for (token, count) in flock.bag.kinds().filter(|&(token, _)| token != WOLF) {
        let mut next = LoneFlock { sheep: flock.sheep + u32::from(token), ..flock };
        next.bag.remove(token);
        let herd = next.points();
        let grow = searched(next, known);
        assert_eq!(next.herds(), herd >= grow - 1e-9, "{next:?}");
        worth += herd.max(grow) * f64::from(count) / f64::from(flock.bag.len());
    }
    known.insert(flock.bag, worth);
    worth
}

#[test]
fn the_published_bag_gives_the_reference_table() {
    let table = [(13, 1_652_437.0 / 272_272.0), (12, 6.524_137), (11, 6.995_642)];
    for (geese, (herd_at, worth)) in (0..).zip(table) {
        let flock = LoneFlock::new(&Rules::default(), geese);
        assert_eq!(flock.herd_at(), herd_at);
        assert!((flock.worth_of_growing() - worth).abs() < if geese == 0 { 1e-12 } else { 5e-7 });
    }
}

#[test]
fn the_solver_agrees_with_a_full_search_on_any_bag() {
    let mut rng = Seed::new(1).rng();
    for _ in 0..300 {
        let rules = Rules {
            sheep_tokens: (0..rng.below(6)).map(|_| rng.below(4) as u8).collect(),
            wolves: rng.below(5) as u8,
            sheep_points: rng.below(4) as i32,
            geese_points: rng.below(4) as i32,
            ..Rules::default()
        };
        let flock = LoneFlock { sheep: rng.below(8), ..LoneFlock::new(&rules, rng.below(4)) };
        let worth = searched(flock, &mut BTreeMap::new());
        assert!((flock.worth_of_growing() - worth).abs() < 1e-9, "{flock:?}");
    }
}

#[test]
fn the_largest_bag_without_wolves_is_worth_all_its_sheep() {
    let flock = LoneFlock::new(&Rules { sheep_tokens: vec![20; 9], ..rules(&["wolves=0"]) }, 0);
    assert_eq!(flock.herd_at(), 900);
    assert!((flock.worth_of_growing() - 900.0).abs() < 1e-6);
}

#[test]
fn a_threshold_follows_the_bag_only_when_asked_to() {
    let at = |follow_bag, wolves| {
        Style { follow_bag, ..Style::default() }.threshold(8, &rules(&[wolves]))
    };
    // The exact thresholds are 19, 13 and 8.
    assert_eq!(["wolves=1", "wolves=2", "wolves=4"].map(|wolves| at(true, wolves)), [12, 8, 5]);
    assert_eq!(at(false, "wolves=4"), 8);
}

#[test]
fn a_named_rule_is_stored_with_its_numbers_and_read_back_the_same() {
    for (name, length) in [("Rule", RuleOfThumb::NUMBERS), ("fitted", FEATURES.len())] {
        let rule = FlockRules.read(&name.into()).unwrap();
        let mut stored = FlockRules.write(&rule);
        assert_eq!(stored.as_array().unwrap().len(), 1 + length);
        assert_eq!(FlockRules.read(&stored.to_string().parse().unwrap()), Some(rule));
        stored.as_array_mut().unwrap().pop();
        assert_eq!(FlockRules.read(&stored), None);
    }
}
