use super::answer;
use super::notes::warnings;
use crate::arena::Played;
use crate::game::Outcome;
use crate::studies::versus::tests::{contest, play};

#[test]
fn the_first_sentence_fits_the_kind_of_match() {
    let cases: [(&[&str], usize, u64, &str); 8] = [
        (
            &["random", "random", "random"],
            2,
            3,
            "Too few games to tell whether moving first matters",
        ),
        (&["random"], 2, 500, "With random in every seat, the first player wins"),
        (&["random", "greedy"], 2, 10, "greedy is stronger than random: it wins"),
        (&["random", "greedy"], 2, 1, "Too few games to tell whether greedy or random is stronger"),
        (
            &["random", "greedy"],
            3,
            60,
            "of its games in each of its 2 seats, where an even share is 33.3%",
        ),
        (&["greedy", "greedy", "random"], 2, 10, "greedy is stronger than random"),
        (
            &["greedy", "greedy:flock=2", "random"],
            3,
            12,
            "is ahead of random; it cannot be told from",
        ),
        (&["greedy", "greedy:flock=2", "random"], 2, 1, "it has not met"),
    ];
    for (bots, players, deals, words) in cases {
        let answer = answer(&play(&contest(bots, players, deals))).join(" ");
        assert!(answer.contains(words), "{answer}");
    }
}

#[test]
fn a_stopped_match_says_how_far_it_got_and_claims_nothing_without_deals() {
    for bots in [&["random"][..], &["random", "greedy"], &["random", "greedy", "greedy:flock=2"]] {
        let contest = contest(bots, 2, 2);
        let none = contest.standings(Played::nothing());
        assert!(answer(&none)[0].contains("before any deal") && warnings(&none).is_empty());
        assert!(
            none.bots().iter().all(|bot| bot.win_rate.mean.is_none() && bot.elo.mean.is_none())
        );
        let tally = play(&contest).tally;
        let longer = self::contest(bots, 2, 5000);
        let some = longer.standings(Played { tally, deals: 2, partial: true });
        let answer = answer(&some).join(" ");
        assert!(answer.starts_with("So far: ") && answer.contains("After 2 of 5,000 deals: "));
    }
}

#[test]
fn results_that_go_round_in_a_circle_are_warned_of() {
    let contest =
        contest(&["random:name=rock", "greedy:name=scissors", "greedy:flock=2,name=paper"], 2, 600);
    let mut tally = contest.standings(Played::nothing()).tally;
    for deal in 0..600 {
        let winner = (deal % 3, Outcome::WIN);
        let loser = ((deal + 1) % 3, 0);
        tally.duels.add(deal as u64, [[winner, loser], [loser, winner]]);
    }
    let warnings = warnings(&contest.standings(Played { tally, deals: 600, partial: false }));
    assert_eq!(warnings.len(), 3);
    assert!(
        warnings.concat().contains("rock or scissors when they met, rock took 100.0%"),
        "{warnings:?}"
    );
}

#[test]
fn the_lead_in_elo_agrees_with_the_verdict_near_a_sweep() {
    let contest = contest(&["greedy", "random"], 2, 10);
    let mut tally = play(&contest).tally;
    tally.entrants[0].performance.wins = Default::default();
    (0..10).for_each(|deal| {
        tally.entrants[0].performance.wins.add(Outcome::WIN * if deal == 0 { 1 } else { 2 })
    });
    tally.duels.add(0, [[(1, Outcome::WIN), (0, 0)]]);
    let answer = answer(&contest.standings(Played { tally, deals: 10, partial: false }));
    assert!(
        answer[0].starts_with("greedy is stronger") && answer[1].contains("+512 (at least +"),
        "{answer:?}"
    );
}
