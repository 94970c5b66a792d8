//! What happened in a turn, in sentences.

use super::super::listed;
use super::deeds::{deed, name, owned, points};
use crate::carcassonne::events::{Award, Cause, RuleEvent};
use crate::carcassonne::figures::FigureKind;
use crate::carcassonne::moves::Drawn;
use crate::carcassonne::state::Step;
use crate::carcassonne::tally::{Points, Source};
use crate::carcassonne::tiles::Mark;
use crate::carcassonne::{Axis, Carcassonne, Draw, Move, State};
use crate::game::notation::Replay;
use crate::game::{Event, Game, Seat, Tallied};
use crate::grid::Cell;

/// What a frame shows of its turn.
#[derive(Default)]
pub(super) struct Told {
    pub(super) sentence: String,
    /// The dragon's steps: from and to.
    pub(super) walk: Vec<[Cell; 2]>,
    /// The older tiles that the turn has acted on.
    pub(super) elsewhere: Vec<Cell>,
    /// The fairy's points for the next turn, which the rules pay as this one ends.
    pub(super) paid_ahead: i32,
}

/// Applies `events`, which belong to one turn, to `state` and tells of them. The last turn's
/// include those of a player after it, who finds no tile to lay.
pub(super) fn tell(game: &Carcassonne, state: &mut State, events: &[Event<Carcassonne>]) -> Told {
    let (owner, tiles) = (state.turn.owner, state.laid.len());
    let opening = fairy_point(owner, state.turn.expanded.fairy_points);
    let is_second_tile = state.turn.expanded.is_second_tile;
    let (is_over, told, drawn, deeds, after, awards, steps, eaten, abandoned) = Default::default();
    let opens_with_draws = false;
    let mut story = Story {
        game,
        owner,
        is_over,
        told,
        drawn,
        opens_with_draws,
        deeds,
        after,
        awards,
        steps,
        eaten,
        abandoned,
    };
    for &event in events {
        // The last circus is part of final scoring.
        if state.turn.step == Step::DrawLastAnimal {
            break;
        }
        let paid = std::mem::take(&mut story.told.paid_ahead);
        story.after.extend(fairy_point(state.turn.owner, paid));
        story.apply(state, event);
        let has_moved = state.laid.len() > tiles || state.turn.owner != owner;
        if !story.is_over && has_moved && state.turn.step.is_between_tiles() {
            story.end_turn(state);
        }
    }
    story.tell_draws();
    if state.turn.step == Step::Lay {
        let takes = if game.has_hands() { "picks" } else { "draws" };
        story.deeds.push(format!("{takes} {}", game.tile_id(state.turn.drawn)));
    }
    story.tell_losses();
    story.told.elsewhere.retain(|&cell| state.laid[..tiles].iter().any(|tile| tile.cell == cell));
    let first = (!story.deeds.is_empty()).then(|| {
        let again = if is_second_tile { "For the builder's second tile, " } else { "" };
        let deeds = match &story.deeds[..] {
            [draws, rest @ ..] if story.opens_with_draws && !rest.is_empty() => {
                format!("{draws}, then {}", listed(rest))
            }
            deeds => listed(deeds),
        };
        format!("{again}{} {deeds}.", name(owner))
    });
    let all = opening.into_iter().chain(first).chain(story.after).chain(gains(game, &story.awards));
    Told { sentence: all.collect::<Vec<_>>().join(" "), ..story.told }
}

fn fairy_point(seat: Seat, paid: i32) -> Option<String> {
    (paid != 0).then(|| format!("The fairy gives {} {}.", name(seat), points(paid)))
}

/// A turn, as far as it has been told.
struct Story<'a> {
    game: &'a Carcassonne,
    owner: Seat,
    is_over: bool,
    told: Told,
    /// The tiles drawn into the owner's hand since the last deed.
    drawn: Vec<String>,
    /// Whether the first deed is a list of several.
    opens_with_draws: bool,
    /// What the owner does with the tile, which makes one sentence, and the sentences after it.
    deeds: Vec<String>,
    after: Vec<String>,
    awards: Vec<Award>,
    /// These wait for the dragon to stop, and are then told together.
    steps: Vec<String>,
    eaten: Vec<(Seat, FigureKind)>,
    abandoned: Vec<(Seat, FigureKind)>,
}

impl Story<'_> {
    fn apply(&mut self, state: &mut State, event: Event<Carcassonne>) {
        let (seat, step) = (state.turn.seat, state.turn.step);
        let (dragon, big_top) = (state.expanded.dragon, state.expanded.big_top);
        match event {
            Event::Draw(Draw(Drawn::Tile(kind))) if self.game.has_hands() => {
                self.drawn.push(self.game.tile_id(kind).to_owned());
            }
            Event::Draw(_) | Event::Move(_) => self.tell_draws(),
        }
        if let Some((words, cell)) = deed(self.game, state, event) {
            self.told.elsewhere.extend(cell);
            match step == Step::Castle {
                true => self.after.push(format!("{} {words}.", name(seat))),
                false => self.does(seat, words),
            }
        }
        let events = self.game.apply_and_tell(state, event);
        if let (Event::Move(Move::Dragon(to)), Some(from)) = (event, dragon) {
            self.step(seat, [from, to]);
            self.eaten.extend(sent_home(&events, Cause::Dragon));
        } else if state.expanded.dragon != dragon {
            self.after.push("The dragon flies to the volcano.".to_owned());
        }
        self.abandoned.extend(sent_home(&events, Cause::Abandoned));
        if step != Step::Dragon || state.turn.step != Step::Dragon {
            self.tell_losses();
        }
        if let (Event::Draw(Draw(Drawn::Animal(animal))), Some(cell)) = (event, big_top) {
            self.told.elsewhere.push(cell);
            self.after.push(format!("The circus at {cell:?} {}.", shows(animal)));
        }
        let earns_second_tile = self.note(step, &events);
        if state.expanded.big_top != big_top {
            self.after.push("The big top moves to the new circus.".to_owned());
        }
        if earns_second_tile {
            self.after.push(format!("The builder earns {} a second tile.", name(self.owner)));
        }
    }

    fn tell_draws(&mut self) {
        let drawn = std::mem::take(&mut self.drawn);
        self.opens_with_draws |= drawn.len() > 1 && self.deeds.is_empty();
        self.deeds.extend((!drawn.is_empty()).then(|| format!("draws {}", listed(&drawn))));
    }

    fn does(&mut self, seat: Seat, words: String) {
        match seat == self.owner && !self.is_over {
            true => self.deeds.push(words),
            false => self.after.push(format!("{} {words}.", name(seat))),
        }
    }

    fn step(&mut self, seat: Seat, step @ [from, to]: [Cell; 2]) {
        let way = match (to.x() - from.x(), to.y() - from.y()) {
            (0, 1) => "north",
            (0, _) => "south",
            (1, _) => "east",
            _ => "west",
        };
        let verb = if self.steps.is_empty() { " moves the dragon" } else { "" };
        self.steps.push(format!("{}{verb} {way}", name(seat)));
        self.told.walk.push(step);
    }

    fn tell_losses(&mut self) {
        let (steps, eaten) = (std::mem::take(&mut self.steps), std::mem::take(&mut self.eaten));
        self.say(&steps, |steps| format!("{steps}."));
        self.say(&owned(eaten), |eaten| format!("It eats {eaten}."));
        for left in owned(std::mem::take(&mut self.abandoned)) {
            self.after.push(format!("{left} is left without a meeple and goes home."));
        }
    }

    /// Adds a sentence about `items`, if there are any.
    fn say(&mut self, items: &[String], sentence: impl Fn(String) -> String) {
        self.after.extend((!items.is_empty()).then(|| sentence(listed(items))));
    }

    /// Tells what has followed from one move or draw, which was made in `step`. It leaves a
    /// second tile for the caller to tell last, and says whether there is one.
    fn note(&mut self, step: Step, events: &[RuleEvent]) -> bool {
        let (mut scattered, mut enclosed, mut second_tile) = (Vec::new(), false, false);
        let (mut freed, mut by_barn, mut goods) = (Vec::new(), Vec::new(), Vec::new());
        for &event in events {
            match event {
                RuleEvent::Discarded(seat, kind) => {
                    let fits = if step == Step::Lay { "only with a bridge" } else { "nowhere" };
                    let tile = self.game.tile_id(kind);
                    self.does(seat, format!("discards {tile}, which fits {fits}"));
                }
                RuleEvent::Bridge(seat, cell, axis) => {
                    let way =
                        if axis == Axis::NorthSouth { "a north-south" } else { "an east-west" };
                    self.told.elsewhere.push(cell);
                    self.does(seat, format!("builds {way} bridge at {cell:?}"));
                }
                // The deed tells of a ransom: its points and its prisoner.
                RuleEvent::Scored(_) | RuleEvent::Freed(_) if step == Step::Ransom => {}
                RuleEvent::Scored(award) => self.awards.push(award),
                RuleEvent::Freed(prisoner) => freed.push((prisoner.owner, prisoner.kind)),
                RuleEvent::Goods(_, kind) => goods.push(kind),
                RuleEvent::SecondTile(_) => second_tile = true,
                RuleEvent::SentHome(figure, cause) => match cause {
                    Cause::Wolf => scattered.push(format!("{}'s", name(figure.seat))),
                    Cause::Enclosed => enclosed = true,
                    Cause::Barn => by_barn.push((figure.seat, figure.kind)),
                    // The deeds, the losses and the points tell of these.
                    Cause::Finished
                    | Cause::Recalled
                    | Cause::Herded
                    | Cause::Dragon
                    | Cause::Abandoned
                    | Cause::Princess
                    | Cause::Captured => {}
                },
                // The deed tells of a capture, and `ending` of final scoring.
                RuleEvent::Captured(..) | RuleEvent::ScoredAtEnd(_) => {}
            }
        }
        self.say(&owned(freed), |freed| format!("In an exchange of prisoners, {freed} go home."));
        self.say(&scattered, |whose| format!("The wolf scatters {whose} flock."));
        self.after.extend(enclosed.then(|| "An enclosed flock is herded.".to_owned()));
        let taken = Mark::GOODS.into_iter().filter_map(|(word, kind)| {
            let count = goods.iter().filter(|&&it| it == kind).count();
            (count > 0).then(|| format!("{count} {word}"))
        });
        let owner = name(self.owner);
        self.say(&taken.collect::<Vec<_>>(), |goods| format!("{owner} takes {goods}."));
        self.say(&owned(by_barn), |farmers| format!("The barn sends {farmers} home."));
        second_tile
    }

    /// The next turn has begun, so the last award is its fairy point, if it has one.
    fn end_turn(&mut self, state: &State) {
        self.is_over = true;
        self.told.paid_ahead = state.turn.expanded.fairy_points;
        if self.told.paid_ahead != 0 {
            self.awards.pop();
        }
    }
}

fn sent_home(events: &[RuleEvent], wanted: Cause) -> impl Iterator<Item = (Seat, FigureKind)> {
    events.iter().filter_map(move |&event| {
        let RuleEvent::SentHome(figure, cause) = event else { return None };
        (cause == wanted).then_some((figure.seat, figure.kind))
    })
}

fn shows(animal: u8) -> String {
    format!("shows an animal worth {}", points(animal.into()))
}

/// A sentence for each seat that has gained points from any source.
fn gains(game: &Carcassonne, awards: &[Award]) -> impl Iterator<Item = String> {
    Seat::all(game.players()).filter_map(move |seat| {
        let mut gained = Points::default();
        for award in awards.iter().filter(|award| award.seat == seat) {
            gained[award.source] += award.points;
        }
        let sources = gained.0.into_iter().zip(game.sources()).enumerate();
        let part = |(source, (points, word)): (usize, (i32, _))| {
            let is_single = [Source::Fairy, Source::Circus].iter().any(|&it| it as usize == source);
            let article = if is_single { "the " } else { "" };
            (points != 0).then(|| format!("{points} for {article}{word}"))
        };
        let parts = Vec::from_iter(sources.filter_map(part));
        (!parts.is_empty()).then(|| format!("{} scores {}.", name(seat), listed(&parts)))
    })
}

/// Who has won a finished game, and the final scoring.
pub(super) fn ending(game: &Carcassonne, replay: &Replay<Carcassonne>) -> String {
    let (mut state, mut awards, mut circus) = (game.start().clone(), Vec::new(), None);
    for &event in &replay.events {
        if let (Event::Draw(Draw(Drawn::Animal(animal))), Step::DrawLastAnimal) =
            (event, state.turn.step)
        {
            circus = Some(format!("The last circus {}.", shows(animal)));
        }
        for told in game.apply_and_tell(&mut state, event) {
            if let RuleEvent::ScoredAtEnd(award) = told {
                awards.push(award);
            }
        }
    }
    let winners: Vec<_> =
        game.outcome(&state).winners.iter().map(|seat| name(seat).to_owned()).collect();
    let verb = if winners.len() == 1 { "wins" } else { "share the win" };
    let result = format!("{} {verb}.", listed(&winners));
    let gains = Vec::from_iter(gains(game, &awards)).join(" ");
    let gains = (!gains.is_empty()).then(|| format!("Added at the end: {gains}"));
    [result].into_iter().chain(circus).chain(gains).collect::<Vec<_>>().join(" ")
}
