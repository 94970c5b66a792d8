use super::ladder::{self, Rung};
use super::*;
use crate::carcassonne::Carcassonne;
use crate::chance::{Rng, Seed};
use crate::game::{BySeat, Outcome, Seat};
use crate::input::TextFile;
use crate::stats::{Confidence, Covariance, Ratio};
use crate::studies::course::Lead;
use crate::studies::tile_luck::{self, Credits, TileLuck};
use crate::studies::{Experiment, Question};

fn study(keys: &str) -> Balance<Carcassonne> {
    let file = TextFile::new("test", &format!("study = 'balance'\n{keys}"));
    let experiment = Experiment::read(&file, "".as_ref()).unwrap();
    let Question::Balance(plan) = &experiment.question else { panic!("another study") };
    Balance::new(&experiment.parameters, plan).unwrap()
}

fn outcome(scores: &[i32]) -> Outcome {
    let score = |seat: Seat| scores.get(seat.index()).copied().unwrap_or(0);
    Outcome::by_score(BySeat::from_fn(score), scores.len())
}

/// Uniform from `-reach` to `reach`, with the variance `reach * (reach + 1) / 3`.
fn noise(rng: &mut Rng, reach: u32) -> i32 {
    rng.below(2 * reach + 1) as i32 - reach as i32
}

#[test]
fn variants_that_come_to_the_same_game_and_bots_share_a_cell() {
    let same = ["wolves = 2", "focal.shepherd = true", "sets = 'sheep-and-shepherds,base'"];
    let variants = same.iter().chain(&["wolves = 3"]).map(|edit| format!("[[variant]]\n{edit}\n"));
    let Balance { layout, cells, .. } = study(&variants.collect::<String>());
    let cells_of_trials: Vec<_> = layout.trials().map(|trial| layout.cell(trial)).collect();
    assert_eq!(cells_of_trials, [0, 0, 0, 0, 1]);
    assert_eq!(cells.len(), 2);
}

#[test]
fn the_flock_threshold_follows_the_bag_unless_it_was_chosen() {
    let thresholds = |bot: &str| {
        let study = study(&format!("bots = ['{bot}']\n[grid]\nwolves = [1, 6]"));
        study
            .cells
            .iter()
            .map(|cell| cell.bots[0].behaviour()["flock"].as_integer())
            .collect::<Vec<_>>()
    };
    assert_eq!(thresholds("greedy:flock=7"), [Some(7); 3]);
    let following = thresholds("greedy:flock=7,follow_bag=true");
    assert!(following[1] > Some(7) && following[2] < Some(7), "{following:?}");
    // A default that is no plain threshold reads the bag for itself.
    let default = thresholds("greedy");
    assert!(default[0].is_none() || default[1] > default[0] && default[2] < default[0]);
}

#[test]
fn drawing_level_is_no_change_of_lead() {
    let mut lead = Lead::new(3);
    let standings = [[0, 0, 0], [2, 0, 0], [2, 2, 0], [4, 2, 0], [4, 4, 0], [4, 5, 0], [4, 5, 9]];
    let changes = standings.map(|scores| {
        lead.see(&outcome(&scores));
        lead.changes
    });
    assert_eq!(changes, [0, 0, 0, 0, 0, 1, 2]);
}

#[test]
fn a_paired_difference_of_ratios_covers_the_truth_and_one_ratio_matches_its_own_tally() {
    let mut rng = Seed::new(1).rng();
    let mut covered = 0;
    for _ in 0..400 {
        let mut pair = Covariance::default();
        let mut alone = Ratio::default();
        for _ in 0..150 {
            // The variant has two more cases, and loses 40% of them where the baseline loses 30%.
            let cases = i64::from(rng.below(6));
            let luck: Vec<_> = (0..cases + 2).map(|_| rng.unit()).collect();
            let lost = |luck: &[f64], odds| luck.iter().filter(|&&roll| roll < odds).count() as i64;
            pair.add(&[lost(&luck, 0.4), cases + 2, lost(&luck[2..], 0.3), cases]);
            alone.add(lost(&luck[2..], 0.3), cases);
        }
        let level = Confidence::SINGLE;
        let ours = pair.ratios(&[(2, 1.0)]).mean(level);
        let theirs = alone.per(1.0).mean(level);
        assert!((ours.low.unwrap() - theirs.low.unwrap()).abs() < 1e-9);
        covered += u32::from(!pair.ratios(&[(0, 1.0), (2, -1.0)]).mean(level).excludes(0.1));
    }
    assert!((368..=392).contains(&covered), "{covered} of 400");
}

#[test]
fn the_ladder_recovers_planted_shares_of_luck_and_skill() {
    for players in [2, 4] {
        let mut rng = Seed::new(players as u64).rng();
        let mut tally = Covariance::default();
        for _ in 0..20_000 {
            let dealt: Vec<_> = (0..players).map(|_| noise(&mut rng, 15)).collect();
            let mut game = |own| {
                let score =
                    |seat| dealt[seat] + noise(&mut rng, 9) + if seat == own { 12 } else { 0 };
                let scores: Vec<_> = (0..players).map(score).collect();
                outcome(&scores)
            };
            let games: Vec<_> = (0..players).map(&mut game).collect();
            tally.add(&ladder::observe(&games));
        }
        let rivals = players as f64 - 1.0;
        let [luck, rest] = [80.0, 30.0].map(|variance| variance * (1.0 + 1.0 / rivals));
        let skill = 144.0 / rivals;
        let rung = Rung::new(&tally, players);
        for (found, planted) in [(rung.luck, luck), (rung.skill, skill)] {
            let share = planted / (luck + skill + rest);
            let reach = found.reach().unwrap();
            assert!((found.mean.unwrap() - share).abs() < 1.5 * reach && reach < 0.01, "{found:?}");
        }
    }
}

#[test]
fn a_few_deals_give_no_interval_for_luck() {
    let mut tally = Covariance::default();
    (0..6).for_each(|deal| {
        tally.add(&ladder::observe(&[outcome(&[90 + deal, 9]), outcome(&[7, 80])]))
    });
    let Rung { luck, margin, .. } = Rung::new(&tally, 2);
    assert!(luck.mean.is_some() && luck.reach().is_none() && margin.reach().is_some());
}

#[test]
fn a_tile_gets_no_credit_for_going_to_a_seat_that_draws_and_wins_more() {
    let mut rng = Seed::new(3).rng();
    let mut worth = TileLuck::new();
    let seats = [0, 0, 0, 1, 0, 0, 1, 0].map(|seat| Seat::new(seat).unwrap());
    for _ in 0..4000 {
        let mut ids = ["a", "b", "c", "c", "c", "c", "c", "c"];
        rng.shuffle(&mut ids);
        let draws: Vec<_> = seats.into_iter().zip(ids).collect();
        let mut credits = Credits::default();
        credits.add_game(&draws, &outcome(&[20 + noise(&mut rng, 5), 0]), 2);
        credits.add_to(&mut worth);
    }
    for tile in worth.values() {
        let found = tile_luck::worth(tile, Confidence::among(3));
        assert!(!found.excludes(0.0) && found.reach() < Some(1.0), "{found:?}");
    }
}

#[test]
fn a_study_that_is_not_worth_playing_can_still_be_built_to_report() {
    for keys in ["sets = 'base'\nmeasure = 'flocks_lost'", "[grid]\nhead_start = [0, 5]"] {
        assert!(study(keys).check_worth_playing().is_err(), "{keys}");
    }
    for keys in ["[[variant]]\nhead_start = 5", "[grid]\nfocal.flock = ['rule', 5, 7]"] {
        assert!(study(keys).check_worth_playing().is_ok(), "{keys}");
    }
}
