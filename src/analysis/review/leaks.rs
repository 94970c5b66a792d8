//! What one player keeps getting wrong, over many games.
//!
//! An interval covers the luck between games, and the whole doubt of a single game's total, which
//! more games do not shrink.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::{Effort, Graded, Reviewed, SeatTotal, Theme, caveats, grade_some};
use crate::bots::{GameInProgress, LEARNED, SharedGame};
use crate::game::notation::{Ending, Origin, Record, Replay};
use crate::game::{Next, Seat};
use crate::input::InputError;
use crate::stats::{Confidence, Estimate, Moments, Sampled, descending};
use crate::words::{Unit, amount, capital, counted, distinct, list};

/// From the weakest up.
const BOTS: [&str; 3] = ["greedy-1", "greedy", LEARNED];
const FEWEST_FOR_A_TREND: usize = 6;
/// The leaks that are told in words.
const LARGEST: usize = 3;

/// One game, and the player's seat in it.
pub(crate) struct Seated<G: Reviewed> {
    /// Tells it from the player's other games.
    pub(crate) label: String,
    pub(crate) shared: Arc<SharedGame<G>>,
    pub(crate) replay: Replay<G>,
    pub(crate) seat: Seat,
    /// By seat.
    pub(crate) names: Vec<String>,
}

impl<G: Reviewed> Seated<G> {
    fn grade(&self, effort: Effort) -> Result<Played, InputError> {
        let game = &self.shared.game;
        let names: Vec<&str> = self.names.iter().map(String::as_str).collect();
        let mut faults =
            grade_some(game, &self.replay, &names, effort, |seat, _| seat == self.seat)?;
        faults.retain(|graded| graded.is_counted);
        let is_over = game.next(&self.replay.state) == Next::Over;
        Ok(Played {
            label: self.label.clone(),
            seat: self.seat,
            scores: is_over.then(|| game.outcome(&self.replay.state).listed(game.players())),
            loss: SeatTotal::sum(faults.iter()),
            faults,
        })
    }

    /// A game of `bot` against itself, at the same kind of table.
    fn replayed_by(&self, bot: &str, seed: u64) -> Result<Self, InputError> {
        let shared = self.shared.clone();
        let mut session = GameInProgress::resume(shared.clone(), seed, &[]);
        session.draw();
        while session.to_move().is_some() {
            session.make(session.bot_choice(bot)?);
        }
        let game = &shared.game;
        let text = shared.heading(Path::new("")).write(game, &Origin::default(), session.history());
        let replay = Record::parse(&text)?.replay(game, Ending::AsStated)?;
        Ok(Self {
            label: String::new(),
            shared,
            replay,
            seat: self.seat,
            names: self.names.clone(),
        })
    }
}

/// One game of the player's, graded.
pub(crate) struct Played {
    pub(crate) label: String,
    pub(crate) seat: Seat,
    /// `None` if it is unfinished.
    pub(crate) scores: Option<Vec<i32>>,
    pub(crate) loss: Estimate,
    /// Those that count, in the order of play.
    pub(crate) faults: Vec<Graded>,
}

impl Played {
    /// The player's score, and that of the best rival.
    pub(crate) fn result(&self) -> String {
        let Some(mut scores) = self.scores.clone() else { return "unfinished".to_owned() };
        let own = scores.remove(self.seat.index());
        format!("{own} to {}", scores.into_iter().max().unwrap_or(0))
    }
}

pub(crate) struct Leak {
    pub(crate) theme: Theme,
    /// In a game.
    pub(crate) loss: Estimate,
    /// The place of a game and of a fault in it, the costliest first.
    pub(crate) faults: Vec<[usize; 2]>,
}

pub(crate) struct Leaks {
    pub(crate) player: String,
    pub(crate) games: Vec<Played>,
    /// In a game.
    pub(crate) loss: Estimate,
    /// The largest first.
    pub(crate) leaks: Vec<Leak>,
    /// The loss in the later half of the games, less that in the earlier.
    pub(crate) trend: Option<Estimate>,
    /// What each loses in a game.
    pub(crate) bots: Vec<(&'static str, Estimate)>,
    pub(crate) caveats: Vec<String>,
}

/// So many games of each bot are graded beside so many of the player's.
fn games_of_a_bot(games: usize) -> usize {
    (games / 2).clamp(3, 6)
}

/// The games that are graded in all.
pub(crate) fn games_to_grade(games: usize) -> usize {
    games + BOTS.len() * games_of_a_bot(games)
}

/// There must be a game. It runs on the caller's rayon pool, and calls `done` after each game.
pub(crate) fn leaks<G: Reviewed>(
    player: &str,
    seated: &[Seated<G>],
    effort: Effort,
    done: &(dyn Fn() + Sync),
) -> Result<Leaks, InputError> {
    let each = games_of_a_bot(seated.len());
    let grade = |job: usize| {
        let graded = match job.checked_sub(seated.len()) {
            None => seated[job].grade(effort),
            Some(job) => {
                let like = &seated[job % each * seated.len() / each];
                like.replayed_by(BOTS[job / each], (job % each) as u64)?.grade(effort)
            }
        };
        graded.inspect(|_| done())
    };
    let jobs = (0..games_to_grade(seated.len())).into_par_iter().with_max_len(1);
    let mut games: Vec<Played> = jobs.map(grade).collect::<Result<_, _>>()?;
    let of_bots = games.split_off(seated.len());
    let losses = |games: &[Played]| games.iter().map(|game| game.loss).collect::<Vec<_>>();
    let bots = BOTS.into_iter().zip(of_bots.chunks(each).map(|games| in_a_game(&losses(games))));
    let mut notes = distinct(seated.iter().flat_map(|game| caveats(&game.shared.game, true)));
    notes.push(format!(
        "Only clear faults count, so the true losses are larger. Each bot played {each} games \
         against itself at such tables, and was graded alike."
    ));
    let unfinished = games.iter().filter(|game| game.scores.is_none()).count() as u64;
    let shorter =
        format!("With {}, fewer moves were graded.", counted(unfinished, "unfinished game"));
    notes.extend((unfinished > 0).then_some(shorter));
    Ok(Leaks {
        player: player.to_owned(),
        loss: in_a_game(&losses(&games)),
        leaks: by_theme(&games),
        trend: trend(&losses(&games)),
        bots: bots.collect(),
        caveats: notes,
        games,
    })
}

fn sampled(losses: &[Estimate]) -> Sampled {
    const SCALE: f64 = 1000.0;
    let mut moments = Moments::default();
    losses.iter().for_each(|loss| moments.add((SCALE * loss.mean_or_zero()).round() as i64));
    moments.per(SCALE)
}

/// The doubt about each game's own loss may be a bias that all share, so more games leave it as it is.
fn in_a_game(losses: &[Estimate]) -> Estimate {
    let sampled = sampled(losses).mean(Confidence::among(1));
    let mean = sampled.mean_or_zero();
    let [below, above] = [0, 1].map(|side| {
        let doubt =
            losses.iter().map(|loss| loss.reaches()[side]).sum::<f64>() / losses.len() as f64;
        libm::hypot(sampled.reaches()[side], doubt)
    });
    Estimate::new(mean, f64::max(mean - below, 0.0), mean + above)
}

fn trend(losses: &[Estimate]) -> Option<Estimate> {
    let half = losses.len() / 2;
    let [earlier, later] = [&losses[..half], &losses[losses.len() - half..]].map(sampled);
    (losses.len() >= FEWEST_FOR_A_TREND).then(|| later.minus(earlier).mean(Confidence::among(1)))
}

fn by_theme(games: &[Played]) -> Vec<Leak> {
    let themes: BTreeSet<Theme> =
        games.iter().flat_map(|game| &game.faults).filter_map(|fault| fault.theme).collect();
    let leak = |theme| {
        let is_about_it = move |fault: &&Graded| fault.theme == Some(theme);
        let loss = |game: &Played| SeatTotal::sum(game.faults.iter().filter(is_about_it));
        let places = (0..games.len()).flat_map(|game| {
            let faults = games[game].faults.iter().enumerate();
            faults.filter(move |(_, fault)| is_about_it(fault)).map(move |(fault, _)| [game, fault])
        });
        Leak {
            theme,
            loss: in_a_game(&games.iter().map(loss).collect::<Vec<_>>()),
            faults: descending(places, |&[game, fault]| games[game].faults[fault].points_lost()),
        }
    };
    descending(themes.into_iter().map(leak), |leak| leak.loss.mean_or_zero())
}

impl Leaks {
    pub(crate) fn headline(&self) -> String {
        let Self { player, loss, games, leaks, .. } = self;
        let over = counted(games.len() as u64, "game");
        let largest: Vec<String> =
            leaks.iter().take(LARGEST).map(|leak| leak.theme.words()[0].to_owned()).collect();
        let lost = Unit::WHOLE.mean(loss);
        match largest.len() {
            0 => format!("{player} made no clear mistake in {over}."),
            _ => format!(
                "Over {over}, {player} gave away about {lost} points a game, most of all on {}.",
                list(&largest)
            ),
        }
    }

    /// A sentence for each of the largest leaks.
    pub(crate) fn largest(&self) -> impl Iterator<Item = String> {
        self.leaks.iter().take(LARGEST).map(|Leak { theme, loss, faults }| {
            let [name, kind] = theme.words();
            let [game, fault] = faults[0];
            format!(
                "{}: {} points a game, in {}. That is {kind}. The worst was in turn {} of {}.",
                capital(name),
                amount(loss),
                counted(faults.len() as u64, "move"),
                self.games[game].faults[fault].turn,
                self.games[game].label,
            )
        })
    }

    pub(crate) fn trend_words(&self) -> String {
        let Some(trend) = self.trend else {
            return format!("A trend takes at least {FEWEST_FOR_A_TREND} games.");
        };
        let verdict = if trend.is_below(0.0) {
            "The losses are falling"
        } else if trend.is_above(0.0) {
            "The losses are rising"
        } else {
            "There is no clear trend"
        };
        format!(
            "{verdict}: in the order given, the last {half} games differ from the first {half} by {} a game.",
            Unit::POINTS.decimals(1).signed().estimate_in(" points", &trend),
            half = self.games.len() / 2,
        )
    }

    pub(crate) fn beside_bots(&self) -> String {
        let told = |name: &str, loss| format!("{name} {}", Unit::WHOLE.estimate(loss));
        let bots: Vec<String> = self.bots.iter().map(|(name, loss)| told(name, loss)).collect();
        format!(
            "Points lost in a game: {}. Our bots: {}.",
            told(&self.player, &self.loss),
            list(&bots)
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn losses(means: &[f64]) -> Vec<Estimate> {
        means.iter().map(|&mean| Estimate::new(mean, mean - 3.0, mean + 6.0)).collect()
    }

    #[test]
    fn more_games_take_away_the_luck_but_not_the_doubt_of_the_method() {
        let few = in_a_game(&losses(&[10.0, 30.0, 10.0, 30.0])).reaches();
        let many = in_a_game(&losses(&[10.0, 30.0].repeat(5000))).reaches();
        assert!(few[0] > 15.0 && few[1] > few[0], "{few:?}");
        assert!((3.0..3.1).contains(&many[0]) && (6.0..6.1).contains(&many[1]), "{many:?}");
    }

    #[test]
    fn a_trend_sets_the_later_half_against_the_earlier() {
        let falling = trend(&losses(&[40.0, 42.0, 41.0, 99.0, 20.0, 22.0, 21.0])).unwrap();
        assert!(falling.mean == Some(-20.0) && falling.is_below(0.0), "{falling:?}");
        assert!(!trend(&losses(&[40.0, 10.0, 30.0, 35.0, 15.0, 20.0])).unwrap().excludes(0.0));
        assert_eq!(trend(&losses(&[40.0, 42.0, 20.0, 22.0, 21.0])), None);
    }
}
