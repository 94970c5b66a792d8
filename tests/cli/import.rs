//! `bellwether import`, and other programs' files in the commands that read records.

use serde_json::Value;

use crate::Sandbox;
use crate::play::Server;

const SAVE: &str = include_str!("../fixtures/imports/sheep.jcz");
const LOG: &str = include_str!("../fixtures/imports/opening.json");

fn with_both() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.jcz", SAVE);
    sandbox.write("b.json", LOG);
    sandbox
}

#[test]
fn it_prints_or_writes_records_that_replay() {
    let sandbox = with_both();
    let printed = sandbox.ok("import a.jcz b.json");
    assert_eq!(
        sandbox.ok("import a.jcz b.json --record all.jsonl"),
        "Wrote 2 games to all.jsonl\n"
    );
    assert_eq!(std::fs::read_to_string(sandbox.path().join("all.jsonl")).unwrap(), printed);
    assert_eq!(sandbox.ok("import all.jsonl"), printed);
    assert!(sandbox.ok("replay all.jsonl a.jcz b.json").contains("4 of 4 games agree"));
}

#[test]
fn a_file_gives_the_same_however_it_was_saved() {
    let sandbox = with_both();
    for (name, text) in [("a.jcz", SAVE), ("b.json", LOG)] {
        let value: Value = serde_json::from_str(text).unwrap();
        let indented = serde_json::to_string_pretty(&value).unwrap();
        let windows = format!("\u{feff}{}", indented.replace('\n', "\r\n"));
        for other in [value.to_string(), indented, windows, format!("[{value}]")] {
            sandbox.write("other.txt", &other);
            assert_eq!(sandbox.ok("import other.txt"), sandbox.ok(&format!("import {name}")));
        }
    }
}

#[test]
fn nothing_is_written_unless_every_game_is_read() {
    let sandbox = with_both();
    sandbox.write("ferry.jcz", &SAVE.replace("\"hill\":", "\"ferry\":1,\"hill\":"));
    sandbox.write("empty.jcz", "");
    sandbox.write("pasted.json", &format!("g_gamelogs = {LOG};"));
    sandbox.write("mine.jsonl", "my notes");
    sandbox.assert_refusals(&[
        ("import a.jcz ferry.jcz --record all.jsonl", "ferry.jcz:1: the game has `ferry`"),
        ("import empty.jcz --record all.jsonl", "holds no game"),
        ("import pasted.json", "take away `g_gamelogs =`"),
        ("import missing.jcz", "cannot read"),
        ("import a.jcz --record a.jcz --force", "this command reads the file"),
        ("import a.jcz --record mine.jsonl", "holds something else"),
        ("review ferry.jcz", "`ferry`"),
        ("play ferry.jcz --no-open --port 0", "`ferry`"),
    ]);
    assert!(!sandbox.path().join("all.jsonl").exists());
}

#[test]
fn every_command_takes_such_a_file_and_names_stay_text() {
    let sandbox = Sandbox::new();
    let hostile = r"<b>Bo</b>\u001b[2J";
    for (name, text) in [("a.jcz", SAVE), ("b.json", LOG)] {
        sandbox.write(name, &text.replace("Anna", hostile));
        assert!(sandbox.ok(&format!("advise {name} --quick")).contains("This is turn "));
        let player = "--player '<b>Bo</b>\u{1b}[2J'";
        for line in ["replay", "review --effort 1", &format!("review --effort 1 {player}")] {
            let printed = sandbox.ok(&format!("{line} {name} --html page.html"));
            let page = std::fs::read_to_string(sandbox.path().join("page.html")).unwrap();
            assert!(page.contains("&lt;b&gt;Bo") && !page.contains("<b>Bo"), "{line}");
            assert!(!(printed + &page).contains('\u{1b}'), "{line}");
        }
        let state = Server::start(&sandbox, name).state();
        assert_eq!(state["game"]["seats"][1]["name"], "<b>Bo</b>");
        assert_eq!(state["game"]["status"], "move");
    }
}
