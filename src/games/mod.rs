//! The one place where a game's name becomes its type.

pub(crate) mod phrases;
mod record;
mod session;

use std::any::Any;
use std::path::Path;
use std::sync::OnceLock;

pub(crate) use record::{ChosenRecord, LastGame};
pub use session::Session;
pub(crate) use session::{Typed, with_typed};

use crate::bots::{Evaluated, GameInProgress};
use crate::carcassonne::Carcassonne;
use crate::game::notation::Notation;
use crate::game::{Configurable, Measured, Setup};
use crate::input::settings::OneOf;
use crate::input::{Assignment, InputError, Setting, same_name};
use crate::wooly::Wooly;

/// All that studies need of a game.
pub(crate) trait Studied: Evaluated + Measured + Notation + Clone {
    /// The same game in progress, without its type.
    fn hide(typed: GameInProgress<Self>) -> Session;

    /// The inverse, unless it is of the other game.
    fn typed(session: &Session) -> Option<&GameInProgress<Self>> {
        with_typed!(&session.0, |typed| (typed as &dyn Any).downcast_ref())
    }
}

impl Studied for Carcassonne {
    fn hide(typed: GameInProgress<Self>) -> Session {
        Session(Typed::Carcassonne(typed))
    }
}

impl Studied for Wooly {
    fn hide(typed: GameInProgress<Self>) -> Session {
        Session(Typed::Wooly(typed))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum GameKind {
    #[default]
    Carcassonne,
    Wooly,
}

impl GameKind {
    pub(crate) const NAMES: OneOf<'static, Self> =
        OneOf(&[("carcassonne", Self::Carcassonne), ("wooly", Self::Wooly)]);

    /// `place` is where the name was read.
    pub(crate) fn named(name: &str, place: &str) -> Result<Self, InputError> {
        Assignment::new("game", name, place).read(&Self::NAMES)
    }
}

/// Evaluates an expression with `$game` naming the type of a [`GameKind`].
macro_rules! with_game {
    ($kind:expr, $game:ident => $body:expr) => {
        match $kind {
            $crate::games::GameKind::Carcassonne => {
                type $game = $crate::carcassonne::Carcassonne;
                $body
            }
            $crate::games::GameKind::Wooly => {
                type $game = $crate::wooly::Wooly;
                $body
            }
        }
    };
}
pub(crate) use with_game;

impl GameKind {
    /// Whether the default game has this rule, or a list of which `key` is an entry.
    pub(crate) fn has_rule(self, key: &str) -> bool {
        static RULES: [OnceLock<Vec<Setting>>; GameKind::NAMES.0.len()] =
            [const { OnceLock::new() }; GameKind::NAMES.0.len()];
        let rules = RULES[self as usize].get_or_init(|| with_game!(self, G => {
            let game = Setup::new::<G>(G::DEFAULT_SETS, Path::new(""), 2).and_then(|setup| G::build(&setup));
            game.map(|game| game.rules()).unwrap_or_default()
        }));
        let list = key.split_once('.').map_or(key, |(list, _)| list);
        rules
            .iter()
            .any(|rule| same_name(&rule.key, if rule.value.is_array() { list } else { key }))
    }
}
