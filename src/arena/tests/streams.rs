use super::*;

#[test]
fn rows_asked_for_later_are_played_again_and_then_kept() {
    let (home, stage) = (Home::new(), dice(50).with_rows());
    assert_eq!([&dice(50), &stage].map(|stage| home.play(stage).1), [50, 50]);
    assert!(home.heard().contains("without rows for rows.csv"));
    assert_eq!(home.play(&Dice { rows: Some("copy.csv".into()), ..dice(50) }).1, 0);
    assert_eq!(home.text("copy.csv"), stage.plain().1);
}

#[test]
fn an_unfinished_file_never_has_the_name_of_a_finished_one() {
    let home = Home::new();
    home.play(&dice(50).with_rows().interrupted_at(20));
    assert!(!home.path().join("rows.csv").exists() && home.heard().contains("rows.csv.partial"));
    home.play(&dice(50).with_rows());
    assert!(!home.path().join("rows.csv.partial").exists());
}

#[test]
fn a_file_with_anything_of_the_users_in_it_is_never_replaced() {
    let (home, stage) = (Home::new(), dice(20).with_rows());
    home.play(&stage);
    for text in ["mine\n".to_owned(), home.text("rows.csv") + "mine\n"] {
        std::fs::write(home.path().join("rows.csv"), &text).unwrap();
        assert!(home.failure(Duty::Play, &stage).contains("already exists"));
        assert_eq!(home.text("rows.csv"), text);
    }
}

#[test]
fn what_a_crash_leaves_after_the_last_checkpoint_is_dropped() {
    let home = Home::new();
    home.play(&dice(20).with_rows());
    let rows = home.files("rows").remove(0);
    std::fs::write(&rows, std::fs::read_to_string(&rows).unwrap() + "20,3\n21,").unwrap();
    std::fs::write(rows.with_file_name("20-orphan.rows"), "20,3\n").unwrap();
    std::fs::write(home.path().join("rows.csv.partial"), "deal,pips\n0,").unwrap();
    assert_eq!(home.play(&dice(30).with_rows()).1, 10);
    assert_eq!((home.text("rows.csv"), home.files("rows").len()), (dice(30).plain().1, 2));
}

#[test]
fn two_stages_cannot_write_one_file() {
    let home = Home::new();
    let runner = home.runner(Duty::Play);
    runner.run(&dice(5).with_rows()).unwrap();
    assert!(runner.run(&Dice { name: "again", ..dice(9).with_rows() }).is_err());
    assert_eq!(home.text("rows.csv"), dice(5).plain().1);
}
