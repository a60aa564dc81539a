//! A knockout's rounds. The strongest seeds meet as late as can be, and get the byes.

use fastrand::Rng;

use super::history::History;
use super::{Tables, tables};
use crate::state::Tournament;

impl Tournament {
    pub(super) fn bracket_round(&self, history: &History, rng: &mut Rng) -> Option<Tables> {
        let seats = usize::from(self.settings.seats);
        let winners =
            self.tables.iter().filter(|table| table.round == self.round).map(|table| self.winner(table));
        // A place is empty for a bye, or if all of a table have withdrawn.
        let places: Vec<Option<usize>> = match self.round {
            0 if seats == 2 => bracket_order(self.seeding.len())
                .into_iter()
                .map(|seed| self.seeding.get(seed).copied())
                .collect(),
            0 => self.seeding.iter().copied().map(Some).collect(),
            _ => winners.collect(),
        };
        let mut left: Vec<usize> = places.iter().flatten().copied().collect();
        if left.len() < 2 {
            return None;
        }
        let mut groups: Tables =
            places.chunks(2).map(|pair| pair.iter().flatten().copied().collect()).collect();
        if seats > 2 {
            left.sort_by_cached_key(|entrant| self.seeding.iter().position(|other| other == entrant));
            groups = snake(&left, left.len().div_ceil(seats));
        }
        groups.iter_mut().for_each(|group| rng.shuffle(group));
        Some(groups.iter().map(|group| tables::seat(group, history)).collect())
    }
}

/// The seeds, from 0, down a bracket with room for this many.
fn bracket_order(entrants: usize) -> Vec<usize> {
    let mut order = vec![0];
    while order.len() < entrants {
        order = order.iter().flat_map(|seed| [*seed, 2 * order.len() - 1 - seed]).collect();
    }
    order
}

/// Deals the entrants to the tables, there and back.
fn snake(seeded: &[usize], count: usize) -> Tables {
    let mut tables = vec![Vec::new(); count];
    for (seed, entrant) in seeded.iter().enumerate() {
        let table = if (seed / count).is_multiple_of(2) { seed % count } else { count - 1 - seed % count };
        tables[table].push(*entrant);
    }
    tables
}
