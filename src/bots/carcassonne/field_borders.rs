//! Where fields border cities. Positions in a row differ by a few tiles, so the list is kept.

use crate::carcassonne::deck::FaceId;
use crate::carcassonne::{Carcassonne, State};
use crate::grid::{Segment, bits};

/// A field and a city that border on one tile.
#[derive(Clone, Copy)]
pub(super) struct FieldBorder {
    pub(super) field: Segment,
    pub(super) city: Segment,
}

#[derive(Default)]
pub(super) struct FieldBorders {
    /// In the order of laying.
    borders: Vec<FieldBorder>,
    /// The tiles that are listed, each with the number of borders before it.
    tiles: Vec<(FaceId, u16)>,
}

impl FieldBorders {
    /// Those of `state`. Segments are numbered as they are laid, so only the faces matter.
    #[inline(always)]
    pub(super) fn of(&mut self, game: &Carcassonne, state: &State) -> &[FieldBorder] {
        let same = self.tiles.iter().zip(&state.laid).map(|(old, new)| old.0 == new.face);
        // Nearly always all are the same, and that test needs no branch for each.
        let all_same = same.clone().fold(true, |all, is_same| all & is_same);
        let kept = if all_same { same.len() } else { same.take_while(|&is_same| is_same).count() };
        if let Some(&(_, before)) = self.tiles.get(kept) {
            self.tiles.truncate(kept);
            self.borders.truncate(before.into());
        }
        for tile in &state.laid[kept..] {
            self.tiles.push((tile.face, self.borders.len() as u16));
            for pair in bits(u64::from_le_bytes(game.deck.face(tile.face).bordered_cities)) {
                let [field, city] = [pair / 8, pair % 8].map(|part| tile.first.part(part as u8));
                self.borders.push(FieldBorder { field, city });
            }
        }
        &self.borders
    }
}
