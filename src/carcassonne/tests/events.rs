//! What the rules tell is what happens, and both compiled turns play alike.

use super::deals::play;
use super::{ALL_2014, ALL_2025, EVERY_2014, field_tile, game, random_events, with_tiles};
use crate::carcassonne::events::{Cause, RuleEvent};
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Carcassonne, Move, State};
use crate::game::{Configurable, Event, Game, Seat};

fn figure_placed(event: Event<Carcassonne>) -> Option<FigureKind> {
    let Event::Move(choice) = event else { return None };
    if let Move::OnTower(kind, _) = choice {
        return Some(kind);
    }
    let is_acrobat = matches!(choice, Move::Acrobat(_)).then_some(FigureKind::Meeple);
    let is_barn = matches!(choice, Move::Barn(_)).then_some(FigureKind::Barn);
    choice.placing().map(|placing| placing.0).or(is_acrobat).or(is_barn)
}

#[test]
fn the_events_told_account_for_every_point_figure_and_discard() {
    let holdings = |state: &State| {
        let of = |seat: Seat| {
            let player = state.players[seat];
            (
                player.points,
                player.end_points,
                FigureKind::ALL.map(|kind| player.supply[kind]),
                (player.counts.discards, player.goods, player.bridges),
            )
        };
        Seat::all(3).map(of).collect::<Vec<_>>()
    };
    let mut causes = Vec::new();
    let mut discards = 0;
    let rules = ["copies.city-full-shield=20", "copies.bend=60"];
    let every = game(&EVERY_2014, 3, &["copies.pd-city-three-princess=40"]);
    for game in [game(&ALL_2014, 3, &rules), game(&ALL_2025, 3, &rules), every] {
        for seed in 0..30 {
            let mut state = game.start().clone();
            let mut ledger = game.start().clone();
            for event in random_events(&game, seed) {
                if let Some(kind) = figure_placed(event) {
                    ledger.players[state.turn.owner].supply[kind] -= 1;
                }
                for told in game.apply_and_tell(&mut state, event) {
                    let players = &mut ledger.players;
                    match told {
                        RuleEvent::Scored(award) => {
                            players[award.seat].points[award.source] += award.points
                        }
                        RuleEvent::ScoredAtEnd(award) => {
                            players[award.seat].end_points[award.source] += award.points
                        }
                        RuleEvent::SentHome(figure, cause) => {
                            players[figure.seat].supply[figure.kind] += 1;
                            causes.push(cause);
                        }
                        RuleEvent::Discarded(seat, _) => {
                            players[seat].counts.discards += 1;
                            discards += 1;
                        }
                        RuleEvent::Freed(prisoner) => {
                            players[prisoner.owner].supply[prisoner.kind] += 1
                        }
                        RuleEvent::Goods(seat, goods) => {
                            players[seat].goods[goods as usize - Mark::Wine as usize] += 1;
                        }
                        RuleEvent::Bridge(seat, ..) => players[seat].bridges -= 1,
                        RuleEvent::Captured(..) | RuleEvent::SecondTile(_) => {}
                    }
                }
                assert_eq!(holdings(&ledger), holdings(&state));
            }
        }
    }
    let all = [Cause::Finished, Cause::Recalled, Cause::Herded, Cause::Enclosed, Cause::Wolf];
    assert_eq!(all.map(|cause| causes.contains(&cause)), [true; 5]);
    let all = [Cause::Dragon, Cause::Princess, Cause::Captured, Cause::Abandoned, Cause::Barn];
    assert_eq!(all.map(|cause| causes.contains(&cause)), [true; 5]);
    assert!(discards > 0);
}

#[test]
fn the_plain_and_the_extended_turn_play_the_base_game_alike() {
    let plain = game(&["base"], 3, &[]);
    assert!(!plain.extended);
    let extended = Carcassonne { extended: true, ..plain.clone() };
    (0..20).for_each(|seed| assert_eq!(play(&plain, seed), play(&extended, seed)));
}

#[test]
fn a_hill_or_a_vineyard_on_a_tile_of_ones_own_brings_the_extended_turn() {
    for mark in ["hill", "vineyard"] {
        let setup = with_tiles(&["base"], 2, &[], &field_tile("marked", 30, &[mark, "monastery"]));
        assert!(Carcassonne::build(&setup).unwrap().extended);
        super::properties::agree(&setup, &[super::referee::Style::Compact], crate::Seed::new(1));
    }
}
