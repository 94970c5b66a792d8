//! A game as the command line, the setup screen or a saved record asks for it.

use super::prompt::Hosted;
use crate::games::{GameKind, with_game};
use crate::input::InputError;
use crate::studies::Parameters;

/// Not yet checked.
#[derive(Clone, Default)]
pub(crate) struct Plan {
    pub(crate) parameters: Parameters,
    /// `person`, `person:NAME` or a bot, in turn order. None, if they are still to be chosen.
    pub(crate) seats: Vec<String>,
    /// Whether the user says what is drawn.
    pub(crate) table: bool,
    /// Without one the deal is a fresh one.
    pub(crate) seed: Option<u64>,
}

impl Plan {
    pub(super) fn game_name(&self) -> &'static str {
        Self::name_of(self.parameters.game)
    }

    pub(super) fn name_of(game: GameKind) -> &'static str {
        with_game!(game, G => <G as crate::game::Configurable>::NAME)
    }

    pub(super) fn build<G: Hosted>(&self) -> Result<G, InputError> {
        let seats = self.seats.len();
        let players = self.parameters.players;
        if seats > 0 && seats != players {
            return Err(InputError::new(format!(
                "there are {players} players, and a seat is named for {seats}; name each, as in \
                 `--seat person --seat greedy`"
            )));
        }
        if self.table && G::TABLE_SOURCE.is_none() {
            let fault = format!("{} has no table mode, since its draws are secret", G::TITLE);
            return Err(InputError::new(fault));
        }
        G::build(&self.parameters.setup::<G>()?)
    }
}
