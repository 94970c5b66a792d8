use super::*;

fn shard(index: u64, of: u64, stage: Option<&str>) -> Mode {
    Mode::Shard { shard: Shard { index, of }, stage: stage.map(str::to_owned) }
}

fn part(index: u64, of: u64, stage: &Dice) -> Home {
    let home = Home::new();
    assert!(home.ending(shard(index, of, None), stage).ends_with("is stored."));
    home
}

fn joined(parts: &[Home]) -> Home {
    let whole = Home::new();
    whole.store().import(&parts.iter().map(Home::path).collect::<Vec<_>>()).unwrap();
    whole
}

/// A study whose second stage depends on the first.
fn two_stages(runner: &Runner) -> Result<Throws, RunError> {
    let inputs = format!("{:?}", runner.run(&dice(40))?.tally);
    Ok(runner.run(&Dice { name: "again", inputs, ..dice(30) })?.tally)
}

#[test]
fn merged_shards_give_the_tally_and_rows_of_one_plain_run() {
    for (deals, of) in [(100, 1), (100, 3), (2, 5)] {
        let stage = dice(deals).with_rows();
        let whole = joined(&(1..=of).rev().map(|at| part(at, of, &stage)).collect::<Vec<_>>());
        let tally = whole.runner(Mode::Merge).run(&stage).unwrap().tally;
        assert_eq!(
            ((tally, whole.text("rows.csv")), whole.heard()),
            (stage.plain(), String::new())
        );
    }
}

#[test]
fn the_parts_of_the_largest_stage_meet_exactly() {
    let deals = 1_000_000_000_000;
    let of = 99_991;
    let end = (1..=of).fold(0, |start, index| {
        let part = Shard { index, of }.part(deals);
        assert_eq!(part.start, start);
        part.end
    });
    assert_eq!(end, deals);
}

#[test]
fn a_gap_is_named_by_its_deals_and_shards() {
    let whole = joined(&[1, 3].map(|at| part(at, 4, &dice(100))));
    assert_eq!(
        whole.ending(Mode::Merge, &dice(100)),
        "stage `dice` has a gap: deals 25 to 49 and 75 to 99 of 100 (shard 2/4 and 4/4)"
    );
}

#[test]
fn an_overlap_is_named_and_counted_once() {
    let whole = joined(&[(1, 2), (2, 2), (2, 4)].map(|(at, of)| part(at, of, &dice(100))));
    assert!(whole.heard().contains("overlap: both hold deals 25 to 49"));
    assert_eq!(whole.runner(Mode::Merge).run(&dice(100)).unwrap().tally, dice(100).plain().0);
}

#[test]
fn shards_extend_a_finished_run_without_playing_it_again() {
    let home = Home::new();
    home.play(&dice(60));
    let played = [1, 2, 3, 4].map(|at| {
        let runner = home.runner(shard(at, 4, None));
        runner.run(&dice(100)).unwrap();
        assert!(in_words(&runner).ends_with("is stored."));
        runner.summary().played
    });
    assert_eq!((played, home.play(&dice(100)).1), ([0, 0, 15, 25], 0));
}

#[test]
fn shards_take_the_stages_in_turn() {
    let home = Home::new();
    let end = |mode| {
        let runner = home.runner(mode);
        two_stages(&runner).map_or_else(|error| error.to_string(), |_| in_words(&runner))
    };
    assert!(end(shard(1, 2, Some("again"))).contains("is `dice`, not `again`"));
    assert!(end(shard(1, 2, None)).contains("`dice` (deals 0 to 19)"));
    assert!(end(shard(2, 2, Some("dice"))).contains("`dice` (deals 20 to 39)"));
    assert!(end(shard(2, 2, Some("dice"))).contains("`dice` (deals 20 to 39)"));
    let merge = home.runner(Mode::Merge);
    two_stages(&merge).unwrap();
    assert!(merge.summary().gaps().is_some_and(Gaps::is_next_stage));
    assert!(end(shard(1, 1, None)).contains("`again` (deals 0 to 29)"));
    let plain = two_stages(&Runner::new(1, Some(2), false).unwrap()).unwrap();
    assert_eq!(two_stages(&home.runner(Mode::Merge)).unwrap(), plain);
}

#[test]
fn a_stage_that_stops_early_is_not_sharded() {
    let stage = Dice { enough: Some(60), ..dice(100) };
    assert!(Home::new().failure(shard(1, 2, None), &stage).contains("--sprt"));
}
