//! What a page can ask the host to do.

use serde::Deserialize;
use serde_json::json;

use super::{Answer, Host, Reply};
use crate::play::Wanted;
use crate::play::editor::Order;
use crate::play::setup::Form;

#[derive(Deserialize)]
pub(crate) struct Act {
    /// That of the state which the user was looking at.
    version: String,
    #[serde(flatten)]
    action: Action,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
enum Action {
    Start {
        form: Form,
    },
    /// Opens one of the games that the setup screen has offered, or that the page has sent.
    Resume {
        file: String,
        index: Option<usize>,
    },
    /// By its place in the prompt.
    Choose {
        choice: usize,
    },
    /// Lets the bot that is to move play.
    Step,
    Undo,
    Redo,
    /// A person has taken the screen. Without one, nobody wants it before a bot's turn.
    Show {
        seat: Option<usize>,
    },
    Hint,
    /// Asks why an item cannot go in a cell.
    Explain {
        item: String,
        cell: [i32; 2],
    },
    /// Works the review out, so that its page then comes at once.
    Review,
    /// Tries a mistake of the review again.
    Retry {
        event: usize,
    },
    /// Plays on against bots, as a new game: from a turn, or else from the try.
    Fork {
        turn: Option<usize>,
    },
    /// Enters an earlier turn again.
    Correct {
        turn: usize,
    },
    /// Gives a correction up.
    Cancel,
    /// Ends a correction without the turns that still wait.
    Drop,
    /// On the site only.
    Delete {
        file: String,
    },
    /// Opens a set in the editor, or with no name a new one.
    Tiles {
        game: String,
        set: String,
    },
    /// The same for a set of the game at the table, by default the least certain.
    Mend {
        set: Option<String>,
    },
    Edit(Order),
    /// Plays with the set in the editor.
    Use,
    /// Leaves the editor.
    Close,
}

impl Host {
    /// Nothing is done if the game has gone on since the user looked.
    pub(crate) fn act(&mut self, Act { version, action }: Act) -> Answer {
        if version != self.version() {
            return Ok(Reply::Stale(self.state()));
        }
        match action {
            Action::Hint => return self.shown()?.hint().map(Reply::Json),
            Action::Explain { item, cell } => {
                return Ok(Reply::Json(json!({ "reason": self.shown()?.explain(&item, cell)? })));
            }
            Action::Review => {
                self.game()?.review()?;
                self.changes += u64::from(self.attempt.take().is_some());
                return Ok(Reply::Json(json!({})));
            }
            Action::Start { form } => self.start(&self.offer.plan(&form)?, None)?,
            Action::Resume { file, index } => {
                if let Some(games) = self.resume(&file, index)? {
                    return Ok(Reply::Json(json!({ "games": games })));
                }
            }
            Action::Retry { event } => self.retry(&Wanted::Event(event))?,
            Action::Fork { turn } => self.fork(turn)?,
            Action::Choose { choice } => self.shown()?.choose(choice)?,
            Action::Step => self.shown()?.step()?,
            Action::Undo => self.shown()?.undo()?,
            Action::Redo => self.shown()?.redo()?,
            Action::Show { seat } => self.shown()?.hand_over(seat)?,
            Action::Correct { turn } => self.shown()?.correct(turn)?,
            Action::Cancel => self.shown()?.end_correction(true)?,
            Action::Drop => self.shown()?.end_correction(false)?,
            Action::Delete { file } => self.delete(&file)?,
            Action::Tiles { game, set } => self.edit(&game, &set)?,
            Action::Mend { set } => self.mend(set.as_deref())?,
            Action::Edit(order) => self.draft()?.obey(order)?,
            Action::Use => self.use_draft()?,
            Action::Close => self.close_draft(),
        }
        self.changes += 1;
        Ok(Reply::Json(self.state()))
    }
}
