//! The model for the game that was asked about: the user's, the shipped one, or one measured and kept.

use std::path::{Path, PathBuf};

use crate::analysis::flocks::{content_hash, flocks_score_nothing, rules_in_words};
use crate::analysis::is_fitted_game;
use crate::arena::Runner;
use crate::bots::flock_rule::Model;
use crate::carcassonne::Carcassonne;
use crate::cli::output;
use crate::game::Configurable;
use crate::input::{InputError, TextFile};
use crate::migrate;
use crate::store::EXPERIMENT_FILE;
use crate::store::files::{replace, short_hash};
use crate::studies::flock::QuickFit;
use crate::studies::{Experiment, Parameters, flock};

/// It names the folder in which measured models are kept.
const CACHE_VARIABLE: &str = "BELLWETHER_CACHE";

pub(super) struct Models<'a> {
    /// The value of `--model`.
    pub(super) own: Option<&'a Path>,
    pub(super) parameters: &'a Parameters,
    pub(super) threads: Option<usize>,
    pub(super) quiet: bool,
}

impl Models<'_> {
    /// With warnings for the user.
    pub(super) fn of(&self, game: &Carcassonne) -> anyhow::Result<(Model, Vec<String>)> {
        let mut warnings = Vec::new();
        if let Some(path) = self.own {
            let model = read_model(path)?;
            if is_fitted_game(game, &model) != Some(false) {
                return Ok((model, warnings));
            }
            warnings.push(format!(
                "{}: the model was fitted on other tiles, rules or numbers of players, so it is not used",
                path.display()
            ));
        }
        let shipped = Model::shipped();
        if is_fitted_game(game, shipped) == Some(true) || flocks_score_nothing(game) {
            return Ok((shipped.clone(), warnings));
        }
        let fit = QuickFit::new(self.parameters, game)?;
        let path = kept_path(&fit);
        // A file that cannot be read is measured again.
        let kept = path.as_ref().and_then(|path| Model::read(&TextFile::read(path).ok()?).ok());
        if let Some(model) = kept {
            return Ok((model, warnings));
        }
        if !self.quiet {
            output::note("Measuring this game. That takes a few seconds, and is done only once.");
        }
        let model = fit.model(&Runner::new(self.parameters.seed, self.threads, !self.quiet)?)?;
        if let Err(fault) = keep(&model, path) {
            warnings.push(format!(
                "the measured model cannot be kept ({fault}); name another folder in {CACHE_VARIABLE}"
            ));
        }
        Ok((model, warnings))
    }
}

fn kept_path(fit: &QuickFit) -> Option<PathBuf> {
    let named = std::env::var_os(CACHE_VARIABLE).filter(|folder| !folder.is_empty());
    let folder =
        named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("bellwether")))?;
    let hash = short_hash(format!("{} {}", migrate::VERSION, fit.identity()));
    Some(folder.join(format!("flock-{hash}.toml")))
}

fn keep(model: &Model, path: Option<PathBuf>) -> anyhow::Result<()> {
    let path = path.ok_or_else(|| anyhow::anyhow!("there is no home folder"))?;
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    Ok(replace(&path, toml::to_string(model)?.as_bytes())?)
}

/// A user's model. If it does not say which tiles it was fitted on, its folder may.
fn read_model(path: &Path) -> Result<Model, InputError> {
    let mut model = Model::read(&TextFile::read(path)?)?;
    if model.game.is_none() {
        let shipped = Model::shipped();
        model.game = if model.margin == shipped.margin {
            shipped.game.clone()
        } else {
            let game = path.parent().and_then(game_of_folder);
            game.filter(|game| rules_in_words(game) == model.rules).as_ref().map(content_hash)
        };
    }
    Ok(model)
}

fn game_of_folder(folder: &Path) -> Option<Carcassonne> {
    let file = TextFile::read(&folder.join(EXPERIMENT_FILE)).ok()?;
    Carcassonne::build(&flock::setup(&Experiment::read(&file, folder).ok()?.parameters).ok()?).ok()
}
