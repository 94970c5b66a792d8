//! What the players are called in sentences and tables.

use super::Pictured;
use crate::bots::BotSpec;
use crate::game::{MAX_PLAYERS, Seat};
use crate::input::{plain, same_name};
use crate::words::list;

/// What a record calls a person who has given no name.
pub(crate) const PERSON: &str = "person";
pub(crate) const MAX_NAME_CHARACTERS: usize = 40;

/// By seat. No two are alike.
#[derive(Clone, Debug)]
pub(crate) struct Names {
    names: Vec<String>,
    pub(super) colours: [&'static str; MAX_PLAYERS],
}

impl Names {
    /// `players` are those of a record, which may have none. A seat goes by its own name, such as
    /// "Red", unless its player has one that reads as a person's and tells them from the others.
    pub(crate) fn new<G: Pictured>(players: &[String]) -> Self {
        let seats = G::SEATS.map(|(name, _)| name);
        let players: Vec<&str> = players.iter().map(|player| player.trim()).collect();
        let name = |seat: usize| {
            let names_another = |name: &str| {
                let mut others = (0..players.len()).filter(|&other| other != seat);
                others.any(|other| same_name(players[other], name) || same_name(seats[other], name))
            };
            let own = players.get(seat).filter(|name| is_personal(name) && !names_another(name));
            own.unwrap_or(&seats[seat]).to_string()
        };
        Self {
            names: (0..seats.len()).map(name).collect(),
            colours: G::SEATS.map(|(_, colour)| colour),
        }
    }

    /// The seats of `name` in a record with these `players` and so many `seats`. A name that no
    /// player has may be a seat's own.
    pub(crate) fn seats_of<G: Pictured>(name: &str, players: &[String], seats: usize) -> Vec<Seat> {
        let find = |names: &[&str], is_same: fn(&str, &str) -> bool| {
            let named = Seat::all(seats.min(MAX_PLAYERS)).zip(names);
            named
                .filter(|(_, known)| is_same(known.trim(), name.trim()))
                .map(|(seat, _)| seat)
                .collect()
        };
        let players: Vec<&str> = players.iter().map(String::as_str).collect();
        let colours = G::SEATS.map(|(name, _)| name);
        let ways: [Vec<Seat>; 3] =
            [find(&players, |a, b| a == b), find(&players, same_name), find(&colours, same_name)];
        ways.into_iter().find(|seats| !seats.is_empty()).unwrap_or_default()
    }

    pub(crate) fn of(&self, seat: Seat) -> &str {
        &self.names[seat.index()]
    }

    pub(crate) fn all(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }

    /// "Anna", or "Anna and Blue".
    pub(super) fn listed(&self, seats: impl IntoIterator<Item = Seat>) -> String {
        let names: Vec<String> = seats.into_iter().map(|seat| self.of(seat).to_owned()).collect();
        list(&names)
    }
}

/// A bot's name makes a poor subject: "learned scores 4".
fn is_personal(name: &str) -> bool {
    let is_bot = name.contains(':') || BotSpec::built_in(name).is_ok();
    let is_readable =
        (1..=MAX_NAME_CHARACTERS).contains(&name.chars().count()) && plain(name) == name;
    is_readable && name != PERSON && !is_bot
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::carcassonne::Carcassonne;

    #[test]
    fn a_seat_keeps_its_colour_unless_its_player_has_a_name_that_tells_them_apart() {
        for (players, expected) in [
            (["Anna", "greedy", "person"], ["Anna", "Blue", "Black"]),
            (["Anna", "anna", "mcts:time=5"], ["Red", "Blue", "Black"]),
            (["Blue", "", "Bo\nb"], ["Red", "Blue", "Black"]),
        ] {
            let names = Names::new::<Carcassonne>(&players.map(str::to_owned));
            assert_eq!(names.all()[..3], expected);
        }
    }
}
