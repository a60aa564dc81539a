//! The options of a game to be created.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use hexhall_client::Client;
use hexhall_protocol::{Clock, Request, Rules, Seat, State, UniqueKeys, Visibility};
use hexhall_rules::{ChexsRules, Game, HexRules, Swap};

#[derive(clap::Args)]
#[command(next_help_heading = "A new game")]
pub struct NewGame {
    /// Cells a side of the Hex board, from 1 to 53
    #[arg(long, default_value_t = 11)]
    size: u8,
    /// What a swap exchanges in Hex: pieces, sides or none
    #[arg(long, value_name = "RULE", default_value = "pieces", value_parser = swap)]
    swap: Swap,
    /// Allow passing in Hex
    #[arg(long)]
    pass: bool,
    /// A live clock, as minutes+seconds or with units: 5+3, 90s+1s, 1h
    #[arg(long, value_name = "TIME+INCREMENT", value_parser = live_clock)]
    clock: Option<Clock>,
    /// A correspondence clock: 30s, 12h, 3d
    #[arg(long, value_name = "TIME", value_parser = per_move, conflicts_with = "clock")]
    per_move: Option<Clock>,
    /// Keep the game out of other people's lists
    #[arg(long)]
    unlisted: bool,
    /// Let the result change ratings
    #[arg(long)]
    rated: bool,
    /// The seat to take; seat 0 moves first
    #[arg(long)]
    seat: Option<u8>,
    /// Deal the seats at random at the start
    #[arg(long, conflicts_with = "seat")]
    shuffle: bool,
    /// Seat a built-in bot of level 1 to 5, or 6 in Hex; a list such as 1,3 seats several
    #[arg(long, value_name = "LEVEL", value_delimiter = ',', value_parser = clap::value_parser!(u8).range(1..=6))]
    bot: Vec<u8>,
}

#[derive(clap::Args)]
#[group(conflicts_with_all = ["game", "size", "swap", "pass"], multiple = false)]
pub struct NewChexs {
    /// Play Chexs, with 2 to 6 players
    #[arg(long, value_name = "PLAYERS")]
    chexs: Option<u8>,
    /// Play Chexs from the position in this JSON file
    #[arg(long, value_name = "FILE")]
    setup: Option<PathBuf>,
}

const LARGEST_SETUP: u64 = 1 << 20;

impl NewChexs {
    pub fn rules(&self) -> Result<Option<Rules>> {
        let Some(path) = &self.setup else { return Ok(self.chexs.map(Rules::chexs)) };
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(LARGEST_SETUP + 1).read_to_end(&mut bytes));
        let length = read.with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(
            length as u64 <= LARGEST_SETUP,
            "{} is over 1 MiB, which no Chexs position is",
            path.display()
        );
        let setup = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)
            .and_then(|UniqueKeys(json)| serde_json::from_value(json))
            .with_context(|| format!("{} is not a Chexs position", path.display()))?;
        Ok(Some(Rules::Chexs(ChexsRules::new(None, Some(setup)))))
    }
}

impl NewGame {
    pub fn hex(&self) -> Rules {
        Rules::Hex(HexRules::new(self.size, self.swap, self.pass))
    }

    /// Creates the game and seats its bots.
    pub async fn create(&self, client: &mut Client, rules: Rules) -> Result<State> {
        let free = Game::new(&rules)?.seats() - 1;
        ensure!(
            self.bot.len() <= free.into(),
            "--bot names {} bots, but the game has room for {free}",
            self.bot.len()
        );
        let mut game = hexhall_protocol::NewGame::new(rules);
        game.clock = self.clock.or(self.per_move);
        game.visibility = self.unlisted.then_some(Visibility::Unlisted);
        (game.rated, game.seat, game.shuffle) = (self.rated, self.seat.map(Seat), self.shuffle);
        let state = client.follow(Request::Create(game)).await.context("cannot create the game")?;
        for level in &self.bot {
            if let Err(error) = client.request(Request::new_add_bot(None, Some(*level), None)).await {
                // Nobody would ever come back to this game.
                let _ = client.request(Request::new_leave(None)).await;
                return Err(error).context("cannot seat the bot");
            }
        }
        Ok(state)
    }
}

fn swap(text: &str) -> Result<Swap, &'static str> {
    serde_json::from_value(text.to_ascii_lowercase().into()).map_err(|_| "expected pieces, sides or none")
}

fn live_clock(text: &str) -> Result<Clock, &'static str> {
    let (initial, increment) = text.split_once('+').unwrap_or((text, "0"));
    let times = seconds(initial, Some(60)).filter(|initial| *initial > 0).zip(seconds(increment, Some(1)));
    let (initial, increment) =
        times.ok_or("expected whole minutes+seconds such as 5+3, or units as in 90s+1s")?;
    Ok(Clock::new_live(initial, increment))
}

fn per_move(text: &str) -> Result<Clock, &'static str> {
    let per_move = seconds(text, None).filter(|time| *time > 0);
    Ok(Clock::new_correspondence(per_move.ok_or("expected a time with its unit: 30s, 5m, 12h or 3d")?))
}

/// A time such as `90s`. A bare number counts in `bare` seconds, where that is allowed.
fn seconds(text: &str, bare: Option<u32>) -> Option<u32> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let unit = match unit {
        "" => bare?,
        "s" => 1,
        "m" => 60,
        "h" => 3600,
        "d" => 86_400,
        _ => return None,
    };
    number.parse::<u32>().ok()?.checked_mul(unit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clocks_read_as_players_write_them() {
        for (text, initial, increment) in
            [("5+3", 300, 3), ("90s+1s", 90, 1), ("1H", 3600, 0), ("10 + 1m", 600, 60)]
        {
            assert_eq!(live_clock(text), Ok(Clock::new_live(initial, increment)));
        }
        for text in ["", "0", "5+", "+3", "1.5", "5x", "-1", "99999999d"] {
            assert!(live_clock(text).is_err(), "{text}");
        }
        assert_eq!(per_move("3d"), Ok(Clock::new_correspondence(259_200)));
        assert!(per_move("3").is_err() && per_move("0s").is_err());
    }
}
