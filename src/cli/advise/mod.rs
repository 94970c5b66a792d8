//! `bellwether advise`

mod models;

use std::path::{Path, PathBuf};

use clap::{ArgAction, Args};
use indicatif::{ProgressBar, ProgressStyle};
use models::Models;

use super::options::{GameOptions, checked, list, threads};
use super::output_file::{Force, OutputFile};
use super::{Status, output};
use crate::analysis::{Method, Question, RankedTurn, RecordedTurn};
use crate::arena::thread_pool;
use crate::bots::{BotSpec, Profile};
use crate::carcassonne::Carcassonne;
use crate::game::Configurable;
use crate::games::{ChosenRecord, with_game};
use crate::input::{Assignment, InputError};
use crate::report;
use crate::report::findings::Findings;
use crate::studies::{DEALS, Parameters, SEEDS, flock};

/// Grow or herd, here and now; or rank the moves of a recorded turn of either game
#[derive(Args)]
#[command(after_help = "Examples:
  bellwether advise --tokens 3,2,2 --tiles-left 30 --geese 1
  bellwether advise --html adviser.html
  bellwether advise games.jsonl --index 2 --turn 41
  bellwether advise games.jsonl --turn 41 --quick --verbose")]
pub(super) struct Arguments {
    /// A record of Carcassonne or Wooly Bully games, finished or not
    #[arg(value_name = "RECORD", conflicts_with_all = ["AtTable", "GameOptions"])]
    record: Option<PathBuf>,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
    /// Show no progress
    #[arg(long, short)]
    quiet: bool,
    /// Print the full answer, not only its three lines
    #[arg(long)]
    verbose: bool,
    /// Threads to play on; the advice does not depend on it [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<Assignment>,
    /// Write the adviser as one offline page for a phone; it opens at any position that you give
    #[arg(long, value_name = "OUT", conflicts_with_all = ["record", "json", "verbose"])]
    html: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    at_table: AtTable,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    recorded: Recorded,
}

#[derive(Args)]
#[command(next_help_heading = "At the table", allow_negative_numbers = true)]
struct AtTable {
    /// The sheep on each token beside your shepherd
    #[arg(long, value_name = "N,N", num_args = 1.., action = ArgAction::Set)]
    tokens: Option<Vec<String>>,
    /// Tiles still to be drawn after yours
    #[arg(long, id = "tiles-left", value_name = "N")]
    tiles_left: Option<Assignment>,
    /// Geese tiles in the 3 by 3 block around your shepherd [default: 0]
    #[arg(long, value_name = "N")]
    geese: Option<Assignment>,
    /// The tokens of rivals on the same field
    #[arg(long, value_name = "N,N", num_args = 1.., action = ArgAction::Set)]
    shared_tokens: Option<Vec<String>>,
    /// How many rivals those belong to [default: 1]
    #[arg(long, value_name = "N")]
    sharers: Option<Assignment>,
    /// The tokens on other fields; without any, rivals' shepherds are at home and could take yours
    #[arg(long, value_name = "N,N", num_args = 1.., action = ArgAction::Set)]
    others: Option<Vec<String>>,
    /// How many rivals those belong to [default: 1]
    #[arg(long, id = "other-flocks", value_name = "N")]
    other_flocks: Option<Assignment>,
    /// Tile sides on which the field faces an empty cell, halves added up [default: 4, if the game has such fields]
    #[arg(long, id = "open-sides", value_name = "N")]
    open_sides: Option<Assignment>,
    /// Your score minus the best rival's, for the change in your chance to win [default: 0]
    #[arg(long, value_name = "N")]
    lead: Option<Assignment>,
    /// The model.toml of your own `flock --fit` [default: the shipped fit; any other game is measured once]
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "From a record")]
struct Recorded {
    /// The turn, from 1 [default: the last, or the one in progress]
    #[arg(long, value_name = "N")]
    turn: Option<Assignment>,
    /// The game in the file, from 1 [default: 1]
    #[arg(long, value_name = "N")]
    index: Option<Assignment>,
    /// Answer within a second, by a smaller search of fewer moves
    #[arg(long, conflicts_with_all = ["bot", "rollouts", "seed"])]
    quick: bool,
    /// A bot to play every rollout to the end [default: `learned`, as in a review]
    #[arg(long, value_name = "BOT")]
    bot: Option<String>,
    /// The most rollouts for one decision; each move gets at least 32 [default: some seconds'
    /// worth; with --bot 40k, or 20k in Wooly Bully]
    #[arg(long, value_name = "N")]
    rollouts: Option<Assignment>,
    /// The seed of the rollouts [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<Assignment>,
}

impl AtTable {
    fn question(&self) -> Result<Question, InputError> {
        let listed = |key, words: &Option<Vec<String>>| {
            let bare: Vec<&str> =
                words.iter().flatten().map(|word| word.trim_end_matches(',')).collect();
            list(key, words.as_ref().map(|_| bare.join(",")))
        };
        Ok(Question {
            tokens: listed("tokens", &self.tokens)?,
            tiles_left: self.tiles_left.clone(),
            shared_tokens: listed("shared-tokens", &self.shared_tokens)?,
            sharers: self.sharers.clone(),
            others: listed("others", &self.others)?,
            other_flocks: self.other_flocks.clone(),
            geese: self.geese.clone(),
            open_sides: self.open_sides.clone(),
            lead: self.lead.clone(),
        })
    }
}

impl Recorded {
    fn refuse_without_record(&self) -> Result<(), InputError> {
        let Self { turn, index, quick, bot, rollouts, seed } = self;
        let bot = bot.as_deref().map(|bot| Assignment::new("bot", bot, "--bot"));
        let flags = [turn, index, &bot, rollouts, seed].into_iter().flatten();
        let given = flags.map(|flag| flag.origin.as_str()).chain(quick.then_some("--quick"));
        let fault = "it goes with a record file";
        InputError::any(given.map(|flag| InputError::new(fault).at(flag)))
    }

    fn advise(
        &self,
        record: &Path,
        threads: Option<usize>,
        quiet: bool,
    ) -> anyhow::Result<RankedTurn> {
        let index = checked(&self.index, &DEALS)?.unwrap_or(1) as usize;
        let turn = checked(&self.turn, &DEALS)?.map(|turn| turn as usize);
        let rollouts =
            checked(&self.rollouts, &DEALS)?.map(|most| u32::try_from(most).unwrap_or(u32::MAX));
        let seed = checked(&self.seed, &SEEDS)?.map_or(1, i64::unsigned_abs);
        let bot = self.bot.as_ref().map(|bot| BotSpec::parse(bot, Path::new(""))).transpose()?;
        let chosen = ChosenRecord::open(record, index)?;
        let style = ProgressStyle::with_template("{human_pos} rollouts, {elapsed}")?;
        let progress = if quiet { ProgressBar::hidden() } else { ProgressBar::no_length() };
        let progress = progress.with_style(style);
        with_game!(chosen.kind, G => {
            let (game, replay) = chosen.replay::<G>()?;
            let turn = RecordedTurn::new(game, replay, turn).map_err(|fault| fault.at(&chosen.place))?;
            let bot = bot.as_ref().map(Profile::new).transpose()?;
            let method = Method { is_quick: self.quick, bot, rollouts, seed };
            Ok(thread_pool(threads)?.install(|| turn.rank(method, &|lines| progress.inc(lines)))?)
        })
    }
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let threads = threads(&self.threads)?;
        if let Some(record) = &self.record {
            let turn = self.recorded.advise(record, threads, self.quiet)?;
            return self.print(report::advice::of_turn(turn));
        }
        self.recorded.refuse_without_record()?;
        let question = self.at_table.question()?;
        let mut parameters = Parameters::default();
        self.game.apply(&mut parameters)?;
        let game = Carcassonne::build(&flock::setup(&parameters)?)?;
        question.check(&game, self.html.is_some())?;
        let own = self.at_table.model.as_deref();
        let models = Models { own, parameters: &parameters, threads, quiet: self.quiet };
        if let Some(path) = &self.html {
            return self.write_page(path, &game, &question, &models);
        }
        let (model, warnings) = models.of(&game)?;
        let mut advice = question.answer(&game, &model)?;
        advice.warnings.extend(warnings);
        self.print(report::advice::at_table(advice))
    }

    fn print(&self, (lines, findings): (Vec<String>, Findings)) -> anyhow::Result<Status> {
        output::print(&match (self.json, self.verbose) {
            (true, _) => report::summary_json(&findings),
            (false, true) => report::terminal(&findings),
            (false, false) => lines.iter().map(|line| crate::input::plain(line) + "\n").collect(),
        })?;
        report::warnings(&findings).lines().for_each(output::note);
        Ok(Status::Done)
    }

    fn write_page(
        &self,
        path: &Path,
        game: &Carcassonne,
        question: &Question,
        models: &Models<'_>,
    ) -> anyhow::Result<Status> {
        let out = OutputFile::sealed(path, self.force)?;
        out.protect_sets(game.sets())?;
        models.own.iter().try_for_each(|model| out.protect(model))?;
        let (model, warnings) = models.of(game)?;
        let adviser = question.adviser(game, &model)?;
        out.write(report::phone::page(&adviser).as_bytes())?;
        for warning in warnings.iter().chain(&adviser.unknown_tiles) {
            output::note(&format!("warning: {}", crate::input::plain(warning)));
        }
        if !self.quiet {
            output::note(&format!("The page is {}", path.display()));
        }
        Ok(Status::Done)
    }
}
