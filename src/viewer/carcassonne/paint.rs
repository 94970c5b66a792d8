//! A tile's layout as SVG.

use maud::{Markup, html};

use super::ground::{LANE_WIDTH, RIVER_WIDTH, ROAD_WIDTH};
use super::layout::Layout;
use super::plane::Point;

const FIELD: &str = "#a5cd78";
const CITY: &str = "#dcae74";
const WALL: &str = "#6f4a26";
const KERB: &str = "#6b6455";
const PAVING: &str = "#fbf8ef";
const WATER: &str = "#63b3e4";

pub(super) fn points(line: &[Point]) -> String {
    let round = |value: f32| (value * 10.0).round() / 10.0;
    let pairs = line.iter().map(|&Point(x, y)| format!("{},{}", round(x), round(y)));
    pairs.collect::<Vec<_>>().join(" ")
}

fn stroke(line: &[Point], colour: &str, width: f32) -> Markup {
    html! { polyline points=(points(line)) stroke=(colour) stroke-width=(width) {} }
}

/// The `transform` that takes a symbol to a point of its tile.
pub(super) fn placed(Point(x, y): Point, scale: f32) -> String {
    format!("translate({x:.0} {y:.0}) scale({scale})")
}

pub(super) fn symbol(name: &str, at: Point, scale: f32) -> Markup {
    if scale == 1.0 {
        html! { use href={ "#" (name) } x=(at.0.round()) y=(at.1.round()) {} }
    } else {
        html! { use href={ "#" (name) } transform=(placed(at, scale)) {} }
    }
}

/// The ground turns with the tile, and the symbols stay upright.
pub(super) fn tile(layout: &Layout, rotation: u8) -> Markup {
    let ground = &layout.ground;
    html! {
        // An inner `svg` clips the ends of lines to the tile.
        svg width="100" height="100" {
            rect width="100" height="100" fill=(FIELD) {}
            g transform={ "rotate(" (90 * u16::from(rotation)) " 50 50)" } fill="none" stroke-linejoin="round" {
                @for &bush in &layout.fields.hedge { (symbol("piece-of-hedge", bush, 1.0)) }
                @if !ground.river.is_empty() { (stroke(&ground.river, WATER, RIVER_WIDTH)) }
                @if let Some((Point(x, y), radius)) = ground.pond {
                    circle cx=(x) cy=(y) r=(radius) fill=(WATER) {}
                }
                @for lane in ground.lanes.iter().chain(&layout.drives) {
                    (stroke(lane, KERB, LANE_WIDTH)) (stroke(lane, "#d9cdb4", LANE_WIDTH - 2.0))
                }
                @for road in ground.roads.chunk_by(|a, b| a.0 == b.0) {
                    @for (_, line) in road { (stroke(line, KERB, ROAD_WIDTH)) }
                    @for (_, line) in road { (stroke(line, PAVING, ROAD_WIDTH - 3.0)) }
                }
                @for city in &ground.cities {
                    polygon points=(points(&city.outline)) fill=(CITY) {}
                    @for wall in &city.walls { (stroke(wall, WALL, 3.5)) }
                }
                @for line in &ground.flyovers {
                    (stroke(line, "#3d3830", ROAD_WIDTH + 5.0)) (stroke(line, PAVING, ROAD_WIDTH - 3.0))
                }
                @for line in &ground.tunnels {
                    g stroke-dasharray="5 4" { (stroke(line, PAVING, 4.0)) }
                    @for &end in [line.first(), line.last()].iter().flatten() { (symbol("tunnel", *end, 1.0)) }
                }
            }
            @for (name, at) in &layout.symbols { (symbol(name, at.turned(rotation), layout.scale)) }
            rect width="100" height="100" fill="none" stroke="#000" stroke-opacity="0.25" stroke-width="1.5" {}
        }
    }
}
