//! The start of a turn in a game with hands: its draws, its discards and its pick.

use std::collections::VecDeque;

use super::read::Reader;
use super::turn_keys::TURN_KEYS;
use crate::carcassonne::state::Step;
use crate::carcassonne::{Move, TileId};
use crate::game::Seat;
use crate::game::notation::Keys;

/// The keys that a turn without a `tile` may have.
const BEFORE_THE_PICK: [&str; 4] = ["seat", "ransom", "drawn", "discarded"];

impl Reader<'_> {
    /// Says whether the turn goes on to lay a tile. A `pending` one may stop at any draw.
    pub(super) fn take_from_hand(
        &mut self,
        turn: Keys<'_>,
        garden: bool,
        pending: bool,
    ) -> Result<bool, String> {
        let owner = self.state().turn.owner;
        let mut drawn: VecDeque<&str> = turn.get("drawn")?.unwrap_or_default();
        for id in turn.get::<Vec<&str>>("discarded")?.unwrap_or_default() {
            self.fill_hand(&mut drawn)?;
            if self.pick(owner, id, false)? {
                self.discard_fitting(id)?;
            }
        }
        self.fill_hand(&mut drawn)?;
        let has_ended = self.state().turn.owner != owner;
        if let Some(id) = drawn.front() {
            return Err(format!("`drawn` has one tile too many, `{id}`: {}", self.why_no_draw()));
        }
        let goes_on = |key: &&str| !BEFORE_THE_PICK.contains(key) && turn.value(key).is_some();
        if (pending || has_ended) && !TURN_KEYS.iter().any(goes_on) {
            return Ok(false);
        }
        let id = turn.need("tile")?;
        if self.pick(owner, id, garden)? {
            Ok(true)
        } else {
            Err(format!("`{id}` fits nowhere, so it must be discarded"))
        }
    }

    fn fill_hand(&mut self, drawn: &mut VecDeque<&str>) -> Result<(), String> {
        while self.state().turn.step == Step::DrawTile
            && let Some(id) = drawn.pop_front()
        {
            self.draw(id, false)?;
        }
        Ok(())
    }

    fn why_no_draw(&self) -> &'static str {
        let state = self.state();
        if !state.pile.has_a_tile() {
            "the pile has none to draw"
        } else if state.hand(state.turn.owner).len() == usize::from(self.game.rules.hand_size) {
            "the hand is full"
        } else {
            "a river tile is laid as it is drawn"
        }
    }

    /// Says whether the tile fits anywhere.
    fn pick(&mut self, owner: Seat, id: &str, garden: bool) -> Result<bool, String> {
        let game = self.game;
        let state = self.state();
        let kinds = game.tiles_named(id)?;
        let hand = state.hand(owner);
        if state.turn.step == Step::DrawTile {
            return Err(format!(
                "the player holds {} of {} tiles and must draw, but `drawn` has no more",
                hand.len(),
                game.rules.hand_size
            ));
        } else if hand.is_empty() {
            return Err(format!("`{id}` is played, but the player has no tile left"));
        }
        let held = kinds.into_iter().filter(|kind| hand.contains(kind));
        let Some(kind) = self.likeliest(held, garden) else {
            let ids: Vec<_> = hand.iter().map(|&kind| game.tile_id(kind)).collect();
            return Err(format!("`{id}` is not in the player's hand: `{}`", ids.join("`, `")));
        };
        let choice = Move::Pick(TileId(kind));
        if !self.legal_moves().contains(&choice) {
            return Err(format!(
                "`{id}` fits nowhere, so it stays in hand while another tile fits"
            ));
        }
        self.make(choice);
        Ok(self.state().turn.step == Step::Lay)
    }
}
