//! What a bot writes: its encoding, and its standard error.

use super::{Ring, unruly};

#[test]
fn every_line_of_a_bots_stderr_is_kept_under_its_place_in_the_list() {
    let ring = Ring::new();
    let bots = "random 'exec:python3 -S example.py' 'exec:python3 -S unruly.py talks'";
    ring.0.ok(&format!("match {bots} --players 3 --sets base --deals 1 --threads 1 --out out"));
    let timings: serde_json::Value =
        serde_json::from_str(&ring.files("out", "timings")[0]).unwrap();
    let logs = ring.files("out/stderr", "");
    assert!(logs.len() == 1 && logs == ring.files("out/stderr", "bot-3-run-1.txt"));
    assert_eq!(logs[0].matches("] my own note\n").count(), timings["entrants"][2]["moves_timed"]);
    assert!(logs[0].starts_with("[1] ") && logs[0].contains("\n[3] "));
}

#[test]
fn a_flood_of_stderr_blocks_nothing_and_each_shard_keeps_only_its_start() {
    let ring = Ring::new();
    ring.0.write(
        "noisy.toml",
        "study = 'match'\nbots = ['exec:python3 -S unruly.py noisy', 'random']\ndeals = 2\n\
         move_timeout = 600",
    );
    for shard in 1..=2 {
        let printed =
            ring.0.run(&format!("run noisy.toml --shard {shard}/2 --threads 1 --out out"));
        assert!(printed.code == 0 && !printed.stderr.contains("noise"), "{}", printed.stderr);
    }
    let summary = ring.0.json("merge out --out out");
    assert!(summary["games"] == 4 && summary["entrants"][0]["forfeits"] == 0);
    let logs = ring.files("out/stderr", "bot-1-");
    assert_eq!(logs.len(), 2);
    for log in logs {
        assert!((999_000..=1_000_000).contains(&log.len()) && log.ends_with("limited to 1 MB]\n"));
    }
}

#[test]
fn a_bot_may_write_with_a_byte_order_mark_and_crlf_in_utf_8_or_utf_16() {
    let seats = |fault: &str| {
        let ring = Ring::new();
        (ring.0.json(&format!("{} --deals 1 --threads 1", unruly(fault)))["seats"].clone(), ring)
    };
    let (clean, _) = seats("none");
    for encoding in ["utf-8", "utf-16-le", "utf-16-be"] {
        let (seats, ring) = seats(&format!("encoded {encoding}"));
        assert_eq!(seats, clean, "{encoding}");
        assert!(ring.files("out/stderr", "")[0].contains("[1] naïve\r\n"), "{encoding}");
    }
}
