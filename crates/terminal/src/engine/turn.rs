//! A position in an engine's terms, and the moves that the built-in bot chooses in its place.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use hexhall_protocol::{Position, Rules, State};
use hexhall_rules::{Game, Swap};

use super::thinking_time::share;
use crate::time_left::TimeLeft;

/// GTP's colour, `b` for Red or `w` for Blue, and a cell.
pub type Stone = (char, String);

#[derive(Clone)]
pub struct Turn {
    game: Game,
    pub size: u8,
    /// The stones on the board, in the order played, with no trace of a swap or a pass.
    pub stones: Vec<Stone>,
    pub colour: char,
    /// The time to think.
    pub budget: Duration,
    /// The time until the flag falls, or a byo-yomi period is lost.
    pub time_left: Option<Duration>,
    /// Whether this is a first move that the rival may take over.
    pub may_be_swapped: bool,
    pub can_swap: bool,
}

impl Turn {
    /// After these moves, with no clock.
    pub fn new(rules: &Rules, moves: &[String], move_time: Duration) -> Result<Self> {
        let mut game = Game::new(rules)?;
        for mv in moves {
            game.play(game.parse(mv)?)?;
        }
        let (Rules::Hex(rules), Position::Hex(position)) = (rules, game.position()) else {
            bail!("a GTP engine plays only Hex");
        };
        let seat = game.turn().context("nobody is on turn")?;
        let red = position.red.iter().map(|cell| ('b', cell.clone()));
        let mut stones: Vec<Stone> =
            red.chain(position.blue.iter().map(|cell| ('w', cell.clone()))).collect();
        // A swapped stone is older than any move that names its new cell, and than every other stone.
        let swapped = moves.get(1).is_some_and(|mv| mv == "swap");
        let placed = &moves[if swapped { 2 } else { 0 }..];
        stones.sort_by_cached_key(|(_, cell)| placed.iter().position(|mv| mv == cell));
        Ok(Self {
            game,
            size: rules.size,
            stones,
            colour: if seat == position.red_seat { 'b' } else { 'w' },
            budget: move_time,
            time_left: None,
            may_be_swapped: moves.is_empty() && rules.swap != Swap::None,
            can_swap: position.can_swap,
        })
    }

    /// In a game on a server, whose clocks were right `clocks_age` ago.
    pub fn of(state: &State, clocks_age: Duration, move_time: Duration) -> Result<Self> {
        let mut turn = Self::new(&state.summary.rules, &state.moves, move_time)?;
        let total = state.summary.turn.and_then(|seat| state.clocks_ms.as_ref()?.get(seat.index()));
        if let Some((clock, total)) = state.summary.clock.zip(total) {
            let left = TimeLeft::of(Some(clock), Duration::from_millis(*total).saturating_sub(clocks_age));
            let empty = usize::from(turn.size).pow(2).saturating_sub(turn.stones.len());
            turn.budget = share(clock, left, empty).min(move_time);
            turn.time_left = Some(left.main + left.period);
        }
        Ok(turn)
    }

    /// What the built-in bot would play.
    pub fn built_in(&self, level: u8, seed: u64) -> Option<String> {
        let time = hexhall_bots::think_time(level).min(self.budget);
        hexhall_bots::choose(&self.game, level, time, seed).map(|mv| mv.to_string())
    }

    /// The move's proper spelling, if it is legal.
    pub fn check(&self, text: &str) -> Result<String> {
        let mv = self.game.parse(text)?;
        anyhow::ensure!(mv.leaver().is_none(), "it is no move on the board");
        self.game.check(mv)?;
        Ok(mv.to_string())
    }
}
