//! The progress bar. It draws on stderr, and only if that is a terminal.

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

/// It starts at `stored`, which stays out of the rate, and is cleared when dropped.
pub(super) fn bar(stage: &str, stored: u64, deals: u64, shown: bool) -> ProgressBar {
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
    let bar = ProgressBar::with_draw_target(Some(deals), ProgressDrawTarget::hidden());
    let bar = bar.with_style(style.with_key("rate", rate));
    let bar = bar.with_message(stage.to_owned()).with_position(stored);
    // The jump to `stored` is taken and forgotten before anything is drawn.
    bar.tick();
    bar.reset_eta();
    bar.set_draw_target(ProgressDrawTarget::stderr());
    bar
}
