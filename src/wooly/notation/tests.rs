use serde_json::{Value, json};

use crate::chance::Seed;
use crate::game::notation::{Ending, Notation, Record};
use crate::game::testing::{assert_reads_back, assert_refused, play_on};
use crate::game::{Event, Game, Next, Seat, legal_moves};
use crate::wooly::tests::game;
use crate::wooly::{Draw, Move, State, Wooly};

/// A random game in which players also pass and quit, with the position before each event.
fn random_game(game: &Wooly, seed: u64) -> Vec<(State, Event<Wooly>)> {
    let mut rng = Seed::new(seed).rng();
    let choose = |state: &State, seat| {
        let view = game.view(state, seat);
        let moves = legal_moves(game, view);
        let mut whims = [(Move::Pass, 4), (Move::Quit, 60)].into_iter();
        let whim = whims.find(|(whim, odds)| moves.contains(whim) && rng.below(*odds) == 0);
        whim.map_or_else(|| game.random_move(view, &mut rng), |whim| whim.0)
    };
    let mut steps = Vec::new();
    let visit = |state: &State, event| steps.push((state.clone(), event));
    play_on(game, &mut game.start().clone(), Seed::new(seed), choose, visit);
    steps
}

#[test]
fn declined_chances_are_read_back_exactly_wherever_a_record_stops() {
    let readings = ["", "may_pass=true quit_when=any-time", "interrupts=own-turn may_pass=true"];
    for (seed, rules) in (0..).zip(readings) {
        let game = game("woody", 3, rules);
        let events: Vec<_> = random_game(&game, seed).into_iter().map(|step| step.1).collect();
        for stop in (0..=events.len()).filter(|stop| *stop < 60 || (events.len() - stop) % 9 == 0) {
            assert_reads_back(&game, &events[..stop]);
        }
    }
}

#[test]
fn other_secrets_give_an_outside_bot_the_same_view_and_events() {
    let game = game("wooly", 3, "");
    let mut rng = Seed::new(1).rng();
    let mut other = game.start().clone();
    let mut changed = 0;
    let mut declined = 0;
    for (state, event) in random_game(&game, 1).into_iter().step_by(3) {
        let (Next::Move(actor), Event::Move(made)) = (game.next(&state), event) else { continue };
        for seat in Seat::all(3) {
            game.sample(game.view(&state, seat), &mut rng, &mut other);
            changed += usize::from(other.secrets.hands != state.secrets.hands);
            let seen = |state| game.view_json(game.view(state, seat)).to_string();
            assert_eq!(seen(&other), seen(&state));
            let told = game.event_json(&state, event, seat);
            match made {
                Move::Reveal { .. } => {
                    assert_eq!(told["colour"], game.colour_name(state.colour(actor).unwrap()));
                }
                Move::Pass => {
                    declined += 1;
                    assert_eq!(told, json!({ "seat": actor.index(), "play": "pass" }));
                }
                _ => assert_eq!(told, game.event_json(&other, event, seat)),
            }
        }
    }
    assert!(changed > 10 && declined > 10, "{changed} {declined}");
}

#[test]
fn only_the_drawer_is_told_what_was_drawn() {
    let game = game("wooly", 3, "");
    for (state, event) in random_game(&game, 2) {
        let (key, name) = match event {
            Event::Draw(Draw::Colour(colour)) => ("colour", game.colour_name(colour)),
            Event::Draw(Draw::Tile(tile)) => ("draw", game.tile_id(tile)),
            Event::Move(_) => continue,
        };
        let drawer = state.course.drawer;
        for seat in Seat::all(3) {
            let expected = json!({ "seat": drawer.index(), key: (seat == drawer).then_some(name) });
            assert_eq!(game.event_json(&state, event, seat), expected);
        }
    }
}

/// Red holds `cap`, `wood`, a wolf and a hunter; so does blue. `cap` has a red north side and
/// village elsewhere, and `wood` a forest north side and red elsewhere.
fn verdict(rules: &str, turns: &[Vec<Value>]) -> Result<(), String> {
    use crate::wooly::tests::scene::{bare_set, tile_text};
    let mut set = bare_set() + &tile_text("plain", "land", 20, "vvvv", "");
    set += &tile_text("cap", "land", 2, "rvvv", "");
    set += &tile_text("wood", "land", 2, "frrr", "");
    set += &tile_text("wolf", "wolf", 2, "ffff", "rrrr");
    set += &tile_text("hunter", "hunter", 2, "ffff", "bbbb");
    let game = crate::wooly::tests::from_text(&set, 2, rules).unwrap();
    let hand = |colour| json!({ "colour": colour, "tiles": ["cap", "wood", "wolf", "hunter"] });
    let turns: Value = turns.iter().map(|plays| json!({ "plays": plays })).collect();
    let record = json!({
        "format": 1, "game": "wooly", "sets": ["mine.toml"], "players": 2,
        "hands": [hand("red"), hand("blue")], "turns": turns,
    });
    let replay = Record::parse(&record.to_string()).unwrap().replay(&game, Ending::Anywhere);
    replay.map(|_| ()).map_err(|fault| fault.to_string())
}

/// A play that draws one tile, from its seat, its verb, any tile, and any cell.
fn play(words: &str) -> Value {
    let words: Vec<_> = words.split(' ').collect();
    let number = |word: &str| word.parse::<i32>().unwrap();
    let mut play = json!({ "seat": number(words[0]), "play": words[1] });
    if let [_, verb, tile @ .., x, y] = &words[..] {
        play["at"] = json!([number(x), number(y)]);
        play["draws"] = json!(["plain"]);
        if let [tile] = tile {
            play["tile"] = json!(tile);
        }
        if matches!(*verb, "lay" | "extra") {
            play["face"] = json!("front");
            play["rotation"] = json!(0);
        }
    }
    play
}

fn turns(text: &str) -> Vec<Vec<Value>> {
    text.split(" / ").map(|turn| turn.split(", ").map(play).collect()).collect()
}

#[test]
fn an_illegal_play_is_refused_with_its_turn_and_rule() {
    let refused = |rules: &str, text: &str, fault: &str| {
        assert_refused(verdict(rules, &turns(text)), fault);
    };
    for (text, fault) in [
        ("0 lay cap 0 -1", "turn 1: play 1: its N side is red, against a neighbour's village"),
        ("0 lay cap 0 0", "already holds a tile"),
        ("0 lay cap 5 5", "touches no tile"),
        ("0 lay cap 900 5", "touches no tile"),
        ("0 lay plain 0 1", "seat 0 holds no `plain`"),
        ("0 lay cop 0 1", "did you mean `cap`?"),
        ("0 lay wolf 0 1", "is a free play"),
        ("1 lay cap 0 1", "seat 0 must first lay a tile"),
        ("2 quit", "2 seats count from 0"),
        ("0 pass", "`may_pass` is false"),
        ("0 lay cap 0 1, 0 lay plain 1 0", "play 2: seat 0 has no placement left"),
        ("0 lay cap 0 1, 0 extra plain 1 0", "has not just revealed"),
        ("0 lay cap 0 1, 0 reveal 0 2", "must lay an `extra` tile"),
        ("0 lay cap 0 1, 1 reveal 0 2", "its S side is blue, against a neighbour's red"),
        ("0 lay cap 0 1, 0 reveal 0 2, 0 extra plain 1 0, 0 reveal 0 3", "on the table already"),
        ("0 lay cap 0 1, 1 quit", "`quit_when`"),
        ("0 quit / 1 lay cap 0 1, 0 reveal 0 2", "turn 2: play 2: seat 0 has quit"),
        ("0 quit / 1 quit / 0 quit", "turn 3: the game is over"),
    ] {
        refused("", text, fault);
    }
    let forest = |plays: &str| format!("0 lay cap 0 1 / 1 lay wood 0 2, {plays}");
    assert_eq!(verdict("", &turns(&forest("0 wolf wolf 0 3, 1 cover hunter 0 3"))), Ok(()));
    for (plays, fault) in [
        ("1 guard hunter 0 3, 0 wolf wolf 0 4", "turn 2: play 3: no wolf may enter"),
        ("1 wolf wolf 0 3, 0 guard hunter 0 4", "with an uncovered wolf"),
        ("0 cover hunter 0 2", "holds no uncovered wolf"),
        ("0 wolf hunter 0 3", "is not a wolf"),
        ("0 guard wolf 0 3", "is not a hunter"),
    ] {
        refused("", &forest(plays), fault);
    }
    refused("interrupts=own-turn", &forest("0 wolf wolf 0 3"), "`interrupts`");
    refused("interrupts=own-turn quit_when=any-time", &forest("0 wolf wolf 0 3"), "`interrupts`");
}

#[test]
fn draws_and_checks_are_verified_and_any_rotation_with_the_same_picture_is_taken() {
    let with = |key: &str, value: Value| {
        let mut turns = turns("0 lay cap 0 1 / 1 lay cap 1 0 / 0 lay plain -1 0");
        turns[2][0][key] = value;
        verdict("", &turns)
    };
    assert_eq!(with("rotation", json!(3)), Ok(()));
    for (key, value, fault) in [
        ("draws", json!([]), "`draws` has 0 tiles, but the rules give 1"),
        ("draws", json!(["plain", "plain"]), "`draws` has 2 tiles, but the rules give 1"),
        ("draws", json!(["wolf"]), "the bag does not hold it"),
        ("placements", json!(0), "`placements` is 0, but the rules give"),
        ("rotation", json!(4), "expected 0 to 3"),
        ("face", json!("back"), "the back of `plain` cannot be played"),
        ("colour", json!("red"), "unknown key `colour`"),
    ] {
        let found = with(key, value).expect_err(fault);
        assert!(found.starts_with("turn 3: play 1: ") && found.contains(fault), "{found}");
    }
}
