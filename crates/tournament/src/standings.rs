//! Points, tie-breaks and ranks.

use std::cmp::{Ordering, Reverse};

use hexhall_protocol::tournament::{Format, TieBreak};

use crate::state::{Pairing, Progress, Table, Tournament};

/// What a win is worth. With it, half a rival's share is a whole number at a table of any size.
pub(crate) const POINT: u32 = 120;

/// How one entrant stands.
pub(crate) struct Line {
    pub entrant: usize,
    pub rank: u32,
    pub points: u32,
    /// In units of `POINT` squared.
    pub tie_breaks: Vec<u64>,
    pub games: u32,
    /// Only in a knockout.
    pub stage: u32,
}

impl Pairing {
    /// Each seat's place, if the game was played to a result.
    fn ranks(&self) -> &[u8] {
        if let Progress::Over(_, result) = &self.progress { &result.ranks } else { &[] }
    }

    /// Each rival of this entrant in a game that has a result, with the points taken from them.
    fn shares(&self, entrant: usize) -> impl Iterator<Item = (usize, u32)> {
        let ranked = self.seats.iter().copied().zip(self.ranks());
        let own = ranked.clone().find(|(other, _)| *other == entrant).map(|(_, rank)| rank);
        let whole = POINT / (self.seats.len() as u32).saturating_sub(1).max(1);
        ranked.filter(move |(other, _)| *other != entrant).filter_map(move |(rival, rank)| {
            match own?.cmp(rank) {
                Ordering::Less => Some((rival, whole)),
                Ordering::Equal => Some((rival, whole / 2)),
                Ordering::Greater => Some((rival, 0)),
            }
        })
    }

    pub fn points_of(&self, entrant: usize) -> u32 {
        match self.progress {
            Progress::Forfeited(left) if left == Some(entrant) => POINT,
            _ => self.shares(entrant).map(|(_, share)| share).sum(),
        }
    }
}

impl Tournament {
    /// The entrant and their points, if this table is a bye.
    pub(crate) fn bye(&self, table: &Table) -> Option<(usize, u32)> {
        let [entrant] = table.entrants[..] else { return None };
        Some((
            entrant,
            if self.settings.format == Format::Swiss { POINT * self.settings.games_per_pair } else { 0 },
        ))
    }

    /// By entrant.
    pub(crate) fn points(&self) -> Vec<u32> {
        let mut points = vec![0; self.entrants.len()];
        for (entrant, gained) in self.tables.iter().filter_map(|table| self.bye(table)) {
            points[entrant] += gained;
        }
        for pairing in &self.pairings {
            pairing.seats.iter().for_each(|entrant| points[*entrant] += pairing.points_of(*entrant));
        }
        points
    }

    /// Best first. It leaves out those who withdrew before they were ever paired.
    pub(crate) fn standings(&self) -> Vec<Line> {
        let (points, count) = (self.points(), self.entrants.len());
        let (mut buchholz, mut berger) = (vec![0; count], vec![0; count]);
        let (mut wins, mut games, mut was_paired) = (vec![0; count], vec![0; count], vec![false; count]);
        let weigh = |share: u32, entrant: usize| u64::from(share) * u64::from(points[entrant]);
        let byes = self.tables.iter().filter_map(|table| self.bye(table));
        let forfeits = self.pairings.iter().filter_map(|pairing| match pairing.progress {
            Progress::Forfeited(left) => Some((left?, POINT)),
            _ => None,
        });
        // A point without a game counts as a win against someone with one's own points.
        for (entrant, gained) in byes.chain(forfeits) {
            buchholz[entrant] += weigh(gained, entrant);
            berger[entrant] += weigh(gained, entrant);
        }
        for pairing in self.pairings.iter().filter(|pairing| !pairing.ranks().is_empty()) {
            for &entrant in &pairing.seats {
                for (rival, share) in pairing.shares(entrant) {
                    buchholz[entrant] += weigh(POINT / (pairing.seats.len() as u32 - 1), rival);
                    berger[entrant] += weigh(share, rival);
                }
                wins[entrant] += u64::from(pairing.points_of(entrant) == POINT) * u64::from(POINT * POINT);
                games[entrant] += 1;
            }
        }
        self.tables.iter().flat_map(|table| &table.entrants).for_each(|entrant| was_paired[*entrant] = true);
        let is_knockout = self.settings.format == Format::Knockout;
        let stages = if is_knockout { self.stages_reached() } else { vec![0; count] };
        let line = |entrant: usize| {
            let value = |kind: &TieBreak| match kind {
                TieBreak::Buchholz => buchholz[entrant],
                TieBreak::SonnebornBerger => berger[entrant],
                TieBreak::Wins => wins[entrant],
            };
            let tie_breaks = self.settings.tie_breaks().iter().map(value).collect();
            Line {
                entrant,
                rank: 1,
                points: points[entrant],
                tie_breaks,
                games: games[entrant],
                stage: stages[entrant],
            }
        };
        let mut lines: Vec<Line> =
            (0..count).filter(|entrant| was_paired[*entrant] || self.is_active(*entrant)).map(line).collect();
        // Those who left a knockout together are told apart only by their points at that table.
        let mut last_points = vec![0; count];
        for table in self.tables.iter().filter(|_| is_knockout) {
            for &entrant in &table.entrants {
                let at_table =
                    self.pairings[table.pairings.clone()].iter().map(|pairing| pairing.points_of(entrant));
                last_points[entrant] = if self.settings.seats > 2 { at_table.sum() } else { 0 };
            }
        }
        let merit = |line: &Line| {
            (
                line.stage,
                if is_knockout { last_points[line.entrant] } else { line.points },
                line.tie_breaks.clone(),
            )
        };
        lines.sort_by_cached_key(|line| Reverse((merit(line), self.entrants[line.entrant].rating)));
        for place in 1..lines.len() {
            let is_level = merit(&lines[place]) == merit(&lines[place - 1]);
            lines[place].rank = if is_level { lines[place - 1].rank } else { place as u32 + 1 };
        }
        lines
    }
}
