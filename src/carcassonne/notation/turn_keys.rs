//! The keys of one turn of a record, while they are being used up.

use std::collections::VecDeque;

use crate::carcassonne::bag::Token;
use crate::game::notation::Keys;

pub(super) const TURN_KEYS: [&str; 20] = [
    "seat",
    "ransom",
    "drawn",
    "discarded",
    "tile",
    "at",
    "rotation",
    "bridge",
    "under",
    "figure",
    "capture",
    "exchange",
    "flock",
    "tokens",
    "dragon",
    "castles",
    "animal",
    "scores",
    "placements",
    "figures",
];

/// What a turn says happened after its tile was laid, and has not been used yet.
pub(super) struct Rest<'a> {
    pub(super) bridge: Option<&'a str>,
    pub(super) under: Option<&'a str>,
    pub(super) flock: Option<&'a str>,
    pub(super) figure: Option<&'a str>,
    pub(super) capture: Option<&'a str>,
    pub(super) exchange: Option<&'a str>,
    pub(super) tokens: VecDeque<Token>,
    pub(super) dragon: VecDeque<&'a str>,
    pub(super) castles: Vec<&'a str>,
    pub(super) animal: Option<Token>,
}

impl<'a> Rest<'a> {
    pub(super) fn read(turn: Keys<'a>) -> Result<Self, String> {
        Ok(Self {
            bridge: turn.get("bridge")?,
            under: turn.get("under")?,
            flock: turn.get("flock")?,
            figure: turn.get("figure")?,
            capture: turn.get("capture")?,
            exchange: turn.get("exchange")?,
            tokens: turn.get("tokens")?.unwrap_or_default(),
            dragon: turn.get("dragon")?.unwrap_or_default(),
            castles: turn.get("castles")?.unwrap_or_default(),
            animal: turn.get("animal")?,
        })
    }

    /// What is wrong if the turn ends here, the figure apart.
    pub(super) fn unused(&self) -> Option<&'static str> {
        let faults = [
            (
                self.bridge.is_some(),
                "`bridge` is given, but the player has none left or it cannot go there",
            ),
            (
                self.under.is_some(),
                "`under` is given, but the tile is not a hill or the pile is empty",
            ),
            (
                self.capture.is_some(),
                "`capture` is given, but no floor was built with a meeple in reach",
            ),
            (
                self.exchange.is_some(),
                "`exchange` is given, but the player had no choice of prisoner",
            ),
            (
                self.flock.is_some(),
                "`flock` is given, but the player had no choice to grow or herd",
            ),
            (!self.tokens.is_empty(), "`tokens` has more tokens than the turn draws"),
            (!self.dragon.is_empty(), "`dragon` has more steps than the dragon takes"),
            (
                !self.castles.is_empty(),
                "`castles` names a city that nobody could make a castle of: that takes two plain caps, \
                 finished by this tile, and a knight whose owner has a castle from `bridges-castles`",
            ),
            (self.animal.is_some(), "`animal` is given, but the big top does not leave a circus"),
        ];
        faults.into_iter().find(|fault| fault.0).map(|fault| fault.1)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.figure.is_none() && self.unused().is_none()
    }
}
