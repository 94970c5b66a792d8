//! The example that reads the board through the public view is a real player.

#[path = "../examples/board_reader.rs"]
#[expect(dead_code, reason = "its `main` is not called")]
mod example;

#[test]
fn the_board_reader_beats_random_at_least_95_times_in_100() {
    let results = example::play(150).unwrap();
    let win_rate = results.entrants[0].win_rate;
    assert_eq!(results.forfeits, [""; 0]);
    assert!(win_rate.low.is_some_and(|low| low >= 0.95), "{win_rate:?}");
}
