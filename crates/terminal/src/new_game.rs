//! The options of a game to be created.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use hexhall_client::Client;
use hexhall_protocol::{Clock, Invitee, Overtime, Request, Rules, Seat, State, UniqueKeys, Visibility};
use hexhall_rules::{ChexsRules, Game, HexRules, Swap};

use crate::small_file;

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
    /// The most that increments can bring a live clock to, in minutes or with a unit
    #[arg(long, value_name = "TIME", value_parser = cap, requires = "clock")]
    cap: Option<u32>,
    /// Byo-yomi after a live clock's main time, which may be 0: 3x30s
    #[arg(long, value_name = "PERIODSxTIME", value_parser = overtime, requires = "clock")]
    overtime: Option<Overtime>,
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
    /// Keep a seat for the player with this registered name or id; it may be repeated
    #[arg(long, value_name = "PLAYER")]
    invite: Vec<String>,
    /// Start from these moves, such as "c3 d4"
    #[arg(long, value_name = "MOVES")]
    opening: Option<String>,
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

impl NewChexs {
    pub fn rules(&self) -> Result<Option<Rules>> {
        let Some(path) = &self.setup else { return Ok(self.chexs.map(Rules::chexs)) };
        let setup = serde_json::from_str(&small_file::read(path, "Chexs position")?)
            .and_then(|UniqueKeys(json)| serde_json::from_value(json))
            .with_context(|| format!("{} is not a Chexs position", path.display()))?;
        Ok(Some(Rules::Chexs(ChexsRules::new(None, Some(setup)))))
    }
}

impl NewGame {
    pub fn hex(&self) -> Rules {
        Rules::Hex(HexRules::new(self.size, self.swap, self.pass))
    }

    fn time_control(&self) -> Result<Option<Clock>> {
        let has_no_time =
            matches!(self.clock, Some(Clock::Live { initial: 0, .. })) && self.overtime.is_none();
        ensure!(!has_no_time, "a --clock of 0 needs --overtime");
        Ok(self.clock.map(|clock| clock.capped(self.cap).with_overtime(self.overtime)).or(self.per_move))
    }

    /// Asks to be paired on these terms.
    pub async fn seek(&self, client: &mut Client, rules: Rules) -> Result<()> {
        client.seek(rules, self.time_control()?, self.rated).await.context("cannot seek")
    }

    /// The creator in their seat, the invitees in the lowest others, and the rest open.
    fn players(&self, client: &Client, seats: u8) -> Result<Vec<Option<Invitee>>> {
        let own = self.seat.unwrap_or(0);
        ensure!(own < seats, "the seats are numbered from 0 to {}", seats - 1);
        let mut invitees = self.invite.iter().cloned();
        let player =
            |seat| if seat == own { client.player().id.map(|id| id.to_string()) } else { invitees.next() };
        Ok((0..seats).map(player).map(|player| player.map(Invitee::Player)).collect())
    }

    /// Creates the game and seats its bots.
    pub async fn create(&self, client: &mut Client, rules: Rules) -> Result<State> {
        let free = Game::new(&rules)?.seats() - 1;
        ensure!(
            self.bot.len() <= free.into(),
            "--bot names {} bots, but the game has room for {free}",
            self.bot.len()
        );
        ensure!(
            self.invite.len() + self.bot.len() <= free.into(),
            "--invite and --bot name {} players, but the game has room for {free}",
            self.invite.len() + self.bot.len()
        );
        let mut game = hexhall_protocol::NewGame::new(rules);
        game.clock = self.time_control()?;
        game.moves = self.opening.as_deref().map(move_list);
        game.visibility = self.unlisted.then_some(Visibility::Unlisted);
        (game.rated, game.seat, game.shuffle) = (self.rated, self.seat.map(Seat), self.shuffle);
        if !self.invite.is_empty() {
            (game.players, game.seat) = (Some(self.players(client, free + 1)?), None);
        }
        let state = client.arrange(game).await.context("cannot create the game")?;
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

/// Moves with spaces or commas between them.
pub fn move_list(text: &str) -> Vec<String> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|mv| !mv.is_empty()).map(Into::into).collect()
}

fn cap(text: &str) -> Result<u32, &'static str> {
    seconds(text, Some(60)).ok_or("expected whole minutes, or a time with its unit such as 90s")
}

fn overtime(text: &str) -> Result<Overtime, &'static str> {
    let parts = text
        .split_once(['x', 'X', '×'])
        .and_then(|(periods, time)| periods.trim().parse().ok().zip(seconds(time, Some(1))));
    let (periods, seconds) = parts.ok_or("expected how many periods and how long each is, such as 3x30s")?;
    Ok(Overtime::new(periods, seconds))
}

fn swap(text: &str) -> Result<Swap, &'static str> {
    serde_json::from_value(text.to_ascii_lowercase().into()).map_err(|_| "expected pieces, sides or none")
}

fn live_clock(text: &str) -> Result<Clock, &'static str> {
    let (initial, increment) = text.split_once('+').unwrap_or((text, "0"));
    let times = seconds(initial, Some(60)).zip(seconds(increment, Some(1)));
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
        for text in ["", "5+", "+3", "1.5", "5x", "-1", "99999999d"] {
            assert!(live_clock(text).is_err(), "{text}");
        }
        assert_eq!(
            (overtime("3x30"), overtime("1 X 2m")),
            (Ok(Overtime::new(3, 30)), Ok(Overtime::new(1, 120)))
        );
        assert_eq!(per_move("3d"), Ok(Clock::new_correspondence(259_200)));
        assert!(per_move("3").is_err() && per_move("0s").is_err());
    }
}
