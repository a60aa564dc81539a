//! Progress bars, on standard error, and only if that is a terminal.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar that counts `things` up to its length.
pub fn bar(things: &str) -> ProgressBar {
    styled(&format!("{{bar:30}} {{human_pos}}/{{human_len}} {things}, {{eta}} left {{msg}}"))
}

/// A count of `things` whose end is not known.
pub fn counter(things: &str) -> ProgressBar {
    styled(&format!("{{spinner}} {{human_pos}} {things}"))
}

fn styled(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(0).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}
