//! The answers to HexGui's analysis commands.

use hexhall_engine::{Analysis, Line};
use hexhall_rules::internal::{Action, Colour};

/// Each searched cell, with the mover's chance after it: a percentage, or `W` or `L` if it is proved.
pub fn chances(analysis: &Analysis) -> String {
    let pair = |line: &Line| match (line.actions.first()?, line.is_proved) {
        (Action::Place(point), true) => {
            Some(format!("{point} {}", if line.chance > 0.5 { 'W' } else { 'L' }))
        }
        (Action::Place(point), false) => Some(format!("{point} {:.0}", 100.0 * line.chance)),
        _ => None,
    };
    analysis.lines.iter().filter_map(pair).collect::<Vec<_>>().join(" ")
}

/// The moves that the engine expects, starting with the mover's.
pub fn best_line(analysis: &Analysis) -> String {
    let actions = analysis.lines.iter().take(1).flat_map(|line| &line.actions);
    actions.map(|&action| move_text(action)).collect::<Vec<_>>().join(" ")
}

/// Who is winning, in words.
pub fn verdict(analysis: &Analysis, mover: Colour) -> String {
    let (leader, chance) = if analysis.chance >= 0.5 {
        (mover, analysis.chance)
    } else {
        (mover.rival(), 1.0 - analysis.chance)
    };
    let name = if leader == Colour::Red { "black" } else { "white" };
    if analysis.is_proved {
        format!("{name} wins: proved")
    } else {
        format!("{name} leads: {:.0}% after {} simulations", 100.0 * chance, analysis.simulations)
    }
}

/// A move as GTP writes it.
pub fn move_text(action: Action) -> String {
    if action == Action::Swap { "swap-pieces".into() } else { action.to_string() }
}
