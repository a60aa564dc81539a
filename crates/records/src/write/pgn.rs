use hexhall_protocol::rest::ExportedGame;
use hexhall_protocol::{Clock, Visibility};
use hexhall_rules::{ChexsRules, Game, Rules, Seat};

use super::lines::lines;
use super::{WriteError, escape, fraction, wrap};

/// A Chexs game as the PGN-style record that `docs/programming/records.md` specifies.
pub fn pgn(game: &ExportedGame) -> Result<String, WriteError> {
    let summary = &game.state.summary;
    let Rules::Chexs(rules) = &summary.rules else { return Err(WriteError::NotChexs) };
    let result = summary
        .result
        .as_ref()
        .map_or("*".into(), |result| result.ranks.iter().map(u8::to_string).collect::<Vec<_>>().join("-"));
    let mut text = tags(game, rules, &result)?;
    text.push('\n');

    if let Some(comment) = &game.state.info.comment {
        add_comment(&mut text, comment);
    }
    add_moves(&mut text, game)?;
    wrap(&mut text, " ", &result);
    text.push('\n');
    Ok(text)
}

/// A place in the game or in one of its variations.
#[derive(Clone)]
struct Cursor {
    line: usize,
    ply: usize,
    board: Game,
    round: usize,
    last_mover: Option<Seat>,
}

impl Cursor {
    /// Plays a move, and returns it with its round's number where that is due.
    fn play(&mut self, written: &str, begins_variation: bool) -> Result<String, WriteError> {
        let mv = self.board.parse(written).map_err(unplayable)?;
        let mut entry = mv.to_string();
        if mv.leaver().is_none() {
            if self.last_mover.is_none() || self.board.turn() <= self.last_mover {
                self.round += 1;
                entry = format!("{}. {entry}", self.round);
            } else if begins_variation {
                entry = format!("{}... {entry}", self.round);
            }
            self.last_mover = self.board.turn();
        }
        self.board.play(mv).map_err(unplayable)?;
        self.ply += 1;
        Ok(if begins_variation { format!("({entry}") } else { entry })
    }
}

fn add_moves(text: &mut String, game: &ExportedGame) -> Result<(), WriteError> {
    let lines = lines(&game.state);
    let board = Game::new(&game.state.summary.rules).map_err(unplayable)?;
    let mut cursors = vec![Cursor { line: 0, ply: 0, board, round: 0, last_mover: None }];
    while let Some(mut cursor) = cursors.pop() {
        let (line, ply, is_variation) = (&lines[cursor.line], cursor.ply, cursor.line > 0);
        let Some(written) = line.move_at(ply) else {
            text.extend(is_variation.then_some(')'));
            continue;
        };
        let forks = line.forks_at(ply).iter().rev();
        let forks: Vec<_> = forks.map(|line| Cursor { line: *line, ..cursor.clone() }).collect();
        wrap(text, " ", &cursor.play(written, is_variation && ply == line.first_ply)?);
        if let Some(Some(left)) = game.move_clocks_ms.get(ply).filter(|_| !is_variation) {
            let (hours, minutes, seconds) = (left / 3_600_000, left / 60_000 % 60, left / 1000 % 60);
            wrap(text, " ", &format!("{{[%clk {hours}:{minutes:02}:{seconds:02}{}]}}", fraction(*left)));
        }
        if let Some(comment) = line.comment_at(ply) {
            add_comment(text, comment);
        }
        cursors.push(cursor);
        cursors.extend(forks);
    }
    Ok(())
}

/// PGN has no escapes in a comment, so one that could end its braces or pass for a tag runs to its lines' ends.
fn add_comment(text: &mut String, comment: &str) {
    let comment = comment.replace(|c: char| c.is_control() && c != '\n', " ");
    if comment.contains(['{', '}', '[', '%']) {
        comment.split('\n').for_each(|line| wrap(text, " ", &format!("; {line}\n")));
    } else {
        wrap(text, " ", &format!("{{{comment}}}"));
    }
}

fn tags(game: &ExportedGame, rules: &ChexsRules, result: &str) -> Result<String, WriteError> {
    let (summary, info) = (&game.state.summary, &game.state.info);
    let mut text = String::new();
    let mut add = |name: &str, value: &str| text.push_str(&format!("[{name} \"{}\"]\n", escape(value, '"')));
    let untitled =
        if summary.code.is_empty() { "?".into() } else { format!("Hexhall game {}", summary.code) };
    add("Event", info.event.as_ref().unwrap_or(&untitled));
    for (name, label) in [("Site", &info.place), ("Round", &info.round), ("GameId", &info.number)] {
        if let Some(label) = label {
            add(name, label);
        }
    }
    add("Variant", "Chexs");
    if summary.visibility == Visibility::Unlisted {
        add("Visibility", "unlisted");
    }
    if let Some(date) = summary.started_at.map(|date| date.to_string()) {
        add("Date", &date[..10].replace('-', "."));
        add("UTCTime", &date[11..19]);
    }
    add("Players", &summary.seats.len().to_string());
    for (seat, player) in summary.seats.iter().enumerate() {
        if let Some(player) = player {
            add(&format!("Seat{seat}"), &player.name);
        }
        if let Some(Some(rating)) = game.ratings.get(seat) {
            add(&format!("Seat{seat}Elo"), &rating.to_string());
        }
    }
    match summary.clock {
        Some(Clock::Live { initial, increment, cap, overtime, .. }) => {
            add("TimeControl", &format!("{initial}+{increment}"));
            if let Some(cap) = cap {
                add("TimeCap", &cap.to_string());
            }
            if let Some(overtime) = overtime {
                add("Overtime", &format!("{}x{}", overtime.periods, overtime.seconds));
            }
        }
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
