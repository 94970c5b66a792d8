//! What all charts share: the title, the legend, text and the marks of series.

use maud::{Markup, html};
use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::Picture;
use crate::report::findings::Chart;
use crate::report::text::{plain, widest, wrap};

pub(super) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;
pub(super) type Point = (i32, i32);

pub(super) const WIDTH: i32 = 800;
/// The distance between lines of text.
pub(super) const LINE: i32 = 30;
/// A generous width for a character, since the reader's font is unknown.
pub(super) const CHARACTER: i32 = 14;
/// The side of a tile beside its label.
pub(super) const TILE: i32 = 84;
/// Only a label of several sentences is longer, and is cut short.
pub(super) const MOST_LINES: usize = 8;
/// The lines of the label of a vertical axis.
pub(super) const UPRIGHT_LINES: usize = 3;
pub(super) const INK: RGBColor = RGBColor(0x1f, 0x23, 0x28);
pub(super) const BAND: RGBColor = RGBColor(0xec, 0xea, 0xe0);
pub(super) const FAINT: RGBColor = RGBColor(0xe1, 0xe5, 0xe9);

/// Attributes that are the default, or are set once for the whole picture.
const INHERITED: [&str; 7] = [
    r#" font-family="sans-serif""#,
    r#" font-size="25""#,
    r##" fill="#1F2328""##,
    r#" opacity="1""#,
    r#" stroke-width="1""#,
    r#" stroke="none""#,
    r#" text-anchor="start""#,
];

/// The colour of a series: Okabe and Ito's set for colour-blind readers, then some of Tol's.
pub(super) fn colour(series: usize) -> RGBColor {
    const COLOURS: [u32; 11] = [
        0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x333333, 0xddcc77, 0x882255,
        0x999999, 0x332288,
    ];
    let [_, red, green, blue] = COLOURS[series % COLOURS.len()].to_be_bytes();
    RGBColor(red, green, blue)
}

pub(super) fn font(align: HPos) -> TextStyle<'static> {
    // plotters divides font sizes by 1.24.
    ("sans-serif", 31).into_font().color(&INK).pos(Pos::new(align, VPos::Center))
}

/// The text in at most `most` lines that fit `width`, with an ellipsis for the rest.
pub(super) fn fitted(text: &str, width: i32, most: usize) -> Vec<String> {
    let wrap = |text| wrap(text, (width / CHARACTER) as usize);
    let mut lines = wrap(text);
    // A name and what is in brackets after it read best on lines of their own.
    if let Some(at) = text.find(" (").filter(|_| lines.len() > 1 && text.ends_with(')')) {
        lines = [wrap(&text[..at]), wrap(&text[at + 1..])].concat();
    }
    if lines.len() > most {
        lines.truncate(most);
        lines[most - 1].pop();
        lines[most - 1].push('…');
    }
    lines
}

pub(super) fn width_of<T: AsRef<str>>(lines: impl IntoIterator<Item = T>) -> i32 {
    widest(lines) as i32 * CHARACTER
}

/// What a legend shows beside a name.
#[derive(Clone, Copy)]
pub(super) enum Key {
    Mark(usize),
    Swatch(RGBColor),
    Reference,
    /// Nothing: the name is about the entries after it.
    Heading,
}

impl Key {
    fn width(self) -> i32 {
        if matches!(self, Self::Heading) { 2 } else { 44 }
    }
}

/// The legend for named series and the chart's reference line.
pub(super) fn legend<'a>(
    chart: &Chart,
    names: impl Iterator<Item = &'a String>,
    key: fn(usize) -> Key,
) -> Vec<(Key, String)> {
    let series = names.enumerate().map(|(at, name)| (key(at), name.clone()));
    let reference = chart.reference.iter().map(|(_, name)| (Key::Reference, name.clone()));
    let band = chart.band.iter().map(|(_, name)| (Key::Swatch(BAND), name.clone()));
    series.chain(reference).chain(band).filter(|(_, name)| !name.is_empty()).collect()
}

/// Draws the title and the legend, and below them a body of the given size.
/// Each of `tiles` has its top left corner in the body.
pub(super) fn picture(
    chart: &Chart,
    legend: &[(Key, String)],
    (width, body_height): Point,
    tiles: &[(Point, &Markup)],
    body: &dyn Fn(&Canvas) -> Drawn,
) -> Drawn<Picture> {
    // The title's bold letters are about a quarter wider.
    let title = fitted(&chart.title, width * 4 / 5, MOST_LINES);
    let mut x = width;
    let mut y = title.len() as i32 * (LINE + 4) - 6;
    let mut entries = Vec::new();
    for (key, name) in legend {
        let name = fitted(name, width - key.width(), MOST_LINES);
        let room = key.width() + width_of(&name);
        let more = name.len() as i32 - 1;
        if x + room > width || more > 0 {
            x = 0;
            y = y + LINE + 2;
        }
        entries.push((*key, name, (x, y)));
        x = if more > 0 { width } else { x + room + 16 };
        y += more * LINE;
    }
    let top = y + LINE;
    let height = top + body_height;
    let mut svg = String::new();
    {
        let backend = SVGBackend::with_string(&mut svg, (width as u32, height as u32));
        let canvas = Canvas(backend.into_drawing_area());
        canvas.0.fill(&WHITE)?;
        let mut bold = font(HPos::Left);
        bold.font = bold.font.resize(34.0).style(FontStyle::Bold);
        for (at, line) in (0..).zip(&title) {
            canvas.text(line, (2, 20 + at * (LINE + 4)), &bold)?;
        }
        for (key, name, (x, y)) in entries {
            match key {
                Key::Mark(series) => canvas.mark(series, (x + 20, y))?,
                Key::Swatch(colour) => canvas.block((x + 8, y - 12), (x + 32, y + 12), colour)?,
                Key::Reference => canvas.reference((x + 2, y), (x + 36, y))?,
                Key::Heading => {}
            }
            for (at, line) in (0..).zip(&name) {
                canvas.text(line, (x + key.width(), y + at * LINE), &font(HPos::Left))?;
            }
        }
        body(&Canvas(canvas.0.margin(top, 0, 0, 0)))?;
        canvas.0.present()?;
    }
    // plotters' own root element has no title for screen readers, and twice the size meant.
    let shapes =
        svg.split_once('>').map_or("", |(_, rest)| rest).trim_end().trim_end_matches("</svg>");
    // It also writes on every element what they can inherit. In text a quote is escaped.
    let shapes =
        INHERITED.iter().fold(shapes.to_owned(), |shapes, attribute| shapes.replace(attribute, ""));
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" role="img" width=(width / 2) height=(height / 2)
            viewBox={ "0 0 " (width) " " (height) } {
            title { (plain(&chart.title)) }
            desc { (plain(&chart.note)) }
            g font-family="sans-serif" font-size="25" fill="#1F2328" { (maud::PreEscaped(shapes)) }
            @for ((x, y), tile) in tiles {
                svg x=(x) y=(top + y) width=(TILE) height=(TILE) viewBox="0 0 100 100" { (tile) }
            }
        }
    };
    Ok(Picture { svg: svg.into_string() + "\n", width, has_tiles: !tiles.is_empty() })
}

/// An area to draw on, measured from its top left corner.
pub(super) struct Canvas<'a>(pub(super) DrawingArea<SVGBackend<'a>, Shift>);

impl Canvas<'_> {
    pub(super) fn text(&self, text: &str, at: Point, style: &TextStyle) -> Drawn {
        self.0.draw_text(&plain(text), style, at)
    }

    /// Lines of text, centred on the height of `at`.
    pub(super) fn lines(&self, lines: &[String], (x, y): Point, style: &TextStyle) -> Drawn {
        let first = y - (lines.len() as i32 - 1) * LINE / 2;
        (0..).zip(lines).try_for_each(|(at, line)| self.text(line, (x, first + at * LINE), style))
    }

    /// The label of a vertical axis of `length`, centred on the height `y`.
    pub(super) fn upright(&self, label: &str, y: i32, length: i32) -> Drawn {
        let style = font(HPos::Center).transform(FontTransform::Rotate270);
        let lines = fitted(label, length, UPRIGHT_LINES);
        (0..).zip(&lines).try_for_each(|(at, line)| self.text(line, (16 + at * LINE, y), &style))
    }

    pub(super) fn path(&self, points: &[Point], colour: RGBColor, thickness: u32) -> Drawn {
        self.0.draw(&PathElement::new(points, colour.stroke_width(thickness)))
    }

    pub(super) fn shade(&self, outline: &[Point], colour: RGBColor) -> Drawn {
        self.0.draw(&Polygon::new(outline, colour.mix(0.2)))
    }

    pub(super) fn block(&self, from: Point, to: Point, colour: RGBColor) -> Drawn {
        self.0.draw(&Rectangle::new([from, to], colour.filled()))
    }

    pub(super) fn reference(&self, from: Point, to: Point) -> Drawn {
        self.0.draw(&DashedPathElement::new([from, to], 8, 5, INK.stroke_width(2)))
    }

    /// Series differ in shape as well as colour, so that they can be told apart in grey print.
    pub(super) fn mark(&self, series: usize, (x, y): Point) -> Drawn {
        let corners: &[Point] = match series % 5 {
            0 => return self.0.draw(&Circle::new((x, y), 7, colour(series).filled())),
            1 => &[(-6, -6), (6, -6), (6, 6), (-6, 6)],
            2 => &[(0, -9), (8, 6), (-8, 6)],
            3 => &[(0, -9), (8, 0), (0, 9), (-8, 0)],
            _ => &[(0, 9), (8, -6), (-8, -6)],
        };
        let outline: Vec<Point> = corners.iter().map(|(dx, dy)| (x + dx, y + dy)).collect();
        self.0.draw(&Polygon::new(outline, colour(series)))
    }
}
