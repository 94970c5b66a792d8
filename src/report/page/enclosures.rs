//! The files that the page holds, so that it is complete when it is sent on alone.

use maud::{Markup, html};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::bots::is_shipped_network;
use crate::game::Configurable;
use crate::games::{GameKind, with_game};
use crate::network::EXTENSION;
use crate::report::findings::Findings;
use crate::report::text::plain;
use crate::store::EXPERIMENT_FILE;

/// What a `data:` address cannot hold as it is.
const RESERVED: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'#').add(b'"').add(b'\\');

/// The bots and the like that the study wrote.
pub(super) fn made(findings: &Findings) -> Markup {
    html! { @for (name, text) in &findings.files { (enclosed(name, text)) } }
}

/// The command, the experiment, and whatever else it needs that the program does not have.
pub(super) fn to_reproduce(findings: &Findings) -> Markup {
    let Some(experiment) = findings.experiment.get(EXPERIMENT_FILE) else {
        return Markup::default();
    };
    let is_needed = |(name, text): &(&String, &String)| {
        *name != EXPERIMENT_FILE && !is_shipped_network(name) && !is_built_in_set(name, text)
    };
    html! {
        p {
            "Save each file below under its name, and run this in that folder. It plays the games \
             again, and writes the tables as CSV files with every decimal."
        }
        pre { (plain(&findings.command)) }
        @if experiment.lines().any(|line| line.starts_with("command = ")) {
            p { "It also needs the program of each outside bot, which this page does not hold." }
        }
        (enclosed(EXPERIMENT_FILE, experiment))
        @for (name, text) in findings.experiment.iter().filter(is_needed) { (enclosed(name, text)) }
    }
}

/// Whether this is a results folder's copy of a built-in set that still has the same tiles.
fn is_built_in_set(name: &str, text: &str) -> bool {
    let content = |text: &str| text.parse::<toml::Table>().ok();
    GameKind::NAMES.0.iter().any(|&(_, kind)| {
        let sets = with_game!(kind, G => G::SETS);
        sets.iter()
            .any(|&(set, own)| name == format!("sets/{set}.toml") && content(text) == content(own))
    })
}

fn enclosed(path: &str, text: &str) -> Markup {
    let address = format!("data:application/octet-stream,{}", utf8_percent_encode(text, RESERVED));
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    html! {
        details {
            summary { (plain(path)) }
            p {
                a download=(name) href=(address) { "Save " (plain(name)) }
                @if !folder.is_empty() { ", and put it in a folder named " code { (plain(folder)) } }
            }
            // A network is nothing to read.
            @if !name.ends_with(EXTENSION) {
                pre { @for line in text.lines() { (plain(line)) "\n" } }
            }
        }
    }
}
