//! Who goes on from a knockout's table.

use hexhall_protocol::Timestamp;

use crate::event::Event;
use crate::state::{Table, Tournament};

impl Tournament {
    /// Gives one more game to each table of this round whose games have left several level at the top.
    pub(crate) fn add_deciders(&mut self, now: Timestamp) {
        for index in 0..self.tables.len() {
            let table = &self.tables[index];
            if table.round == self.round && table.decider.is_none() && self.is_decided(table) {
                let mut seats = self.leaders(table, |entrant| self.is_active(entrant));
                seats.reverse();
                if seats.len() > 1 {
                    self.emit(Event::DeciderAdded { table: index, seats }, now);
                }
            }
        }
    }

    pub(crate) fn is_decided(&self, table: &Table) -> bool {
        table.pairings.clone().chain(table.decider).all(|pairing| !self.pairings[pairing].is_open())
    }

    /// The best of those who are still in. If the decider leaves several level, it is the one who moved last in it.
    pub(crate) fn winner(&self, table: &Table) -> Option<usize> {
        let leaders = self.leaders(table, |entrant| self.is_active(entrant));
        let decider = table.decider.map(|pairing| &self.pairings[pairing]);
        let place = |entrant: &usize| {
            decider.map(|pairing| {
                (pairing.points_of(*entrant), pairing.seats.iter().position(|other| other == entrant))
            })
        };
        leaders.into_iter().max_by_key(place)
    }

    /// Those with the most points from the table's own games, by their seat in the last of them.
    fn leaders(&self, table: &Table, counts: impl Fn(usize) -> bool) -> Vec<usize> {
        let games = &self.pairings[table.pairings.clone()];
        let points = |entrant: usize| games.iter().map(|pairing| pairing.points_of(entrant)).sum::<u32>();
        let mut leaders = games.last().map_or(&table.entrants, |pairing| &pairing.seats).clone();
        leaders.retain(|entrant| counts(*entrant));
        let most = leaders.iter().map(|entrant| points(*entrant)).max();
        leaders.retain(|entrant| Some(points(*entrant)) == most);
        leaders
    }

    /// For each entrant, twice the last round in which they sat, and one more if they have not lost in it.
    pub(crate) fn stages_reached(&self) -> Vec<u32> {
        let mut stages = vec![0; self.entrants.len()];
        for table in &self.tables {
            let winner = self.is_decided(table).then(|| self.winner(table));
            for entrant in &table.entrants {
                let is_in = winner.map_or(self.is_active(*entrant), |winner| winner == Some(*entrant));
                // One who has lost stays out, even if their winner withdraws in a later round.
                stages[*entrant] = 2 * table.round + u32::from(is_in && table.round == self.round);
            }
        }
        stages
    }
}
