//! Where one list ends and the next begins. In doubt the two are refused together.

use super::line::{self, Kind, Line, Lines, Moves};
use super::token::Number;
use crate::read::Fault;

/// Words that make a line the title of another game.
const TITLE_WORDS: [&str; 6] = ["game", "vs", "v", "versus", "match", "clear_board"];
/// With no numbers to go by, fewer moves are more likely a part of a game than a whole one.
const SHORTEST_GAME: usize = 3;

pub(super) struct Extent {
    /// From the start of the text, and so with the list's title.
    pub length: usize,
    pub doubt: Option<Fault>,
}

/// The first list. If there is none, the error is the length of the lines.
pub(super) fn find(mut lines: Lines<'_>) -> Result<Extent, usize> {
    let mut list = List::default();
    let mut gap = Gap::default();
    while let Some(line) = lines.next() {
        let Kind::Moves(moves) = &line.kind else {
            list.note(&line, &mut gap);
            continue;
        };
        let number = moves.number.or(gap.number);
        match if list.end > 0 { list.boundary(&gap, moves, number, &lines) } else { Boundary::None } {
            Boundary::None => {}
            Boundary::NewGame => return Ok(Extent { length: list.end, doubt: list.doubt }),
            Boundary::Unclear => _ = list.doubt.get_or_insert_with(|| unclear(line.index)),
        }
        list.counts_from_zero |= list.end == 0 && number.is_some_and(|number| number.value == 0);
        list.paragraph = moves.count + if gap.has_blank { 0 } else { list.paragraph };
        list.count += moves.count;
        (list.end, list.is_over, gap) = (line.end, moves.ends_game, Gap::default());
    }
    if list.end == 0 {
        return Err(lines.position());
    }
    let length =
        if lines.is_at_end() && !gap.has_title { lines.position() } else { list.end.max(gap.may_end) };
    Ok(Extent { length, doubt: list.doubt })
}

fn unclear(line: usize) -> Fault {
    let cause = "these moves could go on from those above, or be another game; \
                 number the moves, or put a title such as `Game 2` between the games";
    Fault::new(cause).on_line(line)
}

enum Boundary {
    None,
    NewGame,
    Unclear,
}

#[derive(Default)]
struct List {
    /// Where its last line ends; 0 until it has a move.
    end: usize,
    count: usize,
    /// The moves since the last blank line.
    paragraph: usize,
    counts_from_zero: bool,
    is_over: bool,
    has_headers_above: bool,
    has_result_above: bool,
    doubt: Option<Fault>,
}

/// The lines since the last that held moves.
#[derive(Default)]
struct Gap {
    has_blank: bool,
    has_text: bool,
    has_text_after_blank: bool,
    /// It names another game, or has a size.
    has_title: bool,
    has_header: bool,
    has_page_break: bool,
    number: Option<Number>,
    /// Where the list above ends, unless the next one follows at once.
    may_end: usize,
    may_be_over: bool,
}

impl List {
    /// Takes in a line without moves, and decides whether it belongs to this list.
    fn note(&mut self, line: &Line<'_>, gap: &mut Gap) {
        let is_result_header = matches!(line.kind, Kind::Header("Result" | "Winner", _));
        if self.end == 0 {
            self.has_headers_above |= matches!(line.kind, Kind::Header(..));
            self.has_result_above |= is_result_header;
            gap.number = if let Kind::Number(number) = line.kind { Some(number) } else { gap.number };
            return;
        }
        let is_directly_below = !gap.has_blank && !gap.has_title;
        gap.has_page_break |= line.text.contains('\x0c');
        match line.kind {
            Kind::Blank => {
                gap.has_blank = true;
                self.end = self.end.max(gap.may_end);
                self.is_over |= gap.may_be_over;
            }
            Kind::Number(number) => gap.number = Some(number),
            Kind::Result | Kind::Header("Result" | "Winner", _) => {
                let heads_next = is_result_header && (self.has_result_above || gap.has_text_after_blank);
                if gap.has_title || heads_next || (gap.has_header && gap.has_blank) {
                    gap.has_header = true;
                } else if is_directly_below {
                    (self.end, self.is_over) = (line.end, true);
                } else {
                    (gap.may_end, gap.may_be_over) = (line.end, true);
                }
            }
            _ if line.size().is_some() => {
                // At the end of the file, a size can only be this list's.
                (gap.has_header, gap.may_end, gap.may_be_over) = (true, 0, false);
            }
            Kind::Header(..) => {
                gap.has_header = true;
                let is_own = is_directly_below && !self.has_headers_above;
                (gap.may_end, gap.may_be_over) = (if is_own { line.end } else { 0 }, false);
            }
            Kind::Text | Kind::Comment if is_title(line) => gap.has_title = true,
            Kind::Text | Kind::Comment => {
                let is_text = matches!(line.kind, Kind::Text);
                gap.has_text |= is_text;
                gap.has_text_after_blank |= is_text && gap.has_blank;
                gap.has_page_break |= is_page_number(line.text);
                if is_directly_below && !gap.has_header {
                    gap.may_end = line.end;
                    if is_text && line::stray_cells(line.text).next().is_some() {
                        self.end = line.end;
                    }
                }
            }
            Kind::Filler | Kind::Moves(_) => {}
        }
    }

    /// What lies between this list and the `moves` below the `gap`. `below` are the lines after those.
    fn boundary(&self, gap: &Gap, moves: &Moves<'_>, number: Option<Number>, below: &Lines<'_>) -> Boundary {
        if self.is_over {
            return Boundary::NewGame;
        }
        if let Some(number) = number {
            let is_reply = number.resumes || (self.count == 1 && moves.is_labelled);
            let is_first = number.value <= u32::from(!self.counts_from_zero);
            return if is_first && !is_reply { Boundary::NewGame } else { Boundary::None };
        }
        if moves.depends_on_above {
            return Boundary::None;
        }
        if gap.has_title
            || gap.has_header
            || moves.size.is_some()
            || line::has_word(moves.title, &TITLE_WORDS)
        {
            return Boundary::NewGame;
        }
        if !gap.has_blank && moves.title.is_empty() {
            return if gap.has_text { Boundary::Unclear } else { Boundary::None };
        }
        let paragraph = paragraph(moves.count, below.clone());
        let is_double_spaced = self.paragraph == 1 && paragraph == 1;
        if is_double_spaced && !gap.has_text && moves.title.is_empty() {
            Boundary::None
        } else if gap.has_page_break || is_double_spaced {
            Boundary::Unclear
        } else if gap.has_text_after_blank || self.count.min(paragraph) >= SHORTEST_GAME {
            Boundary::NewGame
        } else {
            Boundary::Unclear
        }
    }
}

/// How many moves there are up to the next blank line or title, as far as that matters.
fn paragraph(mut count: usize, mut lines: Lines<'_>) -> usize {
    while count < SHORTEST_GAME {
        match lines.next().map(|line| line.kind) {
            Some(Kind::Moves(moves)) if moves.title.is_empty() => count += moves.count,
            Some(Kind::Comment | Kind::Filler) => {}
            _ => break,
        }
    }
    count
}

/// A comment or a sentence may well speak of the game, so there the word must come first.
fn is_title(line: &Line<'_>) -> bool {
    let text = line.text.trim_start_matches(|c: char| !c.is_alphanumeric()).trim_end();
    let first = text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
    let is_numbered = text.ends_with(|c: char| c.is_ascii_digit()) && line::has_word(text, &["game"]);
    TITLE_WORDS.iter().any(|word| first.eq_ignore_ascii_case(word))
        || is_numbered
        || line::has_word(text, &["vs", "versus"])
}

/// Whether a line is no more than `Page 2`, `p. 2 of 3` or `(continued)`.
pub(super) fn is_page_number(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.all(|word| line::has_word(word, &["page", "p", "of", "continued", "cont"]))
}
