//! Why one move beats another: what each does at once, and what that has led to some turns later.

use super::challenge::Check;
use super::holdings::Difference;
use super::plans::along;
use super::{Reviewed, Theme};
use crate::bots::search::guess;
use crate::game::Seat;
use crate::grid::Segment;
use crate::stats::descending;
use crate::words::{amount, counted, distinct, list};

/// A difference that is worth fewer points is not told.
const SLIGHT: f64 = 0.5;
const MOST_GAINS: usize = 2;
/// A gap counts as blocked if at most one in so many of the tiles that fitted it still do.
const BLOCKED: usize = 3;

/// One thing that a move does at once.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Effect {
    /// Completes "the move ...".
    pub(crate) words: String,
    /// A part of each feature or pen that the words name, once the move is made.
    pub(crate) features: Vec<Segment>,
    /// What a fault is likely to be about, if this is where it differs from the better move.
    theme: Option<Theme>,
}

impl Effect {
    pub(super) fn on(features: impl IntoIterator<Item = Segment>, words: String) -> Self {
        Self { words, features: features.into_iter().collect(), theme: None }
    }

    pub(super) fn about(self, theme: impl Into<Option<Theme>>) -> Self {
        Self { theme: theme.into(), ..self }
    }
}

impl From<String> for Effect {
    fn from(words: String) -> Self {
        Self::on([], words)
    }
}

/// If a gap that the `needy` features face is blocked, given the tiles that fit before and after.
pub(super) fn blocking(needy: &[String], [old, new]: [usize; 2]) -> Option<String> {
    (!needy.is_empty() && old > 0 && BLOCKED * new <= old)
        .then(|| format!("cuts the tiles that fit a gap at {} from {old} to {new}", list(needy)))
}

/// A move that a check has beaten.
pub(super) struct Beaten<'a, M> {
    pub(super) seat: Seat,
    /// The move with its best sequel, and how many of those moves were really played.
    pub(super) plan: &'a [M],
    pub(super) played: usize,
    pub(super) check: &'a Check<M>,
}

/// Up to three sentences. `names` has one for each seat.
pub(super) fn reason<G: Reviewed>(
    game: &G,
    view: G::View<'_>,
    beaten: &Beaten<'_, G::Move>,
    names: &[&str],
) -> String {
    let words = |state: &G::State, choice| -> Vec<String> {
        distinct(game.effects(state, choice, names).into_iter().map(|effect| effect.words))
    };
    let effects = |plan| along(game, view, plan, words);
    let better = effects(&beaten.check.rival).concat();
    let own = effects(beaten.plan);
    let sentence = |subject: &str, mut effects: Vec<String>, other: &[String]| {
        effects.retain(|effect| !other.contains(effect));
        (!effects.is_empty()).then(|| format!("{subject} {}.", list(&effects)))
    };
    let sentences = [
        sentence("The better move", better.clone(), &own.concat()),
        sentence("The move played", own[..beaten.played].concat(), &better),
        Some(outcome(beaten, &names[..game.players()])),
    ];
    let sentences: Vec<_> = sentences.into_iter().flatten().collect();
    sentences.join(" ")
}

pub(super) fn theme<G: Reviewed>(
    game: &G,
    view: G::View<'_>,
    beaten: &Beaten<'_, G::Move>,
    names: &[&str],
) -> Theme {
    let effects =
        |plan| along(game, view, plan, |state, choice| game.effects(state, choice, names));
    let plans = [beaten.plan, &beaten.check.rival].map(effects);
    let tags = |[played, better]: [Vec<Effect>; 2]| -> Vec<Theme> {
        let is_shared = |effect: &&Effect| {
            [&played, &better].iter().all(|all| all.iter().any(|other| other.words == effect.words))
        };
        let differing = played.iter().chain(&better).filter(|effect| !is_shared(effect));
        differing.filter_map(|effect| effect.theme).collect()
    };
    let first = tags(plans.each_ref().map(|plan| plan[0].clone()));
    let later = tags(plans.each_ref().map(|plan| plan[1..].concat()));
    let is_ending = game.turns_left(&guess(game, view)) <= 2.0 * game.players() as f32;
    Theme::of_fault([&first, &later], &beaten.check.differences, is_ending)
}

/// The largest gains and the largest cost, and whether they fall far short of the whole gap.
fn outcome<M>(&Beaten { seat, check, .. }: &Beaten<'_, M>, names: &[&str]) -> String {
    let differences = descending(check.differences.iter().copied(), Difference::gain);
    let cost = differences.last().filter(|cost| cost.gain() <= -SLIGHT);
    let gains: Vec<_> =
        differences.iter().take(MOST_GAINS).filter(|gain| gain.gain() >= SLIGHT).collect();
    let told = |difference: &Difference, before: Option<&Difference>| {
        let who = match names {
            _ if difference.is_own => names[seat.index()],
            [_, _] => names[seat.next(2).index()],
            _ => "the average rival",
        };
        let is_more = difference.more.mean > Some(0.0);
        let (size, word) = if is_more {
            (difference.more, "more")
        } else {
            (difference.more.map(|x| -x), "fewer")
        };
        let amount = format!("{} {word} {}", amount(&size), difference.holding.noun);
        if before.is_some_and(|before| before.is_own == difference.is_own) {
            amount
        } else {
            format!("{who} {amount}")
        }
    };
    let when = match check.turns_on {
        Some(turns) => format!("After {}", counted(turns.into(), "more turn")),
        None => "At the end of the game".to_owned(),
    };
    if gains.is_empty() {
        let basis =
            check.turns_on.map_or("", |_| ", so the grade rests on the bot's judgement alone");
        return format!("{when} nothing that can be counted shows a clear gain{basis}.");
    }
    let befores = [None].into_iter().chain(gains.iter().copied().map(Some));
    let gains: Vec<_> =
        gains.iter().zip(befores).map(|(gain, before)| told(gain, before)).collect();
    let shown: f64 = differences.iter().map(Difference::gain).sum();
    let is_short = check.turns_on.is_some() && Some(2.0 * shown) < check.gap.points.mean;
    let cost = cost.map_or(String::new(), |cost| format!(", but {}", told(cost, None)));
    let rest = " Most of the loss is the bot's judgement of what is still to come.";
    let rest = if is_short { rest } else { "" };
    format!("{when} the better move has left {}{cost}.{rest}", list(&gains))
}

#[cfg(test)]
mod tests {
    use super::super::Gap;
    use super::super::holdings::{Held, Holding};
    use super::*;
    use crate::game::BySeat;

    const HOLDINGS: [Holding; 2] = [
        Holding::points("points in cities", Theme::Cities),
        Holding::points("points in roads", Theme::Roads),
    ];

    /// The outcome for the second seat, when on each shuffle the better move leaves each seat so
    /// many `more` of the two holdings.
    fn told(players: usize, gap: f64, more: impl Fn(i32, usize) -> [i32; 2]) -> String {
        let seat = Seat::FIRST.next(players);
        let mut held = Held::default();
        for shuffle in 0..100 {
            let amounts = |seat: Seat| {
                std::array::from_fn(|kind| {
                    *more(shuffle, seat.index() % players).get(kind).unwrap_or(&0)
                })
            };
            held.add([&BySeat::from_fn(amounts), &BySeat::default()], seat, players);
        }
        let check = Check::<()> {
            rival: Vec::new(),
            gap: Gap::exact(gap, 0.0),
            shuffles: 100,
            turns_on: Some(8),
            differences: held.differences(&HOLDINGS, players),
        };
        let beaten = Beaten { seat, plan: &[], played: 0, check: &check };
        outcome(&beaten, &["Red", "Blue", "Green"][..players])
    }

    #[test]
    fn gains_and_costs_are_told_from_the_movers_side() {
        assert_eq!(
            told(2, 7.0, |shuffle, seat| [[-3, 0], [4 + 2 * (shuffle % 2), -1]][seat]),
            "After 8 more turns the better move has left Blue 5.0 (4.7 to 5.3) more points in \
             cities and Red 3.0 fewer points in cities, but Blue 1.0 fewer points in roads."
        );
    }

    #[test]
    fn several_rivals_are_averaged_and_a_gap_that_does_not_show_yet_is_owned_up_to() {
        assert_eq!(
            told(3, 9.0, |_, seat| [[0, -6], [0, 0], [0, 0]][seat]),
            "After 8 more turns the better move has left the average rival 3.0 fewer points in \
             roads. Most of the loss is the bot's judgement of what is still to come."
        );
    }

    #[test]
    fn a_difference_that_may_be_luck_is_no_reason() {
        let told = told(2, 2.0, |shuffle, seat| [(22 - 40 * (shuffle % 2)) * seat as i32, 0]);
        assert!(told.contains("nothing that can be counted shows a clear gain"), "{told}");
    }
}
