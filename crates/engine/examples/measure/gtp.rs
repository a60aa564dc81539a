//! Another program that plays Hex, spoken to in the Go Text Protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use hexhall_engine::{Board, Cell};
use hexhall_rules::internal::Colour;

use crate::Result;

const LONGEST_ANSWER: u64 = 1 << 16;

pub struct Program {
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl Program {
    /// Starts a command, which is split at spaces.
    pub fn start(command: &str) -> Result<Program> {
        let mut words = command.split_whitespace();
        let mut command = Command::new(words.next().ok_or("expected a command after gtp=")?);
        let mut child = command.args(words).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(child.stdout.take().ok_or("the program has no output")?);
        Ok(Program { child, answers })
    }

    pub fn new_game(&mut self, board: &Board) -> Result<()> {
        self.ask(&format!("boardsize {0} {0}", board.size()))?;
        self.ask("clear_board").map(drop)
    }

    pub fn tell(&mut self, board: &Board, cell: Cell) -> Result<()> {
        self.ask(&format!("play {} {}", colour_to_move(board), board.point(cell))).map(drop)
    }

    /// None if it resigns.
    pub fn choose(&mut self, board: &Board) -> Result<Option<Cell>> {
        match self.ask(&format!("genmove {}", colour_to_move(board)))?.as_str() {
            "resign" => Ok(None),
            name => empty_cell_named(board, name).map(Some),
        }
    }

    fn ask(&mut self, command: &str) -> Result<String> {
        writeln!(self.child.stdin.as_mut().ok_or("the program has no input")?, "{command}")?;
        let (mut answer, mut output) = (String::new(), self.answers.by_ref().take(LONGEST_ANSWER));
        while !answer.ends_with("\n\n") && output.read_line(&mut answer)? > 0 {}
        let text = answer.trim().strip_prefix('=').ok_or(format!("`{command}` got: {answer}"))?;
        Ok(text.trim().to_lowercase())
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn colour_to_move(board: &Board) -> &'static str {
    if board.to_move() == Colour::Red { "b" } else { "w" }
}

pub fn empty_cell_named(board: &Board, name: &str) -> Result<Cell> {
    let cell = board.empty_cells().find(|&cell| board.point(cell).to_string() == name);
    Ok(cell.ok_or(format!("not an empty cell: {name}"))?)
}
