//! A position.

use arrayvec::ArrayVec;

use super::bag::Tokens;
use super::deck::{FaceId, SEGMENT_CAPACITY};
use super::expansions::Expanded;
use super::expansions::river::Mouth;
use super::expansions::shepherds::Flock;
use super::face::Border;
use super::feature::Feature;
use super::figures::{FigureKind, Figures, Supply};
use super::hands::Hands;
use super::marks::LaidMarks;
use super::moves::Move;
use super::pile::Pile;
use super::tally::{Counts, Points, Source};
use super::tiles::{Mark, Terrain};
use super::turn::Turn;
use crate::cpu::Cpu;
use crate::game::{BySeat, Seat};
use crate::grid::{Board, Cell, MAX_TILES, Placements, Regions, Segment, Site, copy_list};

/// What a position is waiting for: a decision, a draw, or nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub(crate) enum Step {
    Lay,
    Figure,
    Flock,
    Ransom,
    Bridge,
    /// The tile that a portal leads to. `Figure` follows, for that tile.
    Portal,
    Capture,
    Exchange,
    Dragon,
    Castle,
    /// The tile to lay, from a hand.
    Pick,
    DrawTile,
    DrawToken,
    Bury,
    DrawAnimal,
    /// That of the last circus, after the last turn.
    DrawLastAnimal,
    Over,
}

impl Step {
    /// Whether the last tile has been dealt with in full, and no other is waiting to be laid.
    #[inline(always)]
    pub(crate) fn is_between_tiles(self) -> bool {
        matches!(
            self,
            Self::Ransom | Self::Pick | Self::DrawTile | Self::DrawLastAnimal | Self::Over
        )
    }
}

/// A tile on the table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Laid {
    pub(crate) cell: Cell,
    pub(crate) face: FaceId,
    /// The segment of its part 0.
    pub(crate) first: Segment,
}

/// What one seat has.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Player {
    pub(crate) points: Points,
    /// Points from final scoring, which are not in `points`.
    pub(crate) end_points: Points,
    /// The sum of both.
    pub(super) score: i32,
    pub(crate) supply: Supply,
    /// While its shepherd is on the board.
    pub(crate) flock: Option<Flock>,
    pub(crate) counts: Counts,
    /// Those still in hand.
    pub(crate) floors: u8,
    pub(crate) bridges: u8,
    pub(crate) castles: u8,
    /// In the order of [`Mark::GOODS`].
    pub(crate) goods: [u16; Mark::GOODS.len()],
}

impl Player {
    /// Those of final scoring included.
    #[inline(always)]
    pub(crate) fn points_from(&self, source: Source) -> i32 {
        self.points[source] + self.end_points[source]
    }
}

/// The cells of the tiles with one mark. They are few, so a scan beats looking around a cell.
#[derive(Clone, Default)]
pub(crate) struct Landmarks(ArrayVec<Cell, MAX_TILES>);

impl Landmarks {
    /// Without a branch. The tile in `cell` is not listed yet, so there is room for it.
    #[inline(always)]
    pub(super) fn add_if(&mut self, has_mark: bool, cell: Cell) {
        self.0.push(cell);
        self.0.truncate(self.0.len() - usize::from(!has_mark));
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        copy_list(&mut self.0, &source.0);
    }

    /// How many lie in the 3 by 3 block around `cell`, that cell included.
    #[inline(always)]
    pub(crate) fn near(&self, cell: Cell) -> i32 {
        self.0.iter().map(|monk| i32::from(monk.is_near(cell))).sum()
    }
}

/// A position of Carcassonne. It holds no secret, so it is also every seat's view.
/// [`Carcassonne::board`](super::Carcassonne::board) shows what is on the table.
///
/// ```
/// # use bellwether::carcassonne::Carcassonne;
/// # use bellwether::{Game, Seat};
/// let game = Carcassonne::new(&["base"], 2)?;
/// let start = game.start();
/// assert_eq!(start.tiles_left(), 71);
/// assert_eq!(start.score(Seat::FIRST), 0);
/// assert_eq!(start.meeples(Seat::FIRST), 7);
/// assert_eq!(start.flock(Seat::FIRST), None);
/// # Ok::<(), bellwether::InputError>(())
/// ```
pub struct State {
    pub(crate) turn: Turn,
    pub(crate) players: BySeat<Player>,
    pub(crate) pile: Pile,
    pub(super) hands: Hands,
    pub(crate) bag: Tokens,
    /// Those of the tile in hand, valid in `Step::Lay`.
    pub(crate) placements: Placements,
    /// The legal placements of all turns so far.
    pub(super) placements_seen: u32,
    pub(crate) board: Board<{ Terrain::COUNT }, Border>,
    pub(crate) features: Regions<Feature, SEGMENT_CAPACITY>,
    /// In the order of laying.
    pub(crate) laid: ArrayVec<Laid, MAX_TILES>,
    pub(crate) figures: Figures,
    pub(crate) marks: LaidMarks,
    pub(crate) mouth: Option<Mouth>,
    pub(crate) expanded: Expanded,
}

impl State {
    /// A seat's points so far, or its final score once the game is over.
    #[inline]
    pub fn score(&self, seat: Seat) -> i32 {
        self.players[seat].score
    }

    /// The tiles still to be drawn and, with a `hand_size` above 1, those in the players' hands.
    #[inline]
    pub fn tiles_left(&self) -> usize {
        usize::from(self.pile.left) + usize::from(self.hands.held)
    }

    /// The meeples in a seat's hand.
    pub fn meeples(&self, seat: Seat) -> usize {
        self.players[seat].supply[FigureKind::Meeple].into()
    }

    /// The same, counting the big meeple and the ringmaster too.
    #[inline(always)]
    pub(crate) fn meeples_in_hand(&self, seat: Seat) -> u8 {
        FigureKind::CLAIMING.map(|kind| self.players[seat].supply[kind]).iter().sum()
    }

    /// All the sheep on the field of a seat's shepherd, or `None` if the shepherd is at home.
    pub fn flock(&self, seat: Seat) -> Option<u32> {
        self.field_of(seat).map(|field| self.sheep_on(field))
    }

    /// The legal placement that has `n` others before it.
    #[inline(always)]
    pub(super) fn nth_placement(&self, n: u32, cpu: Cpu) -> Move {
        let (slot, rotation) = self.placements.nth(n, cpu);
        Move::Lay { cell: self.board.opening(slot).cell, rotation }
    }

    /// The tile laid last.
    #[inline(always)]
    pub(crate) fn newest(&self) -> Laid {
        self.laid[self.laid.len() - 1]
    }

    /// The tile that the turn's figure goes on: the newest, unless a portal leads elsewhere.
    #[inline(always)]
    pub(crate) fn target(&self) -> Laid {
        self.laid[usize::from(self.turn.target)]
    }

    #[inline(always)]
    pub(crate) fn tile_at(&self, cell: Cell) -> Option<&Laid> {
        let Site::Laid(index) = self.board.site(cell) else { return None };
        Some(&self.laid[usize::from(index)])
    }

    /// The tile that a segment is on.
    #[inline(always)]
    pub(crate) fn tile_of(&self, segment: Segment) -> &Laid {
        &self.laid[usize::from(self.features.tile(segment))]
    }

    /// The empty cells among the eight around `cell`.
    #[inline]
    pub(crate) fn empty_around(&self, cell: Cell) -> u8 {
        let empty = cell.around().map(|cell| !matches!(self.board.site(cell), Site::Laid(_)));
        empty.into_iter().map(u8::from).sum()
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self {
            board: self.board.clone(),
            features: self.features.clone(),
            laid: self.laid.clone(),
            figures: self.figures.clone(),
            marks: self.marks.clone(),
            expanded: self.expanded.clone(),
            ..*self
        }
    }

    /// Copies only the part of each table that is in use.
    fn clone_from(&mut self, source: &Self) {
        let Self {
            turn,
            players,
            pile,
            hands,
            bag,
            placements,
            placements_seen,
            board,
            features,
            laid,
            figures,
            marks,
            mouth,
            expanded,
        } = source;
        self.turn = *turn;
        self.bag = *bag;
        self.mouth = *mouth;
        self.players = *players;
        self.pile = *pile;
        self.hands = *hands;
        self.placements.copy_from(placements);
        self.placements_seen = *placements_seen;
        self.board.clone_from(board);
        self.features.clone_from(features);
        copy_list(&mut self.laid, laid);
        self.figures.copy_from(figures);
        self.marks.copy_from(marks);
        self.expanded.copy_from(expanded);
    }
}
