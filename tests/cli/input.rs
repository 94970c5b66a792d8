use crate::Sandbox;

#[test]
fn bad_input_is_refused_with_its_cause_before_any_game() {
    let sandbox = Sandbox::new();
    sandbox.write("key.toml", "study = 'match'\nbots = ['random']\ndeal = 5");
    sandbox.write("rule.toml", "study = 'match'\nbots = ['random']\n[rules]\n\nwolfs = 3");
    sandbox.write("top.toml", "study = 'match'\nbots = ['random']\nwolves = 3");
    sandbox.write("bot.toml", "algorithm = 'greedy'\n[carcassonne]\nflock = 0");
    let cases = [
        ("match gredy", "did you mean `greedy`?"),
        ("match bot.py", "'exec:python3 bot.py'"),
        ("match greedy:flok=3", "did you mean `flock`?"),
        ("match greedy:flock", "expected KEY=VALUE"),
        ("match random:flock=3", "unknown setting `flock`"),
        ("match bot.toml", "bot.toml:3: `flock` must be"),
        ("match missing.toml", "missing.toml: cannot read"),
        ("match random --deals 0", "--deals: `deals` must be a whole number from 1"),
        ("match random --deals -5", "--deals"),
        ("match random --deals 1e30", "--deals"),
        ("match random --players 7", "from 2 to 6"),
        ("match random --threads 0", "--threads"),
        ("match random --seed x", "--seed"),
        ("match random --game chess", "--game"),
        ("match random --sets base,rivr", "did you mean `river`?"),
        ("match random --sets base,traders-and-builders", "does not play"),
        ("match random --sets base,base", "two sets"),
        ("match random --sets abbot", "add the set `base`"),
        ("match random --sets base,hills-and-sheep,sheep-and-shepherds", "cannot be combined"),
        ("match random --rule wolves=99", "from 0 to 20"),
        ("match random --rule copies.cap=150", "past the limit of 160"),
        ("match random --rule head_start=0,0,5", "past the 2 in play"),
        ("match random --frobnicate", "--frobnicate"),
        ("run key.toml", "key.toml:3: unknown key `deal` (did you mean `deals`?)"),
        ("run top.toml", "top.toml:3: `wolves` is a rule: put it under a line `[rules]`"),
        ("match random --rule hand_size=3", "a rule of another game; set the game to wooly"),
        ("match random --game wooly --rule farmers=false", "set the game to carcassonne"),
        ("run rule.toml", "rule.toml:5: unknown rule `wolfs`"),
    ];
    sandbox.assert_refusals(&cases);
    assert!(!sandbox.path().join("results").exists());
}

#[test]
fn lists_show_what_is_built_in() {
    let sandbox = Sandbox::new();
    for (what, word) in [
        ("bots", "greedy"),
        ("bots greedy", "flock"),
        ("SETS", "river"),
        ("rules", "wolves"),
        ("protocol", "hello"),
    ] {
        assert!(sandbox.ok(&format!("list {what}")).contains(word), "{what}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_bellwether"));
    assert!(command.args(["list", "rules"]).stdout(writer).status().unwrap().success());
}
