//! `bellwether review`

use bellwether::carcassonne::Carcassonne;
use bellwether::wooly::Wooly;
use bellwether::{Playable, Seat, Session};
use serde_json::{Value, json};

use crate::Sandbox;

pub(crate) fn reviewed(record: &str, flags: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("game.jsonl", record);
    sandbox.json(&format!("review game.jsonl {flags}"))
}

/// The first game of a match.
fn played(bots_and_game: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("match {bots_and_game} --deals 1 --record games.jsonl"));
    let games = std::fs::read_to_string(sandbox.path().join("games.jsonl")).unwrap();
    serde_json::from_str(games.lines().next().unwrap()).unwrap()
}

fn first_turns(record: &Value, turns: usize) -> Value {
    let mut cut = record.clone();
    cut["turns"].as_array_mut().unwrap().truncate(turns);
    cut.as_object_mut().unwrap().retain(|key, _| key != "final" && !key.ends_with("_last"));
    cut
}

pub(crate) fn decisions(review: &Value) -> &[Value] {
    review["decisions"].as_array().unwrap()
}

pub(crate) fn loss(entry: &Value) -> f64 {
    entry["loss"].as_f64().unwrap()
}

pub(crate) fn win_loss(decision: &Value) -> f64 {
    decision["win_loss"].as_f64().unwrap()
}

pub(crate) fn worst(review: &Value) -> &Value {
    &review["decisions"][review["worst"][0].as_u64().unwrap() as usize]
}

fn step(session: &mut Session, bot: &str) {
    let choice = session.bot_move(bot).unwrap();
    session.play(choice).unwrap();
}

fn finish(mut session: Session) -> Session {
    while session.to_move().is_some() {
        step(&mut session, "learned");
    }
    session
}

fn after(session: &Session, choice: usize) -> Session {
    let mut copy = session.clone();
    copy.play(choice).unwrap();
    copy
}

fn place_of(session: &Session, choice: &Value) -> Option<usize> {
    session.moves().iter().position(|other| other == choice)
}

fn assert_losses_rank_the_bots(game: &str) {
    for (weaker, stronger, games) in [("random", "greedy-1", 3), ("greedy-1", "learned", 10)] {
        let mut totals = [0.0; 2];
        for seed in 1..=games {
            let record = played(&format!("{weaker} {stronger} --seed {seed} {game}"));
            for seat in reviewed(&record.to_string(), "--effort 15")["seats"].as_array().unwrap() {
                totals[usize::from(seat["player"] == stronger)] += loss(seat);
            }
        }
        assert!(totals[0] > totals[1], "{weaker} and {stronger}: {totals:?}");
    }
}

#[test]
fn total_loss_ranks_the_bots_of_carcassonne() {
    assert_losses_rank_the_bots("");
}

#[test]
fn total_loss_ranks_the_bots_of_wooly_bully() {
    assert_losses_rank_the_bots("--game wooly");
}

/// A game of `learned` up to a figure that would score at least ten points at once, and those.
fn before_a_free_score() -> (Session, i32) {
    let game = Carcassonne::new(&["base"], 2).unwrap();
    for mut session in (2000..).map(|seed| game.clone().session(seed)) {
        while let Some(seat) = session.to_move() {
            if let Some(none) = place_of(&session, &json!({"figure": "none"})) {
                let score = |choice| {
                    let view = after(&session, choice).view(seat).unwrap();
                    view["players"][seat.index()]["score"].as_i64().unwrap() as i32
                };
                let free = (0..session.moves().len()).map(score).max().unwrap() - score(none);
                if free >= 10 && session.view(seat).unwrap()["tiles_left"].as_u64() > Some(10) {
                    return (session, free);
                }
            }
            step(&mut session, "learned");
        }
    }
    unreachable!()
}

#[test]
fn a_finished_city_left_unclaimed_comes_out_on_top_and_its_placement_is_not_blamed() {
    let (session, free) = before_a_free_score();
    let seat = session.to_move().unwrap();
    let turn = session.view(seat).unwrap()["board"].as_array().unwrap().len() - 1;
    let game = finish(after(&session, place_of(&session, &json!({"figure": "none"})).unwrap()));
    let review = reviewed(&game.record(), "--effort 25");
    let worst = worst(&review);
    assert_eq!([&worst["turn"], &worst["seat"]], [turn, seat.index()], "{worst}");
    assert_eq!([&worst["decision"], &worst["grade"]], ["figure", "blunder"]);
    assert!((loss(worst) - f64::from(free)).abs() < 1.0, "{worst}");
    assert!(worst["best_words"].as_str().unwrap().starts_with("put a meeple on the"));
    let reason = worst["reason"].as_str().unwrap();
    let name = ["Red", "Blue"][seat.index()];
    assert!(
        reason.starts_with(&format!("The better move scores {free} points at once. ")),
        "{reason}"
    );
    assert!(reason.contains(&format!("has left {name} {free}.0 more points in ")), "{reason}");
    assert!(review["answer"][2].as_str().unwrap().ends_with(reason));
    let mut scores: Vec<_> = Seat::all(2).map(|seat| game.outcome().scores[seat]).collect();
    scores.sort_unstable();
    let story = review["answer"][1].as_str().unwrap();
    assert!(story.contains(&format!(" by {} to {}, with ", scores[1], scores[0])), "{story}");
    let placement = decisions(&review).iter().find(|decision| decision["turn"] == turn).unwrap();
    assert!(placement["decision"] == "placement" && loss(placement) < 1.0, "{placement}");
    assert!(review["answer"][0].as_str().unwrap().contains(&format!("in turn {turn},")));
}

#[test]
fn quitting_with_nothing_comes_out_on_top() {
    let mut session = Wooly::new("wooly", 2).unwrap().session(1);
    let is_due = |session: &Session| {
        let view = session.view(session.to_move().unwrap()).unwrap();
        view["decision"] == "place" && view["board"].as_array().unwrap().len() > 8
    };
    while !is_due(&session) {
        step(&mut session, "learned");
    }
    let game = finish(after(&session, place_of(&session, &json!({"play": "quit"})).unwrap()));
    let review = reviewed(&game.record(), "--effort 25");
    let worst = worst(&review);
    assert_eq!([&worst["played"]["play"], &worst["grade"]], ["quit", "blunder"], "{worst}");
    let reason = worst["reason"].as_str().unwrap();
    assert!(reason.contains("The move played stops at a best pen of "), "{reason}");
    assert_eq!(worst["seat"], session.to_move().unwrap().index());
}

/// Each way to end the game from here.
fn endings(session: &Session) -> Vec<Session> {
    match session.to_move() {
        None => vec![session.clone()],
        Some(_) => {
            (0..session.moves().len()).flat_map(|place| endings(&after(session, place))).collect()
        }
    }
}

#[test]
fn the_losses_of_the_last_turn_add_up_to_exactly_what_it_gave_away() {
    let mut shared = 0;
    for seed in 0..8 {
        let mut session = Carcassonne::new(&["base"], 2).unwrap().session(seed);
        while session.view(session.to_move().unwrap()).unwrap()["tiles_left"] != 0 {
            step(&mut session, "greedy");
        }
        let seat = session.to_move().unwrap();
        let margin = |end: &Session| {
            let scores = end.outcome().scores;
            Seat::all(2).map(|other| scores[seat] - scores[other]).sum::<i32>()
        };
        let mut endings = endings(&session);
        endings.sort_by_key(margin);
        let least = &endings[0];
        let most = &endings[endings.len() - 1];
        let review = reviewed(&least.record(), "--effort 1");
        let turn = &decisions(&review).last().unwrap()["turn"];
        let last: Vec<_> =
            decisions(&review).iter().filter(|decision| decision["turn"] == *turn).collect();
        let lost: f64 = last.iter().map(|decision| loss(decision)).sum();
        assert_eq!(lost, f64::from(margin(most) - margin(least)), "{last:?}");
        assert!(last.iter().all(|decision| decision["interval"] == json!([decision["loss"], decision["loss"]])));
        let margins = review["margins"].as_array().unwrap();
        assert_eq!(
            margins[turn.as_u64().unwrap() as usize][seat.index()],
            f64::from(margin(least))
        );
        shared += usize::from(last.iter().filter(|decision| loss(decision) > 0.0).count() > 1);
    }
    assert!(shared > 0, "no turn lost points by both its placement and its figure");
}

#[test]
fn a_decision_is_judged_without_later_turns_and_on_any_threads() {
    for game in ["", "--game wooly"] {
        let record = played(&format!("greedy-1 {game}"));
        let review = |turns, threads| {
            reviewed(
                &first_turns(&record, turns).to_string(),
                &format!("--effort 10 --threads {threads}"),
            )
        };
        let longer = review(16, 3);
        let shorter = review(12, 2);
        assert_eq!(longer, review(16, 1));
        assert!(decisions(&shorter).iter().any(|decision| loss(decision) > 0.0));
        assert!(decisions(&longer).starts_with(decisions(&shorter)));
    }
}

#[test]
fn a_decision_is_judged_without_the_secrets_of_others() {
    let record = json!({
        "format": 1, "game": "wooly", "sets": ["wooly"], "players": 2, "unfinished": true,
        "hands": [
            {"colour": "blue", "tiles": ["t45", "t46", "t02", "wolf-red"]},
            {"colour": "red", "tiles": ["t01", "t03", "t04", "t05"]},
        ],
        "turns": [{"plays": [{"seat": 0, "play": "quit"}]}],
    });
    let first = |record: &Value| reviewed(&record.to_string(), "")["decisions"][0].take();
    let given = first(&record);
    let mut unseen = record.clone();
    let mut seen = record.clone();
    assert!(loss(&given) > 0.0, "{given}");
    unseen["hands"][1] = json!({"colour": "black", "tiles": ["t06", "t20", "t21", "t22"]});
    assert_eq!(first(&unseen), given);
    seen["hands"][0]["colour"] = json!("yellow");
    assert_ne!(first(&seen), given);
}

const EXPANSIONS: &str = "base,river,abbot,hills-and-sheep,inns-and-cathedrals,traders-and-builders,\
                          princess-and-dragon,under-the-big-top,tower,barn,bridges-castles";

#[test]
fn every_move_is_graded_at_any_table_and_only_clear_losses_are_faults() {
    for (game, turns, kinds) in [
        (format!("--sets {EXPANSIONS} --players 3"), 110, &["dragon", "capture", "bridge"][..]),
        ("--rule hand_size=3".to_owned(), 12, &["pick", "figure"]),
        ("--players 6".to_owned(), 50, &["figure", "flock"]),
        ("--game wooly --sets woody --players 4".to_owned(), 40, &["extra", "after"]),
    ] {
        let record = first_turns(&played(&format!("random {game}")), turns);
        let review = reviewed(&record.to_string(), "--effort 1");
        let all = decisions(&review);
        let seats = review["seats"].as_array().unwrap();
        for turn in 1..=turns {
            assert!(all.iter().any(|decision| decision["turn"] == turn && decision["decision"] == "placement"));
        }
        for kind in kinds {
            assert!(all.iter().any(|decision| decision["decision"] == *kind), "{game}: {kind}");
        }
        for decision in all {
            let least = |key: &str| decision[key][0].as_f64().unwrap();
            let is_fault =
                ["inaccuracy", "mistake", "blunder"].map(Value::from).contains(&decision["grade"]);
            let is_clear = least("interval") >= 1.0 || least("win_interval") >= 0.05;
            assert_eq!(is_fault, is_clear, "{decision}");
            assert_eq!(is_fault, decision["reason"].is_string(), "{decision}");
            assert!(is_fault || decision["counted"] == false, "{decision}");
            assert!((0.0..=1.0).contains(&win_loss(decision)), "{decision}");
            let is_free = loss(decision) == 0.0 && win_loss(decision) == 0.0;
            assert_eq!(is_free, decision["played"] == decision["best"], "{decision}");
        }
        for (seat, total) in seats.iter().enumerate() {
            let counts =
                |decision: &&Value| decision["seat"] == seat && decision["counted"] == true;
            let own: f64 = all.iter().filter(counts).map(loss).sum();
            assert!((own - loss(total)).abs() < 1e-6);
        }
        assert!(seats.iter().any(|seat| loss(seat) > 0.0), "{game}");
        assert_eq!(all[review["worst"][0].as_u64().unwrap() as usize]["counted"], true, "{game}");
        let chances: Vec<Vec<f64>> = serde_json::from_value(review["win_chances"].clone()).unwrap();
        assert_eq!(chances.len(), turns + 1);
        for chances in chances {
            assert!(
                chances.len() == seats.len() && (chances.iter().sum::<f64>() - 1.0).abs() < 1e-4
            );
        }
        assert_eq!(review["margins"].as_array().unwrap().len(), turns + 1);
        let first = review["answer"][0].as_str().unwrap();
        assert!(first.split_whitespace().count() <= 30, "{first}");
    }
}

#[test]
fn the_terminal_answers_first_and_lists_the_flock_choices_apart() {
    let sandbox = Sandbox::new();
    let mut record = first_turns(&played("random"), 60);
    record["seats"] = json!(["Ann\u{1b}[31m", "Bo"]);
    sandbox.write("games.jsonl", &format!("{}\n{record}\n", first_turns(&record, 0)));
    let printed = sandbox.ok("review games.jsonl --index 2 --effort 1");
    assert!(printed.starts_with("Red gave away about "), "{printed}");
    assert!(printed.contains("Grow or herd") && printed.contains("the flock of"), "{printed}");
    assert!(printed.contains("Blue (Bo)") && !printed.contains('\u{1b}'), "{printed}");
    assert!(!printed.contains("Every decision") && !printed.contains("not trained"));
    assert!(
        sandbox.ok("review games.jsonl --index 2 --effort 1 --verbose").contains("Every decision")
    );
    assert!(sandbox.ok("review games.jsonl").starts_with("There is nothing to review"));
}

#[test]
fn the_story_names_the_steepest_fall_and_who_ran_out_of_meeples() {
    let review = reviewed(&first_turns(&played("random greedy"), 70).to_string(), "--effort 1");
    let story = review["answer"][1].as_str().unwrap();
    let margins = review["margins"].as_array().unwrap();
    let margin = |turn: usize| margins[turn][0].as_f64().unwrap();
    let spans = (1..=70_usize)
        .flat_map(|last| (last.saturating_sub(4)..last).map(move |first| (first, last)));
    let steepest = spans.map(|(from, to)| (margin(from) - margin(to)).abs()).fold(0.0, f64::max);
    assert!(story.contains(&format!(", by about {steepest:.0}; ")), "{story}");
    assert!(story.contains("had no meeple in hand for") && !story.contains("outscored"), "{story}");
}

#[test]
fn the_story_counts_points_by_the_sources_of_the_table_and_calls_players_by_name() {
    let sandbox = Sandbox::new();
    sandbox
        .ok("match greedy random --sets base,inns-and-cathedrals --deals 2 --record games.jsonl");
    let games = std::fs::read_to_string(sandbox.path().join("games.jsonl")).unwrap();
    for line in games.lines() {
        let mut game: Value = serde_json::from_str(line).unwrap();
        game["seats"] = json!(["Anna", "Ben"]);
        sandbox.write("game.jsonl", &game.to_string());
        let review = sandbox.json("review game.jsonl --effort 1 --html game.html");
        assert_eq!([&review["seats"][0]["name"], &review["seats"][0]["player"]], ["Red", "Anna"]);
        let story = review["answer"][1].as_str().unwrap();
        let (_, lead) = story.split_once(", with ").unwrap();
        let (points, source) = lead.split_once('”').unwrap().0.split_once(" under “").unwrap();
        let mut points: Vec<&str> = points.split(" points to ").collect();
        if story.starts_with("Ben outscored Anna") {
            points.reverse();
        }
        let page = std::fs::read_to_string(sandbox.path().join("game.html")).unwrap();
        let last_table = page
            .rsplit("<section")
            .next()
            .unwrap()
            .replace(" class=\"zero\"", "")
            .replace(" class=\"\"", "");
        let row = format!("{source}</th><td>{}</td><td>{}</td>", points[0], points[1]);
        assert!(last_table.contains(&row), "{story}");
    }
}

#[test]
fn a_game_that_the_network_does_not_know_says_so() {
    let record = first_turns(&played("greedy --rule city_points=5"), 2);
    let caveats = reviewed(&record.to_string(), "--effort 1")["caveats"].to_string();
    assert!(caveats.contains("With these tiles or rules it may miss"), "{caveats}");
}

#[test]
fn bad_records_and_flags_are_refused_with_their_cause() {
    let sandbox = Sandbox::new();
    let mut record = first_turns(&played("random"), 3);
    sandbox.write("game.jsonl", &record.to_string());
    record["turns"][2]["at"] = json!([40, 40]);
    sandbox.write("illegal.jsonl", &record.to_string());
    sandbox.write("notes.html", "mine");
    sandbox.assert_refusals(&[
        ("review illegal.jsonl", "turn 3"),
        ("review missing.jsonl", "missing.jsonl"),
        ("review game.jsonl --index 2", "game.jsonl"),
        ("review game.jsonl --effort 0", "from 1 to"),
        ("review game.jsonl --threads -1", "from 1 to"),
        ("review game.jsonl --html notes.html", "--force"),
        ("review game.jsonl --html game.jsonl --force", "this command reads the file"),
    ]);
    sandbox.ok("review game.jsonl --effort 1 --html notes.html --force");
    let page = std::fs::read_to_string(sandbox.path().join("notes.html")).unwrap();
    assert!(page.starts_with("<!DOCTYPE html>"));
}
