//! The nodes, found by position, so that move orders that transpose share their work.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use super::node::{Node, NodeId};
use crate::Board;

#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    by_hash: HashMap<u64, NodeId>,
    /// Roughly what a node of the newest board holds, with its edges and its place in the index.
    bytes_a_node: usize,
}

impl Graph {
    pub fn find(&self, board: &Board) -> Option<NodeId> {
        self.by_hash.get(&board.hash()).copied()
    }

    pub fn add(&mut self, board: &Board, node: Node) -> NodeId {
        let id = self.nodes.len() as NodeId;
        self.bytes_a_node = 2 * size_of::<Node>() + 4 * board.cells().len();
        self.nodes.push(node);
        self.by_hash.insert(board.hash(), id);
        id
    }

    pub fn bytes(&self) -> usize {
        self.nodes.len() * self.bytes_a_node
    }

    /// Drops the nodes that the search cannot reach from `root`. Proofs stay if they are small in all, as
    /// they have no edges to lead to the proofs that they rest on.
    pub fn keep_reachable(&mut self, root: &Board, most_proof_bytes: usize) {
        let proof_bytes = self.nodes.iter().filter(|node| node.proved.is_some()).count() * self.bytes_a_node;
        let keeps_proofs = proof_bytes <= most_proof_bytes;
        let mut is_kept: Vec<bool> =
            self.nodes.iter().map(|node| keeps_proofs && node.proved.is_some()).collect();
        let mut pending: Vec<NodeId> = self.find(root).into_iter().collect();
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut is_kept[id as usize], true) {
                pending.extend(self[id].edges.iter().map(|edge| edge.child));
            }
        }

        let mut kept_so_far = 0;
        let mut renumber = |&is_kept: &bool| {
            kept_so_far += NodeId::from(is_kept);
            kept_so_far.wrapping_sub(1)
        };
        let new_ids: Vec<NodeId> = is_kept.iter().map(&mut renumber).collect();
        self.by_hash.retain(|_, id| is_kept[std::mem::replace(id, new_ids[*id as usize]) as usize]);
        let mut is_kept = is_kept.into_iter();
        self.nodes.retain(|_| is_kept.next() == Some(true));
        for edge in self.nodes.iter_mut().flat_map(|node| &mut node.edges) {
            edge.child = new_ids[edge.child as usize];
        }
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }
}

impl IndexMut<NodeId> for Graph {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id as usize]
    }
}
