//! The small values that several dialects share.

const MAX_NAME: usize = 100;
const MAX_LABEL: usize = 200;

/// Whether a character could break a line, or change how the text round it is shown.
fn is_hidden(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

fn one_line(text: &str, most: usize) -> Option<String> {
    let line: String = text.trim().chars().take(most).map(|c| if is_hidden(c) { ' ' } else { c }).collect();
    Some(line.trim().to_owned()).filter(|line| !line.is_empty())
}

/// A player's name as one line of plain text.
pub(super) fn name(text: &str) -> Option<String> {
    one_line(text, MAX_NAME)
}

/// An event, round, place or game number as one line of plain text. `?` and `-` stand for none.
pub(super) fn label(text: &str) -> Option<String> {
    one_line(text, MAX_LABEL).filter(|label| label != "?" && label != "-")
}

/// Word processors put in spaces that do not break.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() && c != '\n'
}

/// A comment as lines of plain text.
pub(super) fn comment(text: &str) -> String {
    text.replace(|c| c != '\n' && is_hidden(c), " ").trim().to_owned()
}

/// The seats' ratings, such as `1500` or the provisional `1500?`; empty if there is none.
pub(super) fn ratings<'a>(written: impl IntoIterator<Item = Option<&'a str>>) -> Vec<Option<i32>> {
    let ratings: Vec<_> = written.into_iter().map(|text| text?.trim_end_matches('?').parse().ok()).collect();
    if ratings.iter().any(Option::is_some) { ratings } else { Vec::new() }
}

/// `H:MM:SS.mmm` in milliseconds.
pub(super) fn duration(time: &str) -> Option<u64> {
    let mut parts = time.trim().splitn(3, ':');
    let (hours, minutes): (u32, u32) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some((u64::from(hours) * 60 + u64::from(minutes)) * 60_000 + millis(parts.next()?)?)
}

/// The time left that a comment gives as `[%clk H:MM:SS]`, and the rest of the comment.
pub(super) fn split_clock(comment: &str) -> (Option<u64>, String) {
    let split = || {
        let at = find(comment, "[%clk")?;
        let (time, after) = comment[at + 5..].split_once(']').unwrap_or((&comment[at + 5..], ""));
        Some((Some(duration(time)?), format!("{}{}", &comment[..at], after.trim_start())))
    };
    split().unwrap_or_else(|| (None, comment.to_owned()))
}

/// Seconds, perhaps with a fraction, as milliseconds.
pub(super) fn millis(seconds: &str) -> Option<u64> {
    let seconds: f64 = seconds.trim().parse().ok()?;
    (0.0..=f64::from(u32::MAX)).contains(&seconds).then(|| (seconds * 1000.0).round() as u64)
}

/// Whether `text` starts with `prefix`, in either case.
pub(super) fn starts_with(text: impl AsRef<[u8]>, prefix: &str) -> bool {
    text.as_ref().get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}

/// Where `needle` first stands in `text`, in either case.
pub(super) fn find(text: impl AsRef<[u8]>, needle: &str) -> Option<usize> {
    text.as_ref().windows(needle.len()).position(|window| window.eq_ignore_ascii_case(needle.as_bytes()))
}

/// The first line of `text`, with its line break.
pub(super) fn first_line(text: &str) -> &str {
    text.split_inclusive('\n').next().unwrap_or_default()
}
