//! Draws each built-in bot's strength against its time for a move, in Carcassonne with sheep.
//!
//! `cargo run --release --example roster_chart -- docs/roster.svg` also prints the figures. The bots
//! are timed first, on one thread, so nothing else should run until the matches begin.

use std::error::Error;
use std::time::{Duration, Instant};

use bellwether::carcassonne::Carcassonne;
use bellwether::{Bot, BuiltInBot, Estimate, Game, Match, Next, Playable, Seed};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

type Fallible<T> = Result<T, Box<dyn Error>>;

const RIVAL: &str = "greedy-1";
const SEED: u64 = 31;
const LAPS: usize = 3;
/// A lap is whole games of self-play that take at least this long.
const LAP: Duration = Duration::from_millis(300);

/// Each bot with its deals, and the place of its name in pixels from its mark.
const ROSTER: [(&str, u64, (i32, i32)); 13] = [
    ("random", 2000, (8, 0)),
    ("no-shepherd", 2000, (-8, 4)),
    ("greedy-1", 2000, (-8, 4)),
    ("bold", 2000, (8, 7)),
    ("timid", 2000, (-8, -5)),
    ("greedy", 2000, (8, -4)),
    ("learned", 2000, (-8, -3)),
    ("learned-full", 2000, (8, 3)),
    ("mcts-plain", 12, (8, 0)),
    ("mcts-1", 50, (8, 9)),
    ("mcts", 50, (8, -6)),
    ("learned-mcts", 50, (-8, -4)),
    ("mcts-strong", 12, (-8, -24)),
];

/// The microseconds for a move in one lap, with the time that the rules take.
fn lap(
    game: &Carcassonne,
    bot: &mut BuiltInBot<Carcassonne>,
    deals: &mut impl Iterator<Item = u64>,
) -> f64 {
    let start = Instant::now();
    let mut moves = 0;
    for seed in deals.map(Seed::new) {
        let mut state = game.start().clone();
        let mut rng = seed.rng();
        let deal = game.deal(&state, seed);
        loop {
            match game.next(&state) {
                Next::Move(_) => {
                    let choice = bot.choose(game, &state, &mut rng);
                    game.play(&mut state, choice);
                    moves += 1;
                }
                Next::Draw => {
                    let draw = game.dealt(&state, &deal);
                    game.resolve(&mut state, draw);
                }
                Next::Over => break,
            }
        }
        if start.elapsed() >= LAP {
            break;
        }
    }
    start.elapsed().as_secs_f64() * 1e6 / f64::from(moves)
}

/// The low end, the mean and the high end.
fn ends(estimate: Estimate) -> Fallible<[f64; 3]> {
    match (estimate.low, estimate.mean, estimate.high) {
        (Some(low), Some(mean), Some(high)) => Ok([low, mean, high]),
        _ => Err("there are too few deals for an interval".into()),
    }
}

fn draw(file: &str, times: &[[f64; LAPS]], margins: &[[f64; 3]]) -> Fallible<()> {
    let area = SVGBackend::new(file, (760, 560)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .margin(30)
        .x_label_area_size(45)
        .y_label_area_size(60)
        .build_cartesian_2d((0.03..1e5).log_scale(), -190.0..70.0)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(("sans-serif", 17))
        .x_label_formatter(&|micros| {
            if *micros < 1e3 { format!("{micros} µs") } else { format!("{} ms", micros / 1e3) }
        })
        .y_label_formatter(&|elo| format!("{elo:+}"))
        .x_desc("Time for a move")
        .y_desc(format!("Margin against {RIVAL}, in points"))
        .draw()?;
    let ink = RGBColor(0x00, 0x72, 0xb2);
    for (((name, _, place), laps), &[low, mean, high]) in ROSTER.iter().zip(times).zip(margins) {
        let time = laps[LAPS / 2];
        let side = if place.0 < 0 { HPos::Right } else { HPos::Left };
        let style = TextStyle::from(("sans-serif", 17)).pos(Pos::new(side, VPos::Center));
        chart.draw_series([PathElement::new([(time, low), (time, high)], ink.stroke_width(2))])?;
        chart.draw_series([EmptyElement::at((time, mean))
            + Circle::new((0, 0), 4, ink.filled())
            + Text::new(*name, *place, style)])?;
    }
    Ok(area.present()?)
}

fn main() -> Fallible<()> {
    let file = std::env::args().nth(1).ok_or("name the SVG file to write")?;
    let game = Carcassonne::new(&["base", "sheep-and-shepherds"], 2)?;
    let mut times = Vec::new();
    for (name, ..) in ROSTER {
        let mut bot = game.built_in_bot(name)?;
        let mut deals = SEED..;
        let mut laps: [f64; LAPS] = std::array::from_fn(|_| lap(&game, &mut bot, &mut deals));
        laps.sort_by(f64::total_cmp);
        times.push(laps);
    }
    println!("The matches begin.");
    let mut margins = Vec::new();
    for ((name, deals, _), [least, time, most]) in ROSTER.into_iter().zip(&times) {
        let results =
            Match::new(game.clone()).against(name).against(RIVAL).deals(deals).seed(SEED).run()?;
        let [low, mean, high] = ends(results.entrants[0].margin)?;
        println!(
            "{name}: {time:.2} µs ({least:.2} to {most:.2}), margin {mean:+.1} ({low:+.1} to {high:+.1})"
        );
        margins.push([low, mean, high]);
    }
    draw(&file, &times, &margins)
}
