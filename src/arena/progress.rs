//! The progress bar. It draws on stderr, and only if that is a terminal.

use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};

pub(super) fn bar(stage: &str, deals: u64, shown: bool) -> ProgressBar {
    if !shown {
        return ProgressBar::hidden();
    }
    let template = "{msg} {wide_bar} {human_pos}/{human_len} deals, {rate}/s, {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    let rate = |state: &ProgressState, text: &mut dyn std::fmt::Write| {
        let _ = match state.per_sec() {
            slow @ ..10.0 => write!(text, "{slow:.1}"),
            fast => write!(text, "{}", HumanCount(fast as u64)),
        };
    };
    ProgressBar::new(deals).with_style(style.with_key("rate", rate)).with_message(stage.to_owned())
}
