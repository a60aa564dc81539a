//! A match's result.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use hexhall_bots::score::{elo, interval};
use hexhall_rules::Seat;

use super::record::Played;

/// Each pair is by entrant.
#[derive(Default)]
pub struct Tally {
    pub names: [String; 2],
    pub wins: [u32; 2],
    wins_as_red: [u32; 2],
    forfeits: [u32; 2],
    moves: [u32; 2],
    thinking: [Duration; 2],
    hasher: RandomState,
    different_games: HashSet<u64>,
}

impl Tally {
    pub fn add_move(&mut self, entrant: usize, took: Duration) {
        self.moves[entrant] += 1;
        self.thinking[entrant] += took;
    }

    pub fn add(&mut self, played: &Played, red: usize) {
        let winner = if played.outcome.winner == Some(Seat(0)) { red } else { 1 - red };
        self.wins[winner] += 1;
        self.wins_as_red[winner] += u32::from(winner == red);
        self.forfeits[1 - winner] += u32::from(played.fault.is_some());
        self.different_games.insert(self.hasher.hash_one((red, &played.moves)));
    }

    /// None before a game has ended.
    pub fn lines(&self) -> Vec<String> {
        let games = self.wins[0] + self.wins[1];
        if games == 0 {
            return Vec::new();
        }
        let mut lines = vec![String::new(), "   won  as Red  forfeited  s a move".into()];
        for entrant in 0..2 {
            let [won, as_red, forfeited] =
                [self.wins, self.wins_as_red, self.forfeits].map(|pair| pair[entrant]);
            let time = (self.thinking[entrant] / self.moves[entrant].max(1)).as_secs_f64();
            lines.push(format!("{won:>6} {as_red:>7} {forfeited:>10} {time:>9.3}  {}", self.names[entrant]));
        }
        let score = f64::from(self.wins[0]) / f64::from(games);
        let ([low, high], [first, second]) = (interval(score, games), &self.names);
        let [share, least, most] = [score, low, high].map(|share| 100.0 * share);
        lines.push(format!(
            "{first} scores {share:.1}% in {games} games (95% interval {least:.1}% to {most:.1}%)."
        ));
        let [elo, least, most] = [score, low, high].map(elo);
        lines.push(format!("Elo against {second}: {elo:+.0} (95% interval {least:+.0} to {most:+.0})."));
        let repeats = games as usize - self.different_games.len();
        if repeats > 0 {
            lines.push(format!("Repeats of an earlier game: {repeats}. They make the intervals too narrow; use more openings."));
        }
        lines
    }
}
