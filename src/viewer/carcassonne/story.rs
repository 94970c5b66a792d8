//! What happened in a turn, in sentences.

use super::super::{Names, Note, Told};
use super::holdings::owned;
use super::scorings::Scorer;
use super::{Painter, pieces};
use crate::analysis::deeds::carcassonne::Deed;
use crate::carcassonne::bag::WOLF;
use crate::carcassonne::events::{Cause, RuleEvent};
use crate::carcassonne::figures::{Figure, FigureKind};
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::Step;
use crate::carcassonne::tally::Source;
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Axis, Carcassonne, Draw, Move, State};
use crate::game::{Event, Seat};
use crate::grid::Cell;
use crate::words::{comma_list, counted, points};

/// Applies `events`, which belong to one turn, to `state` and tells of them. The last turn's
/// include those of a player after it, who finds no tile to lay.
///
/// It also gives the fairy's points for the next turn, which the rules pay as this one ends.
pub(super) fn tell(
    painter: &Painter,
    state: &mut State,
    events: &[Event<Carcassonne>],
) -> (Told, i32) {
    let names = &painter.names;
    let owner = state.turn.owner;
    let tiles = state.laid.len();
    let is_second_tile = state.turn.expanded.is_second_tile;
    let mut story = Story { painter, names, owner, so_far: SoFar::default() };
    story.pay_fairy(owner, state.turn.expanded.fairy_points);
    for &event in events {
        // The last circus is part of final scoring.
        if state.turn.step == Step::DrawLastAnimal {
            break;
        }
        let paid = std::mem::take(&mut story.so_far.paid_ahead);
        story.pay_fairy(state.turn.owner, paid);
        story.apply(state, event);
        let has_moved = state.laid.len() > tiles || state.turn.owner != owner;
        if !story.so_far.is_over && has_moved && state.turn.step.is_between_tiles() {
            story.end_turn(state);
        }
    }
    story.tell_draws();
    if state.turn.step == Step::Lay {
        let takes = if painter.game.has_hands() { "picks a tile" } else { "draws a tile" };
        story.so_far.deeds.push(takes.to_owned());
        story.so_far.told.tiles.push(painter.picture(state.turn.drawn, 0));
    }
    story.tell_losses();
    let SoFar { told, deeds, after, walk, mut elsewhere, paid_ahead, .. } = story.so_far;
    elsewhere.retain(|&cell| state.laid[..tiles].iter().any(|tile| tile.cell == cell));
    let again = if is_second_tile { "For the builder's second tile, " } else { "" };
    let first =
        (!deeds.is_empty()).then(|| format!("{again}{} {}.", names.of(owner), comma_list(&deeds)));
    let told = Told {
        sentence: first.into_iter().chain(after).collect::<Vec<_>>().join(" "),
        changed: state.laid[tiles..].iter().map(|tile| tile.cell).collect(),
        traces: pieces::traces(&walk, &elsewhere),
        ..told
    };
    (told, paid_ahead)
}

struct Story<'a> {
    painter: &'a Painter,
    names: &'a Names,
    owner: Seat,
    so_far: SoFar,
}

/// A turn, as far as it has been told.
#[derive(Default)]
struct SoFar {
    is_over: bool,
    told: Told,
    /// The tiles drawn into the owner's hand since the last deed.
    drawn: u64,
    /// What the owner does with the tile, which makes one sentence, and the sentences after it.
    deeds: Vec<String>,
    after: Vec<String>,
    /// The dragon's steps: from and to.
    walk: Vec<[Cell; 2]>,
    /// The older tiles that the turn has acted on.
    elsewhere: Vec<Cell>,
    /// These wait for the dragon to stop, and are then told together.
    steps: Vec<String>,
    eaten: Vec<(Seat, FigureKind)>,
    abandoned: Vec<(Seat, FigureKind)>,
    /// Whether the dragon has eaten a shepherd that was about to herd.
    is_flock_lost: bool,
    paid_ahead: i32,
}

impl Story<'_> {
    fn apply(&mut self, state: &mut State, event: Event<Carcassonne>) {
        let seat = state.turn.seat;
        let step = state.turn.step;
        let dragon = state.expanded.dragon;
        let big_top = state.expanded.big_top;
        match event {
            Event::Draw(Draw(Drawn::Tile(_))) if self.painter.game.has_hands() => {
                self.so_far.drawn += 1;
            }
            Event::Draw(_) | Event::Move(_) => self.tell_draws(),
        }
        if let Some(words) = self.deed(state, event) {
            if step == Step::Castle {
                self.so_far.after.push(format!("{} {words}.", self.names.of(seat)))
            } else {
                self.does(seat, words)
            }
        }
        if let Event::Move(Move::Lay { rotation, .. }) = event {
            self.so_far.told.tiles.push(self.painter.picture(state.turn.drawn, rotation));
        }
        let sheep = state.flock(seat).unwrap_or(0);
        let herder = state.herd_is_due().then_some((self.owner, FigureKind::Shepherd));
        let events = self.painter.game.apply_and_tell(state, event);
        self.tell_wolf(state, sheep, &events);
        if let (Event::Move(Move::Dragon(to)), Some(from)) = (event, dragon) {
            self.step(seat, [from, to]);
            self.so_far.eaten.extend(sent_home(&events, Cause::Dragon).map(whose_and_what));
            self.so_far.is_flock_lost |=
                herder.is_some_and(|herder| self.so_far.eaten.contains(&herder));
        } else if state.expanded.dragon != dragon {
            self.so_far.after.push("The dragon flies to the volcano.".to_owned());
        }
        self.so_far.abandoned.extend(sent_home(&events, Cause::Abandoned).map(whose_and_what));
        if step != Step::Dragon || state.turn.step != Step::Dragon {
            self.tell_losses();
        }
        if let (Event::Draw(Draw(Drawn::Animal(animal))), Some(cell)) = (event, big_top) {
            self.so_far.elsewhere.push(cell);
            let worth = points(animal.into());
            self.so_far.after.push(format!("The circus at {cell} shows an animal worth {worth}."));
        }
        self.note(step, &events);
        self.tell_points(state, &events);
        if state.expanded.big_top != big_top {
            self.so_far.after.push("The big top moves to the new circus.".to_owned());
        }
        if events.iter().any(|event| matches!(event, RuleEvent::SecondTile(_))) {
            let owner = self.names.of(self.owner);
            self.so_far.after.push(format!("The builder earns {owner} a second tile."));
        }
    }

    /// What the seat to move does in an event that is about to be applied to `state`.
    fn deed(&mut self, state: &State, event: Event<Carcassonne>) -> Option<String> {
        let is_rare = matches!(state.turn.step, Step::Castle | Step::Capture);
        Some(match event {
            // A tile is shown as it is laid or discarded.
            Event::Draw(Draw(Drawn::Tile(_))) | Event::Move(Move::Pick(_)) => return None,
            // These are told with what follows from them.
            Event::Draw(Draw(Drawn::Animal(_)))
            | Event::Move(Move::Portal | Move::Bridge(_) | Move::Dragon(_) | Move::Discard) => {
                return None;
            }
            // A figure, a ransom or a bridge is turned down in most turns.
            Event::Move(Move::Decline | Move::NoFigure) if !is_rare => return None,
            Event::Draw(Draw(Drawn::Buried(_))) => "hides a tile under the hill".to_owned(),
            Event::Draw(Draw(Drawn::Token(WOLF))) => "draws a wolf".to_owned(),
            Event::Draw(Draw(Drawn::Token(sheep))) => format!("draws {sheep} sheep"),
            Event::Move(choice) => {
                let deed = Deed::of(&self.painter.game, state, choice);
                self.so_far.elsewhere.extend(deed.elsewhere());
                deed.told(&self.names.all())
            }
        })
    }

    fn tell_draws(&mut self) {
        let drawn = std::mem::take(&mut self.so_far.drawn);
        self.so_far.deeds.extend((drawn > 0).then(|| format!("draws {}", counted(drawn, "tile"))));
    }

    fn pay_fairy(&mut self, seat: Seat, paid: i32) {
        let sentence = format!("The fairy gives {} {}.", self.names.of(seat), points(paid));
        self.so_far.told.notes.extend((paid != 0).then(|| Note { sentence, marks: Vec::new() }));
    }

    /// `sheep` were on the field before the draw.
    fn tell_wolf(&mut self, state: &State, sheep: u32, events: &[RuleEvent]) {
        let shepherds: Vec<Figure> = sent_home(events, Cause::Wolf).collect();
        if shepherds.is_empty() {
            return;
        }
        let whose = self.names.listed(shepherds.iter().map(|shepherd| shepherd.seat));
        let sentence = match sheep {
            0 => format!("The wolf sends {whose}'s shepherd home."),
            _ => format!("The wolf scatters {whose}'s flock of {sheep}, which scores nothing."),
        };
        let marks = shepherds.iter().map(|shepherd| self.painter.wolf(state, shepherd)).collect();
        self.so_far.told.notes.push(Note { sentence, marks });
    }

    /// The deed tells of a ransom.
    fn tell_points(&mut self, state: &State, events: &[RuleEvent]) {
        let awards = events.iter().filter_map(|&event| {
            let RuleEvent::Scored(award) = event else { return None };
            (award.source != Source::RANSOMS).then_some(award)
        });
        let scorer = Scorer { painter: self.painter, state, events };
        let scorings = scorer.scorings(awards).into_iter();
        self.so_far.told.notes.extend(scorings.map(|scoring| scoring.note));
    }

    fn does(&mut self, seat: Seat, words: String) {
        if seat == self.owner && !self.so_far.is_over {
            self.so_far.deeds.push(words)
        } else {
            self.so_far.after.push(format!("{} {words}.", self.names.of(seat)))
        }
    }

    fn step(&mut self, seat: Seat, step @ [from, to]: [Cell; 2]) {
        let way = match (to.x() - from.x(), to.y() - from.y()) {
            (0, 1) => "north",
            (0, _) => "south",
            (1, _) => "east",
            _ => "west",
        };
        let verb = if self.so_far.steps.is_empty() { " moves the dragon" } else { "" };
        self.so_far.steps.push(format!("{}{verb} {way}", self.names.of(seat)));
        self.so_far.walk.push(step);
    }

    fn tell_losses(&mut self) {
        let steps = std::mem::take(&mut self.so_far.steps);
        let eaten = std::mem::take(&mut self.so_far.eaten);
        self.say(&steps, |steps| format!("{steps}."));
        if !eaten.is_empty() {
            let mut sentence =
                format!("The dragon eats {}.", comma_list(&owned(self.names, eaten)));
            if self.so_far.is_flock_lost {
                sentence += " The flock is lost before it can be herded.";
            }
            self.so_far.told.notes.push(Note { sentence, marks: Vec::new() });
        }
        for left in owned(self.names, std::mem::take(&mut self.so_far.abandoned)) {
            self.so_far.after.push(format!("{left} is left without a meeple and goes home."));
        }
    }

    /// Adds a sentence about `items`, if there are any.
    fn say(&mut self, items: &[String], sentence: impl Fn(String) -> String) {
        self.so_far.after.extend((!items.is_empty()).then(|| sentence(comma_list(items))));
    }

    /// Tells what has followed from one move or draw, which was made in `step`.
    fn note(&mut self, step: Step, events: &[RuleEvent]) {
        let mut enclosed = false;
        let mut freed = Vec::new();
        let mut by_barn = Vec::new();
        let mut goods = Vec::new();
        for &event in events {
            match event {
                RuleEvent::Discarded(seat, kind) => {
                    let fits = if step == Step::Lay { "only with a bridge" } else { "nowhere" };
                    self.so_far.told.tiles.push(self.painter.picture(kind, 0));
                    self.does(seat, format!("discards a tile that fits {fits}"));
                }
                RuleEvent::Bridge(seat, cell, axis) => {
                    let way =
                        if axis == Axis::NorthSouth { "a north-south" } else { "an east-west" };
                    self.so_far.elsewhere.push(cell);
                    self.does(seat, format!("builds {way} bridge at {cell}"));
                }
                // The deed tells of a ransom.
                RuleEvent::Freed(_) if step == Step::Ransom => {}
                RuleEvent::Freed(prisoner) => freed.push((prisoner.owner, prisoner.kind)),
                RuleEvent::Goods(_, kind) => goods.push(kind),
                // The caller tells of it last.
                RuleEvent::SecondTile(_) => {}
                RuleEvent::SentHome(figure, cause) => match cause {
                    Cause::Enclosed => enclosed = true,
                    Cause::Barn => by_barn.push((figure.seat, figure.kind)),
                    // The deeds, the losses and the points tell of these.
                    Cause::Finished
                    | Cause::Wolf
                    | Cause::Recalled
                    | Cause::Herded
                    | Cause::Dragon
                    | Cause::Abandoned
                    | Cause::Princess
                    | Cause::Captured => {}
                },
                // The deed tells of a capture, and the notes of points.
                RuleEvent::Captured(..) | RuleEvent::Scored(_) | RuleEvent::ScoredAtEnd(_) => {}
            }
        }
        self.say(&owned(self.names, freed), |freed| {
            format!("In an exchange of prisoners, {freed} go home.")
        });
        self.so_far.after.extend(enclosed.then(|| "An enclosed flock is herded.".to_owned()));
        let taken = Mark::GOODS.into_iter().filter_map(|(word, kind)| {
            let count = goods.iter().filter(|&&good| good == kind).count();
            (count > 0).then(|| format!("{count} {word}"))
        });
        let owner = self.names.of(self.owner);
        self.say(&taken.collect::<Vec<_>>(), |goods| format!("{owner} takes {goods}."));
        self.say(&owned(self.names, by_barn), |farmers| format!("The barn sends {farmers} home."));
    }

    /// The next turn has begun, so the last note is of its fairy point, if it has one.
    fn end_turn(&mut self, state: &State) {
        self.so_far.is_over = true;
        self.so_far.paid_ahead = state.turn.expanded.fairy_points;
        if self.so_far.paid_ahead != 0 {
            self.so_far.told.notes.pop();
        }
    }
}

fn sent_home(events: &[RuleEvent], wanted: Cause) -> impl Iterator<Item = Figure> {
    events.iter().filter_map(move |&event| {
        let RuleEvent::SentHome(figure, cause) = event else { return None };
        (cause == wanted).then_some(figure)
    })
}

fn whose_and_what(figure: Figure) -> (Seat, FigureKind) {
    (figure.seat, figure.kind)
}
