//! Which move a simulation follows: the PUCT rule of AlphaZero.

use super::Settings;
use super::graph::Graph;
use super::node::NodeId;
use crate::Cell;

const LEAST_SPREAD: f32 = 0.3;

pub enum Selected {
    /// By its place among the node's edges.
    Edge(usize),
    Untried(Cell),
}

/// None if the node has no moves left.
pub fn select(graph: &mut Graph, id: NodeId, settings: &Settings) -> Option<Selected> {
    let untried = graph[id].next_untried();
    let node = &graph[id];
    let visits: f32 = node.edges.iter().map(|edge| edge.visits as f32).sum();
    // Values vary less in a position that looks decided, so there is less to gain by exploring it.
    let spread = (1.0 - node.value * node.value).max(LEAST_SPREAD * LEAST_SPREAD).sqrt();
    let exploration = settings.exploration * spread * (visits + 1.0).sqrt() / node.prior_total;
    let tried_share = node.edges.iter().map(|edge| edge.prior).sum::<f32>() / node.prior_total;
    let untried_value = node.value - settings.untried_penalty * tried_share.sqrt();

    let untried = untried.map(|(cell, prior)| (Selected::Untried(cell), untried_value + exploration * prior));
    let tried = node.edges.iter().enumerate().map(|(place, edge)| {
        let (child, visits) = (&graph[edge.child], edge.visits as f32);
        let virtual_losses = f32::from(child.simulations_under_way);
        let value = -(child.value * visits + virtual_losses) / (visits + virtual_losses);
        (Selected::Edge(place), value + exploration * edge.prior / (1.0 + visits))
    });
    tried.chain(untried).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(selected, _)| selected)
}
