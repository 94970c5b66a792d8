//! One face of a tile: a wedge for each side, and a fence wherever two patches meet.

use maud::{Markup, html};

use crate::input::same_name;
use crate::wooly::{Colour, Face, Kind, Patch, Terrain};

/// Name, ground and mark. The grounds differ in lightness, and each has its own mark on the sheep.
const PAINTS: [(&str, &str, char); 4] = [
    ("red", "#ee8576", '●'),
    ("blue", "#a3c9f5", '■'),
    ("yellow", "#fbe870", '▲'),
    ("black", "#74747c", '◆'),
];
const FOREST: &str = "#24562f";
const VILLAGE: &str = "#dcc8a6";
const FENCE: &str = "#3a2612";
/// For the fence of a pen that a wolf spoils.
pub(super) const THREAT: &str = "#e01212";
/// The corner at which each side begins, clockwise from the north-west.
const CORNERS: [&str; 4] = ["0 0", "100 0", "100 100", "0 100"];

/// By colour of the tile file, its place in `PAINTS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Palette([usize; 4]);

impl Palette {
    /// A colour gets the paint of its name if there is one, and otherwise a spare one.
    pub(super) fn new(names: [&str; 4]) -> Self {
        let own = names.map(|name| PAINTS.iter().position(|paint| same_name(paint.0, name)));
        let mut spare = (0..PAINTS.len()).filter(|paint| !own.contains(&Some(*paint)));
        Self(own.map(|paint| paint.or_else(|| spare.next()).unwrap_or_default()))
    }

    pub(super) fn mark(self, colour: Colour) -> char {
        PAINTS[self.0[colour.index()]].2
    }

    fn ground(self, terrain: Terrain) -> &'static str {
        match terrain {
            Terrain::Pasture(colour) => PAINTS[self.0[colour.index()]].1,
            Terrain::Forest => FOREST,
            Terrain::Village => VILLAGE,
        }
    }

    pub(super) fn dweller(self, terrain: Terrain) -> String {
        match terrain {
            Terrain::Pasture(colour) => format!("sheep-{}", self.0[colour.index()]),
            Terrain::Forest => "tree".to_owned(),
            Terrain::Village => "house".to_owned(),
        }
    }

    pub(super) fn face(self, kind: Kind, face: Face, patches: &[Patch]) -> Markup {
        let figure = match (kind, face) {
            (Kind::Square, _) => Some("square"),
            (Kind::Shepherd, _) => Some("shepherd"),
            (Kind::Wolf, Face::Front) => Some("wolf"),
            (Kind::Hunter, Face::Front) => Some("hunter"),
            _ => None,
        };
        html! {
            @for patch in patches { (self.wedges(patch)) }
            path d=(fences(patches)) stroke=(FENCE) stroke-width="3" {}
            @for patch in patches { (self.bridge(patch)) }
            @for patch in patches { (self.dwellers(patch)) }
            @if let Some(figure) = figure { (symbol(figure, (50, 50))) }
            rect width="100" height="100" fill="none" stroke="#000" stroke-opacity="0.2" {}
        }
    }

    fn wedges(self, patch: &Patch) -> Markup {
        let wedge = |side: usize| format!("M50 50L{} {}Z", CORNERS[side], CORNERS[(side + 1) % 4]);
        let outline: String = sides(patch).map(wedge).collect();
        html! { path d=(outline) fill=(self.ground(patch.terrain)) {} }
    }

    /// Wedges on opposite sides meet only in a point, so a band shows that they are one patch.
    fn bridge(self, patch: &Patch) -> Markup {
        let turn = match patch.sides() {
            [true, false, true, false] => 0,
            [false, true, false, true] => 90,
            _ => return html! {},
        };
        html! {
            g transform={ "rotate(" (turn) " 50 50)" } {
                path d="M38 36H62V64H38Z" fill=(self.ground(patch.terrain)) {}
                path d="M38 38V62M62 38V62" stroke=(FENCE) stroke-width="3" {}
            }
        }
    }

    /// A sheep, tree or house at each side. Any other number of sheep is written out.
    fn dwellers(self, patch: &Patch) -> Markup {
        let dweller = self.dweller(patch.terrain);
        let first = first_side(patch);
        let pasture = matches!(patch.terrain, Terrain::Pasture(_));
        let counted = pasture && usize::from(patch.sheep) != sides(patch).count();
        html! {
            @if counted {
                (symbol(&dweller, spot(first, 0, 16)))
                @let (x, y) = spot(first, -27, 10);
                text x=(x) y=(y + 5) text-anchor="middle" font-size="13" font-weight="bold" {
                    "×" (patch.sheep)
                }
            } @else {
                @for side in sides(patch) { (symbol(&dweller, spot(side, 0, 16))) }
            }
            @if patch.by_forest { (symbol("by-forest", spot(first, 0, 35))) }
        }
    }
}

fn sides(patch: &Patch) -> impl Iterator<Item = usize> {
    let reached = patch.sides();
    (0..4).filter(move |&side| reached[side])
}

fn first_side(patch: &Patch) -> usize {
    sides(patch).next().unwrap_or_default()
}

fn fences(patches: &[Patch]) -> String {
    let holder = |side: usize| patches.iter().position(|patch| patch.sides()[side % 4]);
    let fenced = (0..4).filter(|&corner| holder(corner) != holder(corner + 3));
    fenced.map(|corner| format!("M50 50L{}", CORNERS[corner])).collect()
}

/// The fences of one patch, in bold.
pub(super) fn fence_of(patch: &Patch, colour: &str) -> Markup {
    let reaches = |side: usize| patch.sides()[side % 4];
    let corners = (0..4).filter(|&corner| reaches(corner) != reaches(corner + 3));
    let fence: String = corners.map(|corner| format!("M50 50L{}", CORNERS[corner])).collect();
    html! { path.mark d=(fence) stroke=(colour) stroke-width="8" stroke-linecap="round" {} }
}

/// The point that is `along` a side clockwise from its middle, and `inside` the tile.
fn spot(side: usize, along: i32, inside: i32) -> (i32, i32) {
    (0..side).fold((50 + along, inside), |(x, y), _| (100 - y, x))
}

fn symbol(id: &str, (x, y): (i32, i32)) -> Markup {
    html! { use href={ "#" (id) } x=(x) y=(y) {} }
}

/// The size of a closed pen, on a side of `patch`. The pen goes on across that side.
pub(super) fn badge(patch: &Patch, sheep: u16, ring: &str) -> Markup {
    let (x, y) = spot(first_side(patch), 25, 0);
    html! {
        (symbol(ring, (x, y)))
        text x=(x) y=(y + 5) text-anchor="middle" font-size="15" font-weight="bold" { (sheep) }
    }
}
