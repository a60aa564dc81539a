//! The game in a list's lines.

use hexhall_rules::{Reason, Seat, Swap, cells};

use super::extent::is_page_number;
use super::header::{self, Header};
use super::line::{self, Kind, Line, Lines};
use super::moves::MoveReader;
use super::result::{Stated, Who};
use super::swap;
use super::token::{Token, Tokens};
use crate::Record;
use crate::read::error::quote;
use crate::read::hex::{self, Action, Verdict};
use crate::read::tags::Tags;
use crate::read::{Fault, text};

const DEFAULT_SIZE: u8 = 11;

/// `size_in_force` is the last size stated above any list of the file, and is updated.
pub(super) fn read<'a>(
    lines: Lines<'a>,
    tags: Option<Tags<'a>>,
    size_in_force: &mut Option<Result<u8, Fault>>,
) -> Result<Record, Fault> {
    let header = Header { is_pgn: tags.is_some(), tags: tags.unwrap_or_default(), ..Header::default() };
    let mut list = List { moves: MoveReader::new(header), ..List::default() };
    let (mut first_line, mut size_above) = (0, None);
    for line in lines.clone() {
        (first_line, size_above) = (line.index, line.size().or(size_above));
        if matches!(line.kind, Kind::Moves(_)) {
            break;
        }
    }
    *size_in_force = size_above.map(hex::size).or(size_in_force.take());
    let size = list.moves.header.size().map(hex::size).or(size_in_force.clone());
    let game = || {
        list.size = size.transpose()?;
        lines.into_iter().try_for_each(|line| list.add(&line).map_err(|fault| fault.on_line(line.index)))?;
        list.record()
    };
    game().map_err(|fault| fault.on_line(first_line))
}

#[derive(Default)]
struct List<'a> {
    moves: MoveReader<'a>,
    size: Option<u8>,
    has_begun: bool,
    /// Whether a blank line has come since the last move.
    after_blank: bool,
    /// The last text with a cell in it since the last move, and its line.
    stray: Option<(&'a str, usize)>,
}

impl<'a> List<'a> {
    fn add(&mut self, line: &Line<'a>) -> Result<(), Fault> {
        if let Some(size) = line.size().filter(|_| self.has_begun) {
            self.moves.size = Some((size, line.index));
        }
        match line.kind {
            Kind::Blank => {
                self.after_blank = true;
                if !self.has_begun {
                    self.moves.results.retain(|result| result.is_header);
                }
            }
            Kind::Filler => {}
            Kind::Number(number) => self.moves.number = Some((number, line.index)),
            Kind::Header("Result" | "Winner", value) => {
                header::stated(value)
                    .into_iter()
                    .try_for_each(|stated| self.moves.add_result(stated, line, true))?;
            }
            Kind::Header(key, value) => self.moves.header.add(key, value, !self.has_begun),
            Kind::Comment | Kind::Result => self.moves.read(line, line.text)?,
            Kind::Text => self.add_text(line)?,
            Kind::Moves(ref moves) => {
                if moves.number.is_none() && self.moves.number.is_none() && !moves.depends_on_above {
                    self.check_stray_cell(&line.text[moves.title.len()..])?;
                }
                (self.has_begun, self.after_blank, self.stray) = (true, false, None);
                self.moves.read(line, &line.text[moves.title.len()..])?;
            }
        }
        self.take_size()
    }

    /// A size below the first move must be the one above it, if there is any.
    fn take_size(&mut self) -> Result<(), Fault> {
        let Some((written, line)) = self.moves.size.take() else { return Ok(()) };
        let size = hex::size(written)?;
        match *self.size.get_or_insert(size) {
            above if above == size => Ok(()),
            above => Err(Fault::new(format!("the size is {size} here, and {above} above")).on_line(line)),
        }
    }

    fn add_text(&mut self, line: &Line<'a>) -> Result<(), Fault> {
        let is_directly_below = self.has_begun && !self.after_blank && !self.moves.is_over();
        let is_numbered =
            matches!(Tokens::new(line.text).next(), Some(Token::Number(number)) if !number.is_bare);
        if is_directly_below && is_numbered && self.moves.is_numbered() {
            return self.moves.read(line, line.text);
        }
        if line::stray_cells(line.text).any(|cell| self.is_on_board(cell)) {
            self.stray = Some((line.text, line.index));
        }
        self.moves.check_no_swap_in(line.text)?;
        // What stands apart from the moves may be a title or a signature, and is not for publishing.
        if self.has_begun && !self.after_blank && !is_page_number(line.text) && line.size().is_none() {
            self.moves.comment(line.text);
        }
        Ok(())
    }

    /// With no numbers to show otherwise, a cell among words may be a move, if it is in the same case as `moves`.
    fn check_stray_cell(&self, moves: &str) -> Result<(), Fault> {
        let Some((text, line)) = self.stray else { return Ok(()) };
        let is_capital = |cell: &str| cell.starts_with(char::is_uppercase);
        let case = line::stray_cells(moves).next().map(is_capital);
        let may_be_move =
            |cell: &&str| self.is_on_board(cell) && case.is_none_or(|case| case == is_capital(cell));
        let Some(cell) = line::stray_cells(text).find(may_be_move) else { return Ok(()) };
        let cause = format!(
            "{} stands among other words, and may be a move; leave only moves in the line, or begin it with `#`",
            quote(cell)
        );
        Err(Fault::new(cause).on_line(line))
    }

    fn is_on_board(&self, cell: &str) -> bool {
        cells::hex_cell(cell).is_some_and(|(column, row)| column.max(row) < self.size.unwrap_or(DEFAULT_SIZE))
    }

    fn record(mut self) -> Result<Record, Fault> {
        self.moves.header.check()?;
        self.moves.finish()?;
        let mut draft = std::mem::take(&mut self.moves.draft);
        draft.rules.size = self.size.unwrap_or(DEFAULT_SIZE);
        let stated_swap = self.moves.header.swap();
        draft.rules.swap = stated_swap.unwrap_or_default();
        let (verdict, result_line) = self.verdict()?;
        draft.verdict = verdict;
        let checked = match stated_swap {
            Some(Swap::None) if draft.steps.iter().any(|step| matches!(step.action, Action::Swap(_))) => {
                Err(Fault::at(1, "this is a swap, but the lines above say that there is none"))
            }
            _ if !self.moves.swap_kind_is_open => draft.check(),
            Some(kind) => swap::check_as(draft, kind),
            None => swap::check_as_either(draft),
        };
        let mut record = checked.map_err(|fault| self.explain(fault, result_line))?;
        if record.result.is_none() && !self.moves.is_over() {
            self.check_stray_cell("")?;
        }
        let MoveReader { header, mut annotations, .. } = self.moves;
        record.names = header.names().into();
        record.notes.ratings = text::ratings(header.by_seat("Elo"));
        header.tags.describe(&mut record, &mut annotations);
        annotations.add_to(record)
    }

    /// The winner that the results name, and the line that names them. A result whose player is unknown
    /// becomes a comment.
    fn verdict(&mut self) -> Result<(Option<Verdict>, Option<usize>), Fault> {
        let MoveReader { header, results, annotations, .. } = &mut self.moves;
        let tagged = ["Result", "Winner"].into_iter().filter_map(|tag| header.tags.get(tag));
        let tagged = tagged.filter_map(|value| Some((header::stated(value)?, value, None)));
        let (mut verdict, mut place) = (None::<Verdict>, None);
        for (stated, text, line) in tagged.chain(results.iter().map(|it| (it.stated, it.text, Some(it.line))))
        {
            let fault = |cause: &str| line.into_iter().fold(Fault::new(cause), Fault::on_line);
            let (who, seat, reason) = match stated {
                Stated::Win { who, reason } => (who, header.seat_of(who), reason),
                Stated::Loss { who, reason } => (who, header.seat_of(who).map(hex::rival), reason),
                Stated::Draw => return Err(fault("the result is a draw, which Hex does not have")),
            };
            let Some(seat): Option<Seat> = seat else {
                annotations.comment_on_game(text);
                continue;
            };
            let by_seat = !matches!(who, Who::Colour(_));
            let first = verdict.get_or_insert(Verdict { seat, reason, by_seat, source: "the result" });
            if first.seat != seat {
                return Err(fault("this result and the one above name different winners"));
            }
            first.by_seat |= by_seat;
            first.reason = if first.reason == Reason::Unknown { reason } else { first.reason };
            place = line.or(place);
        }
        if let Some(verdict) = verdict.as_mut().filter(|verdict| verdict.reason == Reason::Unknown) {
            verdict.reason = header.tags.termination(annotations);
        }
        Ok((verdict, place))
    }

    /// Places a fault of the replay, and adds its likely cause.
    fn explain(&self, fault: Fault, result_line: Option<usize>) -> Fault {
        let line = fault.ply().map_or(result_line, |ply| self.moves.lines.get(ply).copied());
        let fault = line.into_iter().fold(fault, Fault::on_line);
        match self.size {
            Some(_) => fault,
            None => {
                fault.advise("a list is one game on 11 by 11, unless a line such as `size 13` is above it")
            }
        }
    }
}
