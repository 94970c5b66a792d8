//! What a move does at once, as far as a player would look.

use crate::analysis::review::Theme;
use crate::analysis::review::reason::{Effect, blocking};
use crate::carcassonne::bag::WOLF;
use crate::carcassonne::figures::{Figure, FigureKind};
use crate::carcassonne::marks::rule::To;
use crate::carcassonne::marks::{MarkId, Payee, Scored};
use crate::carcassonne::moves::Spot;
use crate::carcassonne::notation::words::{cloister_word, kind_word};
use crate::carcassonne::tiles::{Mark, PartKind, Terrain};
use crate::carcassonne::{Carcassonne, Move, Part, State};
use crate::game::{Game, Seat, SeatSet};
use crate::grid::{Cell, Needs, Segment, Side, Site};
use crate::words::{counted, distinct, list, points};

pub(super) struct Effects<'a> {
    pub(super) game: &'a Carcassonne,
    pub(super) before: &'a State,
    pub(super) names: &'a [&'a str],
}

/// A city, road or field with meeples, as it was before the move.
#[derive(Clone, Copy, PartialEq)]
struct Held {
    root: Segment,
    kind: PartKind,
    owners: SeatSet,
}

fn finished_cities(count: i32) -> String {
    format!("{count} finished {}", if count == 1 { "city" } else { "cities" })
}

/// Of a city or a road.
fn openings(state: &State, segment: Segment, kind: PartKind) -> String {
    let ends = u64::from(state.features.get(segment).open_ends());
    if kind == PartKind::Road { counted(ends, "open end") } else { counted(ends / 2, "open side") }
}

impl Effects<'_> {
    pub(super) fn of(&self, choice: Move) -> Vec<Effect> {
        if let Some((kind, spot)) = choice.placing() {
            return self.of_figure(kind, spot);
        }
        let game = self.game;
        let state = self.before;
        let seat = self.before.turn.seat;
        let sheep = state.flock(seat).unwrap_or(0);
        match choice {
            Move::Lay { .. } => {
                let mut after = Box::new(state.clone());
                game.play(&mut after, choice);
                let all = [
                    Self::marking,
                    Self::building,
                    Self::farming,
                    Self::monks,
                    Self::flocks,
                    Self::blocking,
                ];
                distinct(all.into_iter().flat_map(|effects| effects(self, &after)))
            }
            Move::Grow => {
                let wolves = counted(state.bag.count(WOLF).into(), "chance");
                let tokens = state.bag.len();
                let words =
                    format!("stakes {sheep} sheep on a bag with {wolves} in {tokens} of a wolf");
                vec![Effect::from(words).about(Theme::Flocks)]
            }
            Move::Herd => {
                let shepherds = state.field_of(seat).unwrap_or_default().shepherds();
                let pay = |other: Seat| {
                    let paid = game.flock_points(state, other, other == seat);
                    let added = paid - game.flock_points(state, other, false);
                    let marks = if added == 0 {
                        String::new()
                    } else {
                        let shepherd = state.players[seat].flock.map(|flock| flock.segment);
                        let cell = state.tile_of(shepherd.unwrap_or_default()).cell;
                        let names = self
                            .mark_names(game.reckon(state).marks_on(&Scored::flock(cell, &None)));
                        format!(" ({added} for {names})")
                    };
                    format!("{} for {}{marks}", points(paid), self.names[other.index()])
                };
                let paid: Vec<String> = shepherds.iter().map(pay).collect();
                let is_sure = !game.dragon_precedes_herding(state);
                let risk = if is_sure { "" } else { " if the dragon spares the shepherd" };
                vec![Effect::from(format!("banks {}{risk}", list(&paid))).about(Theme::Flocks)]
            }
            _ => Vec::new(),
        }
    }

    /// "Red's", or "Red and Blue's".
    fn whose(&self, seats: impl IntoIterator<Item = Seat>) -> String {
        let owners: Vec<_> =
            seats.into_iter().map(|seat| self.names[seat.index()].to_owned()).collect();
        list(&owners) + "'s"
    }

    fn named(&self, held: &Held) -> String {
        format!("{} {}", self.whose(held.owners.iter()), kind_word(held.kind))
    }

    fn held(&self) -> Vec<Held> {
        distinct(self.before.figures.iter().filter_map(Figure::claim).map(|(segment, kind)| {
            let root = self.before.features.root(segment);
            Held { root, kind, owners: self.game.scorers(self.before, root) }
        }))
    }

    /// The root and kind of each feature that the new tile is part of.
    fn on_the_tile(&self, after: &State) -> Vec<(Segment, PartKind)> {
        let tile = after.newest();
        let face = self.game.deck.face(after.newest().face);
        let parts = face.built_parts().chain(face.fields());
        distinct(parts.map(|part| (after.features.root(tile.first.part(part)), face.kind(part))))
    }

    /// The names of the held features that have become the one with this `root`.
    fn merged_into(&self, after: &State, root: Segment) -> Vec<String> {
        let held =
            self.held().into_iter().filter(|holding| after.features.root(holding.root) == root);
        distinct(held.map(|holding| self.named(&holding)))
    }

    /// "5 points", or "5 points (2 for “well”)".
    fn worth(&self, state: &State, segment: Segment, kind: PartKind) -> String {
        let game = self.game;
        let root = state.features.root(segment);
        let worth = game.worth(state, root, kind, Payee::Scorers);
        let added = worth - game.usual_points(state, root, kind).1;
        let scored = Scored::feature(state, &root, kind);
        let [shared, own] = [To::Scorers, To::MeepleHere].map(|to| {
            let marks = game.reckon(state).marks_on(&scored);
            self.mark_names(marks.filter(|&(mark, _)| game.marks.rule(mark).to == to))
        });
        let shared = (!shared.is_empty()).then(|| format!("{added} for {shared}"));
        let own = (!own.is_empty()).then(|| format!("not counting {own}"));
        let notes: Vec<String> = shared.into_iter().chain(own).collect();
        if notes.is_empty() {
            points(worth)
        } else {
            format!("{} ({})", points(worth), notes.join(", "))
        }
    }

    fn mark_names(&self, marks: impl Iterator<Item = (MarkId, Cell)>) -> String {
        list(&distinct(marks.map(|(mark, _)| self.game.marks.rule(mark).one())))
    }

    /// The held things that the users' marks on the new tile now count for.
    fn marking(&self, after: &State) -> Vec<Effect> {
        let game = self.game;
        let new = |scored: &Scored<'_>| {
            let marks = game.reckon(after).marks_on(scored);
            let is_new = |&(mark, cell): &(MarkId, Cell)| {
                let rule = game.marks.rule(mark);
                cell == after.newest().cell && rule.published.is_none() && rule.to == To::Scorers
            };
            Some(self.mark_names(marks.filter(is_new))).filter(|names| !names.is_empty())
        };
        let features = self.held().into_iter().filter_map(|held| {
            let names = new(&Scored::feature(after, &after.features.root(held.root), held.kind))?;
            Some(Effect::on([held.root], format!("adds {names} to {}", self.named(&held))))
        });
        let monks = self.before.figures.monks().filter(|monk| game.marks_reach(monk.garden, false));
        let monks = monks.filter_map(|monk| {
            let names = new(&Scored::cloister(monk.cell))?;
            Some(format!("puts {names} beside {}", self.cloister(monk.seat, monk.garden)).into())
        });
        let flocks = Seat::all(game.players()).filter_map(|seat| {
            let cell = self.before.tile_of(self.before.players[seat].flock?.segment).cell;
            let names = new(&Scored::flock(cell, &None))?;
            Some(format!("puts {names} beside {} shepherd", self.whose([seat])).into())
        });
        features.chain(monks).chain(flocks).collect()
    }

    fn building(&self, after: &State) -> Vec<Effect> {
        let effect = |(root, kind)| {
            let held = self.merged_into(after, root);
            let worth = self.worth(after, root, kind);
            let words = match (&held[..], after.features.get(root).is_closed()) {
                ([], false) => return None,
                ([], true) => format!("finishes a free {} worth {worth}", kind_word(kind)),
                ([one], true) => format!("finishes {one} for {worth}"),
                ([one], false) => format!("extends {one} ({} left)", openings(after, root, kind)),
                (several, true) => format!("finishes {} as one for {worth}", list(several)),
                (several, false) => format!("joins {}", list(several)),
            };
            let is_shared = kind == PartKind::City && held.len() > 1;
            Some(Effect::on([root], words).about(is_shared.then_some(Theme::Sharing)))
        };
        let built = self.on_the_tile(after).into_iter().filter(|piece| piece.1 != PartKind::Field);
        built.filter_map(effect).collect()
    }

    fn farming(&self, after: &State) -> Vec<Effect> {
        let effect = |farm: &Held| {
            let merged = self.merged_into(after, after.features.root(farm.root));
            let [old, new] =
                [self.before, after].map(|state| self.game.finished_cities(state, farm.root));
            let words = match merged[..] {
                [_] if new == old => return None,
                [_] => format!("brings {} to {}", self.named(farm), finished_cities(new)),
                _ => format!("joins {} beside {}", list(&merged), finished_cities(new)),
            };
            Some(Effect::on([farm.root], words))
        };
        self.held()
            .iter()
            .filter(|holding| holding.kind == PartKind::Field)
            .filter_map(effect)
            .collect()
    }

    fn cloister(&self, seat: Seat, is_garden: bool) -> String {
        format!("{} {}", self.whose([seat]), cloister_word(is_garden))
    }

    fn monks(&self, after: &State) -> Vec<Effect> {
        let near =
            self.before.figures.monks().filter(|monk| monk.cell.is_near(after.newest().cell));
        near.map(|monk| {
            let verb = if monk.missing == 1 { "finishes" } else { "adds to" };
            format!("{verb} {}", self.cloister(monk.seat, monk.garden)).into()
        })
        .collect()
    }

    fn flocks(&self, after: &State) -> Vec<Effect> {
        let effect = |(root, _)| {
            let is_there = |&seat: &Seat| {
                let flock = self.before.players[seat].flock;
                flock.is_some_and(|flock| after.features.root(flock.segment) == root)
            };
            let seats: Vec<_> = Seat::all(self.game.players()).filter(is_there).collect();
            let apart = self.before.field_of(*seats.first()?)?;
            let whose = self.whose(seats.clone());
            let words = if after.features.get(root).is_closed() {
                Some(format!("encloses {whose} flock"))
            } else if apart.shepherds().len() < seats.len() {
                Some(format!("joins {whose} flocks"))
            } else {
                let is_own = seats.contains(&self.before.turn.seat);
                is_own.then(|| format!("lets {whose} flock be grown or herded"))
            };
            Some(Effect::on([root], words?))
        };
        self.on_the_tile(after).into_iter().filter_map(effect).collect()
    }

    fn fitting(&self, after: &State, needs: Needs<{ Terrain::COUNT }>) -> usize {
        let deck = &self.game.deck;
        let fits = |&copy: &usize| {
            (0..4).any(|rotation| needs.met_by(deck.face(deck.copies[copy].turned(rotation)).edges))
        };
        self.game.tiles_to_come(after).iter().filter(fits).count()
    }

    /// The cells beside the new tile that a held city, road or cloister needs, and few tiles now fit.
    fn blocking(&self, after: &State) -> Vec<Effect> {
        let board = &self.before.board;
        let held = self.held();
        let effect = |side| {
            let cell = after.newest().cell.step(side);
            let Site::Open(slot) = board.site(cell) else { return None };
            let now = after.board.opening(after.board.slot(cell)).needs();
            let fitting =
                [board.opening(slot).needs(), now].map(|needs| self.fitting(after, needs));
            let faces = |held: &&Held| {
                let borders = board.opening(slot).touching().iter();
                let mut segments = borders.map(|side| board.facing(slot)[side.index()].middle());
                held.kind != PartKind::Field
                    && segments.any(|segment| self.before.features.root(segment) == held.root)
            };
            let monks = self.before.figures.monks().filter(|monk| monk.cell.is_near(cell));
            let monks = monks.map(|monk| self.cloister(monk.seat, monk.garden));
            let needy =
                distinct(held.iter().filter(faces).map(|holding| self.named(holding)).chain(monks));
            let roots = held.iter().filter(faces).map(|holding| holding.root);
            Some(Effect::on(roots, blocking(&needy, fitting)?).about(Theme::Blocking))
        };
        Side::ALL.into_iter().filter_map(effect).collect()
    }

    /// The held fields that face an open cell together with the field with this `root`.
    fn farms_near(&self, root: Segment) -> Vec<Held> {
        let State { board, features, .. } = self.before;
        let mut near = Vec::new();
        board.for_each_open(|slot, opening| {
            let borders = opening.touching().iter().map(|side| board.facing(slot)[side.index()]);
            let halves = borders.flat_map(|border| [0, 1].map(|half| border.half(half)));
            let roots: Vec<_> = halves.map(|segment| features.root(segment)).collect();
            // With one neighbour alone, they are the two sides of a road.
            if roots.len() > 2 && roots.contains(&root) {
                near.extend(roots);
            }
        });
        let farms = self.held().into_iter().filter(|holding| holding.kind == PartKind::Field);
        farms.filter(|farm| near.contains(&farm.root)).collect()
    }

    fn of_figure(&self, kind: FigureKind, spot: Spot) -> Vec<Effect> {
        let game = self.game;
        let state = self.before;
        let tile = self.before.target();
        if kind == FigureKind::Shepherd {
            let words =
                format!("starts a flock with {} left", counted(state.tiles_left() as u64, "tile"));
            return vec![Effect::from(words).about(Theme::Flocks)];
        } else if !kind.is_meeple() {
            return Vec::new();
        }
        let is_garden = game.deck.face(tile.face).marks.has(Mark::Garden);
        let cloister = cloister_word(is_garden);
        let mut features = Vec::new();
        let mut theme = None;
        let claim = match spot {
            Spot::Cloister => match state.empty_around(tile.cell) {
                0 => return vec![format!("scores a finished {cloister} at once").into()],
                empty => {
                    format!("claims a {cloister} with {} around it", counted(empty.into(), "gap"))
                }
            },
            Spot::Part(Part(part)) => {
                let segment = tile.first.part(part);
                let kind = game.deck.face(tile.face).kind(part);
                features.push(segment);
                let worth = self.worth(state, segment, kind);
                if kind == PartKind::Field {
                    let mut cities = finished_cities(game.finished_cities(state, segment));
                    let root = state.features.root(segment);
                    let marks = self.mark_names(
                        game.reckon(state).marks_on(&Scored::feature(state, &root, kind)),
                    );
                    if !marks.is_empty() {
                        cities += &format!(", with {marks},");
                    }
                    let farms = self.farms_near(state.features.root(segment));
                    let is_rivals =
                        |farm: &Held| farm.owners.iter().any(|seat| seat != state.turn.seat);
                    theme = Some(if farms.iter().any(is_rivals) {
                        Theme::Invading
                    } else {
                        Theme::Fields
                    });
                    features.extend(farms.iter().map(|farm| farm.root));
                    match distinct(farms.iter().map(|farm| self.named(farm))) {
                        near if near.is_empty() => {
                            format!("claims a field beside {}", cities.trim_end_matches(','))
                        }
                        near => format!(
                            "claims a field beside {cities} that shares a gap with {}",
                            list(&near)
                        ),
                    }
                } else if state.features.get(segment).is_closed() {
                    return vec![Effect::on(features, format!("scores {worth} at once"))];
                } else {
                    let openings = openings(state, segment, kind);
                    format!("claims a {} of {worth} with {openings}", kind_word(kind))
                }
            }
        };
        let is_last = kind != FigureKind::Abbot && state.meeples_in_hand(state.turn.seat) == 1;
        let last = is_last.then(|| format!("uses {} last meeple", self.whose([state.turn.seat])));
        [Effect::on(features, claim).about(theme)]
            .into_iter()
            .chain(last.map(Effect::from))
            .collect()
    }
}
