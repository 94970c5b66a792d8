use super::{Gap, Grade};
use crate::stats::Estimate;

/// Each measure is a mean, and how far its interval reaches.
fn gap((points, reach): (f64, f64), (wins, win_reach): (f64, f64)) -> Gap {
    Gap {
        points: Estimate::new(points, points - reach, points + reach),
        wins: Estimate::new(wins, wins - win_reach, wins + win_reach),
    }
}

#[test]
fn no_gain_in_points_beats_a_move_that_clearly_wins_more_often() {
    let greedier = gap((30.0, 1.0), (-0.02, 0.01));
    assert!(!greedier.is_gain() && !greedier.is_clear_gain());
    assert!(greedier.reversed().is_clear_gain());
}

#[test]
fn a_move_that_probably_wins_more_often_is_no_fault() {
    let grade = |wins| Grade::of(&gap((10.0, 1.0), (wins, 0.013)));
    assert_eq!([grade(-0.009), grade(-0.002)], [Grade::Close, Grade::Blunder]);
}

#[test]
fn throwing_away_a_won_game_is_a_blunder_even_if_it_gains_points() {
    assert_eq!(Grade::of(&Gap::exact(2.0, 1.0)), Grade::Blunder);
    assert_eq!(Grade::of(&gap((-3.0, 1.0), (0.6, 0.1))), Grade::Blunder);
}

#[test]
fn a_grade_needs_the_whole_interval() {
    let grade = |points, reach| Grade::of(&gap((points, reach), (0.0, 0.01)));
    let grades = [grade(8.0, 1.0), grade(8.0, 4.0), grade(8.0, 6.0), grade(8.0, 7.5)];
    assert_eq!(grades, [Grade::Blunder, Grade::Mistake, Grade::Inaccuracy, Grade::Close]);
}
