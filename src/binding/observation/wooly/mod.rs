//! Observations of Wooly Bully. `own` is the observer's colour, and `other` any of the rest.

mod further;

use std::cell::LazyCell;

use arrayvec::ArrayVec;
use further::{Fitting, Further, FurtherPlayer};
use serde_json::{Value, json};

use super::{Board, Layout, Names, Observed, cell, columns, seats_from};
use crate::game::{Game, Seat};
use crate::grid::{Cell, Segment, Side, SideSet, Site, Slot};
use crate::wooly::{Face, Move, Patch, Placement, Stage, State, Terrain, TileSet, View, Wooly};

columns! {
    /// `pen` is the sheep in the best pen that would score, and `open_pen` in the largest open one.
    struct Table {
        to_move,
        placing,
        after_placing,
        between_turns,
        extra_tile,
        bag,
        wolves,
        own_pen,
        own_open_pen,
        own_open_sides,
        other_pen,
        other_open_pen,
        other_open_sides,
    }
}

columns! {
    struct Player {
        tiles,
        turns,
        revealed,
        quit,
        bonus,
        /// 0 while its colour is unknown.
        pen,
    }
}

columns! {
    /// `pen` is the sheep in the largest pen that a tile joins, or that borders the forest of a
    /// wolf or hunter. `closed` is the same if that pen has no `open` side.
    struct Action {
        more,
        /// A face of a tile, whose cell is still to be chosen. The rest of the row is that of
        /// its placement with the best own pen, if it can join one.
        tile,
        lay,
        wolf,
        guard,
        cover,
        reveal,
        quit,
        pass,
        placements,
        /// Each earns a tile.
        neighbours,
        own_sheep,
        forest_sides,
        own_pen,
        own_open,
        own_closed,
        own_by_forest,
        other_pen,
        other_open,
        other_closed,
    }
}

impl Observed for Wooly {
    const TABLE: Names = [Table::NAMES, &[]];
    const SEAT: Names = [Player::NAMES, FurtherPlayer::NAMES];
    const ACTION: Names = [Action::NAMES, Further::NAMES];
    const BOARD: [&'static [&'static str]; 2] = [further::Whole::NAMES, further::OfSide::NAMES];

    type Tables = Fitting;

    fn new_tables(&self) -> Fitting {
        Fitting::new(self)
    }

    fn observe_board(&self, fitting: &Fitting, view: View<'_>, _seat: Seat, board: &mut Board) {
        Mover::new(self, fitting, view).observe_board(board);
    }

    fn target(&self, view: View<'_>, choice: Move) -> Option<(Cell, u8)> {
        view.placement(self, choice).map(|placement| (placement.cell, placement.rotation))
    }

    fn unviewed(&self, state: &State) -> Value {
        let view = self.view(state, Seat::FIRST);
        json!([view.owed(), view.seats().map(|seat| view.turns(seat)).collect::<Value>()])
    }

    #[inline(always)]
    fn go_together(one: &Move, other: &Move) -> bool {
        let Move::Lay(one) = one else { return false };
        let Move::Lay(other) = other else { return false };
        (one.tile, one.face) == (other.tile, other.face)
    }

    fn prefetch(&self, state: &Self::State) {
        state.prefetch();
    }

    fn observe_table(
        &self,
        view: View<'_>,
        seat: Seat,
        is_to_move: bool,
        layout: &Layout,
        cells: &mut [i8],
    ) {
        let on_table = view.table();
        let own = view.colour().index();
        let mut pens = [0; 4];
        let mut open_pens = [(0, 0); 4];
        for (root, area) in on_table.roots() {
            let Terrain::Pasture(colour) = area.terrain() else { continue };
            let colour = colour.index();
            if area.open > 0 {
                open_pens[colour] = open_pens[colour].max((area.sheep, -i32::from(area.open)));
            } else if area.sheep > pens[colour] && !on_table.threatened(root) {
                pens[colour] = area.sheep;
            }
        }
        let others = || (0..4).filter(|&colour| colour != own);
        let other_open = others().map(|colour| open_pens[colour]).max().unwrap_or_default();
        let table = Table {
            to_move: is_to_move.into(),
            placing: (view.stage() == Stage::Place).into(),
            after_placing: (view.stage() == Stage::After).into(),
            between_turns: (view.stage() == Stage::Asked).into(),
            extra_tile: (view.stage() == Stage::Extra).into(),
            bag: cell(view.bag_size()),
            wolves: cell(view.wolves().count()),
            own_pen: cell(pens[own]),
            own_open_pen: cell(open_pens[own].0),
            own_open_sides: cell(-open_pens[own].1),
            other_pen: cell(others().map(|colour| pens[colour]).max().unwrap_or(0)),
            other_open_pen: cell(other_open.0),
            other_open_sides: cell(-other_open.1),
        };
        table.write(cells);
        for (seat, cells) in seats_from(seat, layout, cells) {
            let player = Player {
                tiles: cell(view.hand_size(seat)),
                turns: cell(view.turns(seat)),
                revealed: view.has_revealed(seat).into(),
                quit: (!view.playing().contains(seat)).into(),
                bonus: cell(view.bonus(self, seat)),
                pen: view.known_colour(seat).map_or(0, |colour| cell(pens[colour.index()])),
            };
            player.write(cells);
            if layout.version > 1 {
                let colour =
                    view.known_colour(seat).map_or(0, |colour| (colour.index() + 4 - own) % 4);
                FurtherPlayer { colour: cell(colour) }.write(&mut cells[Player::NAMES.len()..]);
            }
        }
    }

    fn observe_actions<'a>(
        &self,
        fitting: Option<&Fitting>,
        view: View<'_>,
        _seat: Seat,
        actions: impl Iterator<Item = (&'a [Move], &'a mut [i8])>,
    ) {
        match fitting {
            Some(fitting) => Mover::new(self, fitting, view).write_rows::<true>(actions),
            None => Mover::new(self, &Fitting::NONE, view).write_rows::<false>(actions),
        }
    }
}

/// A patch of a tile, together with the areas that it would meet.
struct Joined {
    sheep: i32,
    open: i32,
    wolves: i32,
    met: ArrayVec<Segment, 4>,
}

struct Mover<'a> {
    game: &'a Wooly,
    fitting: &'a Fitting,
    view: View<'a>,
    own: Terrain,
    unseen: TileSet,
}

impl<'a> Mover<'a> {
    fn new(game: &'a Wooly, fitting: &'a Fitting, view: View<'a>) -> Self {
        Self { game, fitting, view, own: Terrain::Pasture(view.colour()), unseen: view.unseen() }
    }

    /// It is compiled twice, so that version 1 does none of the `FURTHER` work.
    #[inline(never)]
    fn write_rows<'b, const FURTHER: bool>(
        &self,
        actions: impl Iterator<Item = (&'b [Move], &'b mut [i8])>,
    ) {
        let borders = LazyCell::new(|| {
            let mut borders = Vec::new();
            self.view.table().for_each_border(|pen, forest| borders.push((pen, forest)));
            borders
        });
        self.game.cpu.run(
            #[inline(always)]
            |_| {
                for (moves, cells) in actions {
                    let mut further = Further::default();
                    // The placement that the further columns are of.
                    let mut shown =
                        FURTHER.then(|| self.view.placement(self.game, moves[0])).flatten();
                    let mut forest = |at| self.forest(at, &borders, &mut further);
                    let row = match moves[0] {
                        Move::Lay(first) if moves.len() > 1 => {
                            let row;
                            (row, shown) = self.face(first, moves);
                            if FURTHER && shown.is_none() {
                                further = self.further_unplaced(first);
                            }
                            row
                        }
                        Move::Lay(only) => Action { lay: 1, ..self.placement(only) },
                        Move::Reveal { cell } => {
                            let tile = self.view.shepherd(self.game);
                            let shepherd = Placement { tile, face: Face::Front, cell, rotation: 0 };
                            Action { reveal: 1, ..self.placement(shepherd) }
                        }
                        Move::Wolf { cell, .. } => Action { wolf: 1, ..forest(cell) },
                        Move::Guard { cell, .. } => Action { guard: 1, ..forest(cell) },
                        Move::Cover { cell, .. } => {
                            shown = None;
                            Action { cover: 1, ..forest(cell) }
                        }
                        Move::Quit => Action { quit: 1, ..Action::default() },
                        Move::Pass => Action { pass: 1, ..Action::default() },
                    };
                    row.write(cells);
                    if FURTHER {
                        let further =
                            shown.map_or(further, |placement| self.further(placement, &further));
                        further.write(&mut cells[Action::NAMES.len()..]);
                    }
                }
            },
        );
    }
}

impl Mover<'_> {
    /// The columns that do not depend on where it lies.
    #[inline]
    fn unplaced(&self, Placement { tile, face, .. }: Placement) -> Action {
        let mut row = Action::default();
        for patch in self.game.patches(tile, face, 0) {
            if patch.terrain == self.own {
                row.own_sheep = row.own_sheep.saturating_add(cell(patch.sheep));
                row.own_by_forest |= i8::from(patch.by_forest);
            } else if patch.terrain == Terrain::Forest {
                row.forest_sides += cell(patch.sides.len());
            }
        }
        row
    }

    /// `moves` are the placements of the face of `first`. It also gives the one whose row it takes.
    fn face(&self, first: Placement, moves: &[Move]) -> (Action, Option<Placement>) {
        let own_sides = [0, 1, 2, 3].map(|rotation| {
            let patches = self.game.patches(first.tile, first.face, rotation).iter();
            let own = patches.filter(|patch| patch.terrain == self.own);
            own.flat_map(|patch| patch.sides.iter()).fold(SideSet::default(), SideSet::with)
        });
        let board = &self.view.table().board;
        let mut best = (self.unplaced(first), None);
        let rank = |(row, _): &(Action, _)| (row.own_closed, row.own_pen, -row.own_open);
        for choice in moves.iter().filter(|_| own_sides[0].len() > 0) {
            let Move::Lay(placement) = *choice else { continue };
            let touching = board.opening(board.slot(placement.cell)).touching();
            if touching.meets(own_sides[usize::from(placement.rotation % 4)]) {
                best =
                    std::cmp::max_by_key((self.placement(placement), Some(placement)), best, rank);
            }
        }
        (Action { tile: 1, placements: cell(moves.len()), ..best.0 }, best.1)
    }

    /// Each patch is judged alone, though two may join the same pen.
    #[inline]
    fn placement(&self, placement: Placement) -> Action {
        let table = self.view.table();
        let Placement { tile, face, rotation, .. } = placement;
        let slot = table.board.slot(placement.cell);
        let touching = table.board.opening(slot).touching();
        let mut row = Action { neighbours: cell(touching.len()), ..self.unplaced(placement) };
        for patch in self.game.patches(tile, face, rotation) {
            let Terrain::Pasture(_) = patch.terrain else { continue };
            let Joined { sheep, open, .. } = self.joined(slot, patch);
            row.note(patch.terrain == self.own, cell(sheep), cell(open));
        }
        row
    }

    #[inline(always)]
    fn joined(&self, slot: Slot, patch: &Patch) -> Joined {
        let table = self.view.table();
        let touching = table.board.opening(slot).touching();
        let mut joined = Joined {
            sheep: patch.sheep.into(),
            open: patch.sides.len() as i32,
            wolves: 0,
            met: ArrayVec::new(),
        };
        for root in patch.sides.common(touching).iter().map(|side| table.facing(slot, side)) {
            joined.open -= 2;
            if !joined.met.contains(&root) {
                let area = table.areas.at_root(root);
                joined.sheep += i32::from(area.sheep);
                joined.open += i32::from(area.open);
                joined.wolves += i32::from(area.wolves);
                joined.met.push(root);
            }
        }
        joined
    }

    /// For a wolf or hunter in `at`. `borders` pairs each pen with each forest beside it.
    fn forest(&self, at: Cell, borders: &[(Segment, Segment)], further: &mut Further) -> Action {
        let table = self.view.table();
        let forests: ArrayVec<Segment, 4> = match table.board.site(at) {
            Site::Open(slot) => {
                let sides = table.board.opening(slot).touching().iter();
                sides.map(|side: Side| table.facing(slot, side)).collect()
            }
            Site::Laid(_) | Site::Far => {
                [table.areas.root(table.segment_in(at))].into_iter().collect()
            }
        };
        let mut row = Action { neighbours: cell(table.neighbours(at)), ..Action::default() };
        for &(pen, _) in borders.iter().filter(|(_, forest)| forests.contains(forest)) {
            let area = table.areas.at_root(pen);
            row.note(area.terrain() == self.own, cell(area.sheep), cell(area.open));
            further.note(self.rank_of(area.terrain()), cell(area.sheep), cell(area.open));
        }
        row
    }
}

impl Action {
    #[inline(always)]
    fn note(&mut self, is_own: bool, sheep: i8, open: i8) {
        let [largest, its_open, closed] = if is_own {
            [&mut self.own_pen, &mut self.own_open, &mut self.own_closed]
        } else {
            [&mut self.other_pen, &mut self.other_open, &mut self.other_closed]
        };
        if (sheep, -open) > (*largest, -*its_open) {
            *largest = sheep;
            *its_open = open;
            *closed = if open == 0 { sheep } else { 0 };
        }
    }
}
