use hexhall_protocol::rest::ExportedGame;
use hexhall_rules::{Reason, Seat, Swap};

use super::{WriteError, hex_rules};

/// A link that opens a Hex game on HexWorld's board. It has no timeout, so that becomes a forfeit.
pub fn hexworld(game: &ExportedGame) -> Result<String, WriteError> {
    let rules = hex_rules(&game.state, "a HexWorld link")?;
    let mut link = format!("https://hexworld.org/board/#{}c1,", rules.size);
    let mut red = Seat(0);
    for mv in &game.state.moves {
        link.push_str(match (mv.as_str(), rules.swap) {
            ("swap", Swap::Sides) => {
                red = Seat(1);
                ":S"
            }
            ("swap", _) => ":s",
            ("pass", _) => ":p",
            (cell, _) => cell,
        });
    }
    if let Some(result) = &game.state.summary.result {
        let loser = if result.winner == Some(red) { 'w' } else { 'b' };
        match result.reason {
            Reason::Resignation => link.extend([':', 'r', loser]),
            Reason::Timeout | Reason::Forfeit => link.extend([':', 'f', loser]),
            _ => {}
        }
    }
    Ok(link)
}
