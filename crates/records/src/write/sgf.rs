use hexhall_protocol::Clock;
use hexhall_protocol::rest::ExportedGame;
use hexhall_rules::{Reason, Seat, Swap};

use super::{WriteError, escape, fraction, hex_rules, wrap};

/// A Hex game as SGF, in the form that HexGui and PlayHex write.
pub fn sgf(game: &ExportedGame) -> Result<String, WriteError> {
    let rules = hex_rules(&game.state, "SGF")?;
    let summary = &game.state.summary;
    let version = env!("CARGO_PKG_VERSION");
    let mut text = format!("(;FF[4]CA[UTF-8]AP[Hexhall:{version}]GM[11]SZ[{}]", rules.size);
    let mut add = |name: &str, value: &str| text.push_str(&format!("{name}[{}]", escape(value, ']')));

    let swap = match rules.swap {
        Swap::Pieces => "swap-pieces",
        Swap::Sides => "swap-sides",
        Swap::None => "no-swap",
    };
    add("RU", &format!("{swap}{}", if rules.pass { " pass" } else { "" }));
    add("GN", &summary.code);
    for (name, player) in ["PB", "PW"].into_iter().zip(&summary.seats) {
        if let Some(player) = player {
            add(name, &player.name);
        }
    }
    if let Some(date) = summary.started_at {
        add("DT", &date.to_string()[..10]);
    }
    add("RE", &result(game));
    match summary.clock {
        Some(Clock::Live { initial, increment, .. }) => {
            add("TM", &initial.to_string());
            if increment > 0 {
                add("OT", &format!("fischer {increment}"));
            }
        }
        Some(Clock::Correspondence { per_move, .. }) => {
            add("TM", &per_move.to_string());
            add("OT", "per move");
        }
        _ => {}
    }
    text.push('\n');

    let mut red = true;
    for (ply, mv) in game.state.moves.iter().enumerate() {
        let colour = if red { 'B' } else { 'W' };
        let written = if mv == "swap" { swap } else { mv };
        let mut node = format!(";{colour}[{}]", escape(written, ']'));
        if let Some(Some(left)) = game.move_clocks_ms.get(ply) {
            node.push_str(&format!("{colour}L[{}{}]", left / 1000, fraction(*left)));
        }
        wrap(&mut text, "", &node);
        red ^= written != "swap-sides";
    }
    text.push_str(")\n");
    Ok(text)
}

/// Like `PB` and `PW`, this names a player by the colour they started with.
fn result(game: &ExportedGame) -> String {
    let summary = &game.state.summary;
    let Some((winner, reason)) = summary.result.as_ref().and_then(|end| Some((end.winner?, end.reason)))
    else {
        return if summary.status == hexhall_protocol::Status::Aborted { "Void" } else { "?" }.into();
    };
    let how = match reason {
        Reason::Resignation => "Resign",
        Reason::Timeout => "Time",
        Reason::Forfeit => "Forfeit",
        _ => "",
    };
    format!("{}+{how}", if winner == Seat(0) { 'B' } else { 'W' })
}
