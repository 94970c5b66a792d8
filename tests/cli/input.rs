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
        ("match random --sets base,towers-and-thieves", "does not play"),
        ("match random --sets base,base", "two sets"),
        ("match random --sets abbot", "add the set `base`"),
        ("match random --sets base,hills-and-sheep,sheep-and-shepherds", "cannot be combined"),
        ("match random --rule wolves=99", "from 0 to 20"),
        ("match random --rule copies.cap=235", "321 tiles, past the limit of 320"),
        ("match random --rule head_start=0,0,5", "past the 2 in play"),
        ("match random --frobnicate", "--frobnicate"),
        ("run key.toml", "key.toml:3: unknown key `deal` (did you mean `deals`?)"),
        ("run top.toml", "top.toml:3: `wolves` is a rule: put it under a line `[rules]`"),
        ("match random --rule quit_bonus=3", "a rule of another game; set the game to wooly"),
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

#[test]
fn input_that_holds_too_much_is_refused_in_few_words() {
    let sandbox = Sandbox::new();
    let keys = |count| (0..count).map(|key| format!("k{key} = 1\n")).collect::<String>();
    let study = "study = 'match'\nbots = ['random']\n";
    let ones = "1,".repeat(900);
    let tiles = "[[tile]]\n".repeat(900);
    let run = "run in.toml --dry-run";
    let bot = "match in.toml";
    let set = "list rules --sets in.toml";
    let wooly = "list rules --game wooly --sets in.toml";
    for (line, text, cause) in [
        (run, format!("{study}[rules]\n{}", keys(500)), "more faults than these 20"),
        (run, format!("{study}{}", keys(500)), "more faults than these 20"),
        (run, format!("{study}[rules]\n{}", keys(5000)), ":1001: the keys pass the limit"),
        (run, format!("{study}sets = [{}]", "'base',".repeat(5000)), "`sets` has 5000 entries"),
        (run, format!("{study}rules.head_start = [{ones}]"), "at most 6 values"),
        (run, format!("{study}[{}]", "k".repeat(5000)), "the key is longer than the limit"),
        (bot, format!("algorithm = 'greedy'\n{}", keys(900)), "more faults than these 20"),
        (bot, format!("about = '{}'", "a".repeat(50_000)), "`about` has 50000 bytes"),
        (set, format!("name = 'a'\n{tiles}{tiles}"), "`tile` has 1800 entries"),
        (set, format!("name = 'a'\n{tiles}"), "more faults than these 20"),
        (wooly, format!("name = 'a'\ncolours = ['a','b','c','d']\n{tiles}"), "more faults"),
        (&format!("match random --rule head_start={ones}"), String::new(), "at most 6 values"),
        (&format!("match random --sets {}", "base,".repeat(40)), String::new(), "limit of 32"),
        (&format!("match greedy:flock={}", "x".repeat(9000)), String::new(), "`flock` must be"),
    ] {
        sandbox.write("in.toml", &text);
        let message = sandbox.refused(line);
        assert!(message.contains(cause) && message.lines().count() <= 21, "{cause}: {message}");
        assert!(message.lines().all(|line| line.len() < 800), "{message}");
    }
}

#[test]
fn a_top_level_key_below_a_table_is_told_where_to_go() {
    let sandbox = Sandbox::new();
    let versus = "study = 'match'\nbots = ['random']";
    let balance = "study = 'balance'";
    for (start, key) in [
        (format!("{versus}\n[rules]\nwolves = 3"), "deals = 2"),
        (format!("{versus}\n[rules.copies]\ncap = 3"), "seed = 2"),
        (format!("{versus}\n[rules]"), "gauntlet = true"),
        ("study = 'match'\n[rules]".to_owned(), "bots = ['random']"),
        ("bots = ['random']\n[rules]".to_owned(), "study = 'match'"),
        ("study = 'match'\n[[bots]]\nalgorithm = 'greedy'".to_owned(), "players = 3"),
        ("study = 'flock'\n[bot]\nalgorithm = 'greedy'".to_owned(), "up_to = 3"),
        (format!("{balance}\n[[variant]]\nplayers = 3"), "deals = 2"),
        (format!("{balance}\n[grid]\nwolves = [1]"), "rows = ['games']"),
        (format!("{balance}\n[find]\nsetting = 'wolves'\nvalues = [1, 2]"), "seed = 2"),
    ] {
        sandbox.write("e.toml", &format!("{start}\n{key}"));
        let line = start.lines().count() + 1;
        let name = key.split(' ').next().unwrap();
        let message = sandbox.refused("run e.toml --dry-run");
        assert!(message.starts_with(&format!("error: e.toml:{line}: `{name}` is")), "{message}");
        assert!(message.ends_with("move it above the first [table]\n"), "{message}");
    }
    sandbox.write("tiles.toml", "[[tile]]\nid = 'a'\nname = 'mine'");
    assert!(
        sandbox.refused("list rules --sets tiles.toml").contains(":3: `name` is for the whole")
    );
}

#[test]
fn one_entry_of_a_list_is_set_by_a_flag_an_experiment_or_a_record() {
    for game in ["carcassonne", "wooly"] {
        let sandbox = Sandbox::new();
        sandbox.write("e.toml", "study = 'match'\nbots = ['random']\n[rules]\nhead_start.2 = 5");
        let record = |name: &str, line: &str| {
            sandbox
                .ok(&format!("{line} --game {game} --deals 1 --out {name} --record {name}.jsonl"));
            std::fs::read_to_string(sandbox.path().join(format!("{name}.jsonl"))).unwrap()
        };
        let whole = record("whole", "match random --rule head_start=0,5");
        assert_eq!(record("flag", "match random --rule head_start.2=5"), whole);
        assert_eq!(record("file", "run e.toml"), whole);
        let typed = whole.replace("\"head_start\":[0,5]", "\"head_start.2\":5");
        assert_ne!(typed, whole);
        sandbox.write("typed.jsonl", &typed);
        sandbox.ok("replay typed.jsonl");
    }
}

#[test]
fn a_name_may_look_like_a_number() {
    let summary = Sandbox::new().json("match random:name=1e3 random:name=true --deals 1");
    let names = [0, 1].map(|entrant| summary["entrants"][entrant]["name"].as_str());
    assert!(names.contains(&Some("1e3")) && names.contains(&Some("true")), "{names:?}");
}

#[test]
fn a_built_in_set_is_printed_as_a_file_that_plays_the_same() {
    let sandbox = Sandbox::new();
    for (game, set) in [("--sets base,", "sheep-and-shepherds"), ("--game wooly --sets ", "woody")]
    {
        sandbox.write("mine.toml", &sandbox.ok(&format!("list sets {set}")));
        let played = |set| sandbox.json(&format!("match random --deals 3 {game}{set}"));
        assert_eq!(played("mine.toml")["entrants"], played(set)["entrants"]);
    }
    assert!(sandbox.refused("list sets rivr").contains("did you mean `river`?"));
}

#[test]
fn bots_are_counted_before_any_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("e.toml", &format!("study = 'match'\nbots = [{}]", "'gone.toml',".repeat(33)));
    for line in ["run e.toml".to_owned(), format!("match{}", " gone.toml".repeat(33))] {
        let message = sandbox.refused(&line);
        assert!(message.contains("1 to 32 bots, not 33") && !message.contains("gone"), "{message}");
    }
}

#[test]
fn a_key_of_a_bot_file_below_a_table_gets_the_hint_to_move_it() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.toml", "[carcassonne]\nflock = 7\nalgorithm = 'greedy'");
    assert!(sandbox.refused("match bot.toml").contains("above"));
}

#[test]
fn wildcards_that_no_shell_has_expanded_name_every_match() {
    let sandbox = Sandbox::new();
    for (shard, part) in [(1, "[old]/part-a"), (2, "[old]/part-b")] {
        sandbox.ok(&format!("match random --deals {shard} --record {part}.jsonl"));
        sandbox.write("e.toml", "study = 'match'\nbots = ['random']\ndeals = 4");
        sandbox.ok(&format!("run e.toml --shard {shard}/2 --out {part}"));
    }
    assert!(sandbox.ok("replay [old]/*.jsonl").contains("3 of 3 games agree"));
    assert_eq!(sandbox.json("merge [old]/part-? --out whole")["deals"], 4);
    sandbox.assert_refusals(&[
        ("replay *.jsonl", "*.jsonl: no file matches"),
        ("replay [old]/*.jsonl --index 1", "take one record file"),
    ]);
}

#[test]
fn an_impossible_tile_is_refused_but_its_copy_in_a_results_folder_opens() {
    let sandbox = Sandbox::new();
    let lane = "name = 'own'\n[[tile]]\nid = 'lane'\ncount = 4\nedges = 'RFRF'\nroads = [['N', 'S']]\n\
        fields = [{ halves = ['NW', 'EN', 'ES', 'SE'] }, { halves = ['NE', 'SW', 'WS', 'WN'] }]\n";
    for name in ["own.toml", "sets/1.toml"] {
        sandbox.write(name, lane);
        let refusal = sandbox.refused(&format!("match random --sets base,{name}"));
        assert!(refusal.contains(":7: tile `lane`: the field NW EN ES SE lies on"), "{refusal}");
    }
    sandbox.write("own.toml", &format!("{lane}as_written = true"));
    sandbox.ok("match random --sets base,own.toml --deals 2 --out out");
    sandbox.write("out/sets/1.toml", lane);
    sandbox.ok("report out");
    let extended = sandbox.run("run out/experiment.toml --deals 3 --out out");
    assert!(
        extended.code == 0 && extended.stderr.contains("2 of 3 deals are stored"),
        "{}",
        extended.stderr
    );
}
