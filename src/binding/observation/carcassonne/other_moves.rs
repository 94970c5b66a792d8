//! The row of any move but a placement: its kind, and the feature or figures that it is aimed at.

use super::{Action, Mover, cell};
use crate::carcassonne::Move;
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::state::Step;
use crate::carcassonne::tiles::PartKind;
use crate::carcassonne::view::{self, FeatureKind};
use crate::game::Game;
use crate::grid::Cell;

impl<'a> Mover<'a> {
    pub(super) fn other_move(&self, choice: Move) -> Action {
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
            Aim::BestPlacement => row = Action { lay: 0, kind, ..self.best_placement(choice) },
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
        row
    }

    /// Of a tile picked from the hand: the one that closes, or else builds, most of the mover's own.
    #[cold]
    fn best_placement(&self, pick: Move) -> Action {
        let game = self.game;
        let mut state = Box::new(self.state.clone());
        let mut moves = Vec::new();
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
                let grazes = |figure: view::Figure<'_>| {
                    figure.kind == FigureKind::Shepherd && figure.seat != self.seat
                };
                row.rival_flock = feature.figures().any(grazes).into();
            }
            FeatureKind::Monastery | FeatureKind::Garden => row.free_cloister_size = size,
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
