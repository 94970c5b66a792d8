//! `bellwether play`

use std::path::{Path, PathBuf};

use anyhow::Context as _;
use clap::Args;

use super::options::{GameOptions, checked, is_random};
use super::{Status, output, signals};
use crate::input::settings::Whole;
use crate::input::{Assignment, InputError, same_name};
use crate::play::{self, Context, Host, Plan, Saved, Tokens, Wanted, refuse_if_open};
use crate::studies::SEEDS;

/// Play a game in the browser, or enter one from a real table
#[derive(Args)]
#[command(after_help = "Examples:
  bellwether play                                   # choose everything in the page
  bellwether play --seat person --seat learned
  bellwether play --game wooly --seat person --seat person --seat greedy
  bellwether play friday.jsonl --table --players 3  # enter a real game
  bellwether play friday.jsonl                      # go on with it
  bellwether play games.jsonl --index 1 --turn 20   # play on from there against a bot")]
pub(super) struct Arguments {
    /// A record, save or log to go on with, or a new record; it is saved after every move [default: GAME-N.jsonl]
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    /// `person`, `person:NAME` or a bot, once for each seat in turn order; the game starts at once
    #[arg(long = "seat", value_name = "WHO")]
    seats: Vec<String>,
    /// Table mode: you pick each tile and token as it was drawn
    #[arg(long)]
    table: bool,
    /// The game in the file, from 1
    #[arg(long, value_name = "N", requires = "file", allow_negative_numbers = true)]
    index: Option<Assignment>,
    /// Play on from this turn against bots, in a new file
    #[arg(long, value_name = "N", requires = "file", allow_negative_numbers = true)]
    turn: Option<Assignment>,
    /// Try a mistake again, and have it graded: the worst, or that of --turn
    #[arg(long, requires = "file")]
    retry: bool,
    /// With --retry: begin with this player's first mistake
    #[arg(long, value_name = "NAME", requires = "retry", conflicts_with = "turn")]
    player: Option<String>,
    /// A number, or `random` [default: random]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Assignment>,
    /// The port on this machine; 0 is any free one [default: 7733, or any if that is taken]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    port: Option<Assignment>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    game: GameOptions,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let port = checked(&self.port, &Whole(0..=u16::MAX))?;
        let [index, turn] =
            [&self.index, &self.turn].map(|flag| checked(flag, &Whole(1..=u32::MAX)));
        let [index, turn] = [index?, turn?].map(|number| number.map(|number| number as usize));
        let must_exist = index.is_some() || turn.is_some() || self.retry;
        let saved = self.file.as_deref().map(|file| saved(file, index, must_exist));
        let saved = match (saved.transpose()?.flatten(), turn) {
            (Some(saved), Some(turn)) if !self.retry => Some(saved.before_turn(turn)?),
            (saved, _) => saved,
        };
        let plan = self.plan(saved.as_ref())?;
        let listener = play::bind(port)?;
        let tokens = Tokens::new(saved.as_ref().map_or(&[], Saved::token_hashes))?;
        let context = Context {
            pages: tokens.hashes.clone(),
            port: listener.local_addr()?.port(),
            stop: signals::catch()?,
            note: output::note,
        };
        let mut host = Host::new(&plan, self.file.as_deref(), &context)?;
        if !plan.seats.is_empty() {
            host.start(&plan, saved.as_ref())?;
        }
        if self.retry {
            output::note("Reviewing the game");
            let wanted = Wanted::Found { turn, player: self.player.as_deref() };
            host.retry(&wanted).map_err(InputError::new)?;
        }
        output::print(&format!("{}\n", play::address(context.port, &tokens.fresh)))?;
        output::note("Open that address to play. Ctrl-C ends the server.");
        if !self.no_open
            && let Err(error) = open::that_detached(play::address(context.port, &tokens.ticket()?))
        {
            output::note(&format!("No browser could be opened: {error}"));
        }
        play::serve(listener, host, tokens, &context).context("the server has stopped")?;
        Ok(Status::Interrupted)
    }

    /// The flags, on top of the saved game if there is one.
    fn plan(&self, saved: Option<&Saved>) -> Result<Plan, InputError> {
        let mut plan = saved.map_or_else(|| Ok(Plan::default()), Saved::plan)?;
        if saved.is_none() {
            plan.parameters.players = plan.parameters.players.max(self.seats.len());
        }
        self.game.apply(&mut plan.parameters)?;
        plan.table |= self.table;
        if let Some(seed) = self.seed.as_ref().filter(|seed| !is_random(seed)) {
            plan.seed = Some(seed.read(&SEEDS)?.unsigned_abs());
        }
        plan.seats = match saved {
            _ if !self.seats.is_empty() => self.seats.clone(),
            Some(saved) => saved.seats()?,
            None if self.table => vec!["person".to_owned(); plan.parameters.players],
            None => Vec::new(),
        };
        Ok(plan)
    }
}

/// The game in a file, unless the file is still to be made.
fn saved(path: &Path, index: Option<usize>, must_exist: bool) -> Result<Option<Saved>, InputError> {
    refuse_if_open(path)?;
    let ending = path.extension().and_then(|ending| ending.to_str()).unwrap_or_default();
    let fault = if path.exists() {
        if path.is_file() {
            return Saved::open(path, index).map(Some);
        } else {
            "this is not an ordinary file; name a record"
        }
    } else if must_exist {
        "there is no such file"
    } else if ["jsonl", "json"].iter().any(|known| same_name(known, ending)) {
        return Ok(None);
    } else {
        "there is no such file, and a new record ends in .jsonl; a bot goes after --seat"
    };
    Err(InputError::new(fault).at(path.display()))
}
