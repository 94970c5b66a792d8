//! The row of any move but a placement: its kind, and the feature or figures that it is aimed at.

use super::beside::{Known, lower};
use super::placements::Site;
use super::{Action, Further, Mover, cell};
use crate::carcassonne::Move;
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::moves::Spot;
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::view::{self, FeatureKind};
use crate::carcassonne::{Part, State};
use crate::game::Game;
use crate::grid::Cell;

impl<'a> Mover<'a> {
    pub(super) fn other_move<const FURTHER: bool>(
        &self,
        known: &Known,
        choice: Move,
    ) -> (Action, Further) {
        let Self { game, state, seat, .. } = *self;
        let board = game.board(state);
        let (kind, aim) = kind_of(choice);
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
            Aim::BestPlacement => {
                let (best, further) = self.best_placement::<FURTHER>(known, choice);
                return (Action { lay: 0, kind, ..best }, further);
            }
            Aim::Flock => {
                let sheep = state.flock(seat).unwrap_or(0) as i32;
                row.points = cell(sheep + game.geese(state, seat));
            }
            Aim::Feature => board
                .claimed_by(choice)
                .into_iter()
                .for_each(|feature| self.note(&mut row, feature)),
            Aim::Abbot => {
                let is_own = |figure: &view::Figure<'_>| {
                    figure.seat == seat && figure.kind == FigureKind::Abbot
                };
                self.note_figures(&mut row, board.figures().filter(is_own));
            }
            Aim::Figure(id) => self.note_figures(&mut row, board.figure(id).into_iter()),
            Aim::Cell(at) => {
                self.note_figures(&mut row, board.figures().filter(|figure| figure.cell == at))
            }
        }
        (row, if FURTHER { self.further(known, choice) } else { Further::blank() })
    }

    fn further(&self, known: &Known, choice: Move) -> Further {
        let state = self.state;
        let mut row = Further::blank();
        match (choice.placing(), cell_of(state, choice)) {
            (Some((_, Spot::Part(Part(part)))), _) => {
                let tile = state.target();
                self.note_gaps(&mut row, known, part);
                if self.game.deck.face(tile.face).kind(part) == PartKind::Field {
                    let root = state.features.root(tile.first.part(part));
                    (row.free_farm_cities, row.free_farm_finished) = known.farms.count(root);
                    row.free_farm_open = cell(state.features.at_root(root).open_ends());
                }
            }
            (Some((_, Spot::Cloister)), _) => {
                for at in state
                    .target()
                    .cell
                    .around()
                    .into_iter()
                    .filter(|&at| state.tile_at(at).is_none())
                {
                    let needs = state.board.opening(state.board.slot(at)).needs();
                    lower(&mut row.fits, self.fitting(needs, None), true);
                }
            }
            (None, Some(at)) => {
                for figure in
                    state.figures.iter().filter(|figure| state.cell_of(figure).is_near(at))
                {
                    let count = if figure.seat == self.seat {
                        &mut row.own_waiting
                    } else {
                        &mut row.rival_waiting
                    };
                    *count += 1;
                }
            }
            (None, None) => {}
        }
        row
    }

    /// Of a tile picked from the hand: the one that closes, or else builds, most of the mover's own.
    #[cold]
    fn best_placement<const FURTHER: bool>(&self, known: &Known, pick: Move) -> (Action, Further) {
        let game = self.game;
        let mut state = Box::new(self.state.clone());
        let mut moves = Vec::new();
        game.play(&mut state, pick);
        if state.turn.step == Step::Lay {
            game.moves(&state, &mut moves);
        }
        let mover = Mover::new(game, self.fitting, &state, self.seat);
        let mut site = Site::default();
        let rows = moves.into_iter().filter_map(|choice| {
            let Move::Lay { cell, rotation } = choice else { return None };
            let face = game.deck.face(state.turn.drawn.turned(rotation));
            mover.survey::<FURTHER>(&mut site, known, (state.board.slot(cell), face));
            Some(mover.placement::<FURTHER>(known, &site, face))
        });
        let points = |city: i8, road: i8| 2 * i32::from(city) + i32::from(road);
        let gains = |(row, _): &(Action, Further)| {
            let closed = points(row.own_city_closed, row.own_road_closed);
            (closed, points(row.own_city_size, row.own_road_size), row.free_city_size)
        };
        rows.max_by_key(gains).unwrap_or((Action::default(), Further::blank()))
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
                let grazes = |figure: view::Figure<'_>| {
                    figure.kind == FigureKind::Shepherd && figure.seat != self.seat
                };
                row.rival_flock = feature.figures().any(grazes).into();
            }
            FeatureKind::Monastery | FeatureKind::Garden => row.free_cloister_size = size,
        }
    }
}

/// That of a figure or another action, if it has one.
pub(super) fn cell_of(state: &State, choice: Move) -> Option<Cell> {
    match kind_of(choice).1 {
        Aim::Cell(at) => Some(at),
        Aim::Figure(id) => Some(state.cell_of(&state.figures[id.index()])),
        Aim::Feature => Some(state.target().cell),
        Aim::Nothing | Aim::BestPlacement | Aim::Flock | Aim::Abbot => None,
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
