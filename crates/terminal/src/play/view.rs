//! A game as the user sees it.

use std::time::Duration;

use hexhall_protocol::{Army, Position, Seat, Start, State, Status};

use super::command::offer_name;
use super::{chexs_board, hex_board};
use crate::describe;
use crate::text::{BOLD, PLAIN, Text};

pub struct View<'a> {
    pub state: &'a State,
    /// The user's seat.
    pub seat: Option<Seat>,
    /// How long ago the state's clocks were right.
    pub clocks_age: Duration,
}

impl View<'_> {
    pub fn name(&self, seat: Seat) -> String {
        describe::name(&self.state.summary, seat)
    }

    fn clock(&self, seat: Seat) -> Option<String> {
        let left = Duration::from_millis(*self.state.clocks_ms.as_ref()?.get(seat.index())?);
        let is_stopped = self.state.paused_until.is_some() || self.state.awaited.contains(&seat);
        let is_running = self.state.summary.turn == Some(seat) && !is_stopped;
        let left = if is_running { left.saturating_sub(self.clocks_age) } else { left };
        Some(describe::clock(self.state.summary.clock, left))
    }

    /// It holds the clock that is running.
    pub fn prompt(&self) -> String {
        let turn = self.state.summary.turn;
        match turn.zip(turn.and_then(|turn| self.clock(turn))) {
            _ if self.state.paused_until.is_some() => "paused > ".into(),
            Some((turn, left)) if Some(turn) == self.seat => format!("you {left} > "),
            Some((turn, left)) => format!("seat {turn} {left} > "),
            None => "> ".into(),
        }
    }

    /// The board, the players, and what happens next.
    pub fn game(&self, text: &mut Text) {
        let State { summary, moves, position, .. } = self.state;
        let last = moves.last().map(String::as_str);
        text.line(PLAIN, "");
        match position {
            Position::Hex(position) => {
                let path = summary.result.as_ref().and_then(|result| result.path.as_deref());
                let size = summary.rules.size().unwrap_or(1).min(53);
                hex_board::draw(text, size, position, last, path.unwrap_or_default());
            }
            Position::Chexs(position) => chexs_board::draw(text, position, last),
            _ => _ = text.line(PLAIN, "This version cannot draw the game."),
        }
        text.line(PLAIN, "");
        self.players(text);
        self.status(text);
    }

    pub fn players(&self, text: &mut Text) {
        let summary = &self.state.summary;
        for (player, seat) in summary.seats.iter().zip((0..=u8::MAX).map(Seat)) {
            let on_turn = summary.turn == Some(seat);
            text.line(BOLD, if on_turn { "*" } else { " " }).add(PLAIN, format_args!("{seat} "));
            if let Some(left) = self.clock(seat) {
                text.add(if on_turn { BOLD } else { PLAIN }, format_args!("{left:>6}  "));
            }
            self.colours(text, seat);
            match (player, describe::invitee(summary, seat)) {
                (Some(player), _) => text.add(PLAIN, format_args!(" {}", player.name)),
                (None, Some(name)) => text.add(PLAIN, format_args!(" (kept for {name})")),
                (None, None) => text.add(PLAIN, " (free)"),
            };
            if player.as_ref().is_some_and(|player| player.engine) {
                text.add(PLAIN, " (engine)");
            }
            if self.state.awaited.contains(&seat) {
                text.add(PLAIN, " (yet to come; the clock waits)");
            }
            if self.seat == Some(seat) {
                text.add(PLAIN, " (you)");
            }
            let rank = summary.result.as_ref().and_then(|result| result.ranks.get(seat.index()));
            if let Some(rank) = rank.filter(|_| summary.seats.len() > 2) {
                text.add(PLAIN, format_args!(", place {rank}"));
            }
        }
    }

    fn colours(&self, text: &mut Text, seat: Seat) {
        match &self.state.position {
            Position::Hex(hex) if hex.red_seat == seat => {
                _ = text.add(hex_board::RED, "X Red, top to bottom: ")
            }
            Position::Hex(_) => _ = text.add(hex_board::BLUE, "O Blue, left to right:"),
            Position::Chexs(chexs) => {
                let armies = chexs.armies.iter().zip((0..6).map(Army));
                let mut owned = armies.filter(|(army, _)| army.owner == Some(seat)).peekable();
                if owned.peek().is_none() {
                    text.add(PLAIN, "out        ");
                }
                for (army, number) in owned {
                    let (letter, style) = chexs_board::look(Some(number));
                    text.add(style, format_args!("[{letter}]"))
                        .add(PLAIN, format_args!(" {:<7}", number.colour()));
                    if !army.checked_by.is_empty() {
                        text.add(BOLD, if army.contested { "(contested) " } else { "(in check) " });
                    }
                }
            }
            _ => {}
        }
    }

    pub fn status(&self, text: &mut Text) {
        let summary = &self.state.summary;
        match summary.turn {
            _ if summary.status.is_over() => {
                text.line(BOLD, describe::ending(summary));
                if let Some(path) = summary.result.as_ref().and_then(|result| result.path.as_ref()) {
                    text.line(PLAIN, "Winning chain:").wrapped(path);
                }
            }
            _ if self.state.paused_until.is_some() => self.pause(text),
            Some(turn) if Some(turn) == self.seat => self.own_turn(text),
            Some(turn) => _ = text.line(PLAIN, format_args!("{} to move.", self.name(turn))),
            None if summary.status == Status::Waiting => {
                let free = summary.seats.iter().filter(|seat| seat.is_none()).count();
                match (free, self.state.start) {
                    (0, Some(Start::Creator)) => text.line(PLAIN, "Waiting for its creator to start it."),
                    _ => text.line(PLAIN, format_args!("Waiting for {free} more.")),
                };
            }
            None => {}
        }
        for (what, seats) in &self.state.offers {
            let names: Vec<_> = seats.iter().map(|seat| self.name(*seat)).collect();
            text.line(PLAIN, format_args!("Open offer: {}, from {}.", offer_name(*what), names.join(", ")));
        }
    }

    pub fn pause(&self, text: &mut Text) {
        if let Some(until) = self.state.paused_until {
            text.line(BOLD, "The game is paused");
            text.add(
                PLAIN,
                format_args!(
                    " until all type resume, or {until:.19} UTC.",
                    until = until.to_string().replace('T', " ")
                ),
            );
        }
    }

    fn own_turn(&self, text: &mut Text) {
        let (moves, rivals) = (&self.state.moves, self.state.summary.seats.len().saturating_sub(1));
        // The board marks one move, and the boards before it may have scrolled away.
        if rivals > 1 && !moves.is_empty() {
            text.line(PLAIN, "Last moves:").wrapped(&moves[moves.len().saturating_sub(rivals)..]);
        }
        text.line(BOLD, "Your move.");
        match (&self.state.position, &self.state.legal) {
            (Position::Hex(hex), _) if hex.can_swap => text.add(PLAIN, " You may swap."),
            (_, Some(legal)) if legal.len() <= 10 => text.add(PLAIN, " Legal:").wrapped(legal),
            (_, Some(legal)) => text.add(PLAIN, format_args!(" Type moves to see all {}.", legal.len())),
            _ => text,
        };
    }

    /// Lists the `legal` moves, or those from one Chexs cell.
    pub fn moves(&self, text: &mut Text, mut legal: Vec<String>, from: Option<&str>) {
        if self.state.legal.is_some() {
            legal.retain(|mv| from.is_none_or(|from| chexs_board::cells_of(mv).0 == from));
            legal.sort();
        }
        let Some(turn) = self.state.summary.turn else { return self.status(text) };
        text.line(PLAIN, format_args!("Legal for {}:", self.name(turn))).wrapped(&legal);
        if legal.is_empty() {
            text.add(PLAIN, " none");
        }
        for (mv, loses) in self.state.costly.iter().flatten().filter(|(mv, _)| legal.contains(mv)) {
            text.line(PLAIN, format_args!("{mv} would lose the {}.", describe::armies(loses)));
        }
    }

    pub fn history(&self, text: &mut Text) {
        let numbered = self.state.moves.iter().zip(1..).map(|(mv, number)| format!("{number}.{mv}"));
        text.line(PLAIN, if self.state.moves.is_empty() { "No moves yet." } else { "Played:" })
            .wrapped(numbered);
    }
}
