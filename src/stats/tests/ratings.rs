use super::rate;
use crate::chance::{Rng, Seed};
use crate::stats::{Duels, Estimate, MAX_ENTRANTS};

/// Plays random groups in every rotation; with too few entrants, the last fills the other seats.
/// Half of the deals settle all their games by one number, so games of a deal are not independent.
fn play(elo: &[f64], seats: &[f64], deals: u64, rng: &mut Rng) -> Duels {
    let mut duels = Duels::default();
    for deal in 0..deals {
        let mut group: Vec<usize> =
            (0..seats.len().max(elo.len())).map(|at| at.min(elo.len() - 1)).collect();
        rng.shuffle(&mut group);
        group.truncate(seats.len());
        let shared = (rng.unit() < 0.5).then(|| rng.unit());
        let game = |turn: usize| {
            let seat_of = |member: usize| (member + turn) % seats.len();
            let odds =
                |member: usize| libm::exp10((elo[group[member]] + seats[seat_of(member)]) / 400.0);
            let mut luck =
                shared.unwrap_or_else(|| rng.unit()) * (0..seats.len()).map(odds).sum::<f64>();
            let mut game = vec![(0, 0); seats.len()];
            for (member, &entrant) in group.iter().enumerate() {
                game[seat_of(member)] = (entrant, i64::from((0.0..odds(member)).contains(&luck)));
                luck -= odds(member);
            }
            game
        };
        duels.add(deal, (0..seats.len()).map(game));
    }
    duels
}

/// Deals of two seats in which each pair's first entrant wins `parts` out of 10 in both games.
fn fixed(pairs: &[(usize, usize, i64)], deals: u64) -> Duels {
    let mut duels = Duels::default();
    for (deal, &(a, b, parts)) in (0..deals).zip(pairs.iter().cycle()) {
        duels.add(deal, [[(a, parts), (b, 10 - parts)], [(b, 10 - parts), (a, parts)]]);
    }
    duels
}

#[test]
fn ratings_recover_known_strengths_and_seat_effects() {
    let cases: [(&[f64], &[f64], u64, f64); 6] = [
        (&[60.0, -60.0], &[40.0, -40.0], 400, 0.975),
        (&[60.0, -60.0], &[40.0, -40.0], 10, 1.0),
        (&[500.0, 100.0, 0.0, -600.0], &[30.0, -30.0], 600, 0.975),
        (&[50.0, -50.0], &[90.0, 0.0, -30.0, -60.0], 200, 0.975),
        (&[150.0, 50.0, 0.0, -80.0, -120.0], &[100.0, 0.0, -100.0], 300, 0.975),
        (
            &[120.0, 80.0, 0.0, 0.0, -90.0, -110.0],
            &[50.0, 30.0, 10.0, -10.0, -30.0, -50.0],
            100,
            0.975,
        ),
    ];
    for (elo, seats, deals, most) in cases {
        // Each entrant and seat is a trial of its own, so small matches need more runs.
        let runs = 6000 / (elo.len() * seats.len());
        let mut covered = [0.0; 2];
        let false_alarms = rate(runs as u64, |rng| {
            let ratings = play(elo, seats, deals, rng).ratings(elo.len(), seats.len(), 1);
            for (at, (fitted, truth)) in
                [(&ratings.entrants, elo), (&ratings.seats, seats)].into_iter().enumerate()
            {
                assert!(fitted.iter().all(|estimate| estimate.reach().is_some()));
                let hits =
                    fitted.iter().zip(truth).filter(|(fitted, truth)| !fitted.excludes(**truth));
                covered[at] += hits.count() as f64 / (runs * truth.len()) as f64;
            }
            !ratings.contradictions.is_empty()
        });
        println!(
            "{elo:?} in {} seats, {deals} deals: {covered:.3?}, false alarms {false_alarms}",
            seats.len()
        );
        assert!(
            covered.iter().all(|covered| (0.925..=most + 1e-9).contains(covered)),
            "{covered:?}"
        );
        assert!(false_alarms <= 0.07, "{false_alarms}");
    }
}

#[test]
fn the_most_entrants_are_rated_in_the_most_seats() {
    let elo: Vec<f64> = (0..MAX_ENTRANTS).map(|at| 20.0 * (at as f64 - 15.5)).collect();
    let ratings = play(&elo, &[0.0; 6], 3000, &mut Seed::new(1).rng()).ratings(MAX_ENTRANTS, 6, 1);
    let close = |&(rating, &truth): &(&Estimate, &f64)| {
        !rating.excludes(truth) && rating.reach() < Some(80.0)
    };
    assert!(ratings.entrants.iter().zip(&elo).filter(close).count() >= 28);
}

#[test]
fn a_clean_sweep_gives_finite_ratings_and_is_flagged() {
    let sweep = fixed(&[(0, 1, 10)], 100).ratings(2, 2, 10);
    assert!(sweep.swept && sweep.contradictions.is_empty());
    // A hundred deals leave a win rate of 96.4% open, which is 286 Elo above the average.
    let winner = sweep.entrants[0];
    assert!(
        winner.is_above(200.0) && !winner.excludes(286.0) && winner.is_below(1000.0),
        "{winner:?}"
    );
    assert!(!fixed(&[(0, 1, 9)], 100).ratings(2, 2, 10).swept);
}

#[test]
fn deals_that_all_end_level_leave_room_for_rare_ones() {
    // A win rate of 51.8% is 6.3 Elo above the average.
    let level = fixed(&[(0, 1, 5)], 100).ratings(2, 2, 10).entrants[0];
    assert!(!level.excludes(6.3) && level.is_below(10.0), "{level:?}");
}

#[test]
fn rock_paper_scissors_contradicts_its_ratings_and_a_gauntlet_cannot() {
    let ratings = fixed(&[(0, 1, 7), (1, 2, 7), (2, 0, 7)], 300).ratings(3, 2, 10);
    let pairs: Vec<_> =
        ratings.contradictions.iter().map(|pair| (pair.entrant, pair.rival)).collect();
    assert_eq!(pairs, [(0, 1), (2, 0), (1, 2)]);
    for pair in ratings.contradictions {
        assert!((pair.observed - 0.7).abs() < 1e-9 && (pair.predicted - 0.5).abs() < 1e-9);
    }
    assert_eq!(
        fixed(&[(0, 1, 10), (0, 2, 1), (0, 3, 6)], 300).ratings(4, 2, 10).contradictions,
        []
    );
}

#[test]
fn what_the_games_do_not_determine_has_no_estimate() {
    let nothing = Duels::default().ratings(2, 2, 10);
    assert_eq!([nothing.entrants, nothing.seats], [[Estimate::NONE; 2]; 2]);
    assert_eq!(fixed(&[(0, 1, 7), (2, 3, 7)], 20).ratings(4, 2, 10).entrants, [Estimate::NONE; 4]);
    let absent = fixed(&[(1, 2, 7)], 20).ratings(3, 2, 10).entrants;
    assert!(absent[0] == Estimate::NONE && absent[1].reach().is_some());
    let one_deal = fixed(&[(0, 1, 7)], 1).ratings(2, 2, 10).entrants[0];
    assert!(one_deal.mean.is_some() && one_deal.reach().is_none());
}
