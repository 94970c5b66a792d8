//! Every decision of one turn of a recorded game, with its moves ranked.

use serde_json::{Value, json};

use super::Advised;
use super::review::{self, Analyst, Effort, Gap, Hint, Request};
use crate::bots::{LEARNED, Profile};
use crate::chance::Seed;
use crate::game::notation::{Decision, Replay};
use crate::game::{Seat, legal_moves};
use crate::input::InputError;
use crate::stats::Estimate;

/// The moves that are ranked, apart from the one played; and the same for a quick answer.
const MOVES: usize = 8;
const QUICK_MOVES: usize = 4;
/// One turn can afford more than a whole game.
const EFFORT: Effort = Effort(2000);

/// How the user wants a turn ranked.
pub(crate) struct Method<G: Advised> {
    pub(crate) is_quick: bool,
    /// It plays every line to the end, in place of the search's own players.
    pub(crate) bot: Option<Profile<G>>,
    /// The most lines that measure one decision.
    pub(crate) rollouts: Option<u32>,
    pub(crate) seed: u64,
}

pub(crate) struct RankedTurn {
    /// From 1.
    pub(crate) turn: usize,
    /// Completes "This is turn 5, ...".
    pub(crate) standpoint: String,
    pub(crate) bot: String,
    /// Whether the user chose that bot.
    pub(crate) is_played_out: bool,
    /// A move that cannot be ahead by this many points is as good as beaten.
    pub(crate) slight: f64,
    /// There is at least one.
    pub(crate) decisions: Vec<RankedDecision>,
    /// An object with the keys of the summary that only this game has.
    pub(crate) particulars: Value,
    pub(crate) caveats: Vec<String>,
}

pub(crate) struct RankedDecision {
    pub(crate) key: &'static str,
    pub(crate) title: String,
    pub(crate) seat: Seat,
    pub(crate) legal: usize,
    /// Whether no other move can be more than slightly ahead of the first.
    pub(crate) is_sure: bool,
    pub(crate) is_solved: bool,
    /// Those that were measured, the best first.
    pub(crate) moves: Vec<RankedMove>,
}

pub(crate) struct RankedMove {
    pub(crate) json: Value,
    pub(crate) words: String,
    /// The same with the rest of its turn.
    pub(crate) plan: String,
    /// What the best move gains over it.
    pub(crate) behind: Gap,
    pub(crate) win_chance: Estimate,
    pub(crate) rollouts: u64,
    pub(crate) is_played: bool,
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

    /// On the caller's rayon pool, whose size does not change the result. `progress` is told of
    /// each batch of lines.
    pub(crate) fn rank(
        &self,
        method: Method<G>,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<RankedTurn, InputError> {
        let game = &self.game;
        let mut analyst = Analyst::new(game, if method.is_quick { Effort::USUAL } else { EFFORT })?;
        let mut ranked = RankedTurn {
            turn: self.turn,
            standpoint: game.standpoint(self.view(&self.decisions[0])),
            bot: method.bot.as_ref().map_or(LEARNED, |bot| &bot.name).to_owned(),
            is_played_out: method.bot.is_some(),
            slight: G::SLIGHT,
            decisions: Vec::new(),
            particulars: json!({}),
            caveats: [review::caveats(game, method.bot.is_none()), game.caveats()].concat(),
        };
        let lines = method.rollouts.or(method.bot.as_ref().map(|_| G::ROLLOUTS));
        analyst.progress = progress;
        if method.bot.is_some() || G::PLAYS_FAULTS_OUT && !method.is_quick {
            analyst = analyst.playing_out(method.bot);
        }
        for decision in &self.decisions {
            let view = self.view(decision);
            let asked_about = game.always_ranked(view).filter(|_| !method.is_quick);
            let request = Request {
                count: if method.is_quick { QUICK_MOVES } else { MOVES },
                also: decision.played.into_iter().chain(asked_about).collect(),
                lines,
                seed: Seed::new(method.seed),
            };
            let ranking = analyst.rank(view, &request);
            game.summarise(view, &ranking.hints, &mut ranked.particulars);
            let seat = self.seat(decision);
            let (key, mut title) = game.heading(view);
            if seat != self.seat(&self.decisions[0]) {
                title.push_str(&format!(", by seat {}", seat.index() + 1));
            }
            ranked.decisions.push(RankedDecision {
                key,
                title,
                seat,
                legal: legal_moves(game, view).len(),
                is_sure: ranking.is_sure,
                is_solved: ranking.is_solved,
                moves: ranking.hints.into_iter().map(|hint| self.told(decision, hint)).collect(),
            });
        }
        Ok(ranked)
    }

    fn seat(&self, decision: &Decision<G>) -> Seat {
        self.game.next(&decision.state).mover().expect("a decision has a seat to move")
    }

    fn view<'a>(&self, decision: &'a Decision<G>) -> G::View<'a> {
        self.game.view(&decision.state, self.seat(decision))
    }

    fn told(&self, decision: &Decision<G>, hint: Hint<G>) -> RankedMove {
        let choice = hint.moves[0];
        RankedMove {
            json: self.game.move_json(self.view(decision), choice),
            words: self.game.plain_words(self.view(decision), choice),
            plan: hint.words,
            behind: hint.behind,
            win_chance: hint.win_chance,
            rollouts: hint.shuffles,
            is_played: decision.played == Some(choice),
        }
    }
}
