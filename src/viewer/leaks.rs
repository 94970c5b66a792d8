//! One player's games as a page, on which each leak leads to its positions. It needs no script.

use std::collections::{BTreeMap, HashMap};

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::page::{corner, view_box};
use super::review::{Venue, badge, lesson_pieces};
use super::words::prose;
use super::{BOARD_STYLE, Frame, Key, Names, Painting, Pictured, Piece, head};
use crate::analysis::review::{Graded, Leak, Leaks, Played, Reviewed, Seated};
use crate::input::plain;
use crate::words::{Unit, amount, capital, counted, distinct};

const STYLES: [&str; 3] = [BOARD_STYLE, include_str!("review.css"), include_str!("leaks.css")];
/// The costliest faults of each leak that are drawn. The others are listed.
const DRAWN: usize = 6;

/// Each different drawing once, since most tiles lie on many boards.
#[derive(Default)]
struct Drawings {
    numbers: HashMap<String, usize>,
    defined: String,
}

impl Drawings {
    fn placed(&mut self, piece: &Piece) -> Markup {
        let next = self.numbers.len();
        let number = *self.numbers.entry(piece.svg.0.clone()).or_insert(next);
        if number == next {
            self.defined += &html! { g id={ "drawing-" (number) } { (piece.svg) } }.0;
        }
        let (x, y) = corner(piece.cell);
        html! { use href={ "#drawing-" (number) } x=(x) y=(y) {} }
    }

    /// The board after the turn of `frame`, close on the move played and the `lesson`.
    fn board(&mut self, frame: &Frame, lesson: &[Piece]) -> Markup {
        let changed = frame.told.changed.iter().copied();
        let better = lesson.iter().filter(|piece| piece.layer >= super::review::LAYER);
        let close = changed.clone().chain(better.map(|piece| piece.cell));
        let mut pieces: Vec<&Piece> = frame.pieces.iter().chain(lesson).collect();
        pieces.sort_by_key(|piece| piece.layer);
        let (tiles, above) = pieces.split_at(pieces.partition_point(|piece| piece.layer == 0));
        html! {
            svg.position viewBox=(view_box(close)) role="img" aria-label="The board" {
                @for piece in tiles { (self.placed(piece)) }
                @for (x, y) in changed.map(corner) { rect.changed x=(x) y=(y) width="100" height="100" rx="4" {} }
                @for piece in above { (self.placed(piece)) }
            }
        }
    }
}

/// `seated` and `venues` have an entry for each of the games.
pub(crate) fn leaks_page<G: Pictured + Reviewed>(
    leaks: &Leaks,
    seated: &[Seated<G>],
    venues: &[Venue],
) -> String {
    let mut drawn: Vec<[usize; 2]> =
        leaks.leaks.iter().flat_map(|leak| leak.faults.iter().take(DRAWN)).copied().collect();
    drawn.sort_unstable();
    let mut drawings = Drawings::default();
    let mut boards = BTreeMap::new();
    for faults in drawn.chunk_by(|a, b| a[0] == b[0]) {
        let Seated { shared, replay, names, .. } = &seated[faults[0][0]];
        let names = Names::new::<G>(names);
        let painter = shared.game.painter(names.clone());
        let frames = painter.frames(replay);
        for &[game, fault] in faults {
            let graded = &leaks.games[game].faults[fault];
            let frame = &frames[graded.turn];
            let (better, marks) = lesson_pieces(
                (&painter, &shared.game),
                &names,
                replay,
                graded,
                &frame.told.changed,
            );
            let lesson: Vec<Piece> = better.into_iter().chain(marks).collect();
            boards.insert([game, fault], drawings.board(frame, &lesson));
        }
    }
    let symbols = distinct(seated.iter().map(|game| Key::of(&game.shared.game).symbols().0));
    written(leaks, venues, &boards, &(symbols.concat() + &drawings.defined))
}

fn anchor(leak: &Leak) -> String {
    format!("leak-{}", leak.theme.words()[0].replace(' ', "-"))
}

fn written(
    leaks: &Leaks,
    venues: &[Venue],
    boards: &BTreeMap<[usize; 2], Markup>,
    definitions: &str,
) -> String {
    let fault = |&[game, fault]: &[usize; 2]| {
        let played = &leaks.games[game];
        told(played, &played.faults[fault], &venues[game])
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            (head(&format!("The games of {}", plain(&leaks.player)), &STYLES.concat(), false))
            body {
                svg.symbols aria-hidden="true" { defs { (PreEscaped(definitions)) } }
                (overview(leaks))
                @for leak in &leaks.leaks {
                    @let [name, kind] = leak.theme.words();
                    @let (shown, listed) = leak.faults.split_at(leak.faults.len().min(DRAWN));
                    section id=(anchor(leak)) {
                        h2 { (capital(name)) ": " (amount(&leak.loss)) " points a game " a href="#" { "top" } }
                        p { (capital(kind)) ". The move played has a black frame, and the better one is green." }
                        div.positions { @for place in shown { article { (boards[place]) (fault(place)) } } }
                        @if !listed.is_empty() { details {
                            summary { (counted(listed.len() as u64, "smaller fault")) }
                            @for place in listed { (fault(place)) }
                        } }
                    }
                }
                footer { @for caveat in &leaks.caveats { p.caveat { (prose(caveat)) } } }
            }
        }
    };
    page.into_string() + "\n"
}

fn told(game: &Played, fault: &Graded, venue: &Venue) -> Markup {
    html! {
        div.told {
            h3 { (badge(fault.grade)) " Turn " (fault.turn) " of " (plain(&game.label)) }
            p.note {
                "Played: " (plain(&fault.played_words)) ". It loses " b { (fault.loss.words()) } ". "
                span.instead { "Better:" } " " (plain(&fault.best_words)) "."
            }
            @if let Some(reason) = &fault.reason { p.note { b { "Why: " } (plain(reason)) } }
            p.caveat { (venue.retry(fault)) }
        }
    }
}

fn overview(leaks: &Leaks) -> Markup {
    let means = leaks.games.iter().map(|game| game.loss.mean_or_zero());
    let bots = leaks.bots.iter().map(|(_, loss)| loss.mean_or_zero());
    let most = means.chain(bots).fold(1.0, f64::max);
    let largest = leaks.leaks.first().map_or(1.0, |leak| leak.loss.mean_or_zero().max(1.0));
    let share = |value: f64, of: f64| format!("{:.1}%", 100.0 * value / of);
    html! {
        h1 { (plain(&leaks.headline())) }
        ol #largest { @for (leak, words) in leaks.leaks.iter().zip(leaks.largest()) {
            li { (plain(&words)) " " a href={ "#" (anchor(leak)) } { "See the positions" } }
        } }
        div.columns {
            div {
                h2 { "Points lost in a game, by theme" }
                table #themes { @for leak in &leaks.leaks { tr {
                    th scope="row" { a href={ "#" (anchor(leak)) } { (leak.theme.words()[0]) } }
                    td.bar { div style={ "width:" (share(leak.loss.mean_or_zero(), largest)) } {} }
                    td { (amount(&leak.loss)) }
                } } }
            }
            div {
                h2 { "Points lost in each game, beside our bots" }
                div #trend role="img" aria-label="The points lost in each game" {
                    @for game in &leaks.games {
                        div style={ "height:" (share(game.loss.mean_or_zero(), most)) }
                            title={ (plain(&game.label)) ", " (game.result()) ": " (amount(&game.loss)) " points lost" } {}
                    }
                    @for (name, loss) in &leaks.bots {
                        span style={ "bottom:" (share(loss.mean_or_zero(), most)) } { (name) " " (Unit::WHOLE.mean(loss)) }
                    }
                }
                p { (plain(&leaks.beside_bots())) }
                p { (leaks.trend_words()) }
            }
        }
    }
}
