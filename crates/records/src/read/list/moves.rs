//! The moves in a list's lines, checked against the numbers and labels beside them.

use hexhall_rules::{Seat, Swap};

use super::header::Header;
use super::line::{self, Kind, Line};
use super::numbering::Numbering;
use super::result::{Stated, Who};
use super::token::{self, Number, Side, Token, Tokens};
use crate::read::annotations::{Annotations, MAIN};
use crate::read::error::quote;
use crate::read::hex::{self, Action, Colour, Draft, Step};
use crate::read::{Fault, text};

const MOST_RESULTS: usize = 10;

pub(super) struct StatedResult<'a> {
    pub stated: Stated<'a>,
    pub text: &'a str,
    pub line: usize,
    pub is_header: bool,
}

#[derive(Default)]
pub(super) struct MoveReader<'a> {
    pub header: Header<'a>,
    pub draft: Draft,
    /// The line of each of the draft's steps.
    pub lines: Vec<usize>,
    pub annotations: Annotations,
    pub results: Vec<StatedResult<'a>>,
    /// The number that waits for its move, and its line.
    pub number: Option<(Number, usize)>,
    /// A size that was stated among the moves, and its line.
    pub size: Option<(&'a str, usize)>,
    /// Whether the second move is a swap that may be of either kind.
    pub swap_kind_is_open: bool,
    numbering: Numbering,
    line: usize,
    /// The colour of the moves up to the next label, number or line, and whether one has come.
    label: Option<(Side, bool)>,
    name: Option<&'a str>,
    /// Whether a word of two cells has come since the last number.
    has_pair: bool,
    variation_begins: bool,
    has_result_below: bool,
}

impl<'a> MoveReader<'a> {
    pub fn new(header: Header<'a>) -> Self {
        Self { header, ..Self::default() }
    }

    pub fn is_numbered(&self) -> bool {
        self.numbering.is_used()
    }

    /// Whether a resignation or a result has followed the moves.
    pub fn is_over(&self) -> bool {
        self.has_result_below
            || self.draft.steps.last().is_some_and(|step| matches!(step.action, Action::Lose(_)))
    }

    /// Reads `text`, which is `line` without its title.
    pub fn read(&mut self, line: &Line<'a>, text: &'a str) -> Result<(), Fault> {
        self.line = line.index;
        for token in Tokens::new(text) {
            self.add(token, line).map_err(|fault| fault.on_line(self.line))?;
        }
        // A bare number at a line's end is more likely a time.
        self.number = self.number.filter(|(number, from)| !number.is_bare || *from < line.index);
        match self.label.take() {
            Some((_, false)) if matches!(line.kind, Kind::Moves(_)) => {
                Err(Fault::at(self.ply(), "a colour at the end of the line has no move"))
            }
            _ => Ok(()),
        }
    }

    fn add(&mut self, token: Token<'a>, line: &Line<'a>) -> Result<(), Fault> {
        let holds_moves = matches!(line.kind, Kind::Moves(_) | Kind::Text);
        match token {
            Token::Number(number) if holds_moves => {
                (self.number, self.has_pair) = (Some((number, self.line)), false);
                self.label = self.label.filter(|(_, has_move)| !has_move);
            }
            Token::Move(action) => self.play(action, false)?,
            Token::Swap => self.play(Action::Swap(Swap::Pieces), true)?,
            Token::Run(word) => self.play_run(word)?,
            Token::Colour(side) => self.label = Some((side, false)),
            Token::Name(name) => self.name = Some(name),
            Token::Result(_) if self.annotations.current() != MAIN => {}
            // After moves, a word too short for a name is more likely a mistyped move.
            Token::Result(stated) if holds_moves && self.names_nobody(stated) => {
                return Err(Fault::at(
                    self.ply(),
                    "the word before the result is no move, and no player's name",
                ));
            }
            Token::Result(stated) => self.add_result(stated, line, false)?,
            Token::Size(size) => self.size = Some((size, self.line)),
            Token::Comment(comment) => self.comment(comment),
            Token::Aside(inside) | Token::Bracketed(inside) => {
                self.add_aside(inside, token != Token::Aside(inside))?
            }
            Token::OpenVariation => {
                self.annotations.open();
                self.variation_begins = true;
            }
            Token::CloseVariation => _ = self.annotations.close(),
            Token::Word(word) => return Err(self.not_a_move(word)),
            Token::Number(_) => {}
        }
        Ok(())
    }

    fn names_nobody(&self, stated: Stated<'_>) -> bool {
        let (Stated::Win { who, .. } | Stated::Loss { who, .. }) = stated else { return false };
        let is_name = |word: &str| word.chars().count() > 2 && !word.contains(char::is_numeric);
        matches!(who, Who::Name(name) if !name.split_whitespace().all(is_name))
            && self.header.seat_of(who).is_none()
    }

    fn add_aside(&mut self, inside: &str, is_only_cells: bool) -> Result<(), Fault> {
        let stands_for_move = self.number.is_some() && line::stray_cells(inside).next().is_some();
        if stands_for_move || (is_only_cells && !self.draft.steps.is_empty() && !self.is_over()) {
            let cause = format!(
                "{} is in parentheses, and may or may not have been played; put a comment in braces",
                quote(inside)
            );
            return Err(Fault::at(self.ply(), cause));
        }
        self.check_no_swap_in(inside)?;
        // Above the moves it is a title.
        if !self.draft.steps.is_empty() {
            self.comment(inside);
        }
        Ok(())
    }

    /// A swap that is only mentioned would be lost, and every stone after it would change colour.
    pub fn check_no_swap_in(&self, remark: &str) -> Result<(), Fault> {
        if self.ply() == 1
            && line::has_word(remark, &["swaps", "swapped"])
            && !line::has_word(remark, &["not"])
        {
            return Err(Fault::at(
                1,
                format!("{} may be a move; write `swap` by itself", quote(remark.trim())),
            ));
        }
        Ok(())
    }

    pub fn comment(&mut self, comment: &str) {
        self.line += comment.matches('\n').count();
        let (clock_ms, comment) = text::split_clock(comment);
        let line = self.annotations.current();
        if let Some(step) = self.draft.steps.last_mut().filter(|_| line == MAIN) {
            step.clock_ms = clock_ms.or(step.clock_ms);
        }
        self.annotations.comment(line, &comment);
    }

    pub fn add_result(&mut self, stated: Stated<'a>, line: &Line<'a>, is_header: bool) -> Result<(), Fault> {
        let is_below = !self.draft.steps.is_empty();
        if !is_below {
            self.results.clear();
        } else if self.results.len() >= MOST_RESULTS {
            return Err(Fault::new(format!("the list has more than {MOST_RESULTS} results")));
        }
        self.has_result_below = is_below;
        self.results.push(StatedResult { stated, text: line.text, line: line.index, is_header });
        Ok(())
    }

    fn play_run(&mut self, word: &str) -> Result<(), Fault> {
        let is_pair = token::cells_of(word).count() == 2;
        if is_pair && (std::mem::replace(&mut self.has_pair, true) || self.header.is_pgn) {
            let advice = "part Hex moves with spaces, or put [Variant \"Chexs\"] above Chexs moves";
            return Err(Fault::at(self.ply(), format!("{} may be one move or two; {advice}", quote(word))));
        }
        token::cells_of(word).filter_map(Action::parse).try_for_each(|action| self.play(action, false))
    }

    fn play(&mut self, action: Action, is_bare_swap: bool) -> Result<(), Fault> {
        if self.annotations.current() != MAIN {
            return self.play_in_variation(&action);
        }
        let ply = self.ply();
        if self.has_result_below {
            return Err(Fault::at(ply, "the list goes on after its result"));
        }
        if let Some((number, line)) = self.number.take() {
            self.numbering.check(number, ply, line)?;
        }
        self.check_name(ply, &action)?;
        let colour = self.colour(ply);
        if ply == 1 && matches!(action, Action::Swap(_)) {
            (self.numbering.has_swap, self.swap_kind_is_open) = (true, is_bare_swap);
        } else if let ([_, swap], Some(colour)) = (&mut self.draft.steps[..], colour)
            && self.swap_kind_is_open
            && !matches!(action, Action::Lose(_))
        {
            // The colour that moves next tells the kind of swap.
            swap.action = Action::Swap(if colour == Colour::Blue { Swap::Sides } else { Swap::Pieces });
            self.swap_kind_is_open = false;
        }
        self.annotations.add_move(MAIN, "");
        self.lines.push(self.line);
        self.draft.push(Step { action, colour, clock_ms: None })
    }

    fn play_in_variation(&mut self, action: &Action) -> Result<(), Fault> {
        let (number, line) = (self.number.take(), self.annotations.current());
        if std::mem::take(&mut self.variation_begins)
            && let Some((number, _)) = number
            && !self.numbering.allows(number, self.annotations.first_ply(line))
        {
            let cause =
                format!("the variation has the number {}, and must replace the move before it", number.value);
            return Err(Fault::new(cause));
        }
        self.annotations.add_move(line, &action.to_string());
        Ok(())
    }

    /// The colour of the next move's stone, if it is labelled.
    fn colour(&mut self, ply: usize) -> Option<Colour> {
        let (side, has_move) = self.label.as_mut()?;
        *has_move = true;
        self.header.has_red |= *side == Side::Red;
        self.header.black_began |= ply == 0 && matches!(side, Side::Black | Side::BlackOrBlue);
        Some(if self.header.seat(*side) == Seat(0) { Colour::Red } else { Colour::Blue })
    }

    fn check_name(&mut self, ply: usize, action: &Action) -> Result<(), Fault> {
        let Some(name) = self.name.take() else { return Ok(()) };
        let seat = ply % 2;
        let is_rival = self.header.labels[1 - seat] == Some(name)
            || self.header.seat_of(Who::Name(name)).is_some_and(|named| named.index() != seat);
        if is_rival || *self.header.labels[seat].get_or_insert(name) != name {
            return Err(Fault::at(ply, format!("{} plays {action} out of turn", quote(name))));
        }
        Ok(())
    }

    /// Checks what only the list's end can show.
    pub fn finish(&self) -> Result<(), Fault> {
        if self.annotations.current() != MAIN {
            return Err(Fault::new("a variation's closing `)` is missing"));
        }
        let plies =
            self.draft.steps.iter().take_while(|step| !matches!(step.action, Action::Lose(_))).count();
        self.lines[..plies].last().map_or(Ok(()), |line| self.numbering.finish(plies, *line))
    }

    fn not_a_move(&self, word: &str) -> Fault {
        let fault = hex::not_a_move(self.ply(), word);
        if self.header.is_pgn {
            fault.advise("and this is not Chexs: it lacks [Variant \"Chexs\"]")
        } else {
            fault
        }
    }

    fn ply(&self) -> usize {
        self.draft.steps.len()
    }
}
