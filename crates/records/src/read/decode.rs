//! Bytes into text: UTF-8, unless a byte order mark or SGF's `CA` names another encoding.

use encoding_rs::{Encoding, UTF_8};

use super::{Fault, ReadError};

/// How a file's bytes were read.
#[derive(Clone, Copy)]
pub(super) struct Decoding {
    encoding: &'static Encoding,
    by_byte_order_mark: bool,
    /// Whether some bytes were no text, and became U+FFFD.
    has_errors: bool,
}

/// The file's text, with `\n` for every line break.
pub(super) fn decode(bytes: &[u8]) -> Result<(String, Decoding), ReadError> {
    let (text, encoding, has_errors) = declared(bytes).unwrap_or(UTF_8).decode(bytes);
    let text = text.trim_end_matches(['\0', '\x1a']);
    if text.contains('\0') {
        return Err(ReadError::in_file(
            "this is not a text file, or is UTF-16 with no byte order mark; unpack an archive, or save as UTF-8",
        ));
    }
    // Files joined end to end keep their byte order marks.
    let mut text = text.replace('\u{feff}', "");
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok((text, Decoding { encoding, by_byte_order_mark: Encoding::for_bom(bytes).is_some(), has_errors }))
}

impl Decoding {
    /// Refuses a game with bytes that were no text.
    pub fn check(self, game: &str) -> Result<(), Fault> {
        let Some(at) = self.has_errors.then(|| game.find('\u{fffd}')).flatten() else { return Ok(()) };
        let name = self.encoding.name();
        let cause =
            format!("this line is not {name}; save the file as UTF-8, or name an SGF file's encoding in CA");
        Err(Fault::new(cause).on_line(game[..at].matches('\n').count()))
    }

    /// Refuses an SGF game whose letters may be garbled, as its `CA` is not the one that the file was read by.
    pub fn check_sgf(self, game: &str, ca: Option<&str>) -> Result<(), Fault> {
        let (own, file) = (ca.and_then(|label| for_label(label.as_bytes())).unwrap_or(UTF_8), self.encoding);
        if file == UTF_8 || self.by_byte_order_mark || game.is_ascii() {
            Ok(())
        } else if own != file {
            let (own, file) = (own.name(), file.name());
            Err(Fault::new(format!(
                "the game is in {own} by its CA, and the file in {file}; import it by itself"
            )))
        } else if str::from_utf8(&file.encode(game).0).is_ok() {
            // An editor that saves as UTF-8 leaves the old `CA` in place.
            Err(Fault::new(format!("CA names {}, but the game is UTF-8; write CA[UTF-8]", file.name())))
        } else {
            Ok(())
        }
    }
}

/// What `CA` names in the first node of a file that begins with SGF.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let first_value = bytes.iter().position(|byte| matches!(byte, b'[' | b'{'))?;
    let node = bytes[..first_value].iter().rposition(|byte| *byte == b';')?;
    let mut rest = &bytes[node + 1..];
    loop {
        let (name, value) = rest.split_at(rest.iter().position(|byte| matches!(byte, b'[' | b';' | b')'))?);
        let value = value.strip_prefix(b"[")?;
        let mut end = 0;
        while *value.get(end)? != b']' {
            end += if value[end] == b'\\' { 2 } else { 1 };
        }
        if name.trim_ascii().eq_ignore_ascii_case(b"CA") {
            return for_label(&value[..end]);
        }
        rest = &value[end + 1..];
    }
}

/// A label that could be read as ASCII cannot truly name UTF-16.
fn for_label(label: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}
