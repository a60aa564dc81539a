//! Records for other programs to read.

mod bulk;
pub(crate) mod csv;
mod hexworld;
mod json;
mod lines;
mod pgn;
mod sgf;

pub use bulk::Bulk;
pub use hexworld::hexworld;
pub use json::json;
pub use pgn::pgn;
pub use sgf::sgf;
pub(crate) use sgf::sgf_from;

use hexhall_protocol::State;
use hexhall_rules::{HexRules, Rules};

/// Why a game cannot be written in a format.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum WriteError {
    /// SGF or a HexWorld link was asked for, and the game is not Hex.
    #[error("{0} is for Hex games; ask for pgn")]
    NotHex(&'static str),
    /// PGN was asked for, and the game is not Chexs.
    #[error("PGN is for Chexs games; ask for sgf")]
    NotChexs,
    /// The stored game breaks the rules.
    #[error("the game cannot be replayed: {0}")]
    Unplayable(String),
}

fn hex_rules<'a>(state: &'a State, format: &'static str) -> Result<&'a HexRules, WriteError> {
    match &state.summary.rules {
        Rules::Hex(rules) => Ok(rules),
        _ => Err(WriteError::NotHex(format)),
    }
}

/// `text` on one line, with a backslash before every backslash and `closer`.
fn escape(text: &str, closer: char) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if c == '\\' || c == closer {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}

/// The fraction of a second in `millis`: `.25`, or nothing.
fn fraction(millis: u64) -> String {
    format!(".{:03}", millis % 1000).trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Adds `word` to `text`, after `gap` or on a new line, so that lines stay under 80 characters.
fn wrap(text: &mut String, gap: &str, word: &str) {
    let line = text.len() - text.rfind('\n').map_or(0, |at| at + 1);
    if line > 0 {
        text.push_str(if line + gap.len() + word.len() < 80 { gap } else { "\n" });
    }
    text.push_str(word);
}
