//! The core against the referee, over whole games.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::game;
use super::referee::Referee;
use crate::chance::Seed;
use crate::cpu::Cpu;
use crate::game::{Game, Next, Seat, Tallied};
use crate::wooly::{Move, Stage, State, Wooly};

/// No game has more decisions: each tile, shepherd and quit can start only a few rounds of asking.
const MOST_STEPS: usize = 5000;

fn assert_same_scores(game: &Wooly, state: &State, referee: &Referee) {
    let outcome = game.outcome(state);
    let seats = Seat::all(game.players());
    let ranks: Vec<_> = seats.clone().map(|seat| referee.rank(seat)).collect();
    for (seat, rank) in seats.zip(&ranks) {
        assert_eq!(outcome.scores[seat], rank[0]);
        assert_eq!(outcome.winners.contains(seat), Some(rank) == ranks.iter().max());
        let sources = (0..game.sources().len()).map(|source| game.points(state, seat, source));
        assert_eq!(sources.sum::<i32>(), rank[0]);
    }
}

fn assert_tiles_are_conserved(game: &Wooly, state: &State, referee: &Referee) {
    assert!(state.secrets.bag.iter().eq(referee.bag.iter().copied()));
    let mut tiles = referee.bag.len() + referee.spent;
    for (seat, hand) in Seat::all(game.players()).zip(&referee.hands) {
        assert!(game.view(state, seat).hand().eq(hand.iter().copied()));
        tiles += hand.len();
    }
    assert_eq!(tiles, game.tiles.bag.len());
}

/// Plays one game. `picky` players favour cells with many neighbours, which closes pens.
fn check_game(game: &Wooly, seed: Seed, picky: bool) {
    let mut state = game.start().clone();
    let mut referee = Referee::new(game);
    let deal = game.deal(&state, seed);
    let mut rng = seed.rng();
    let mut moves = Vec::new();
    let mut placements = 0;
    for _ in 0..MOST_STEPS {
        let seat = match game.next(&state) {
            Next::Over => {
                assert!(referee.agenda.is_empty() && referee.draws.is_empty());
                assert_eq!(
                    (referee.quitters.len(), game.placements(&state)),
                    (game.players(), placements)
                );
                return assert_same_scores(game, &state, &referee);
            }
            Next::Draw => {
                let draw = game.dealt(&state, &deal);
                let seeing =
                    Seat::all(game.players()).filter(|&seat| game.sees(&state, draw, seat));
                assert!(seeing.map(Seat::index).eq(referee.draws.front().copied()));
                game.resolve(&mut state, draw);
                referee.draw(draw);
                continue;
            }
            Next::Move(seat) => seat,
        };
        let view = game.view(&state, seat);
        assert_eq!((referee.draws.len(), referee.agenda[0]), (0, (seat.index(), view.stage())));
        game.moves(view, &mut moves);
        assert_eq!(moves.iter().copied().collect::<BTreeSet<_>>(), referee.legal_moves());
        assert_tiles_are_conserved(game, &state, &referee);
        if view.stage() == Stage::Place {
            assert_same_scores(game, &state, &referee);
        }
        let snugness = |choice: &Move| match choice {
            Move::Lay(placement) => view.table().neighbours(placement.cell),
            _ => 4,
        };
        let tries = (0..if picky { 30 } else { 1 }).map(|_| game.random_move(view, &mut rng));
        let mut choice = tries.max_by_key(snugness).unwrap();
        for (rare, odds) in [(Move::Quit, 250), (Move::Pass, 8)] {
            if moves.contains(&rare) && rng.below(odds) == 0 {
                choice = rare;
            }
        }
        if let Move::Lay(_) = choice
            && view.stage() == Stage::Place
        {
            placements += moves.iter().filter(|m| matches!(m, Move::Lay(_))).count() as u32;
        }
        game.play(&mut state, choice);
        referee.play(choice);
    }
    panic!("the game did not end");
}

fn rules() -> impl Strategy<Value = String> {
    let when = || prop::sample::select(vec!["any-time", "own-turn"]);
    let counts = (1..8_u8, 0..12_u8, 0..12_u8, 0..5_u8);
    (when(), when(), any::<bool>(), counts, 0..9_u8).prop_map(|(free, quit, pass, counts, bonus)| {
        let (hand, wolves, hunters, copies) = counts;
        format!(
            "interrupts={free} quit_when={quit} may_pass={pass} hand_size={hand} wolves={wolves} \
             hunters={hunters} copies.t37={copies} quit_bonus={bonus},2,0,1 head_start=0,{bonus}"
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_referee_agrees_under_any_settings(
        set in prop::sample::select(vec!["wooly", "woody"]),
        players in 2..=4_usize,
        rules in rules(),
        seed: u64,
        picky: bool,
    ) {
        check_game(&game(set, players, &rules), Seed::new(seed), picky);
    }
}

#[test]
fn the_referee_agrees_under_the_published_rules() {
    for (set, players) in ["wooly", "woody"].into_iter().flat_map(|set| [2, 3, 4].map(|n| (set, n)))
    {
        let game = game(set, players, "");
        (0..4).for_each(|seed| check_game(&game, Seed::new(seed).child(players as u64), seed > 0));
    }
}

#[test]
fn the_referee_agrees_with_a_full_bag_on_the_portable_path() {
    let mut game = game("woody", 4, "wolves=30 hunters=30 hand_size=30");
    game.cpu = Cpu::PORTABLE;
    check_game(&game, Seed::new(1), false);
}
