//! Gets a legal move out of an engine, or finds that none can be had.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Context, Result};

use super::engine::Engine;
use super::report;
use super::turn::Turn;

/// The level of the built-in bot that moves when the engine's pass or swap is not allowed.
const FALLBACK_LEVEL: u8 = 3;

pub enum Choice {
    Move(String),
    Resign,
}

pub struct Player {
    /// `None` while it thinks, so that giving up on a search kills it.
    engine: Option<Engine>,
    command: Vec<OsString>,
    timeout: Duration,
    restarted: bool,
}

impl Player {
    pub fn new(engine: Engine, command: Vec<OsString>, timeout: Duration) -> Self {
        Self { engine: Some(engine), command, timeout, restarted: false }
    }

    /// The engine gets one fresh start a game.
    pub async fn choose(&mut self, turn: &Turn) -> Result<Choice> {
        if let Some(mv) = turn.swap_rule_move() {
            return Ok(Choice::Move(mv));
        }
        match self.ask(turn).await {
            Err(error) if !std::mem::replace(&mut self.restarted, true) => {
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

    async fn ask(&mut self, turn: &Turn) -> Result<Choice> {
        let mut engine = match self.engine.take() {
            Some(engine) => engine,
            None => {
                let mut engine = Engine::start(&self.command, self.timeout).await?;
                engine.set_size(turn.size).await?;
                engine
            }
        };
        let answer = engine.think(turn).await?;
        let word = if matches!(answer.as_str(), "swap-pieces" | "swap-sides") { "swap" } else { &answer };
        let choice = match (word, turn.check(word)) {
            (_, Ok(mv)) => Choice::Move(mv),
            ("resign", _) => Choice::Resign,
            ("swap" | "pass", Err(why)) => {
                report(format!(
                    "The engine answers `{answer}`, but {why}; the built-in bot makes this move."
                ));
                Choice::Move(turn.built_in(FALLBACK_LEVEL).context("there is no move left")?)
            }
            (_, Err(why)) => return Err(why).context(format!("the engine's move `{answer}` is illegal")),
        };
        self.engine = Some(engine);
        Ok(choice)
    }
}
