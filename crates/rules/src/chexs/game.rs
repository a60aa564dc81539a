//! A position with its past.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Board, Step};
use crate::moves::Entry;
use crate::{Army, ChexsPosition, ChexsRules, Move, Piece, Reason, Seat, SetupError};

/// A position draws when it stands this often.
const REPETITIONS: u8 = 3;

/// A game of Chexs.
#[derive(Debug, Clone)]
pub struct ChexsGame {
    board: Board,
    origin: Origin,
    /// How often each position has stood since the last move that can never be undone.
    seen: HashMap<u64, u8>,
}

#[derive(Debug, Clone)]
enum Origin {
    Array,
    /// A setup that spells out the starting array, as stored games do. It is not worth its kilobytes.
    PinnedArray,
    Setup(Arc<ChexsPosition>),
}

impl ChexsGame {
    pub(crate) fn new(rules: &ChexsRules) -> Result<ChexsGame, SetupError> {
        let (board, origin) = match &rules.setup {
            None => (Board::start(rules.players.unwrap_or(2))?, Origin::Array),
            Some(setup) => {
                let board = Board::load(setup)?;
                let is_array = *setup == Board::start(board.seats())?.position();
                (
                    board,
                    if is_array {
                        Origin::PinnedArray
                    } else {
                        Origin::Setup(Arc::new(setup.clone().without_repeats()))
                    },
                )
            }
        };
        if let Some(players) = rules.players.filter(|&players| players != board.seats()) {
            return Err(SetupError(format!(
                "players is {players}, but the setup has {} armies",
                board.seats()
            )));
        }
        let mut game = ChexsGame { board, origin, seen: HashMap::new() };
        game.remember();
        Ok(game)
    }

    /// The position now.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// How often the position with this [`Board::key`] has stood.
    pub fn times_seen(&self, key: u64) -> u8 {
        self.seen.get(&key).copied().unwrap_or(0)
    }

    /// A move on this board as an entry of the record.
    pub fn entry(&self, step: Step) -> Move {
        Move(Entry::Chexs(self.board.geometry.size, step))
    }

    pub(crate) fn rules(&self) -> ChexsRules {
        let players = self.board.seats();
        let setup = match &self.origin {
            Origin::Array => None,
            Origin::PinnedArray => Board::start(players).ok().map(|board| board.position()),
            Origin::Setup(setup) => Some(ChexsPosition::clone(setup)),
        };
        ChexsRules { players: Some(players), setup }
    }

    /// Plays a move that [`Board::admit`] accepts.
    pub(crate) fn play(&mut self, step: Step) {
        // A handover resets `quiet` too, but an army can be won back, so it forgets nothing.
        if self.board.victim(step).is_some() || self.board.pieces(Piece::Pawn).contains(step.from) {
            self.seen.clear();
        }
        self.board.play(step);
        self.remember();
    }

    pub(crate) fn leave(&mut self, seat: Seat, reason: Reason) {
        self.seen.clear();
        self.board.leave(seat, reason);
        self.remember();
    }

    fn remember(&mut self) {
        let times = self.seen.entry(self.board.key()).or_default();
        *times = times.saturating_add(1);
        if *times >= REPETITIONS {
            self.board.draw_by_repetition();
        }
    }

    pub(crate) fn costly(&self) -> Vec<(Move, Vec<Army>)> {
        let mut costly = Vec::new();
        if self.board.mover_is_checked() {
            self.board.each_legal(|step| {
                let lost = self.board.losses(step);
                if !lost.is_empty() {
                    costly.push((self.entry(step), lost));
                }
            });
        }
        costly
    }

    pub(crate) fn perft(&self, depth: u8) -> u64 {
        self.leaves(&self.board, depth, &mut Vec::new())
    }

    /// Counts the last ply without playing it. `line` has the keys of the positions on the way here.
    fn leaves(&self, board: &Board, depth: u8, line: &mut Vec<u64>) -> u64 {
        let mut total = 0;
        if depth <= 1 {
            board.each_legal(|_| total += 1);
            return total;
        }
        board.each_legal(|step| {
            let mut next = board.clone();
            next.play(step);
            let key = next.key();
            line.push(key);
            let times =
                line.iter().filter(|&&earlier| earlier == key).count() + usize::from(self.times_seen(key));
            if times >= REPETITIONS.into() {
                next.draw_by_repetition();
            }
            total += self.leaves(&next, depth - 1, line);
            line.pop();
        });
        total
    }
}
