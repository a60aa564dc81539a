//! The Hex player: Monte Carlo tree search, with rules of thumb for the swap and the last moves.

mod grid;
mod playout;
mod route;
mod swap;
mod tree;

use fastrand::Rng;
use hexhall_rules::Swap;
use hexhall_rules::internal::{Action, Colour, HexGame, Point};

use crate::budget::Budget;
pub use grid::Grid;
pub use playout::Playout;
use route::Routes;
use tree::Tree;

/// Above this share of won playouts the game counts as decided.
const DECIDED: f32 = 0.97;

/// An action for the colour to move; none if the board is full.
pub fn choose(game: &HexGame, budget: Budget, rng: &mut Rng) -> Option<Action> {
    let rules = game.rules();
    let mut grid = Grid::new(rules.size);
    for point in grid.points() {
        if let Some(colour) = game.stone(point) {
            grid.put(grid.spot(point), colour);
        }
    }
    let colour = game.colour_to_move();
    let may_be_swapped = rules.swap != Swap::None && colour == Colour::Red && grid.is_blank();
    act(&grid, colour, SwapState { may_be_swapped, swappable: game.swappable() }, budget, rng)
}

/// How the swap rule bears on a move.
#[derive(Clone, Copy, Default)]
pub struct SwapState {
    /// This is the first move, and the rival may take it over.
    pub may_be_swapped: bool,
    /// The first stone, if this move may take it over.
    pub swappable: Option<Point>,
}

/// An action for a colour on any board, whoever moved last; none if the board is full.
pub fn act(grid: &Grid, colour: Colour, state: SwapState, budget: Budget, rng: &mut Rng) -> Option<Action> {
    if state.may_be_swapped {
        return Some(Action::Place(swap::fair_opening(grid.size(), rng)));
    }
    // Both kinds of swap leave the same game, mirrored or not, so one judgement serves for both.
    if state.swappable.is_some_and(|stone| swap::is_strong_opening(grid.size(), stone)) {
        return Some(Action::Swap);
    }
    best_spot(grid, colour, budget, rng).map(|spot| Action::Place(grid.point(spot)))
}

fn best_spot(grid: &Grid, colour: Colour, mut budget: Budget, rng: &mut Rng) -> Option<grid::Spot> {
    let (own, rival) = (Routes::new(grid, colour), Routes::new(grid, colour.rival()));
    for routes in [&own, &rival] {
        if routes.stones_needed() == 1 {
            return grid.empty_spots().find(|&spot| routes.is_on_shortest(spot));
        }
    }
    let mut tree = Tree::new(grid, colour, rng);
    while budget.spend() {
        tree.grow(rng);
    }
    let best = tree.favourite(|_| true)?;
    // In a decided game most moves look alike, and the search would dawdle or give up. So finish a won
    // game by the shortest route, and stand in the way in a lost one.
    let direct = match best.value {
        value if value > DECIDED => {
            tree.favourite(|spot| own.is_on_shortest(spot)).filter(|direct| direct.value > value - 0.01)
        }
        value if value < 1.0 - DECIDED => tree.favourite(|spot| rival.is_on_shortest(spot)),
        _ => None,
    };
    Some(direct.unwrap_or(best).spot)
}
