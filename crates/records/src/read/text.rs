//! Bytes into text, and the small values that several dialects share.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use hexhall_protocol::Timestamp;

use super::ReadError;

const MAX_NAME: usize = 100;

/// The file's text, with `\n` for every line break.
pub(super) fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let wide = match bytes {
        [1..=0x7f, 0, _, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7f, 0, ..] => Some(UTF_16BE),
        _ => Encoding::for_bom(bytes).map(|(encoding, _)| encoding).filter(|encoding| *encoding != UTF_8),
    };
    let mut text = match wide {
        Some(encoding) => encoding.decode(bytes).0.into_owned(),
        None => decode_narrow(bytes),
    };
    text.truncate(text.trim_end_matches(['\0', '\x1a']).len());
    if text.contains('\0') {
        return Err(ReadError::in_file("this is not a text file; unpack an archive, or save as plain text"));
    }
    // Files joined end to end keep their byte order marks.
    text.retain(|c| c != '\u{feff}');
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

/// Line by line, as one old game in a bulk file must not garble the names in the others.
fn decode_narrow(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    let legacy = std::cell::LazyCell::new(|| declared_encoding(bytes).unwrap_or(WINDOWS_1252));
    for line in bytes.split_inclusive(|byte| *byte == b'\n') {
        match std::str::from_utf8(line) {
            Ok(line) => text.push_str(line),
            Err(_) => {
                let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
                text.push_str(&legacy.decode_without_bom_handling(line).0);
            }
        }
    }
    text
}

/// What SGF's `CA` property names, unless that is Unicode, which the text has proved not to be.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|byte| *byte == b']').next()?;
    Encoding::for_label(label).filter(|encoding| *encoding != UTF_8 && encoding.is_ascii_compatible())
}

/// A player's name as one line of plain text.
pub(super) fn name(text: &str) -> Option<String> {
    let hidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let name: String = text.trim().chars().take(MAX_NAME).map(|c| if hidden(c) { ' ' } else { c }).collect();
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}

/// The date at the start of `text`, if it is whole and has its year first.
pub(super) fn date(text: &str) -> Option<Timestamp> {
    text.trim().get(..10)?.replace(['.', '/'], "-").parse().ok()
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
