//! The one game of a server, and the answers to its pages.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use super::live::LiveGame;
use super::requests::AnyLiveGame;
use super::save::SaveFile;
use super::setup::{Form, Offer};
use super::{Context, Plan, Saved, Wanted, command, unfinished};
use crate::games::with_game;
use crate::input::{InputError, plain};

const NO_GAME: &str = "No game has begun.";

#[derive(Deserialize)]
pub(super) struct Act {
    /// That of the state which the user was looking at.
    pub(super) version: String,
    #[serde(flatten)]
    action: Action,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
enum Action {
    Start {
        form: Form,
    },
    /// Goes on with one of the games that the setup screen has offered.
    Resume {
        file: String,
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
}

pub(crate) struct Host {
    context: Context,
    offer: Offer,
    /// The name for the next game's record, until a game has taken it.
    file: Option<PathBuf>,
    folder: PathBuf,
    game: Option<Box<dyn AnyLiveGame>>,
    /// The board of a retry, which the page shows in its place.
    attempt: Option<Box<dyn AnyLiveGame>>,
    /// With `changes`, it makes a version that no other state has, even after a restart.
    run: u32,
    changes: u64,
}

impl Host {
    /// With no game yet. `plan` fills in the setup screen, and is checked as far as it goes.
    pub(crate) fn new(plan: &Plan, file: Option<&Path>, context: &Context) -> anyhow::Result<Self> {
        Ok(Self {
            context: context.clone(),
            offer: Offer::new(plan)?,
            file: file.map(Path::to_owned),
            folder: file.and_then(Path::parent).unwrap_or(Path::new("")).to_owned(),
            game: None,
            attempt: None,
            run: getrandom::u32()?,
            changes: 0,
        })
    }

    /// Begins a game, or goes on with one. After an error the game before it is still there.
    pub(crate) fn start(&mut self, plan: &Plan, saved: Option<&Saved>) -> Result<(), InputError> {
        self.open(plan, saved)?;
        self.offer.form = Form::of(plan);
        self.offer.form.seed.clear();
        Ok(())
    }

    fn open(&mut self, plan: &Plan, saved: Option<&Saved>) -> Result<(), InputError> {
        let port = self.context.port;
        let source = saved.map(|saved| &*saved.path);
        let file = match (saved, &self.file) {
            (Some(saved), _) if saved.holds(plan) => SaveFile::existing(&saved.path, port)?,
            (None, Some(file)) => SaveFile::named(file, port)?,
            _ => SaveFile::numbered(&self.folder, plan.game_name(), source, port),
        };
        with_game!(plan.parameters.game, G => {
            self.game = Some(Box::new(LiveGame::<G>::new(plan, saved, file, &self.context)?));
        });
        self.file = None;
        self.attempt = None;
        Ok(())
    }

    /// A page names no file of its own, only one that it has been offered.
    fn resume(&mut self, file: &str) -> Result<(), InputError> {
        if !self.offer.unfinished.iter().any(|game| game.file == file) {
            return Err(InputError::new(format!("the game `{file}` is not on offer")));
        }
        let saved = Saved::open(&self.folder.join(file), None)?;
        let plan = Plan { seats: saved.seats()?, ..saved.plan()? };
        self.open(&plan, Some(&saved))
    }

    pub(super) fn setup(&mut self) -> Value {
        let open = self.game.as_ref().map(|game| game.saved_as().0);
        self.offer.unfinished = unfinished::in_folder(&self.folder, open);
        json!(self.offer)
    }

    pub(crate) fn retry(&mut self, wanted: &Wanted<'_>) -> Result<(), String> {
        self.attempt = Some(self.game()?.retry(wanted)?);
        Ok(())
    }

    fn fork(&mut self, turn: Option<usize>) -> Result<(), String> {
        let from = if turn.is_some() { self.game()? } else { self.shown()? };
        let (saved, seats) = from.fork(turn)?;
        let opened = saved.plan().and_then(|plan| self.open(&Plan { seats, ..plan }, Some(&saved)));
        opened.map_err(|fault| fault.to_string())
    }

    pub(super) fn act(&mut self, Act { action, .. }: Act) -> Result<Value, String> {
        match action {
            Action::Hint => return self.shown()?.hint(),
            Action::Explain { item, cell } => {
                return Ok(json!({ "reason": self.shown()?.explain(&item, cell)? }));
            }
            Action::Review => {
                self.game()?.review()?;
                self.changes += u64::from(self.attempt.take().is_some());
                return Ok(json!({}));
            }
            Action::Start { form } => {
                let plan = self.offer.plan(&form);
                plan.and_then(|plan| self.start(&plan, None)).map_err(|error| error.to_string())?;
            }
            Action::Resume { file } => self.resume(&file).map_err(|fault| fault.to_string())?,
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
        }
        self.changes += 1;
        Ok(self.state())
    }

    /// The retry if there is one, and else the game.
    pub(super) fn shown(&mut self) -> Result<&mut Box<dyn AnyLiveGame>, String> {
        self.attempt.as_mut().or(self.game.as_mut()).ok_or_else(|| NO_GAME.to_owned())
    }

    pub(super) fn game(&mut self) -> Result<&mut Box<dyn AnyLiveGame>, String> {
        self.game.as_mut().ok_or_else(|| NO_GAME.to_owned())
    }

    pub(super) fn version(&self) -> String {
        format!("{:x}-{}", self.run, self.changes)
    }

    pub(super) fn state(&self) -> Value {
        let game = self.game.as_ref();
        let shown = self.attempt.as_ref().or(game);
        let folder = std::env::current_dir().unwrap_or_default();
        json!({
            "version": self.version(),
            "game": shown.map(|game| game.show()),
            "canRedo": shown.is_some_and(|game| game.can_redo()),
            "restart": {
                "command": command::restart(game.map(|game| game.saved_as()), self.context.port),
                "folder": plain(&folder.display().to_string()),
            },
        })
    }
}
