//! Positions made to order. A land tile's id spells its north, east, south and west sides: `v`
//! village, `f` forest, and `r`, `b`, `y`, `k` for the colours of the first to fourth seat.

use crate::game::{Game, Next, Outcome, Seat, legal_moves};
use crate::grid::Cell;
use crate::wooly::{Colour, Draw, Move, Placement, Stage, State, Tile, View, Wooly};

const LAND: [&str; 12] = [
    "rvvv", "bvvv", "vvrv", "vvbv", "rvrv", "bvbv", "ffrf", "ffbf", "frrr", "ffff", "vrrv", "vvvr",
];
const TERRAINS: [(char, &str); 6] = [
    ('r', "red"),
    ('b', "blue"),
    ('y', "yellow"),
    ('k', "black"),
    ('f', "forest"),
    ('v', "village"),
];

/// Sides of one terrain are joined, and every pasture borders the face's forest.
fn face(spelling: &str) -> String {
    let segments = TERRAINS.iter().filter(|(letter, _)| spelling.contains(*letter));
    let segments = segments.map(|&(letter, terrain)| {
        let sides = "NESW".chars().zip(spelling.chars()).filter(|side| side.1 == letter);
        let sides: String = sides.map(|side| side.0).collect();
        let by_forest = spelling.contains('f') && letter != 'f';
        format!("{{ sides = '{sides}', terrain = '{terrain}', by_forest = {by_forest} }}")
    });
    format!("[{}]", segments.collect::<Vec<_>>().join(", "))
}

pub(crate) fn tile_text(id: &str, kind: &str, count: u8, front: &str, back: &str) -> String {
    let crosses =
        |face: &str| matches!(face.as_bytes(), [n, e, s, w] if n == s && e == w && n != e);
    let as_written = if crosses(front) || crosses(back) { "as_written = true\n" } else { "" };
    let front = face(front);
    let back = face(back);
    format!(
        "[[tile]]\nid = '{id}'\nkind = '{kind}'\ncount = {count}\nfront = {front}\nback = {back}\n{as_written}"
    )
}

/// A file with only the square and the shepherds, 32 lines long.
pub(crate) fn bare_set() -> String {
    let mut text = "name = 'test'\ncolours = ['red', 'blue', 'yellow', 'black']\n".to_owned();
    text += &tile_text("square", "square", 1, "vvvv", "");
    for (letter, name) in &TERRAINS[..4] {
        text += &tile_text(name, "shepherd", 1, &letter.to_string().repeat(4), "");
    }
    text
}

pub(crate) fn at(x: i32, y: i32) -> Cell {
    Cell::new(x, y).unwrap()
}

pub(crate) fn seat(index: usize) -> Seat {
    Seat::new(index).unwrap()
}

pub(crate) struct Scene {
    pub(crate) game: Wooly,
    pub(crate) state: State,
}

impl Scene {
    /// The first turn. Every tile drawn is `vvvv`.
    pub(crate) fn new(players: usize, rules: &str) -> Self {
        let mut text = bare_set() + &tile_text("vvvv", "land", 50, "vvvv", "");
        text.extend(LAND.map(|id| tile_text(id, "land", 4, id, "")));
        text += &tile_text("two-faced", "land", 1, "rvvv", "bbvv");
        text += &tile_text("wolf", "wolf", 4, "ffff", "rrrr");
        text += &tile_text("hunter", "hunter", 4, "ffff", "bbbb");
        let game = super::from_text(&text, players, rules).unwrap();
        let mut scene = Self { state: game.start().clone(), game };
        scene.draw();
        scene
    }

    /// A closed red pen of 2 beside a forest at (0, 2), and a blue one beside another at (2, 2).
    pub(crate) fn with_forests(players: usize, rules: &str) -> Self {
        let mut scene = Self::new(players, rules);
        scene.put(&[("rvvv", 0, 1), ("ffrf", 0, 2), ("vvvv", 1, 0), ("vvvv", 2, 0)]);
        scene.put(&[("bvvv", 2, 1), ("ffbf", 2, 2)]);
        scene
    }

    fn in_bag(&self, id: &str) -> Tile {
        self.state.secrets.bag.iter().find(|&tile| self.game.tile_id(tile) == id).expect(id)
    }

    fn take(&mut self, id: &str) -> Tile {
        let tile = self.in_bag(id);
        self.state.secrets.bag.remove(tile);
        tile
    }

    fn draw(&mut self) -> usize {
        let mut drawn = 0;
        while self.game.next(&self.state) == Next::Draw {
            let drawer = self.state.course.drawer;
            let draw = match self.state.colour(drawer) {
                None => Draw::Colour(Colour::ALL[drawer.index()]),
                Some(_) => Draw::Tile(self.in_bag("vvvv")),
            };
            self.game.resolve(&mut self.state, draw);
            drawn += 1;
        }
        drawn
    }

    /// Puts tiles on the table outside any turn.
    pub(crate) fn put(&mut self, tiles: &[(&str, i32, i32)]) {
        for &(id, x, y) in tiles {
            let tile = self.take(id);
            self.state.table.lay(&self.game.tiles, Placement::front(tile, at(x, y)));
        }
    }

    pub(crate) fn give(&mut self, index: usize, id: &str) -> Tile {
        let tile = self.take(id);
        self.state.secrets.hands[seat(index)].insert(tile);
        tile
    }

    /// Replaces a hand. The old tiles leave the game.
    pub(crate) fn hold(&mut self, index: usize, ids: &[&str]) {
        self.state.secrets.hands[seat(index)] = ids.iter().map(|id| self.take(id)).collect();
    }

    /// Leaves only so many tiles in the bag.
    pub(crate) fn drain_bag(&mut self, left: usize) {
        self.state.secrets.bag = self.state.secrets.bag.iter().take(left).collect();
    }

    pub(crate) fn view(&self) -> View<'_> {
        self.game.view(&self.state, self.state.course.actor)
    }

    /// The seat to move and what it decides.
    pub(crate) fn asked(&self) -> (usize, Stage) {
        (self.view().seat().index(), self.view().stage())
    }

    pub(crate) fn moves(&self) -> Vec<Move> {
        legal_moves(&self.game, self.view())
    }

    pub(crate) fn allows(&self, choice: Move) -> bool {
        self.moves().contains(&choice)
    }

    /// Makes a move that must be legal, and returns the number of tiles drawn for it.
    pub(crate) fn play(&mut self, choice: Move) -> usize {
        assert!(self.allows(choice), "{choice:?} is not among {:?}", self.moves());
        self.game.play(&mut self.state, choice);
        self.draw()
    }

    /// A tile of the seat to move, which is given one if it has none.
    pub(crate) fn held(&mut self, id: &str) -> Tile {
        let held = self.view().hand().find(|&tile| self.game.tile_id(tile) == id);
        held.unwrap_or_else(|| self.give(self.asked().0, id))
    }

    /// Has the seat to move lay a tile unturned, and returns the number of tiles drawn.
    pub(crate) fn lay(&mut self, id: &str, x: i32, y: i32) -> usize {
        let tile = self.held(id);
        self.play(Move::Lay(Placement::front(tile, at(x, y))))
    }

    /// Declines until the next turn begins, and returns the seats that were asked between turns.
    pub(crate) fn finish_turn(&mut self) -> Vec<usize> {
        let mut asked = Vec::new();
        while let (index, stage @ (Stage::After | Stage::Asked)) = self.asked() {
            asked.extend((stage == Stage::Asked).then_some(index));
            self.play(Move::Pass);
        }
        asked
    }

    pub(crate) fn outcome(&self) -> Outcome {
        self.game.outcome(&self.state)
    }

    pub(crate) fn scores(&self) -> Vec<i32> {
        self.outcome().listed(self.game.players())
    }
}
