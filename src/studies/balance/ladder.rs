//! Luck against skill: a search with rising budgets takes each seat in turn on the same deal.

use crate::arena::{Entrant, Halt, Outline};
use crate::bots::{BotSpec, Profile};
use crate::game::{Outcome, Seat};
use crate::games::Studied;
use crate::input::{Assignment, InputError};
use crate::stats::{Confidence, Covariance, Estimate};
use crate::studies::cells::{Cell, RIVAL};
use crate::studies::duel::{Deal, DuelStage, Entrants};

/// The rungs when `measure = "skill"` comes without a `ladder`.
pub(super) const DEFAULT_RUNGS: [u32; 3] = [25, 100, 400];
/// The ladder plays one deal for so many of the other stages.
pub(crate) const THINNING: u64 = 50;

/// Shares of a variance are too skewed for an interval from fewer deals.
const FEWEST_DEALS: u64 = 50;

/// The places of a deal's values in a rung's tally. All are sums of scaled margins but the first.
const WINS: usize = 0;
/// Of the search.
const MARGIN: usize = 1;
/// Of every seat in every game.
const SQUARES: usize = 2;
/// Of one seat in two different games, for every seat and ordered pair of games.
const PRODUCTS: usize = 3;

/// Each cell has a table, with its rival and then the rungs. The tally is by cell and rung.
///
/// A rung has the search of `mcts-1`, so that a stored study plays the same in every release,
/// and the weights and habits of the rival, if that has any.
pub(super) fn stage<'a, G: Studied>(
    cells: &'a [Cell<G>],
    rungs: &[u32],
    deals: u64,
) -> Result<DuelStage<'a, G, Vec<Vec<Covariance>>>, InputError> {
    let search = BotSpec::built_in("mcts-1")?;
    let table = |cell: &'a Cell<G>| {
        let rival = &cell.bots[0];
        let mut bots = vec![cell.bots[0].clone()];
        for &iterations in rungs {
            let budget = Assignment::new("iterations", iterations, "ladder");
            let mut rung = Profile::<G>::new(&search.with(budget))?;
            cell.game.follow_rules(&mut rung.style, |_| false);
            if rival.evaluates() {
                rung.evaluate_as(rival);
                rung.style = rival.style.clone();
            }
            bots.push(rung);
        }
        let outside = cell.outside.as_ref().map(|bot| (RIVAL, &bot.entrant));
        Ok(Entrants { game: &*cell.game, bots, outside })
    };
    let count = rungs.len();
    let inputs = cells.iter().map(|cell| cell.bots[0].fingerprint()).collect();
    Ok(DuelStage {
        outline: Outline::new("ladder", deals.div_ceil(THINNING), 1, inputs),
        tables: InputError::collect(cells.iter().map(table))?,
        tally: Box::new(move |deal, tally| climb(deal, count, tally)),
    })
}

pub(super) fn games_a_deal<G: Studied>(cells: &[Cell<G>], rungs: &[u32]) -> u64 {
    cells.iter().map(|cell| (cell.game.players() * rungs.len()) as u64).sum()
}

/// One deal's values, from the games in which the search held each seat in order.
pub(super) fn observe(games: &[Outcome]) -> [i64; 4] {
    let players = games.len();
    let mut values = [0; 4];
    for (seat, own) in Seat::all(players).zip(games) {
        let margins = || games.iter().map(|game| game.scaled_margin(seat, players));
        let squares: i64 = margins().map(|margin| margin * margin).sum();
        values[WINS] += own.win_parts(seat);
        values[MARGIN] += own.scaled_margin(seat, players);
        values[SQUARES] += squares;
        values[PRODUCTS] += margins().sum::<i64>().pow(2) - squares;
    }
    values
}

/// What one rung shows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rung {
    pub(crate) win_rate: Estimate,
    pub(crate) margin: Estimate,
    /// The share of the variance of a seat's margin that comes with the deal and the seat.
    pub(crate) luck: Estimate,
    /// The share that comes with which bot sits there.
    pub(crate) skill: Estimate,
}

impl Rung {
    /// A margin is taken as the sum of three parts: one that its deal and seat fix, `edge` for the
    /// search or `-edge / rivals` for the others, and the rest. The second part has the variance
    /// `edge² / rivals`, and adds `-edge² / rivals²` to the mean product of two games.
    pub(super) fn new(tally: &Covariance, players: usize) -> Self {
        let level = Confidence::SINGLE;
        let seats = players as f64;
        let rivals = players as f64 - 1.0;
        let edge = tally.mean(MARGIN) / seats;
        let variance = tally.mean(SQUARES) / (seats * seats);
        let product = tally.mean(PRODUCTS) / (seats * seats * rivals);
        let luck = (product + edge * edge / (rivals * rivals)) / variance;
        let luck_slopes = [
            (PRODUCTS, 1.0 / (seats * seats * rivals * variance)),
            (MARGIN, 2.0 * edge / (seats * rivals * rivals * variance)),
            (SQUARES, -luck / tally.mean(SQUARES)),
        ];
        // The square has no slope at zero, so the interval is found for its root.
        let per_edge = 1.0 / (rivals * variance).sqrt();
        let root = edge * per_edge;
        let root_slopes =
            [(MARGIN, per_edge / seats), (SQUARES, -root / (2.0 * tally.mean(SQUARES)))];
        let trusted = |share: Estimate| match tally.deals() {
            ..FEWEST_DEALS => Estimate { low: None, high: None, ..share },
            _ => share,
        };
        Self {
            win_rate: tally.of(WINS).per(seats * Outcome::WIN as f64).share(level),
            margin: tally.of(MARGIN).per(seats * rivals).mean(level),
            luck: trusted(tally.function(luck, &luck_slopes).mean(level)),
            skill: trusted(squared(tally.function(root, &root_slopes).mean(level))),
        }
    }
}

fn squared(root: Estimate) -> Estimate {
    let mut square = root.map(|value| value * value);
    if !root.excludes(0.0) {
        square.low = square.low.map(|_| 0.0);
    }
    square
}

/// Plays every rung of one cell.
fn climb<G: Studied>(
    deal: &mut Deal<'_, '_, G>,
    rungs: usize,
    tally: &mut Vec<Vec<Covariance>>,
) -> Result<(), Halt> {
    if tally.len() == deal.place {
        tally.push(vec![Covariance::default(); rungs]);
    }
    for (rung, tally) in (1..).map(Entrant).zip(&mut tally[deal.place]) {
        tally.add(&observe(&deal.in_each_seat(rung, RIVAL)?));
    }
    Ok(())
}
