//! Solves the last turns of a game without secrets, over every move and every draw.

use super::plans::goes_on;
use super::{Prospects, Searched};
use crate::bots::{Evaluator, Rated, new_state};
use crate::game::{Next, Seat, legal_moves};

/// So many turns are always tried, with an allowance of so many positions.
const LAST_TURNS: f32 = 2.0;
const LAST_POSITIONS: u64 = 100_000;
/// One turn earlier it may visit so many positions for each line that the search could play.
const POSITIONS_A_LINE: u64 = 12;

pub(crate) struct Solver<G: Searched> {
    /// It puts the moves in order, and knows the bot's habits.
    pub(crate) guide: Box<dyn Evaluator<G>>,
    win_points: f32,
    /// It gives up once it has visited so many more positions.
    allowance: u64,
    spare_states: Vec<Box<G::State>>,
}

/// What two players can skip. With more, one's loss need not be another's gain.
#[derive(Clone, Copy)]
struct Cuts {
    /// By seat, the merit that it can have by another move on the way here.
    secured: [f32; 2],
    /// A seat that only makes its guide's moves, which bounds what the other can get.
    idle: Option<Seat>,
}

impl Cuts {
    const NONE: Self = Self { secured: [f32::NEG_INFINITY; 2], idle: None };
}

impl<G: Searched> Solver<G> {
    pub(super) fn new(guide: Box<dyn Evaluator<G>>, win_points: f32) -> Self {
        Self { guide, win_points, allowance: 0, spare_states: Vec::new() }
    }

    /// Gives it an allowance for `state`, in place of so many `lines`, and says whether it has any.
    pub(crate) fn prepare(&mut self, game: &G, state: &G::State, lines: u64) -> bool {
        self.allowance = match game.turns_left(state) - LAST_TURNS {
            _ if G::HAS_SECRETS => 0,
            ..=0.0 => LAST_POSITIONS + POSITIONS_A_LINE * lines,
            ..=1.0 => POSITIONS_A_LINE * lines,
            _ => 0,
        };
        self.allowance > 0
    }

    /// What best play comes to after the moves of `plan`.
    pub(crate) fn after(
        &mut self,
        game: &G,
        state: &G::State,
        plan: &[G::Move],
    ) -> Option<Prospects> {
        self.on_copy(game, state, |solver, copy| {
            for &choice in plan {
                goes_on(game, copy, choice);
            }
            solver.value(game, copy, Cuts::NONE)
        })
    }

    /// The moves of `begun`, and the best rest of their plan.
    pub(crate) fn best_plan(
        &mut self,
        game: &G,
        state: &G::State,
        begun: &[G::Move],
    ) -> Option<Vec<G::Move>> {
        self.on_copy(game, state, |solver, copy| {
            let mut plan = begun.to_vec();
            let mut is_open = begun.iter().all(|&choice| goes_on(game, copy, choice));
            while is_open {
                let (choice, _) =
                    solver.decide(game, copy, game.next(copy).mover()?, Cuts::NONE)?;
                plan.push(choice);
                is_open = goes_on(game, copy, choice);
            }
            Some(plan)
        })
    }

    fn on_copy<T>(
        &mut self,
        game: &G,
        state: &G::State,
        work: impl FnOnce(&mut Self, &mut G::State) -> Option<T>,
    ) -> Option<T> {
        self.allowance = self.allowance.checked_sub(1)?;
        let mut copy = self.spare_states.pop().unwrap_or_else(|| new_state(game));
        copy.as_mut().clone_from(state);
        let result = work(self, &mut copy);
        self.spare_states.push(copy);
        result
    }

    /// It is exact, unless it leaves a seat no more than that seat has secured.
    fn value(&mut self, game: &G, state: &G::State, cuts: Cuts) -> Option<Prospects> {
        match game.next(state) {
            Next::Over => Some(Prospects::at_the_end(&game.outcome(state), game.players())),
            Next::Move(seat) => Some(self.decide(game, state, seat, cuts)?.1),
            Next::Draw => self.draw(game, state, cuts),
        }
    }

    fn decide(
        &mut self,
        game: &G,
        state: &G::State,
        seat: Seat,
        mut cuts: Cuts,
    ) -> Option<(G::Move, Prospects)> {
        let mut best = None;
        let mut most = f32::NEG_INFINITY;
        for choice in self.moves(game, game.view(state, seat), cuts.idle == Some(seat)) {
            let prospects = self.on_copy(game, state, |solver, copy| {
                game.play(copy, choice);
                solver.value(game, copy, cuts)
            })?;
            let merit = prospects.merit(seat, self.win_points);
            if merit > most {
                most = merit;
                best = Some((choice, prospects));
            }
            if game.players() == 2 {
                if self.is_refuted(&prospects, seat.next(2), cuts) {
                    break;
                }
                cuts.secured[seat.index()] = cuts.secured[seat.index()].max(merit);
            }
        }
        best
    }

    /// Whether `seat` would do as well to go another way.
    fn is_refuted(&self, prospects: &Prospects, seat: Seat, cuts: Cuts) -> bool {
        prospects.merit(seat, self.win_points) <= cuts.secured[seat.index()]
    }

    /// The likeliest first. The guide leaves out some that it takes to be poor.
    fn moves(&mut self, game: &G, view: G::View<'_>, is_idle: bool) -> Vec<G::Move> {
        let mut rated = Vec::new();
        if is_idle {
            return vec![self.guide.best(game, view, &mut rated)];
        }
        let mut legal = legal_moves(game, view);
        if legal.len() == 1 {
            return legal;
        }
        self.guide.rate(game, view, &mut rated);
        Rated::best_first(&mut rated);
        let mut moves: Vec<_> = rated.iter().map(|option| option.choice).collect();
        if moves.len() < legal.len() {
            legal.retain(|choice| !moves.contains(choice) && self.guide.allows(view, *choice));
            moves.append(&mut legal);
        }
        moves
    }

    fn draw(&mut self, game: &G, state: &G::State, cuts: Cuts) -> Option<Prospects> {
        let draws = game.draw_chances(state);
        if draws.len() == 1 {
            return self.mean(game, state, &draws, cuts);
        }
        for seat in Seat::all(2).filter(|seat| cuts.secured[seat.index()].is_finite()) {
            if cuts.idle.is_none() {
                let probe = Cuts { idle: Some(seat.next(2)), ..Cuts::NONE };
                let at_most = self.mean(game, state, &draws, probe)?;
                if self.is_refuted(&at_most, seat, cuts) {
                    return Some(at_most);
                }
            }
        }
        self.mean(game, state, &draws, Cuts { idle: cuts.idle, ..Cuts::NONE })
    }

    fn mean(
        &mut self,
        game: &G,
        state: &G::State,
        draws: &[(G::Draw, f32)],
        cuts: Cuts,
    ) -> Option<Prospects> {
        let mut mean = Prospects::default();
        for &(draw, chance) in draws {
            let prospects = self.on_copy(game, state, |solver, copy| {
                game.resolve(copy, draw);
                solver.value(game, copy, cuts)
            })?;
            mean.add(&prospects, chance);
        }
        Some(mean)
    }
}
