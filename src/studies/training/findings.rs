//! The learning curve, the verdict, and the files of the trained bot.

use serde_json::json;

use crate::arena::Played;
use crate::bots::Profile;
use crate::games::Studied;
use crate::report::findings::{
    Axis, Chart, Findings, Gallery, Plot, Series, Table, opening, row, strength,
};
use crate::studies::duel::DuelTally;
use crate::studies::performance::Strength;
use crate::words::{Unit, counted, phrases};

/// The name of the trained bot's file in the results folder.
const BOT_FILE: &str = "trained.toml";

/// One match of the curve.
struct Point {
    /// Of self-play, before it.
    games: u64,
    deals: u64,
    strength: Strength,
}

pub(super) struct Progress<G: Studied> {
    start: String,
    against: String,
    curve: Vec<Point>,
    /// The newest bot, and the games of self-play that it has had.
    trained: Option<(Profile<G>, u64)>,
    test_games: u64,
}

impl<G: Studied> Progress<G> {
    pub(super) fn new(start: &Profile<G>, against: &Profile<G>) -> Self {
        let (start, against) = (start.name.clone(), against.name.clone());
        Self { start, against, curve: Vec::new(), trained: None, test_games: 0 }
    }

    /// Adds the test after so many `games` of self-play, which gave `bot` if there were any.
    pub(super) fn add(
        &mut self,
        games: u64,
        bot: Option<&Profile<G>>,
        test: &Played<DuelTally>,
        game: &G,
    ) {
        self.trained = bot.map(|bot| (bot.clone(), games));
        self.test_games += test.tally.games;
        let point = Point { games, deals: test.deals, strength: test.tally.strength(game) };
        self.curve.extend((!test.partial).then_some(point));
    }

    pub(super) fn findings(&self, confirmed: &Played<DuelTally>, game: &G) -> Findings {
        let (verdict, games) =
            (confirmed.tally.strength(game), self.trained.as_ref().map_or(0, |it| it.1));
        let network = self.trained.as_ref().and_then(|(bot, _)| bot.network());
        let curve = self.curve.iter().map(|Point { games, deals, strength }| {
            json!({ "games": games, "deals": deals, "win_rate": strength.win_rate, "margin": strength.margin })
        });
        let tested: u64 = self.curve.iter().map(|point| point.deals).sum();
        Findings {
            title: format!("Training {}", self.start),
            answer: self.answer(games, confirmed, game),
            tested: vec![format!(
                "{}: {} of self-play, then {} against the start.",
                phrases::game(game),
                counted(games, "game"),
                counted(confirmed.tally.games, "game")
            )],
            summary: json!({
                "deals": games + tested + confirmed.deals,
                "games": games + self.test_games + confirmed.tally.games,
                "training_games": games,
                "network": network.map(|network| network.hash()),
                "against": self.against,
                "curve": Vec::from_iter(curve),
                "confirmation": { "deals": confirmed.deals, "win_rate": verdict.win_rate, "margin": verdict.margin },
            }),
            tables: vec![self.table()],
            charts: Vec::from_iter((!self.curve.is_empty()).then(|| self.chart())),
            files: self.files(),
            method: vec![
                "The bot played itself, and its network learned the margin that follows each \
                 position. Every match had deals of its own, and the bot kept is the last one, not \
                 the best of the curve. Each interval is 95% on its own."
                    .to_owned(),
            ],
            caveats: game.caveats(),
            galleries: Gallery::of_own_sets(game),
            partial: confirmed.partial,
            ..Findings::default()
        }
    }

    fn answer(&self, games: u64, confirmed: &Played<DuelTally>, game: &G) -> Vec<String> {
        let points = |margin| Unit::POINTS.signed().estimate(margin);
        let (games, result) = (counted(games, "game"), confirmed.tally.strength(game));
        let subject = format!("After {games} of self-play, the bot");
        let first = match confirmed.deals {
            0 => vec![format!("The run stopped after {games} of self-play, before the verdict.")],
            deals => vec![
                opening(confirmed.partial, strength::openings(&subject, &self.start, &result)),
                strength::evidence(deals, game.players(), &result),
            ],
        };
        let curve = self.curve.first().zip(self.curve.get(1..).and_then(<[_]>::last));
        let curve = curve.map(|(first, last)| {
            let (from, to) = (points(&first.strength.margin), points(&last.strength.margin));
            format!("Against {} its margin went from {from} to {to}.", self.against)
        });
        let network = self.trained.as_ref().map(|(bot, _)| bot.network_file());
        let file = network.map(|network| {
            let needs = network.map(|(name, _)| format!(" It needs {name} beside it."));
            format!("The bot is {BOT_FILE} in the results folder.{}", needs.unwrap_or_default())
        });
        first.into_iter().chain(curve).chain(file).collect()
    }

    fn table(&self) -> Table {
        let rows = self.curve.iter().map(|Point { games, deals, strength }| {
            row![*games, strength.win_rate, strength.margin, *deals]
        });
        Table::new("curve", format!("Against {}", self.against))
            .count("games", "Games of self-play")
            .estimate("win_rate", "Win rate", Unit::PERCENT)
            .estimate("margin", "Margin", Unit::POINTS.signed())
            .count("deals", "Deals")
            .rows(rows)
    }

    fn chart(&self) -> Chart {
        let points = self.curve.iter().map(|point| (point.games as f64, point.strength.margin));
        let x = Axis::new("Games of self-play", Unit::WHOLE);
        let plot = Plot::Curves { x, series: vec![Series::new("", points)] };
        let axis = Axis::new("Points ahead of the rivals", Unit::POINTS.signed());
        Chart::new("curve", format!("Learning curve against {}", self.against), axis, plot)
            .reference(0.0, "level")
    }

    fn files(&self) -> Vec<(String, String)> {
        let Some((bot, games)) = &self.trained else { return Vec::new() };
        let about = format!("Trained by {} of self-play.", counted(*games, "game"));
        [(BOT_FILE.to_owned(), bot.file(&about))].into_iter().chain(bot.network_file()).collect()
    }
}
