//! An arena pairs whoever is free, near their own points, and not with their last rival again.

use std::collections::{HashSet, VecDeque};

use hexhall_protocol::Timestamp;

use super::history::History;
use super::{Tables, tables};
use crate::state::Tournament;

/// How long a player waits for a new rival or a full table, while others are still playing.
const PATIENCE_MS: i64 = 10_000;
/// How far down the standings a rival is looked for.
const NEARBY: usize = 8;

impl Tournament {
    pub(crate) fn arena_tables(&self, now: Timestamp) -> Tables {
        let busy: HashSet<usize> = self
            .pairings
            .iter()
            .filter(|pairing| pairing.is_open())
            .flat_map(|pairing| &pairing.seats)
            .copied()
            .collect();
        let is_free =
            |entrant: &usize| !busy.contains(entrant) && self.rested_at(*entrant).is_none_or(|at| at <= now);
        let mut free: Vec<usize> = self.active().filter(is_free).collect();
        if free.len() < 2 {
            return Vec::new();
        }
        let are_all_free = free.len() == self.active().count();
        let since = |entrant: usize| self.rested_at(entrant).or(self.started_at).unwrap_or(now);
        let has_waited =
            |entrant: usize| are_all_free || now.millis() - since(entrant).millis() >= PATIENCE_MS;
        let (history, seats) = (History::of(self), usize::from(self.settings.seats));
        // Whoever is left over is one who has only just become free.
        free.sort_by_key(|entrant| since(*entrant));
        if seats > 2 {
            if !has_waited(free[0]) {
                free.truncate(free.len() / seats * seats);
            }
            return tables::mix(&self.by_points(free.into_iter()), seats, &history, None, &mut self.lots());
        }
        free.truncate(free.len() / 2 * 2);
        let (mut free, mut pairs) = (VecDeque::from(self.by_points(free.into_iter())), Vec::new());
        while let Some(one) = free.pop_front() {
            let is_last_rival = |other: usize| history.last[one].contains(&other);
            let cost =
                |(_, other): &(usize, &usize)| (is_last_rival(**other), history.meetings(one, **other));
            if let Some((place, &other)) = free.iter().enumerate().take(NEARBY).min_by_key(cost)
                && (!is_last_rival(other) || has_waited(one))
            {
                free.remove(place);
                pairs.push(history.seat_pair(one, other));
            }
        }
        pairs
    }
}
