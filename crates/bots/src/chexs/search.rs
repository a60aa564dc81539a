//! Best-reply search (Schadd and Winands, 2011) with alpha-beta pruning and quiescence.
//!
//! The bot's moves alternate with one reply: the most harmful move of any rival, while the others
//! pass. So it sees its own next move two plies on, however many play. With one rival this is
//! ordinary alpha-beta. Scores are for the side to move, and `None` means that the budget ran out.

use std::borrow::Cow;

use hexhall_rules::Seat;
use hexhall_rules::internal::{Board, ChexsGame, Step};

use super::evaluation::{DECISIVE, Evaluator, Score, WIN};
use super::move_order::{self, Choice, History};
use super::transpositions::{Bound, Entry, TranspositionTable};
use crate::budget::Budget;

const DEEPEST: usize = 64;
/// The most plies of captures and escapes after the search proper.
const EXCHANGE_PLIES: u8 = 6;
/// More than a quiet move is expected to change the score.
const QUIET_MARGIN: Score = 150;

pub struct Search<'a> {
    game: &'a ChexsGame,
    seat: Seat,
    evaluator: Evaluator,
    /// What a draw is worth to the bot.
    draw: Score,
    exchange_plies: u8,
    budget: Budget,
    table: TranspositionTable,
    history: History,
    /// The keys of the positions on the way to this one.
    line: Vec<u64>,
}

impl<'a> Search<'a> {
    pub fn new(game: &'a ChexsGame, seat: Seat, sees_exchanges: bool, budget: Budget) -> Search<'a> {
        let evaluator = Evaluator::new(game.board(), seat);
        // Against several rivals the score is rarely near zero, so a draw is set a little below the present.
        let draw =
            if game.board().seats_in().count() > 2 { evaluator.score(game.board()) - 150 } else { -20 };
        let exchange_plies = if sees_exchanges { EXCHANGE_PLIES } else { 0 };
        let table = TranspositionTable::new(budget.work_left());
        Search {
            game,
            seat,
            evaluator,
            draw,
            exchange_plies,
            budget,
            table,
            history: History::new(),
            line: Vec::new(),
        }
    }

    /// The legal moves, likeliest first.
    pub fn first_moves(&self) -> Vec<Step> {
        let mut choices = self.choices(self.game.board(), false);
        choices.sort_by_key(|choice| -choice.priority);
        choices.into_iter().map(|choice| choice.step).collect()
    }

    /// Brings the best move to the front, counting each one's bonus, and gives its score. If the budget
    /// runs out, the front has the best so far.
    pub fn sort(&mut self, moves: &mut [(Step, Score)], depth: u8) -> Option<Score> {
        let board = self.game.board();
        let mut best = -2 * WIN;
        for index in 0..moves.len() {
            let (step, bonus) = moves[index];
            let next = self.after(board, self.seat, step);
            let alpha = if best.abs() < DECISIVE { best - bonus } else { best };
            if index > 0 && self.reply(true, &next, depth - 1, alpha, alpha + 1)? <= alpha {
                continue;
            }
            let score = self.reply(true, &next, depth - 1, alpha, 2 * WIN)?;
            if score > alpha {
                best = if score.abs() < DECISIVE { score + bonus } else { score };
                moves[..=index].rotate_right(1);
            }
        }
        Some(best)
    }

    /// The score for the side to move, one ply and its exchanges on.
    pub fn shallow_score(&mut self) -> Score {
        let board = self.game.board();
        self.search(board, board.key(), 1, -2 * WIN, 2 * WIN).unwrap_or_else(|| self.standing(board))
    }

    /// The best move that the search has found in a later position.
    pub fn remembered_move(&self, board: &Board) -> Option<Step> {
        self.table.get(board.key(), 0)?.best.filter(|step| {
            let mut is_legal = false;
            board.each_legal(|legal| is_legal |= legal == *step);
            is_legal
        })
    }

    /// The score of the position after a move, for the side that moved: the bot's if `own`.
    fn reply(&mut self, own: bool, board: &Board, depth: u8, alpha: Score, beta: Score) -> Option<Score> {
        if let Some(score) = self.verdict(board) {
            return Some(if own { score } else { -score });
        }
        let key = board.key();
        if self.line.contains(&key) || self.game.times_seen(key) > 0 {
            return Some(if own { self.draw } else { -self.draw });
        }
        self.line.push(key);
        let score = if own == self.is_own_turn(board) {
            self.search(board, key, depth, alpha, beta)
        } else {
            self.search(board, key, depth, -beta, -alpha).map(|score| -score)
        };
        self.line.pop();
        score
    }

    fn search(&mut self, board: &Board, key: u64, depth: u8, mut alpha: Score, beta: Score) -> Option<Score> {
        if depth == 0 || self.line.len() >= DEEPEST {
            return self.exchange(board, self.exchange_plies, alpha, beta);
        }
        self.budget.spend().then_some(())?;
        let ply = self.line.len() as Score;
        let known = self.table.get(key, ply);
        if let Some(entry) = known.filter(|entry| entry.settles(depth, alpha, beta)) {
            return Some(entry.score);
        }
        let (own, forced) = (self.is_own_turn(board), self.is_forced(board));
        let standing = self.standing(board);
        let may_prune = !forced && beta - alpha == 1 && beta.abs() < DECISIVE;
        if may_prune && depth <= 3 && standing - QUIET_MARGIN * Score::from(depth) >= beta {
            return Some(standing);
        }
        let mut choices = self.choices(board, false);
        if let Some(choice) =
            choices.iter_mut().find(|choice| Some(choice.step) == known.and_then(|entry| entry.best))
        {
            choice.priority = Score::MAX;
        }
        let mut result = Entry { key, depth, best: None, score: -2 * WIN, bound: Bound::AtMost };
        let mut tried = 0;
        while let Some(choice) = move_order::take_best(&mut choices) {
            let next = self.after(board, choice.seat, choice.step);
            let is_quiet =
                !forced && !choice.is_sound_capture() && next.turn().is_some() && !self.is_forced(&next);
            // An answer to a check costs no depth, so that mates are seen through.
            let rest = if forced && self.line.len() < 2 * usize::from(depth) + 6 { depth } else { depth - 1 };
            let reduction =
                if is_quiet && depth >= 3 { u8::from(tried >= 3) + u8::from(tried >= 12) } else { 0 };
            let mut score = alpha + 1;
            if tried > 0 {
                score = self.reply(own, &next, rest - reduction, alpha, alpha + 1)?;
            }
            if score > alpha && (tried == 0 || reduction > 0 || score < beta) {
                score = self.reply(own, &next, rest, alpha, beta)?;
            }
            tried += 1;
            result.score = result.score.max(score);
            if score > alpha {
                (alpha, result.best, result.bound) = (score, Some(choice.step), Bound::Exactly);
            }
            if score >= beta {
                result.bound = Bound::AtLeast;
                self.history.reward(board, choice.step, depth);
                break;
            }
        }
        self.table.put(result, ply);
        Some(result.score)
    }

    /// Plays out captures and escapes from check, so that no position is judged in mid-exchange.
    fn exchange(&mut self, board: &Board, plies: u8, mut alpha: Score, beta: Score) -> Option<Score> {
        self.budget.spend().then_some(())?;
        let (own, forced) = (self.is_own_turn(board), self.is_forced(board));
        let standing = self.standing(board);
        if plies == 0 || !forced && standing >= beta {
            return Some(standing);
        }
        let mut best = if forced { -2 * WIN } else { standing };
        let mut choices = self.choices(board, !forced);
        while let Some(choice) = move_order::take_best(&mut choices) {
            alpha = alpha.max(best);
            if alpha >= beta {
                break;
            }
            if !forced && standing + choice.gain + QUIET_MARGIN <= alpha {
                best = best.max(standing + choice.gain + QUIET_MARGIN);
                continue;
            }
            let next = self.after(board, choice.seat, choice.step);
            best = best.max(match self.verdict(&next) {
                Some(score) if own => score,
                Some(score) => -score,
                None if own == self.is_own_turn(&next) => self.exchange(&next, plies - 1, alpha, beta)?,
                None => -self.exchange(&next, plies - 1, -beta, -alpha)?,
            });
        }
        Some(best)
    }

    /// The bot's moves on its turn, and otherwise those of all its rivals.
    fn choices(&self, board: &Board, captures_only: bool) -> Vec<Choice> {
        let own = self.is_own_turn(board);
        let mut choices = Vec::with_capacity(if captures_only { 0 } else { 96 });
        for seat in board.seats_in().filter(|&seat| (seat == self.seat) == own) {
            let board = with_turn(board, seat);
            if board.turn() != Some(seat) {
                continue;
            }
            board.each_legal(|step| {
                if captures_only
                    && (move_order::gain(&board, seat, step) == 0 || !own && self.spares_bot(&board, step))
                {
                    return;
                }
                let choice = self.history.rank(&board, seat, step);
                if !captures_only || choice.is_sound_capture() {
                    choices.push(choice);
                }
            });
        }
        choices
    }

    /// Whether a rival's capture takes some other seat's piece.
    fn spares_bot(&self, board: &Board, step: Step) -> bool {
        step.promotion.is_none()
            && board.piece_at(step.to).is_some_and(|(army, _)| board.owner(army) != Some(self.seat))
    }

    /// The position in which the other side replies to this move.
    fn after(&self, board: &Board, seat: Seat, step: Step) -> Board {
        let mut next = with_turn(board, seat).into_owned();
        next.play(step);
        let is_live = |board: &Board| board.turn().is_some() && board.is_in(self.seat);
        if seat != self.seat {
            if is_live(&next) && !self.is_own_turn(&next) {
                next.skip_to(self.seat);
            }
            return next;
        }
        // Mates are judged on the victim's turn. Judge them now, or the reply would always come from
        // some other rival and the bot would never see an army fall.
        for rival in board.seats_in().filter(|&rival| rival != seat) {
            if is_live(&next) && next.turn() != Some(rival) && next.in_danger(rival) {
                next.skip_to(rival);
                // A seat that was mated passes the turn on, and that must not give the bot two moves.
                let other = next.seats_in().find(|&other| other != seat);
                if let Some(other) = other.filter(|_| self.is_own_turn(&next)) {
                    next.skip_to(other);
                }
            }
        }
        next
    }

    /// The bot's score, if the game is over for it.
    fn verdict(&self, board: &Board) -> Option<Score> {
        let win = WIN - self.line.len() as Score;
        match board.turn() {
            _ if !board.is_in(self.seat) => Some(-win),
            Some(_) => None,
            None => Some(if board.winner().is_some() { win } else { self.draw }),
        }
    }

    /// The score for the side to move, without looking ahead.
    pub fn standing(&self, board: &Board) -> Score {
        let score = self.evaluator.score(board);
        if self.is_own_turn(board) { score } else { -score }
    }

    fn is_own_turn(&self, board: &Board) -> bool {
        board.turn() == Some(self.seat)
    }

    /// Whether the side to move must answer a check. Several rivals never must: another can reply.
    fn is_forced(&self, board: &Board) -> bool {
        board
            .turn()
            .is_some_and(|seat| board.in_danger(seat) && (seat == self.seat || board.seats_in().count() == 2))
    }
}

fn with_turn(board: &Board, seat: Seat) -> Cow<'_, Board> {
    let mut board = Cow::Borrowed(board);
    if board.turn() != Some(seat) {
        board.to_mut().skip_to(seat);
    }
    board
}
