//! What a move does at once, as far as its player can see.

use crate::analysis::review::Theme;
use crate::analysis::review::reason::{Effect, blocking};
use crate::game::{Game, Next};
use crate::grid::{Cell, Side, Site};
use crate::wooly::{Colour, Move, Pen, Placement, State, Terrain, View, Wooly};
use crate::words::{counted, distinct};

struct Effects<'a> {
    game: &'a Wooly,
    before: View<'a>,
    after: View<'a>,
    names: &'a [&'a str],
}

pub(super) fn of(game: &Wooly, state: &State, choice: Move, names: &[&str]) -> Vec<Effect> {
    let Next::Move(seat) = game.next(state) else { return Vec::new() };
    let mut played = Box::new(state.clone());
    game.play(&mut played, choice);
    let before = game.view(state, seat);
    let after = game.view(&played, seat);
    let effects = Effects { game, before, after, names };
    let mut told: Vec<_> =
        Colour::ALL.into_iter().flat_map(|colour| effects.on_score(colour)).collect();
    if let Some(cell) = choice.cell() {
        let owed = after.owed() as u64;
        told.extend((owed > 0).then(|| format!("draws {}", counted(owed, "tile")).into()));
        if let Move::Lay(laid) = choice {
            told.extend(
                Colour::ALL.into_iter().filter_map(|colour| effects.extending(laid, colour)),
            );
        }
        let blocking = Side::ALL.into_iter().filter_map(|side| effects.blocking(cell.step(side)));
        told.extend(blocking.map(|effect| effect.about(Theme::Blocking)));
    } else if choice == Move::Quit {
        let words = format!("stops at a best pen of {} sheep", best_pen(before, before.colour()));
        told.push(Effect::from(words).about(Theme::Quitting));
    }
    distinct(told.into_iter())
}

fn best_pen(view: View<'_>, colour: Colour) -> u32 {
    view.table().best_pens()[colour.index()][0].into()
}

fn beside_wolves(view: View<'_>, colour: Colour) -> u32 {
    view.pens().filter(|pen| pen.colour == colour && pen.threatened).map(|pen| pen.sheep).sum()
}

impl Effects<'_> {
    /// "B's" or "blue's", unless the colour is known to be nobody's.
    fn whose(&self, colour: Colour) -> Option<String> {
        let view = self.before;
        match view.seats().find(|&seat| view.known_colour(seat) == Some(colour)) {
            Some(owner) => Some(format!("{}'s", self.names[owner.index()])),
            None if view.seats().all(|seat| view.known_colour(seat).is_some()) => None,
            None => Some(format!("{}'s", self.game.colour_name(colour))),
        }
    }

    /// The name of an open pen, if it is larger than the best closed one of its colour.
    fn named(&self, pen: Pen) -> Option<String> {
        let matters = pen.open_sides > 0 && pen.sheep > best_pen(self.before, pen.colour);
        Some(format!("{} pen of {}", self.whose(pen.colour).filter(|_| matters)?, pen.sheep))
    }

    fn on_score(&self, colour: Colour) -> impl Iterator<Item = Effect> {
        let change = |what: &str, count: fn(View<'_>, Colour) -> u32| {
            let whose = self.whose(colour)?;
            let [old, new] = [self.before, self.after].map(|view| count(view, colour));
            (old != new).then(|| format!("takes {whose} {what} from {old} to {new}"))
        };
        let table = self.after.table();
        let best = best_pen(self.after, colour);
        let mut closed = table
            .roots()
            .filter(|(_, area)| area.terrain() == Terrain::Pasture(colour) && area.open == 0);
        let pen = closed.find(|(_, area)| u32::from(area.sheep) == best).map(|(root, _)| root);
        let closing = change("best closed pen", best_pen).map(|words| Effect::on(pen, words));
        let wolves = change("sheep beside wolves", beside_wolves);
        closing.into_iter().chain(wolves.map(|words| Effect::from(words).about(Theme::Wolves)))
    }

    fn extending(&self, laid: Placement, colour: Colour) -> Option<Effect> {
        let patches = 0..self.game.patches(laid.tile, laid.face, laid.rotation).len();
        let pens = patches
            .filter_map(|patch| Some((patch, self.after.pen_at(self.game, laid.cell, patch)?)));
        let pens = pens.filter(|(_, pen)| pen.colour == colour && pen.tiles > 1);
        let (patch, pen) = pens.max_by_key(|(_, pen)| pen.sheep)?;
        // Of a rival's pens, only the largest is worth a word.
        if colour != self.after.colour()
            && self.after.pens().any(|other| other.colour == colour && other.sheep > pen.sheep)
        {
            return None;
        }
        let open = counted(pen.open_sides.into(), "open side");
        let part = self.after.table().segment_in(laid.cell).part(patch as u8);
        Some(Effect::on([part], format!("makes {} ({open} left)", self.named(pen)?)))
    }

    /// Of a cell beside the new tile.
    fn blocking(&self, cell: Cell) -> Option<Effect> {
        let view = self.before;
        let table = self.before.table();
        let Site::Open(slot) = table.board.site(cell) else { return None };
        let parts =
            table.board.opening(slot).touching().iter().map(|side| table.facing(slot, side));
        let named = parts.filter_map(|part| Some((part, self.named(view.pen(part)?)?)));
        let (parts, pens): (Vec<_>, Vec<_>) = named.unzip();
        let fitting = |view: View<'_>| {
            let ways = self.game.tiles.ways(view.table().needs(cell).unwrap_or_default());
            let tiles = self.after.hand().chain(self.after.unseen_tiles());
            tiles.filter(|tile| ways[tile.index()] > 0).count()
        };
        let words = blocking(&distinct(pens.into_iter()), [self.before, self.after].map(fitting))?;
        Some(Effect::on(parts, words))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;

    #[test]
    fn a_move_is_said_to_draw_and_to_close_what_it_then_does() {
        let game = Wooly::new("wooly", 2).unwrap();
        let mut seen = [0; 3];
        for seed in (0..60).map(Seed::new) {
            let mut state = game.start().clone();
            let mut rng = seed.rng();
            let deal = game.deal(&state, seed);
            let draw_all = |state: &mut State| {
                let mut drawn = 0;
                while game.next(state) == Next::Draw {
                    game.resolve(state, game.dealt(state, &deal));
                    drawn += 1;
                }
                drawn
            };
            draw_all(&mut state);
            while let Next::Move(seat) = game.next(&state) {
                let choice = game.random_move(game.view(&state, seat), &mut rng);
                let effects = of(&game, &state, choice, &["A", "B"]);
                let told: Vec<_> = effects.into_iter().map(|effect| effect.words).collect();
                let old = game.pens(&state)[seat][0];
                game.play(&mut state, choice);
                let drawn = draw_all(&mut state);
                let new = game.pens(&state)[seat][0];
                let name = ["A", "B"][seat.index()];
                let closing = format!("takes {name}'s best closed pen from {old} to {new}");
                assert_eq!(told.contains(&closing), old != new, "{told:?}");
                if choice.cell().is_some() {
                    let drawing = format!("draws {}", counted(drawn, "tile"));
                    assert_eq!(told.contains(&drawing), drawn > 0, "{told:?}");
                }
                let blocks = told.iter().any(|effect| effect.starts_with("cuts"));
                seen.iter_mut()
                    .zip([old != new, drawn > 0, blocks])
                    .for_each(|(n, happened)| *n += u32::from(happened));
            }
        }
        assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
    }
}
