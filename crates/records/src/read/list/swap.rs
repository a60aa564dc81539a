//! What a list's `swap` means where it does not say.

use hexhall_rules::{Reason, Swap};

use crate::Record;
use crate::read::Fault;
use crate::read::hex::{Action, Draft};

/// How many moves people may go on for before they see that the game is won.
const UNNOTICED_MOVES: usize = 2;

/// Replays a game whose second move is a swap of this kind.
pub(super) fn check_as(mut draft: Draft, kind: Swap) -> Result<Record, Fault> {
    if let Some(second) = draft.steps.get_mut(1) {
        second.action = Action::Swap(kind);
    }
    draft.check()
}

/// It is of pieces, unless only a swap of sides makes the moves legal, or the last one connect.
pub(super) fn check_as_either(mut draft: Draft) -> Result<Record, Fault> {
    match (check_as(draft.clone(), Swap::Pieces), check_as(draft.clone(), Swap::Sides)) {
        (Ok(pieces), _) if connects(&pieces) => Ok(pieces),
        (_, Ok(sides)) if connects(&sides) => Ok(sides),
        (Err(fault), Ok(sides)) if fault.ply().is_some() => Ok(sides),
        (Ok(pieces), Err(fault)) => {
            let Some(ply) = fault.ply().filter(|ply| ply + UNNOTICED_MOVES >= pieces.moves.len()) else {
                return Ok(pieces);
            };
            draft.steps.truncate(ply);
            draft.verdict = None;
            if !check_as(draft, Swap::Sides).is_ok_and(|sides| connects(&sides)) {
                return Ok(pieces);
            }
            let cause = "after a swap of sides the game is won before this move; \
                         remove the move, or write `swap-pieces` for the swap";
            Err(Fault::at(ply, cause))
        }
        (pieces, _) => pieces,
    }
}

fn connects(record: &Record) -> bool {
    record.result.as_ref().is_some_and(|result| result.reason == Reason::Connection)
}
