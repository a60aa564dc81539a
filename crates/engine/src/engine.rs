//! The search, with the swap rule and a budget.

use fastrand::Rng;
use hexhall_rules::internal::Action;

use crate::analysis::chance;
use crate::budget::Meter;
use crate::network::Network;
use crate::search::{Search, Settings};
use crate::{Analysis, Budget, Line, Position, SwapStage, opening};

/// A Hex player. Kept through a game, it reuses its search from one move to the next.
pub struct Engine<'a> {
    search: Search<'a>,
    rng: Rng,
}

impl<'a> Engine<'a> {
    /// Level 6.
    pub fn new(seed: u64) -> Self {
        Engine::with(Network::built_in(), Settings::default(), seed)
    }

    /// An engine to compare with level 6.
    pub fn with(network: &'a Network, settings: Settings, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Engine { search: Search::new(network, settings, rng.u64(..)), rng }
    }

    /// Searches a position. However small the budget, there is a line unless the game is over.
    pub fn analyse(&mut self, position: &Position, budget: Budget) -> Analysis {
        let Position { board, swap } = position;
        let mut meter =
            Meter::start(Budget { stops_early: budget.stops_early && *swap == SwapStage::Over, ..budget });
        self.search.keep_reachable(board);
        if *swap == SwapStage::Opening && board.winner().is_none() {
            let lines = opening::even_openings(&mut self.search, board, &mut meter, &mut self.rng);
            // On one cell the game is over before the rival can swap.
            let (chance, is_proved) = match &lines[..] {
                [best, ..] if board.size() > 1 => (best.chance, best.is_proved),
                _ => (1.0, true),
            };
            return Analysis { chance, is_proved, lines, simulations: meter.spent() };
        }

        self.search.run(board, &mut meter);
        let mut lines: Vec<Line> =
            self.search.variations(board).into_iter().map(|line| Line::new(board, line)).collect();
        let is_proved = self.search.proved_result(board).is_some();
        let unswapped =
            lines.first().map_or(chance(self.search.value(board).unwrap_or(0.0)), |best| best.chance);
        if *swap == SwapStage::Offered && !lines.is_empty() {
            let visits = lines.iter().map(|line| line.visits).sum();
            let swap = Line { actions: vec![Action::Swap], chance: 1.0 - unswapped, is_proved, visits };
            lines.insert(usize::from(unswapped >= 0.5), swap);
        }
        let chance = lines.first().map_or(unswapped, |best| best.chance);
        Analysis { chance, is_proved, lines, simulations: meter.spent() }
    }
}
