use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::contest::Contest;
use super::field::{Contender, Field};
use super::plan::Terms;
use super::standings::Standings;
use super::tally::MatchTally;
use super::{Match, MatchError};
use crate::arena::{Entrant, Played, Runner};
use crate::bots::BotSpec;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::Outcome;
use crate::stats::Confidence;
use crate::{Bot, Game, Next, Rng, Seat};

fn base(players: usize) -> Carcassonne {
    Carcassonne::new(&["base"], players).unwrap()
}

fn contest(bots: &[&str], players: usize, deals: u64) -> Contest<Carcassonne> {
    let contender = |bot: &&str| {
        Contender::new(&BotSpec::parse(bot, Path::new("")).unwrap(), Terms::default().timeouts())
            .unwrap()
    };
    let field = Field::new(bots.iter().map(contender).collect()).unwrap();
    Contest::new(base(players), field, &Terms::default(), Some(deals), 1).unwrap()
}

fn play(contest: &Contest<Carcassonne>) -> Standings<'_, Carcassonne> {
    Standings::new(contest, Runner::new(1, Some(1), false).unwrap().run(contest).unwrap())
}

/// Plays at random, unless its function has a move.
struct Unless<F>(F);

impl<F: FnMut(&Carcassonne, &State) -> Option<Move>> Bot<Carcassonne> for Unless<F> {
    fn choose(&mut self, game: &Carcassonne, view: &State, rng: &mut Rng) -> Move {
        self.0(game, view).unwrap_or_else(|| game.random_move(view, rng))
    }
}

fn moves_first(game: &Carcassonne, state: &State) -> bool {
    game.next(state) == Next::Move(Seat::FIRST)
}

#[test]
fn bots_that_share_a_name_but_not_their_play_are_numbered() {
    let bots =
        ["random:name=a", "greedy:name=A", "random:name=a", "greedy:flock=2,name=a #1", "random"];
    let names: Vec<String> =
        contest(&bots, 2, 1).field.listed.into_iter().map(|bot| bot.0).collect();
    assert_eq!(names, ["a #1 #1", "A #2", "a #1 #1", "a #1 #4", "random"]);
}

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
        let answer = play(&contest(bots, players, deals)).answer().swap_remove(0);
        assert!(answer.contains(words), "{answer}");
    }
}

#[test]
fn a_stopped_match_says_how_far_it_got_and_claims_nothing_without_deals() {
    for bots in [&["random"][..], &["random", "greedy"], &["random", "greedy", "greedy:flock=2"]] {
        let contest = contest(bots, 2, 2);
        let none = Standings::new(
            &contest,
            Played { tally: MatchTally::default(), deals: 0, partial: true },
        );
        assert!(none.answer()[0].contains("before any deal") && none.warnings().is_empty());
        assert!(
            none.bots().iter().all(|bot| bot.win_rate.mean.is_none() && bot.elo.mean.is_none())
        );
        let (tally, longer) = (play(&contest).tally, self::contest(bots, 2, 5000));
        let some = Standings::new(&longer, Played { tally, deals: 2, partial: true });
        let answer = &some.answer()[0];
        assert!(answer.starts_with("So far: ") && answer.contains("After 2 of 5,000 deals: "));
    }
}

#[test]
fn head_to_head_results_agree_with_the_standings_of_two_bots() {
    for players in 2..=6 {
        let contest = contest(&["greedy", "random"], players, 2);
        let standings = play(&contest);
        let [one, other] = [0, 1].map(|entrant| standings.entrant(Entrant(entrant)));
        let pair = standings.pair(Entrant(1), Entrant(0), Confidence::SINGLE).unwrap();
        let wins = one.win_rate.mean.unwrap() + (players - 1) as f64 * other.win_rate.mean.unwrap();
        assert!((wins - 1.0).abs() < 1e-9);
        assert!((pair.lead.mean.unwrap() + one.margin.mean.unwrap()).abs() < 1e-9);
        assert!((0.0..=1.0 - one.win_rate.mean.unwrap()).contains(&pair.ahead.mean.unwrap()));
    }
}

#[test]
fn results_that_go_round_in_a_circle_are_warned_of() {
    let contest =
        contest(&["random:name=rock", "greedy:name=scissors", "greedy:flock=2,name=paper"], 2, 600);
    let mut tally = MatchTally::default();
    for deal in 0..600 {
        let (winner, loser) = ((deal % 3, Outcome::WIN), ((deal + 1) % 3, 0));
        tally.duels.add(deal as u64, [[winner, loser], [loser, winner]]);
    }
    let warnings =
        Standings::new(&contest, Played { tally, deals: 600, partial: false }).warnings();
    assert_eq!(warnings.len(), 3);
    assert!(
        warnings.concat().contains("rock or scissors when they met, rock took 100.0%"),
        "{warnings:?}"
    );
}

#[test]
fn a_rust_bot_gets_the_luck_that_a_built_in_one_would() {
    let own = Match::new(base(2)).bot("random", || Unless(|_: &_, _: &_| None));
    let [own, built_in] = [own, Match::new(base(2)).against("random")]
        .map(|entered| entered.against("greedy").deals(6).seed(7).threads(2).run().unwrap());
    assert_eq!(own, built_in);
}

#[test]
fn a_rust_bot_that_moves_illegally_or_panics_loses_the_game_however_far_ahead() {
    let illegal = || Unless(|game: &_, state: &_| moves_first(game, state).then_some(Move::Abbot));
    let panics = || Unless(|game: &_, state: &_| moves_first(game, state).then(|| panic!("lost")));
    let entries = [
        (Match::new(base(2)).bot("mine", illegal), "mine chose Abbot, which is not a legal move"),
        (Match::new(base(2)).bot("mine", panics), "mine panicked: lost"),
    ];
    for (entered, cause) in entries {
        // Without its forfeits, the first seat would win about half of these games.
        let results = entered.against("random").deals(30).threads(1).run().unwrap();
        let unspoilt = Match::new(base(2)).against("random").deals(30).threads(1).run().unwrap();
        assert_eq!(results.forfeits, vec![cause; 30]);
        let second_seat = unspoilt.seats[1].win_rate.mean.unwrap();
        assert!((results.entrants[0].win_rate.mean.unwrap() - second_seat / 2.0).abs() < 1e-9);
        assert_eq!((results.entrants[0].forfeits, results.entrants[1].score.mean), (30, None));
    }
}

#[test]
fn only_the_deals_with_a_forfeit_stay_out_of_the_scores() {
    static MOVES: AtomicUsize = AtomicUsize::new(0);
    let once = || {
        Unless(|_: &_, _: &_| (MOVES.fetch_add(1, Ordering::Relaxed) == 0).then_some(Move::Abbot))
    };
    let mut contenders =
        vec![Contender::rust_bot("mine", Box::new(crate::bots::RustBotFactory(once))).unwrap()];
    contenders.push(
        Contender::new(
            &BotSpec::parse("random", Path::new("")).unwrap(),
            Terms::default().timeouts(),
        )
        .unwrap(),
    );
    let contest =
        Contest::new(base(3), Field::new(contenders).unwrap(), &Terms::default(), Some(5), 1)
            .unwrap();
    let tally = play(&contest).tally;
    for results in tally.entrants.iter().chain(&tally.seats) {
        assert_eq!(
            (
                results.performance.wins.deals(),
                results.score.deals(),
                results.performance.margin.deals()
            ),
            (5, 4, 4)
        );
    }
    assert_eq!((tally.entrants[0].forfeits, tally.entrants[0].scores.total()), (1, 12));
}

#[test]
fn a_match_that_cannot_be_played_is_an_error() {
    let random = || Match::new(base(2)).against("random");
    for entered in
        [Match::new(base(2)), random().against("gredy"), random().deals(0), random().threads(0)]
    {
        assert!(matches!(entered.run(), Err(MatchError::Input(_))));
    }
    let hopeless =
        random().bot("mine", || Unless(|_: &_, _: &_| Some(Move::Abbot))).threads(1).run();
    assert!(hopeless.is_err_and(|error| error.to_string().starts_with("10 forfeits in a row")));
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
    let answer = Standings::new(&contest, Played { tally, deals: 10, partial: false }).answer();
    assert!(
        answer[0].starts_with("greedy is stronger") && answer[0].contains("+512 (at least +"),
        "{answer:?}"
    );
}
