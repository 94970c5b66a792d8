//! A position, and how moves and draws change it.

use super::pieces::TileSet;
use super::rules::{Rules, When};
use super::secrets::{Clues, Secrets};
use super::table::Table;
use super::tileset::Tiles;
use super::{Colour, Draw, Move, Placement, Wooly};
use crate::game::{BySeat, Next, Seat, SeatSet};
use crate::grid::SideSet;

/// What the seat to move is deciding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Nothing yet: colours and hands are being drawn.
    Dealing,
    /// Its turn's placement, or a free play before it.
    Place,
    /// A free play after its placement.
    After,
    /// A free play between turns.
    Asked,
    /// The extra tile that follows its shepherd.
    Extra,
    /// Nothing: everyone has quit.
    Over,
}

/// What everyone has seen one player do. Turns are that player's own, counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Player {
    pub(super) turns: u16,
    /// The turns begun when the shepherd was laid.
    pub(super) revealed_in: Option<u16>,
    /// How many had quit before.
    pub(super) quit_after: Option<u8>,
    pub(super) chose_to_quit: bool,
    pub(super) tiles_laid: u8,
    pub(super) tiles_drawn: u8,
    pub(super) wolves: u8,
    pub(super) guards: u8,
    pub(super) covers: u8,
    pub(super) clues: Clues,
}

/// The public course of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Course {
    pub(super) stage: Stage,
    /// The stage in which the shepherd was laid, during `Stage::Extra`.
    pub(super) interrupted: Stage,
    /// Whose turn it is, or has just been.
    pub(super) mover: Seat,
    /// Who decides next, once `owed` tiles have gone to `drawer`.
    pub(super) actor: Seat,
    pub(super) drawer: Seat,
    pub(super) owed: u8,
    /// Those who have not quit.
    pub(super) playing: SeatSet,
    /// Those who have not declined since the last play between turns.
    to_ask: SeatSet,
    /// Those who have had a whole turn since anything was laid or covered.
    idle: SeatSet,
    /// Whether nothing has been laid or covered in this turn.
    quiet: bool,
    /// The turns with a placement.
    pub(super) placed: u32,
    pub(super) players: BySeat<Player>,
}

/// A position of Wooly Bully, secrets included.
pub struct State {
    pub(super) table: Table,
    pub(super) course: Course,
    pub(super) secrets: Secrets,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { table: self.table.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.table.clone_from(&source.table);
        self.course = source.course;
        self.secrets = source.secrets;
    }
}

impl State {
    /// Of what a move reads.
    pub(crate) fn prefetch(&self) {
        crate::cpu::prefetch(&self.course);
        crate::cpu::prefetch(&self.secrets);
        self.table.board.prefetch();
        self.table.areas.prefetch();
    }

    pub(super) fn new(tiles: &Tiles, rules: &Rules, players: usize) -> Self {
        let course = Course {
            stage: Stage::Dealing,
            interrupted: Stage::Place,
            mover: Seat::FIRST,
            actor: Seat::FIRST,
            drawer: Seat::FIRST,
            owed: rules.hand_size,
            playing: Seat::all(players).collect(),
            to_ask: SeatSet::EMPTY,
            idle: SeatSet::EMPTY,
            quiet: true,
            placed: 0,
            players: BySeat::default(),
        };
        let secrets = Secrets { bag: tiles.bag, ..Secrets::default() };
        Self { table: Table::new(tiles), course, secrets }
    }

    #[inline(always)]
    pub(super) fn next(&self) -> Next {
        match self.course {
            Course { owed: 1.., .. } => Next::Draw,
            Course { stage: Stage::Over, .. } => Next::Over,
            Course { actor, .. } => Next::Move(actor),
        }
    }

    /// A seat's colour, secret or not, once it is drawn.
    #[inline(always)]
    pub(crate) fn colour(&self, seat: Seat) -> Option<Colour> {
        self.secrets.colours[seat]
    }

    #[inline(always)]
    pub(super) fn resolve(&mut self, game: &Wooly, draw: Draw) {
        let seat = self.course.drawer;
        let course = &mut self.course;
        match draw {
            Draw::Colour(colour) => self.secrets.colours[seat] = Some(colour),
            Draw::Tile(tile) => {
                debug_assert!(self.secrets.bag.contains(tile));
                self.secrets.bag.remove(tile);
                self.secrets.hands[seat].insert(tile);
                course.players[seat].tiles_drawn += 1;
                course.owed -= 1;
            }
        }
        if course.stage == Stage::Dealing && course.owed == 0 {
            course.drawer = seat.next(game.players);
            if course.drawer == Seat::FIRST {
                course.begin_turn(Seat::FIRST);
            } else {
                course.owed = game.settings().hand_size;
            }
        }
    }

    #[inline(always)]
    pub(super) fn play(&mut self, game: &Wooly, choice: Move) {
        let seat = self.course.actor;
        let stage = self.course.stage;
        let player = &mut self.course.players[seat];
        let placement = match choice {
            Move::Pass => return self.pass(game),
            Move::Quit => return self.course.choose_to_quit(game),
            Move::Cover { tile, cell } => {
                player.covers += 1;
                self.table.cover(tile, cell);
                self.spend(Placement::front(tile, cell), self.table.neighbours(cell));
                return self.course.end_free_play(game, stage);
            }
            Move::Lay(placement) => {
                player.tiles_laid += 1;
                placement
            }
            Move::Wolf { tile, cell } => {
                player.wolves += 1;
                Placement::front(tile, cell)
            }
            Move::Guard { tile, cell } => {
                player.guards += 1;
                Placement::front(tile, cell)
            }
            Move::Reveal { cell } => {
                player.revealed_in = Some(player.turns);
                Placement::front(game.view_of(self, seat).shepherd(game), cell)
            }
        };
        if let Move::Lay(_) = choice
            && stage == Stage::Place
        {
            self.course.placed += 1;
            self.secrets.placements += game.view_of(self, seat).placements(game);
        }
        let touching = self.table.lay(&game.tiles, placement);
        if self.course.players[seat].revealed_in.is_none() {
            self.note_favours(game, placement, touching);
        }
        self.spend(placement, touching.len());
        let course = &mut self.course;
        match (choice, stage) {
            (Move::Lay(_), Stage::Place) => course.stage = Stage::After,
            (Move::Lay(_), _) => course.end_free_play(game, course.interrupted),
            (Move::Reveal { .. }, _) => {
                course.interrupted = stage;
                course.stage = Stage::Extra;
            }
            _ => course.end_free_play(game, stage),
        }
    }

    /// The actor gives up a tile, and is owed one for each of its neighbours while the bag lasts.
    #[inline(always)]
    fn spend(&mut self, placement: Placement, neighbours: usize) {
        let seat = self.course.actor;
        let course = &mut self.course;
        if self.secrets.hands[seat].contains(placement.tile) {
            self.secrets.hands[seat].remove(placement.tile);
            course.players[seat].clues.note_spent(placement.tile);
        }
        course.drawer = seat;
        course.owed = neighbours.min(self.secrets.bag.len()) as u8;
        course.idle = SeatSet::EMPTY;
        course.quiet = false;
    }

    #[inline(always)]
    fn pass(&mut self, game: &Wooly) {
        let seat = self.course.actor;
        let stage = self.course.stage;
        if matches!(stage, Stage::Place | Stage::Extra) && !game.settings().may_pass {
            self.note_that_nothing_fits(game, seat);
        }
        let course = &mut self.course;
        match stage {
            Stage::Extra => course.end_free_play(game, course.interrupted),
            Stage::Asked => {
                course.to_ask.remove(seat);
                course.ask_next(game);
            }
            _ => course.end_turn(game),
        }
    }

    fn note_favours(&mut self, game: &Wooly, placement: Placement, touching: SideSet) {
        let Placement { tile, face, cell, rotation } = placement;
        let clues = &mut self.course.players[self.course.actor].clues;
        let first = self.table.segment_in(cell);
        for (part, patch) in (0..).zip(game.patches(tile, face, rotation)) {
            clues.note_laid(patch, touching, self.table.areas.get(first.part(part)));
        }
    }

    fn note_that_nothing_fits(&mut self, game: &Wooly, seat: Seat) {
        let held = self.secrets.hands[seat].len();
        if held > 0 {
            let fitting = game.tiles.bag.iter().filter(|&tile| self.table.ways(tile) > 0);
            self.course.players[seat].clues.note_stuck(fitting.collect::<TileSet>(), held);
        }
    }
}

impl Course {
    #[inline(always)]
    fn begin_turn(&mut self, seat: Seat) {
        self.stage = Stage::Place;
        self.mover = seat;
        self.actor = seat;
        self.quiet = true;
        self.players[seat].turns += 1;
    }

    /// Asks the others for free plays, whatever they hold, so that being asked tells nothing.
    #[inline(always)]
    fn end_turn(&mut self, game: &Wooly) {
        if self.quiet {
            self.idle.insert(self.mover);
        }
        let Rules { interrupts, quit_when, .. } = *game.settings();
        let asking = interrupts == When::AnyTime || quit_when == When::AnyTime;
        self.to_ask = if asking { self.playing } else { SeatSet::EMPTY };
        self.to_ask.remove(self.mover);
        self.ask_next(game);
    }

    /// Goes back to the stage that a free play interrupted. Between turns, all are asked afresh.
    #[inline(always)]
    fn end_free_play(&mut self, game: &Wooly, interrupted: Stage) {
        self.stage = interrupted;
        if interrupted == Stage::Asked {
            self.to_ask = self.playing;
            self.ask_next(game);
        }
    }

    #[inline(always)]
    fn ask_next(&mut self, game: &Wooly) {
        if let Some(seat) = self.left_of_mover(self.to_ask) {
            self.stage = Stage::Asked;
            self.actor = seat;
            return;
        }
        match self.left_of_mover(self.playing) {
            Some(seat) if self.playing.iter().any(|seat| !self.idle.contains(seat)) => {
                self.begin_turn(seat);
            }
            _ => {
                while let Some(seat) = self.left_of_mover(self.playing) {
                    self.quit(game, seat);
                }
                self.stage = Stage::Over;
            }
        }
    }

    /// The first of `seats` clockwise from the mover's left. The mover comes last.
    #[inline(always)]
    fn left_of_mover(&self, seats: SeatSet) -> Option<Seat> {
        seats.iter().find(|&seat| seat > self.mover).or_else(|| seats.iter().next())
    }

    fn choose_to_quit(&mut self, game: &Wooly) {
        self.players[self.actor].chose_to_quit = true;
        self.quit(game, self.actor);
        match self.stage {
            Stage::Asked => self.end_free_play(game, Stage::Asked),
            _ => self.end_turn(game),
        }
    }

    fn quit(&mut self, game: &Wooly, seat: Seat) {
        self.players[seat].quit_after = Some((game.players - self.playing.len()) as u8);
        self.playing.remove(seat);
    }
}
