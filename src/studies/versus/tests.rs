use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Contender, Contest, Standings, Terms};
use crate::arena::{Entrant, Runner};
use crate::bots::BotSpec;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::stats::Confidence;
use crate::{Bot, Game, Rng};

pub(crate) fn base(players: usize) -> Carcassonne {
    Carcassonne::new(&["base"], players).unwrap()
}

fn contender(bot: &str) -> Contender<Carcassonne> {
    let spec = BotSpec::parse(bot, Path::new("")).unwrap();
    Contender::new(&spec, Terms::default().timeouts()).unwrap()
}

pub(crate) fn contest(bots: &[&str], players: usize, deals: u64) -> Contest<Carcassonne> {
    let contenders = bots.iter().map(|bot| contender(bot)).collect();
    Contest::new(base(players), contenders, &Terms::default(), Some(deals), 1).unwrap()
}

pub(crate) fn play(contest: &Contest<Carcassonne>) -> Standings {
    contest.standings(Runner::new(1, Some(1), false).unwrap().run(contest).unwrap())
}

/// Plays at random, unless its function has a move.
pub(crate) struct Unless<F>(pub(crate) F);

impl<F: FnMut(&Carcassonne, &State) -> Option<Move>> Bot<Carcassonne> for Unless<F> {
    fn choose(&mut self, game: &Carcassonne, view: &State, rng: &mut Rng) -> Move {
        self.0(game, view).unwrap_or_else(|| game.random_move(view, rng))
    }
}

#[test]
fn bots_that_share_a_name_but_not_their_play_are_numbered() {
    let bots =
        ["random:name=a", "greedy:name=A", "random:name=a", "greedy:flock=2,name=a #1", "random"];
    let names: Vec<String> =
        contest(&bots, 2, 1).programme.listed.iter().map(|bot| bot.0.clone()).collect();
    assert_eq!(names, ["a #1 #1", "A #2", "a #1 #1", "a #1 #4", "random"]);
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
fn only_the_deals_with_a_forfeit_stay_out_of_the_scores() {
    static MOVES: AtomicUsize = AtomicUsize::new(0);
    let once = || {
        Unless(|_: &_, _: &_| (MOVES.fetch_add(1, Ordering::Relaxed) == 0).then_some(Move::Abbot))
    };
    let mine = Contender::rust_bot("mine", Box::new(crate::bots::RustBotFactory(once))).unwrap();
    let contenders = vec![mine, contender("random")];
    let contest = Contest::new(base(3), contenders, &Terms::default(), Some(5), 1).unwrap();
    let tally = play(&contest).tally;
    for results in tally.entrants.iter().chain(&tally.seats) {
        let samples = [results.performance.wins, results.score, results.performance.margin];
        assert_eq!(samples.map(|moments| moments.deals()), [5, 4, 4]);
    }
    assert_eq!((tally.entrants[0].forfeits, tally.entrants[0].scores.total()), (1, 12));
}
