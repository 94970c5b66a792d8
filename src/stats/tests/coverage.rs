use std::ops::RangeInclusive;

use super::{noise, rate};
use crate::chance::Rng;
use crate::stats::{Confidence, Covariance, Estimate, LeastSquares, Moments, Ratio};

const SINGLE: Confidence = Confidence::SINGLE;
/// 95%, give or take three standard errors of 4,000 runs.
const NOMINAL: RangeInclusive<f64> = 0.939..=0.961;

#[track_caller]
fn assert_covers(
    case: &str,
    truth: f64,
    expected: RangeInclusive<f64>,
    mut estimate: impl FnMut(&mut Rng) -> Estimate,
) {
    let coverage = rate(4000, |rng| !estimate(rng).excludes(truth));
    println!("{case}: {coverage}");
    assert!(expected.contains(&coverage), "{case}: {coverage}");
}

fn moments(deals: u32, mut sample: impl FnMut() -> i64) -> Moments {
    let mut moments = Moments::default();
    (0..deals).for_each(|_| moments.add(sample()));
    moments
}

#[test]
fn means_cover_with_few_deals_and_many() {
    for deals in [3, 10, 1000] {
        assert_covers(&format!("mean of {deals}"), 3.5, NOMINAL, |rng| {
            moments(deals, || 7 + noise(rng)).per(2.0).mean(SINGLE)
        });
    }
}

#[test]
fn skewed_means_approach_their_level_as_deals_grow() {
    for (deals, expected) in [(30, 0.91..=0.95), (500, NOMINAL)] {
        assert_covers(&format!("exponential mean of {deals}"), 1.0, expected, |rng| {
            moments(deals, || (-1e6 * libm::log(1.0 - rng.unit())) as i64).per(1e6).mean(SINGLE)
        });
    }
}

#[test]
fn shares_cover_near_both_limits_and_with_few_deals() {
    for deals in [2, 10, 50, 400] {
        for chance in [0.002, 0.03, 0.25, 0.5, 0.9, 0.995] {
            let expected = if deals == 400 && chance == 0.5 { NOMINAL } else { 0.935..=1.0 };
            assert_covers(&format!("share {chance} of {deals}"), chance, expected, |rng| {
                let wins = moments(deals, || (0..2).filter(|_| rng.unit() < chance).count() as i64);
                let share = wins.per(2.0).share(SINGLE);
                assert!(Some(0.0) <= share.low && share.low <= share.mean);
                assert!(share.mean <= share.high && share.high <= Some(1.0));
                share
            });
        }
    }
}

#[test]
fn paired_shares_cover_when_few_deals_differ() {
    for chance in [0.002, 0.01, 0.05] {
        assert_covers(&format!("difference {chance}"), chance, 0.935..=1.0, |rng| {
            moments(300, || i64::from(rng.unit() < chance)).per(1.0).within(-1.0, 1.0, SINGLE)
        });
    }
}

#[test]
fn ratios_cover_when_cases_of_a_deal_move_together() {
    for (deals, expected) in [(20, 0.93..=0.97), (400, NOMINAL)] {
        // Deals have 0 to 4 cases worth 10 times their number, so a case is worth 30 on average.
        assert_covers(&format!("ratio of {deals}"), 30.0, expected.clone(), |rng| {
            let mut points = Ratio::default();
            for _ in 0..deals {
                let cases = i64::from(rng.below(5));
                points.add(cases * (10 * cases + noise(rng)), cases);
            }
            points.per(1.0).mean(SINGLE)
        });
        assert_covers(&format!("share of cases of {deals}"), 0.1, 0.935..=0.995, |rng| {
            let mut lost = Ratio::default();
            for _ in 0..deals {
                let cases = i64::from(rng.below(5));
                lost.add(cases * i64::from(rng.unit() < 0.1), cases);
            }
            lost.per(1.0).share(SINGLE)
        });
    }
}

#[test]
fn adjusted_intervals_cover_all_comparisons_at_once() {
    let all_cover = |confidence| {
        rate(1000, |rng| {
            let mut variants = Covariance::default();
            for _ in 0..30 {
                let luck = 10 * noise(rng);
                variants.add(&[0, 1, 2, 3, 4, 5, 6, 7, 8].map(|gain| gain + luck + noise(rng)));
            }
            let gain = |variant| variants.difference(variant, 0).per(1.0).mean(confidence);
            (1..9).all(|variant| !gain(variant).excludes(variant as f64))
        })
    };
    assert!(all_cover(SINGLE) < 0.8);
    assert!((0.94..0.98).contains(&all_cover(Confidence::among(8))));
}

#[test]
fn least_squares_covers_when_cases_share_their_deals_luck() {
    assert_covers("slope", 1.5, 0.935..=0.961, |rng| {
        let mut cases = LeastSquares::default();
        for _ in 0..150 {
            let luck = noise(rng);
            let level = noise(rng);
            cases.add((0..rng.below(5)).map(|_| {
                let x = level + noise(rng) / 4;
                ([1, x], 8 + 3 * x + luck + noise(rng) / 4)
            }));
        }
        cases.fit(2, 2.0).weight(1, SINGLE)
    });
}

#[test]
fn least_squares_leaves_out_a_feature_that_others_determine() {
    let mut cases = LeastSquares::default();
    assert_eq!(cases.fit(1, 1.0).weight(0, SINGLE), Estimate::NONE);
    (0..20).for_each(|x| cases.add([([1, x, 2 * x + 1, x * x], 5 - 2 * x + x * x)]));
    let fit = cases.fit(4, 1.0);
    for (weight, expected) in fit.weights.iter().zip([5.0, -2.0, 0.0, 1.0]) {
        assert!((weight - expected).abs() < 1e-9, "{:?}", fit.weights);
    }
    assert_eq!((fit.weight(2, SINGLE), fit.weight(1, SINGLE).low), (Estimate::NONE, None));
}

#[test]
fn samples_that_never_varied_do_not_claim_zero_width() {
    let json = |estimate: Estimate| serde_json::to_string(&estimate).unwrap();
    let unbounded = r#"{"mean":1.0,"low":null,"high":null}"#;
    assert_eq!(json(moments(1, || 7).per(7.0).mean(SINGLE)), unbounded);
    assert_eq!(json(moments(100, || 7).per(7.0).mean(SINGLE)), unbounded);
    let mut thirds = Ratio::default();
    (1..50).for_each(|cases| thirds.add(cases, 3 * cases));
    assert_eq!(thirds.per(1.0).mean(SINGLE).reach(), None);
    // Something that happens in 3.6% of deals is missed by 100 deals one time in 40.
    let sweep = moments(100, || 2).per(2.0).share(SINGLE);
    assert!(!sweep.excludes(0.964) && sweep.is_above(0.95) && sweep.high == Some(1.0));
    let split = moments(100, || 1).per(2.0).share(SINGLE);
    assert!(!split.excludes(0.518) && split.is_below(0.52));
}

#[test]
fn no_deals_give_no_estimate() {
    for nothing in [Moments::default().per(1.0), Ratio::default().per(1.0)] {
        assert_eq!([nothing.mean(SINGLE), nothing.share(SINGLE)], [Estimate::NONE; 2]);
    }
}

#[test]
fn quantiles_match_the_tables_at_any_number_of_deals() {
    for (freedom, expected) in [(1.0, 12.706), (10.0, 2.228), (1e5, 1.96), (1e7, 1.96), (1e9, 1.96)]
    {
        assert!((SINGLE.student(freedom) - expected).abs() < 1e-3, "{freedom}");
    }
    for (freedom, expected) in [(1.0, 6366.198), (10.0, 6.211), (120.0, 4.025), (1e5, 3.891)] {
        assert!((Confidence::among(500).student(freedom) - expected).abs() < 1e-3, "{freedom}");
    }
}
