//! A Hex position with set-up stones, respelled as moves and passes so that it can be analysed.

use std::collections::BTreeMap;

use hexhall_protocol::rest::AnalysisRequest;
use hexhall_rules::{Game, HexRules, Rules, Swap, cells};

use super::hex::{Action, Colour};

pub(super) struct Board {
    rules: Rules,
    /// The stones as they stood when the last one was set up or taken away.
    stones: BTreeMap<String, Colour>,
    /// The stones played since.
    played: Vec<(String, Colour)>,
    turn: Option<Colour>,
}

impl Board {
    pub fn new(size: u8) -> Option<Self> {
        let rules = Rules::Hex(HexRules::new(size, Swap::None, true));
        Game::new(&rules).is_ok().then(|| Self {
            rules,
            stones: BTreeMap::new(),
            played: Vec::new(),
            turn: None,
        })
    }

    /// Puts a stone on a cell, or empties it.
    pub fn set(&mut self, cell: &str, stone: Option<Colour>) -> Option<()> {
        let (column, row) = cells::hex_cell(&cell.trim().to_ascii_lowercase())?;
        self.stones.extend(self.played.drain(..));
        match stone {
            Some(colour) => self.stones.insert(cells::hex_name(column, row), colour),
            None => self.stones.remove(&cells::hex_name(column, row)),
        };
        Some(())
    }

    pub fn set_turn(&mut self, colour: Colour) {
        self.turn = Some(colour);
    }

    /// `None` for a swap, which means nothing among set-up stones.
    pub fn play(&mut self, colour: Colour, action: Action) -> Option<()> {
        match action {
            Action::Place(cell) => self.played.push((cell, colour)),
            Action::Swap(_) => return None,
            Action::Pass => {}
            Action::Lose(_) => return Some(()),
        }
        self.turn = Some(if colour == Colour::Red { Colour::Blue } else { Colour::Red });
        Some(())
    }

    /// `None` if a stone is off the board, or a side connects before all the stones are down.
    pub fn as_moves(&self) -> Option<AnalysisRequest> {
        let [red, blue] = [Colour::Red, Colour::Blue]
            .map(|side| self.stones.iter().filter(move |(_, colour)| **colour == side).zip(0..));
        let mut set_up: Vec<_> = red.chain(blue).collect();
        set_up.sort_by_key(|(_, place)| *place);
        let played = self.played.iter().map(|(cell, colour)| (cell, colour));
        let mut moves = Vec::new();
        let is_on_turn = |moves: &[String], colour| moves.len().is_multiple_of(2) == (colour == Colour::Red);
        for (cell, colour) in set_up.into_iter().map(|(stone, _)| stone).chain(played) {
            if !is_on_turn(&moves, *colour) {
                moves.push("pass".into());
            }
            moves.push(cell.clone());
        }
        let mut game = Game::new(&self.rules).ok()?;
        moves.iter().try_for_each(|text| game.play(game.parse(text)?)).ok()?;
        if game.turn().is_some() && self.turn.is_some_and(|colour| !is_on_turn(&moves, colour)) {
            moves.push("pass".into());
        }
        Some(AnalysisRequest::new(self.rules.clone(), moves))
    }
}
