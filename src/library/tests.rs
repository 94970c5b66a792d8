use super::{Match, MatchError};
use crate::carcassonne::{Carcassonne, Move, State};
use crate::studies::versus::tests::{Unless, base};
use crate::{Game, Next, Seat};

fn moves_first(game: &Carcassonne, state: &State) -> bool {
    game.next(state) == Next::Move(Seat::FIRST)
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
