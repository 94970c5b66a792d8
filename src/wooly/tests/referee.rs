//! The rules again, slowly: a map of cells, flood fills, and a queue of what is to happen.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::game::{Game, Seat};
use crate::grid::{Cell, Side};
use crate::wooly::rules::When;
use crate::wooly::tile_file::{Design, Kind};
use crate::wooly::{Colour, Draw, Face, Move, Placement, Stage, Terrain, Tile, Wooly};

/// A side of a laid tile.
type Spot = (Cell, usize);

/// By side: the terrain, a bit for each side joined to it, and the segment's sheep and `by_forest`.
type Picture = [(Terrain, u8, u8, bool); 4];

pub(super) struct Referee<'a> {
    game: &'a Wooly,
    pictures: BTreeMap<Cell, Picture>,
    wolves: BTreeSet<Cell>,
    hunters: BTreeSet<Cell>,
    pub(super) bag: BTreeSet<Tile>,
    pub(super) hands: Vec<BTreeSet<Tile>>,
    pub(super) spent: usize,
    colours: Vec<Colour>,
    revealed: BTreeSet<usize>,
    pub(super) quitters: Vec<usize>,
    mover: usize,
    /// The seat of each draw that is due.
    pub(super) draws: VecDeque<usize>,
    /// The decisions that are due, after the draws.
    pub(super) agenda: VecDeque<(usize, Stage)>,
    /// The turns begun since anything was laid or covered.
    idle_turns: Vec<usize>,
}

fn across((cell, side): Spot) -> Spot {
    (cell.step(Side::ALL[side]), (side + 2) % 4)
}

impl<'a> Referee<'a> {
    pub(super) fn new(game: &'a Wooly) -> Self {
        let players = game.players();
        let hand = usize::from(game.settings().hand_size);
        let mut referee = Self {
            game,
            pictures: BTreeMap::new(),
            wolves: BTreeSet::new(),
            hunters: BTreeSet::new(),
            bag: game.tiles.bag.iter().collect(),
            hands: vec![BTreeSet::new(); players],
            spent: 0,
            colours: Vec::new(),
            revealed: BTreeSet::new(),
            quitters: Vec::new(),
            mover: 0,
            draws: (0..players).flat_map(|seat| vec![seat; 1 + hand]).collect(),
            agenda: VecDeque::from([(0, Stage::Place)]),
            idle_turns: vec![0],
        };
        let square = referee.picture(game.tiles.square, Face::Front, 0).unwrap();
        referee.pictures.insert(Cell::ORIGIN, square);
        referee
    }

    fn design(&self, tile: Tile) -> &Design {
        &self.game.file.designs[self.game.tiles.design(tile)]
    }

    fn picture(&self, tile: Tile, face: Face, rotation: u8) -> Option<Picture> {
        let mut picture = [None; 4];
        for patch in &self.design(tile).faces[face as usize] {
            let sides = (0..4).filter(|&side| patch.sides()[side]);
            let sides = sides.map(|side| (side + usize::from(rotation)) % 4);
            let joined = sides.clone().map(|side| 1 << side).sum();
            for side in sides {
                picture[side] = Some((patch.terrain, joined, patch.sheep, patch.by_forest));
            }
        }
        Some([picture[0]?, picture[1]?, picture[2]?, picture[3]?])
    }

    /// The sides of laid tiles that face `cell`.
    fn around(&self, cell: Cell) -> Vec<Spot> {
        let spots = (0..4).map(|side| across((cell, side)));
        spots.filter(|spot| self.pictures.contains_key(&spot.0)).collect()
    }

    fn flood(&self, start: Spot) -> BTreeSet<Spot> {
        let mut reached = BTreeSet::new();
        let mut pending = vec![start];
        while let Some(spot @ (cell, side)) = pending.pop() {
            if self.pictures.contains_key(&cell) && reached.insert(spot) {
                let joined = (0..4).filter(|other| self.pictures[&cell][side].1 >> other & 1 == 1);
                pending.extend(joined.map(|other| (cell, other)).chain([across(spot)]));
            }
        }
        reached
    }

    fn forest_holds(&self, spots: &[Spot], cells: &BTreeSet<Cell>) -> bool {
        spots.iter().any(|&spot| self.flood(spot).iter().any(|spot| cells.contains(&spot.0)))
    }

    /// Each empty cell beside a tile, with the terrain that faces each of its sides.
    fn open_cells(&self) -> BTreeMap<Cell, [Option<Terrain>; 4]> {
        let mut open = BTreeMap::<_, [_; 4]>::new();
        for (&cell, picture) in &self.pictures {
            for (side, shown) in picture.iter().enumerate() {
                let (next, back) = across((cell, side));
                if !self.pictures.contains_key(&next) {
                    open.entry(next).or_default()[back] = Some(shown.0);
                }
            }
        }
        open
    }

    pub(super) fn legal_moves(&self) -> BTreeSet<Move> {
        let &(seat, stage) = self.agenda.front().unwrap();
        let rules = self.game.settings();
        let open = self.open_cells();
        let cells_for = |edges: [Terrain; 4]| {
            let fits = move |needs: &[Option<Terrain>; 4]| {
                (0..4).all(|side| needs[side].is_none_or(|need| need == edges[side]))
            };
            open.iter().filter(move |(_, needs)| fits(needs)).map(|(&cell, _)| cell)
        };
        let placing = matches!(stage, Stage::Place | Stage::Extra);
        let allowed =
            |when| stage != Stage::Extra && (stage != Stage::Asked || when == When::AnyTime);
        let mut moves = BTreeSet::new();
        let mut ids = BTreeSet::new();
        for &tile in self.hands[seat].iter().filter(|&&tile| ids.insert(&self.design(tile).id)) {
            let kind = self.design(tile).kind;
            let mut shown = BTreeSet::new();
            let faces = &Face::BOTH[usize::from(kind != Kind::Land)..];
            for (face, rotation) in faces.iter().flat_map(|&f| (0..4).map(move |r| (f, r))) {
                let picture = self.picture(tile, face, rotation);
                if let Some(picture) = picture.filter(|&picture| placing && shown.insert(picture)) {
                    let lay = |cell| Move::Lay(Placement { tile, face, cell, rotation });
                    moves.extend(cells_for(picture.map(|side| side.0)).map(lay));
                }
            }
            let without = |others| {
                let cells = cells_for([Terrain::Forest; 4]);
                cells.filter(move |&cell| !self.forest_holds(&self.around(cell), others))
            };
            if allowed(rules.interrupts) && kind == Kind::Wolf {
                moves.extend(without(&self.hunters).map(|cell| Move::Wolf { tile, cell }));
            } else if allowed(rules.interrupts) && kind == Kind::Hunter {
                moves.extend(without(&self.wolves).map(|cell| Move::Guard { tile, cell }));
                moves.extend(self.wolves.iter().map(|&cell| Move::Cover { tile, cell }));
            }
        }
        if rules.may_pass || !moves.iter().any(|choice| matches!(choice, Move::Lay(_))) {
            moves.insert(Move::Pass);
        }
        if allowed(rules.interrupts) && !self.revealed.contains(&seat) {
            let cells = cells_for([Terrain::Pasture(self.colours[seat]); 4]);
            moves.extend(cells.map(|cell| Move::Reveal { cell }));
        }
        moves.extend(allowed(rules.quit_when).then_some(Move::Quit));
        moves
    }

    pub(super) fn draw(&mut self, draw: Draw) {
        let seat = self.draws.pop_front().unwrap();
        match draw {
            Draw::Colour(colour) => {
                assert!(self.colours.len() == seat && !self.colours.contains(&colour));
                self.colours.push(colour);
            }
            Draw::Tile(tile) => assert!(self.bag.remove(&tile) && self.hands[seat].insert(tile)),
        }
    }

    fn lay(&mut self, seat: usize, Placement { tile, face, cell, rotation }: Placement) {
        self.spent += usize::from(self.hands[seat].remove(&tile));
        self.pictures.insert(cell, self.picture(tile, face, rotation).unwrap());
        self.draws = vec![seat; self.around(cell).len().min(self.bag.len())].into();
        self.idle_turns.clear();
    }

    /// Those who have not quit, clockwise from the mover's left.
    fn remaining(&self) -> Vec<usize> {
        let seats = (1..=self.hands.len()).map(|step| (self.mover + step) % self.hands.len());
        seats.filter(|seat| !self.quitters.contains(seat)).collect()
    }

    pub(super) fn play(&mut self, choice: Move) {
        let (seat, stage) = self.agenda[0];
        match choice {
            Move::Lay(placement) => self.lay(seat, placement),
            Move::Wolf { tile, cell } => {
                self.wolves.insert(cell);
                self.lay(seat, Placement::front(tile, cell));
            }
            Move::Guard { tile, cell } | Move::Cover { tile, cell } => {
                self.wolves.remove(&cell);
                self.hunters.insert(cell);
                self.lay(seat, Placement::front(tile, cell));
            }
            Move::Reveal { cell } => {
                self.revealed.insert(seat);
                self.lay(
                    seat,
                    Placement::front(self.game.tiles.shepherd(self.colours[seat]), cell),
                );
            }
            Move::Quit => self.quitters.push(seat),
            Move::Pass => {}
        }
        let mut round: VecDeque<_> = self.remaining().iter().map(|&s| (s, Stage::Asked)).collect();
        let rules = self.game.settings();
        match (stage, choice) {
            (Stage::Extra, _) | (Stage::Asked, Move::Pass) => drop(self.agenda.pop_front()),
            (Stage::Asked, _) => self.agenda = round,
            (_, Move::Lay(_)) => self.agenda[0].1 = Stage::After,
            (_, Move::Pass | Move::Quit) => {
                let asking = [rules.interrupts, rules.quit_when].contains(&When::AnyTime);
                round.retain(|asked| asking && asked.0 != seat);
                self.agenda = round;
            }
            _ => {}
        }
        if matches!(choice, Move::Reveal { .. }) {
            self.agenda.push_front((seat, Stage::Extra));
        }
        if self.agenda.is_empty() {
            self.begin_turn();
        }
    }

    fn begin_turn(&mut self) {
        let remaining = self.remaining();
        if remaining.iter().all(|seat| self.idle_turns.contains(seat)) {
            return self.quitters.extend(remaining);
        }
        self.mover = remaining[0];
        self.idle_turns.push(self.mover);
        self.agenda.push_back((self.mover, Stage::Place));
    }

    /// The sizes of the pens that count for `colour`, largest first, then zeros.
    fn pens(&self, colour: Colour) -> Vec<i32> {
        let mut sizes = vec![0, 0];
        let mut seen = BTreeSet::new();
        let shown = |&(cell, side): &Spot| self.pictures[&cell][side];
        for spot in self.pictures.keys().flat_map(|&cell| (0..4).map(move |side| (cell, side))) {
            if shown(&spot).0 != Terrain::Pasture(colour) || seen.contains(&spot) {
                continue;
            }
            let pen = self.flood(spot);
            let closed = pen.iter().all(|&spot| pen.contains(&across(spot)));
            let beside = pen.iter().filter(|spot| shown(spot).3);
            let beside = beside.flat_map(|&(cell, _)| (0..4).map(move |side| (cell, side)));
            let forests: Vec<Spot> =
                beside.filter(|spot| shown(spot).0 == Terrain::Forest).collect();
            if closed && !self.forest_holds(&forests, &self.wolves) {
                let firsts =
                    pen.iter().filter(|spot| shown(spot).1.trailing_zeros() == spot.1 as u32);
                sizes.push(firsts.map(|spot| i32::from(shown(spot).2)).sum());
            }
            seen.extend(pen);
        }
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        sizes
    }

    /// A seat's score, then its tie-breaks.
    pub(super) fn rank(&self, seat: Seat) -> [i32; 3] {
        let rules = self.game.settings();
        let seat = seat.index();
        let pens = self.pens(self.colours[seat]);
        let place = self.quitters.iter().position(|&quitter| quitter == seat);
        let extras = [place.and_then(|at| rules.quit_bonus.get(at)), rules.head_start.get(seat)];
        [pens[0] + i32::from(extras.into_iter().flatten().sum::<i16>()), pens[0], pens[1]]
    }
}
