//! One side of a match.

use std::ffi::OsString;

use anyhow::{Context, Result};
use hexhall_rules::Kind;

use crate::engine::{Choice, Player, SwapDuties, Times, Turn};

#[derive(Clone)]
pub enum Who {
    Level(u8),
    Command(Vec<OsString>),
}

impl Who {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        if let Ok(level) = text.trim().parse::<u64>() {
            let level = level.try_into().unwrap_or(u8::MAX);
            return hexhall_bots::check_level(Kind::Hex, level).map(|()| Self::Level(level));
        }
        // On Windows a backslash is part of a path.
        let text = if cfg!(windows) { text.replace('\\', "\\\\") } else { text.into() };
        let words = shlex::split(&text).ok_or("a quote in the command is not closed")?;
        let words = Some(words).filter(|words| !words.is_empty()).ok_or("expected a level or a command")?;
        Ok(Self::Command(words.into_iter().map(Into::into).collect()))
    }
}

pub struct Entrant {
    pub name: String,
    mind: Mind,
}

enum Mind {
    Level(u8),
    Engine(Box<Player>),
}

impl Entrant {
    pub async fn start(who: Who, size: u8, times: &Times) -> Result<Self> {
        let command = match who {
            Who::Level(level) => {
                return Ok(Self { name: format!("Level {level}"), mind: Mind::Level(level) });
            }
            Who::Command(command) => command,
        };
        let mut player = Player::new(command, times.timeout(), SwapDuties::default());
        let name: String = player.start().await?.chars().take(60).collect();
        player.try_size(size).await?;
        Ok(Self {
            name: if name.is_empty() { "Engine".into() } else { name },
            mind: Mind::Engine(player.into()),
        })
    }

    pub async fn choose(&mut self, turn: Turn, has_restarted: &mut bool, seed: u64) -> Result<Choice> {
        match self.mind {
            Mind::Engine(ref mut player) => player.choose(&turn, has_restarted).await,
            Mind::Level(level) => {
                let mv = tokio::task::spawn_blocking(move || turn.built_in(level, seed)).await?;
                mv.map(Choice::Move).context("there is no move left")
            }
        }
    }

    pub async fn quit(self) {
        if let Mind::Engine(player) = self.mind {
            player.quit().await;
        }
    }
}
