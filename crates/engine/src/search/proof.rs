//! Proving wins and losses, from connections and from the proofs of later positions.
//!
//! Every proof has a carrier, and holds even if the loser had all the other empty cells. So one refuted
//! move refutes every move outside that carrier. The moves that are left are the must-play region.

use super::graph::Graph;
use super::node::{Node, NodeId, Proved};
use crate::connections::{self, Connection, Findings};
use crate::{Board, Cell};

/// Whose connections are sought.
#[derive(Clone, Copy)]
pub enum Player {
    Mover,
    Rival,
}

/// One player's connections in a position.
pub struct Examination {
    player: Player,
    /// The cells on which one stone would win.
    winning_cells: Vec<Cell>,
    findings: Findings,
}

impl Examination {
    pub fn of(board: &Board, player: Player) -> Examination {
        let colour = match player {
            Player::Mover => board.to_move(),
            Player::Rival => board.to_move().rival(),
        };
        let winning_cells = connections::winning_cells(board, colour);
        Examination { player, winning_cells, findings: connections::find(board, colour) }
    }

    pub fn apply(self, node: &mut Node) {
        node.is_examined[self.player as usize] = true;
        match self.player {
            Player::Mover => self.prove_win(node),
            Player::Rival => self.rule_out_moves(node),
        }
    }

    /// The mover wins if it has a connection.
    fn prove_win(mut self, node: &mut Node) {
        if let Some(&cell) = self.winning_cells.first() {
            node.prove_win(cell, Vec::new());
        } else if node.proved.is_none()
            && let Some(Connection { key, carrier }) = self.findings.connections.pop()
            && let Some(best) =
                key.or(node.best_move(|cell| carrier.contains(&cell))).or(carrier.first().copied())
        {
            node.prove_win(best, carrier);
        }
    }

    /// A move loses if it leaves one of the rival's connections whole. One on an inferior cell need not be tried.
    fn rule_out_moves(self, node: &mut Node) {
        for &threat in &self.winning_cells {
            node.rule_out(&[threat], |cell| cell == threat);
        }
        let Findings { connections, captured, inferior } = &self.findings;
        for Connection { key, carrier } in connections {
            node.rule_out(carrier, |cell| carrier.contains(&cell));
            if key.is_none() {
                node.rule_out(carrier, |_| false);
            }
        }
        node.rule_out(captured, |cell| !inferior.contains(&cell));
        // In a lost game, at least do not lose at once.
        if let (Some(Proved { is_win: false, best }), Some(&threat)) =
            (&mut node.proved, self.winning_cells.first())
        {
            *best = Some(threat);
        }
    }
}

/// Takes account of the node's moves whose results have been proved.
pub fn absorb_children(graph: &mut Graph, id: NodeId) {
    let proved_edge = |graph: &Graph, is_win| {
        graph[id].edges.iter().copied().find(|edge| graph[edge.child].is_proved(is_win))
    };
    if let Some(edge) = proved_edge(graph, false) {
        let carrier = graph[edge.child].carrier.clone();
        return graph[id].prove_win(edge.cell, carrier);
    }
    while let Some(edge) = proved_edge(graph, true) {
        let carrier = graph[edge.child].carrier.clone();
        graph[id].rule_out(&carrier, |cell| carrier.binary_search(&cell).is_ok());
    }
}
