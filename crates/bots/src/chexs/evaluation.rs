//! What a position is worth to one seat, without looking ahead.

use hexhall_rules::internal::{Board, Cell};
use hexhall_rules::{Army, Piece, Seat};

/// Hundredths of a pawn.
pub type Score = i32;

/// The score of a win on the spot. Later wins score a little less.
pub const WIN: Score = 1_000_000;
/// Scores beyond this are wins and losses.
pub const DECISIVE: Score = WIN - 1_000;

/// A king counts for the army itself: a life, and the right to win back what the army has lost.
pub fn worth(piece: Piece) -> Score {
    match piece {
        Piece::King => 500,
        Piece::Queen => 1_000,
        Piece::Rook => 560,
        Piece::Knight => 360,
        Piece::Bishop => 300,
        Piece::Pawn => 100,
    }
}

/// The worth of each seat's pieces.
pub fn material(board: &Board) -> [Score; 6] {
    let mut totals = [0; 6];
    for (army, owner) in owned_armies(board) {
        let pieces = board.cells(army).into_iter().filter_map(|cell| board.piece_at(cell));
        totals[owner.index()] += pieces.map(|(_, piece)| worth(piece)).sum::<Score>();
    }
    totals
}

fn owned_armies(board: &Board) -> impl Iterator<Item = (Army, Seat)> {
    (0..board.seats()).map(Army).filter_map(|army| Some((army, board.owner(army)?)))
}

/// Scores positions for one seat during one search.
pub struct Evaluator {
    seat: Seat,
    /// What the rivals' strength is divided by. With several, an even trade helps the bystanders.
    rival_discount: Score,
    /// The king that each army plays against.
    targets: [Army; 6],
    /// The armies whose owners are so far behind, and have so little, that the king is to be hunted down.
    hunted: [bool; 6],
    /// Steps from the rim, by cell.
    centrality: [u8; 256],
    /// Steps to promotion, by army and cell.
    to_promotion: [[u8; 256]; 6],
}

impl Evaluator {
    pub fn new(board: &Board, seat: Seat) -> Evaluator {
        let geometry = board.geometry();
        let mut evaluator = Evaluator {
            seat,
            rival_discount: if board.seats_in().count() > 2 { 2 } else { 1 },
            targets: [Army(0); 6],
            hunted: [false; 6],
            centrality: [0; 256],
            to_promotion: [[0; 256]; 6],
        };
        for cell in geometry.cells() {
            let (q, r) = geometry.axial(cell);
            evaluator.centrality[cell.index()] =
                (geometry.radius() - q.abs().max(r.abs()).max((q + r).abs())) as u8;
        }
        let material = material(board);
        let strongest = material.into_iter().max().unwrap_or(0);
        for (army, owner) in owned_armies(board) {
            let own = material[owner.index()];
            evaluator.hunted[army.index()] = own <= 1_500 && own + 300 <= strongest;
            // A weak neighbour is the likeliest army to win.
            let effort = |&(rival, seat): &(Army, Seat)| {
                material[seat.index()] + 150 * kings_apart(board, army, rival)
            };
            let rivals = owned_armies(board).filter(|&(_, seat)| seat != owner);
            evaluator.targets[army.index()] = rivals.min_by_key(effort).map_or(army, |(rival, _)| rival);
            for cell in geometry.cells() {
                let ahead =
                    std::iter::successors(Some(cell), |&cell| geometry.step(cell, board.forward(army)));
                evaluator.to_promotion[army.index()][cell.index()] = (ahead.count() - 1) as u8;
            }
        }
        evaluator
    }

    /// The seat's strength less its rivals'. An army that changes hands moves from one sum to the other.
    pub fn score(&self, board: &Board) -> Score {
        let (mut own, mut rivals) = (0, 0);
        for (army, owner) in owned_armies(board) {
            *(if owner == self.seat { &mut own } else { &mut rivals }) += self.strength(board, army, owner);
        }
        own - rivals / self.rival_discount
    }

    fn strength(&self, board: &Board, army: Army, owner: Seat) -> Score {
        let target = self.targets[army.index()];
        let quarry = board.king(target).filter(|_| board.owner(target) != Some(owner));
        let width = 2 * Score::from(board.geometry().radius());
        let mut total = 0;
        for cell in board.cells(army) {
            let Some((_, piece)) = board.piece_at(cell) else { continue };
            let central = Score::from(self.centrality[cell.index()]);
            let near =
                quarry.map_or(width / 2, |king| width - Score::from(board.geometry().distance(cell, king)));
            total += worth(piece);
            total += match piece {
                Piece::Pawn => pawn_advance(self.to_promotion[army.index()][cell.index()], width),
                Piece::Knight => 8 * central + 4 * near,
                Piece::Bishop => 5 * central + 2 * near,
                Piece::Rook => 3 * central + 3 * near,
                Piece::Queen => 2 * central + 4 * near,
                Piece::King if self.hunted[army.index()] => {
                    25 * central + 12 * flights(board, cell, owner) - 200
                }
                Piece::King if self.hunted[target.index()] => 12 * near,
                Piece::King => -8 * central,
            };
        }
        total
    }
}

fn kings_apart(board: &Board, one: Army, other: Army) -> Score {
    board
        .king(one)
        .zip(board.king(other))
        .map_or(0, |(one, other)| board.geometry().distance(one, other).into())
}

fn pawn_advance(to_promotion: u8, width: Score) -> Score {
    let nearly_there = [110, 90, 45, 18].get(usize::from(to_promotion)).unwrap_or(&0);
    4 * (width - Score::from(to_promotion)) + nearly_there
}

/// The empty, unattacked cells beside a king.
fn flights(board: &Board, king: Cell, owner: Seat) -> Score {
    let hostile = board.hostile_to(owner);
    let beside = (0..6).filter_map(|direction| board.geometry().step(king, direction));
    beside.filter(|&cell| board.piece_at(cell).is_none() && board.attackers(cell, hostile).is_empty()).count()
        as Score
}
