use super::*;
use crate::input::TextFile;
use crate::studies::{Experiment, Question};

fn study(keys: &str) -> Flock {
    let file = TextFile::new("test", &format!("study = 'flock'\n{keys}"));
    let experiment = Experiment::read(&file, "".as_ref()).unwrap();
    let Question::Flock(plan) = &experiment.question else { panic!("another study") };
    Flock::new(&experiment.parameters, plan).unwrap()
}

fn runner() -> Runner {
    Runner::new(1, Some(1), false).unwrap()
}

#[test]
fn sharing_openings_changes_no_game() {
    let expanded =
        "deals = 1\nsets = 'base,sheep-and-shepherds,princess-and-dragon,bridges-castles'";
    let hands = "deals = 4\nrules.hand_size = 3";
    for keys in
        ["deals = 4", expanded, hands, "deals = 2\nplayers = 3\nsets = 'base,hills-and-sheep'"]
    {
        let study = study(&format!("bot = 'greedy'\n{keys}"));
        let mut sweep = Sweep::new(&study, 0, (1..=16).filter(|&size| size != 6).collect());
        assert!(sweep.shares_openings);
        let shared = runner().run(&sweep).unwrap().tally;
        sweep.shares_openings = false;
        assert_eq!(shared, runner().run(&sweep).unwrap().tally);
    }
}
