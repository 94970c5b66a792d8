//! Observations of Carcassonne. The size of a city or road is its pieces and its shields.

mod other_moves;
mod placements;

use placements::{Mover, Site};

use super::{Observed, cell, columns, seats_from};
use crate::carcassonne::bag::WOLF;
use crate::carcassonne::feature::Feature;
use crate::carcassonne::figures::{FigureKind, Place};
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::{Mark, PartKind, Terrain};
use crate::carcassonne::{Carcassonne, Move, State};
use crate::cpu::{prefetch, prefetch_start};
use crate::game::{BySeat, Game, Seat};
use crate::grid::Region;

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

impl Observed for Carcassonne {
    const TABLE: &'static [&'static str] = Table::NAMES;
    const SEAT: &'static [&'static str] = Player::NAMES;
    const ACTION: &'static [&'static str] = Action::NAMES;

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
        prefetch(&state.figures[..]);
        prefetch(&state.laid[..]);
        state.board.prefetch();
        state.features.prefetch();
    }

    fn observe_table(&self, state: &State, seat: Seat, is_to_move: bool, cells: &mut [i8]) {
        let step = state.turn.step;
        let mut table = Table {
            to_move: is_to_move.into(),
            laying: (step == Step::Lay).into(),
            placing_figure: (step == Step::Figure).into(),
            choosing_for_flock: (step == Step::Flock).into(),
            rounds_left: cell(state.tiles_left() / self.players()),
            ..Table::default()
        };
        if !step.is_between_tiles() {
            let face = self.deck.face(state.turn.drawn.turned(0));
            let sides = |terrain| face.edges.iter().filter(|&&edge| edge == terrain as u8).count();
            table.tile_city_sides = cell(sides(Terrain::City));
            table.tile_road_sides = cell(sides(Terrain::Road));
            table.tile_monastery = face.marks.has(Mark::Monastery).into();
        }
        if self.deck.edition.is_some() {
            table.bag_tokens = cell(state.bag.len());
            table.bag_wolves = cell(state.bag.count(WOLF));
            table.bag_sheep = cell(state.bag.sheep());
        }
        table.write(cells);
        let players = self.observe_seats(state);
        seats_from::<Self>(seat, cells).for_each(|(seat, cells)| players[seat].write(cells));
    }

    fn observe_actions<'a>(
        &self,
        state: &State,
        seat: Seat,
        actions: impl Iterator<Item = (&'a [Move], &'a mut [i8])>,
    ) {
        let mover = Mover::new(self, state, seat);
        self.cpu.run(
            #[inline(always)]
            |_| {
                // The rotations of one cell are listed together.
                let mut last = None::<Site>;
                let mut slots = state.placements.slots();
                for (moves, cells) in actions {
                    let Move::Lay { cell, rotation } = moves[0] else {
                        mover.other_move(moves[0]).write(cells);
                        continue;
                    };
                    let face = self.deck.face(state.turn.drawn.turned(rotation));
                    let site = match &mut last {
                        Some(site) if site.cell == cell => site,
                        stale => {
                            // Moves come in the order of their slots, which spares a lookup.
                            let slot = slots.find(|&slot| state.board.opening(slot).cell == cell);
                            let slot = slot.unwrap_or_else(|| state.board.slot(cell));
                            stale.insert(mover.site(slot, face))
                        }
                    };
                    mover.placement(site, face).write(cells);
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
