//! The tiles that are still to come, and the chance that one fits each empty cell. `unseen.js`
//! shows them.

use std::collections::BTreeMap;

use maud::Markup;
use serde_json::{Value, json};

use super::Names;
use crate::grid::Cell;
use crate::input::plain;

/// A kind of tile. The kinds of a game are numbered from 0.
pub(crate) struct TileKind {
    pub(super) name: String,
    /// Each 100 units square.
    pub(super) faces: Vec<Markup>,
}

#[derive(Default)]
pub(crate) struct Unseen {
    /// By kind.
    pub(super) copies: Vec<u32>,
    /// Those among which the next tile is.
    pub(super) on_top: Vec<u32>,
    /// The tiles that each seat would get if all were dealt in turn, where that says something.
    pub(super) draws: Vec<u32>,
    /// Each empty cell beside a tile, with the unseen kinds that fit it.
    pub(super) gaps: Vec<(Cell, Vec<usize>)>,
}

/// All that holds for a whole game.
pub(crate) fn kinds_json(kinds: Vec<TileKind>, names: &Names) -> Value {
    let kind = |TileKind { name, faces }| {
        let faces: Value = faces.into_iter().map(|face| face.0).collect();
        json!({ "name": plain(&name), "faces": faces })
    };
    json!({ "kinds": kinds.into_iter().map(kind).collect::<Value>(), "names": names.all() })
}

/// Of drawing at least one of the `fitting` among `all`.
fn chance_of_any(fitting: u32, all: u32, draws: u32) -> f64 {
    let misses =
        |drawn: u32| f64::from((all - fitting).saturating_sub(drawn)) / f64::from(all - drawn);
    1.0 - (0..draws.min(all)).map(misses).product::<f64>()
}

/// Only what is sure reads as sure.
fn percent(chance: f64) -> String {
    match (100.0 * chance).round() {
        0.0 if chance > 0.0 => "under 1%".to_owned(),
        100.0 if chance < 1.0 => "over 99%".to_owned(),
        whole => format!("{whole}%"),
    }
}

impl Unseen {
    pub(crate) fn json(&self) -> Value {
        let mut alike = BTreeMap::<&[usize], Vec<[i32; 2]>>::new();
        for (cell, kinds) in &self.gaps {
            alike.entry(kinds).or_default().push([cell.x(), cell.y()]);
        }
        let gap = |(kinds, cells): (&[usize], _)| {
            let chance = |copies: &[u32], draws| {
                let fitting = kinds.iter().map(|&kind| copies[kind]).sum();
                percent(chance_of_any(fitting, copies.iter().sum(), draws))
            };
            let seats: Value =
                self.draws.iter().map(|&draws| chance(&self.copies, draws)).collect();
            json!({ "cells": cells, "kinds": kinds, "next": chance(&self.on_top, 1), "seats": seats })
        };
        json!({ "copies": self.copies, "gaps": alike.into_iter().map(gap).collect::<Value>() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chance_is_that_of_drawing_without_putting_back() {
        for (fitting, all, draws, expected) in [
            (1, 10, 5, "50%"),
            (2, 4, 2, "83%"),
            (2, 4, 3, "100%"),
            (0, 4, 4, "0%"),
            (3, 4, 0, "0%"),
            (1, 300, 1, "under 1%"),
            (20, 60, 30, "over 99%"),
        ] {
            assert_eq!(percent(chance_of_any(fitting, all, draws)), expected, "{fitting} of {all}");
        }
    }
}
