//! The library's session, whose records the command must accept.

use bellwether::carcassonne::Carcassonne;
use bellwether::wooly::Wooly;
use bellwether::{Playable, Seat, Session};

use crate::Sandbox;

fn sessions(seed: u64) -> [Session; 2] {
    let sheep = Carcassonne::new(&["base", "river", "hills-and-sheep"], 3).unwrap();
    let sheep = sheep.with_rule("wolves", 5).unwrap();
    let wooly = Wooly::new("wooly", 3).unwrap();
    [sheep.session(seed), wooly.session(seed)]
}

fn play(session: &mut Session, bot: &str, moves: usize) {
    for _ in 0..moves {
        let Ok(choice) = session.bot_move(bot) else { break };
        session.play(choice).unwrap();
    }
}

#[test]
fn a_copy_meets_the_same_draws_and_every_record_replays() {
    let sandbox = Sandbox::new();
    let mut records = String::new();
    for (mut session, mut other_seed) in sessions(1).into_iter().zip(sessions(2)) {
        play(&mut session, "random", 30);
        let mut copy = session.clone();
        let halfway = session.record();
        play(&mut copy, "greedy", 1000);
        assert_eq!((copy.to_move(), session.record()), (None, halfway.clone()));
        play(&mut session, "greedy", 1000);
        play(&mut other_seed, "random", 30);
        assert!(session.record() == copy.record() && other_seed.record() != halfway);
        records += &(halfway + &copy.record());
    }
    sandbox.write("games.jsonl", &records);
    assert!(sandbox.ok("replay games.jsonl").contains("4 of 4 games agree"));
    assert!(records.contains(r#""rules":{"wolves":5}"#));
}

#[test]
fn a_wrong_move_seat_or_bot_is_named_and_changes_nothing() {
    for mut session in sessions(1) {
        let before = session.record();
        let moves = session.moves().len();
        let faults = [
            (session.play(moves).unwrap_err(), format!("no move {moves}")),
            (session.view(Seat::new(3).unwrap()).unwrap_err(), "no seat 3".into()),
            (session.events(Seat::new(5).unwrap(), 0).unwrap_err(), "no seat 5".into()),
            (session.bot_move("gredy").unwrap_err(), "did you mean `greedy`".into()),
        ];
        faults
            .iter()
            .for_each(|(fault, cause)| assert!(fault.to_string().contains(cause), "{fault}"));
        assert_eq!(session.record(), before);
        play(&mut session, "random", 10_000);
        assert!(session.play(0).unwrap_err().to_string().contains("the game is over"));
    }
}

#[test]
fn a_seat_is_not_told_the_tiles_that_others_hold() {
    let [_, session] = sessions(1);
    let record: serde_json::Value = serde_json::from_str(&session.record()).unwrap();
    for seat in Seat::all(3) {
        let told = format!("{:?}", session.events(seat, 0).unwrap());
        for (holder, hand) in record["hands"].as_array().unwrap().iter().enumerate() {
            let tiles = hand["tiles"].as_array().unwrap().iter();
            let is_own = holder == seat.index();
            tiles.for_each(|tile| assert_eq!(told.contains(&tile.to_string()), is_own, "{tile}"));
        }
    }
}
