//! Their random numbers, and the tiles and tokens that those pick.

use std::collections::VecDeque;

use super::setup::Tile;
use crate::carcassonne::bag::{Token, Tokens, WOLF};
use crate::carcassonne::deck::{KindId, Layer};
use crate::carcassonne::notation::Unwritten;
use crate::carcassonne::{Carcassonne, State};
use crate::game::{Game, Seat};

/// A number from 0 up to 1, whose low bits also give the next.
#[derive(Clone, Copy)]
pub(super) struct Luck(f64);

impl Luck {
    pub(super) fn new(number: f64) -> Result<Self, String> {
        let fault = || format!("a random number must be from 0 up to 1, not {number}");
        (0.0..1.0).contains(&number).then_some(Self(number)).ok_or_else(fault)
    }

    /// One of so many `choices`, if there are any.
    pub(super) fn pick(&mut self, choices: usize) -> Option<usize> {
        const MODULUS: u64 = 1 << 48;
        let place = (self.0 * choices as f64) as usize;
        let next = (self.0.to_bits() % MODULUS).wrapping_mul(25_214_903_917).wrapping_add(11);
        self.0 = (next % MODULUS) as f64 / MODULUS as f64;
        (place < choices).then_some(place)
    }

    /// They list a bag in rising order, with the wolves last.
    pub(super) fn token(&mut self, bag: &Tokens) -> Option<Token> {
        let place = self.pick(bag.len() as usize)? as u32;
        Some(bag.nth((place + u32::from(bag.count(WOLF))) % bag.len()))
    }
}

pub(super) struct Pile<'a> {
    game: &'a Carcassonne,
    /// In the order in which they list them for a pick.
    tiles: Vec<Tile>,
    /// The ids that are drawn first.
    order: VecDeque<&'a str>,
    /// So many are under hills. They never say which, and go on picking from all.
    hidden: usize,
    pub(super) has_dragon: bool,
}

/// One printing has had two names.
pub(super) fn tile_id(given: &str) -> String {
    given.replacen("under-the-big-top-c1/", "ubtc1/", 1)
}

impl<'a> Pile<'a> {
    pub(super) fn new(
        game: &'a Carcassonne,
        mut tiles: Vec<Tile>,
        order: VecDeque<&'a str>,
    ) -> Self {
        tiles.sort_by_key(|(row, kind)| (game.deck.kind(*kind).layer == Layer::Dragon, &row.id));
        Self { game, tiles, order, hidden: 0, has_dragon: false }
    }

    fn layer(&self, (_, kind): &Tile) -> Layer {
        let layer = self.game.deck.kind(*kind).layer;
        if self.has_dragon { layer.max(Layer::Land) } else { layer }
    }

    /// The places of those that a pick is made from.
    fn live(&self) -> Vec<usize> {
        let top = self.tiles.iter().map(|tile| self.layer(tile)).max().max(Some(Layer::Land));
        (0..self.tiles.len()).filter(|&place| Some(self.layer(&self.tiles[place])) == top).collect()
    }

    fn is_empty(&self) -> bool {
        self.tiles.iter().filter(|tile| self.layer(tile) != Layer::Dragon).count() <= self.hidden
    }

    pub(super) fn draw(&mut self, luck: &mut Luck) -> Result<Option<Tile>, String> {
        if self.is_empty() {
            return Ok(None);
        }
        let place = match self.order.pop_front().map(tile_id) {
            Some(id) => {
                let place = self.tiles.iter().position(|(row, _)| row.id == id);
                Some(place.ok_or(format!("`drawOrder` has `{id}`, which is not in the pile"))?)
            }
            None => {
                let live = self.live();
                luck.pick(live.len()).map(|place| live[place])
            }
        };
        Ok(place.map(|place| self.tiles.remove(place)))
    }

    /// Says whether there was a tile to go under a hill.
    pub(super) fn hide(&mut self) -> bool {
        let has_one = !self.is_empty();
        self.hidden += usize::from(has_one);
        has_one
    }

    /// Those never drawn, the dragon's last.
    pub(super) fn undrawn(&self) -> impl Iterator<Item = KindId> {
        self.tiles.iter().map(|(_, kind)| *kind)
    }
}

/// The random number of each draw for a flock, and whether its shepherd was already out.
#[derive(Default)]
pub(super) struct Sheep(pub(super) VecDeque<(Luck, bool)>);

impl Unwritten for Sheep {
    fn has_token(&self) -> bool {
        !self.0.is_empty()
    }

    fn token(&mut self, game: &Carcassonne, state: &State) -> Option<Token> {
        let (mut luck, is_growth) = self.0.pop_front()?;
        let mut bag = state.bag;
        // They have herded the other enclosed flocks by now.
        let sharers = state.field_of(state.turn.owner).unwrap_or_default().shepherds();
        for seat in Seat::all(game.players()).filter(|&seat| !sharers.contains(seat)) {
            if let Some(flock) = state.players[seat].flock
                && is_growth
                && state.shepherd_is_enclosed(seat)
            {
                bag.add_all(flock.tokens);
            }
        }
        luck.token(&bag)
    }
}
