//! Many positions, each as one seat sees it, and the arrays that are made of them on request.

use std::sync::Arc;

use super::menu::Menu;
use super::observation::{Board, Layout};
use super::watch::Stopped;
use super::{Bound, position};
use crate::bots::{GameInProgress, SharedGame};
use crate::game::Seat;
use crate::games::Session;
use crate::input::InputError;

/// The inputs of the built-in network.
#[derive(Default)]
pub struct Inputs {
    /// A row for each thing on a board, with its kind and its position.
    pub things: Vec<f32>,
    /// Of each thing.
    pub kinds: Vec<i64>,
    /// Of each thing.
    pub positions: Vec<i64>,
    /// A row for each position.
    pub globals: Vec<f32>,
    /// A plain guess at the final margin of each position.
    pub baselines: Vec<f32>,
}

/// Positions of either game.
pub trait AnyPositions: Send + Sync {
    /// Of each, the seat that sees it.
    fn seats(&self) -> Vec<i8>;
    /// Their observations, and their masks.
    fn observe(&self) -> [Vec<i8>; 2];
    /// Their boards.
    fn board(&self) -> Board;
    /// What the built-in network would be given.
    fn inputs(&self) -> Inputs;
    /// The final margin and the chance of winning that a built-in bot expects for each.
    fn forecast(
        &self,
        bot: &str,
        stopped: Stopped<'_>,
    ) -> Result<Option<[Vec<f32>; 2]>, InputError>;
}

/// One position, with the actions that have narrowed its decision.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a, G: Bound> {
    pub(super) state: &'a G::State,
    pub(super) seat: Seat,
    pub(super) path: &'a [i64],
}

pub(super) trait Source<G: Bound>: Send + Sync {
    fn len(&self) -> usize;

    fn for_each(&self, game: &G, visit: &mut dyn FnMut(Seen<'_, G>));
}

/// Positions that are kept whole.
pub(super) struct States<G: Bound> {
    pub(super) states: Vec<Box<G::State>>,
    pub(super) seat: Seat,
    pub(super) path: Vec<i64>,
}

impl<G: Bound> Source<G> for States<G> {
    fn len(&self) -> usize {
        self.states.len()
    }

    fn for_each(&self, _: &G, visit: &mut dyn FnMut(Seen<'_, G>)) {
        let Self { states, seat, path } = self;
        states.iter().for_each(|state| visit(Seen { state, seat: *seat, path }));
    }
}

pub(super) struct Positions<G: Bound> {
    shared: Arc<SharedGame<G>>,
    layout: Layout,
    source: Box<dyn Source<G>>,
}

impl<G: Bound> Positions<G> {
    pub(super) fn of(
        shared: &Arc<SharedGame<G>>,
        layout: &Layout,
        source: impl Source<G> + 'static,
    ) -> Box<dyn AnyPositions> {
        Box::new(Self { shared: shared.clone(), layout: layout.clone(), source: Box::new(source) })
    }

    fn for_each(&self, mut visit: impl FnMut(Seen<'_, G>)) {
        self.source.for_each(&self.shared.game, &mut visit);
    }

    fn for_each_menu(&self, mut visit: impl FnMut(Seen<'_, G>, &Menu<G>)) {
        let mut menu = Menu::new(self.layout.actions);
        self.for_each(|seen| {
            menu.open(&self.shared.game, seen.state);
            seen.path.iter().for_each(|&action| menu.narrow(action as usize));
            visit(seen, &menu);
        });
    }
}

impl<G: Bound> AnyPositions for Positions<G> {
    fn seats(&self) -> Vec<i8> {
        let mut seats = Vec::new();
        self.for_each(|seen| seats.push(seen.seat.index() as i8));
        seats
    }

    fn observe(&self) -> [Vec<i8>; 2] {
        let Layout { actions, .. } = self.layout;
        let size = self.layout.size();
        let [mut cells, mut masks] =
            [size, actions].map(|width| vec![0; self.source.len() * width]);
        let mut rooms = cells.chunks_exact_mut(size).zip(masks.chunks_exact_mut(actions));
        self.for_each_menu(|Seen { state, seat, .. }, menu| {
            let room = rooms.next().expect("the positions are counted");
            menu.observe((&self.shared, &self.layout), state, seat, room);
        });
        [cells, masks]
    }

    fn board(&self) -> Board {
        let game = &self.shared.game;
        let mut board = Board::new(G::BOARD);
        self.for_each_menu(|Seen { state, seat, .. }, menu| {
            let view = game.view(state, seat);
            game.observe_board(G::tables(&self.shared), view, seat, &mut board);
            let is_to_move = game.next(state).mover() == Some(seat);
            let target = |action| game.target(view, menu.only_move(action).filter(|_| is_to_move)?);
            board.finish((0..self.layout.actions).map(target));
        });
        board
    }

    fn inputs(&self) -> Inputs {
        let game = &self.shared.game;
        let mut describer = game.describer();
        let mut inputs = Inputs::default();
        self.for_each(|Seen { state, seat, .. }| {
            let position = describer.describe(game, state, seat);
            for (kind, row) in position.rows() {
                inputs.things.extend(row);
                inputs.kinds.push(kind.into());
                inputs.positions.push(inputs.baselines.len() as i64);
            }
            inputs.globals.extend(position.globals);
            inputs.baselines.push(position.baseline);
        });
        inputs
    }

    fn forecast(
        &self,
        bot: &str,
        stopped: Stopped<'_>,
    ) -> Result<Option<[Vec<f32>; 2]>, InputError> {
        let game = &self.shared.game;
        self.shared.with_bot(bot, |bot| {
            let [mut margins, mut wins] = [Vec::new(), Vec::new()];
            let lines = bot.forecaster(game)?;
            self.for_each(|Seen { state, seat, .. }| {
                if stopped() {
                    return;
                }
                let prospects = lines.outlook(game, state, seat);
                margins.push(prospects.margins[seat]);
                wins.push(prospects.wins[seat]);
            });
            Ok((!stopped()).then_some([margins, wins]))
        })?
    }
}

/// One position, as `seat` sees it after the actions in `path`.
pub fn of_session(
    session: &Session,
    layout: &Layout,
    seat: Seat,
    path: &[i64],
) -> Result<Box<dyn AnyPositions>, InputError> {
    fn of<G: Bound>(
        typed: &GameInProgress<G>,
        layout: &Layout,
        (seat, path): (Seat, &[i64]),
    ) -> Result<Box<dyn AnyPositions>, InputError> {
        position::menu(typed, layout, path)?;
        let states = vec![Box::new(typed.state().clone())];
        Ok(Positions::of(&typed.shared, layout, States { states, seat, path: path.to_vec() }))
    }
    crate::games::with_typed!(&session.0, |typed| of(typed, layout, (seat, path)))
}
