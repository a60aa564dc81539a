//! Monte Carlo graph search, guided by the network, that proves what it can.

mod graph;
mod lines;
mod node;
mod proof;
mod select;
mod settings;
mod simulation;

use std::thread;

use parking_lot::{Mutex, MutexGuard};

use crate::Board;
use crate::budget::Meter;
use crate::network::Network;
use graph::Graph;
pub use lines::Variation;
use node::Node;
use proof::{Examination, Player};
pub use settings::Settings;
use simulation::Simulation;

/// A search that remembers: asked about a later position, it goes on from what it has found.
pub struct Search<'a> {
    network: &'a Network,
    settings: Settings,
    seed: u64,
    graph: Graph,
}

impl<'a> Search<'a> {
    /// A search that knows nothing yet.
    pub fn new(network: &'a Network, settings: Settings, seed: u64) -> Self {
        Search { network, settings, seed, graph: Graph::default() }
    }

    /// The value for the colour to move, from -1 to 1, if the search has met the position.
    pub fn value(&self, board: &Board) -> Option<f32> {
        self.node(board).map(|node| node.value)
    }

    /// Whether the colour to move wins, if that is proved.
    pub fn proved_result(&self, board: &Board) -> Option<bool> {
        Some(self.node(board)?.proved?.is_win)
    }

    /// Runs one simulation from this position.
    pub fn simulate(&mut self, board: &Board) {
        let simulation = Simulation::descend(&mut self.graph, board, &self.settings);
        let finding = simulation.work(self.network, &self.settings, self.seed);
        simulation.finish(&mut self.graph, finding);
    }

    /// Frees the memory of positions that no longer matter.
    pub(crate) fn keep_reachable(&mut self, board: &Board) {
        self.graph.keep_reachable(board, self.settings.most_bytes / 8);
    }

    pub(crate) fn is_full(&self) -> bool {
        self.graph.bytes() >= self.settings.most_bytes
    }

    /// Searches until the position is proved, or the budget or the memory is used up.
    pub(crate) fn run(&mut self, board: &Board, meter: &mut Meter) {
        self.simulate(board);
        let Some(root) = self.graph.find(board).filter(|_| board.winner().is_none()) else { return };
        if self.settings.examine_after.is_some() {
            for player in [Player::Mover, Player::Rival] {
                Examination::of(board, player).apply(&mut self.graph[root]);
            }
        }
        simulation::update(&mut self.graph, root);

        let Search { network, settings, seed, graph } = self;
        let shared = Mutex::new((graph, meter));
        let simulate_until_done = || {
            let mut locked = shared.lock();
            loop {
                let (graph, meter) = &mut *locked;
                let is_done = graph[root].proved.is_some() || graph.bytes() >= settings.most_bytes;
                if is_done || meter.may_stop_early(|| graph[root].lead()) || !meter.spend() {
                    return;
                }
                let simulation = Simulation::descend(graph, board, settings);
                let finding = MutexGuard::unlocked(&mut locked, || simulation.work(network, settings, *seed));
                simulation.finish(locked.0, finding);
            }
        };
        thread::scope(|scope| {
            for _ in 1..settings.threads {
                // If the system refuses a thread, the others do its share.
                _ = thread::Builder::new().spawn_scoped(scope, simulate_until_done);
            }
            simulate_until_done();
        });
    }

    fn node(&self, board: &Board) -> Option<&Node> {
        self.graph.find(board).map(|id| &self.graph[id])
    }
}
