//! The files that a bot is made of, and those that a match writes about it.

use std::os::unix::fs::PermissionsExt;

use super::{Ring, unruly};

#[test]
fn the_run_stops_before_a_restarted_bot_plays_from_changed_files() {
    let ring = Ring::new();
    ring.0.write("weights", "old");
    let printed = ring.0.run(&format!("{} --deals 4 --threads 1", unruly("edits weights")));
    assert_eq!((printed.code, printed.stdout.as_str()), (1, ""), "{}", printed.stderr);
    assert!(printed.stderr.contains("weights has changed"), "{}", printed.stderr);
    let played = ring.files("", "played").concat();
    assert!(played.contains("old") && !played.contains("new"), "{played}");
    assert!(ring.ended_copies() >= 2);
}

#[test]
fn the_run_stops_if_a_file_of_the_bot_has_gone() {
    let ring = Ring::new();
    ring.0.write("bot.sh", "rm weights; exec python3 -S example.py");
    ring.0.write("weights", "old");
    let printed = ring.0.run("match 'exec:sh bot.sh weights' random --deals 1 --threads 1");
    assert_eq!(printed.code, 1);
    assert!(printed.stderr.contains("weights can no longer be read"), "{}", printed.stderr);
}

#[test]
fn a_match_with_a_program_is_another_once_any_file_of_its_command_changes() {
    let ring = Ring::new();
    ring.0.write("bot.sh", "#!/bin/sh\nexec python3 -S example.py\n");
    ring.0.write("weights", "old");
    ring.0.write("book", "other");
    std::fs::set_permissions(ring.0.path().join("bot.sh"), PermissionsExt::from_mode(0o755))
        .unwrap();
    let command = "match 'exec:./bot.sh weights --book=book missing' random --sets base --deals 1";
    let command = format!("{command} --out out");
    ring.0.ok(&command);
    for file in ["bot.sh", "weights", "book"] {
        let text = std::fs::read_to_string(ring.0.path().join(file)).unwrap();
        ring.0.write(file, &format!("{text}\n# edited"));
        assert!(ring.0.refused(&command).contains("a different experiment"), "{file}");
        ring.0.write(file, &text);
        ring.0.ok(&command);
    }
}

#[test]
fn one_program_with_two_sets_of_arguments_may_take_the_sequential_test() {
    let ring = Ring::new();
    let bots = "'exec:python3 -S example.py a' 'exec:python3 -S example.py ./a'";
    let summary = ring.0.json(&format!("match {bots} --sprt --sets base --deals 1 --threads 1"));
    assert_eq!(summary["sprt"]["result"], "undecided");
}

#[test]
fn timings_and_forfeits_are_replaced_whole_and_never_written_in_place() {
    let ring = Ring::new();
    let line = format!("{} --deals 1 --threads 1", unruly("index"));
    let out = ring.0.path().join("out");
    ring.0.ok(&line);
    let forfeits = out.join("forfeits").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = forfeits.chain([out.join("timings.json")]).collect();
    // A link stands for a reader that has the old file open.
    for (number, path) in paths.iter().enumerate() {
        std::fs::write(path, "before").unwrap();
        std::fs::hard_link(path, ring.0.path().join(format!("link-{number}"))).unwrap();
    }
    std::fs::remove_dir_all(out.join("blocks")).unwrap();
    ring.0.ok(&line);
    assert_eq!(ring.files("", "link-"), ["before"; 3]);
    assert!(paths.iter().all(|path| std::fs::read_to_string(path).unwrap() != "before"));
}
