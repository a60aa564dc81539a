//! Whether a position would tell a player about a game that they are playing.
//!
//! Positions are compared and not move lists, so that another order of moves, a set-up position, a turned or mirrored
//! Hex board, or a stone more or less is no way round.

use std::collections::BTreeSet;

use hexhall_rules::internal::{self, Colour, Point, View};
use hexhall_rules::{Game, Move, Rules};

/// How far back the positions of a line are compared one by one.
const RECENT: usize = 100;

/// How a position differs from the usual start: its stones, or the pieces that have left or come to a cell.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Changes(BTreeSet<(u8, u8, u8)>);

impl Changes {
    fn of(game: &Game) -> Changes {
        match internal::view(game) {
            View::Hex(hex) => {
                let size = hex.rules().size;
                let points = (0..size).flat_map(|column| (0..size).map(move |row| Point { column, row }));
                let stone =
                    |point: Point| Some((point.column, point.row, (hex.stone(point)? == Colour::Red).into()));
                Changes(points.filter_map(stone).collect())
            }
            View::Chexs(_) => {
                let start = Game::new(&Rules::chexs(game.seats())).map(|start| pieces(&start));
                Changes(pieces(game).symmetric_difference(&start.unwrap_or_default()).copied().collect())
            }
        }
    }

    /// The same Hex position turned half round, and both with the colours exchanged.
    fn images(self, size: Option<u8>) -> Vec<Changes> {
        let Some(last) = size.map(|size| size - 1) else { return vec![self] };
        let turned = Changes(self.0.iter().map(|&(x, y, colour)| (last - x, last - y, colour)).collect());
        let mirrored =
            |of: &Changes| Changes(of.0.iter().map(|&(x, y, colour)| (y, x, 1 - colour)).collect());
        vec![mirrored(&self), mirrored(&turned), turned, self]
    }

    /// Whether `other` has nearly all of these, and no more than `added` of its own.
    fn leads_to(&self, other: &Changes, added: usize) -> bool {
        let missing = (self.0.len() / 4).min(2);
        self.0.difference(&other.0).nth(missing).is_none() && other.0.difference(&self.0).nth(added).is_none()
    }
}

fn pieces(game: &Game) -> BTreeSet<(u8, u8, u8)> {
    let View::Chexs(chexs) = internal::view(game) else { return BTreeSet::new() };
    let piece =
        |cell| chexs.board().piece_at(cell).map(|(army, piece)| (cell.index() as u8, army.0, piece as u8));
    chexs.board().geometry().cells().filter_map(piece).collect()
}

/// Some legal moves from a start.
pub struct Sequence {
    /// The position before them.
    pub start: Game,
    /// The moves.
    pub moves: Vec<Move>,
}

impl Sequence {
    /// The positions after the last `count` moves and the one before them, in order.
    fn positions(&self, count: usize) -> impl Iterator<Item = Changes> {
        let (mut game, first) = (self.start.clone(), self.moves.len().saturating_sub(count));
        let start = (first == 0).then(|| Changes::of(&game));
        let later = self.moves.iter().zip(1..).filter_map(move |(mv, played)| {
            game.play(*mv).ok()?;
            (played >= first).then(|| Changes::of(&game))
        });
        start.into_iter().chain(later)
    }

    fn images_of_end(&self) -> Vec<Changes> {
        self.positions(0).flat_map(|end| end.images(self.start.rules().size())).collect()
    }

    /// Whether it ends in a position that one of these games, which are on the same board, has been in or may soon be.
    pub fn ends_in_any(&self, running: &[Sequence]) -> bool {
        let (ends, asked): (_, Vec<_>) = (self.images_of_end(), self.positions(RECENT).collect());
        running.iter().any(|game| {
            // Every position follows from the start, so a young game reaches less far.
            let reach = 4 + 2 * game.moves.len();
            let is_later = |now: &Changes| {
                let end = &asked[asked.len() - 1];
                end.0.is_subset(&now.0)
                    || now.leads_to(end, 4 + 2 * now.0.len())
                    || asked.iter().rev().take(reach + 1).any(|position| position == now)
            };
            game.images_of_end().iter().any(is_later)
                || game.positions(RECENT).any(|past| ends.contains(&past))
        })
    }

    /// Whether it passes close to where one of these games stands now, once that has left its first move behind.
    pub fn passes_any(&self, running: &[Sequence]) -> bool {
        self.is_recently_near(running, usize::MAX)
    }

    /// The same for its end alone.
    pub fn ends_near_any(&self, running: &[Sequence]) -> bool {
        self.is_recently_near(running, 0)
    }

    fn is_recently_near(&self, running: &[Sequence], moves: usize) -> bool {
        let nows: Vec<_> =
            running.iter().flat_map(Sequence::images_of_end).filter(|now| now.0.len() > 1).collect();
        let is_close =
            |position: Changes| nows.iter().any(|now| now.leads_to(&position, (now.0.len() / 4).min(2)));
        !nows.is_empty() && self.positions(moves).any(is_close)
    }
}
