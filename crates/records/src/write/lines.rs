//! A game and its variations, arranged for writing.

use std::collections::BTreeMap;

use hexhall_protocol::{Comment, State};

/// The game itself, or one variation.
pub(super) struct Line<'a> {
    pub first_ply: usize,
    pub moves: &'a [String],
    comments: &'a [Comment],
    /// By ply, the indices of the lines that replace that move.
    forks: BTreeMap<usize, Vec<usize>>,
    /// Whether the second move on the way to its end is a swap.
    pub has_swap: bool,
}

/// The game first, and then each variation.
pub(super) fn lines(state: &State) -> Vec<Line<'_>> {
    let mut lines = vec![Line::new(0, &state.moves, &state.comments)];
    for variation in &state.variations {
        let mut line = Line::new(variation.ply as usize, &variation.moves, &variation.comments);
        let index = lines.len();
        if let Some(parent) = lines.get_mut(variation.parent.map_or(0, |parent| parent as usize + 1)) {
            parent.forks.entry(line.first_ply).or_default().push(index);
            line.has_swap |= line.first_ply > 1 && parent.has_swap;
        }
        lines.push(line);
    }
    lines
}

impl<'a> Line<'a> {
    fn new(first_ply: usize, moves: &'a [String], comments: &'a [Comment]) -> Self {
        let has_swap = moves.iter().take(2).any(|mv| mv == "swap");
        Self { first_ply, moves, comments, forks: BTreeMap::new(), has_swap }
    }

    pub fn move_at(&self, ply: usize) -> Option<&'a str> {
        self.moves.get(ply.checked_sub(self.first_ply)?).map(String::as_str)
    }

    pub fn comment_at(&self, ply: usize) -> Option<&'a str> {
        let place = self.comments.binary_search_by_key(&ply, |comment| comment.ply as usize).ok()?;
        Some(&self.comments[place].text)
    }

    pub fn forks_at(&self, ply: usize) -> &[usize] {
        self.forks.get(&ply).map_or(&[], Vec::as_slice)
    }
}
