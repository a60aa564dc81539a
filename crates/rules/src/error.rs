//! Refusals.

/// Why a game cannot start from the given rules.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SetupError(pub(crate) String);

/// Why a move cannot be read or played, in a player's words.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MoveError(pub(crate) String);

/// Outside text made fit for a message: short, and printable ASCII only.
pub(crate) fn quote(text: &str) -> String {
    const SHOWN: usize = 16;
    let mut chars = text.chars();
    let shown: String = chars.by_ref().take(SHOWN).flat_map(char::escape_default).collect();
    let more = if chars.next().is_some() { "..." } else { "" };
    format!("\"{shown}{more}\"")
}
