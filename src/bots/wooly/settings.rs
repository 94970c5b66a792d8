//! The numbers that `tune` fits, and the choices of style that studies vary.

use toml::Value;

use crate::input::settings::Phrase::Does;
use crate::input::settings::{Domain, OneOf, Real, Switch, Whole, settings};
use crate::words::values::{is_number, one_of};

settings! {
    /// The evaluation's numbers, in points unless they are chances.
    pub(crate) struct Weights {
        /// Chance of fencing an open cell with a tile that ends the pen there, against rivals.
        fence: f32 = 0.7, Real(0.3..=1.0);
        /// The same chance when no rival has a turn left.
        fence_alone: f32 = 0.98, Real(0.5..=1.0);
        /// Share of that chance left when the tiles that fit would only extend the pen.
        detour: f32 = 0.38, Real(0.0..=1.0);
        /// Share of a player's future draws that come in time to be counted on.
        patience: f32 = 0.64, Real(0.0..=1.0);
        /// Worth of a tile that is likely to come, against one in hand.
        coming_tile: f32 = 0.99, Real(0.4..=1.0);
        /// Turns to spare for each open cell that give an even chance of closing a pen in time.
        slack: f32 = 0.47, Real(0.0..=2.0);
        /// The same when no rival has a turn left.
        slack_alone: f32 = 0.62, Real(0.0..=2.0);
        /// Sheep that an open pen gains for each turn to spare.
        growth: f32 = 0.25, Real(0.0..=1.0);
        /// The most sheep that an open pen is expected to gain.
        most_growth: f32 = 2.15, Real(0.0..=10.0);
        /// The same when no rival has a turn left.
        most_growth_alone: f32 = 2.4, Real(0.0..=10.0);
        /// Worth of a rival's point against one's own.
        spoil: f32 = 1.64, Real(0.0..=4.0);
        /// Chance that a rival's wolf gets into an open, unguarded forest.
        exposure: f32 = 0.27, Real(0.0..=1.0);
        /// Chance that a player who has a hunter saves a pen from a wolf.
        rescue: f32 = 0.68, Real(0.0..=0.9);
        /// Worth of a tile in hand.
        tile: f32 = 1.31, Real(0.0..=2.0);
        /// Worth of each own sheep, past the first, on a tile in hand.
        kept_sheep: f32 = 0.14, Real(0.0..=1.5);
        /// Worth of a wolf in hand.
        kept_wolf: f32 = 0.08, Real(0.0..=5.0);
        /// Worth of a hunter in hand.
        kept_hunter: f32 = 0.25, Real(0.0..=5.0);
        /// Worth of an unplayed shepherd and a secret colour.
        kept_shepherd: f32 = 2.08, Real(0.0..=5.0);
        /// Turns left below which what is kept loses its worth.
        keeping_turns: f32 = 1.65, Real(1.0..=16.0);
        /// Factor by which the extra placement after the shepherd raises its pen's chance.
        tempo: f32 = 1.02, Real(1.0..=4.0);
        /// Chance of losing the next quitting bonus to a rival who has one turn left.
        race: f32 = 1.6, Real(0.0..=4.0);
        /// The same chance for a rival with many turns left.
        haste: f32 = 0.43, Real(0.0..=1.0);
        /// Worth of each turn that quitting gives up.
        stay: f32 = 0.28, Real(0.05..=0.65);
    }
}

settings! {
    /// Fixed habits that replace the evaluation's own judgement.
    pub(crate) struct Style {
        /// Quit once a closed, unthreatened pen has this many sheep (0: at once), or when out of
        /// tiles.
        quit: Trigger = Trigger::Auto, Triggers, Does(|when| match when {
            sheep if is_number(sheep) => Some(format!("quitting at {sheep} sheep")),
            _ => one_of(when, &[
                ("auto", "deciding each turn whether to quit"),
                ("never", "never quitting"),
            ]),
        });
        /// Reveal at the first chance from this turn of one's own on.
        reveal: Trigger = Trigger::Auto, Triggers, Does(|when| match when {
            turn if is_number(turn) => Some(format!("revealing from turn {turn}")),
            _ => one_of(when, &[
                ("auto", "deciding each turn whether to reveal"),
                ("never", "never revealing"),
            ]),
        });
        /// Whether to play wolves. Their sheep faces are laid either way.
        wolves: bool = true, Switch,
            Does(|on| one_of(on, &[("true", "playing wolves"), ("false", "never playing a wolf")]));
        /// Whether to play hunters. Their sheep faces are laid either way.
        hunters: bool = true, Switch, Does(|on| one_of(on, &[
            ("true", "playing hunters"),
            ("false", "never playing a hunter"),
        ]));
    }
}

/// When to do something that is done once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    /// When the evaluation thinks best.
    Auto,
    Never,
    /// When a count reaches this.
    At(u16),
}

struct Triggers;

impl Triggers {
    const WORDS: OneOf<'static, Trigger> =
        OneOf(&[("auto", Trigger::Auto), ("never", Trigger::Never)]);
    const COUNTS: Whole<u16> = Whole(0..=1000);
}

impl Domain for Triggers {
    type Item = Trigger;

    fn read(&self, value: &Value) -> Option<Trigger> {
        Self::WORDS.read(value).or_else(|| Self::COUNTS.read(value).map(Trigger::At))
    }

    fn write(&self, trigger: &Trigger) -> Value {
        match trigger {
            Trigger::At(count) => Self::COUNTS.write(count),
            _ => Self::WORDS.write(trigger),
        }
    }

    fn expected(&self) -> String {
        format!("{} or {}", Self::WORDS.expected(), Self::COUNTS.expected())
    }
}
