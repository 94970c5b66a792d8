//! The one game of a server or a tab, and the answers to its pages.

mod actions;
mod files;
mod tiles;

use std::path::{Path, PathBuf};

pub(crate) use actions::Act;
use serde_json::{Value, json};

use super::editor::Draft;
use super::live::LiveGame;
use super::requests::AnyLiveGame;
use super::save::SaveFile;
use super::setup::{Form, Offer};
use super::storage::IS_IN_BROWSER;
use super::{Context, Plan, Saved, Wanted, command};
use crate::games::with_game;
use crate::input::{InputError, plain};

const NO_GAME: &str = "No game has begun.";

pub(crate) enum Reply {
    Json(Value),
    Page(String),
    Text(String),
    /// The page has the newest state already.
    Unchanged,
    /// Nothing was done, since the page did not have this state.
    Stale(Value),
}

/// An error is a sentence for the page.
pub(crate) type Answer = Result<Reply, String>;

impl From<InputError> for String {
    fn from(fault: InputError) -> Self {
        fault.to_string()
    }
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
    /// The set in the editor, which the page shows in place of both.
    draft: Option<Draft>,
    /// The file of games that the page has last sent.
    sent: Option<String>,
    /// With `changes`, it makes a version that no other state has, even after a restart.
    run: u64,
    changes: u64,
}

impl Host {
    /// With no game yet. `plan` fills in the setup screen, and is checked as far as it goes.
    pub(crate) fn new(
        plan: &Plan,
        file: Option<&Path>,
        context: &Context,
    ) -> Result<Self, InputError> {
        Ok(Self {
            context: context.clone(),
            offer: Offer::new(plan)?,
            file: file.map(Path::to_owned),
            folder: file.and_then(Path::parent).unwrap_or(Path::new("")).to_owned(),
            game: None,
            attempt: None,
            draft: None,
            sent: None,
            run: super::fresh_seed()?,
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
        self.draft = None;
        Ok(())
    }

    pub(crate) fn retry(&mut self, wanted: &Wanted<'_>) -> Result<(), String> {
        self.attempt = Some(self.game()?.retry(wanted)?);
        Ok(())
    }

    fn fork(&mut self, turn: Option<usize>) -> Result<(), String> {
        let from = if turn.is_some() { self.game()? } else { self.shown()? };
        let (saved, seats) = from.fork(turn)?;
        Ok(self.open(&Plan { seats, ..saved.plan()? }, Some(&saved))?)
    }

    /// What changes nothing, by its address. `state/VERSION` names the state that the page has.
    pub(crate) fn get(&mut self, path: &str) -> Option<Answer> {
        Some(match (path, path.strip_prefix("state/")) {
            (_, Some(known)) if known == self.version() => Ok(Reply::Unchanged),
            (_, Some(_)) => Ok(Reply::Json(self.state())),
            ("setup", _) => self.setup().map(Reply::Json),
            ("review", _) => self.game().and_then(|game| game.review()).map(Reply::Page),
            ("record", _) => self.game().and_then(|game| game.record()).map(Reply::Text),
            ("unseen", _) => self.shown().map(|game| Reply::Json(game.unseen())),
            _ => return None,
        })
    }

    fn setup(&mut self) -> Result<Value, String> {
        self.look_at_files();
        Ok(self.offer.json()?)
    }

    /// The retry if there is one, and else the game.
    fn shown(&mut self) -> Result<&mut Box<dyn AnyLiveGame>, String> {
        self.attempt.as_mut().or(self.game.as_mut()).ok_or_else(|| NO_GAME.to_owned())
    }

    fn game(&mut self) -> Result<&mut Box<dyn AnyLiveGame>, String> {
        self.game.as_mut().ok_or_else(|| NO_GAME.to_owned())
    }

    fn version(&self) -> String {
        format!("{:x}-{}", self.run, self.changes)
    }

    fn state(&self) -> Value {
        let game = self.game.as_ref();
        let shown = self.attempt.as_ref().or(game);
        let restart = |folder: PathBuf| {
            json!({
                "command": command::restart(game.map(|game| game.saved_as()), self.context.port),
                "folder": plain(&folder.display().to_string()),
            })
        };
        json!({
            "version": self.version(),
            "game": shown.map(|game| game.show()),
            "editor": self.editor(),
            "canRedo": shown.is_some_and(|game| game.can_redo()),
            "restart": (!IS_IN_BROWSER).then(|| restart(std::env::current_dir().unwrap_or_default())),
        })
    }
}
