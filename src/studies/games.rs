//! The one place where a game's name becomes its type.

use crate::bots::Judged;
use crate::game::Chronicled;
use crate::game::notation::Notation;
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
