//! Every decision of one turn of a recorded game, with its moves ranked.

use serde_json::{Value, json};

use super::review::{self, Effort, Hint};
use super::{Advised, Elimination, Rollouts};
use crate::bots::{LEARNED, Profile};
use crate::game::notation::{Decision, Replay};
use crate::game::{Seat, legal_moves};
use crate::input::InputError;
use crate::stats::{Estimate, descending};

/// The moves of a decision that are worth showing, apart from the one played.
pub(crate) const SHOWN: usize = 8;
/// One turn can afford more than a whole game.
const EFFORT: Effort = Effort(200);

pub(crate) struct RankedTurn {
    /// From 1.
    pub(crate) turn: usize,
    /// Completes "This is turn 5, ...".
    pub(crate) standpoint: String,
    pub(crate) method: Method,
    pub(crate) bot: String,
    /// A move that cannot be ahead by this many points is as good as beaten.
    pub(crate) slight: f64,
    /// There is at least one.
    pub(crate) decisions: Vec<Ranking>,
    /// An object with the keys of the summary that only this game has.
    pub(crate) particulars: Value,
    pub(crate) caveats: Vec<String>,
    /// Whether it was interrupted.
    pub(crate) partial: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    /// That of a review.
    ShortSearch,
    Rollouts,
}

pub(crate) struct Ranking {
    pub(crate) key: &'static str,
    pub(crate) title: String,
    pub(crate) seat: Seat,
    pub(crate) legal: usize,
    /// Whether no other move can be more than slightly ahead of the first.
    pub(crate) is_sure: bool,
    /// Those that were tried, the best first.
    pub(crate) moves: Vec<RankedMove>,
}

pub(crate) struct RankedMove {
    pub(crate) json: Value,
    pub(crate) words: String,
    /// The same with the rest of its turn, if the search has chosen that too.
    pub(crate) plan: String,
    /// Both are against the best move.
    pub(crate) margin: Estimate,
    pub(crate) win_chance: Estimate,
    pub(crate) rollouts: u64,
    pub(crate) is_played: bool,
    /// Whether it is not known to be behind the best.
    pub(crate) is_close: bool,
}

pub(crate) struct RecordedTurn<G: Advised> {
    game: G,
    turn: usize,
    decisions: Vec<Decision<G>>,
}

impl<G: Advised> RecordedTurn<G> {
    /// Without a `turn` it is the last, or the one in progress.
    pub(crate) fn new(game: G, replay: Replay<G>, turn: Option<usize>) -> Result<Self, InputError> {
        let (turn, decisions) = game.decisions(replay, turn)?;
        if decisions.is_empty() {
            return Err(InputError::new(format!("turn {turn} has no decision")));
        }
        Ok(Self { game, turn, decisions })
    }

    pub(crate) fn by_short_search(&self) -> Result<RankedTurn, InputError> {
        let mut ranked = self.unranked(Method::ShortSearch, LEARNED, review::caveats(&self.game));
        for decision in &self.decisions {
            let view = self.view(decision);
            let hints = review::hint(&self.game, view, SHOWN / 2, decision.played, EFFORT)?;
            let ranked_move = |hint: &Hint<G>| RankedMove {
                plan: hint.words.clone(),
                margin: hint.loss.map(|loss| -loss),
                rollouts: hint.shuffles.into(),
                is_close: !hint.loss.is_above(0.0),
                ..self.untried(decision, hint.moves[0])
            };
            let moves: Vec<RankedMove> = hints.iter().map(ranked_move).collect();
            let is_sure = moves.iter().all(|choice| choice.margin.is_below(G::SLIGHT));
            ranked.decisions.push(self.ranking(decision, moves, is_sure));
        }
        Ok(ranked)
    }

    /// `bot` has every seat of the rollouts, of which each decision gets at most `budget`. `play`
    /// plays a round of them.
    pub(crate) fn by_rollouts<E>(
        &self,
        bot: &[Profile<G>; 1],
        budget: u64,
        play: &dyn Fn(&Elimination<'_, G>) -> Result<Rollouts, E>,
    ) -> Result<RankedTurn, E> {
        let game = &self.game;
        let caveats = G::CAVEAT.map(str::to_owned).into_iter().collect();
        let mut ranked = self.unranked(Method::Rollouts, &bot[0].name, caveats);
        for decision in &self.decisions {
            let view = self.view(decision);
            let mut moves = legal_moves(game, view);
            game.shortlist(view, &mut moves, decision.played, &bot[0], budget);
            let position = (&decision.state, self.seat(decision));
            let search =
                Elimination::run(game, bot, position, moves, budget, &|round| play(round))?;
            game.summarise(view, &search, &mut ranked.particulars);
            let best = search.best();
            let ranked_move = |at: usize| RankedMove {
                margin: search.margin(at, best),
                win_chance: search.win_chance(at, best),
                rollouts: search.rollouts(at),
                is_close: search.is_running(at),
                ..self.untried(decision, search.moves[at])
            };
            let moves = best_first((0..search.moves.len()).map(ranked_move).collect(), best);
            ranked.decisions.push(self.ranking(decision, moves, search.is_sure()));
            ranked.partial = search.partial;
            if ranked.partial {
                break;
            }
        }
        Ok(ranked)
    }

    fn seat(&self, decision: &Decision<G>) -> Seat {
        self.game.next(&decision.state).mover().expect("a decision has a seat to move")
    }

    fn view<'a>(&self, decision: &'a Decision<G>) -> G::View<'a> {
        self.game.view(&decision.state, self.seat(decision))
    }

    fn unranked(&self, method: Method, bot: &str, caveats: Vec<String>) -> RankedTurn {
        RankedTurn {
            turn: self.turn,
            standpoint: self.game.standpoint(self.view(&self.decisions[0])),
            method,
            bot: bot.to_owned(),
            slight: G::SLIGHT,
            decisions: Vec::new(),
            particulars: json!({}),
            caveats: [caveats, self.game.caveats()].concat(),
            partial: false,
        }
    }

    fn untried(&self, decision: &Decision<G>, choice: G::Move) -> RankedMove {
        let words = self.game.plain_words(self.view(decision), choice);
        RankedMove {
            json: self.game.move_json(self.view(decision), choice),
            plan: words.clone(),
            words,
            margin: Estimate::NONE,
            win_chance: Estimate::NONE,
            rollouts: 0,
            is_played: decision.played == Some(choice),
            is_close: true,
        }
    }

    fn ranking(&self, decision: &Decision<G>, moves: Vec<RankedMove>, is_sure: bool) -> Ranking {
        let view = self.view(decision);
        let seat = self.seat(decision);
        let (key, mut title) = self.game.heading(view);
        if seat != self.seat(&self.decisions[0]) {
            title.push_str(&format!(", by seat {}", seat.index() + 1));
        }
        Ranking { key, title, seat, legal: legal_moves(&self.game, view).len(), is_sure, moves }
    }
}

/// The move at `best`, and then the others by their margins.
fn best_first(mut moves: Vec<RankedMove>, best: usize) -> Vec<RankedMove> {
    let best = moves.remove(best);
    let others = descending(moves, |choice| choice.margin.mean.unwrap_or(0.0));
    [best].into_iter().chain(others).collect()
}
