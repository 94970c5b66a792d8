use std::collections::BTreeSet;

use super::*;
use crate::bots::GameInProgress;
use crate::game::Configurable;
use crate::game::notation::{Ending, Heading, Origin, Record};
use crate::viewer::Note;

#[test]
fn colours_keep_the_paint_of_their_name_and_others_get_the_spare_ones() {
    let palette = Palette::new(["green", "Red", "black", "white"]);
    assert_eq!(Colour::ALL.map(|colour| palette.mark(colour)), ['■', '●', '◆', '▲']);
}

fn frames_of_a_game(seed: u64) -> Vec<Frame> {
    let mut session = GameInProgress::new(Wooly::new("woody", 3).unwrap(), seed);
    while let Ok(choice) = session.bot_choice("greedy-1") {
        session.make(choice);
    }
    let game = session.game();
    let heading = Heading::new(game, game.sets(), "".as_ref());
    let record =
        Record::parse(&heading.write(game, &Origin::default(), session.history())).unwrap();
    game.painter(Names::new::<Wooly>(&[])).frames(&record.replay(game, Ending::AsStated).unwrap())
}

fn number_after(sentence: &str, words: &str) -> i32 {
    let rest = sentence.split_once(words).unwrap_or_else(|| panic!("{sentence}")).1;
    rest.split(|letter: char| !letter.is_ascii_digit()).next().unwrap().parse().unwrap()
}

/// The symbols that a frame draws in the cell which follows `words`.
fn drawn_at(frame: &Frame, sentence: &str, words: &str) -> String {
    let rest = sentence.split_once(words).unwrap().1;
    let pieces = frame.pieces.iter().filter(|piece| rest.starts_with(&piece.cell.to_string()));
    pieces.map(|piece| piece.svg.0.as_str()).collect()
}

#[test]
fn each_change_of_a_score_names_its_pen_its_wolf_or_its_bonus() {
    let mut causes = BTreeSet::new();
    for frames in (0..60).map(frames_of_a_game) {
        let totals = |frame: &Frame| {
            frame.points.iter().map(|points| points.iter().sum()).collect::<Vec<i32>>()
        };
        let seat_of = |sentence: &str| usize::from(sentence.as_bytes()[0] - b'A');
        let (end, turns) = frames.split_last().unwrap();
        let mut scores = vec![0; 3];
        for frame in turns {
            for Note { sentence, marks } in &frame.told.notes {
                assert_eq!(number_after(sentence, "from "), scores[seat_of(sentence)]);
                scores[seat_of(sentence)] = number_after(sentence, " to ");
                let cause = ["is closed", "threatens", "covered", "quitting"];
                let cause = cause.into_iter().find(|cause| sentence.contains(cause)).unwrap();
                assert_eq!(marks.is_empty(), cause == "quitting");
                if sentence.contains("the wolf at ") {
                    let drawn = drawn_at(frame, sentence, "the wolf at ");
                    assert!(drawn.contains("#wolf") || drawn.contains("#hunter"), "{sentence}");
                }
                causes.insert(cause);
            }
            assert_eq!(scores, totals(frame), "{}", frame.title);
        }
        for sentence in end.told.notes.iter().map(|note| &note.sentence) {
            let [pen, bonus, _] = end.points[seat_of(sentence)][..] else { panic!() };
            assert!(sentence.contains(&format!(" and {bonus} for quitting")), "{sentence}");
            if pen > 0 {
                assert_eq!(number_after(sentence, "the pen of "), pen);
                assert!(drawn_at(end, sentence, "sheep at ").contains("#scoring"), "{sentence}");
            }
        }
    }
    assert_eq!(causes.len(), 4, "{causes:?}");
}
