//! The one game of a server, and the answers to its pages.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use super::live::{AnyLiveGame, LiveGame};
use super::save::SaveFile;
use super::setup::{Form, Offer};
use super::{Context, Plan, Saved, command, unfinished};
use crate::games::with_game;
use crate::input::{InputError, plain};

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
}

pub(crate) struct Host {
    context: Context,
    offer: Offer,
    /// The name for the next game's record, until a game has taken it.
    file: Option<PathBuf>,
    folder: PathBuf,
    game: Option<Box<dyn AnyLiveGame>>,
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
        Ok(())
    }

    /// A page names no file of its own, only one that it has been offered.
    fn resume(&mut self, file: &str) -> Result<(), InputError> {
        if !self.offer.unfinished.iter().any(|game| game.file == file) {
            return Err(InputError::new(format!("the game `{file}` is not on offer")));
        }
        let saved = Saved::open(&self.folder.join(file))?;
        let plan = Plan { seats: saved.seats()?, ..saved.plan()? };
        self.open(&plan, Some(&saved))
    }

    pub(super) fn setup(&mut self) -> Value {
        let open = self.game.as_ref().map(|game| game.saved_as().0);
        self.offer.unfinished = unfinished::in_folder(&self.folder, open);
        json!(self.offer)
    }

    pub(super) fn act(&mut self, Act { action, .. }: Act) -> Result<Value, String> {
        match action {
            Action::Hint => return self.game()?.hint(),
            Action::Explain { item, cell } => {
                return Ok(json!({ "reason": self.game()?.explain(&item, cell)? }));
            }
            Action::Review => return self.game()?.review().map(|_| json!({})),
            Action::Start { form } => {
                let plan = self.offer.plan(&form);
                plan.and_then(|plan| self.start(&plan, None)).map_err(|error| error.to_string())?;
            }
            Action::Resume { file } => self.resume(&file).map_err(|fault| fault.to_string())?,
            Action::Choose { choice } => self.game()?.choose(choice)?,
            Action::Step => self.game()?.step()?,
            Action::Undo => self.game()?.undo()?,
            Action::Redo => self.game()?.redo()?,
            Action::Show { seat } => self.game()?.hand_over(seat)?,
        }
        self.changes += 1;
        Ok(self.state())
    }

    pub(super) fn game(&mut self) -> Result<&mut Box<dyn AnyLiveGame>, String> {
        self.game.as_mut().ok_or_else(|| "No game has begun.".to_owned())
    }

    pub(super) fn version(&self) -> String {
        format!("{:x}-{}", self.run, self.changes)
    }

    pub(super) fn state(&self) -> Value {
        let game = self.game.as_ref();
        let folder = std::env::current_dir().unwrap_or_default();
        json!({
            "version": self.version(),
            "game": game.map(|game| game.show()),
            "canRedo": game.is_some_and(|game| game.can_redo()),
            "restart": {
                "command": command::restart(game.map(|game| game.saved_as()), self.context.port),
                "folder": plain(&folder.display().to_string()),
            },
        })
    }
}
