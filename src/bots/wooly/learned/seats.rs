//! The players as the viewer knows them, with draws that are still to come counted as made.

use crate::bots::branchless::at_least;
use crate::game::{BySeat, Game, Seat};
use crate::wooly::{Colour, TileSet, View, Wooly};

/// With more tiles that would do, a hand is no likelier to hold one.
const PLENTY: usize = 32;

#[derive(Clone, Copy, Default)]
pub(super) struct Player {
    pub(super) is_playing: bool,
    pub(super) has_shepherd: bool,
    /// Nothing for one who has quit.
    pub(super) tiles: f32,
    pub(super) turns: f32,
    /// The turns that others take before its next.
    pub(super) wait: f32,
    /// Its head start, and its bonus if it has quit.
    pub(super) fixed: f32,
    pub(super) colours: [f32; 4],
    /// The tiles that it is known to hold.
    pub(super) known: TileSet,
    /// By a number of unseen tiles, the chance that it holds one of them.
    holding: [f32; PLENTY],
}

pub(super) struct Seats {
    pub(super) players: BySeat<Player>,
    pub(super) unseen: TileSet,
    pub(super) bag: f32,
    /// By colour, its likeliest owner and the chance that anyone owns it.
    pub(super) owners: [(Seat, f32); 4],
    /// The rival who moves next, or the viewer if there is none.
    pub(super) next: Seat,
}

impl Seats {
    /// Those of the viewer's tiles that are not in `known` count as unseen.
    #[inline(always)]
    pub(super) fn new(game: &Wooly, view: View, known: TileSet) -> Self {
        let own = view.seat();
        let known = view.held() & known;
        let chances = view.colour_chances();
        let unseen = view.unseen() | (view.held() - known);
        let owed = view.owed();
        let bag = (view.bag_size() - owed) as f32;
        let mut seats =
            Self { players: BySeat::default(), unseen, bag, owners: [(own, 0.0); 4], next: own };
        let mut seat = own;
        let mut wait = 0.0;
        let mut likeliest = [0.0; 4];
        for _ in view.seats() {
            seat = seat.next(game.players());
            let player = &mut seats.players[seat];
            player.fixed = (game.head_start(seat) + view.bonus(game, seat)) as f32;
            player.colours = chances[seat];
            for colour in Colour::ALL.map(Colour::index) {
                seats.owners[colour].1 += chances[seat][colour];
                if chances[seat][colour] > likeliest[colour] {
                    seats.owners[colour].0 = seat;
                    likeliest[colour] = chances[seat][colour];
                }
            }
            if !view.playing().contains(seat) {
                continue;
            }
            if wait == 0.0 {
                seats.next = seat;
            }
            player.is_playing = true;
            player.has_shepherd = !view.has_revealed(seat);
            player.tiles = (view.hand_size(seat) + if seat == own { owed } else { 0 }) as f32;
            player.turns = player.tiles + bag / view.playing().len() as f32;
            player.wait = wait;
            player.known = if seat == own { known } else { TileSet::EMPTY };
            let hidden = player.tiles - player.known.len() as f32;
            let lacks = 1.0 - hidden / unseen.len().max(1) as f32;
            let mut lacks_all = 1.0;
            for holding in &mut player.holding {
                *holding = 1.0 - lacks_all;
                lacks_all *= lacks;
            }
            wait += 1.0;
        }
        seats
    }

    /// The chance that `seat` can play one of `wanted`.
    #[inline(always)]
    pub(super) fn holds(&self, seat: Seat, wanted: TileSet) -> f32 {
        let player = &self.players[seat];
        let by_luck = player.holding[(wanted & self.unseen).len().min(PLENTY - 1)];
        at_least(by_luck, f32::from(!(wanted & player.known).is_empty()))
    }

    /// How many of `wanted` it can be expected to hold.
    #[inline(always)]
    pub(super) fn count(&self, seat: Seat, wanted: TileSet) -> f32 {
        let player = &self.players[seat];
        (wanted & player.known).len() as f32
            + player.holding[1] * (wanted & self.unseen).len() as f32
    }
}
