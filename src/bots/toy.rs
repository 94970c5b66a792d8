//! A game small enough to solve by hand, for testing the search and the trainer alone.
//!
//! Players take one to three sticks in turn, and whoever takes the last scores 10. With no sticks,
//! the first seat instead picks one prize: 3 points, a die, or a hidden card from 0 to 4.

use std::sync::{Arc, LazyLock};

use super::learned::{Learned, Learning};
use super::networks::Shipped;
use super::{Describer, Doubt, Evaluated, Evaluation, Evaluator, NewEvaluation, Rated, Searched};
use crate::chance::{Rng, Seed};
use crate::game::sealed::Sealed;
use crate::game::{
    BySeat, Configurable, Game, Inlined, Next, Outcome, Seat, SetSource, Setup, legal_moves,
};
use crate::input::{Assignment, InputError, Setting, Settings};
use crate::network::{Inference, Network, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Take(u8),
    Sure,
    Die,
    Card,
}

#[derive(Clone, Copy)]
pub(crate) struct State {
    sticks: u8,
    pub(crate) card: i32,
    turn: u32,
    next: Next,
    scores: BySeat<i32>,
}

#[derive(Clone)]
pub(crate) struct Toy {
    players: usize,
    start: State,
}

impl Toy {
    pub(crate) fn new(players: usize, sticks: u8) -> Self {
        let next = Next::Move(Seat::FIRST);
        let scores = BySeat::default();
        Self { players, start: State { sticks, card: 0, turn: 0, next, scores } }
    }
}

impl Sealed for Toy {}

impl Game for Toy {
    type State = State;
    /// The state with its card blanked.
    type View<'a> = State;
    type Move = Move;
    type Draw = i32;
    type Deal = i32;

    fn players(&self) -> usize {
        self.players
    }

    fn start(&self) -> &State {
        &self.start
    }

    fn next(&self, state: &State) -> Next {
        state.next
    }

    fn view(&self, state: &State, _seat: Seat) -> State {
        State { card: 0, ..*state }
    }

    fn moves(&self, view: State, moves: &mut Vec<Move>) {
        *moves = match view.sticks {
            0 => vec![Move::Sure, Move::Card, Move::Die],
            sticks => (1..=sticks.min(3)).map(Move::Take).collect(),
        };
    }

    fn random_move(&self, view: State, rng: &mut Rng) -> Move {
        let moves = legal_moves(self, view);
        moves[rng.below(moves.len() as u32) as usize]
    }

    fn sample(&self, view: State, rng: &mut Rng, state: &mut State) {
        *state = State { card: rng.below(5) as i32, ..view };
    }

    fn play(&self, state: &mut State, choice: Move) {
        let Next::Move(seat) = state.next else { panic!("nobody is to move") };
        (state.scores[seat], state.next) = match choice {
            Move::Take(all) if all == state.sticks => (10, Next::Over),
            Move::Take(some) => {
                state.sticks -= some;
                state.turn += 1;
                (0, Next::Move(seat.next(self.players)))
            }
            Move::Sure => (3, Next::Over),
            Move::Card => (state.card, Next::Over),
            Move::Die => (0, Next::Draw),
        };
    }

    fn deal(&self, _state: &State, seed: Seed) -> i32 {
        1 + seed.below(6) as i32
    }

    fn dealt(&self, _state: &State, deal: &i32) -> i32 {
        *deal
    }

    fn resolve(&self, state: &mut State, die: i32) {
        state.scores[Seat::FIRST] = die;
        state.next = Next::Over;
    }

    fn sees(&self, _state: &State, _draw: i32, _seat: Seat) -> bool {
        true
    }

    fn outcome(&self, state: &State) -> Outcome {
        Outcome::by_score(state.scores, self.players)
    }
}

impl Inlined for Toy {}

impl Configurable for Toy {
    const NAME: &str = "toy";
    const SETS: &[(&str, &str)] = &[];
    const DEFAULT_SETS: &[&str] = &[];

    fn build(setup: &Setup) -> Result<Self, InputError> {
        Ok(Self::new(setup.players, 0))
    }

    fn sets(&self) -> &[SetSource] {
        &[]
    }

    fn rules(&self) -> Vec<Setting> {
        Vec::new()
    }

    fn tile_fingerprint(&self) -> String {
        String::new()
    }

    fn caveats(&self) -> Vec<String> {
        Vec::new()
    }
}

impl Evaluated for Toy {
    type Style = ();

    const EVALUATIONS: &[(&str, NewEvaluation<Self>)] = &[
        ("clueless", || Box::new(Favouring(None))),
        ("learned", || Box::new(Learned::<Self>::default())),
        ("cards", || Box::new(Favouring(Some(Move::Card)))),
    ];

    fn describer(&self) -> Box<dyn Describer<Self>> {
        Box::new(Position::default())
    }
}

impl Searched for Toy {
    const HAS_SECRETS: bool = true;

    const DOUBT: Doubt =
        Doubt { points: 1.0, by_turns: 0.0, by_players: 0.0, swing: 1.0, measured_turns: 3000 };

    fn turn(&self, state: &State) -> u32 {
        state.turn
    }

    fn turns_left(&self, state: &State) -> f32 {
        f32::from(state.sticks) / 2.0
    }

    fn is_ending(&self, _state: &State, _turns: u32) -> bool {
        false
    }
}

/// No settings.
impl Settings for () {
    fn try_set(&mut self, _assignment: &Assignment) -> Result<bool, InputError> {
        Ok(false)
    }

    fn list(&self) -> Vec<Setting> {
        Vec::new()
    }
}

/// Rates one move far above the others, or all alike: then whatever a search finds is its own doing.
#[derive(Clone, Default)]
pub(crate) struct Favouring(pub(crate) Option<Move>);

impl Settings for Favouring {
    fn try_set(&mut self, _assignment: &Assignment) -> Result<bool, InputError> {
        Ok(false)
    }

    fn list(&self) -> Vec<Setting> {
        Vec::new()
    }
}

impl Evaluation<Toy> for Favouring {
    fn evaluator(&self, _game: &Toy, _style: &()) -> Box<dyn Evaluator<Toy>> {
        Box::new(self.clone())
    }
}

impl Evaluator<Toy> for Favouring {
    fn rate(&mut self, game: &Toy, view: State, rated: &mut Vec<Rated<Move>>) {
        let moves = legal_moves(game, view);
        let gain = |choice| if self.0 == Some(choice) { 100.0 } else { 0.0 };
        *rated = moves.into_iter().map(|choice| Rated { choice, gain: gain(choice) }).collect();
    }

    fn forecast(&mut self, _game: &Toy, _state: &State) -> BySeat<f32> {
        BySeat::default()
    }
}

/// Values a move by what a network makes of the sticks that it leaves.
impl Learning for Toy {
    type Picking = ();

    fn shipped() -> &'static [Shipped] {
        static UNTRAINED: LazyLock<[Shipped; 1]> = LazyLock::new(|| {
            [Shipped { name: "toy", network: Arc::new(Network::untrained("toy")) }]
        });
        &*UNTRAINED
    }

    fn turn_search(&self, learned: &Learned<Self>, _style: &()) -> Box<dyn Evaluator<Self>> {
        Box::new((Position::default(), Inference::new(learned.network.clone())))
    }

    fn picker(_picking: &()) -> &dyn Evaluation<Self> {
        &Favouring(None)
    }
}

impl Describer<Toy> for Position {
    fn describe(&mut self, _game: &Toy, state: &State, _seat: Seat) -> &Position {
        self.clear();
        let inputs = std::array::from_fn(|sticks| f32::from(sticks == usize::from(state.sticks)));
        self.add::<16>(0, 0, inputs);
        self
    }
}

impl Evaluator<Toy> for (Position, Inference) {
    fn rate(&mut self, game: &Toy, view: State, rated: &mut Vec<Rated<Move>>) {
        Favouring(None).rate(game, view, rated);
        for Rated { choice, gain } in rated {
            let mut after = view;
            game.play(&mut after, *choice);
            let value = self.1.value(game.cpu(), self.0.describe(game, &after, Seat::FIRST));
            *gain = if after.next == Next::Over { 10.0 } else { value };
        }
    }

    fn forecast(&mut self, _game: &Toy, _state: &State) -> BySeat<f32> {
        BySeat::default()
    }
}
