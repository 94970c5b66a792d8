//! Records as people type them, and as editors and other programs save them.

use serde_json::{Value, json};

use super::{GAME, Sandbox, games, read, verdict};

fn indented() -> String {
    format!("{:#}\n", serde_json::from_str::<Value>(GAME).unwrap())
}

#[test]
fn a_game_may_take_many_lines_and_be_utf_16() {
    let sandbox = Sandbox::new();
    let game = indented();
    let flat: String = game.lines().map(|line| format!("{}\r\n\n", line.trim())).collect();
    let turn_a_line = GAME.replace("},{", "},\n{");
    let all = [&game, &game, GAME, &flat, &turn_a_line, GAME].concat();
    sandbox.write("all.json", &all);
    let wide: Vec<_> = format!("\u{feff}{all}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(sandbox.path().join("wide.json"), wide).unwrap();
    assert_eq!(sandbox.ok("replay all.json wide.json"), "12 of 12 games agree\n");
    sandbox.write("one.jsonl", GAME);
    let advice = |file| sandbox.json(&format!("advise {file} --turn 2 --bot random --rollouts 64"));
    assert_eq!(advice("all.json --index 2"), advice("one.jsonl"));
}

#[test]
fn a_fault_in_an_indented_game_is_given_once_with_its_line() {
    let game = indented();
    for (broken, reason) in [
        (game.replacen("\"game\"", "game", 1), "at line 4, column 3: key must be a string"),
        (
            game.replacen("\"game\"", "\n“game”", 1),
            "line 5, column 1: the line has the character U+201C",
        ),
        (game.replacen("},", "}", 3), "the game is not JSON"),
        (game.trim_end().trim_end_matches('}').to_owned(), "the game is cut off"),
        (format!("[\n{game},\n{game}]"), "a list of games cannot follow"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("games.json", &format!("{GAME}{broken}\n{game}"));
        let printed = sandbox.run("replay games.json").stdout;
        let lines: Vec<_> = printed.lines().collect();
        let [fault, "2 of 3 games agree"] = lines[..] else { panic!("{printed}") };
        assert!(fault.starts_with("games.json:2: ") && fault.contains(reason), "{fault}");
    }
}

#[test]
fn games_may_be_in_a_json_list() {
    let sandbox = Sandbox::new();
    let game: Value = serde_json::from_str(GAME).unwrap();
    let pair = json!([game, game]);
    let long = Value::from(vec![game; 1 + (1 << 20) / GAME.trim_end().len()]);
    for (text, count) in [
        (pair.to_string(), 2),
        (format!("\u{feff}\n {pair:#}\n").replace('\n', "\r\n"), 2),
        (format!("{pair}[]\n{pair:#}"), 4),
        (long.to_string(), long.as_array().unwrap().len()),
    ] {
        sandbox.write("games.json", &text);
        assert_eq!(sandbox.ok("replay games.json"), format!("{count} of {count} games agree\n"));
    }
    sandbox.write("one.jsonl", GAME);
    let advice = |file| sandbox.json(&format!("advise {file} --turn 2 --bot random --rollouts 64"));
    assert_eq!(advice("games.json --index 2"), advice("one.jsonl"));
}

#[test]
fn a_game_of_a_list_that_disagrees_is_named_by_its_line_and_number() {
    let sandbox = Sandbox::new();
    let game: Value = serde_json::from_str(GAME).unwrap();
    let mut list = json!([game, game, game]);
    list[1]["final"] = json!([99, 99]);
    let second = 2 + indented().lines().count();
    for (text, line) in [(list.to_string(), 1), (format!("{list:#}"), second)] {
        sandbox.write("games.json", &text);
        let printed = sandbox.run("replay games.json").stdout;
        assert!(
            printed.starts_with(&format!("games.json:{line}, game 2: `final` is")),
            "{printed}"
        );
        assert!(printed.ends_with("\n2 of 3 games agree\n"), "{printed}");
    }
}

#[test]
fn a_broken_list_is_refused_with_the_place_and_the_cause() {
    let game = GAME.trim_end();
    let endless = format!("[{{\"source\": \"{}\"}}]", "x".repeat(5 << 20));
    for (text, cause) in [
        ("[]".to_owned(), "games.json: the file holds no game"),
        (format!("[{game},"), "games.json:1: the list of games is cut off"),
        (format!("[\n{}", &game[..99]), "games.json:2: the list of games is cut off"),
        (
            format!("[{game}\n {game}]"),
            ":2: the file is not a JSON list of games at column 2: expected `,`",
        ),
        (format!("[{game},\n7]"), "at column 1: expected a game"),
        (format!("[{game},\n {{format: 1}}]"), "at column 3: key must be a string"),
        (format!("[{game}]\n{game}"), "expected the end of the file"),
        (endless, "games.json:1, game 1: the game is longer than the limit of 4 MB"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("games.json", &text);
        let printed = sandbox.run("replay games.json");
        assert!(printed.code == 2 && printed.stderr.contains(cause), "{cause}: {}", printed.stderr);
    }
}

#[test]
fn each_bad_line_is_named_wherever_it_is_cut() {
    let sandbox = Sandbox::new();
    let cuts: String = (1..150).map(|end| format!("{}\n{GAME}", &GAME[..end])).collect();
    let half = &GAME[..GAME.len() / 2];
    sandbox.write("cut.jsonl", &format!("{}{half}\n{half}\nwords\n{GAME}", cuts));
    let printed = sandbox.run("replay cut.jsonl").stdout;
    let named = printed.lines().filter_map(|line| line.split(':').nth(1)?.parse::<usize>().ok());
    assert!(named.eq((1..298).step_by(2).chain(299..=301)), "{printed}");
    assert!(printed.ends_with("150 of 302 games agree\n"));
}

#[test]
fn a_game_with_a_slip_is_drawn_up_to_it() {
    for name in ["carcassonne", "wooly"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("match random --game {name} --deals 1 --record good.jsonl"));
        let good = games(&sandbox, "good.jsonl").remove(0);
        let turns = good["turns"].as_array().unwrap().len();
        for (key, shown, reason) in [
            ("/turns/0/scores", 0, "turn 1: `scores` is [99, 99]"),
            ("/turns/3/scores", 3, "turn 4: `scores` is [99, 99]"),
            ("/final", turns, "`final` is [99, 99]"),
        ] {
            let mut game = good.clone();
            *game.pointer_mut(key).unwrap() = json!([99, 99]);
            sandbox.write("slip.jsonl", &game.to_string());
            let printed = sandbox.run("replay slip.jsonl --html slip.html");
            assert!(printed.code == 1 && printed.stdout.contains(reason), "{}", printed.stdout);
            let page = read(&sandbox, "slip.html");
            let frames =
                page.matches("<section").count() - page.matches("<h1>Final scoring").count();
            assert_eq!(frames, shown + 2, "{name} {key}");
            assert!(page.replace("<code>", "`").replace("</code>", "`").contains(reason));
        }
    }
}

#[test]
fn a_record_that_holds_too_much_is_refused_in_few_words() {
    let rules = |count| (0..count).map(|key| (format!("k{key}"), 1)).collect::<Value>();
    for (key, value, reason) in [
        ("sets", json!(vec!["base"; 100_000]), "100000 sets, past the limit of 32"),
        ("rules", rules(50_000), "`rules` is past the limit"),
        ("rules", json!({ "head_start": vec![1; 10_000] }), "at most 6 values"),
        ("final", json!(vec![1; 100_000]), "but the rules give"),
        ("game", json!("x".repeat(100_000)), "`game` must be"),
        ("turns", json!([{ "tile": "cap", "placements": "x".repeat(100_000) }]), "turn 1: "),
    ] {
        let mut game: Value = serde_json::from_str(GAME).unwrap();
        game[key] = value;
        let fault = verdict(&game.to_string());
        assert!(fault.contains(reason) && fault.len() < 700, "{fault}");
    }
}
