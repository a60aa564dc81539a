//! HexWorld and trmph links, which hold a game after their `#`.

use hexhall_rules::{Reason, Swap};

use super::hex::{self, Action, Colour, Draft, Step};
use super::text::{first_line, starts_with};
use super::{Fault, Reading};
use crate::Record;
use crate::opening::mirror;

const HEXWORLD: &str = "hexworld.org/";
const TRMPH: &str = "trmph.com/";
pub(super) const LONGEST_HOST: usize = HEXWORLD.len();

pub(super) fn starts(text: &[u8]) -> bool {
    starts_with(text, HEXWORLD) || starts_with(text, TRMPH)
}

pub(super) fn read(text: &str) -> Reading {
    let end = text.find(|c: char| c.is_whitespace() || "\"'<>()[];|".contains(c)).unwrap_or(text.len());
    let (link, after) = text.split_at(end);
    if let Some(next) = after.trim_start_matches([' ', '\t']).strip_prefix('\n').map(first_line)
        && is_run_of_moves(next.trim())
    {
        let fault = Fault::new("the link seems to go on in the next line; join the lines");
        let rest = after.split_inclusive('\n').skip(1).take_while(|line| is_run_of_moves(line.trim()));
        return (end + first_line(after).len() + rest.map(str::len).sum::<usize>(), Err(fault));
    }
    (end, game(link.trim_end_matches(['.', '!', '?'])))
}

/// What is left over when mail wraps a link.
fn is_run_of_moves(line: &str) -> bool {
    let fits = |part: &str| part.len() <= 3 && part.bytes().all(|byte| byte.is_ascii_alphabetic());
    line.contains(|c: char| c.is_ascii_digit() || c == ':')
        && line.split(|c: char| c.is_ascii_digit() || c == ':').all(fits)
}

fn game(link: &str) -> Result<Record, Fault> {
    let mut link = link.to_owned();
    for (escape, plain) in [("%23", "#"), ("%2C", ","), ("%2c", ","), ("%3A", ":"), ("%3a", ":")] {
        link = link.replace(escape, plain);
    }
    let Some((_, fragment)) = link.split_once('#') else {
        return Err(Fault::new("the link has no game after a `#`, and links are never fetched"));
    };
    let (board, moves) = fragment.split_once(',').unwrap_or((fragment, ""));
    let options = board.find(|c: char| !matches!(c, '0'..='9' | 'x' | 'X')).unwrap_or(board.len());
    if !board.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(Fault::new("a comma must part the link's board size from its moves"));
    }
    let mut draft = Draft::new(hex::size(if options == 0 { board } else { &board[..options] })?);
    // A further comma only marks the move that HexWorld shows first.
    let moves = moves.replace(',', "");
    add_steps(&moves, &mut draft)?;
    if starts_with(&link, TRMPH) {
        respell_trmph_swap(&mut draft.steps);
    } else if moves.contains(":S") && moves.starts_with(|c: char| c.is_ascii_uppercase()) {
        return Err(Fault::at(1, "the link is in capitals, so `:S` could be a swap of pieces or of sides"));
    }
    draft.check()
}

fn add_steps(mut moves: &str, draft: &mut Draft) -> Result<(), Fault> {
    while !moves.is_empty() {
        let (length, step) = step(moves).ok_or_else(|| hex::not_a_move(draft.steps.len(), moves))?;
        draft.push(step)?;
        moves = &moves[length..];
    }
    Ok(())
}

fn step(moves: &str) -> Option<(usize, Step)> {
    Some(match moves.as_bytes() {
        [b':', b's', ..] => (2, Action::Swap(Swap::Pieces).into()),
        [b':', b'S', ..] => (2, Action::Swap(Swap::Sides).into()),
        [b':', b'p' | b'P', ..] => (2, Action::Pass.into()),
        [b':', how @ (b'r' | b'R' | b'f' | b'F'), who @ (b'b' | b'B' | b'w' | b'W'), ..] => {
            let reason = if how.eq_ignore_ascii_case(&b'r') { Reason::Resignation } else { Reason::Forfeit };
            let colour = if who.eq_ignore_ascii_case(&b'b') { Colour::Red } else { Colour::Blue };
            (3, Step { action: Action::Lose(reason), colour: Some(colour), clock_ms: None })
        }
        _ => {
            let row = moves.trim_start_matches(|c: char| c.is_ascii_alphabetic());
            let length = moves.len() - row.trim_start_matches(|c: char| c.is_ascii_digit()).len();
            (length, Action::parse(&moves[..length])?.into())
        }
    })
}

/// trmph writes a swap as the mirrored first cell, twice.
fn respell_trmph_swap(steps: &mut [Step]) {
    if let [first, second, ..] = steps
        && first.action == second.action
        && let Action::Place(cell) = &first.action
        && let Some(played) = mirror(cell)
    {
        first.action = Action::Place(played);
        second.action = Action::Swap(Swap::Pieces);
    }
}
