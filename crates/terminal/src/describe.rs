//! Games in words.

use std::time::Duration;

use hexhall_protocol::{AbortReason, Army, Clock, Message, Rules, Seat, Status, Summary};
use hexhall_rules::{Reason, Swap};

use crate::time_left::TimeLeft;

pub fn name(game: &Summary, seat: Seat) -> String {
    match game.seats.get(seat.index()) {
        Some(Some(player)) if game.seats.iter().flatten().filter(|p| p.name == player.name).count() > 1 => {
            format!("{} (seat {seat})", player.name)
        }
        Some(Some(player)) => player.name.clone(),
        _ => invitee(game, seat).map_or_else(|| format!("seat {seat}"), Into::into),
    }
}

/// Whom a seat is kept for.
pub fn invitee(game: &Summary, seat: Seat) -> Option<&str> {
    Some(&game.reserved.get(seat.index())?.as_ref()?.name)
}

/// Such as `Hex 11x11, 5:00+3s, rated`.
pub fn terms(game: &Summary) -> String {
    let mut terms = match &game.rules {
        Rules::Hex(hex) => {
            let swap = match hex.swap {
                Swap::Pieces => "",
                Swap::Sides => ", swap sides",
                Swap::None => ", no swap",
            };
            format!("Hex {0}x{0}{swap}{1}", hex.size, if hex.pass { ", passing allowed" } else { "" })
        }
        _ => format!("Chexs for {}", game.seats.len()),
    };
    let seconds = |seconds: u32| time(Duration::from_secs(seconds.into()));
    terms += &match game.clock {
        Some(Clock::Live { initial, increment, cap, overtime, .. }) => {
            let cap = cap.map(|cap| format!(" up to {}", seconds(cap))).unwrap_or_default();
            let overtime = overtime.map(|time| format!(" then {}x{}", time.periods, seconds(time.seconds)));
            format!(", {}+{increment}s{cap}{}", seconds(initial), overtime.unwrap_or_default())
        }
        Some(Clock::Correspondence { per_move, .. }) => format!(", {} a move", seconds(per_move)),
        _ => ", untimed".into(),
    };
    terms + if game.rated { ", rated" } else { "" }
}

pub fn time(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds @ ..86_400 => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
        seconds => format!("{}d {}h", seconds / 86_400, seconds / 3600 % 24),
    }
}

/// Such as `4:10`, or with three periods of byo-yomi `4:10+3x0:30`, and within them `0:12 (3)`.
pub fn clock(clock: Option<Clock>, total: Duration) -> String {
    match TimeLeft::of(clock, total) {
        TimeLeft { main, periods: 0, .. } => time(main),
        TimeLeft { main: Duration::ZERO, period, periods } => format!("{} ({periods})", time(period)),
        TimeLeft { main, period, periods } => format!("{}+{periods}x{}", time(main), time(period)),
    }
}

/// Whether a game's state has the clocks as they were when this message was sent.
pub fn sets_clocks(message: &Message) -> bool {
    matches!(
        message,
        Message::State { .. }
            | Message::Started { .. }
            | Message::Moved { .. }
            | Message::TookBack { .. }
            | Message::Ended { .. }
            | Message::Clocks { .. }
            | Message::Paused { .. }
            | Message::Resumed { .. }
            | Message::Replaced { .. }
    )
}

/// Such as `red and green armies`.
pub fn armies(armies: &[Army]) -> String {
    let colours: Vec<_> = armies.iter().map(|army| army.colour()).collect();
    format!("{} {}", colours.join(" and "), if armies.len() == 1 { "army" } else { "armies" })
}

/// How a game that is over ended, as a sentence.
pub fn ending(game: &Summary) -> String {
    let result = match &game.result {
        Some(result) => result,
        None if game.status == Status::Aborted => {
            return format!("The game was aborted.{}", why_aborted(game).unwrap_or_default());
        }
        None => return "The game is over.".into(),
    };
    let how = match result.reason {
        Reason::Unknown => String::new(),
        Reason::Timeout => " on time".into(),
        reason => format!(" by {reason}").replace('_', " "),
    };
    match result.winner {
        Some(winner) => format!("{} wins{how}.", name(game, winner)),
        None => format!("Drawn{how}."),
    }
}

fn why_aborted(game: &Summary) -> Option<String> {
    let abort = game.aborted?;
    let who = abort.seat.map(|seat| name(game, seat));
    Some(match abort.reason {
        AbortReason::Agreement => format!(" {} asked, and all agreed.", who?),
        AbortReason::Cancelled => format!(" {} called it off.", who.as_deref().unwrap_or("Its creator")),
        AbortReason::NoMove => format!(" {} never moved.", who?),
        AbortReason::Idle => format!(" {} did not move for too long.", who?),
        AbortReason::Declined => format!(" {} declined the invitation.", who?),
        AbortReason::Moderator => " A moderator or its organiser called it off.".into(),
        AbortReason::Expired => " It waited too long for players.".into(),
        AbortReason::MoveLimit => " It reached the limit on moves.".into(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_show_their_largest_units() {
        for (seconds, shown) in [(0, "0:00"), (303, "5:03"), (3600, "1:00:00"), (180_000, "2d 2h")] {
            assert_eq!(time(Duration::from_secs(seconds)), shown);
        }
    }
}
