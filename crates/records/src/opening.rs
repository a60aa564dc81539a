use hexhall_rules::{Move, Rules, Swap, cells};

/// The first `most` moves of a Hex game, for opening statistics; `None` for other games.
///
/// A game with a swap of sides is the mirror image of one with a swap of pieces, and is respelled as
/// that one, so that both kinds count together.
pub fn opening(rules: &Rules, moves: &[Move], most: usize) -> Option<Vec<String>> {
    let Rules::Hex(rules) = rules else { return None };
    let mut mirrored = false;
    let spell = |mv: &Move| {
        let text = mv.to_string();
        mirrored |= text == "swap" && rules.swap == Swap::Sides;
        if mirrored { mirror(&text).unwrap_or(text) } else { text }
    };
    Some(moves.iter().take(most).take_while(|mv| mv.leaver().is_none()).map(spell).collect())
}

/// A cell's image in the long diagonal.
pub(crate) fn mirror(cell: &str) -> Option<String> {
    cells::hex_cell(cell).map(|(column, row)| cells::hex_name(row, column))
}
