//! The part of an experiment that is an assessment's own.

use std::path::Path;

use crate::bots::BotSpec;
use crate::game::MAX_PLAYERS;
use crate::input::settings::{ListOf, Text, Whole};
use crate::input::{Assignment, InputError, TextFile, names_toml_file};
use crate::studies::parameters::DEALS;
use crate::studies::study::top_keys;
use crate::studies::{Parameters, TimeLimits};

const PLAYER_COUNTS: ListOf<Whole<u8>> = ListOf(MAX_PLAYERS, Whole(2..=MAX_PLAYERS as u8));
const USUAL_PLAYER_COUNTS: [usize; 3] = [2, 3, 4];

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    /// The name or path of the new set, and where it was given.
    pub(super) tiles: (String, String),
    pub(super) bot: BotSpec,
    player_counts: Option<Assignment>,
    /// It plays on to so many deals, until its verdicts are decided.
    pub(super) most_deals: Option<u64>,
    pub(super) title: Option<String>,
    pub(super) limits: TimeLimits,
}

impl Plan {
    pub(crate) const KEYS: &[&str] = &[
        "tiles",
        "bot",
        "player_counts",
        "most_deals",
        "title",
        TimeLimits::MOVE,
        TimeLimits::START,
    ];

    /// Takes those of `given` that are among [`KEYS`](Self::KEYS), from a file or from flags.
    pub(crate) fn new(
        given: &[Assignment],
        folder: &Path,
        origin: &str,
    ) -> Result<Box<Self>, InputError> {
        let find = |key| given.iter().find(|given| given.is(key));
        let missing = "the key `tiles` is missing; it names the tile file to assess";
        let tiles = find("tiles").ok_or_else(|| InputError::new(missing).at(origin))?;
        let mut name = tiles.read(&Text)?.trim().to_owned();
        if names_toml_file(&name) {
            name = folder.join(name).to_string_lossy().into_owned();
        }
        let bot = find("bot").map(|bot| BotSpec::from_value(&bot.value, folder, &bot.origin));
        let mut limits = TimeLimits::default();
        InputError::collect(given.iter().map(|given| limits.set(given)))?;
        Ok(Box::new(Self {
            tiles: (name, tiles.origin.clone()),
            bot: bot.unwrap_or_else(|| BotSpec::built_in("greedy"))?,
            player_counts: find("player_counts").cloned(),
            most_deals: find("most_deals")
                .map(|most| most.read(&DEALS))
                .transpose()?
                .map(i64::unsigned_abs),
            title: find("title").map(|title| title.read(&Text)).transpose()?,
            limits,
        }))
    }

    pub(crate) fn read(file: &TextFile, folder: &Path) -> Result<Box<Self>, InputError> {
        Self::new(&top_keys(file)?, folder, &file.name)
    }

    /// In rising order. `--players` wins over the file, as every flag does.
    pub(super) fn player_counts(&self, parameters: &Parameters) -> Result<Vec<usize>, InputError> {
        let players = parameters.players;
        let chosen = parameters.players_origin.as_deref();
        let listed = self.player_counts.as_ref().filter(|_| chosen != Some("--players"));
        let Some(listed) = listed else {
            return Ok(chosen.map_or(USUAL_PLAYER_COUNTS.to_vec(), |_| vec![players]));
        };
        let mut counts: Vec<_> =
            listed.read(&PLAYER_COUNTS)?.into_iter().map(usize::from).collect();
        counts.sort_unstable();
        counts.dedup();
        let fault = match chosen {
            _ if counts.is_empty() => "`player_counts` must list at least one".to_owned(),
            Some(_) if !counts.contains(&players) => {
                format!(
                    "`players` is {players}, which `player_counts` leaves out; drop one of them"
                )
            }
            _ => return Ok(counts),
        };
        Err(InputError::new(fault).at(&listed.origin))
    }
}
