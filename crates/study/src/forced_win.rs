//! An exhaustive Chexs solver: can a seat gain an army, or win, within a few moves, whatever all its rivals do?

use hexhall_rules::internal::{Board, Step};
use hexhall_rules::{Army, Seat};

/// Each answer is `None` once it has looked at its share of positions.
pub struct Solver {
    seat: Seat,
    armies: usize,
    nodes_left: u64,
}

impl Solver {
    /// Seeks one more army than the seat has on this board.
    pub fn for_army(board: &Board, seat: Seat, nodes: u64) -> Solver {
        Solver { seat, armies: armies(board, seat), nodes_left: nodes }
    }

    /// Seeks only the win of the whole game.
    pub fn for_game(seat: Seat, nodes: u64) -> Solver {
        Solver { seat, armies: usize::MAX, nodes_left: nodes }
    }

    pub fn is_reached(&self, board: &Board) -> bool {
        board.winner() == Some(self.seat) || armies(board, self.seat) > self.armies
    }

    /// Whether the seat needs no more than this many moves of its own.
    pub fn wins(&mut self, board: &Board, moves: u8) -> Option<bool> {
        let is_own_turn = match board.turn() {
            _ if self.is_reached(board) => return Some(true),
            Some(turn) if board.is_in(self.seat) && (turn != self.seat || moves > 0) => turn == self.seat,
            _ => return Some(false),
        };
        for step in steps(board) {
            self.nodes_left = self.nodes_left.checked_sub(1)?;
            if self.wins(&after(board, step), moves - u8::from(is_own_turn))? == is_own_turn {
                return Some(is_own_turn);
            }
        }
        Some(!is_own_turn)
    }

    /// The fewest moves that it needs, if this many are enough.
    pub fn distance(&mut self, board: &Board, most: u8) -> Option<u8> {
        (0..=most).find(|moves| self.wins(board, *moves) == Some(true))
    }

    /// The seat's moves that win within this many, counting themselves.
    pub fn winning_steps(&mut self, board: &Board, moves: u8) -> Option<Vec<Step>> {
        let mut winning = Vec::new();
        for step in steps(board) {
            if self.wins(&after(board, step), moves.checked_sub(1)?)? {
                winning.push(step);
            }
        }
        Some(winning)
    }

    /// The rival's move that puts the end off longest.
    pub fn longest_defence(&mut self, board: &Board, moves: u8) -> Option<Step> {
        steps(board).into_iter().max_by_key(|step| self.distance(&after(board, *step), moves))
    }
}

fn armies(board: &Board, seat: Seat) -> usize {
    (0..board.seats()).filter(|army| board.owner(Army(*army)) == Some(seat)).count()
}

fn steps(board: &Board) -> Vec<Step> {
    let mut steps = Vec::with_capacity(64);
    board.each_legal(|step| steps.push(step));
    steps
}

fn after(board: &Board, step: Step) -> Board {
    let mut next = board.clone();
    next.play(step);
    next
}
