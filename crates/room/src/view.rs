//! A room as others see it.

use std::collections::BTreeMap;

use hexhall_protocol::rest::{ArmyStatus, ExportedGame, PlayedMove};
use hexhall_protocol::{Info, Position, Refusal, Start, State};
use hexhall_rules::{Army, ArmyPosition, Game, Move};

use crate::context::Context;
use crate::refusals::bad_request;
use crate::room::Room;
use crate::time::if_timed;

/// The moves open to the seat on turn, as text.
pub fn legal(game: &Game) -> Vec<String> {
    game.legal().iter().map(ToString::to_string).collect()
}

/// Those of them that lose armies, with the armies.
pub fn costly(game: &Game) -> BTreeMap<String, Vec<Army>> {
    game.costly().into_iter().map(|(mv, armies)| (mv.to_string(), armies)).collect()
}

impl Room {
    /// Everything about the game now.
    pub fn state(&self, cx: &Context<'_>) -> State {
        self.state_with(&self.game, self.record.len(), self.clocks_now(cx))
    }

    /// The state with the record, board, turn and clocks as they were after `ply` entries.
    pub fn state_at(&self, ply: u32, cx: &Context<'_>) -> Result<State, Refusal> {
        if ply > self.summary.plies {
            return bad_request(format!("`ply` is from 0 to {} in this game", self.summary.plies));
        }
        if ply == self.summary.plies {
            return Ok(self.state(cx));
        }
        let game = self.game_after(ply as usize);
        let mut state = self.state_with(&game, ply as usize, self.clocks_after(ply as usize));
        (state.summary.plies, state.summary.turn) = (ply, game.turn());
        Ok(state)
    }

    fn state_with(&self, game: &Game, plies: usize, clocks: Vec<u64>) -> State {
        let moves = self.record.iter().take(plies).map(|played| played.mv.to_string()).collect();
        let mut state = State::new(self.summary.clone(), self.seq, moves, game.position());
        if game.needs_hints() {
            (state.legal, state.costly) = (Some(legal(game)), Some(costly(game)));
        }
        (state.clocks_ms, state.next) = (if_timed(clocks), self.next);
        (state.offers, state.claims) = (self.offers.clone(), self.claims.clone());
        state.start = self.creator_starts.then_some(Start::Creator);
        state.preset = u32::try_from(self.preset).ok().filter(|preset| *preset > 0);
        (state.awaited, state.replacement) = (self.awaited.clone(), self.replacement.as_deref().cloned());
        state.paused_until = self.is_paused.then(|| self.pause_ends_at());
        self.notes.iter().for_each(|notes| notes.text.add_to(&mut state));
        state
    }

    /// Its first position, and its record.
    pub fn start_and_moves(&self) -> (Game, Vec<Move>) {
        (self.game_after(0), self.record.iter().map(|played| played.mv).collect())
    }

    /// Its event, or what its record said about the whole game.
    pub fn info(&self) -> Info {
        self.notes.as_ref().map(|notes| notes.text.info()).unwrap_or_default()
    }

    /// The ratings that its record gave, by seat; empty if none.
    pub fn recorded_ratings(&self) -> &[Option<i32>] {
        self.notes.as_ref().map_or(&[], |notes| &notes.ratings)
    }

    /// Each entry of the record with its seat, time and clock, and what it did.
    pub fn played(&self) -> Vec<PlayedMove> {
        let mut game = self.game_after(0);
        let mut before = armies(&game);
        let mut moves = Vec::with_capacity(self.record.len());
        for (played, ply) in self.record.iter().zip(0..) {
            let _ = game.play(played.mv);
            let mut entry = PlayedMove::new(
                ply,
                played.seat,
                played.mv.to_string(),
                played.at,
                played.clock_ms,
                game.turn(),
            );
            let after = armies(&game);
            if let Some((before, after)) = before.as_ref().zip(after.as_ref()) {
                let status = |army: &ArmyPosition| {
                    ArmyStatus::new(army.owner, army.checked_by.clone(), army.contested)
                };
                (entry.removed, entry.armies) =
                    (removed(before, after, &entry.text), Some(after.iter().map(status).collect()));
            }
            before = after;
            moves.push(entry);
        }
        moves
    }

    /// The state with the times of its moves.
    pub fn exported(&self, cx: &Context<'_>) -> ExportedGame {
        let (move_times, move_clocks_ms) =
            self.record.iter().map(|played| (played.at, played.clock_ms)).unzip();
        let mut game = ExportedGame::new(self.state(cx), move_times, move_clocks_ms);
        game.ratings = self.recorded_ratings().to_vec();
        game
    }

    /// Up to `depth` first moves as opening statistics count them, if they count this game.
    pub fn opening(&self, depth: usize) -> Option<Vec<String>> {
        let moves: Vec<_> = self.record.iter().take(depth).map(|played| played.mv).collect();
        hexhall_records::opening(&self.summary.rules, &moves, depth).filter(|_| self.preset == 0)
    }
}

fn armies(game: &Game) -> Option<Vec<ArmyPosition>> {
    match game.needs_hints().then(|| game.position())? {
        Position::Chexs(position) => Some(position.armies),
        _ => None,
    }
}

/// The cells that a move emptied, besides the one that it left.
fn removed(before: &[ArmyPosition], after: &[ArmyPosition], text: &str) -> Vec<String> {
    let is_origin =
        |cell: &str| text.strip_prefix(cell).is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    let is_empty = |cell: &str| after.iter().all(|army| !army.pieces.contains_key(cell));
    before
        .iter()
        .flat_map(|army| army.pieces.keys())
        .filter(|cell| is_empty(cell) && !is_origin(cell))
        .cloned()
        .collect()
}
