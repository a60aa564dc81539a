//! A list's move numbers, checked against its moves.

use super::token::Number;
use crate::read::Fault;

/// A way to number moves.
#[derive(Clone, Copy)]
struct Scheme {
    moves_a_number: usize,
    counts_swap: bool,
}

const SCHEMES: [Scheme; 4] = [
    Scheme { moves_a_number: 2, counts_swap: true },
    Scheme { moves_a_number: 1, counts_swap: true },
    Scheme { moves_a_number: 2, counts_swap: false },
    Scheme { moves_a_number: 1, counts_swap: false },
];

pub(super) struct Numbering {
    /// Those that fit every number so far.
    schemes: Vec<Scheme>,
    /// The first move's number, 0 or 1.
    first: usize,
    last: Option<Seen>,
    /// Whether the last two numbers follow each other, as in a list that numbers every line.
    is_dense: bool,
    pub has_swap: bool,
}

#[derive(Clone, Copy)]
struct Seen {
    value: usize,
    ply: usize,
    line: usize,
}

impl Default for Numbering {
    fn default() -> Self {
        Self { schemes: SCHEMES.into(), first: 1, last: None, is_dense: false, has_swap: false }
    }
}

impl Numbering {
    pub fn is_used(&self) -> bool {
        self.last.is_some()
    }

    /// Checks the number that stands in `line`, before the move at `ply`.
    pub fn check(&mut self, number: Number, ply: usize, line: usize) -> Result<(), Fault> {
        let value = number.value as usize;
        if ply == 0 && (value > 1 || number.resumes) {
            let cause = format!("the list begins at number {value}; are its first moves missing?");
            return Err(Fault::new(cause).on_line(line));
        }
        self.first = if ply == 0 { value } else { self.first };
        let fitting: Vec<_> = self.fitting(number, ply).collect();
        let last = self.last.filter(|last| last.value + 1 == value);
        if fitting.is_empty() {
            return Err(match last {
                Some(last) => wrong_count(last, ply, self.schemes[0]),
                None => Fault::new(format!("the number {value} does not fit: {} before it", count(ply)))
                    .on_line(line),
            });
        }
        (self.schemes, self.is_dense, self.last) = (fitting, last.is_some(), Some(Seen { value, ply, line }));
        Ok(())
    }

    /// Whether a variation with this number can replace the move at `ply`.
    pub fn allows(&self, number: Number, ply: usize) -> bool {
        self.fitting(number, ply).next().is_some()
    }

    /// Checks what follows the last number, in a list of `plies` moves whose last is in `line`.
    pub fn finish(&self, plies: usize, line: usize) -> Result<(), Fault> {
        let Some(last) = self.last.filter(|last| self.is_dense && last.line == line) else { return Ok(()) };
        let most = |scheme: &Scheme| scheme.moves_a_number + usize::from(self.has_swap && last.ply < 2);
        if self.schemes.iter().any(|scheme| plies.saturating_sub(last.ply) <= most(scheme)) {
            return Ok(());
        }
        Err(wrong_count(last, plies, self.schemes[0]))
    }

    fn fitting(&self, number: Number, ply: usize) -> impl Iterator<Item = Scheme> {
        let value = number.value as usize;
        let may_be_reply = number.resumes || self.last.is_some_and(|last| last.value == value);
        self.schemes.iter().copied().filter(move |scheme| {
            let counted = ply - usize::from(self.has_swap && !scheme.counts_swap && ply > 1);
            let begins_group = counted.is_multiple_of(scheme.moves_a_number);
            value == self.first + counted / scheme.moves_a_number
                && if begins_group { !number.resumes || scheme.moves_a_number == 1 } else { may_be_reply }
        })
    }
}

fn wrong_count(number: Seen, next_ply: usize, scheme: Scheme) -> Fault {
    let (value, has, needs) = (number.value, count(next_ply - number.ply), scheme.moves_a_number);
    Fault::new(format!("{has} under the number {value}, where the numbers call for {needs}"))
        .on_line(number.line)
}

fn count(moves: usize) -> String {
    if moves == 1 { "there is 1 move".into() } else { format!("there are {moves} moves") }
}
