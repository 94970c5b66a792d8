//! A draft as the page is sent it. `page/types.js` describes the keys, of which `picture`,
//! `pictures` and `symbols` hold markup.

use serde_json::{Value, json};

use super::Draft;
use super::form::{Edit, FaceForm, Row};
use crate::game::{Configurable, SetSource};
use crate::games::with_game;
use crate::input::{InputError, plain};
use crate::viewer::{Cards, Key, Pictured};
use crate::words::capital;

/// The first fault of a changed file, without its line or advice on what to type there.
pub(super) fn refusal(fault: &InputError) -> String {
    let cause = fault.first_cause().split(". No flat tile").next().unwrap_or_default();
    plain(&format!("That cannot be: {cause}."))
}

impl Draft {
    pub(in crate::play) fn json(&self) -> Value {
        let set = SetSource { file: self.document.file(), built_in: false };
        let Cards { cards, symbols, .. } =
            with_game!(self.kind, G => G::cards(&set)).expect("a draft is a valid set");
        let pictures = |tile| cards.iter().filter(move |card| card.tile == Some(tile));
        let entry = |(place, tile): (usize, &super::Entry)| {
            json!({
                "id": plain(tile.id()),
                "count": tile.count(),
                "isConfirmed": tile.is_confirmed(),
                "isDrawn": self.is_drawn(tile),
                "pictures": pictures(place).map(|card| card.svg.0.as_str()).collect::<Value>(),
            })
        };
        let mut buttons = 0..;
        let mut edits = |edits: Vec<Edit>| -> Value {
            let json = |(Edit { label, is_on, is_rare, picture, .. }, button): (Edit, usize)| {
                json!({
                    "button": button, "label": plain(&label), "isOn": is_on, "isRare": is_rare,
                    "picture": picture.map(|picture| picture.0),
                })
            };
            edits.into_iter().zip(&mut buttons).map(json).collect()
        };
        let face = |FaceForm { name, sides, rows, .. }| {
            let sides = sides.map(&mut edits);
            let row = |row: Row| json!({ "label": plain(&row.label), "edits": edits(row.edits) });
            let rows: Value = rows.into_iter().map(row).collect();
            json!({ "name": capital(name), "sides": sides, "rows": rows })
        };
        let (game, key) = with_game!(self.kind, G => (G::NAME, Key::new::<G>(symbols)));
        json!({
            "game": game,
            "set": self.location(),
            "name": plain(self.name()),
            "file": plain(&self.file.path().display().to_string()),
            "isSaved": self.is_saved,
            "failure": self.file.failure(),
            "text": self.document.text(),
            "isMending": self.drawn.is_some(),
            "canUndo": !self.earlier.is_empty(),
            "symbols": key.symbols().0,
            "tiles": self.document.tiles.iter().enumerate().map(entry).collect::<Value>(),
            "tile": self.tile,
            "faces": self.forms().into_iter().map(face).collect::<Value>(),
        })
    }
}
