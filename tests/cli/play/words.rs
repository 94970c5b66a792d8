//! What the page is given to say.

use serde_json::Value;

use super::{Server, labelled, list, status};
use crate::Sandbox;

fn lessons(flags: &str) -> String {
    let state =
        Server::start(&Sandbox::new(), &format!("{flags} --seat person --seat person")).state();
    let game = &state["game"];
    for lesson in list(&game["lessons"]) {
        let symbol = format!("id=\"{}\"", lesson["symbol"].as_str().unwrap());
        assert!(game["symbols"].as_str().unwrap().contains(&symbol), "{symbol}");
    }
    format!("{}{}", game["lessons"], game["houseRules"])
}

#[test]
fn how_to_play_teaches_the_sets_in_play_with_their_own_numbers() {
    let all = "--sets base,river,abbot,hills-and-sheep,inns-and-cathedrals,traders-and-builders,\
               princess-and-dragon,under-the-big-top,tower,barn,bridges-castles";
    for (flags, taught, untaught) in [
        (
            "--sets base --rule city_points=5",
            "scores 5 a tile|(city points): 5, instead of 2",
            "shepherd|dragon",
        ),
        ("--rule wolves=3", "shepherd|Wolves are 3 of the 19 tokens|geese|vineyard", "hill|abbot"),
        (all, "river|abbot|hill|inn|pig|fairy|circus|tower|barn|castle", "geese"),
        ("--game wooly", "hunter|shepherd|you draw one for each|between any two turns", "meeple"),
        (
            "--game wooly --rule hunters=0 --rule interrupts=own-turn",
            "before or after",
            "\"Hunters\"|between",
        ),
    ] {
        let lessons = lessons(flags);
        assert!(taught.split('|').all(|words| lessons.contains(words)), "{flags}: {lessons}");
        assert!(!untaught.split('|').any(|words| lessons.contains(words)), "{flags}: {lessons}");
    }
}

fn number_after(text: &Value, words: &str) -> i64 {
    let rest = text.as_str().unwrap().split_once(words).unwrap().1;
    rest.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn the_button_that_herds_says_what_is_then_paid() {
    let mut with_geese = 0;
    for seed in 0..4 {
        let sandbox = Sandbox::new();
        let flags = format!("--seat person --seat person --seed {seed} --rule geese_points=2");
        let server = Server::start(&sandbox, &flags);
        let mut state = server.state();
        for luck in 0.. {
            if status(&state) == "over" {
                break;
            }
            let choices = list(&state["game"]["choices"]);
            let shepherd = choices.iter().find(|choice| choice["item"] == "shepherd");
            if state["game"]["question"] != "Grow or herd?" {
                state = shepherd
                    .map_or_else(|| server.go_on(&state, luck), |spot| server.choose(&state, spot));
                continue;
            }
            let herd = labelled(&state, "Herd").clone();
            let promised = number_after(&herd["label"], "for ");
            assert!(labelled(&state, "Grow")["detail"].as_str().unwrap().contains("% risk"));
            with_geese += usize::from(herd["detail"].as_str().unwrap().contains("geese"));
            let turn = list(&state["game"]["turns"]).len() - 1;
            let name = state["game"]["seats"][turn % 2]["name"].as_str().unwrap().to_owned();
            state = server.choose(&state, &herd);
            if state["game"]["question"] == "Place a figure?" {
                assert_eq!(number_after(&state["game"]["remark"], "for "), promised);
                state = server.choose(&state, labelled(&state, "Place no figure"));
            }
            let note = state["game"]["turns"][turn]["notes"][0]["sentence"].as_str().unwrap();
            let own = note.split(". ").find(|sentence| sentence.contains(&name)).unwrap();
            assert!(own.contains(&format!(" {promised} for the flock")), "{promised}: {note}");
        }
    }
    assert!(with_geese > 0);
}
