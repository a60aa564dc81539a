//! A game's comments and variations, as any dialect gives them.

use std::collections::VecDeque;
use std::mem::take;

use hexhall_protocol::{Comment, Variation};
use hexhall_rules::{Game, Move};

use super::error::shorten;
use super::{Fault, MAX_COMMENT_BYTES, MAX_MOVES, MAX_VARIATIONS, text};
use crate::Record;

/// The line of the moves that were played. Variations count on from it.
pub(super) const MAIN: usize = 0;
/// Longer text is no move in either game.
const LONGEST_MOVE: usize = 32;

/// Past a limit it takes nothing more, and [`Annotations::add_to`] names the limit.
pub(super) struct Annotations {
    lines: Vec<Line>,
    on_game: Vec<String>,
    main_moves: usize,
    variation_moves: usize,
    comment_bytes: usize,
    /// The variations whose parenthesis is open.
    open: Vec<usize>,
    over_limit: Option<Fault>,
}

#[derive(Default)]
struct Line {
    parent: usize,
    ply: usize,
    moves: Vec<String>,
    comments: Vec<(usize, String)>,
}

impl Default for Annotations {
    fn default() -> Self {
        Self {
            lines: vec![Line::default()],
            on_game: Vec::new(),
            main_moves: 0,
            variation_moves: 0,
            comment_bytes: 0,
            open: Vec::new(),
            over_limit: None,
        }
    }
}

impl Annotations {
    /// Begins a variation whose first move replaces the move of `parent` at `ply`.
    pub fn branch(&mut self, parent: usize, ply: usize) -> usize {
        if self.lines.len() > MAX_VARIATIONS {
            self.over_limit.get_or_insert_with(too_many_variations);
        } else {
            self.lines.push(Line { parent, ply, ..Line::default() });
        }
        self.lines.len() - 1
    }

    /// Begins a variation as PGN does, in place of the last move.
    pub fn open(&mut self) {
        let parent = self.current();
        let line = self.branch(parent, self.last_ply(parent));
        if self.open.len() <= MAX_VARIATIONS {
            self.open.push(line);
        }
    }

    /// Whether a variation was open.
    pub fn close(&mut self) -> bool {
        self.open.pop().is_some()
    }

    /// The innermost open variation, or else [`MAIN`].
    pub fn current(&self) -> usize {
        self.open.last().copied().unwrap_or(MAIN)
    }

    pub fn add_move(&mut self, line: usize, mv: &str) {
        if line == MAIN {
            self.main_moves += 1;
        } else if self.variation_moves < MAX_MOVES {
            self.variation_moves += 1;
            self.lines[line].moves.push(shorten(mv, LONGEST_MOVE));
        } else {
            self.over_limit.get_or_insert_with(too_many_moves);
        }
    }

    /// Comments on a line's last move. Before any move, that is the game or the variation's first.
    pub fn comment(&mut self, line: usize, text: &str) {
        if line == MAIN && self.main_moves == 0 {
            self.comment_on_game(text);
        } else {
            self.comment_at(line, self.last_ply(line), text);
        }
    }

    pub fn comment_at(&mut self, line: usize, ply: usize, text: &str) {
        let text = self.admit(text);
        self.lines[line].comments.extend(text.map(|text| (ply, text)));
    }

    pub fn comment_on_game(&mut self, text: &str) {
        let text = self.admit(text);
        self.on_game.extend(text);
    }

    fn admit(&mut self, text: &str) -> Option<String> {
        self.comment_bytes += text.trim().len();
        if self.comment_bytes > MAX_COMMENT_BYTES {
            self.over_limit.get_or_insert_with(too_many_comments);
            return None;
        }
        Some(text::comment(text)).filter(|text| !text.is_empty())
    }

    pub fn first_ply(&self, line: usize) -> usize {
        self.lines[line].ply
    }

    fn last_ply(&self, line: usize) -> usize {
        let moves = if line == MAIN { self.main_moves } else { self.lines[line].moves.len() };
        self.lines[line].ply + moves.saturating_sub(1)
    }

    /// Puts them in the record's notes. A variation that cannot be played becomes a comment.
    pub fn add_to(mut self, mut record: Record) -> Result<Record, Fault> {
        if let Some(fault) = self.over_limit {
            return Err(fault);
        }
        let mut playable = vec![MAIN];
        if self.lines.len() > 1 {
            self.lines[MAIN].moves = record.moves.iter().map(|entry| entry.mv.to_string()).collect();
            self.attach_to_moves();
            playable = self.replay(Game::new(&record.rules).map_err(|error| Fault::new(error.to_string()))?);
        }
        let mut places = vec![None; self.lines.len()];
        playable.iter().enumerate().for_each(|(place, line)| places[*line] = Some(place));
        self.demote(&places);

        let notes = &mut record.notes;
        let comments = take(&mut self.lines[MAIN].comments);
        match record.moves.len().checked_sub(1) {
            Some(last) => notes.comments = merge(comments, 0, last),
            None => self.on_game.extend(comments.into_iter().map(|(_, text)| text)),
        }
        notes.info.comment = Some(self.on_game.join("\n")).filter(|comment| !comment.is_empty());
        for line in &playable[1..] {
            let Line { parent, ply, moves, comments } = take(&mut self.lines[*line]);
            let parent = places[parent].and_then(|place| (place as u32).checked_sub(1));
            let comments = merge(comments, ply, ply + moves.len() - 1);
            notes.variations.push(Variation::new(parent, ply as u32, moves, comments));
        }

        // Both have grown a little, and what is accepted must be accepted again when it is exported.
        let comments = notes.comments.iter().chain(notes.variations.iter().flat_map(|line| &line.comments));
        let texts = comments.map(|comment| &comment.text).chain(&notes.info.comment);
        if texts.map(String::len).sum::<usize>() > MAX_COMMENT_BYTES {
            return Err(too_many_comments());
        }
        if notes.variations.iter().map(|line| line.moves.len()).sum::<usize>() > MAX_MOVES {
            return Err(too_many_moves());
        }
        Ok(record)
    }

    /// Makes each variation replace a move, and no other variation's first, as SGF and PGN can both write that.
    fn attach_to_moves(&mut self) {
        for index in 1..self.lines.len() {
            self.climb(index);
            let (line, parent) = (&self.lines[index], &self.lines[self.lines[index].parent]);
            let goes_on = line.ply == parent.ply + parent.moves.len() && !line.moves.is_empty();
            if let Some(last) = parent.moves.last().filter(|_| goes_on).cloned() {
                self.lines[index].moves.insert(0, last);
                self.lines[index].ply -= 1;
                self.climb(index);
            }
        }
    }

    fn climb(&mut self, index: usize) {
        let Line { mut parent, ply, .. } = self.lines[index];
        while parent != MAIN && ply <= self.lines[parent].ply {
            parent = self.lines[parent].parent;
        }
        self.lines[index].parent = parent;
    }

    /// The lines that are legal, parents first and then by ply, with their moves respelled.
    fn replay(&mut self, start: Game) -> Vec<usize> {
        let mut children = vec![Vec::new(); self.lines.len()];
        for (index, line) in self.lines.iter().enumerate().skip(1) {
            children[line.parent].push((line.ply, index));
        }
        let (mut playable, mut queue) = (Vec::new(), VecDeque::from([(MAIN, start)]));
        while let Some((index, mut game)) = queue.pop_front() {
            children[index].sort_unstable();
            let (mut forks, mut starts) = (children[index].iter().peekable(), Vec::new());
            let (line, mut spelled) = (&mut self.lines[index], Vec::new());
            let legal = line.moves.iter().zip(line.ply..).all(|(text, ply)| {
                while let Some((_, child)) = forks.next_if(|(fork, _)| *fork == ply) {
                    starts.push((*child, game.clone()));
                }
                let mv = match (text.starts_with("resign"), game.turn()) {
                    // Some programs resign after the winning move.
                    (true, None) => return true,
                    (true, Some(seat)) if text == "resign" => Some(Move::resign(seat)),
                    _ => game.parse(text).ok(),
                };
                mv.filter(|mv| game.play(*mv).is_ok()).map(|mv| spelled.push(mv.to_string())).is_some()
            });
            if index == MAIN || (legal && !spelled.is_empty()) {
                line.moves = spelled;
                playable.push(index);
                queue.extend(starts);
            }
        }
        playable
    }

    /// Turns each line that has no place into comments on the nearest one that has.
    fn demote(&mut self, places: &[Option<usize>]) {
        let mut hosts = vec![(MAIN, 0); self.lines.len()];
        for index in (1..self.lines.len()).filter(|index| places[*index].is_none()) {
            let Line { parent, ply, moves, comments } = take(&mut self.lines[index]);
            hosts[index] = if places[parent].is_some() { (parent, ply) } else { hosts[parent] };
            let (host, ply) = hosts[index];
            let moves = (!moves.is_empty()).then(|| format!("Unplayable variation: {}", moves.join(" ")));
            let texts = moves.into_iter().chain(comments.into_iter().map(|(_, text)| text));
            self.lines[host].comments.extend(texts.map(|text| (ply, text)));
        }
    }
}

/// One comment for each ply, and none outside `first..=last`, such as on a closing resignation.
fn merge(mut comments: Vec<(usize, String)>, first: usize, last: usize) -> Vec<Comment> {
    comments.sort_by_key(|(ply, _)| *ply);
    let mut merged: Vec<Comment> = Vec::new();
    for (ply, text) in comments {
        let ply = ply.clamp(first, last) as u32;
        match merged.last_mut().filter(|comment| comment.ply == ply) {
            Some(comment) => comment.text.extend(["\n", &text]),
            None => merged.push(Comment::new(ply, text)),
        }
    }
    merged
}

pub(super) fn too_many_variations() -> Fault {
    Fault::new(format!("the game has more than {MAX_VARIATIONS} variations"))
}

fn too_many_moves() -> Fault {
    Fault::new(format!("the game's variations have more than {MAX_MOVES} moves"))
}

fn too_many_comments() -> Fault {
    Fault::new(format!("the game's comments are over {} KiB", MAX_COMMENT_BYTES >> 10))
}
