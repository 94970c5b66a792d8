//! `bellwether review`

use std::collections::HashSet;
use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::options::{checked, threads};
use super::output_file::{Force, OutputFile};
use super::{Status, output, wildcards};
use crate::analysis::review::{Effort, Reviewed, Seated, games_to_grade, leaks, review};
use crate::arena::thread_pool;
use crate::bots::SharedGame;
use crate::game::notation::Origin;
use crate::games::{ChosenRecord, with_game};
use crate::input::settings::Whole;
use crate::input::{Assignment, InputError, same_name, unknown};
use crate::report;
use crate::report::findings::Findings;
use crate::viewer::{self, Names, Pictured, Venue};
use crate::words::{counted, distinct};

/// They take about a quarter of an hour on two cores.
const MAX_GAMES: usize = 1000;

/// Grade every move of a game, or find what a player keeps getting wrong
#[derive(Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  bellwether review games.jsonl
  bellwether review games.jsonl --index 3 --html review.html
  bellwether review games.jsonl --player Red --index 1 --effort 10"
)]
pub(super) struct Arguments {
    /// Records, JCloisterZone saves or Board Game Arena logs, finished or not
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Grade all the games of this player, oldest first, and name their largest leaks
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The game in the file, from 1 [default: 1, or all with --player]
    #[arg(long, value_name = "N")]
    index: Option<Assignment>,
    /// Also write a page that steps through the game, or that shows each leak's positions
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// The lines of play to try, as a percentage of the usual [default: 100]
    #[arg(long, value_name = "PERCENT")]
    effort: Option<Assignment>,
    /// Threads to search on; the review does not depend on it [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<Assignment>,
    /// Print JSON instead of text
    #[arg(long)]
    json: bool,
    /// List every decision, or with --player every fault
    #[arg(long)]
    verbose: bool,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let games = self.games()?;
        let findings = with_game!(games[0].kind, G => self.review::<G>(&games)?);
        output::print(&if self.json {
            report::summary_json(&findings)
        } else {
            report::terminal(&findings)
        })?;
        Ok(Status::Done)
    }

    /// At least one.
    fn games(&self) -> Result<Vec<ChosenRecord>, InputError> {
        let files = wildcards::expand(&self.files)?;
        let index = checked(&self.index, &Whole(1..=u32::MAX))?;
        match (&files[..], index) {
            ([file], Some(index)) => Ok(vec![ChosenRecord::open(file, index as usize)?]),
            (_, Some(_)) => Err(InputError::new("--index takes one file")),
            ([file], None) if self.player.is_none() => Ok(vec![ChosenRecord::open(file, 1)?]),
            (_, None) => {
                let games = files.iter().flat_map(|file| ChosenRecord::all(file));
                let games = InputError::collect(games.take(MAX_GAMES + 1))?;
                let fault = || InputError::new(format!("the limit is {MAX_GAMES} games"));
                (games.len() <= MAX_GAMES).then_some(games).ok_or_else(fault)
            }
        }
    }

    fn review<G: Reviewed + Pictured>(&self, games: &[ChosenRecord]) -> anyhow::Result<Findings> {
        let effort = checked(&self.effort, &Whole(1..=10_000))?.map_or(Effort::USUAL, Effort);
        let pool = thread_pool(threads(&self.threads)?)?;
        let out = self.html.as_ref().map(|out| OutputFile::sealed(out, self.force)).transpose()?;
        for (out, chosen) in out.iter().flat_map(|out| games.iter().map(move |game| (out, game))) {
            let mut sets = chosen.record.heading.sets.iter();
            sets.try_for_each(|set| out.protect(&chosen.folder.join(set.trim())))?;
            out.protect(&chosen.path)?;
        }
        let (findings, page) = pool.install(|| match (&self.player, games) {
            (None, [game]) => self.of_one_game::<G>(game, effort),
            (None, _) => {
                let names = crate::words::short_list(players::<G>(games));
                Err(InputError::new(format!("several games take --player NAME; they have {names}")))
            }
            (Some(player), _) => self.of_a_player::<G>(player, games, effort),
        })?;
        if let Some((out, page)) = out.zip(page) {
            out.write(page.as_bytes())?;
            output::note(&format!("The page is {}", out.path.display()));
        }
        Ok(findings)
    }

    /// With its page, if one is wanted.
    fn of_one_game<G: Reviewed + Pictured>(
        &self,
        chosen: &ChosenRecord,
        effort: Effort,
    ) -> Result<(Findings, Option<String>), InputError> {
        let record = &chosen.record;
        let (game, replay) = chosen.replay::<G>()?;
        let names = Names::new::<G>(&record.origin.seats);
        let review = review(&game, &replay, &names.all(), effort)?;
        let page = || viewer::reviewed_page(&game, record, &replay, &review, &venue(chosen));
        let seats = G::SEATS.map(|seat| seat.0);
        let findings =
            report::review::findings(&review, &seats, &record.origin.seats, self.verbose);
        Ok((findings, self.html.is_some().then(page)))
    }

    fn of_a_player<G: Reviewed + Pictured>(
        &self,
        player: &str,
        games: &[ChosenRecord],
        effort: Effort,
    ) -> Result<(Findings, Option<String>), InputError> {
        let mut seated = Vec::new();
        let mut venues = Vec::new();
        let mut seen = HashSet::new();
        let [mut others, mut repeated] = [0, 0];
        for chosen in games {
            let Origin { seats: named, .. } = &chosen.record.origin;
            let seats = Names::seats_of::<G>(player, named, chosen.record.heading.players);
            others += u64::from(seats.is_empty());
            for seat in seats {
                let (game, replay) = chosen.replay::<G>()?;
                let moves = serde_json::to_string(&game.write_play(&replay.events)).ok();
                if !seen.insert((seat, moves)) {
                    repeated += 1;
                    continue;
                }
                let names = Names::new::<G>(named).all().into_iter().map(str::to_owned).collect();
                let label = chosen.label(games);
                seated.push(Seated { label, shared: SharedGame::new(game), replay, seat, names });
                venues.push(venue(chosen));
            }
        }
        if seated.is_empty() {
            return Err(unknown("player", player, players::<G>(games)).at("--player"));
        }
        let known = players::<G>(games).into_iter().find(|name| same_name(name, player));
        let name = known.unwrap_or(player.trim().to_owned());
        let style = ProgressStyle::with_template("Grading {wide_bar} {percent}%, {eta} left");
        let progress = ProgressBar::new(games_to_grade(seated.len()) as u64);
        let progress = progress.with_style(style.expect("the template is well formed"));
        progress.tick();
        let mut leaks = leaks(&name, &seated, effort, &|| progress.inc(1))?;
        progress.finish_and_clear();
        let left_out = [(others, "without this player"), (repeated, "given a second time")];
        let note = |(count, why)| format!("Left out: {} {why}.", counted(count, "game"));
        leaks.caveats.extend(left_out.into_iter().filter(|left| left.0 > 0).map(note));
        let page = self.html.is_some().then(|| viewer::leaks_page(&leaks, &seated, &venues));
        Ok((report::leaks::findings(&leaks, self.verbose), page))
    }
}

/// The names in `games`, the commonest first.
fn players<G: Pictured>(games: &[ChosenRecord]) -> Vec<String> {
    let of_game = |ChosenRecord { record, .. }: &ChosenRecord| match &record.origin.seats[..] {
        [] => G::SEATS.iter().take(record.heading.players).map(|seat| seat.0.to_owned()).collect(),
        named => named.to_vec(),
    };
    let all: Vec<String> = games.iter().flat_map(of_game).collect();
    let times = |name: &String| all.iter().filter(|other| *other == name).count() as f64;
    crate::stats::descending(distinct(all.iter().cloned()), times)
}

/// A page may be passed on, so it names no folder from the root.
fn venue(chosen: &ChosenRecord) -> Venue {
    let here = std::env::current_dir().unwrap_or_default();
    let path = chosen.path.strip_prefix(here).unwrap_or(&chosen.path);
    let name = if path.has_root() { chosen.file_name() } else { path.display().to_string() };
    Venue::File { name, index: chosen.index }
}
