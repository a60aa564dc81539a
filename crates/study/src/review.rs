//! A game's review: one finding for each position, and the marks that follow from them.

use std::time::Duration;

use hexhall_bots::chexs_analysis::Question;
use hexhall_engine::Budget;
use hexhall_rules::{Game, Move};
use serde::{Deserialize, Serialize};

use crate::evaluation;

/// Simulations times cells, so that a position costs about the same on any board.
const HEX_WORK: u64 = 1_500 * 121;
const MOST_SIMULATIONS: u64 = 4_000;
const CHEXS_NODES: u64 = 100_000;

/// What the engine found in one position. It is stored, so nothing here may be renamed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The seat on turn, unless the game is over.
    pub mover: Option<u8>,
    /// Each seat's chance.
    pub win: Vec<f32>,
    /// Whether that is certain.
    pub proven: bool,
    /// The best line.
    pub line: Vec<String>,
    /// The entry of the record that came next.
    pub played: Option<String>,
    /// The mover's chance after that, if the same search gave it.
    pub played_win: Option<f32>,
}

/// How bad a move was.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Mark {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// Searches a position with a fixed amount of work, so that a busy server gives the same review as an idle one.
pub fn examine(game: &Game, played: Option<Move>) -> Finding {
    let cells = u64::from(game.rules().size().unwrap_or(1)).pow(2);
    let hex = evaluation::hex(game, Budget::simulations((HEX_WORK / cells).min(MOST_SIMULATIONS)));
    let question = Question { lines: 1, also: played, nodes: CHEXS_NODES, time: Duration::MAX };
    let (evaluation, played_win) = (hex.map(|hex| (hex, None)))
        .or_else(|| evaluation::chexs(game, question))
        .unwrap_or_else(|| (evaluation::ended(game), None));
    Finding {
        mover: game.turn().map(|seat| seat.0),
        line: evaluation.lines.iter().take(1).flat_map(|line| &line.moves).map(Move::to_string).collect(),
        win: evaluation.win,
        proven: evaluation.proven,
        played: played.map(|mv| mv.to_string()),
        played_win,
    }
}

impl Finding {
    fn proved_winner(&self) -> Option<u8> {
        self.win.iter().position(|win| self.proven && *win == 1.0).map(|seat| seat as u8)
    }

    /// The seat that played on from here. Nobody did if a seat left instead.
    fn player(&self) -> Option<u8> {
        self.mover.filter(|_| self.played.as_ref().is_some_and(|played| !played.contains(':')))
    }
}

/// A seat that moved into a proved win had a proved win before, so that move was a best one.
pub fn carry_proofs_back(findings: &mut [Finding]) {
    for ply in (1..findings.len()).rev() {
        let [before, after] = &mut findings[ply - 1..=ply] else { continue };
        if before.player().is_some() && before.player() == after.proved_winner() && !before.proven {
            (before.win, before.proven, before.played_win) = (after.win.clone(), true, None);
            before.line = before.played.iter().chain(&after.line).cloned().collect();
        }
    }
}

/// The mark of the move between two positions, by how much of its chance the mover gave up.
pub fn mark(before: &Finding, after: &Finding) -> Option<Mark> {
    let seat = usize::from(before.player().filter(|_| before.played.as_ref() != before.line.first())?);
    let left = before.played_win.filter(|_| !after.proven).or(after.win.get(seat).copied())?;
    // Among many seats, everyone's chance is smaller.
    let seats_in = before.win.iter().filter(|win| **win > 0.0).count().max(2);
    match (before.win.get(seat)? - left) * seats_in as f32 / 2.0 {
        0.3.. => Some(Mark::Blunder),
        0.2.. => Some(Mark::Mistake),
        0.1.. => Some(Mark::Inaccuracy),
        _ => None,
    }
}

/// The ply of the move after which the last position's proved winner never again had less than a proved win.
pub fn proved_from(findings: &[Finding]) -> Option<usize> {
    let winner = findings.last()?.proved_winner()?;
    let unproved = findings.iter().rposition(|finding| finding.proved_winner() != Some(winner));
    (findings.len() > 1).then_some(unproved.unwrap_or(0))
}
