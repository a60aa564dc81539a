//! The GTP commands, and the board that they work on.
//!
//! GTP lets either colour move at any time, which is how front ends set up positions. So the session
//! keeps a list of moves and not a `Game`.

use std::time::{Duration, Instant};

use fastrand::Rng;
use hexhall_engine::{Analysis, Board, Position, SwapStage};
use hexhall_rules::internal::{Colour, Point};
use hexhall_rules::{Game, Rules, cells};

use super::clock::Clock;
use super::level_six::LevelSix;
use super::{Args, analysis};
use crate::budget::Allowance;
use crate::hex::{self, Grid, SwapState};
use crate::level::{HexPlayer, Level};

/// Every command, with its arguments.
const COMMANDS: [&str; 22] = [
    "all_legal_moves",
    "boardsize SIZE",
    "clear_board",
    "final_score",
    "genmove COLOUR",
    "hexgui-analyze_commands",
    "hexhall-best-line COLOUR",
    "hexhall-chances COLOUR",
    "hexhall-verdict COLOUR",
    "known_command NAME",
    "list_commands",
    "name",
    "param_game allow_swap 0|1",
    "play COLOUR MOVE",
    "protocol_version",
    "quit",
    "reg_genmove COLOUR",
    "showboard",
    "time_left COLOUR SECONDS STONES",
    "time_settings MAIN_SECONDS PERIOD_SECONDS STONES",
    "undo",
    "version",
];

/// What HexGui's Analyze window offers: the kind of answer, a label, and the command. `%m` is the colour to move.
const ANALYZE_COMMANDS: [&str; 5] = [
    "string/Show Board/showboard",
    "plist/All Legal Moves/all_legal_moves",
    "pspairs/Chances/hexhall-chances %m",
    "var/Best Line/hexhall-best-line %m",
    "string/Verdict/hexhall-verdict %m",
];

/// More than any game needs; passes could otherwise pile up for ever.
const MOST_MOVES: usize = 10_000;

type Answer = Result<String, String>;

pub struct Session {
    level: &'static Level,
    /// Plays level 6, and analyses at every level.
    level_six: LevelSix,
    ponders: bool,
    /// The rival's colour, from a generated move until the board next changes.
    awaited: Option<Colour>,
    swap_rule: bool,
    rng: Rng,
    size: u8,
    moves: Vec<Played>,
    time_settings: Option<Clock>,
    /// By colour.
    clocks: [Option<Clock>; 2],
}

#[derive(Clone, Copy)]
enum Played {
    Stone(Colour, Point),
    SwapPieces,
    /// A `swap-pieces` after which the same colour moves again, as under benzene's twogtp: the board stays.
    SwapOfPlayers,
    /// A pass or a swap of sides: the board stays, but `undo` counts it.
    Nothing,
}

impl Session {
    pub fn new(args: &Args) -> Session {
        Session {
            level: Level::new(args.level),
            level_six: LevelSix::new(args, args.seed.unwrap_or_else(|| fastrand::u64(..))),
            ponders: args.ponder,
            awaited: None,
            swap_rule: args.swap,
            rng: args.seed.map_or_else(Rng::new, Rng::with_seed),
            size: 11,
            moves: Vec::new(),
            time_settings: None,
            clocks: [None; 2],
        }
    }

    /// Calls `wait`, and meanwhile ponders if the rival is to move.
    pub fn while_idle<T>(&mut self, wait: impl FnOnce() -> T) -> T {
        match self.awaited.filter(|_| self.ponders) {
            Some(rival) => self.level_six.ponder_during(&self.position(rival), wait),
            None => wait(),
        }
    }

    /// Carries out one lower-case command.
    pub fn answer(&mut self, words: &[&str]) -> Answer {
        match *words {
            ["protocol_version"] => return Ok("2".into()),
            ["name"] => return Ok("Hexhall".into()),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").into()),
            ["list_commands"] => return Ok(COMMANDS.map(name_of).join("\n")),
            ["known_command", name] => return Ok(usage(name).is_some().to_string()),
            ["hexgui-analyze_commands"] => return Ok(ANALYZE_COMMANDS.join("\n")),
            ["hexhall-best-line", colour] => {
                return Ok(analysis::best_line(&self.analyse(parse_colour(colour)?)));
            }
            ["hexhall-chances", colour] => {
                return Ok(analysis::chances(&self.analyse(parse_colour(colour)?)));
            }
            ["hexhall-verdict", colour] => {
                let colour = parse_colour(colour)?;
                return Ok(analysis::verdict(&self.analyse(colour), colour));
            }
            ["showboard"] => return Ok(self.picture()),
            ["all_legal_moves"] | ["all_legal_moves", _] => return Ok(self.empty_cells()),
            ["final_score"] => return self.final_score(),
            ["genmove", colour] => return self.generate(parse_colour(colour)?),
            ["reg_genmove", colour] => return Ok(self.think(parse_colour(colour)?)),
            ["boardsize", size] => self.resize(size)?,
            ["boardsize", width, height] if width == height => self.resize(width)?,
            ["boardsize", _, _] => return Err("unacceptable size: the board must be square".into()),
            ["clear_board"] => self.clear(),
            ["param_game", "allow_swap", setting @ ("0" | "1")] => self.swap_rule = setting == "1",
            ["play", colour, text] => self.play(parse_colour(colour)?, text)?,
            ["undo"] => {
                self.moves.pop().ok_or("cannot undo")?;
                self.awaited = None;
            }
            ["time_settings", main, period, stones] => {
                self.time_settings =
                    Clock::new(parse_seconds(main)?, parse_seconds(period)?, parse_stones(stones)?);
                self.clocks = [self.time_settings; 2];
            }
            ["time_left", colour, left] => self.correct_clock(parse_colour(colour)?, left, "0")?,
            ["time_left", colour, left, stones] => self.correct_clock(parse_colour(colour)?, left, stones)?,
            ["quit"] => {}
            _ => {
                let usage = words.first().and_then(|name| usage(name)).ok_or("unknown command")?;
                return Err(format!("syntax error: expected {usage}"));
            }
        }
        Ok(String::new())
    }

    fn resize(&mut self, size: &str) -> Result<(), String> {
        let size = size.parse().ok().filter(|&size| Game::new(&Rules::hex(size)).is_ok());
        self.size = size.ok_or("unacceptable size: a board has 1 to 53 cells a side")?;
        self.clear();
        Ok(())
    }

    fn clear(&mut self) {
        self.moves.clear();
        self.awaited = None;
        self.clocks = [self.time_settings; 2];
    }

    /// What a `swap-pieces` meant shows only in the colour that moves next.
    fn settle_swap(&mut self, next: Colour) {
        if let [Played::Stone(first, _), swap @ (Played::SwapPieces | Played::SwapOfPlayers)] =
            &mut self.moves[..]
        {
            *swap = if next == *first { Played::SwapPieces } else { Played::SwapOfPlayers };
        }
    }

    fn correct_clock(&mut self, colour: Colour, left: &str, stones: &str) -> Result<(), String> {
        let clock = &mut self.clocks[colour as usize];
        *clock = Some(Clock::corrected(*clock, parse_seconds(left)?, parse_stones(stones)?));
        Ok(())
    }

    fn play(&mut self, colour: Colour, text: &str) -> Result<(), String> {
        self.settle_swap(colour);
        let played = match text {
            _ if self.moves.len() >= MOST_MOVES => return Err("illegal move: the game is too long".into()),
            "swap" | "swap-pieces" | "swap-sides"
                if self.moves.len() != 1 || self.first_stone().is_none() =>
            {
                return Err("illegal move: only the answer to the first stone may be a swap".into());
            }
            "swap" | "swap-pieces" => Played::SwapPieces,
            "swap-sides" | "pass" => Played::Nothing,
            // HexGui sends no `undo` for these, so counting one would leave the boards a stone apart.
            "resign" | "forfeit" => {
                self.awaited = None;
                return Ok(());
            }
            _ => {
                let cell = cells::hex_cell(text).filter(|&(column, row)| column.max(row) < self.size);
                let (column, row) = cell.ok_or("illegal move: not a cell of this board")?;
                let (point, grid) = (Point { column, row }, self.grid());
                if grid.at(grid.spot(point)).is_some() {
                    return Err(format!("illegal move: {point} is taken"));
                }
                Played::Stone(colour, point)
            }
        };
        self.moves.push(played);
        self.awaited = None;
        Ok(())
    }

    fn generate(&mut self, colour: Colour) -> Answer {
        let start = Instant::now();
        let text = self.think(colour);
        if let Some(clock) = &mut self.clocks[colour as usize] {
            clock.charge(start.elapsed());
        }
        self.play(colour, &text)?;
        self.awaited = Some(colour.rival());
        Ok(text)
    }

    fn think(&mut self, colour: Colour) -> String {
        self.settle_swap(colour);
        let grid = self.grid();
        if grid.winner().is_some() {
            return "resign".into();
        }
        let by_clock = self.clocks[colour as usize].map(|clock| clock.allowance(grid.empty_spots().count()));
        let action = match self.level.hex {
            HexPlayer::Playouts(playouts) => {
                let time = by_clock.map_or(self.level.time, |time| time.min(self.level.time));
                let budget = Allowance::Time(time).budget(playouts);
                hex::act(&grid, colour, self.swap_state(colour), budget, &mut self.rng)
            }
            HexPlayer::Engine => self.level_six.think(&self.position(colour), by_clock).best(),
        };
        action.map_or("resign".into(), analysis::move_text)
    }

    fn analyse(&mut self, colour: Colour) -> Analysis {
        self.level_six.analyse(&self.position(colour))
    }

    fn swap_state(&self, colour: Colour) -> SwapState {
        match self.moves[..] {
            [] if self.swap_rule && colour == Colour::Red => {
                SwapState { may_be_swapped: true, swappable: None }
            }
            [Played::Stone(Colour::Red, first)] if self.swap_rule && colour == Colour::Blue => {
                SwapState { may_be_swapped: false, swappable: Some(first) }
            }
            _ => SwapState::default(),
        }
    }

    fn position(&self, colour: Colour) -> Position {
        let grid = self.grid();
        let swap = match self.swap_state(colour) {
            SwapState { may_be_swapped: true, .. } => SwapStage::Opening,
            SwapState { swappable: Some(_), .. } => SwapStage::Offered,
            _ => SwapStage::Over,
        };
        Position { board: Board::with_stones(self.size, colour, |point| grid.at(grid.spot(point))), swap }
    }

    fn first_stone(&self) -> Option<(Colour, Point)> {
        match self.moves.first() {
            Some(&Played::Stone(colour, point)) => Some((colour, point)),
            _ => None,
        }
    }

    fn grid(&self) -> Grid {
        let mut grid = Grid::new(self.size);
        for &played in &self.moves {
            match (played, self.first_stone()) {
                (Played::Stone(colour, point), _) => grid.put(grid.spot(point), colour),
                (Played::SwapPieces, Some((colour, Point { column, row }))) => {
                    grid = Grid::new(self.size);
                    grid.put(grid.spot(Point { column: row, row: column }), colour.rival());
                }
                _ => {}
            }
        }
        grid
    }

    fn final_score(&self) -> Answer {
        let winner = self.grid().winner().ok_or("cannot score")?;
        Ok(if winner == Colour::Red { "B+" } else { "W+" }.into())
    }

    fn empty_cells(&self) -> String {
        let grid = self.grid();
        grid.empty_spots().map(|spot| grid.point(spot).to_string()).collect::<Vec<_>>().join(" ")
    }

    /// The board in text, with no empty line, as one would end the answer.
    fn picture(&self) -> String {
        let grid = self.grid();
        let mut text = String::from("\n  ");
        for column in 0..self.size {
            text += &format!("{:>4}", cells::hex_name(column, 0).trim_end_matches('1'));
        }
        for point in grid.points() {
            if point.column == 0 {
                text += &format!("\n{:>1$}", point.row + 1, 2 + 2 * usize::from(point.row));
            }
            text += match grid.at(grid.spot(point)) {
                Some(Colour::Red) => "   B",
                Some(Colour::Blue) => "   W",
                None => "   .",
            };
        }
        text
    }
}

fn name_of(usage: &str) -> &str {
    usage.split_once(' ').map_or(usage, |(name, _)| name)
}

fn usage(name: &str) -> Option<&'static str> {
    COMMANDS.into_iter().find(|usage| name_of(usage) == name)
}

/// GTP's black is Hex's Red.
fn parse_colour(word: &str) -> Result<Colour, &'static str> {
    match word {
        "b" | "black" | "red" => Ok(Colour::Red),
        "w" | "white" | "blue" => Ok(Colour::Blue),
        _ => Err("syntax error: the colour is b or w"),
    }
}

fn parse_seconds(word: &str) -> Result<Duration, &'static str> {
    let seconds = word.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("syntax error: a time is a number of seconds, 0 or more")
}

fn parse_stones(word: &str) -> Result<u32, &'static str> {
    word.parse().map_err(|_| "syntax error: stones are a whole number, 0 or more")
}
