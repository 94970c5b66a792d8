//! A turn allocates nothing. This is a binary of its own because it replaces the allocator.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use bellwether::carcassonne::Carcassonne;
use bellwether::{Game, Next, Seed};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: the system allocator does all the work, and the counter does not allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's guarantees are passed on unchanged.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn dealing_copying_and_playing_allocate_nothing() {
    let with = |edition| vec!["base", "river", "abbot", edition];
    let others = [
        "traders-and-builders",
        "princess-and-dragon",
        "under-the-big-top",
        "tower",
        "barn",
        "bridges-castles",
    ];
    let every = |edition, inns| [&with(edition)[..], &[inns], &others].concat();
    for sets in [
        vec!["base"],
        with("sheep-and-shepherds"),
        with("hills-and-sheep"),
        every("sheep-and-shepherds", "inns-and-cathedrals-2025"),
        every("hills-and-sheep", "inns-and-cathedrals"),
    ] {
        let at_start = ALLOCATIONS.get();
        let game = Carcassonne::new(&sets, 6).unwrap();
        let mut state = game.start().clone();
        let mut moves = Vec::with_capacity(2048);
        let before = ALLOCATIONS.get();
        assert!(before > at_start, "the counter works");
        for seed in (0..100).map(Seed::new) {
            state.clone_from(game.start());
            let deal = game.deal(&state, seed);
            let mut rng = seed.rng();
            loop {
                match game.next(&state) {
                    Next::Move(_) => {
                        game.moves(&state, &mut moves);
                        let choice = game.random_move(&state, &mut rng);
                        game.play(&mut state, choice);
                    }
                    Next::Draw => {
                        let draw = game.dealt(&state, &deal);
                        game.resolve(&mut state, draw);
                    }
                    Next::Over => break,
                }
            }
        }
        assert_eq!(ALLOCATIONS.get(), before);
    }
}
