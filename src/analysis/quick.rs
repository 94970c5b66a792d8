//! Advice from a record by the short search of a review.

use serde_json::{Value, json};

use super::recorded::{Position, SHOWN};
use super::review::{self, Effort, Hint, Reviewed};
use super::{Advice, Advised};
use crate::bots::LEARNED;
use crate::game::notation::Decision;
use crate::input::InputError;
use crate::report::findings::{Table, row};
use crate::stats::Estimate;
use crate::words::Unit;

/// One turn can afford more than a whole game.
const EFFORT: Effort = Effort(200);

impl<G: Advised + Reviewed> Position<G> {
    pub(super) fn advise_quickly(&self) -> Result<Advice, InputError> {
        let mut advice = self.no_advice_yet(LEARNED);
        let entries = self.decisions.iter().map(|decision| self.rank(decision, &mut advice));
        let entries = entries.collect::<Result<Vec<_>, _>>()?;
        let (Advice { mut lines, mut findings }, standpoint) = (advice, self.standpoint());
        findings.summary["decisions"] = entries.into();
        findings.answer = lines.clone();
        findings.answer.push(format!(
            "{standpoint}. Each decision starts from the moves that the record made before it. \
             The intervals (95%) hold for all its moves at once."
        ));
        findings.caveats.splice(..0, review::caveats(&self.game));
        lines.push(format!("{standpoint}, by a short search. --verbose ranks the moves."));
        Ok(Advice { lines, findings })
    }

    /// Adds a line and a table, and returns the decision's entry in the summary.
    fn rank(&self, decision: &Decision<G>, advice: &mut Advice) -> Result<Value, InputError> {
        let (game, view, mut legal) = (&self.game, self.view(decision), Vec::new());
        game.moves(view, &mut legal);
        let hints = review::hint(game, view, SHOWN / 2, decision.played, EFFORT)?;
        let is_played = |hint: &Hint<G>| Some(hint.moves[0]) == decision.played;
        let margin = |hint: &Hint<G>| hint.loss.map(|loss| -loss);
        let is_sure = hints.iter().all(|hint| margin(hint).is_below(G::SLIGHT));
        let loss = hints[1..].iter().find(|hint| is_played(hint)).map(|hint| hint.loss);
        let best = match loss.is_none() && decision.played.is_some() {
            true => game.plain_words(view, hints[0].moves[0]),
            false => hints[0].words.clone(),
        };
        // Many placements are as good as the best, but between two choices a tie is news.
        let is_tied = legal.len() == 2 && hints[1..].iter().any(|hint| !hint.loss.is_above(0.0));
        advice.lines.push(self.line(decision, &best, is_sure && !is_tied, loss));

        let (key, title) = self.heading(decision);
        let rows = (1_usize..).zip(&hints).map(|(rank, hint)| {
            let name = hint.words.clone() + if is_played(hint) { " (played)" } else { "" };
            row![rank, name, margin(hint), hint.shuffles]
        });
        advice.findings.tables.push(
            Table::new(&key, format!("{title}: {} moves, against the first", hints.len()))
                .count("rank", "Rank")
                .text("move", "Move")
                .estimate("margin", "Margin", Unit::POINTS.signed())
                .count("rollouts", "Shuffles")
                .rows(rows),
        );
        let moves = hints.iter().map(|hint| {
            json!({
                "move": game.move_json(view, hint.moves[0]),
                "margin": margin(hint),
                "win_chance": Estimate::NONE,
                "rollouts": hint.shuffles,
                "played": is_played(hint),
            })
        });
        Ok(json!({
            "decision": key,
            "seat": self.seat(decision).index() + 1,
            "sure": is_sure,
            "legal": legal.len(),
            "moves": Vec::from_iter(moves),
        }))
    }
}
