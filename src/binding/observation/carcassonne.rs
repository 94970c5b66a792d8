//! Observations of Carcassonne. The size of a city or road is its pieces and its shields.

use arrayvec::ArrayVec;

use super::{Observed, cell, columns, seats_from};
use crate::carcassonne::bag::WOLF;
use crate::carcassonne::face::{Face, Facing, Ports};
use crate::carcassonne::feature::Feature;
use crate::carcassonne::figures::{Figure, FigureKind, MAX_FIGURES, Place};
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::{Mark, PartKind, Terrain};
use crate::carcassonne::view::{self, FeatureKind};
use crate::carcassonne::{Carcassonne, Move, State};
use crate::cpu::{prefetch, prefetch_start};
use crate::game::{BySeat, Game, Seat, SeatSet};
use crate::grid::{Cell, Region, Segment, Slot, TILE_SEGMENTS};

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
        prefetch_start(&state.geese);
        prefetch_start(&state.vineyards);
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
                let (mut last, mut slots) = (None::<Site>, state.placements.slots());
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
                            let slot = slots.find(|&it| state.board.opening(it).cell == cell);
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
        let (mut scores, mut players) = (BySeat::<i32>::default(), BySeat::<Player>::default());
        let seats = Seat::all(self.players());
        seats.clone().for_each(|seat| scores[seat] = state.score(seat));
        for seat in seats.clone() {
            let best = seats.clone().filter(|&other| other != seat).map(|it| scores[it]).max();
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

struct Mover<'a> {
    game: &'a Carcassonne,
    state: &'a State,
    seat: Seat,
    /// The cell of each monk, and whether it is the mover's own.
    monks: ArrayVec<(Cell, bool), MAX_FIGURES>,
}

/// What all the placements in one cell share.
struct Site {
    cell: Cell,
    touched: Ports,
    facing: Facing,
    row: Action,
}

impl<'a> Mover<'a> {
    #[inline(always)]
    fn new(game: &'a Carcassonne, state: &'a State, seat: Seat) -> Self {
        let monks = state.figures.iter().filter_map(Figure::monk);
        Self { game, state, seat, monks: monks.map(|it| (it.cell, it.seat == seat)).collect() }
    }

    /// `face` fits in `slot`.
    #[inline(always)]
    fn site(&self, slot: Slot, face: &Face) -> Site {
        let (state, opening) = (self.state, self.state.board.opening(slot));
        let (at, touching) = (opening.cell, opening.touching());
        let (touched, facing) = (Ports::of(touching), Facing::new(state.board.facing(slot)));
        let mut row = Action { lay: 1, neighbours: cell(touching.len()), ..Action::default() };
        let on_fields = face.fields().map(|part| face.ports[usize::from(part) % TILE_SEGMENTS]);
        for segment in
            on_fields.fold(Ports::default(), Ports::with).common(touched).meeting(&facing)
        {
            let field = state.features.get(segment);
            let (own, rival) = self.sides_among(field.shepherds());
            (row.own_flock, row.rival_flock) =
                (row.own_flock | i8::from(own), row.rival_flock | i8::from(rival));
            let size = if field.has_meeples() { 0 } else { cell(field.segments()) };
            row.free_field_size = row.free_field_size.max(size);
        }
        for &(monk, is_own) in &self.monks {
            row.own_figures += i8::from(is_own & monk.is_near(at));
            row.rival_figures += i8::from(!is_own & monk.is_near(at));
        }
        if face.marks.has(Mark::Monastery) {
            row.free_cloister_size = cell(9 - state.empty_around(at));
        }
        Site { cell: at, touched, facing, row }
    }

    /// Whether `seats` has the mover, and whether it has anyone else.
    #[inline(always)]
    fn sides_among(&self, seats: SeatSet) -> (bool, bool) {
        let own = seats.contains(self.seat);
        (own, seats.len() > usize::from(own))
    }

    /// Joins the cities and roads of `face` to those that they would meet.
    #[inline(always)]
    fn placement(&self, site: &Site, face: &Face) -> Action {
        let features = &self.state.features;
        // By part, what it has become, unless a later part has taken it in.
        let mut joined = [None::<Feature>; TILE_SEGMENTS];
        let mut met = ArrayVec::<(Segment, usize), 12>::new();
        for part in face.built_parts().map(|part| usize::from(part) % TILE_SEGMENTS) {
            let (mut feature, mut pairs) = (face.features[part], 0);
            for (_, segment) in face.ports[part].common(site.touched).each(&site.facing) {
                let root = features.root(segment);
                pairs += 1;
                match met.iter().find(|known| known.0 == root) {
                    Some(&(_, earlier)) => {
                        feature = joined[earlier].take().into_iter().fold(feature, Region::merged);
                        met.iter_mut().filter(|it| it.1 == earlier).for_each(|it| it.1 = part);
                    }
                    None => {
                        feature = feature.merged(features.at_root(root));
                        met.push((root, part));
                    }
                }
            }
            feature.close_pairs(pairs);
            joined[part] = Some(feature);
        }
        let mut row = site.row;
        for part in face.built_parts() {
            if let Some(feature) = joined[usize::from(part) % TILE_SEGMENTS] {
                let (kind, holders) = (face.kind(part), self.sides_among(feature.majority()));
                row.note(kind, size_of(feature, kind), feature.open_ends(), holders);
            }
        }
        row
    }

    fn other_move(&self, choice: Move) -> Action {
        let Self { game, state, seat, .. } = *self;
        let (board, (kind, aim)) = (game.board(state), kind_of(choice));
        let mut row = Action {
            decline: matches!(choice, Move::NoFigure | Move::Decline | Move::Discard).into(),
            grow: (choice == Move::Grow).into(),
            herd: (choice == Move::Herd).into(),
            shepherd: matches!(choice, Move::Shepherd(_)).into(),
            figure: choice.placing().is_some_and(|(kind, _)| kind.is_meeple()).into(),
            kind,
            ..Action::default()
        };
        match aim {
            Aim::Nothing => {}
            Aim::BestPlacement => row = Action { lay: 0, kind, ..self.best_placement(choice) },
            Aim::Flock => {
                let sheep = state.flock(seat).unwrap_or(0) as i32;
                row.points = cell(sheep + game.geese(state, seat));
            }
            Aim::Feature => {
                board.claimed_by(choice).into_iter().for_each(|it| self.note(&mut row, it))
            }
            Aim::Abbot => {
                let is_own =
                    |it: &view::Figure<'_>| it.seat == seat && it.kind == FigureKind::Abbot;
                self.note_figures(&mut row, board.figures().filter(is_own));
            }
            Aim::Figure(id) => self.note_figures(&mut row, board.figure(id).into_iter()),
            Aim::Cell(at) => {
                self.note_figures(&mut row, board.figures().filter(|it| it.cell == at))
            }
        }
        row
    }

    /// Of a tile picked from the hand: the one that closes, or else builds, most of the mover's own.
    #[cold]
    fn best_placement(&self, pick: Move) -> Action {
        let (game, mut state, mut moves) = (self.game, Box::new(self.state.clone()), Vec::new());
        game.play(&mut state, pick);
        if state.turn.step == Step::Lay {
            game.moves(&state, &mut moves);
        }
        let mover = Mover::new(game, &state, self.seat);
        let rows = moves.into_iter().filter_map(|choice| {
            let Move::Lay { cell, rotation } = choice else { return None };
            let face = game.deck.face(state.turn.drawn.turned(rotation));
            Some(mover.placement(&mover.site(state.board.slot(cell), face), face))
        });
        let points = |city: i8, road: i8| 2 * i32::from(city) + i32::from(road);
        let gains = |row: &Action| {
            let closed = points(row.own_city_closed, row.own_road_closed);
            (closed, points(row.own_city_size, row.own_road_size), row.free_city_size)
        };
        rows.max_by_key(gains).unwrap_or_default()
    }

    fn note_figures(&self, row: &mut Action, figures: impl Iterator<Item = view::Figure<'a>>) {
        for figure in figures {
            let is_own = figure.seat == self.seat;
            *(if is_own { &mut row.own_figures } else { &mut row.rival_figures }) += 1;
            figure.feature.into_iter().for_each(|feature| self.note(row, feature));
        }
    }

    fn note(&self, row: &mut Action, feature: view::Feature<'_>) {
        let size = cell(feature.size() + feature.shields());
        let holders = self.sides_among(feature.scorers());
        row.points = row.points.saturating_add(cell(feature.points()));
        match feature.kind() {
            FeatureKind::City => row.note(PartKind::City, size, feature.open_ends(), holders),
            FeatureKind::Road => row.note(PartKind::Road, size, feature.open_ends(), holders),
            FeatureKind::Field => {
                row.free_field_size = size;
                let grazes =
                    |it: view::Figure<'_>| it.kind == FigureKind::Shepherd && it.seat != self.seat;
                row.rival_flock = feature.figures().any(grazes).into();
            }
            FeatureKind::Monastery | FeatureKind::Garden => row.free_cloister_size = size,
        }
    }
}

impl Action {
    #[inline(always)]
    fn note(&mut self, kind: PartKind, size: i8, open_ends: u32, (own, rival): (bool, bool)) {
        let is_city = kind == PartKind::City;
        let open = cell(if is_city { open_ends.div_ceil(2) } else { open_ends });
        let add = |cells: [&mut i8; 3]| {
            let counts = cells.into_iter().zip([size, open, if open == 0 { size } else { 0 }]);
            counts.for_each(|(cell, more)| *cell = cell.saturating_add(more));
        };
        match (own, is_city) {
            (true, true) => {
                add([&mut self.own_city_size, &mut self.own_city_open, &mut self.own_city_closed])
            }
            (true, false) => {
                add([&mut self.own_road_size, &mut self.own_road_open, &mut self.own_road_closed])
            }
            (false, _) => {}
        }
        match (rival, is_city) {
            (true, true) => add([
                &mut self.rival_city_size,
                &mut self.rival_city_open,
                &mut self.rival_city_closed,
            ]),
            (true, false) => add([
                &mut self.rival_road_size,
                &mut self.rival_road_open,
                &mut self.rival_road_closed,
            ]),
            (false, _) => {}
        }
        let (largest, its_open) = match is_city {
            true => (&mut self.free_city_size, &mut self.free_city_open),
            false => (&mut self.free_road_size, &mut self.free_road_open),
        };
        if !own && !rival && (size, -open) > (*largest, -*its_open) {
            (*largest, *its_open) = (size, open);
        }
    }
}

/// What a move's row describes.
enum Aim {
    Nothing,
    BestPlacement,
    Flock,
    Feature,
    Abbot,
    Figure(crate::carcassonne::FigureId),
    Cell(Cell),
}

/// The number in the column `kind`, which is 0 for the moves of the base game and the shepherds.
fn kind_of(choice: Move) -> (i8, Aim) {
    let of_figure = |first: i8, kind: FigureKind| first + kind as i8;
    match choice {
        Move::Lay { .. } | Move::NoFigure | Move::Decline => (0, Aim::Nothing),
        Move::Grow | Move::Herd => (0, Aim::Flock),
        Move::Meeple(_) | Move::Monk | Move::Shepherd(_) => (0, Aim::Feature),
        Move::Abbot => (1, Aim::Feature),
        Move::RecallAbbot => (2, Aim::Abbot),
        Move::BigMeeple(_) | Move::BigMonk => (3, Aim::Feature),
        Move::Ringmaster(_) | Move::RingmasterMonk => (4, Aim::Feature),
        Move::Builder(_) => (5, Aim::Feature),
        Move::Pig(_) => (6, Aim::Feature),
        Move::Barn(_) => (7, Aim::Feature),
        Move::Portal => (8, Aim::Nothing),
        Move::PortalTo(at) => (9, Aim::Cell(at)),
        Move::Acrobat(at) => (10, Aim::Cell(at)),
        Move::ScorePyramid(at) => (11, Aim::Cell(at)),
        Move::Fairy(id) => (12, Aim::Figure(id)),
        Move::Princess(id) => (13, Aim::Figure(id)),
        Move::Floor(at) => (14, Aim::Cell(at)),
        Move::Capture(id) => (15, Aim::Figure(id)),
        Move::Bridge(_) => (16, Aim::Nothing),
        Move::Castle(_) => (17, Aim::Nothing),
        Move::Dragon(at) => (18, Aim::Cell(at)),
        Move::Discard => (19, Aim::Nothing),
        Move::Pick(_) => (20, Aim::BestPlacement),
        Move::OnTower(kind, at) => (of_figure(24, kind), Aim::Cell(at)),
        Move::Exchange(kind) => (of_figure(32, kind), Aim::Nothing),
        Move::Ransom(kind, _) => (of_figure(40, kind), Aim::Nothing),
    }
}
