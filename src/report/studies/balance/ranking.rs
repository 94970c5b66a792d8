//! Which variant serves the focal bot best.

use super::labels::Labels;
use super::words::level;
use crate::report::studies::measures::about;
use crate::studies::balance::{Estimates, Trial};
use crate::words::{capital, short_list};

pub(super) fn ranking(sweep: &Estimates, labels: &Labels) -> String {
    let layout = &sweep.layout;
    let about = &about(sweep.measure());
    let unbeaten: Vec<_> = (0..layout.setups.len()).map(|setup| sweep.unbeaten(setup)).collect();
    let name = |trial: &Trial| labels.variant(trial.variant);
    // Each list has the highest first, so this many share the first place.
    let level_at_top = |unbeaten: &[Trial]| {
        let top = sweep.mean(unbeaten[0]);
        unbeaten.iter().take_while(|&&trial| top - sweep.mean(trial) < 1e-9).count().max(1)
    };
    let top = |unbeaten: &[Trial]| match short_list(
        unbeaten[..level_at_top(unbeaten)].iter().map(name),
    ) {
        names if level_at_top(unbeaten) > 1 => format!("{names} alike"),
        name => name,
    };
    if let [unbeaten] = &unbeaten[..] {
        if level_at_top(unbeaten) == layout.variants.len() {
            return format!(
                "The choices cannot be told apart: {about} came out the same with all."
            );
        }
        let best = top(unbeaten);
        let level = level(sweep, unbeaten[0]);
        let rest = match short_list(unbeaten[level_at_top(unbeaten)..].iter().map(name)) {
            rest if rest.is_empty() => "clearly ahead of all the others".to_owned(),
            rest => format!("but not clearly ahead of {rest}"),
        };
        return format!("{} is highest with {best}, at {level}, {rest}.", capital(about));
    }
    let everywhere = |trial: &&Trial| {
        unbeaten.iter().all(|trials| trials.iter().any(|other| other.variant == trial.variant))
    };
    let always: Vec<_> = unbeaten[0].iter().filter(everywhere).map(name).collect();
    let count = unbeaten.len();
    let best = |unbeaten: &Vec<Trial>| {
        format!("{} ({})", top(unbeaten), labels.setups[unbeaten[0].setup].short)
    };
    let same_top = unbeaten.iter().all(|trials| top(trials) == top(&unbeaten[0]));
    let tops = if same_top {
        format!("{} in every one", top(&unbeaten[0]))
    } else {
        short_list(unbeaten.iter().map(best))
    };
    let verdict = match always.len() {
        0 => format!(
            "The best choice for {about} depends on the setup: each is clearly beaten in at least one of the {count}"
        ),
        all if all == layout.variants.len() => {
            format!("No choice clearly beats another on {about} in any of the {count} setups")
        }
        _ => format!(
            "The best choice does not clearly depend on the setup: in none of the {count} does anything clearly beat {} on {about}",
            short_list(always)
        ),
    };
    format!("{verdict}. The highest measured is {tops}.")
}
