//! `report.html`: one page that needs no other file, script or network.

mod enclosures;
mod glossary;
mod tables;

use glossary::Glossary;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::Picture;
use super::findings::{Chart, Findings, Table};
use super::text::{PARTIAL, plain};
use super::tiles::Artist;
use crate::viewer::head;

/// A part of the page below the first screen: its id, its title and its content.
type Section = (&'static str, &'static str, Markup);

/// The page, given one picture for each of the findings' charts.
pub(super) fn page(findings: &Findings, pictures: &[Picture], artist: &Artist) -> String {
    let page = Page { findings, pictures, artist, glossary: Glossary::new(findings) };
    let sections = page.sections();
    let terms = page.glossary.of(&page.header(&sections, &Markup::default()));
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            (head(&plain(&findings.title), include_str!("page.css"), false))
            body {
                header { (page.header(&sections, &terms)) }
                @for (id, title, content) in &sections {
                    section id=(id) { h2 { (title) } (content) }
                }
                @if artist.has_tiles() { svg.symbols aria-hidden="true" { (artist.symbols()) } }
            }
        }
    };
    document.into_string() + "\n"
}

struct Page<'a> {
    findings: &'a Findings,
    pictures: &'a [Picture],
    artist: &'a Artist,
    glossary: Glossary,
}

impl Page<'_> {
    /// `terms` go under the answer, where they are first met.
    fn header(&self, sections: &[Section], terms: &Markup) -> Markup {
        let findings = self.findings;
        let key = findings.key_table();
        // What was tested goes in the shorter column, so that its tiles are on the first screen.
        let is_short = |table: &Table| table.rows.len() <= findings.also_changed.len() + 2;
        let tested_beside = key.is_some_and(is_short);
        // So do the caveats, which a long table would push out of sight.
        let caveats = bulleted("Caveats", &findings.caveats);
        html! {
            h1 { (plain(&findings.title)) }
            @if let Some(opening) = findings.answer.first() { p.finding { (plain(opening)) } }
            nav aria-label="Contents" {
                b { "Contents" }
                @for (id, title, _) in sections { a href={ "#" (id) } { (title) } }
            }
            div.columns {
                div {
                    (self.summary())
                    (terms)
                    (bulleted("What else changed", &findings.also_changed))
                    @if !tested_beside { (self.tested()) (caveats) }
                }
                @if let Some(key) = key {
                    div.key {
                        h2 { (plain(&key.title)) }
                        (tables::key(key, self.artist))
                        @if tested_beside { (self.tested()) }
                    }
                }
            }
            @if tested_beside { (caveats) }
        }
    }

    /// What follows the opening sentence.
    fn summary(&self) -> Markup {
        let findings = self.findings;
        html! {
            @if findings.partial { p.warning { (PARTIAL) } }
            @for text in findings.answer.iter().skip(1) { p { (plain(text)) } }
            @if findings.answer.len() > 1 { p.note { "Ranges in brackets are 95% intervals." } }
            @for text in &findings.warnings { p.warning { strong { "Warning: " } (plain(text)) } }
        }
    }

    fn tested(&self) -> Markup {
        html! {
            (bulleted("What was tested", &self.findings.tested))
            @for gallery in &self.findings.galleries { (self.artist.gallery(gallery)) }
        }
    }

    /// Those that have anything in them.
    fn sections(&self) -> Vec<Section> {
        let findings = self.findings;
        let background = html! {
            (self.paragraphs("In more detail", &findings.details))
            (self.paragraphs("How it was measured", &findings.method))
        };
        let all = [
            ("charts", "Charts", self.charts()),
            ("tables", "Tables", self.tables()),
            ("method", "Method", background),
            ("made", "Files that it made", enclosures::made(findings)),
            ("reproduce", "To reproduce", enclosures::to_reproduce(findings)),
        ];
        all.into_iter().filter(|(.., content)| !content.0.is_empty()).collect()
    }

    /// The first backs the answer, so it starts unfolded.
    fn charts(&self) -> Markup {
        let charts = self.findings.charts.iter().zip(self.pictures);
        html! {
            @for (place, (chart, picture)) in charts.enumerate() {
                details open[place == 0] {
                    summary { (plain(&chart.title)) }
                    (self.glossary.explained(figure(chart, picture)))
                }
            }
        }
    }

    fn tables(&self) -> Markup {
        let key = self.findings.key_table();
        // The key table comes again only if it has more to show.
        let is_due = |table: &&Table| {
            let is_key = key.is_some_and(|key| std::ptr::eq(key, *table));
            table.on_page && (!is_key || tables::has_more_than_key(table))
        };
        html! {
            @for table in self.findings.tables.iter().filter(is_due) {
                (self.folded(&table.title, tables::whole(table, self.artist)))
            }
        }
    }

    fn paragraphs(&self, title: &str, texts: &[String]) -> Markup {
        let content = html! { @for text in texts { p { (plain(text)) } } };
        html! { @if !texts.is_empty() { (self.folded(title, content)) } }
    }

    fn folded(&self, title: &str, content: Markup) -> Markup {
        html! { details { summary { (plain(title)) } (self.glossary.explained(content)) } }
    }
}

fn figure(chart: &Chart, picture: &Picture) -> Markup {
    html! {
        figure.wide[picture.is_wide()] style={ "--width:" (picture.pixels()) "px" } {
            div.picture { (PreEscaped(&picture.svg)) }
            @if !chart.note.is_empty() { figcaption { (plain(&chart.note)) } }
        }
    }
}

fn bulleted(heading: &str, lines: &[String]) -> Markup {
    html! {
        @if !lines.is_empty() {
            h2 { (heading) }
            ul { @for text in lines { li { (plain(text)) } } }
        }
    }
}
