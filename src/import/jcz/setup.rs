//! From a save's `setup` to our game, or to the name of what we do not play.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::carcassonne::Carcassonne;
use crate::carcassonne::deck::KindId;
use crate::carcassonne::tiles::Mark;
use crate::game::notation::{Fault, Keys};
use crate::game::{Configurable, MAX_PLAYERS, Setup};
use crate::import::not_played;
use crate::input::Assignment;

/// One of their tiles.
#[derive(Deserialize)]
pub(super) struct Row {
    pub(super) id: String,
    set: String,
    /// The copies in each edition. The first has no gardens.
    first_edition: u16,
    second_edition: u16,
    ours: String,
    /// The quarter turns from our picture to theirs.
    pub(super) offset: u8,
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let rows = csv::Reader::from_reader(&include_bytes!("tiles.csv")[..]).into_deserialize();
    rows.collect::<Result<_, _>>().expect("the table is right")
});

/// A tile of the pile, as they and we know it.
pub(super) type Tile = (&'static Row, KindId);

/// One of our sets. They choose tiles and rules apart, and we together.
struct Set {
    ours: &'static str,
    theirs: &'static [&'static str],
    /// Their elements that our set always brings.
    figures: &'static [&'static str],
    /// Those that its tiles bring.
    marks: &'static [&'static str],
}

const fn set(
    ours: &'static str,
    theirs: &'static [&'static str],
    figures: &'static [&'static str],
    marks: &'static [&'static str],
) -> Set {
    Set { ours, theirs, figures, marks }
}

const BASE: &str = "basic";
const RIVER: &str = "river/1";
const INNS: &str = "inns-and-cathedrals";
const BRIDGES: &str = "bridges-castles-and-bazaars";
const SETS: [Set; 11] = [
    set("base", &[BASE], &[], &[]),
    set("river-2014", &[RIVER], &[], &[]),
    set("abbot", &[], &["abbot"], &[]),
    set("hills-and-sheep", &["hills-and-sheep"], &["shepherd"], &["hill", "vineyard"]),
    set(INNS, &[INNS], &["big-follower"], &["inn", "cathedral"]),
    set("traders-and-builders", &["traders-and-builders"], &["builder", "pig"], &["traders"]),
    set(
        "princess-and-dragon",
        &["princess-and-dragon"],
        &["fairy"],
        &["dragon", "princess", "portal"],
    ),
    set("tower", &["tower"], &["tower"], &[]),
    set(
        "under-the-big-top",
        &["under-the-big-top", "under-the-big-top-c1"],
        &["ringmaster"],
        &["big-top", "acrobats"],
    ),
    set("barn", &[], &["barn"], &[]),
    set("bridges-castles", &[BRIDGES], &[], &[]),
];
/// Elements that are rules of ours, or that bear on none of our tiles.
const OTHER_ELEMENTS: [&str; 6] =
    ["small-follower", "farmers", "garden", "bridge", "castle", "pig-herd"];
/// A rule, the element that it bears on, and the one value that we play.
const VARIANTS: [[&str; 3]; 6] = [
    ["princess-action", "princess", "may"],
    ["fairy-placement", "fairy", "next-follower"],
    ["dragon-move", "dragon", "before-scoring"],
    ["barn-placement", "barn", "not-occupied"],
    ["hill-tiebreaker", "hill", "at-least-one-follower"],
    ["vineyards-for-garden", "vineyard", "false"],
];
const MAX_COPIES_OF_A_SET: u16 = 4;

/// One entry of `sets`.
struct Tiles<'a> {
    set: &'a str,
    is_first_edition: bool,
    copies: u16,
}

struct Choices<'a> {
    tiles: Vec<Tiles<'a>>,
    /// A key that is there is on, whatever its value.
    elements: Map<String, Value>,
    rules: Map<String, Value>,
}

/// The game, and its pile without the first tile.
pub(super) fn game(setup: Keys<'_>, players: usize) -> Result<(Carcassonne, Vec<Tile>), Fault> {
    let sets: BTreeMap<&str, u16> = setup.need("sets")?;
    let tiles = sets.into_iter().filter(|&(_, copies)| copies > 0).map(|(id, copies)| {
        let (set, edition) = id.split_once(':').unwrap_or((id, "2"));
        let set = if ["1", "2"].contains(&edition) { set } else { id };
        Tiles { set, is_first_edition: edition == "1", copies }
    });
    let choices = Choices {
        tiles: tiles.collect(),
        elements: setup.need("elements")?,
        rules: setup.get("rules")?.unwrap_or_default(),
    };
    let mut foreign = choices.foreign();
    if foreign.is_empty() {
        foreign = choices.taken_apart();
    }
    if !(2..=MAX_PLAYERS).contains(&players) {
        foreign.push(format!("{players} player{}", if players == 1 { "" } else { "s" }));
    }
    let first = if choices.has_tiles(RIVER) { "RI/s" } else { "BA/RCr" };
    let start = json!([{ "tile": first, "x": 0, "y": 0, "rotation": 0 }]);
    if foreign.is_empty() && setup.value("start").is_some_and(|given| *given != start) {
        foreign.push(format!("another `start` than the tile {first}"));
    }
    if !foreign.is_empty() {
        return Err(not_played(&crate::words::list(&foreign)).into());
    }
    choices.build(first, players)
}

impl Choices<'_> {
    fn has(&self, element: &str) -> bool {
        self.elements.contains_key(element)
    }

    fn has_tiles(&self, set: &str) -> bool {
        self.tiles.iter().any(|tiles| tiles.set == set)
    }

    fn has_tiles_of(&self, set: &Set) -> bool {
        set.theirs.iter().any(|set| self.has_tiles(set))
    }

    fn in_play(&self) -> impl Iterator<Item = &'static Set> {
        SETS.iter().filter(|set| {
            let stocks: &[&str] = if set.theirs == [BRIDGES] { &["bridge", "castle"] } else { &[] };
            self.has_tiles_of(set)
                || set.figures.iter().chain(stocks).any(|element| self.has(element))
        })
    }

    /// A rule's value as text, if it is set.
    fn rule(&self, key: &str) -> Option<String> {
        self.rules.get(key).map(|value| value.as_str().map_or(value.to_string(), str::to_owned))
    }

    /// The sets, figures and variants that we do not have.
    fn foreign(&self) -> Vec<String> {
        let mut foreign = Vec::new();
        for &Tiles { set, copies, .. } in &self.tiles {
            if !SETS.iter().any(|known| known.theirs.contains(&set)) {
                foreign.push(format!("the set `{set}`"));
            } else if copies > if set == RIVER { 1 } else { MAX_COPIES_OF_A_SET } {
                foreign.push(format!("{copies} copies of `{set}`"));
            }
        }
        for (element, value) in &self.elements {
            let ours = SETS.iter().flat_map(|set| [set.figures, set.marks]).flatten();
            if !ours.chain(&OTHER_ELEMENTS).any(|known| known == element) {
                foreign.push(format!("`{element}`"));
            } else if value.as_u64().is_some_and(|count| count != 1) && element != "small-follower"
            {
                foreign.push(format!("{value} of `{element}`"));
            }
        }
        for [rule, element, ours] in VARIANTS {
            let other = self.rule(rule).filter(|value| value != ours && self.has(element));
            foreign.extend(other.map(|value| format!("the variant `{rule}: {value}`")));
        }
        foreign
    }

    /// What they have without something that always comes with it here.
    fn taken_apart(&self) -> Vec<String> {
        let mut faults = Vec::new();
        if !self.has_tiles(BASE) {
            faults.push(format!("no `{BASE}` tiles"));
        }
        for set in self.in_play() {
            let marks = if self.has_tiles_of(set) { set.marks } else { &[] };
            let missing = set.figures.iter().chain(marks).filter(|element| !self.has(element));
            faults.extend(missing.map(|element| format!("{} without `{element}`", set.ours)));
        }
        let inns_count = self.in_play().any(|set| set.ours == INNS);
        if self.has_tiles(BRIDGES) && self.has("inn") != inns_count {
            faults.push(format!("`{BRIDGES}` with only one of `inn` and `big-follower`"));
        }
        faults
    }

    fn our_rules(&self) -> Result<Vec<(String, toml::Value)>, String> {
        let meeples: Option<u8> = Keys::open(&json!(self.elements))?.get("small-follower")?;
        let mut rules =
            vec![("meeples", meeples.unwrap_or(0).into()), ("farmers", self.has("farmers").into())];
        if self.rule("tiny-city-scoring").is_some_and(|points| points == "2") {
            rules.push(("small_city_points", 2.into()));
        }
        if self.rule("inn-and-cathedral-final-scoring").is_some_and(|rule| rule == "ignore") {
            rules.extend([("inn_end_points", 1.into()), ("cathedral_end_points", 1.into())]);
        }
        if self.in_play().any(|set| set.theirs == [BRIDGES]) {
            let stocks = [("bridge", "bridges"), ("castle", "castles")].into_iter();
            let missing = stocks.filter(|(element, _)| !self.has(element));
            rules.extend(missing.map(|(_, rule)| (rule, vec![0].into())));
        }
        Ok(rules.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
    }

    /// Every tile but the `first`, with our id.
    fn pile(&self, first: &str) -> Vec<(&'static Row, String)> {
        let mut pile = Vec::new();
        for tiles in &self.tiles {
            for row in ROWS.iter().filter(|row| row.set == tiles.set) {
                let each =
                    if tiles.is_first_edition { row.first_edition } else { row.second_edition };
                // Without an abbot a garden is only a picture, so our copy with one stands in.
                let has_stand_in =
                    row.set == BASE && each > row.second_edition && !self.has("abbot");
                let id = |copy| {
                    let is_stand_in = has_stand_in && copy % each == 0;
                    row.ours.clone() + if is_stand_in { "-garden" } else { "" }
                };
                pile.extend((0..each * tiles.copies).map(|copy| (row, id(copy))));
            }
        }
        let laid = pile.iter().position(|(row, _)| row.id == first);
        pile.remove(laid.expect("its set is in play"));
        pile
    }

    fn build(&self, first: &str, players: usize) -> Result<(Carcassonne, Vec<Tile>), Fault> {
        let sets: Vec<&str> = self.in_play().map(|set| set.ours).collect();
        let mut setup = Setup::new::<Carcassonne>(&sets, Path::new(""), players)?;
        let pile = self.pile(first);
        let mut rules = self.our_rules()?;
        let mut counts = BTreeMap::new();
        let of_ours = |row: &&Row| self.in_play().any(|set| set.theirs.contains(&row.set.as_str()));
        counts.extend(ROWS.iter().filter(of_ours).map(|row| (row.ours.as_str(), 0)));
        counts.remove("r14-source");
        pile.iter().for_each(|(_, id)| *counts.entry(id).or_default() += 1);
        rules.extend(counts.iter().map(|(id, &count)| (format!("copies.{id}"), count.into())));
        let assigned = |(key, value): (String, _)| Assignment::new(&key, value, "in `setup`");
        setup.rules = rules.into_iter().map(assigned).collect();
        let game = Carcassonne::build(&setup)?;
        let pile = pile.into_iter().map(|(row, id)| Ok((row, game.tile_named(&id)?)));
        let pile = pile.collect::<Result<Vec<Tile>, String>>()?;
        let has_false_garden = |(row, kind): &&Tile| {
            let is_first = |tiles: &Tiles<'_>| tiles.set == row.set && tiles.is_first_edition;
            let is_bare =
                !self.has("garden") || row.first_edition > 0 && self.tiles.iter().any(is_first);
            is_bare && game.deck.kind(*kind).tile.shape.marks.has(Mark::Garden)
        };
        if let Some((row, _)) = pile.iter().find(has_false_garden).filter(|_| self.has("abbot")) {
            let what = format!("the abbot, and `{}` without its gardens", row.set);
            return Err(not_played(&what).into());
        }
        Ok((game, pile))
    }
}
