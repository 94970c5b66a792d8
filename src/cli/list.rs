//! `bellwether list`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::options::GameOptions;
use super::output_file::{Force, OutputFile};
use super::{Status, output};
use crate::bots::{BotSpec, Profile};
use crate::game::Configurable;
use crate::games::{GameKind, Studied, with_game};
use crate::input::{InputError, Setting, names_toml_file, same_name, unknown};
use crate::report::findings::{Findings, Table, row};
use crate::studies::{Parameters, SHIPPED, shipped};
use crate::{report, viewer};

/// The pages of the manual that a bot's author needs, for those who have only the program.
const PROTOCOL: [&str; 3] = [
    include_str!("../../docs/protocol.md"),
    include_str!("../../docs/keys.md"),
    include_str!("../../docs/wooly.md"),
];

/// Show what is built in
#[derive(Args)]
#[command(after_help = "Examples:
  bellwether list bots
  bellwether list bots greedy     # the settings of one bot
  bellwether list experiments wolves > my-question.toml
  bellwether list sets sheep-and-shepherds > my-tiles.toml
  bellwether list rules
  bellwether list example > bot.py
  bellwether list sets --sets sheep-and-shepherds --svg tiles.svg")]
pub(super) struct Arguments {
    /// What to list
    #[arg(ignore_case = true)]
    what: What,
    /// With `bots`: list this bot's settings instead. With `experiments` or `sets`: print this one's file
    #[arg(value_name = "NAME")]
    bot: Option<String>,
    /// With `sets`: draw every tile of the --sets in this file instead
    #[arg(long, value_name = "OUT")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    game: GameOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum What {
    Bots,
    Sets,
    Rules,
    Experiments,
    /// How to write a bot in any language
    Protocol,
    /// A whole bot in Python, to start from
    Example,
}

impl Arguments {
    pub(super) fn run(self) -> anyhow::Result<Status> {
        let text = match (self.what, &self.bot) {
            (What::Experiments, Some(name)) => Some(shipped(name)?.text),
            (What::Sets, Some(name)) if self.svg.is_none() => Some(set_file(name)?.to_owned()),
            (What::Protocol, None) => Some(PROTOCOL.join("\n")),
            (What::Example, None) => Some(include_str!("../../bots/example.py").to_owned()),
            _ => None,
        };
        if let Some(text) = text {
            return output::print(&text).map(|()| Status::Done);
        }
        let mut parameters = Parameters::default();
        self.game.apply(&mut parameters)?;
        if let Some(out) = &self.svg {
            return self.draw(&parameters, out);
        }
        let table = with_game!(parameters.game, G => self.table::<G>(&parameters))?;
        output::print(&report::terminal(&Findings { tables: vec![table], ..Findings::default() }))?;
        Ok(Status::Done)
    }

    fn draw(&self, parameters: &Parameters, out: &Path) -> anyhow::Result<Status> {
        if self.what != What::Sets || self.bot.is_some() {
            return Err(InputError::new("--svg goes with `list sets`, and draws the --sets").into());
        }
        if !parameters.rules.is_empty() {
            let fault = "a sheet draws the sets as their files have them; make the change there";
            return Err(InputError::new(fault).at("--rule").into());
        }
        let sets = with_game!(parameters.game, G => parameters.setup::<G>()?.sets);
        let file = OutputFile::sealed(out, self.force)?;
        file.protect_sets(&sets)?;
        file.write(with_game!(parameters.game, G => viewer::sheet::<G>(&sets))?.as_bytes())?;
        output::print(&format!("The tiles are drawn in {}\n", out.display()))?;
        Ok(Status::Done)
    }

    fn table<G: Studied>(&self, parameters: &Parameters) -> Result<Table, InputError> {
        let game = G::build(&parameters.setup::<G>()?)?;
        Ok(match (self.what, &self.bot) {
            (What::Bots, None) => {
                let roster = BotSpec::roster()?;
                let bots = roster.iter().filter(|bot| bot.game.is_none_or(|game| game == G::NAME));
                let table = Table::new("bots", "Bots").text("name", "Name").text("about", "Play");
                table
                    .note("`list bots NAME` shows a bot's settings.")
                    .rows(bots.map(|bot| row![&bot.name, &bot.about]))
            }
            (What::Bots, Some(bot)) => {
                let spec = BotSpec::parse(bot, Path::new(""))?;
                let profile = Profile::<G>::new(&spec)?;
                settings_table(&format!("Settings of {}", profile.name), &profile.settings())
            }
            (What::Rules, None) => settings_table("Rules", &game.rules()).note(
                "Change one with --rule KEY=VALUE. `copies.TILE` sets the copies of any tile.",
            ),
            (What::Sets, None) => {
                let usual = |name| if G::DEFAULT_SETS.contains(name) { "yes" } else { "" };
                let rows =
                    G::SETS.iter().map(|(name, text)| row![*name, usual(name), headline(text)]);
                Table::new("sets", "Tile sets")
                    .note("`list sets NAME` prints a set's file.")
                    .text("name", "Name")
                    .text("default", "Default")
                    .text("about", "Contents")
                    .rows(rows)
            }
            (What::Experiments, None) => Table::new("experiments", "Experiments")
                .note("`run NAME` plays one, and `list experiments NAME` prints its file.")
                .text("name", "Name")
                .text("about", "Question")
                .rows(SHIPPED.iter().map(|(name, text)| row![*name, headline(text)])),
            (What::Protocol | What::Example, None) => unreachable!("these are texts"),
            (_, Some(word)) => {
                return Err(InputError::new(format!(
                    "unexpected `{word}`: only `bots`, `experiments` and `sets` take a name"
                )));
            }
        })
    }
}

/// The text of a built-in set of any game.
fn set_file(name: &str) -> Result<&'static str, InputError> {
    if names_toml_file(name) {
        let fault = format!(
            "only a built-in set is printed; to draw a file, use `--sets {name} --svg OUT`"
        );
        return Err(InputError::new(fault));
    }
    let sets = GameKind::NAMES.0.iter().flat_map(|(_, game)| with_game!(game, G => G::SETS));
    let found = sets.clone().find(|(known, _)| same_name(known, name));
    found.map(|set| set.1).ok_or_else(|| unknown("set", name, sets.map(|set| set.0)))
}

/// The first line of a built-in file, which is a comment that sums it up.
fn headline(text: &str) -> &str {
    text.lines().next().unwrap_or_default().trim_start_matches('#').trim()
}

fn settings_table(title: &str, settings: &[Setting]) -> Table {
    let describe = |setting: &Setting| format!("{} It is {}.", setting.about, setting.expected);
    let row = |setting: &Setting| row![&setting.key, setting.value.to_string(), describe(setting)];
    Table::new("settings", title)
        .text("key", "Key")
        .text("value", "Value")
        .text("about", "Meaning")
        .rows(settings.iter().map(row))
}
