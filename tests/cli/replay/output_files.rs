//! What `--html` and `--svg` may replace.

use super::{GAME, RIVER, Sandbox, read};

const COMMANDS: [&str; 2] = ["replay game.jsonl --html", "list sets --svg"];

fn with_a_game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.jsonl", GAME);
    sandbox
}

#[test]
fn an_output_replaces_only_an_empty_file_or_our_own_unedited_one_unless_forced() {
    let sandbox = with_a_game();
    for command in COMMANDS {
        sandbox.write("out", "");
        sandbox.ok(&format!("{command} out"));
        sandbox.ok(&format!("{command} out"));
        let ours = read(&sandbox, "out");
        let edited = [ours.replacen("width", "WIDTH", 1), format!("{ours}<!-- mine -->\n")];
        for theirs in ["<!DOCTYPE html><p>Mine", "<svg></svg>", &edited[0], &edited[1]] {
            sandbox.write("out", theirs);
            assert!(sandbox.refused(&format!("{command} out")).contains("--force"));
            assert_eq!(read(&sandbox, "out"), theirs);
        }
        sandbox.ok(&format!("{command} out --force"));
        assert_eq!(read(&sandbox, "out"), ours);
    }
}

#[test]
fn an_input_of_the_same_command_is_not_replaced_even_by_force() {
    let sandbox = with_a_game();
    sandbox.write("river.toml", RIVER);
    sandbox.ok("match random --deals 1 --sets base,river.toml --record own.jsonl");
    sandbox.assert_refusals(&[
        ("replay game.jsonl --html ./game.jsonl --force", "reads the file"),
        ("replay own.jsonl --html river.toml --force", "reads the file"),
        ("list sets --sets base,river.toml --svg river.toml --force", "reads the file"),
    ]);
    assert_eq!([read(&sandbox, "game.jsonl"), read(&sandbox, "river.toml")], [GAME, RIVER]);
}

#[cfg(unix)]
#[test]
fn an_output_is_swapped_in_whole_and_keeps_its_links_and_permissions() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    for command in COMMANDS {
        let sandbox = with_a_game();
        let [link, real] = ["link", "site/real"].map(|name| sandbox.path().join(name));
        symlink("site/real", &link).unwrap();
        sandbox.ok(&format!("{command} link"));
        let ours = read(&sandbox, "site/real");
        sandbox.write("site/real", "old");
        fs::set_permissions(&real, Permissions::from_mode(0o640)).unwrap();
        let reader = fs::File::open(&real).unwrap();
        sandbox.ok(&format!("{command} link --force"));
        assert_eq!(std::io::read_to_string(reader).unwrap(), "old");
        assert!(link.is_symlink() && read(&sandbox, "site/real") == ours);
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        fs::set_permissions(&real, Permissions::from_mode(0o440)).unwrap();
        assert!(sandbox.refused(&format!("{command} link --force")).contains("read-only"));
    }
}

#[cfg(unix)]
#[test]
fn an_output_may_be_a_stream() {
    let sandbox = with_a_game();
    for command in COMMANDS {
        sandbox.ok(&format!("{command} out"));
        let ours = read(&sandbox, "out");
        assert!(sandbox.ok(&format!("{command} /dev/stdout")).starts_with(&ours));
        assert!(sandbox.run(&format!("{command} /dev/stderr")).stderr.starts_with(&ours));
    }
}
