//! One simulation, in three steps. The slow one, in the middle, needs no lock on the graph.

use super::Settings;
use super::graph::Graph;
use super::node::{Node, NodeId};
use super::proof::{self, Examination, Player};
use super::select::{Selected, select};
use crate::Board;
use crate::network::{Evaluation, Network};

/// A line that has been followed from the root, and the work to be done at its end.
pub struct Simulation {
    path: Vec<NodeId>,
    board: Board,
    task: Task,
}

enum Task {
    Evaluate,
    Examine(Player),
    /// The line ended at a proof, or at a position that another thread is evaluating.
    Nothing,
}

/// The result of the work.
pub enum Finding {
    Evaluated(Evaluation),
    Examined(Examination),
    Nothing,
}

impl Simulation {
    /// Follows the most promising line to a position that needs work.
    pub fn descend(graph: &mut Graph, root: &Board, settings: &Settings) -> Simulation {
        let (mut board, mut path) = (root.clone(), Vec::new());
        let (mut id, mut is_new) = find_or_add(graph, &board, 0.0);
        let task = loop {
            path.push(id);
            graph[id].simulations_under_way += 1;
            if is_new && graph[id].proved.is_none() {
                break Task::Evaluate;
            }
            if let Some(player) = take_due_examination(&mut graph[id], settings) {
                break Task::Examine(player);
            }
            match select(graph, id, settings) {
                None => break Task::Nothing,
                Some(Selected::Edge(place)) => {
                    let edge = &mut graph[id].edges[place];
                    edge.visits = edge.visits.saturating_add(1);
                    board.play(edge.cell);
                    id = edge.child;
                }
                Some(Selected::Untried(cell)) => {
                    board.play(cell);
                    let (parent, guess) = (id, -graph[id].value);
                    (id, is_new) = find_or_add(graph, &board, guess);
                    graph[parent].try_next(id);
                }
            }
        };
        Simulation { path, board, task }
    }

    /// Does the work. The seed decides which positions the network sees turned, so that its errors vary.
    pub fn work(&self, network: &Network, settings: &Settings, seed: u64) -> Finding {
        match self.task {
            Task::Evaluate => {
                let is_turned = (self.board.hash() & seed).count_ones() % 2 == 1;
                Finding::Evaluated(network.evaluate(&self.board, is_turned, settings.policy_temperature))
            }
            Task::Examine(player) => Finding::Examined(Examination::of(&self.board, player)),
            Task::Nothing => Finding::Nothing,
        }
    }

    /// Records the finding, and updates the values along the line.
    pub fn finish(self, graph: &mut Graph, finding: Finding) {
        match (finding, self.path.last()) {
            (Finding::Evaluated(evaluation), Some(&id)) => graph[id].set_evaluation(evaluation),
            (Finding::Examined(examination), Some(&id)) => examination.apply(&mut graph[id]),
            _ => {}
        }
        for &id in self.path.iter().rev() {
            let node = &mut graph[id];
            node.simulations_under_way -= 1;
            node.visits = node.visits.saturating_add(1);
            update(graph, id);
        }
    }
}

/// The position's node, and whether it is new. A new one has the guessed value until it is evaluated.
fn find_or_add(graph: &mut Graph, board: &Board, guess: f32) -> (NodeId, bool) {
    if let Some(id) = graph.find(board) {
        return (id, false);
    }
    let node =
        board.winner().map_or(Node::unevaluated(guess), |winner| Node::game_over(winner == board.to_move()));
    (graph.add(board, node), true)
}

/// Connections cost as much as several evaluations, so they are sought sooner the likelier a proof is.
fn take_due_examination(node: &mut Node, settings: &Settings) -> Option<Player> {
    let examine_after = settings.examine_after.filter(|_| node.moves_left() > 0)? as f32;
    let is_due = |&(player, value): &(Player, f32)| {
        let visits_needed = 1.0 + examine_after * (1.0 - value);
        value >= settings.examine_above
            && node.visits as f32 >= visits_needed
            && !node.is_examined[player as usize]
    };
    let (player, _) = [(Player::Mover, node.value), (Player::Rival, -node.value)].into_iter().find(is_due)?;
    node.is_examined[player as usize] = true;
    Some(player)
}

/// Works a node's value out afresh from its children's, as other lines may have changed those.
pub fn update(graph: &mut Graph, id: NodeId) {
    proof::absorb_children(graph, id);
    let node = &graph[id];
    if node.proved.is_none() {
        let (mut total, mut weight) = (node.network_value, 1.0);
        for edge in &node.edges {
            total -= edge.visits as f32 * graph[edge.child].value;
            weight += edge.visits as f32;
        }
        graph[id].value = total / weight;
    }
}
