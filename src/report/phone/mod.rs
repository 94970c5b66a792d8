//! The herd-or-grow adviser as one page for a phone. It needs no other file and no network.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::analysis::{Adviser, Count};
use crate::input::plain;
use crate::store::files::short_hash;
use crate::viewer::head;

pub(crate) fn page(adviser: &Adviser<'_>) -> String {
    let data = serde_json::to_string(adviser).expect("its keys are strings");
    let counts = &adviser.counts;
    let bag = &adviser.bag[..];
    let clear = html! { button.clear type="button" { "Clear" } };
    // Pages for other games or positions may share a browser's storage.
    let key = short_hash(format!("{data}{counts:?}"));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            (head("Herd or grow?", include_str!("page.css"), true))
            body data-adviser=(data) data-key=(key) {
                header {
                    h1 { "Herd or grow?" }
                    div #answer role="status" {
                        p #verdict { "This page needs JavaScript" }
                        p #reason {}
                        p #counted {}
                        p #odds {}
                        p #notes {}
                    }
                }
                main {
                    @if let Some(warning) = &adviser.unknown_tiles {
                        p.warning {
                            "This advice may be wrong by far more than its interval: "
                            (plain(warning))
                        }
                    }
                    section {
                        (tokens("own", "Your flock", bag, html! {}))
                        button #end-flock type="button" {
                            b { "End this flock" }
                            small { "Herded or lost. Its geese and rivals' tokens go too." }
                        }
                    }
                    section {
                        (number("tiles-left", "Tiles left", "Still to be drawn after yours", counts.tiles_left))
                        (number("open-sides", "Open sides", "Where your field faces an empty cell", counts.open_sides))
                        (number("geese", "Geese", "In the 3 by 3 around your shepherd", counts.geese))
                        (number("players", "Players", "You included", counts.players))
                    }
                    section {
                        (tokens("shared", "Rivals' tokens on your field", bag, html! {}))
                        (number("sharers", "Rivals on your field", "Whose tokens those are", counts.sharers))
                    }
                    section {
                        (tokens("others", "Tokens on other fields", bag, clear))
                        (number("other-flocks", "Rivals on other fields", "Whose tokens those are", counts.other_flocks))
                    }
                    section {
                        (number("lead", "Your lead", "Your score less the best rival's", counts.lead))
                        p #win {}
                    }
                    button #new-game type="button" { "Start a new game" }
                    footer {
                        p #forgets hidden { "This browser stores nothing for the page, so a reload forgets the position." }
                        @for sentence in &adviser.about { p { (plain(sentence)) } }
                    }
                }
                script type="module" { (PreEscaped(include_str!("page.js"))) }
            }
        }
    };
    page.into_string() + "\n"
}

/// A key for each kind of sheep token, and a place for those that have been tapped.
fn tokens(id: &str, title: &str, bag: &[u8], last_key: Markup) -> Markup {
    html! {
        fieldset id=(id) {
            legend { (title) }
            div.held {}
            div.keys {
                @for sheep in (1..bag.len()).filter(|&sheep| bag[sheep] > 0) {
                    button.token type="button" value=(sheep) aria-label={ "Add " (sheep) " sheep" } {
                        "+" (sheep)
                    }
                }
                (last_key)
            }
        }
    }
}

fn number(id: &str, title: &str, hint: &str, Count { first, least, most }: Count) -> Markup {
    html! {
        div.count hidden[least == most] {
            label for=(id) { b { (title) } small { (hint) } }
            button type="button" value="-1" aria-label={ (title) ": fewer" } { "−" }
            input id=(id) type="number" inputmode=[(least >= 0).then_some("numeric")] autocomplete="off" required
                value=(first) min=(least) max=(most);
            button type="button" value="1" aria-label={ (title) ": more" } { "+" }
        }
    }
}
