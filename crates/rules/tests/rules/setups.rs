//! Random Chexs setups. They are crowded, so that checks, handovers and contests are common.

use fastrand::Rng;
use hexhall_rules::Piece::{Bishop, King, Knight, Pawn, Queen, Rook};
use hexhall_rules::{ArmyPosition, ChexsPosition, ChexsRules, Game, Rules, Seat, SetupError};

use crate::naive::{At, cells, forward, name, pawn_homes, plus};

pub fn start(setup: &ChexsPosition) -> Result<Game, SetupError> {
    Game::new(&Rules::Chexs(ChexsRules::new(None, Some(setup.clone()))))
}

pub fn random_setup(rng: &mut Rng) -> ChexsPosition {
    let count = rng.usize(2..=6);
    // Everything gathers before one army's pawns, where they can double-step and others can promote.
    let focus = pawn_homes(count, rng.usize(..count))[rng.usize(..8)];
    let mut free = cells(count);
    let spread = rng.i32(2..12);
    let distance = |at: &At| plus(*at, focus, -1).map(i32::abs).into_iter().max().unwrap();
    free.sort_by_cached_key(|at| -distance(at) - rng.i32(0..spread));
    let most = rng.usize(1..8);
    let mut armies: Vec<_> = (0..count).map(|army| random_army(count, army, most, &mut free, rng)).collect();
    // Chance alone would rarely put a pawn where it can capture en passant.
    for army in 0..count {
        let is_landing = |at: &At| Some(name(count, *at)) == armies[army].double_stepped;
        let Some(landing) = cells(count).into_iter().find(is_landing) else { continue };
        let (crossed, taker) = (plus(landing, forward(count, army, 0), -1), rng.usize(..count));
        let post = plus(crossed, forward(count, taker, if rng.bool() { 1 } else { 5 }), -1);
        if let Some(index) = free.iter().position(|&at| at == post) {
            armies[taker].pieces.insert(name(count, free.remove(index)), Pawn);
        }
    }
    let quiet = if rng.u8(..8) == 0 { 50 * rng.u16(2..=count as u16) - 3 } else { 0 };
    ChexsPosition::new(Some(Seat(rng.u8(..count as u8))), quiet, armies)
}

fn random_army(count: usize, army: usize, most: usize, free: &mut Vec<At>, rng: &mut Rng) -> ArmyPosition {
    // The first two keep their own seats, so that there is always a game to play.
    let owner = match rng.u8(..8) {
        0 if army > 1 => None,
        1..=3 if army > 1 => Some(Seat(rng.u8(..count as u8))),
        _ => Some(Seat(army as u8)),
    };
    let mut checked_by: Vec<_> = (0..count as u8).map(Seat).filter(|_| rng.bool()).collect();
    rng.shuffle(&mut checked_by);
    let mut written = ArmyPosition::new(owner, Default::default(), Vec::new(), None, checked_by, rng.bool());
    for home in pawn_homes(count, army) {
        let has_stepped = owner.is_some() && written.double_stepped.is_none() && rng.bool();
        let at = plus(home, forward(count, army, 0), 2 * i32::from(has_stepped));
        if let Some(index) = free.iter().position(|&cell| cell == at).filter(|_| rng.usize(..12) < most - 1) {
            let cell = name(count, free.remove(index));
            written.pieces.insert(cell.clone(), Pawn);
            if has_stepped { written.double_stepped = Some(cell) } else { written.unmoved.push(cell) }
        }
    }
    let others =
        (0..rng.usize(..=most)).map(|_| [Queen, Rook, Bishop, Knight, Pawn, Pawn, Pawn][rng.usize(..7)]);
    for piece in others.chain(owner.map(|_| King)) {
        written.pieces.insert(name(count, free.pop().unwrap()), piece);
    }
    written
}
