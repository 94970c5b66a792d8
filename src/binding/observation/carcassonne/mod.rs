//! Observations of Carcassonne. The size of a city or road is its pieces and its shields.

mod beside;
mod board;
mod farms;
mod joining;
mod other_moves;
mod placements;

use beside::{Fitting, Known};
use placements::{Mover, Site};
use serde_json::{Value, json};

use super::{Board, Layout, Names, Observed, cell, columns, seats_from};
use crate::carcassonne::bag::WOLF;
use crate::carcassonne::feature::Feature;
use crate::carcassonne::figures::{FigureKind, Place};
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::{Mark, PartKind, Terrain};
use crate::carcassonne::{Carcassonne, Move, State};
use crate::cpu::{prefetch, prefetch_start};
use crate::game::{BySeat, Game, Seat};
use crate::grid::{Cell, Region};

columns! {
    struct Table {
        to_move,
        laying,
        placing_figure,
        choosing_for_flock,
        rounds_left,
        tile_city_sides,
        tile_road_sides,
        tile_monastery,
        bag_tokens,
        bag_wolves,
        bag_sheep,
    }
}

columns! {
    struct Player {
        /// Over the best of the others.
        lead,
        quarter_score,
        meeples,
        shepherd_at_home,
        flock,
        geese,
        knights,
        robbers,
        farmers,
        monks,
        /// The sizes of the cities and roads that its meeples stand on.
        stake,
    }
}

columns! {
    /// `own` is what the mover leads or shares, `rival` what another does, and `free` the largest
    /// that has no meeple. `open` counts open sides, and `closed` is the size of what is finished.
    struct Action {
        more,
        lay,
        decline,
        grow,
        herd,
        figure,
        shepherd,
        /// Tells the moves of expansions apart; see `kind_of`.
        kind,
        neighbours,
        own_city_size,
        own_city_open,
        own_city_closed,
        own_road_size,
        own_road_open,
        own_road_closed,
        rival_city_size,
        rival_city_open,
        rival_city_closed,
        rival_road_size,
        rival_road_open,
        rival_road_closed,
        free_city_size,
        free_city_open,
        free_road_size,
        free_road_open,
        free_field_size,
        free_cloister_size,
        /// Monks that a tile is laid beside, or the figures that another move is aimed at.
        own_figures,
        rival_figures,
        own_flock,
        rival_flock,
        /// What the feature or flock that it is aimed at pays as it stands.
        points,
    }
}

columns! {
    struct FurtherTable {
        tiles_left,
        tile_shields,
        tile_geese,
        tile_vineyard,
    }
}

columns! {
    struct FurtherPlayer {
        flock_open,
    }
}

columns! {
    /// From version 2 on. `fits` is the fewest unseen tiles that fit an empty cell beside the tile,
    /// and `closers` the fewest that also close the city or road there; -1 if there is no such cell.
    struct Further {
        /// The cities of the fields that the tile is in, and how many more those are than before.
        own_farm_cities,
        own_farm_gain,
        rival_farm_cities,
        rival_farm_gain,
        free_farm_cities,
        free_farm_finished,
        free_farm_open,
        own_flock_open,
        rival_flock_open,
        /// The sizes of the cities and roads that it joins.
        own_city_before,
        own_road_before,
        rival_city_before,
        rival_road_before,
        own_meeples_back,
        rival_meeples_back,
        /// The tiles around the fullest monastery beside it.
        own_monk_tiles,
        rival_monk_tiles,
        /// Whether a shepherd stands within a step: the mover's counts 1, and each rival's 2.
        shepherds_near,
        /// The unseen tiles that would fit its own cell.
        cell_fits,
        fits,
        own_fits,
        own_closers,
        own_fits_lost,
        /// The size of the largest feature that waits for such a cell.
        own_waiting,
        rival_fits,
        rival_closers,
        rival_fits_lost,
        rival_waiting,
        free_city_closers,
        free_road_closers,
        /// What one more tile would join its city or its free field to.
        faces_own_city,
        faces_rival_city,
        faces_rival_farm,
    }
}

impl Observed for Carcassonne {
    const TABLE: Names = [Table::NAMES, FurtherTable::NAMES];
    const SEAT: Names = [Player::NAMES, FurtherPlayer::NAMES];
    const ACTION: Names = [Action::NAMES, Further::NAMES];
    const BOARD: [&'static [&'static str]; 2] = [board::Whole::NAMES, board::OfSide::NAMES];

    type Tables = Fitting;

    fn new_tables(&self) -> Fitting {
        Fitting::new(self)
    }

    fn observe_board(&self, fitting: &Fitting, state: &State, seat: Seat, board: &mut Board) {
        board::observe((self, fitting), state, seat, board);
    }

    fn target(&self, state: &State, choice: Move) -> Option<(Cell, u8)> {
        if let Move::Lay { cell, rotation } = choice {
            return Some((cell, rotation));
        }
        other_moves::cell_of(state, choice).map(|cell| (cell, 0))
    }

    fn unviewed(&self, state: &State) -> Value {
        let step = state.turn.step;
        let is_laid = !step.is_between_tiles() && step != Step::Lay;
        json!([
            step as u8,
            is_laid.then(|| [state.newest(), state.target()].map(|tile| tile.cell.xy()))
        ])
    }

    fn prefetch_sizes(state: &State) {
        prefetch(&state.turn);
        prefetch_start(&state.figures);
        prefetch_start(&state.laid);
        state.marks.prefetch_sizes();
        state.board.prefetch_size();
        state.features.prefetch_size();
    }

    fn prefetch(&self, state: &State) {
        Seat::all(self.players()).for_each(|seat| prefetch(&state.players[seat]));
        prefetch(&state.placements);
        prefetch(&state.pile);
        prefetch(&state.bag);
        prefetch(&state.mouth);
        prefetch_start(&state.expanded.shows);
        prefetch_start(&state.expanded.castles);
        prefetch(&state.figures[..]);
        prefetch(&state.laid[..]);
        state.board.prefetch();
        state.features.prefetch();
    }

    fn observe_table(
        &self,
        state: &State,
        seat: Seat,
        is_to_move: bool,
        layout: &Layout,
        cells: &mut [i8],
    ) {
        let step = state.turn.step;
        let mut table = Table {
            to_move: is_to_move.into(),
            laying: (step == Step::Lay).into(),
            placing_figure: (step == Step::Figure).into(),
            choosing_for_flock: (step == Step::Flock).into(),
            rounds_left: cell(state.tiles_left() / self.players()),
            ..Table::default()
        };
        let mut further =
            FurtherTable { tiles_left: cell(state.tiles_left()), ..FurtherTable::default() };
        if !step.is_between_tiles() {
            let face = self.deck.face(state.turn.drawn.turned(0));
            let sides = |terrain| face.edges.iter().filter(|&&edge| edge == terrain as u8).count();
            table.tile_city_sides = cell(sides(Terrain::City));
            table.tile_road_sides = cell(sides(Terrain::Road));
            table.tile_monastery = face.marks.has(Mark::Monastery).into();
            let shields = face.cities().map(|part| face.features[usize::from(part)].shields());
            further.tile_shields = cell(shields.sum::<u32>());
            further.tile_geese = face.marks.has(Mark::Geese).into();
            further.tile_vineyard = face.marks.has(Mark::Vineyard).into();
        }
        if self.deck.edition.is_some() {
            table.bag_tokens = cell(state.bag.len());
            table.bag_wolves = cell(state.bag.count(WOLF));
            table.bag_sheep = cell(state.bag.sheep());
        }
        table.write(cells);
        let players = self.observe_seats(state);
        if layout.version > 1 {
            further.write(&mut cells[Table::NAMES.len()..]);
        }
        for (seat, cells) in seats_from(seat, layout, cells) {
            players[seat].write(cells);
            if layout.version > 1 {
                let flock_open = cell(state.field_of(seat).map_or(0, Feature::open_ends));
                FurtherPlayer { flock_open }.write(&mut cells[Player::NAMES.len()..]);
            }
        }
    }

    fn observe_actions<'a>(
        &self,
        fitting: Option<&Fitting>,
        state: &State,
        seat: Seat,
        actions: impl Iterator<Item = (&'a [Move], &'a mut [i8])>,
    ) {
        match fitting {
            Some(fitting) => Mover::new(self, fitting, state, seat).write_rows::<true>(actions),
            None => Mover::new(self, &Fitting::NONE, state, seat).write_rows::<false>(actions),
        }
    }
}

impl Mover<'_> {
    /// It is compiled twice, so that version 1 does none of the `FURTHER` work.
    #[inline(never)]
    fn write_rows<'a, const FURTHER: bool>(
        &self,
        actions: impl Iterator<Item = (&'a [Move], &'a mut [i8])>,
    ) {
        let Self { game, state, .. } = *self;
        game.cpu.run(
            #[inline(always)]
            |_| {
                let known = if FURTHER { self.known() } else { Known::default() };
                // The rotations of one cell are listed together.
                let mut site = Site::default();
                let mut slots = state.placements.slots();
                for (moves, cells) in actions {
                    let (row, further) = if let Move::Lay { cell, rotation } = moves[0] {
                        let face = game.deck.face(state.turn.drawn.turned(rotation));
                        if site.cell != Some(cell) {
                            // Moves come in the order of their slots, which spares a lookup.
                            let slot = slots.find(|&slot| state.board.opening(slot).cell == cell);
                            let slot = slot.unwrap_or_else(|| state.board.slot(cell));
                            self.survey::<FURTHER>(&mut site, &known, (slot, face));
                        }
                        self.placement::<FURTHER>(&known, &site, face)
                    } else {
                        self.other_move::<FURTHER>(&known, moves[0])
                    };
                    row.write(cells);
                    if FURTHER {
                        further.write(&mut cells[Action::NAMES.len()..]);
                    }
                }
            },
        );
    }
}

impl Carcassonne {
    fn observe_seats(&self, state: &State) -> BySeat<Player> {
        let mut scores = BySeat::<i32>::default();
        let mut players = BySeat::<Player>::default();
        let seats = Seat::all(self.players());
        seats.clone().for_each(|seat| scores[seat] = state.score(seat));
        for seat in seats.clone() {
            let best =
                seats.clone().filter(|&other| other != seat).map(|other| scores[other]).max();
            players[seat] = Player {
                lead: cell(scores[seat] - best.unwrap_or(0)),
                quarter_score: cell(scores[seat] / 4),
                meeples: cell(state.meeples(seat)),
                shepherd_at_home: state.holds(seat, FigureKind::Shepherd).into(),
                flock: cell(state.flock(seat).unwrap_or(0)),
                geese: cell(self.geese(state, seat)),
                ..Player::default()
            };
        }
        for figure in state.figures.iter() {
            let player = &mut players[figure.seat];
            match figure.claim() {
                Some((_, PartKind::Field)) => player.farmers += 1,
                Some((segment, kind)) => {
                    let count = if kind == PartKind::City {
                        &mut player.knights
                    } else {
                        &mut player.robbers
                    };
                    *count += 1;
                    let size = size_of(state.features.get(segment), kind);
                    player.stake = player.stake.saturating_add(size);
                }
                None => player.monks += i8::from(matches!(figure.place, Place::Cloister { .. })),
            }
        }
        players
    }
}

#[inline(always)]
fn size_of(feature: Feature, kind: PartKind) -> i8 {
    cell(feature.segments() + if kind == PartKind::City { feature.shields() } else { 0 })
}
