//! Grades every decision of a game, and hints at the best moves of one position.
//!
//! The search picks the best rival of the move played. Fresh shuffles then measure the gap between
//! the two, on longer lines and with better players than the search can afford.

mod analyst;
mod carcassonne;
mod challenge;
mod gap;
mod grading;
mod holdings;
mod leaks;
mod measurement;
mod outlook;
mod pace;
mod plans;
mod ranking;
mod reason;
mod result;
mod story;
#[cfg(test)]
mod tests;
mod theme;
mod totals;
mod wooly;

pub(crate) use analyst::{Analyst, Effort};
pub(crate) use gap::Gap;
use gap::WIN_POINTS;
use holdings::{Amounts, Holding};
pub(crate) use leaks::{Leak, Leaks, Played, Seated, games_to_grade, leaks};
pub(crate) use ranking::{Hint, Request};
pub(crate) use reason::Effect;
pub(crate) use result::{FLOCK, Grade, Graded, Review};
pub(crate) use theme::Theme;
use totals::Chance;
pub(crate) use totals::SeatTotal;

use super::deeds::Described;
use crate::bots::search::Prospects;
use crate::game::notation::Replay;
use crate::game::{BySeat, Seat};
use crate::games::Studied;
use crate::input::InputError;

/// What a review needs of a game.
pub(crate) trait Reviewed: Studied + Described {
    /// `learned-mcts`, with the budget for one decision of a review.
    const SEARCHER: &str;
    /// The turns that follow a plan in a measured line. Those lines run to the end so many turns
    /// before the search's own would.
    const TURNS_AHEAD: u32;
    const LONG_ENDING: u32;
    /// How far the gap on lines that stop short may be from that on lines to the end, as a share of
    /// its spread between shuffles.
    const FORECAST_BIAS: f64;
    /// How much more a large gap may come to, in points and in wins, since a forecast sees too
    /// little of gains that are slow to come.
    const FORECAST_SHORTFALL: [f64; 2];
    /// Whether the bias is so large that a fault must be played out, to be sure of it.
    const PLAYS_FAULTS_OUT: bool;

    /// In the default game and at the usual effort: its turns, the most shuffles for a move of a
    /// review, and the lines for a hint.
    const USUAL_TURNS: f64;
    const MOST_SHUFFLES: u32;
    const HINT_LINES: u32;
    /// A move that the search puts fewer points behind, wins included, cannot be shown to be worse.
    const UNMEASURABLE: f32;
    /// A move that cannot be ahead by this many points is as good as beaten.
    const SLIGHT: f64;

    /// The kinds by which a gap between two moves is explained.
    const HOLDINGS: &[Holding];

    /// What a player can run out of, and whether it has while a tile is due to be laid.
    const PIECE: &str;
    fn places_empty_handed(&self, view: Self::View<'_>) -> bool;

    /// What each seat would have of those if the game ended now. It may end `state` to find out.
    fn holdings(&self, state: &mut Self::State) -> BySeat<Amounts>;

    /// What a legal move does at once, as far as the mover sees. `names` has one for each seat.
    fn effects(&self, state: &Self::State, choice: Self::Move, names: &[&str]) -> Vec<Effect>;

    /// What a legal move goes for.
    fn chances(&self, state: &Self::State, choice: Self::Move) -> Vec<Chance>;

    /// Whether every tile is in play or in a hand.
    fn is_all_drawn(&self, state: &Self::State) -> bool;
}

/// Grades all of `replay`, which need not be finished. It takes seconds on the caller's rayon pool,
/// whose size does not change the result. `names` has one for each seat.
pub(crate) fn review<G: Reviewed>(
    game: &G,
    replay: &Replay<G>,
    names: &[&str],
    effort: Effort,
) -> Result<Review, InputError> {
    let analyst = Analyst::new(game, effort)?.for_a_review();
    let runs = grading::runs(game, replay);
    let decisions = grading::grade(&runs, &analyst, names);
    let outlook = outlook::after_each_turn(&analyst, replay);
    let by_turn = |of: fn(&Prospects) -> BySeat<f32>| {
        let seats =
            |prospects| Seat::all(game.players()).map(move |seat| of(prospects)[seat].into());
        outlook.iter().map(|prospects| seats(prospects).collect()).collect()
    };
    let mut review = Review {
        names: names.iter().map(|&name| name.to_owned()).collect(),
        story: String::new(),
        seats: SeatTotal::of_each_seat(&decisions, game.players()),
        decisions,
        margins: by_turn(|prospects| prospects.margins),
        win_chances: by_turn(|prospects| prospects.wins),
        caveats: caveats(game, true),
    };
    let bonus = analyst.win_bonus;
    let unit = format!("In the points lost, a win counts as {bonus} points more for the winner.");
    review.caveats.extend((bonus > 0.0).then_some(unit));
    review.story = story::told(game, &replay.state, &runs, &review);
    Ok(review)
}

/// Some of the grades of [`review`]. `is_wanted` is asked of each part of a turn that is graded as
/// one, with its seat and the place among the events of its last move.
pub(crate) fn grade_some<G: Reviewed>(
    game: &G,
    replay: &Replay<G>,
    names: &[&str],
    effort: Effort,
    is_wanted: impl Fn(Seat, usize) -> bool,
) -> Result<Vec<Graded>, InputError> {
    let mut runs = grading::runs(game, replay);
    runs.retain(|run| is_wanted(run.seat, run.last_event()));
    Ok(grading::grade(&runs, &Analyst::new(game, effort)?.for_a_review(), names))
}

/// Whether the game is one that the built-in network knows best: built-in tiles under the published rules.
fn is_familiar<G: Reviewed>(game: &G) -> bool {
    game.sets().iter().all(|set| set.built_in)
        && game.rules().iter().all(|rule| rule.value == rule.default)
}

/// `by_learned` is false if a bot of the user's choice plays the lines.
pub(super) fn caveats<G: Reviewed>(game: &G, by_learned: bool) -> Vec<String> {
    let method = if by_learned {
        "A bot played each move on for some turns, and a network valued the result. Endings were \
         played out. Intervals (95%) cover the luck of the draws and the usual errors of both."
    } else {
        "Intervals (95%) cover the luck of the draws, but not later play unlike the bot's."
    };
    let unfamiliar = "The network knows the published games best. With these tiles or rules it may \
                      miss the best move, and its grades deserve less trust.";
    let secrets = "Each move is judged on what its player could see: the other hands and colours \
                   were guessed afresh for each shuffle, with no allowance for a bluff.";
    let mut caveats = vec![method.to_owned()];
    caveats.extend((!is_familiar(game)).then(|| unfamiliar.to_owned()));
    caveats.extend(G::HAS_SECRETS.then(|| secrets.to_owned()));
    caveats
}
