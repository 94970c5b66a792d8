//! A mark's rule as a sentence, and as data.

use serde_json::{Value, json};

use super::rule::{Effect, MarkRule, Per, Target, To, Within, word};
use crate::carcassonne::tiles::PartKind;
use crate::words::{points, quoted};

impl MarkRule {
    /// The keys of its `[[mark]]`, all with their values.
    pub(crate) fn as_in_a_file(&self) -> Value {
        let affects = self.affects.iter().map(|&target| word(&Target::NAMED, target));
        json!({
            "name": self.name,
            "affects": affects.collect::<Value>(),
            "points": self.points,
            "end_points": self.end_points,
            "per": word(&Per::NAMED, self.per),
            "in": word(&Within::NAMED, self.within),
            "to": word(&To::NAMED, self.to),
            "stacks": self.stacks,
        })
    }

    /// As "road or city".
    pub(crate) fn targets(&self) -> String {
        let targets = self.affects.iter().map(|&target| word(&Target::NAMED, target));
        targets.collect::<Vec<_>>().join(" or ")
    }

    /// As in "a road with an inn".
    pub(crate) fn one(&self) -> String {
        self.published.map_or_else(|| quoted(&self.name), |published| published.one.to_owned())
    }

    /// What it does. `gardens` is whether marks add to those as well as to monasteries.
    pub(crate) fn sentence(&self, gardens: bool) -> String {
        let targets = self.targets();
        if self.replaces() {
            return self.sentence_of_rates(&targets);
        }
        let cloister = if gardens { "monastery or garden" } else { "monastery" };
        let scored = match (self.affects[0], self.to, self.effect) {
            (Target::Part(_), To::Scorers, _) => format!("Its {targets}"),
            (Target::Part(_), To::MeepleHere, _) => {
                format!("With or without the majority, a meeple on this tile's {targets}")
            }
            (Target::Monastery, To::MeepleHere, _) => format!("The {cloister} on its tile"),
            (Target::Monastery, _, Effect::AddsToNeighbours) => format!("A {cloister} next to it"),
            (Target::Monastery, ..) => format!("A {cloister} on or next to its tile"),
            (Target::Flock, ..) => "A shepherd on or next to its tile".to_owned(),
        };
        let when = match self.affects[..] {
            [Target::Flock] => "when it herds",
            [Target::Part(PartKind::Field)] => "when the farmers are scored",
            _ if self.to == To::MeepleHere && self.is_on_parts() => {
                &format!("when the {targets} is finished")
            }
            [Target::Monastery] if gardens => "when it is scored during play",
            _ => "when it is finished",
        };
        let each = self.each();
        let pays = match [self.points, self.end_points] {
            [0, 0] => "scores nothing more".to_owned(),
            [full, 0] => format!("scores {}{each} {when}", more(full)),
            [0, end] => format!("scores {}{each} if the game ends first", more(end)),
            [full, end] if full == end => {
                format!("scores {}{each}, {when} or at the end of the game", more(full))
            }
            [full, end] => format!(
                "scores {}{each} {when}, and {} if the game ends first",
                more(full),
                more(end)
            ),
        };
        let several = if self.stacks { "" } else { " Of several, only one counts." };
        format!("{scored} {pays}.{several}")
    }

    fn sentence_of_rates(&self, target: &str) -> String {
        let each = if target == "city" { "a tile and shield" } else { "a tile" };
        let otherwise = if self.effect == Effect::Replaces {
            format!("{} if not", self.end_points)
        } else {
            "as any other does if not".to_owned()
        };
        let Self { points, .. } = self;
        format!(
            "A {target} with {} scores {points} {each} when finished, and {otherwise}.",
            self.one()
        )
    }

    /// As " for each shield on it".
    fn each(&self) -> String {
        let thing = match self.per {
            Per::Mark => return String::new(),
            Per::Tile => "tile",
            Per::Shield => "shield",
            Per::Meeple => "meeple of any colour",
            Per::FinishedCity => "finished city",
            Per::Road => "tile with a road",
            Per::City => "tile with a city",
            Per::Monastery => "tile with a monastery",
        };
        let place = match (self.within, self.affects[0], self.per) {
            (Within::Block, ..) => "in the 3 by 3 around the mark",
            (_, Target::Monastery, _) => "in its 3 by 3",
            (_, Target::Flock, Per::FinishedCity) => "beside its field",
            (_, Target::Flock, _) => "in its field",
            (.., Per::FinishedCity) => "beside the field",
            _ => "in it",
        };
        format!(" for each {thing} {place}")
    }
}

/// As "2 points more" or "1 point less".
fn more(amount: i32) -> String {
    format!("{} {}", points(amount.abs()), if amount < 0 { "less" } else { "more" })
}
