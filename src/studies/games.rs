//! The one place where a game's name becomes its type.

use std::path::Path;

use crate::bots::Judged;
use crate::game::notation::Notation;
use crate::game::{Chronicled, Configurable, Setup};
use crate::input::same_name;
use crate::input::settings::OneOf;

/// All that studies need of a game.
pub(crate) trait Studied: Judged + Chronicled + Notation {}

impl<G: Judged + Chronicled + Notation> Studied for G {}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum GameKind {
    #[default]
    Carcassonne,
    Wooly,
}

impl GameKind {
    pub(crate) const NAMES: OneOf<'static, Self> =
        OneOf(&[("carcassonne", Self::Carcassonne), ("wooly", Self::Wooly)]);
}

/// Evaluates an expression with `$game` naming the type of a [`GameKind`].
macro_rules! with_game {
    ($kind:expr, $game:ident => $body:expr) => {
        match $kind {
            $crate::studies::GameKind::Carcassonne => {
                type $game = $crate::carcassonne::Carcassonne;
                $body
            }
            $crate::studies::GameKind::Wooly => {
                type $game = $crate::wooly::Wooly;
                $body
            }
        }
    };
}
pub(crate) use with_game;

impl GameKind {
    /// It builds the default game, so it is for error messages only.
    pub(super) fn has_rule(self, key: &str) -> bool {
        with_game!(self, G => {
            let game = Setup::new::<G>(G::DEFAULT_SETS, Path::new(""), 2).and_then(|it| G::build(&it));
            game.is_ok_and(|game| game.rules().iter().any(|rule| same_name(&rule.key, key)))
        })
    }
}
