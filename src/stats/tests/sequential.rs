use super::rate;
use crate::chance::Rng;
use crate::stats::{Accepted, Moments, Sprt};

/// Plays blocks of deals until the test decides. In a `decided` share of deals the tiles settle
/// who wins, so the bot wins one rotation; its wins in the rest make up its overall `share`.
fn play(
    test: Sprt,
    (seats, block): (usize, u32),
    share: f64,
    decided: f64,
    rng: &mut Rng,
) -> Accepted {
    let chance = (share - decided / seats as f64) / (1.0 - decided);
    let mut wins = Moments::default();
    loop {
        for _ in 0..block {
            let open = rng.unit() >= decided;
            wins.add(if open {
                (0..seats).filter(|_| rng.unit() < chance).count() as i64
            } else {
                1
            });
        }
        if let Some(accepted) = test.decide(&wins, seats as f64) {
            return accepted;
        }
    }
}

#[test]
fn sequential_test_keeps_its_error_rates() {
    for (elo, [alpha, beta], seats, block, decided) in [
        ([0.0, 20.0], [0.05, 0.05], 2, 16, 0.0),
        ([0.0, 20.0], [0.05, 0.05], 2, 1, 0.5),
        ([0.0, 5.0], [0.05, 0.05], 2, 16, 0.985),
        ([-100.0, 100.0], [0.05, 0.05], 2, 1, 0.0),
        ([400.0, 600.0], [0.05, 0.05], 2, 1, 0.0),
        ([0.0, 15.0], [0.01, 0.2], 4, 16, 0.3),
    ] {
        let test = Sprt::new(elo, [alpha, beta], seats).unwrap();
        for (truth, mistake, allowed) in
            [(elo[0], Accepted::Upper, alpha), (elo[1], Accepted::Lower, beta)]
        {
            let odds = libm::exp10(truth / 400.0);
            let share = odds / (odds + (seats - 1) as f64);
            let errors =
                rate(4000, |rng| play(test, (seats, block), share, decided, rng) == mistake);
            println!("bounds {elo:?}, truth {truth}, {seats} seats, blocks of {block}: {errors}");
            assert!(
                errors <= allowed + 2.0 * (allowed / 4000.0).sqrt(),
                "{elo:?} {truth}: {errors}"
            );
            // Overshoot and the imagined deals make a test stricter only if few deals vary.
            let long = elo[1] - elo[0] <= 30.0 && decided <= 0.5;
            assert!(!long || errors > allowed / 2.0, "{elo:?} {truth}: {errors}");
        }
    }
}

#[test]
fn deals_that_all_end_alike_decide_only_when_there_are_enough() {
    let test = Sprt::new([0.0, 10.0], [0.05, 0.05], 2).unwrap();
    for (won, expected) in [(2, Accepted::Upper), (1, Accepted::Lower), (0, Accepted::Lower)] {
        let mut wins = Moments::default();
        while test.decide(&wins, 2.0).is_none() && wins.deals() < 1000 {
            wins.add(won);
        }
        assert_eq!(test.decide(&wins, 2.0), Some(expected));
        assert!(wins.deals() > 20, "{}", wins.deals());
    }
}

#[test]
fn impossible_bounds_and_error_rates_are_refused() {
    for elo in [[5.0, 5.0], [10.0, 0.0], [0.0, 1e9], [f64::NAN, 5.0]] {
        assert!(Sprt::new(elo, [0.05, 0.05], 2).unwrap_err().to_string().contains("Elo bound"));
    }
    for rate in [0.0, 0.5, 5.0, f64::NAN] {
        assert!(
            Sprt::new([0.0, 5.0], [0.05, rate], 2).unwrap_err().to_string().contains("error rate")
        );
    }
}
