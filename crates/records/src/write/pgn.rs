use hexhall_protocol::Clock;
use hexhall_protocol::rest::ExportedGame;
use hexhall_rules::{ChexsRules, Game, Rules};

use super::{WriteError, escape, fraction, wrap};

/// A Chexs game as the PGN-style record that `docs/records.md` specifies.
pub fn pgn(game: &ExportedGame) -> Result<String, WriteError> {
    let summary = &game.state.summary;
    let Rules::Chexs(rules) = &summary.rules else { return Err(WriteError::NotChexs) };
    let result = summary
        .result
        .as_ref()
        .map_or("*".into(), |result| result.ranks.iter().map(u8::to_string).collect::<Vec<_>>().join("-"));
    let mut text = tags(game, rules, &result)?;
    text.push('\n');

    let mut board = Game::new(&summary.rules).map_err(unplayable)?;
    let (mut round, mut last_mover) = (0, None);
    for (ply, written) in game.state.moves.iter().enumerate() {
        let mv = board.parse(written).map_err(unplayable)?;
        let mut entry = mv.to_string();
        if mv.leaver().is_none() {
            if last_mover.is_none() || board.turn() <= last_mover {
                round += 1;
                entry = format!("{round}. {entry}");
            }
            last_mover = board.turn();
        }
        board.play(mv).map_err(unplayable)?;
        wrap(&mut text, " ", &entry);
        if let Some(Some(left)) = game.move_clocks_ms.get(ply) {
            let (hours, minutes, seconds) = (left / 3_600_000, left / 60_000 % 60, left / 1000 % 60);
            wrap(&mut text, " ", &format!("{{[%clk {hours}:{minutes:02}:{seconds:02}{}]}}", fraction(*left)));
        }
    }
    wrap(&mut text, " ", &result);
    text.push('\n');
    Ok(text)
}

fn tags(game: &ExportedGame, rules: &ChexsRules, result: &str) -> Result<String, WriteError> {
    let summary = &game.state.summary;
    let mut text = String::new();
    let mut add = |name: &str, value: &str| text.push_str(&format!("[{name} \"{}\"]\n", escape(value, '"')));
    add("Event", &format!("Hexhall game {}", summary.code));
    add("Variant", "Chexs");
    if let Some(date) = summary.started_at.map(|date| date.to_string()) {
        add("Date", &date[..10].replace('-', "."));
        add("UTCTime", &date[11..19]);
    }
    add("Players", &summary.seats.len().to_string());
    for (seat, player) in summary.seats.iter().enumerate() {
        if let Some(player) = player {
            add(&format!("Seat{seat}"), &player.name);
        }
    }
    match summary.clock {
        Some(Clock::Live { initial, increment, .. }) => add("TimeControl", &format!("{initial}+{increment}")),
        Some(Clock::Correspondence { per_move, .. }) => add("TimeControl", &format!("1/{per_move}")),
        _ => {}
    }
    if let Some(setup) = &rules.setup {
        add("Setup", &serde_json::to_string(setup).map_err(unplayable)?);
    }
    add("Result", result);
    if let Some(result) = &summary.result {
        add("Termination", &result.reason.to_string());
    }
    Ok(text)
}

fn unplayable(error: impl std::error::Error) -> WriteError {
    WriteError::Unplayable(error.to_string())
}
