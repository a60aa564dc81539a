//! A position in an engine's terms, and the moves that the bridge chooses in its place.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use hexhall_protocol::{Clock, Position, Rules, State};
use hexhall_rules::{Game, Swap};

/// GTP's colour, `b` for Red or `w` for Blue, and a cell.
pub type Stone = (char, String);

pub struct Turn {
    game: Game,
    pub size: u8,
    /// The stones on the board, in the order played, with no trace of a swap or a pass.
    pub stones: Vec<Stone>,
    pub colour: char,
    /// The time to think.
    pub budget: Duration,
    pub time_left: Option<Duration>,
    /// Whether this is a first move that the rival may take over.
    may_be_swapped: bool,
    can_swap: bool,
}

impl Turn {
    pub fn of(state: &State, move_time: Duration) -> Result<Self> {
        let (Rules::Hex(rules), Position::Hex(position)) = (&state.summary.rules, &state.position) else {
            bail!("a GTP engine plays only Hex");
        };
        let seat = state.summary.turn.context("nobody is on turn")?;
        let mut game = Game::new(&state.summary.rules)?;
        for mv in &state.moves {
            game.play(game.parse(mv)?)?;
        }
        let red = position.red.iter().map(|cell| ('b', cell.clone()));
        let mut stones: Vec<Stone> =
            red.chain(position.blue.iter().map(|cell| ('w', cell.clone()))).collect();
        // A swapped stone is older than any move that names its new cell, and than every other stone.
        let swapped = state.moves.get(1).is_some_and(|mv| mv == "swap");
        let placed = &state.moves[if swapped { 2 } else { 0 }..];
        stones.sort_by_cached_key(|(_, cell)| placed.iter().position(|mv| mv == cell));

        let time_left = state.clocks_ms.as_ref().and_then(|all| all.get(seat.index()));
        let time_left = time_left.map(|left| Duration::from_millis(*left));
        let empty = usize::from(rules.size).pow(2).saturating_sub(stones.len());
        let share = time_left.zip(state.summary.clock).map(|(left, clock)| share(clock, left, empty));
        Ok(Self {
            game,
            size: rules.size,
            stones,
            colour: if seat == position.red_seat { 'b' } else { 'w' },
            budget: share.map_or(move_time, |share| share.min(move_time)),
            time_left,
            may_be_swapped: state.moves.is_empty() && rules.swap != Swap::None,
            can_swap: position.can_swap,
        })
    }

    /// A fair first move, or the swap of a strong one. An engine that knows no swap rule would open in
    /// the centre and never swap.
    pub fn swap_rule_move(&self) -> Option<String> {
        if !self.may_be_swapped && !self.can_swap {
            return None;
        }
        self.built_in(1).filter(|mv| self.may_be_swapped || mv == "swap")
    }

    /// What the built-in bot would play.
    pub fn built_in(&self, level: u8) -> Option<String> {
        let time = hexhall_bots::think_time(level).min(self.budget);
        hexhall_bots::choose(&self.game, level, time, fastrand::u64(..)).map(|mv| mv.to_string())
    }

    /// The move's proper spelling, if it is legal.
    pub fn check(&self, text: &str) -> Result<String> {
        let mv = self.game.parse(text)?;
        anyhow::ensure!(mv.leaver().is_none(), "it is no move on the board");
        self.game.check(mv)?;
        Ok(mv.to_string())
    }
}

/// One move's part of the time left, with some kept back for delays.
fn share(clock: Clock, left: Duration, empty_cells: usize) -> Duration {
    let wanted = match clock {
        Clock::Live { increment, .. } => {
            left / (empty_cells as u32 / 3).max(5) + Duration::from_secs(increment.into()) * 3 / 4
        }
        _ => left,
    };
    wanted.min(left / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn using_every_share_never_loses_on_time() {
        for (initial, increment) in [(10, 0), (60, 0), (1, 5), (300, 3)] {
            let mut left = Duration::from_secs(initial.into());
            for empty in (1..=121).rev().step_by(2) {
                let share = share(Clock::new_live(initial, increment), left, empty);
                assert!(!share.is_zero() && share < left);
                left = left - share + Duration::from_secs(increment.into());
            }
        }
    }
}
