//! A plain list of Hex moves, such as `1. a3 2. swap 3. d2`.

use super::hex::{self, Action, Draft};
use super::{Fault, Reading, first_mark};

const DEFAULT_SIZE: u8 = 11;

/// Whether a line is moves rather than a title. In doubt it is moves, so that a slip is reported.
pub(super) fn starts(line: &str) -> bool {
    let like_a_move = |word: &str| {
        Action::parse(word).is_some()
            || (word.len() <= 4 && word.contains(char::is_alphabetic) && word.contains(char::is_numeric))
    };
    if is_comment(line) || size_in(line).is_some_and(|size| words(line).all(|word| word == size)) {
        return false;
    }
    let mut words = words(line).filter(|word| size_in(word).is_none()).map(like_a_move).peekable();
    let first = words.peek() == Some(&true);
    let (moves, all) = words.fold((0, 0), |(moves, all), is_move| (moves + usize::from(is_move), all + 1));
    first || (moves > 0 && 2 * moves >= all)
}

/// Reads the list that `text` begins with. Its first line or the `title` above it may give the board's
/// size, which then stays `in_force` for the lists below.
pub(super) fn read(title: &str, text: &str, in_force: &mut Option<Result<u8, Fault>>) -> Reading {
    let (list, _) = text.split_at(length(text));
    let first_line = list.lines().next().unwrap_or_default();
    let size = size_in(first_line).or_else(|| title.lines().rev().find_map(size_in));
    *in_force = size.map(hex::size).or(in_force.take());
    let game = || {
        let mut draft = Draft::new(in_force.clone().unwrap_or(Ok(DEFAULT_SIZE))?);
        let words = list.lines().filter(|line| !is_comment(line)).flat_map(words);
        for word in words.filter(|word| size.is_none_or(|size| *word != size && !names_size(word))) {
            let action = Action::parse(word).ok_or_else(|| hex::not_a_move(draft.steps.len(), word))?;
            draft.push(action)?;
        }
        draft.check().map_err(|fault: Fault| match in_force {
            Some(_) => fault,
            None => {
                fault.advise("a list is one game on 11 by 11, unless a line such as `size 13` is above it")
            }
        })
    };
    (list.len(), game())
}

/// A list ends at another record, after a resignation, at a size, where the numbers start again, or at
/// a title after a blank line.
fn length(text: &str) -> usize {
    let (mut length, mut after_blank) = (0, false);
    while length < text.len() {
        let (line_length, mark) = first_mark(&text[length..]);
        let line = &text[length..][..line_length];
        let blank = line.trim().is_empty();
        let restarts = line.split(is_separator).find(|word| !word.is_empty()).is_some_and(|word| {
            word.strip_prefix('1').is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', ')', ':']))
        });
        let titled = after_blank && !is_comment(line) && !starts(line) && words(line).next().is_some();
        if length > 0 && (mark.is_some() || restarts || titled || size_in(line).is_some()) {
            break;
        }
        length += line_length;
        after_blank = blank;
        if !is_comment(line) && matches!(words(line).last().and_then(Action::parse), Some(Action::Lose(_))) {
            break;
        }
    }
    length
}

/// The words of a line, without move numbers and punctuation.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator)
        .map(|word| {
            let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
            let numbered = rest.is_empty() || rest.starts_with(['.', ')', ':']);
            if numbered { rest.trim_start_matches(['.', ')', ':']) } else { word }.trim_end_matches('.')
        })
        .filter(|word| word.contains(char::is_alphanumeric))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '[' | ']')
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

fn names_size(word: &str) -> bool {
    ["size", "boardsize"].iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// The size in `size 13`, `13x13` or `13 by 13`.
fn size_in(line: &str) -> Option<&str> {
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let mut before = ["", ""];
    for word in line.split(|c: char| !c.is_alphanumeric() && c != '×').filter(|word| !word.is_empty()) {
        let spaced = before[0] == word && matches!(before[1], "by" | "x" | "×");
        let joined = word.split_once(['x', 'X', '×']).is_some_and(|(a, b)| is_number(a) && is_number(b));
        if joined || (is_number(word) && (names_size(before[1]) || spaced)) {
            return Some(word);
        }
        before = [before[1], word];
    }
    None
}
