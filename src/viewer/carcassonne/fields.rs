//! Which land of a tile belongs to which field.

use std::collections::VecDeque;

use super::city::inner_field;
use super::ground::Ground;
use super::plane::{GRID, Point, best, circle, grid_point};
use crate::carcassonne::tiles::{PartKind, Shape};
use crate::grid::TILE_SEGMENTS;

const PLOT_RADIUS: f32 = 17.0;

/// Which field each square of the grid is in.
pub(super) struct Fields {
    pub(super) parts: Vec<Option<usize>>,
    /// Between different fields that nothing else parts.
    pub(super) hedge: Vec<Point>,
    /// The squares of each part.
    sizes: [u16; TILE_SEGMENTS],
}

impl Fields {
    /// Spreads each field from its half sides until it meets something.
    pub(super) fn spread(shape: &Shape, ground: &Ground) -> Self {
        let free: Vec<_> =
            (0..GRID * GRID).map(|at| ground.clearance(grid_point(at)) > 0.0).collect();
        let mut parts = vec![None; GRID * GRID];
        let mut hedge = Vec::new();
        let mut front = VecDeque::new();
        let fields =
            shape.pieces.iter().enumerate().filter(|(_, piece)| piece.kind == PartKind::Field);
        for (part, field) in fields {
            for half in field.halves.iter() {
                let from = Point::on_border(half);
                let to = Point::on_border(half + 1);
                let on_it = [from.towards(to, 0.3), from.towards(to, 0.7)];
                let seeds =
                    (0..GRID * GRID).filter(|&at| grid_point(at).distance_to_line(&on_it) < 2.0);
                front.extend(seeds.map(|square| (square, part)));
            }
        }
        while let Some((square, part)) = front.pop_front() {
            match parts[square] {
                None if free[square] => {
                    parts[square] = Some(part);
                    front.extend(beside(square).map(|next| (next, part)));
                }
                Some(other) if other < part => hedge.push(grid_point(square)),
                _ => {}
            }
        }
        let mut fields = Self { parts, hedge, sizes: Default::default() };
        if let Some((part, _)) = inner_field(shape) {
            fields.add_inner(part, &free, ground);
        }
        fields.parts.iter().flatten().for_each(|&part| fields.sizes[part] += 1);
        fields
    }

    /// How much of the tile the field of a square covers.
    pub(super) fn share_at(&self, square: usize) -> f32 {
        self.parts[square].map_or(0.0, |part| f32::from(self.sizes[part]) / (GRID * GRID) as f32)
    }

    /// An inner field takes the land that no other has reached, or else a plot with a hedge round it.
    fn add_inner(&mut self, part: usize, free: &[bool], ground: &Ground) {
        let mut plot: Vec<_> =
            (0..GRID * GRID).filter(|&at| free[at] && self.parts[at].is_none()).collect();
        if plot.iter().all(|&at| ground.clearance(grid_point(at)) < PLOT_RADIUS / 3.0) {
            let middle = best(|_, at| ground.clearance(at).min(at.distance_to_border()));
            let is_within = |at: usize| free[at] && grid_point(at).distance(middle) < PLOT_RADIUS;
            plot = (0..GRID * GRID).filter(|&at| is_within(at)).collect();
            self.hedge.extend(circle(middle, PLOT_RADIUS));
        }
        plot.into_iter().for_each(|at| self.parts[at] = Some(part));
    }
}

pub(super) fn beside(square: usize) -> impl Iterator<Item = usize> {
    let column = square % GRID;
    let row = square / GRID;
    let steps = [(column > 0, -1), (column + 1 < GRID, 1)];
    let steps =
        steps.into_iter().chain([(row > 0, -(GRID as isize)), (row + 1 < GRID, GRID as isize)]);
    steps.filter(|&(inside, _)| inside).map(move |(_, step)| square.wrapping_add_signed(step))
}
