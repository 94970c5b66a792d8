//! Scenarios with the expansions: their rulings, and what no game scored by others shows.

mod abbot;
mod big_top;
mod bridges;
mod castles;
mod dragon;
mod dragon_tiles;
mod inns_and_traders;
mod loader;
mod records;
mod shepherds;
mod tower;
mod view;

use super::table::{BLUE, GREEN, RED, Table, props};
use super::{marked_tiles, with_tiles};
use crate::grid::Cell;

const SHEEP_2025: &str = "sheep-and-shepherds";
const SHEEP_2014: &str = "hills-and-sheep";
const DRAGON: &str = "princess-and-dragon";
const TRADERS: &str = "traders-and-builders";
const CASTLES: &str = "bridges-castles";

/// Three players, with tiles that have one mark of an expansion too. The dragon walks one step.
fn table(sets: &[&str]) -> Table {
    table_for(3, sets, &["dragon_steps=1"])
}

fn table_for(players: usize, sets: &[&str], rules: &[&str]) -> Table {
    const WINE_CAP: &str = "[[tile]]\nid = 'wine-cap'\ncount = 1\nedges = 'CFFF'\n\
        cities = [{ edges = ['N'], goods = 'wine' }]";
    let pairs = ["volcano", "dragon", "portal", "tower", "acrobats"].map(|mark| (mark, 2));
    let tiles = props() + &marked_tiles(&pairs) + &marked_tiles(&[("circus", 4)]) + WINE_CAP;
    Table::of(&with_tiles(&[&["base"], sets].concat(), players, rules, &tiles))
}

fn cell(x: i32, y: i32) -> Cell {
    Cell::new(x, y).unwrap()
}

impl Table {
    /// Green lays [0,-2] and [0,-3], and sends the dragon to [0,-1].
    fn dragon_goes_south_of_the_start(&mut self) -> &mut Self {
        self.by(GREEN).lay("volcano", [0, -2], 0);
        self.by(GREEN).lay("dragon", [0, -3], 0).no_figure().say("N").done()
    }

    /// Green lays a plain field in `at`, so that Red's turn begins.
    fn round_to_red(&mut self, at: [i32; 2]) -> &mut Self {
        self.by(GREEN).lay("plain", at, 0).done()
    }

    /// Green lays a plain field in `at` as the last tile of the game.
    fn end_with(&mut self, at: [i32; 2]) -> &mut Self {
        self.by(GREEN).last().lay("plain", at, 0).done()
    }

    /// Red's castle in [0,0] and [0,1], with its meeple on the second.
    fn red_castle(&mut self) -> &mut Self {
        self.by(RED).lay("cap", [0, 1], 2).put("meeple city:S").say("city:S")
    }

    /// Blue ends the start tile's road on both sides, which makes it worth 3.
    fn finish_the_road(&mut self) -> &mut Self {
        self.by(BLUE).lay("monastery-road", [-1, 0], 3);
        self.by(BLUE).lay("monastery-road", [1, 0], 1).done()
    }
}
