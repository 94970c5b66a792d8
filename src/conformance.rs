//! What the runner and the search assume of every game, checked on each.

use std::collections::BTreeSet;
use std::path::Path;

use crate::carcassonne::Carcassonne;
use crate::chance::{Rng, Seed};
use crate::game::notation::{Heading, Notation};
use crate::game::testing::{play_on, read_back, record, setup, words};
use crate::game::{Configurable, Event, Game, Next, Outcome, Seat, Setup, Tallied, legal_moves};
use crate::wooly::Wooly;

const GAMES: u64 = 3;

/// Plays random moves to the end, and calls `visit` with each position and the event that follows.
fn play_out<G: Game>(
    game: &G,
    state: &mut G::State,
    seed: Seed,
    visit: impl FnMut(&G::State, Event<G>),
) -> Outcome {
    let mut rng = seed.named("moves").rng();
    let random = |state: &G::State, seat| game.random_move(game.view(state, seat), &mut rng);
    play_on(game, state, seed, random, visit);
    game.outcome(state)
}

/// The events and the outcome of a random game from `state`, as text.
fn story<G: Game>(game: &G, state: &mut G::State, seed: Seed) -> (Vec<String>, Outcome) {
    let mut events = Vec::new();
    let outcome = play_out(game, state, seed, |_, event| events.push(event));
    (words(&events), outcome)
}

/// Calls `check` with about one in `every` of the decisions of a few games.
fn at_decisions<G: Game>(game: &G, every: u32, mut check: impl FnMut(&G::State, Seat, &mut Rng)) {
    let mut rng = Seed::new(99).rng();
    let mut checked = 0;
    for seed in 0..GAMES {
        play_out(game, &mut game.start().clone(), Seed::new(seed), |state, _| {
            if let (Next::Move(seat), 0) = (game.next(state), rng.below(every)) {
                check(state, seat, &mut rng);
                checked += 1;
            }
        });
    }
    assert!(checked > 0);
}

fn moves<G: Game>(game: &G, state: &G::State, seat: Seat) -> Vec<G::Move> {
    legal_moves(game, game.view(state, seat))
}

/// A state full of another game's leftovers, as a search's scratch state is.
fn used_state<G: Game>(game: &G) -> G::State {
    let mut state = game.start().clone();
    play_out(game, &mut state, Seed::new(1000), |_, _| {});
    state
}

fn listed_moves_are_distinct_and_hold_the_random_move<G: Game>(game: &G) {
    let mut listed = Vec::new();
    at_decisions(game, 3, |state, seat, rng| {
        game.moves(game.view(state, seat), &mut listed);
        assert!((0..listed.len()).all(|at| !listed[..at].contains(&listed[at])), "{listed:?}");
        assert!((0..8).all(|_| listed.contains(&game.random_move(game.view(state, seat), rng))));
    });
}

/// Each game's referee shows that the list is exact; this shows that play can go on from it.
fn every_listed_move_leads_to_a_game_that_ends<G: Game>(game: &G) {
    at_decisions(game, 60, |state, seat, rng| {
        for choice in moves(game, state, seat) {
            let mut branch = state.clone();
            game.play(&mut branch, choice);
            let outcome = play_out(game, &mut branch, rng.seed(), |_, _| {});
            let top = Seat::all(game.players()).map(|seat| outcome.scores[seat]).max();
            assert!(!outcome.winners.is_empty());
            assert!(outcome.winners.iter().all(|seat| Some(outcome.scores[seat]) == top));
        }
    });
}

/// A sample of a sample must be the same as a sample of the truth, or a secret has shown.
fn samples_keep_the_view<G: Game>(game: &G) {
    let mut sample = used_state(game);
    let mut again = used_state(game);
    let mut direct = used_state(game);
    at_decisions(game, 30, |state, mover, rng| {
        for viewer in Seat::all(game.players()) {
            game.sample(game.view(state, viewer), rng, &mut sample);
            assert_eq!(game.next(&sample), Next::Move(mover));
            assert_eq!(moves(game, &sample, viewer), moves(game, state, viewer));
            let seed = rng.seed();
            game.sample(game.view(&sample, viewer), &mut seed.rng(), &mut again);
            game.sample(game.view(state, viewer), &mut seed.rng(), &mut direct);
            assert_eq!(story(game, &mut again, seed), story(game, &mut direct, seed));
        }
    });
}

fn samples_vary_exactly_when_a_draw_was_hidden<G: Game>(game: &G) {
    let mut state = game.start().clone();
    let mut sample = used_state(game);
    let deal = game.deal(&state, Seed::new(1));
    let mut rng = Seed::new(2).rng();
    let mut hidden = false;
    while game.next(&state) == Next::Draw {
        let draw = game.dealt(&state, &deal);
        hidden |= !game.sees(&state, draw, Seat::FIRST);
        game.resolve(&mut state, draw);
    }
    let [one, other] = [(); 2].map(|()| {
        game.sample(game.view(&state, Seat::FIRST), &mut rng, &mut sample);
        story(game, &mut sample, Seed::new(3))
    });
    assert_eq!(one != other, hidden);
}

fn a_deal_from_mid_game_continues_it_and_follows_its_seed<G: Game>(game: &G) {
    let mut differing = 0;
    at_decisions(game, 30, |state, _, rng| {
        let seed = rng.seed();
        let [one, same, other] =
            [seed, seed, rng.seed()].map(|s| story(game, &mut state.clone(), s));
        assert_eq!(one, same);
        differing += usize::from(one != other);
    });
    assert!(differing > 0);
}

fn copies_play_alike<G: Game>(game: &G) {
    let mut copy = used_state(game);
    at_decisions(game, 30, |state, _, rng| {
        let seed = rng.seed();
        copy.clone_from(state);
        assert_eq!(story(game, &mut copy, seed), story(game, &mut state.clone(), seed));
    });
}

fn events_rebuild_the_game_and_sources_add_up<G: Tallied>(game: &G) {
    for seed in 0..GAMES {
        let mut events = Vec::new();
        let mut replay = game.start().clone();
        let outcome = play_out(game, &mut replay.clone(), Seed::new(seed), |_, e| events.push(e));
        events.into_iter().for_each(|event| event.apply(game, &mut replay));
        assert_eq!((game.next(&replay), game.outcome(&replay)), (Next::Over, outcome));
        for seat in Seat::all(game.players()) {
            let points = (0..game.sources().len()).map(|source| game.points(&replay, seat, source));
            assert_eq!(points.sum::<i32>(), outcome.scores[seat]);
        }
        assert!(game.placements(&replay) > game.turns(&replay));
    }
}

/// Copies of a tile need not keep their identity, so the events are compared as they are written.
fn records_round_trip_wherever_they_stop<G: Notation>(game: &G) {
    let rebuilt: G = Heading::new(game, game.sets(), Path::new("")).build(Path::new("")).unwrap();
    for seed in 0..GAMES {
        let mut events = Vec::new();
        play_out(game, &mut game.start().clone(), Seed::new(seed), |_, event| events.push(event));
        for stop in (0..=events.len()).rev().step_by(17) {
            let line = record(game, &events[..stop]);
            let read = read_back(&rebuilt, &line);
            assert_eq!((read.len(), record(game, &read)), (stop, line));
        }
    }
}

/// An outside bot answers with one of these objects.
fn different_moves_have_different_json<G: Notation>(game: &G) {
    at_decisions(game, 10, |state, seat, _| {
        let view = game.view(state, seat);
        let moves = moves(game, state, seat);
        let texts = moves.iter().map(|&choice| game.move_json(view, choice).to_string());
        assert_eq!(texts.collect::<BTreeSet<_>>().len(), moves.len());
    });
}

fn conforms<G: Notation + Tallied>(sets: &[&str], players: usize, rules: &[&str], paired: bool) {
    let game =
        &G::build(&Setup { pair_decks: paired, ..setup::<G>(sets, players, rules) }).unwrap();
    listed_moves_are_distinct_and_hold_the_random_move(game);
    every_listed_move_leads_to_a_game_that_ends(game);
    samples_keep_the_view(game);
    samples_vary_exactly_when_a_draw_was_hidden(game);
    a_deal_from_mid_game_continues_it_and_follows_its_seed(game);
    copies_play_alike(game);
    events_rebuild_the_game_and_sources_add_up(game);
    records_round_trip_wherever_they_stop(game);
    different_moves_have_different_json(game);
}

#[test]
fn carcassonne_conforms() {
    conforms::<Carcassonne>(Carcassonne::DEFAULT_SETS, 2, &[], false);
    conforms::<Carcassonne>(&["base"], 5, &["farmers=false"], true);
}

#[test]
fn carcassonne_conforms_with_every_expansion() {
    let sets = Carcassonne::SETS.iter().map(|set| set.0);
    let sets =
        sets.filter(|set| !["hills-and-sheep", "inns-and-cathedrals", "river-2014"].contains(set));
    let sets: Vec<_> = sets.collect();
    conforms::<Carcassonne>(&sets, 3, &["copies.bend=1", "copies.straight=1"], false);
}

#[test]
fn wooly_bully_conforms() {
    conforms::<Wooly>(Wooly::DEFAULT_SETS, 2, &[], false);
    conforms::<Wooly>(&["woody"], 4, &["hand_size=1", "wolves=9", "quit_when=any-time"], true);
}
