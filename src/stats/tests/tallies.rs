use std::collections::BTreeMap;

use crate::chance::Seed;
use crate::stats::{Covariance, Histogram, Moments, Ratio, Tally, tally};

tally! {
    struct Everything {
        deals: u64,
        moments: Vec<Moments>,
        ratios: BTreeMap<u32, Ratio>,
        histogram: Histogram,
        covariance: Covariance,
    }
}

fn tally_of(samples: &[i64]) -> Everything {
    let mut all = Everything::default();
    for &sample in samples {
        let kind = sample.rem_euclid(4) as usize;
        all.deals += 1;
        all.moments.resize(all.moments.len().max(kind + 1), Moments::default());
        all.moments[kind].add(sample);
        all.ratios.entry(kind as u32).or_default().add(sample, kind as i64);
        all.histogram.add(sample);
        all.covariance.add(&[sample, 0, -sample / 3][..kind]);
    }
    all
}

#[test]
fn stored_parts_merge_in_any_order_to_the_tally_of_the_whole() {
    for bits in 1..=43 {
        let mut rng = Seed::new(bits).rng();
        let mut samples: Vec<i64> =
            (0..60).map(|_| ((rng.unit() - 0.5) * (1_u64 << bits) as f64) as i64).collect();
        let whole = tally_of(&samples);
        rng.shuffle(&mut samples);
        let mut merged = Everything::default();
        for part in samples.chunks(1 + rng.below(20) as usize) {
            let text = serde_json::to_string(&tally_of(part)).unwrap();
            let value = serde_json::from_str(&text).unwrap();
            merged.merge(&serde_json::from_value(value).unwrap());
        }
        assert_eq!(merged, whole);
    }
}

#[test]
fn histogram_is_exact_for_scores_and_bounded_for_anything() {
    let mut histogram = Histogram::default();
    [2, -1, 2].into_iter().for_each(|value| histogram.add(value));
    assert_eq!(histogram.bins().collect::<Vec<_>>(), [(-1, 1), (0, 0), (1, 0), (2, 2)]);
    [i64::MAX, i64::MIN].into_iter().for_each(|value| histogram.add(value));
    assert_eq!(
        (histogram.bins().count(), histogram.total(), histogram.width()),
        (1024, 5, 1 << 54)
    );
}

#[test]
fn paired_difference_equals_the_tally_of_differences() {
    let mut both = Covariance::default();
    let mut differences = Moments::default();
    for values in [[3, 9, -4], [0, 1, 7], [5, 5, 0]] {
        both.add(&values);
        differences.add(values[2] - values[0]);
    }
    assert_eq!(both.difference(2, 0), differences);
    assert_eq!(both.of(1).per(1.0).variance(), Some(16.0));
}
