//! A position as the network is told of it: the game as a whole, each player and hand, and each
//! pen that could matter. Nothing here names a colour or a tile, so one network plays any set. Stored
//! networks rely on what each input means, so inputs may be added at the ends, and none may change.

mod ending;
mod hands;
mod pens;

use hands::Sorts;

use super::frontier::Frontier;
use super::seats::Seats;
use crate::bots::Describer;
use crate::bots::wooly::planning::Plans;
use crate::bots::wooly::resources::ColourResources;
use crate::bots::wooly::settings::Weights;
use crate::bots::wooly::survey::Survey;
use crate::game::{BySeat, Game, Seat};
use crate::network::Position;
use crate::wooly::{Colour, State, TileSet, View, Wooly};

// The kinds of things after those of pens.
const PLAYER: usize = 3;
const HAND: usize = 4;
const ENDING: usize = 5;

/// The baseline's points for each turn that a player has left.
const TURN_WORTH: f32 = 0.5;

impl Describer<Wooly> for Inputs {
    fn describe(&mut self, game: &Wooly, state: &State, seat: Seat) -> &Position {
        let view = game.view(state, seat);
        self.of_view(game, view, view.held())
    }
}

pub(crate) struct Inputs {
    weights: Weights,
    survey: Survey,
    plans: Plans,
    /// By colour.
    sorts: [Sorts; 4],
    frontier: Frontier,
    /// By colour, the largest closed pen that is safe for good, not threatened, and at all.
    closed: [[f32; 3]; 4],
    /// By seat, its score if the game ended now.
    scores: BySeat<f32>,
    position: Position,
}

/// The numbers behind the survey. They are not the heuristic's, which may be fitted anew.
fn survey_weights() -> Weights {
    Weights {
        fence: 0.7,
        fence_alone: 0.98,
        detour: 0.38,
        patience: 0.64,
        coming_tile: 0.99,
        slack: 0.47,
        slack_alone: 0.62,
        growth: 0.25,
        most_growth: 2.15,
        most_growth_alone: 2.4,
        exposure: 0.27,
        rescue: 0.68,
        ..Weights::default()
    }
}

/// `number` as a share of `most`, and no more than 1.
#[inline(always)]
fn up_to(number: f32, most: f32) -> f32 {
    if number < most { number / most } else { 1.0 }
}

/// A difference in points or turns, from -2 to 2.
#[inline(always)]
fn gap(difference: f32, unit: f32) -> f32 {
    (difference / unit).clamp(-2.0, 2.0)
}

impl Inputs {
    pub(crate) fn new(game: &Wooly) -> Self {
        let (frontier, closed, scores, position) = Default::default();
        Self {
            weights: survey_weights(),
            survey: Survey::new(game),
            plans: Plans::new(game),
            sorts: Colour::ALL.map(|colour| Sorts::new(game, colour)),
            frontier,
            closed,
            scores,
            position,
        }
    }

    /// The position as if the viewer's turn ended here. Of its tiles it knows only `known`.
    pub(super) fn of_view(&mut self, game: &Wooly, view: View, known: TileSet) -> &Position {
        game.cpu.run_wide(
            #[inline(always)]
            |_| {
                let seats = Seats::new(game, view, known);
                self.survey(game, view, &seats);
                self.position.clear();
                self.add_pens(game, view, &seats);
                self.add_players(game, view, &seats);
                self.set_globals(game, view, &seats);
                self.add_hands(view, &seats);
                self.add_ending(game, view, &seats);
            },
        );
        &self.position
    }

    /// The sheep in the pen that `colour` would score in the last position.
    pub(super) fn closed_pen(&self, colour: Colour) -> f32 {
        self.closed[colour.index()][1]
    }

    #[inline(always)]
    fn survey(&mut self, game: &Wooly, view: View, seats: &Seats) {
        for seat in view.seats() {
            let resources =
                ColourResources::new(game, view, seat, seats.players[seat].turns, &self.weights);
            let owned = self
                .survey
                .resources
                .iter_mut()
                .zip(seats.owners)
                .filter(|(_, owner)| owner.0 == seat);
            owned.for_each(|(theirs, _)| *theirs = resources);
        }
        self.survey.take(view.table());
        self.frontier.scan(view, &self.survey, seats);
        self.closed = Default::default();
        for pen in self.survey.pens.iter().filter(|pen| pen.open_cells == 0.0) {
            let at_least = &mut self.closed[pen.colour.index()][pen.danger as usize..];
            at_least.iter_mut().for_each(|largest| *largest = largest.max(pen.sheep));
        }
        for seat in view.seats() {
            self.scores[seat] = seats.players[seat].fixed
                + self.of_seat(seats, seat, |colour| self.closed[colour][1]);
        }
    }

    /// The mean of a figure over the colours that `seat` may have.
    #[inline(always)]
    fn of_seat(&self, seats: &Seats, seat: Seat, figure: impl Fn(usize) -> f32) -> f32 {
        (0..4).map(|colour| seats.players[seat].colours[colour] * figure(colour)).sum()
    }

    /// The best score of the others.
    #[inline(always)]
    fn to_beat(&self, view: View, seat: Seat) -> f32 {
        view.seats()
            .filter(|&other| other != seat)
            .map(|rival| self.scores[rival])
            .fold(f32::MIN, f32::max)
    }

    /// The most turns that any other has left.
    #[inline(always)]
    fn longest(view: View, seats: &Seats, seat: Seat) -> f32 {
        view.seats()
            .filter(|&other| other != seat)
            .map(|rival| seats.players[rival].turns)
            .fold(0.0, f32::max)
    }

    #[inline(always)]
    fn add_players(&mut self, game: &Wooly, view: View, seats: &Seats) {
        let own = view.seat();
        let mut baseline = 0.0;
        for seat in view.seats() {
            let player = &seats.players[seat];
            let draws = &self.frontier.draws[seat];
            let of_seat = |figure: &dyn Fn(usize) -> f32| self.of_seat(seats, seat, figure);
            let standings = &self.survey.standings;
            let hope = of_seat(&|colour| standings[colour].points - standings[colour].sure);
            let [safe, sure, any] =
                [0, 1, 2].map(|safety| of_seat(&|colour| self.closed[colour][safety]));
            let usable = of_seat(&|colour| seats.count(seat, self.plans.pieces[colour].usable()));
            let reach = of_seat(&|colour| {
                self.plans.pieces[colour].expected_reach(|tiles| seats.count(seat, tiles))
            });
            let rival = f32::from(seat != own);
            let outlasts = player.turns - Self::longest(view, seats, seat);
            let drawing = up_to(seats.bag, 3.0) * f32::from(player.is_playing);
            let inputs = [
                1.0 - rival,
                rival,
                f32::from(seat == seats.next),
                f32::from(player.is_playing),
                f32::from(player.has_shepherd),
                player.wait / 2.0,
                player.tiles / 12.0,
                player.turns / 20.0,
                up_to(player.turns, 2.0),
                up_to(player.turns, 5.0),
                gap(outlasts, 3.0),
                gap(outlasts, 10.0),
                player.fixed / 6.0,
                sure / 10.0,
                (sure - safe) / 8.0,
                (any - sure) / 8.0,
                hope / 4.0,
                gap(self.scores[seat] - self.to_beat(view, seat), 8.0),
                gap(self.scores[seat] - self.to_beat(view, seat), 2.0) / 2.0,
                gap(self.scores[seat] - self.scores[own], 8.0),
                player.colours.into_iter().fold(0.0, f32::max),
                reach / 10.0,
                usable / 12.0,
                up_to(seats.count(seat, game.tiles.wolves), 2.0),
                up_to(seats.count(seat, game.tiles.hunters), 2.0),
                drawing * (1.0 - draws.misses[0]),
                drawing * (1.0 - draws.misses[1]),
                drawing * (1.0 - draws.misses[2]),
                drawing * up_to(draws.counts[0], 6.0),
                drawing * up_to(draws.counts[1] + draws.counts[2], 3.0),
            ];
            self.position.add(PLAYER, seat.index(), inputs);
            let waiting = f32::from(player.is_playing) * Self::mean_bonus(game, view);
            let score = self.scores[seat] + 0.8 * hope + TURN_WORTH * player.turns + waiting;
            baseline += score * (1.0 - rival - rival / (game.players() - 1) as f32);
        }
        self.position.baseline = baseline;
    }

    /// Of the bonuses that are left.
    #[inline(always)]
    fn mean_bonus(game: &Wooly, view: View) -> f32 {
        let left = game.players() - view.playing().len()..game.players();
        let all: i32 = left.map(|earlier| game.settings().bonus_after(earlier)).sum();
        all as f32 / view.playing().len().max(1) as f32
    }

    #[inline(always)]
    fn set_globals(&mut self, game: &Wooly, view: View, seats: &Seats) {
        let own = view.seat();
        let colour = view.colour().index();
        let player = &seats.players[own];
        let longest = Self::longest(view, seats, own);
        let rivals = || view.playing().iter().filter(|&seat| seat != own);
        let soonest = rivals().map(|seat| seats.players[seat].turns).fold(longest, f32::min);
        let quitters = game.players() - view.playing().len();
        let [bonus, later] = [0, 1].map(|more| game.settings().bonus_after(quitters + more) as f32);
        let lead = self.scores[own] - self.to_beat(view, own);
        let drawing = up_to(seats.bag, 3.0);
        let next = &self.frontier.draws[seats.next];
        let own_draws = &self.frontier.draws[own];
        self.position.globals = [
            1.0,
            seats.bag / 30.0,
            up_to(seats.bag, 6.0),
            player.turns / 20.0,
            up_to(player.turns, 6.0),
            longest / 20.0,
            up_to(soonest, 6.0),
            gap(player.turns - longest, 5.0),
            rivals().count() as f32 / 2.0,
            f32::from(rivals().count() == 1),
            f32::from(player.is_playing),
            self.closed[colour][1] / 10.0,
            gap(lead, 8.0),
            (game.players() - 2) as f32 / 2.0,
            (bonus - later) / 3.0,
            f32::from(game.players() == 2),
            gap(self.position.baseline, 8.0),
            gap(lead, 2.0) / 2.0,
            gap(lead + f32::from(player.is_playing) * (bonus - later), 4.0),
            bonus / 6.0,
            f32::from(player.has_shepherd),
            self.plans.pieces[colour].expected_reach(|tiles| seats.count(own, tiles)) / 10.0,
            up_to(player.turns, 2.0),
            up_to(soonest, 2.0),
            drawing * (1.0 - next.misses[0]),
            drawing * (1.0 - next.misses[1]),
            drawing * (1.0 - own_draws.misses[1]),
            drawing * up_to(self.frontier.reserved[0], 2.0),
            drawing * up_to(self.frontier.reserved[1], 2.0),
            drawing * self.frontier.best_clearing / 3.0,
            up_to((seats.unseen & game.tiles.wolves).len() as f32, 4.0),
            up_to((seats.unseen & game.tiles.hunters).len() as f32, 4.0),
        ];
    }
}
