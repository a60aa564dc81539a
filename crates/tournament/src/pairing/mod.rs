//! Who sits with whom in each format. A table is its entrants by seat.

mod arena;
mod bracket;
mod history;
mod round_robin;
mod swiss;
mod tables;

use fastrand::Rng;
use hexhall_protocol::Status;
use hexhall_protocol::tournament::Format;

use self::history::History;
use crate::state::Tournament;

type Tables = Vec<Vec<usize>>;

impl Tournament {
    /// How many rounds it has, where that is known.
    pub(crate) fn rounds(&self) -> Option<u32> {
        let (entrants, seats) = (self.seeding.len(), usize::from(self.settings.seats));
        // How often the field must be divided by the size of a table to leave one.
        let to_find_a_winner =
            std::iter::successors(Some(entrants), |left| Some(left.div_ceil(seats)).filter(|left| *left > 1))
                .count() as u32;
        match self.settings.format {
            _ if self.status == Status::Finished => Some(self.round),
            _ if self.started_at.is_none() => self.settings.rounds,
            Format::Swiss => self.settings.rounds.or(Some(entrants.next_power_of_two().ilog2())),
            Format::Knockout => Some(to_find_a_winner),
            Format::RoundRobin if seats == 2 => Some(round_robin::rounds(entrants)),
            Format::RoundRobin | Format::Arena => None,
        }
    }

    /// The next round's tables, unless this round was the last.
    pub(crate) fn next_round(&self) -> Option<Tables> {
        let (format, seats) = (self.settings.format, usize::from(self.settings.seats));
        let is_last = self.rounds().is_some_and(|rounds| self.round >= rounds);
        // Whoever is left alone in a round robin or a knockout still takes the rounds that they are owed.
        let least = if format == Format::Swiss || seats > 2 { 2 } else { 1 };
        if format == Format::Arena || is_last || self.active().count() < least {
            return None;
        }
        let (history, rng) = (History::of(self), &mut self.lots());
        match format {
            Format::RoundRobin if seats == 2 => Some(round_robin::round(&self.seeding, self.round as usize)),
            Format::RoundRobin => {
                let mut entrants: Vec<usize> = self.active().collect();
                let least_rounds = seats.min(entrants.len()) as u32;
                // The search nearly always brings together a pair that has yet to meet. This ends it if it does not.
                let is_done = self.round >= least_rounds
                    && (history.have_all_met(&entrants) || self.round as usize >= 3 * entrants.len());
                rng.shuffle(&mut entrants);
                (!is_done).then(|| tables::mix(&entrants, seats, &history, None, rng))
            }
            Format::Knockout => self.bracket_round(&history, rng),
            _ if seats == 2 => Some(swiss::round(&self.by_points(self.active()), &history)),
            _ => {
                Some(tables::mix(&self.by_points(self.active()), seats, &history, Some(&history.points), rng))
            }
        }
    }

    /// The same journal always draws the same lots, on any node.
    fn lots(&self) -> Rng {
        Rng::with_seed(self.settings.seed ^ u64::from(self.journal_length()))
    }

    /// Most points first, and then by rating.
    fn by_points(&self, entrants: impl Iterator<Item = usize>) -> Vec<usize> {
        let (points, mut entrants) = (self.points(), Vec::from_iter(entrants));
        Rng::with_seed(self.settings.seed).shuffle(&mut entrants);
        entrants.sort_by_key(|entrant| std::cmp::Reverse((points[*entrant], self.entrants[*entrant].rating)));
        entrants
    }
}
