//! The search tree, in one arena that is reused from move to move.

use std::ops::{Index, IndexMut};

/// The tree stops growing here, at some 30 MB; the search goes on from its leaves.
const MAX_NODES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeId(u32);

impl NodeId {
    pub(super) const ROOT: Self = Self(0);
}

/// What leads to a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edge<M, D> {
    /// One of the root's ways to play its turn.
    Plan,
    Move(M),
    Draw(D),
    /// One guess at the secrets. Below it, every position is fully known to the search.
    World(u32),
}

pub(super) struct Node<M, D> {
    pub(super) edge: Edge<M, D>,
    pub(super) visits: u32,
    /// The rewards of the seat that made the move.
    pub(super) total: f32,
    /// The evaluation's rating of the move, less that of the best one.
    pub(super) prior: f32,
    /// The lines of play that have come to the decision here before it was expanded.
    pub(super) arrivals: u8,
    first_child: Option<NodeId>,
    sibling: Option<NodeId>,
}

pub(super) struct Tree<M, D> {
    nodes: Vec<Node<M, D>>,
    capacity: usize,
}

impl<M: Copy + Eq, D: Copy + Eq> Tree<M, D> {
    pub(super) fn new() -> Self {
        Self { nodes: Vec::new(), capacity: MAX_NODES }
    }

    #[cfg(test)]
    pub(super) fn limit(&mut self, capacity: usize) -> usize {
        self.capacity = capacity;
        self.nodes.len()
    }

    pub(super) fn reset(&mut self) {
        self.nodes.clear();
        self.push(Edge::Plan, 0.0, None);
    }

    fn push(&mut self, edge: Edge<M, D>, prior: f32, sibling: Option<NodeId>) -> NodeId {
        self.nodes.push(Node {
            edge,
            visits: 0,
            total: 0.0,
            prior,
            arrivals: 0,
            first_child: None,
            sibling,
        });
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub(super) fn has_room_for(&self, nodes: usize) -> bool {
        self.nodes.len() + nodes <= self.capacity
    }

    /// The new child comes first in `children`.
    pub(super) fn add(&mut self, parent: NodeId, edge: Edge<M, D>, prior: f32) -> NodeId {
        let child = self.push(edge, prior, self[parent].first_child);
        self[parent].first_child = Some(child);
        child
    }

    pub(super) fn children(&self, parent: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(self[parent].first_child, |&child| self[child].sibling)
    }

    /// The child along `edge`, which is added if it is new and there is room.
    pub(super) fn follow(&mut self, parent: NodeId, edge: Edge<M, D>) -> Option<NodeId> {
        let known = self.children(parent).find(|&child| self[child].edge == edge);
        known.or_else(|| self.has_room_for(1).then(|| self.add(parent, edge, 0.0)))
    }
}

impl<M, D> Index<NodeId> for Tree<M, D> {
    type Output = Node<M, D>;

    fn index(&self, id: NodeId) -> &Node<M, D> {
        &self.nodes[id.0 as usize]
    }
}

impl<M, D> IndexMut<NodeId> for Tree<M, D> {
    fn index_mut(&mut self, id: NodeId) -> &mut Node<M, D> {
        &mut self.nodes[id.0 as usize]
    }
}
