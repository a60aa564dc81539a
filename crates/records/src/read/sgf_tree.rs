//! SGF's syntax: one game tree, as its main line and its variations.
//!
//! General SGF parsers stop at Little Golem's unescaped names, and give up on a whole file for one bad game.

use super::annotations::too_many_variations;
use super::error::quote;
use super::replay::too_long;
use super::text::{find, starts_with};
use super::{Fault, MAX_MOVES, MAX_NESTING, MAX_VARIATIONS};

/// The properties that say something about the game. The rest are passed over.
const KEPT: [&str; 33] = [
    "B", "W", "BL", "WL", "AB", "AW", "AE", "GM", "SZ", "AP", "US", "SO", "KM", "RU", "PB", "PW", "RE", "DT",
    "TM", "OT", "FF", "CA", "EV", "RO", "PC", "GN", "GC", "BR", "WR", "C", "N", "PL", "HV",
];
/// Properties with which only the first node of a game begins.
const OPENERS: [&str; 8] = ["FF[", "GM[", "SZ[", "AP[", "CA[", "EV[", "PB[", "PW["];
/// How far into a game its source is looked for, and how long a Little Golem name can be.
const HEADER: usize = 600;
/// Enough for every move of a game and its variations to have its clocks and a comment.
const MAX_PROPERTIES: usize = 10 * MAX_MOVES;

#[derive(Debug, Clone)]
pub(super) struct Property {
    /// Which node of the tree it is in.
    pub node: usize,
    pub name: &'static str,
    pub value: String,
}

impl Property {
    pub fn is_move(&self) -> bool {
        matches!(self.name, "B" | "W")
    }
}

/// A run of nodes, each the first child of the one before.
#[derive(Debug, Clone, Default)]
pub(super) struct Line {
    /// The index of the line that it leaves.
    pub parent: usize,
    /// How many moves come before it.
    pub ply: usize,
    pub properties: Vec<Property>,
    moves: usize,
}

/// Whether `text`, which begins with a parenthesis, begins a game.
pub(super) fn starts(text: &str) -> bool {
    first_node(text).is_some_and(|node| {
        let rest = node.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        if rest.len() < node.len() {
            rest.trim_start().starts_with('[')
        } else {
            rest.starts_with([';', '('])
        }
    })
}

fn first_node(text: &str) -> Option<&str> {
    Some(text.strip_prefix('(')?.trim_start().strip_prefix(';')?.trim_start())
}

/// Where the next game certainly begins: a header at the start of a line, not quoted in a comment.
pub(super) fn fence(text: &str) -> usize {
    let is_header = |node: &str| {
        OPENERS.iter().any(|opener| starts_with(node, opener))
            && node.bytes().take(80).find(|byte| matches!(byte, b']' | b'\\')) == Some(b']')
    };
    let begins = |at: &usize| {
        text[..*at].trim_end_matches([' ', '\t']).ends_with('\n')
            && first_node(&text[*at..]).is_some_and(is_header)
    };
    text.match_indices('(').map(|(at, _)| at).find(begins).unwrap_or(text.len())
}

/// The length of the game that `text` begins with, and its lines, of which the first is the main line.
pub(super) fn lines(text: &str) -> (usize, Result<Vec<Line>, Fault>) {
    let head = &text.as_bytes()[..text.len().min(HEADER)];
    let raw_names = find(head, "littlegolem.").is_some_and(|at| find(&head[..at], "GM[11]").is_none());
    let mut tree = Tree { rest: text, raw_names, lines: vec![Line::default()], ..Tree::default() };
    tree.walk();
    (text.len() - tree.rest.len(), tree.fault.map_or(Ok(tree.lines), Err))
}

#[derive(Default)]
struct Tree<'a> {
    rest: &'a str,
    raw_names: bool,
    node: usize,
    properties: usize,
    lines: Vec<Line>,
    /// One for each parenthesis that is open.
    open: Vec<Subtree>,
    /// The first fault. The walk goes on after it, to find where the game ends.
    fault: Option<Fault>,
}

#[derive(Clone, Copy)]
struct Subtree {
    line: usize,
    /// The ply at which its children part, once the first has been seen.
    fork: Option<usize>,
}

impl<'a> Tree<'a> {
    fn walk(&mut self) {
        let mut depth = 0;
        loop {
            self.rest = self.rest.trim_start();
            let Some(next) = self.rest.chars().next() else {
                return self.fail(|| Fault::new("the record is cut short: its closing `)` is missing"));
            };
            if next.is_ascii_alphabetic() || next == '[' {
                self.property();
                continue;
            }
            let (here, moves) = (self.rest, self.lines[0].moves);
            self.rest = &here[next.len_utf8()..];
            match next {
                ';' => self.node += 1,
                '(' if depth > MAX_NESTING => {
                    depth += 1;
                    self.fail(|| Fault::new(format!("variations are nested more than {MAX_NESTING} deep")));
                }
                '(' => {
                    depth += 1;
                    self.open_subtree();
                }
                ')' if depth > 1 => {
                    depth -= 1;
                    self.open.truncate(depth);
                }
                ')' if self.rest.trim_start().strip_prefix(';').is_some_and(starts_property) => {
                    self.fail(|| Fault::at(moves, "the record goes on after its closing `)`"));
                }
                ')' => return,
                _ => self.fail(|| Fault::at(moves, format!("{} is not SGF", quote(here)))),
            }
        }
    }

    fn property(&mut self) {
        let (here, moves) = (self.rest, self.lines[0].moves);
        let rest = here.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let written = &here[..here.len() - rest.len()];
        self.rest = rest.trim_start();
        if written.is_empty() || !self.rest.starts_with('[') {
            self.fail(|| Fault::at(moves, format!("{} is not an SGF property", quote(here))));
        }
        // Before version 4 a name could be spelled out, as in `SiZe`, and only its capitals counted.
        let capitals = || written.bytes().filter(u8::is_ascii_uppercase);
        let name =
            KEPT.into_iter().find(|name| name.eq_ignore_ascii_case(written) || capitals().eq(name.bytes()));
        let name = name.filter(|name| name.len() == written.len() || written.len() > 2);
        while let Some(rest) = self.rest.strip_prefix('[') {
            self.rest = rest;
            let raw = self.raw_names && matches!(name, Some("PB" | "PW"));
            let value = raw.then(|| self.raw_value()).flatten().unwrap_or_else(|| self.value());
            self.rest = self.rest.trim_start();
            if let Some(name) = name.filter(|_| self.fault.is_none()) {
                self.keep(Property { node: self.node, name, value });
            }
        }
    }

    fn keep(&mut self, property: Property) {
        // Nodes that follow a closed subtree, with no parenthesis of their own, are one more variation.
        if let Some(Subtree { line, fork: Some(ply) }) = self.open.last().copied() {
            let line = self.branch(line, ply);
            self.open.pop();
            self.open.push(Subtree { line, fork: None });
        }
        let line = &mut self.lines[self.open.last().map_or(0, |subtree| subtree.line)];
        line.moves += usize::from(property.is_move());
        line.properties.push(property);
        self.properties += 1;
        if line.moves > MAX_MOVES {
            self.fail(too_long);
        } else if self.properties > MAX_PROPERTIES {
            self.fail(|| Fault::new(format!("the game has more than {MAX_PROPERTIES} properties")));
        }
    }

    fn open_subtree(&mut self) {
        let line = match self.open.last_mut() {
            None => 0,
            Some(Subtree { line, fork: fork @ None }) => {
                *fork = Some(self.lines[*line].ply + self.lines[*line].moves);
                *line
            }
            Some(&mut Subtree { line, fork: Some(ply) }) => self.branch(line, ply),
        };
        self.open.push(Subtree { line, fork: None });
    }

    fn branch(&mut self, parent: usize, ply: usize) -> usize {
        if self.lines.len() > MAX_VARIATIONS {
            self.fail(too_many_variations);
            return parent;
        }
        self.lines.push(Line { parent, ply, ..Line::default() });
        self.lines.len() - 1
    }

    fn value(&mut self) -> String {
        let mut value = String::new();
        let mut chars = self.rest.chars();
        while let Some(c) = chars.next() {
            match c {
                ']' => break,
                '\\' => value.extend(chars.next().filter(|escaped| *escaped != '\n')),
                _ => value.push(c),
            }
        }
        self.rest = chars.as_str();
        value
    }

    /// Little Golem escapes nothing, so a name ends at the bracket before the next property.
    fn raw_value(&mut self) -> Option<String> {
        let text: &'a str = self.rest;
        let ends = |at: &usize| match &text.as_bytes()[*at..] {
            [b']', after @ ..] => {
                let after = after.trim_ascii_start();
                matches!(after, [b'A'..=b'Z', b'A'..=b'Z', b'[', ..])
                    || ["pw[", "sz[", ";w[", ";b["].iter().any(|next| starts_with(after, next))
            }
            _ => false,
        };
        let end = (0..text.len().min(HEADER)).find(ends)?;
        self.rest = &text[end + 1..];
        Some(text[..end].to_owned())
    }

    fn fail(&mut self, fault: impl FnOnce() -> Fault) {
        self.fault.get_or_insert_with(fault);
    }
}

fn starts_property(text: &str) -> bool {
    text.trim_start().trim_start_matches(|c: char| c.is_ascii_alphabetic()).starts_with('[')
}
