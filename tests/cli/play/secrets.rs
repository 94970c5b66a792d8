//! What the page is never sent.

use serde_json::{Value, json};

use super::{Server, list, read, record, status};
use crate::Sandbox;

/// The ids of the tiles that a seat holds where a record of Wooly Bully stops.
fn hand(record: &Value, seat: usize) -> Vec<String> {
    let mut hand = list(&record["hands"][seat]["tiles"]).to_vec();
    let turns = list(&record["turns"]).iter().chain(record.get("pending"));
    for play in turns.flat_map(|turn| list(&turn["plays"])).filter(|play| play["seat"] == seat) {
        hand.iter().position(|tile| *tile == play["tile"]).map(|place| hand.remove(place));
        hand.extend(play["draws"].as_array().into_iter().flatten().cloned());
    }
    hand.iter().map(|id| id.as_str().unwrap().to_owned()).collect()
}

fn names(text: &str, id: &str) -> bool {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '-').any(|word| word == id)
}

/// Plays a game, and checks each response against the record as it then stands.
fn assert_only_seen_by(seats: &str, viewer: impl Fn(&Value) -> Option<usize>) {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &format!("g.jsonl --game wooly {seats} --seed 987654321"));
    let mut state = server.state();
    let mut luck = 0;
    let mut hidden = [0, 0];
    // It names every tile of the set, among the rules.
    let setup = server.get("setup").body;
    assert!(!setup.contains("987654321"));
    while status(&state) != "over" {
        let saved = record(&sandbox, "g.jsonl");
        let viewer = viewer(&state);
        let mut sent = state.to_string();
        for path in ["record", "review"] {
            assert_eq!(server.get(path).status, 422);
        }
        if luck % 16 == 0 {
            sent += &server.act(&state, "hint", json!({})).body;
            assert_eq!(server.get("setup").body, setup);
        }
        let own = viewer.map(|seat| hand(&saved, seat)).unwrap_or_default();
        assert!(own.iter().all(|id| names(&sent, id)));
        let turns = list(&saved["turns"]).iter().chain(saved.get("pending"));
        let plays: Vec<_> = turns.flat_map(|turn| list(&turn["plays"])).collect();
        for (seat, shown) in list(&state["game"]["seats"]).iter().enumerate() {
            for id in hand(&saved, seat).iter().filter(|id| !own.contains(id)) {
                hidden[0] += 1;
                assert!(!names(&sent, id) || plays.iter().any(|play| play["tile"] == **id), "{id}");
            }
            let has_revealed =
                plays.iter().any(|play| play["seat"] == seat && play["play"] == "reveal");
            let is_known = has_revealed || viewer == Some(seat);
            let holdings = &shown["holdingsHtml"];
            let colour = saved["hands"][seat]["colour"].as_str().unwrap();
            assert_eq!(holdings.to_string().contains(colour), is_known);
            assert_eq!(shown["score"].is_number(), is_known);
            assert!(
                is_known
                    || !sent.contains(&format!("{} goes from", shown["name"].as_str().unwrap()))
            );
            hidden[1] += usize::from(!is_known);
        }
        assert!(!sent.contains("987654321"));
        luck += 1;
        state = server.go_on(&state, luck);
    }
    assert!(hidden[0] > 100 && hidden[1] > 3, "{hidden:?}");
    assert!(list(&state["game"]["seats"]).iter().all(|seat| seat["score"].is_number()));
}

#[test]
fn a_bots_hand_colour_and_score_and_the_seed_stay_secret_until_the_end() {
    assert_only_seen_by("--seat greedy --seat person --seat greedy", |_| Some(1));
}

#[test]
fn two_people_at_one_screen_see_their_secrets_only_after_a_handover() {
    assert_only_seen_by("--seat person --seat person --seat random", |state| {
        (status(state) == "move").then(|| state["game"]["toMove"].as_u64().unwrap() as usize)
    });
}

#[test]
fn before_anyone_has_the_screen_every_deal_looks_the_same() {
    let first_state = |seed: u64| {
        let flags = format!("--game wooly --seat person --seat person --seed {seed}");
        Server::start(&Sandbox::new(), &flags).state()["game"].clone()
    };
    assert_eq!(first_state(1)["status"], "handover");
    assert_eq!(first_state(1), first_state(2));
}

#[test]
fn the_tile_under_a_hill_is_not_named() {
    let sandbox = Sandbox::new();
    let server = Server::start(
        &sandbox,
        "g.jsonl --sets base,hills-and-sheep --seat random --seat random --seed 1",
    );
    let mut state = server.state();
    let mut hills = 0;
    while hills < 3 {
        state = server.go_on(&state, 0);
        hills = read(&sandbox, "g.jsonl").matches("\"under\"").count();
    }
    assert_eq!(state["game"]["turns"].to_string().matches("hides a tile under").count(), hills);

    let saved = record(&sandbox, "g.jsonl");
    let review = server.get("review");
    assert_eq!((review.status, server.get("record").status), (200, 422));
    let turns: Vec<_> = list(&saved["turns"]).iter().chain(saved.get("pending")).collect();
    let is_drawn = |id: &&Value| turns.iter().any(|turn| turn["tile"] == **id);
    let buried = turns.iter().filter_map(|turn| turn.get("under")).filter(|id| !is_drawn(id));
    let buried: Vec<_> = buried.collect();
    assert!(!buried.is_empty() && names(&review.body, turns[0]["tile"].as_str().unwrap()));
    assert!(buried.iter().all(|id| !names(&review.body, id.as_str().unwrap())), "{buried:?}");
}
