//! A Hex engine, told only what every engine understands: a size, stones, and whose turn it is.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use super::coordinates::Coordinates;
use super::gtp::Gtp;
use super::turn::{Stone, Turn};

/// What MoHex may add to a time limit.
const MOHEX_OVERRUN: Duration = Duration::from_secs(1);

pub struct HexEngine {
    gtp: Gtp,
    pub name: String,
    timeout: Duration,
    coordinates: Coordinates,
    size: Option<u8>,
    allows_swap: bool,
    /// What the engine has on its board; `None` when that is in doubt.
    stones: Option<Vec<Stone>>,
}

impl HexEngine {
    pub async fn start(command: &[OsString], timeout: Duration) -> Result<Self> {
        let mut gtp = Gtp::start(command)?;
        let name = gtp.ask("name", timeout).await?.unwrap_or_default();
        // MoHex would otherwise offer to swap whenever the board has one stone. Others reject this.
        let _rejected = gtp.ask("param_game allow_swap 0", timeout).await?;
        Ok(Self {
            gtp,
            name,
            timeout,
            coordinates: Coordinates::Hex,
            size: None,
            allows_swap: false,
            stones: None,
        })
    }

    /// Whether the swap rule bears on the next move, for an engine that has a switch for it.
    pub async fn allow_swap(&mut self, allows: bool) -> Result<()> {
        if std::mem::replace(&mut self.allows_swap, allows) != allows {
            let command = format!("param_game allow_swap {}", u8::from(allows));
            let _rejected = self.gtp.ask(&command, self.timeout).await?;
        }
        Ok(())
    }

    /// After the inner error, which is the engine's refusal, it is still of use.
    pub async fn set_size(&mut self, size: u8) -> Result<Result<()>> {
        if self.size == Some(size) {
            return Ok(Ok(()));
        }
        (self.size, self.stones) = (None, None);
        if let Err(why) = self.gtp.ask(&format!("boardsize {size}"), self.timeout).await? {
            return Ok(Err(anyhow!("the engine cannot play on {size} by {size}: {why}")));
        }
        // KataGo's forks for Hex differ in their coordinates, and on a Go board `a1` is no cell.
        if self.name.to_ascii_lowercase().starts_with("kata") {
            let has_a1 = self.gtp.ask("play b a1", self.timeout).await?.is_ok();
            self.coordinates = if has_a1 { Coordinates::Hex } else { Coordinates::OnGoBoard(size) };
        }
        self.size = Some(size);
        Ok(Ok(()))
    }

    /// The engine's answer to `genmove`, in lower case.
    pub async fn think(&mut self, turn: &Turn) -> Result<String> {
        self.show(&turn.stones).await?;
        self.limit_time(turn).await?;
        let command = format!("genmove {}", turn.colour);
        let answer = self.gtp.tell(&command, turn.budget.saturating_add(self.timeout)).await?;
        let answer = answer.to_ascii_lowercase();
        // Engines disagree on what a swap or a pass does to the board.
        let Some(cell) = self.coordinates.to_hexhall(&answer) else {
            ensure!(hexhall_rules::cells::hex_cell(&answer).is_none(), "the engine's `{answer}` is no cell");
            return Ok(answer);
        };
        self.stones = Some([&turn.stones[..], &[(turn.colour, cell.clone())]].concat());
        Ok(cell)
    }

    pub async fn quit(self) {
        self.gtp.quit().await;
    }

    /// Adds the new stones or, after a swap or a takeback, lays them all again.
    async fn show(&mut self, stones: &[Stone]) -> Result<()> {
        let known = self.stones.take().filter(|known| stones.starts_with(known));
        if known.is_none() {
            self.gtp.tell("clear_board", self.timeout).await?;
        }
        for (colour, cell) in &stones[known.map_or(0, |known| known.len())..] {
            let cell = self.coordinates.to_engine(cell);
            self.gtp.tell(&format!("play {colour} {cell}"), self.timeout).await?;
        }
        Ok(())
    }

    /// An engine that rejects both ways keeps its own pace.
    async fn limit_time(&mut self, turn: &Turn) -> Result<()> {
        // GTP counts whole seconds. With less for a move, the engine has to share out the clock itself.
        let (settings, left) = match (turn.budget.as_secs(), turn.time_left.map(|left| left.as_secs().max(1)))
        {
            (0, Some(left)) => (format!("{left} 0 0"), format!("{left} 0")),
            (seconds, _) => (format!("0 {seconds} 1"), format!("{seconds} 1")),
        };
        let next = match self.gtp.ask(&format!("time_settings {settings}"), self.timeout).await? {
            Ok(_) => format!("time_left {} {left}", turn.colour),
            Err(_) => {
                let limit =
                    turn.budget.saturating_sub(turn.time_left.map_or(Duration::ZERO, |_| MOHEX_OVERRUN));
                format!("param_mohex max_time {:.1}", limit.as_secs_f64().max(0.1))
            }
        };
        self.gtp.ask(&next, self.timeout).await.map(drop)
    }
}
