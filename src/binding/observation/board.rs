//! Whole boards as graphs: a node for each tile and for each empty cell beside one.

use std::collections::HashMap;

use crate::grid::{Cell, Side};

/// The nodes and edges of some positions, one position after another.
#[derive(Default)]
pub struct Board {
    /// The names of a node's columns.
    pub columns: Vec<String>,
    /// A row for each node.
    pub cells: Vec<i8>,
    /// Its x and its y.
    pub places: Vec<i32>,
    /// The position that it belongs to.
    pub positions: Vec<i64>,
    /// For each two nodes side by side, both ways: from, to, and the side, clockwise from north.
    pub edges: Vec<i64>,
    /// For each action of each position: the node that it is played in and the rotation, or -1.
    pub targets: Vec<i64>,
    /// The positions that are done, and the nodes of the one in hand.
    done: i64,
    nodes: HashMap<[i32; 2], i64>,
}

impl Board {
    /// `whole` are the columns of a node, and `of_side` those that follow for each of its sides.
    pub(in crate::binding) fn new([whole, of_side]: [&[&str]; 2]) -> Self {
        let sides = ["north", "east", "south", "west"];
        let of_sides =
            sides.iter().flat_map(|side| of_side.iter().map(move |name| format!("{side}_{name}")));
        let columns = whole.iter().map(|&name| name.to_owned()).chain(of_sides).collect();
        Self { columns, ..Self::default() }
    }

    /// A new node of the position in hand, and its row of zeros.
    pub(super) fn add(&mut self, cell: Cell) -> &mut [i8] {
        let node = self.positions.len() as i64;
        for side in Side::ALL {
            if let Some(&other) = self.nodes.get(&cell.step(side).xy()) {
                self.edges.extend([node, other, side.index() as i64]);
                self.edges.extend([other, node, side.opposite().index() as i64]);
            }
        }
        self.nodes.insert(cell.xy(), node);
        self.places.extend(cell.xy());
        self.positions.push(self.done);
        let start = self.cells.len();
        self.cells.resize(start + self.columns.len(), 0);
        &mut self.cells[start..]
    }

    /// Ends a position, given the cell and the rotation of each of its `actions`.
    pub(in crate::binding) fn finish(&mut self, actions: impl Iterator<Item = Option<(Cell, u8)>>) {
        for target in actions {
            let node =
                target.and_then(|(cell, turn)| Some([*self.nodes.get(&cell.xy())?, turn.into()]));
            self.targets.extend(node.unwrap_or([-1; 2]));
        }
        self.nodes.clear();
        self.done += 1;
    }
}
