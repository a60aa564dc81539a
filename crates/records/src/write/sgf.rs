use hexhall_protocol::rest::ExportedGame;
use hexhall_protocol::{Clock, Status, Visibility};
use hexhall_rules::{Reason, Seat, Swap};

use super::lines::{Line, lines};
use super::{WriteError, escape, fraction, hex_rules, wrap};

/// A Hex game as SGF, in the form that HexGui and PlayHex write.
pub fn sgf(game: &ExportedGame) -> Result<String, WriteError> {
    sgf_from(game, 0)
}

/// The same, with the stones of the first `preset` moves as set-up stones.
pub(crate) fn sgf_from(game: &ExportedGame, preset: usize) -> Result<String, WriteError> {
    let rules = hex_rules(&game.state, "SGF")?;
    let (summary, info) = (&game.state.summary, &game.state.info);
    let version = env!("CARGO_PKG_VERSION");
    let mut text = format!("(;FF[4]CA[UTF-8]AP[Hexhall:{version}]GM[11]SZ[{}]", rules.size);
    let mut add = |name: &str, value: &str| text.push_str(&format!("{name}[{}]", escape(value, ']')));

    add("RU", &format!("{}{}", swap_name(rules.swap), if rules.pass { " pass" } else { "" }));
    if !summary.code.is_empty() {
        add("GN", &summary.code);
    }
    if summary.visibility == Visibility::Unlisted {
        add("HV", "unlisted");
    }
    for (name, player) in ["PB", "PW"].into_iter().zip(&summary.seats) {
        if let Some(player) = player {
            add(name, &player.name);
        }
    }
    for (name, rating) in ["BR", "WR"].into_iter().zip(&game.ratings) {
        if let Some(rating) = rating {
            add(name, &rating.to_string());
        }
    }
    let source = info.number.as_ref().map(|number| format!("game #{number}"));
    for (name, label) in [("EV", &info.event), ("RO", &info.round), ("PC", &info.place), ("SO", &source)] {
        if let Some(label) = label {
            add(name, label);
        }
    }
    if let Some(date) = summary.started_at {
        add("DT", &date.to_string()[..10]);
    }
    add("RE", &result(game));
    match summary.clock {
        Some(Clock::Live { initial, increment, cap, overtime, .. }) => {
            add("TM", &initial.to_string());
            let cap = cap.map(|cap| format!(" capped {cap}"));
            let periods =
                overtime.map(|overtime| format!(" then {}x{} byo-yomi", overtime.periods, overtime.seconds));
            if increment > 0 || cap.is_some() || periods.is_some() {
                add(
                    "OT",
                    &format!("fischer {increment}{}{}", cap.unwrap_or_default(), periods.unwrap_or_default()),
                );
            }
        }
        Some(Clock::Correspondence { per_move, .. }) => {
            add("TM", &per_move.to_string());
            add("OT", "per move");
        }
        _ => {}
    }
    if let Some(comment) = &info.comment {
        text.push_str(&format!("\nGC[{}]", escape_lines(comment)));
    }
    text.push('\n');
    add_set_up(&mut text, game.state.moves.get(..preset).unwrap_or_default());
    add_moves(&mut text, game, rules.swap, preset);
    text.push_str(")\n");
    Ok(text)
}

fn add_set_up(text: &mut String, moves: &[String]) {
    for (seat, name) in ["AB", "AW"].into_iter().enumerate() {
        for (place, cell) in moves.iter().skip(seat).step_by(2).filter(|mv| *mv != "pass").enumerate() {
            wrap(text, "", &format!("{}[{}]", if place == 0 { name } else { "" }, escape(cell, ']')));
        }
    }
    if !moves.is_empty() {
        // A set-up without stones still needs a property that says so.
        let empty = if moves.iter().all(|mv| mv == "pass") { "AE[a1]" } else { "" };
        text.push_str(&format!("{empty}PL[{}]\n", ["B", "W"][moves.len() % 2]));
    }
}

/// What is still to be written.
enum Task {
    /// A line from this ply on. The variations that part there have been seen to.
    Branch {
        line: usize,
        ply: usize,
    },
    Close,
}

fn add_moves(text: &mut String, game: &ExportedGame, swap: Swap, first_ply: usize) {
    let lines = lines(&game.state);
    let mut tasks = Vec::new();
    let add_run = |text: &mut String, tasks: &mut Vec<Task>, index: usize, from: usize, is_branch: bool| {
        let line = &lines[index];
        for ply in from..line.first_ply + line.moves.len() {
            let opens = is_branch && ply == from;
            if !opens && !line.forks_at(ply).is_empty() {
                for line in line.forks_at(ply).iter().copied().rev().chain([index]) {
                    tasks.extend([Task::Close, Task::Branch { line, ply }]);
                }
                return;
            }
            let clock_ms = game.move_clocks_ms.get(ply).copied().flatten().filter(|_| index == 0);
            wrap(text, "", &format!("{}{}", if opens { "(" } else { "" }, node(line, ply, swap, clock_ms)));
        }
    };
    add_run(text, &mut tasks, 0, first_ply, false);
    while let Some(task) = tasks.pop() {
        match task {
            Task::Branch { line, ply } => add_run(text, &mut tasks, line, ply, true),
            Task::Close => text.push(')'),
        }
    }
}

fn node(line: &Line<'_>, ply: usize, swap: Swap, clock_ms: Option<u64>) -> String {
    let mv = line.move_at(ply).unwrap_or_default();
    let (is_first_seat, written) = match mv.split_once(':') {
        Some((_, leaver)) => (leaver == "0", "resign"),
        None => (ply.is_multiple_of(2), if mv == "swap" { swap_name(swap) } else { mv }),
    };
    let sides_are_swapped = swap == Swap::Sides && line.has_swap && ply > 1;
    let colour = if is_first_seat != sides_are_swapped { 'B' } else { 'W' };
    let mut node = format!(";{colour}[{}]", escape(written, ']'));
    if let Some(left) = clock_ms {
        node.push_str(&format!("{colour}L[{}{}]", left / 1000, fraction(left)));
    }
    if let Some(comment) = line.comment_at(ply) {
        node.push_str(&format!("C[{}]", escape_lines(comment)));
    }
    node
}

fn swap_name(swap: Swap) -> &'static str {
    match swap {
        Swap::Pieces => "swap-pieces",
        Swap::Sides => "swap-sides",
        Swap::None => "no-swap",
    }
}

/// A comment with its line breaks. A line in it must not look like the start of another game.
fn escape_lines(comment: &str) -> String {
    let escape_line = |line| match escape(line, ']') {
        line if line.trim_start().starts_with('(') => line.replacen('(', "\\(", 1),
        line => line,
    };
    comment.split('\n').map(escape_line).collect::<Vec<_>>().join("\n")
}

/// Like `PB` and `PW`, this names a player by the colour they started with.
fn result(game: &ExportedGame) -> String {
    let summary = &game.state.summary;
    let Some((winner, reason)) = summary.result.as_ref().and_then(|end| Some((end.winner?, end.reason)))
    else {
        return if summary.status == Status::Aborted { "Void" } else { "?" }.into();
    };
    let how = match reason {
        Reason::Resignation => "Resign",
        Reason::Timeout => "Time",
        Reason::Forfeit => "Forfeit",
        _ => "",
    };
    format!("{}+{how}", if winner == Seat(0) { 'B' } else { 'W' })
}
