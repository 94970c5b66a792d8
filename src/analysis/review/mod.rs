//! Grades every decision of a game, and hints at the best moves of one position.
//!
//! The learned bot names the likely ways to play the rest of a turn. Each is played on for a few
//! turns on the same shuffles, and the network values what results. A race picks the best rival of
//! the move played, and fresh shuffles then measure the gap between the two.

mod carcassonne;
mod challenge;
mod grading;
mod hint;
mod holdings;
mod lines;
mod margins;
mod plans;
mod reason;
mod result;
mod search;
mod story;
mod wooly;

pub(crate) use hint::{Hint, hint};
use holdings::{Amounts, Holding};
use rayon::prelude::*;
pub(crate) use result::{FLOCK, Grade, Graded, Review, SeatTotal};
use search::Bots;
pub(crate) use search::Effort;

use super::deeds::Described;
use crate::game::BySeat;
use crate::game::notation::Replay;
use crate::games::Studied;
use crate::input::InputError;

/// What a review needs of a game.
pub(crate) trait Reviewed: Studied + Described {
    /// The bot that names the moves worth a search: `learned`, trying more of them than in play.
    const PROPOSER: &str;
    /// The bot whose forecast is the expected margin in plain points.
    const FORECASTER: &str;

    /// In a line of play, so many points at most are added at random to each rating. Where little
    /// is left to luck, every shuffle would otherwise repeat one line, and its accidents.
    const JITTER: f32 = 0.0;

    /// The kinds by which a gap between two moves is explained.
    const HOLDINGS: &[Holding];

    /// What a player can run out of, and whether it has while a tile is due to be laid.
    const PIECE: &str;
    fn places_empty_handed(&self, view: Self::View<'_>) -> bool;

    /// What each seat would have of those if the game ended now. It may end `state` to find out.
    fn holdings(&self, state: &mut Self::State) -> BySeat<Amounts>;

    /// What a legal move does at once, in words that each complete "the move ...". It tells only
    /// what the mover sees. `names` has one for each seat.
    fn effects(&self, state: &Self::State, choice: Self::Move, names: &[&str]) -> Vec<String>;

    /// The multiple of the usual shuffles that makes this game about as quick to review as others.
    fn pace(&self) -> f64;
}

/// Grades all of `replay`, which need not be finished. It takes seconds on the caller's rayon pool,
/// whose size does not change the result. `names` has one for each seat.
pub(crate) fn review<G: Reviewed>(
    game: &G,
    replay: &Replay<G>,
    names: &[&str],
    effort: Effort,
) -> Result<Review, InputError> {
    let bots = Bots::new(game)?;
    let runs = grading::runs(game, replay);
    let grade = |run: &grading::Run<G>| run.grade(game, &bots, effort, names);
    let decisions: Vec<Graded> = runs.par_iter().with_max_len(1).flat_map_iter(grade).collect();
    let mut review = Review {
        names: names.iter().map(|&name| name.to_owned()).collect(),
        story: String::new(),
        seats: SeatTotal::of_each_seat(&decisions, game.players()),
        decisions,
        margins: margins::after_each_turn(game, replay)?,
        caveats: caveats(game),
    };
    review.story = story::told(game, &replay.state, &runs, &review);
    Ok(review)
}

/// Whether the built-in network knows the game: built-in tiles under the published rules.
fn is_familiar<G: Reviewed>(game: &G) -> bool {
    game.sets().iter().all(|set| set.built_in)
        && game.rules().iter().all(|rule| rule.value == rule.default)
}

pub(super) fn caveats<G: Reviewed>(game: &G) -> Vec<String> {
    let method = "The `learned` bot played each move on for a few turns, and its network valued \
                  the result. Intervals (95%) cover the luck of the draws. That bot's own errors \
                  can move a loss by a few points more.";
    let unfamiliar = "The network was not trained for these tiles or rules. Moves were played on \
                      for longer to make up for it, but trust the grades less.";
    let secrets = "Each move is judged on what its player could see: the other hands and colours \
                   were guessed afresh for each shuffle.";
    let win = G::LEARNED_WIN_POINTS;
    let win = format!("In the losses, a win counts as {win} points on top of the scores.");
    let mut caveats = vec![method.to_owned()];
    caveats.extend((!is_familiar(game)).then(|| unfamiliar.to_owned()));
    caveats.extend(G::HAS_SECRETS.then(|| secrets.to_owned()));
    caveats.extend((G::LEARNED_WIN_POINTS > 0.0).then_some(win));
    caveats
}
