//! Gets a legal move out of an engine, or finds that none can be had.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Context, Result};

use super::hex_engine::HexEngine;
use super::turn::Turn;
use crate::text::report;

pub enum Choice {
    Move(String),
    Resign,
    /// A pass or a swap that the rules forbid, as the start of a sentence.
    Forbidden(String),
}

/// What of the swap rule is left to the engine. One that knows nothing of it would open in the centre and never swap.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct SwapDuties {
    /// Let the engine choose a first stone that the rival may swap
    #[arg(long)]
    engine_opens: bool,
    /// Let the engine decide whether to swap
    #[arg(long)]
    engine_swaps: bool,
}

pub struct Player {
    /// `None` until it is needed, and while it thinks, so that giving up on a search kills it.
    engine: Option<HexEngine>,
    command: Vec<OsString>,
    timeout: Duration,
    duties: SwapDuties,
}

impl Player {
    pub fn new(command: Vec<OsString>, timeout: Duration, duties: SwapDuties) -> Self {
        Self { engine: None, command, timeout, duties }
    }

    /// Another with the same command, and a process of its own.
    pub fn another(&self) -> Self {
        Self::new(self.command.clone(), self.timeout, self.duties)
    }

    /// Starts the engine, and gives what it calls itself.
    pub async fn start(&mut self) -> Result<String> {
        let engine = self.take_engine().await?;
        Ok(self.engine.insert(engine).name.clone())
    }

    /// Fails unless the engine takes a board of this size.
    pub async fn try_size(&mut self, size: u8) -> Result<()> {
        let mut engine = self.take_engine().await?;
        let taken = engine.set_size(size).await?;
        self.engine = Some(engine);
        taken
    }

    /// The engine gets one fresh start a game, which `has_restarted` remembers.
    pub async fn choose(&mut self, turn: &Turn, has_restarted: &mut bool) -> Result<Choice> {
        if let Some(mv) = self.swap_rule_move(turn) {
            return Ok(Choice::Move(mv));
        }
        match self.ask(turn).await {
            Err(error) if !std::mem::replace(has_restarted, true) => {
                report(format!("Restarting the engine, because {error:#}."));
                self.ask(turn).await
            }
            choice => choice,
        }
    }

    pub async fn quit(self) {
        if let Some(engine) = self.engine {
            engine.quit().await;
        }
    }

    /// A fair first move, or the swap of a strong one.
    fn swap_rule_move(&self, turn: &Turn) -> Option<String> {
        if !(turn.may_be_swapped || turn.can_swap) || self.has_swap_duty(turn) {
            return None;
        }
        turn.built_in(1, fastrand::u64(..)).filter(|mv| turn.may_be_swapped || mv == "swap")
    }

    fn has_swap_duty(&self, turn: &Turn) -> bool {
        (turn.may_be_swapped && self.duties.engine_opens) || (turn.can_swap && self.duties.engine_swaps)
    }

    async fn take_engine(&mut self) -> Result<HexEngine> {
        match self.engine.take() {
            Some(engine) => Ok(engine),
            None => HexEngine::start(&self.command, self.timeout).await,
        }
    }

    async fn ask(&mut self, turn: &Turn) -> Result<Choice> {
        let mut engine = self.take_engine().await?;
        engine.set_size(turn.size).await??;
        engine.allow_swap(self.has_swap_duty(turn)).await?;
        let answer = engine.think(turn).await?;
        let word = if matches!(answer.as_str(), "swap-pieces" | "swap-sides") { "swap" } else { &answer };
        let choice = match (word, turn.check(word)) {
            (_, Ok(mv)) => Choice::Move(mv),
            ("resign", _) => Choice::Resign,
            ("swap" | "pass", Err(why)) => {
                Choice::Forbidden(format!("The engine answers `{answer}`, but {why}"))
            }
            (_, Err(why)) => return Err(why).context(format!("the engine's move `{answer}` is illegal")),
        };
        self.engine = Some(engine);
        Ok(choice)
    }
}
