use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::chance::Seed;
use crate::cpu::Cpu;

fn matches_by_hand(laid: &BTreeMap<Cell, Edges>, tile: &Rotations) -> BTreeSet<(Cell, u8)> {
    let open = laid.keys().flat_map(|cell| Side::ALL.map(|side| cell.step(side)));
    open.filter(|cell| !laid.contains_key(cell))
        .flat_map(|cell| (0..4).map(move |rotation| (cell, rotation)))
        .filter(|&(cell, rotation)| {
            Side::ALL.iter().all(|&side| {
                laid.get(&cell.step(side)).is_none_or(|other| {
                    other[side.opposite().index()] == tile.edges(rotation)[side.index()]
                })
            })
        })
        .collect()
}

#[test]
fn masks_agree_with_testing_each_cell_on_compact_and_stretched_boards() {
    // It is copied over again and again, compact boards over stretched ones too.
    let mut copy = Board::<3, Cell>::new();
    for seed in 0..6 {
        let mut rng = Seed::new(seed).rng();
        let mut board = Board::<3, Cell>::new();
        let mut laid = BTreeMap::from([(Cell::ORIGIN, [0; 4])]);
        board.lay(Cell::ORIGIN, 0, &Demands::new([0; 4]), &[Cell::ORIGIN; 4], |_, _| {});
        while laid.len() < MAX_TILES {
            let tile = Rotations::new(std::array::from_fn(|_| rng.below(3) as u8), 4);
            let mut placements = Placements::default();
            copy.clone_from(&board);
            assert!(laid.keys().all(|&cell| copy.site(cell) == board.site(cell)));
            placements.find(&copy, &tile);
            let expected = matches_by_hand(&laid, &tile);
            for cpu in [Cpu::PORTABLE, Cpu::detect()] {
                let found = (0..placements.len()).map(|n| placements.nth(n, cpu));
                let found = found.map(|(slot, rotation)| (board.opening(slot).cell, rotation));
                assert_eq!(found.collect::<BTreeSet<_>>(), expected);
            }
            let pick = match seed % 3 {
                0 => expected.iter().nth(rng.below(placements.len()) as usize),
                1 => expected.iter().max_by_key(|(cell, _)| cell.x()),
                _ => expected.iter().min_by_key(|(cell, _)| cell.y()),
            };
            if let Some(&(cell, rotation)) = pick {
                // Each tile's border is its own cell, so a neighbour's must be the cell beside.
                let demands = Demands::new(tile.edges(rotation));
                let mut met = Vec::new();
                board.lay(cell, laid.len() as TileIndex, &demands, &[cell; 4], |side, &other| {
                    met.push((side, other));
                });
                let beside = Side::ALL.map(|side| (side, cell.step(side))).into_iter();
                let neighbours: Vec<_> =
                    beside.filter(|neighbour| laid.contains_key(&neighbour.1)).collect();
                assert_eq!(met, neighbours);
                assert_eq!(board.site(cell), Site::Laid(laid.len() as TileIndex));
                laid.insert(cell, tile.edges(rotation));
            }
        }
    }
}

#[test]
fn cells_keep_their_coordinates_and_know_their_block() {
    for (x, y) in [(0, 0), (-1, 1), (320, -320), (-320, 320)] {
        let cell = Cell::new(x, y).unwrap();
        assert_eq!((cell.x(), cell.y()), (x, y));
    }
    assert_eq!(Cell::new(321, 0), None);
    for (x, y) in (-3..=3).flat_map(|x| (-3..=3).map(move |y| (x, y))) {
        let near = Cell::ORIGIN.is_near(Cell::new(x, y).unwrap());
        assert_eq!(near, x.abs() <= 1 && y.abs() <= 1);
    }
}
