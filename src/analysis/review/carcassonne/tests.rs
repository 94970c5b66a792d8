use std::collections::BTreeSet;

use super::*;
use crate::analysis::deeds::Described;
use crate::carcassonne::events::RuleEvent;
use crate::carcassonne::tally::Source;
use crate::game::{Event, legal_moves, testing};
use crate::grid::{Cell, Placements, Side};
use crate::words::counted;

const NAMES: [&str; 3] = ["Red", "Blue", "Green"];

fn with_sheep() -> Carcassonne {
    Carcassonne::new(&["base", "sheep-and-shepherds"], 2).unwrap()
}

/// Visits each decision of some games, and then their ends with no move. Half the moves are
/// random, and half are greedy's so that things get finished.
fn some_games(game: &Carcassonne, games: u64, mut visit: impl FnMut(&State, Option<Move>)) {
    let mut greedy = crate::bots::Profile::named("greedy").unwrap().evaluator(game);
    for seed in 0..games {
        let mut rng = crate::Seed::new(seed).rng();
        let played = testing::play(game, seed, |state, _| {
            let choice = match rng.below(2) {
                0 => game.random_move(state, &mut rng),
                _ => greedy.best(game, state, &mut Vec::new()),
            };
            visit(state, Some(choice));
            choice
        });
        visit(&played.end, None);
    }
}

#[test]
fn a_flock_is_called_shared_if_a_rival_has_a_shepherd_on_its_field() {
    let game = with_sheep();
    let mut seen = [0; 2];
    some_games(&game, 200, |state, choice| {
        if choice == Some(Move::Grow) {
            let field = |seat| Some(state.features.root(state.players[seat].flock?.segment));
            let is_shared = field(state.turn.seat) == field(state.turn.seat.next(2));
            assert_eq!(game.plain_words(state, Move::Grow).contains("shared"), is_shared);
            seen[usize::from(is_shared)] += 1;
        }
    });
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

#[test]
fn no_two_moves_of_a_decision_are_said_alike() {
    let sets = [
        "base",
        "abbot",
        "princess-and-dragon",
        "tower",
        "under-the-big-top",
        "barn",
        "bridges-castles",
    ];
    let game = Carcassonne::new(&sets, 3).unwrap();
    some_games(&game, 2, |state, _| {
        let mut said = BTreeSet::new();
        for choice in legal_moves(&game, state) {
            let words = game.plain_words(state, choice);
            assert!(said.insert(words.clone()), "{words}");
        }
    });
}

#[test]
fn a_flock_is_not_said_to_be_banked_while_the_dragon_may_take_it() {
    let game =
        Carcassonne::new(&["base", "sheep-and-shepherds", "princess-and-dragon"], 2).unwrap();
    let mut at_risk = 0;
    some_games(&game, 20, |state, _| {
        if state.turn.step == Step::Flock {
            let is_at_risk = game.dragon_precedes_herding(state);
            assert_eq!(
                game.effects(state, Move::Herd, &NAMES)[0].words.contains("dragon"),
                is_at_risk
            );
            at_risk += usize::from(is_at_risk);
        }
    });
    assert!(at_risk > 0);
}

/// What the rules award for a move, if no figure follows it.
fn awards(game: &Carcassonne, state: &State, choice: Move) -> Vec<(&'static str, Source, i32)> {
    let mut after = state.clone();
    let mut told = game.apply_and_tell(&mut after, Event::Move(choice));
    for rest in [Move::Herd, Move::NoFigure] {
        if legal_moves(game, &after).contains(&rest) {
            told.extend(game.apply_and_tell(&mut after, Event::Move(rest)));
        }
    }
    let award = |event| {
        let RuleEvent::Scored(award) = event else { return None };
        Some((NAMES[award.seat.index()], award.source, award.points))
    };
    told.into_iter().filter_map(award).collect()
}

#[test]
fn a_move_is_said_to_score_what_the_rules_then_award() {
    let game = with_sheep();
    let mut seen = [0; 4];
    some_games(&game, 60, |state, choice| {
        let Some(choice) = choice else { return };
        let effects = game.effects(state, choice, &NAMES).into_iter();
        let effects: Vec<_> = effects.map(|effect| effect.words).collect();
        let awards = awards(&game, state, choice);
        let says = |words: &[&str]| {
            effects.iter().any(|effect| words.iter().all(|word| effect.contains(word)))
        };
        if let Move::Lay { .. } = choice {
            for (kind, source, noun) in
                [(0, Source::CITIES, "'s city"), (1, Source::ROADS, "'s road")]
            {
                let paid: Vec<_> = awards.iter().filter(|award| award.1 == source).collect();
                assert_eq!(says(&["finishes", noun]), !paid.is_empty(), "{effects:?}");
                for (name, _, points) in paid {
                    assert!(says(&[name, noun, &format!(" for {points} point")]), "{effects:?}");
                    seen[kind] += 1;
                }
            }
            let is_paid = awards.iter().any(|award| award.1 == Source::MONASTERIES);
            assert_eq!(says(&["finishes", "monastery"]), is_paid, "{effects:?}");
            seen[2] += usize::from(is_paid);
        } else if choice == Move::Herd {
            for &(name, ..) in awards.iter().filter(|award| award.1 == Source::SHEEP) {
                let own = awards.iter().filter(|award| award.0 == name);
                let flock = own.filter(|award| [Source::SHEEP, Source::GEESE].contains(&award.1));
                let paid = counted(flock.map(|award| award.2 as u64).sum(), "point");
                assert!(says(&[&format!(" {paid} for {name}")]), "{effects:?}");
                seen[3] += 1;
            }
        }
    });
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

/// The unseen tiles for which the rules offer a placement in `cell`.
fn tiles_for(game: &Carcassonne, state: &State, cell: Cell) -> u16 {
    let kinds = game.deck.kinds().filter(|(_, kind)| {
        let mut placements = Placements::default();
        placements.find(&state.board, &kind.rotations);
        placements.slots().any(|slot| state.board.opening(slot).cell == cell)
    });
    kinds.map(|(id, _)| state.pile.count(id)).sum()
}

#[test]
fn a_blocked_gap_is_told_with_the_tiles_that_the_rules_allow_there() {
    let game = with_sheep();
    let mut seen = 0;
    some_games(&game, 20, |state, choice| {
        let Some(choice @ Move::Lay { cell, .. }) = choice else { return };
        let mut after = state.clone();
        game.play(&mut after, choice);
        let effects = game.effects(state, choice, &NAMES).into_iter().map(|effect| effect.words);
        for effect in effects.filter(|effect| effect.starts_with("cuts")) {
            let counts = Side::ALL.map(|side| {
                let [old, new] =
                    [state, &after].map(|position| tiles_for(&game, position, cell.step(side)));
                format!(" from {old} to {new}")
            });
            assert!(counts.iter().any(|count| effect.ends_with(count)), "{effect}: {counts:?}");
            seen += 1;
        }
    });
    assert!(seen > 20, "{seen}");
}

#[test]
fn the_holdings_add_up_to_the_score_and_count_what_stands_on_the_board() {
    let sets = ["base", "sheep-and-shepherds", "inns-and-cathedrals", "traders-and-builders"];
    let game = Carcassonne::new(&sets, 3).unwrap();
    let mut unscored = 0;
    some_games(&game, 5, |state, choice| {
        let amounts = game.holdings(&mut state.clone());
        for seat in Seat::all(3) {
            let points: i32 = amounts[seat][..6].iter().sum();
            match choice {
                None => assert_eq!(points, state.score(seat)),
                Some(_) => assert!(points >= state.score(seat)),
            }
            unscored += points - state.score(seat);
        }
    });
    assert!(unscored > 0);
}
