//! What pairing needs to know of the rounds so far.

use std::collections::HashMap;

use crate::state::Tournament;

/// The lists are by entrant.
pub(super) struct History {
    meetings: HashMap<(usize, usize), u32>,
    pub points: Vec<u32>,
    pub byes: Vec<u32>,
    /// How often they have had each seat.
    pub seats: Vec<[u32; 6]>,
    /// Their last table.
    pub last: Vec<Vec<usize>>,
}

impl History {
    pub fn of(tournament: &Tournament) -> Self {
        let count = tournament.entrants.len();
        let (byes, seats, last) = (vec![0; count], vec![[0; 6]; count], vec![Vec::new(); count]);
        let mut history = Self { meetings: HashMap::new(), points: tournament.points(), byes, seats, last };
        for table in &tournament.tables {
            if let [entrant] = table.entrants[..] {
                history.byes[entrant] += 1;
                continue;
            }
            for (seat, &entrant) in table.entrants.iter().enumerate() {
                history.last[entrant].clone_from(&table.entrants);
                for &rival in &table.entrants[..seat] {
                    *history.meetings.entry((entrant.min(rival), entrant.max(rival))).or_default() += 1;
                }
            }
        }
        for pairing in &tournament.pairings {
            pairing.seats.iter().zip(0..6).for_each(|(entrant, seat)| history.seats[*entrant][seat] += 1);
        }
        history
    }

    pub fn meetings(&self, one: usize, other: usize) -> u32 {
        self.meetings.get(&(one.min(other), one.max(other))).copied().unwrap_or(0)
    }

    pub fn have_all_met(&self, entrants: &[usize]) -> bool {
        entrants
            .iter()
            .enumerate()
            .all(|(index, one)| entrants[..index].iter().all(|other| self.meetings(*one, *other) > 0))
    }

    /// How much more often they have moved first than second.
    pub fn balance(&self, entrant: usize) -> i32 {
        self.seats[entrant][0].cast_signed() - self.seats[entrant][1].cast_signed()
    }

    /// Above 0 if they should move second next, and below if first. The last game counts less than the balance.
    pub fn lean(&self, entrant: usize) -> i32 {
        let last = self.last[entrant].first().map_or(0, |first| if *first == entrant { 1 } else { -1 });
        4 * self.balance(entrant) + last
    }

    /// Seats two players. If neither is owed the first move, `one` gets it.
    pub fn seat_pair(&self, one: usize, other: usize) -> Vec<usize> {
        if self.lean(one) <= self.lean(other) { vec![one, other] } else { vec![other, one] }
    }
}
