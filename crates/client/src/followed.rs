use std::collections::BTreeSet;

use hexhall_protocol::{Message, Offer, Position, Replacement, State, Timestamp};
use hexhall_rules::Game;

use crate::queue::Serial;

/// More than the server sends again after a `state`.
const CHAT_MEMORY: usize = 512;

/// A followed game, as the caller has been shown it.
pub(crate) struct Followed {
    pub state: State,
    /// For games whose moves come without a position.
    board: Option<Game>,
    /// `state` includes every message up to this place in the queue.
    serial: Serial,
    /// Where in the queue our move was accepted, until `state` shows that move.
    played: Option<Serial>,
    chat_lines: BTreeSet<u32>,
}

impl Followed {
    pub fn new(state: State, serial: Serial) -> Self {
        Self { board: replay(&state), state, serial, played: None, chat_lines: BTreeSet::new() }
    }

    pub fn reset(&mut self, state: State, serial: Serial) {
        // A snapshot from before our move was accepted does not make it our turn again.
        self.played = self.played.filter(|played| serial <= *played && state.moves == self.state.moves);
        (self.board, self.state, self.serial) = (replay(&state), state, serial);
    }

    pub fn includes(&self, serial: Serial) -> bool {
        serial <= self.serial
    }

    pub fn note_played(&mut self, serial: Serial) {
        self.played = Some(serial);
    }

    pub fn has_played(&self) -> bool {
        self.played.is_some()
    }

    pub fn legal_moves(&self) -> Vec<String> {
        match &self.board {
            _ if self.state.summary.turn.is_none() => Vec::new(),
            Some(board) => board.legal().iter().map(ToString::to_string).collect(),
            None => self.state.legal.clone().unwrap_or_default(),
        }
    }

    /// Whether the chat line is new to the caller.
    pub fn note_chat(&mut self, line: u32) -> bool {
        let is_new = self.chat_lines.insert(line);
        if self.chat_lines.len() > CHAT_MEMORY {
            self.chat_lines.pop_first();
        }
        is_new
    }

    pub fn apply(&mut self, message: &Message, serial: Serial) {
        if self.includes(serial) {
            return;
        }
        let state = &mut self.state;
        state.seq = message.seq().unwrap_or(state.seq);
        match message {
            Message::State { state, .. }
            | Message::Started { state, .. }
            | Message::Replaced { state, .. }
            | Message::TookBack { state, .. } => {
                self.reset(State::clone(state), serial);
            }
            Message::Joined { seat, player, .. } | Message::Left { seat, player, .. } => {
                if let Some(place) = state.summary.seats.get_mut(seat.index()) {
                    *place = matches!(message, Message::Joined { .. }).then(|| player.clone());
                }
                if let (Message::Left { .. }, Some(kept)) =
                    (message, state.summary.reserved.get_mut(seat.index()))
                {
                    *kept = None;
                }
            }
            Message::Moved { text, turn, clocks_ms, position, legal, costly, .. } => {
                self.played = None;
                state.moves.push(text.clone());
                state.summary.plies += 1;
                state.summary.turn = *turn;
                withdraw_offers(state);
                (state.clocks_ms, state.legal, state.costly) =
                    (clocks_ms.clone(), legal.clone(), costly.clone());
                self.board = self.board.take().and_then(|board| after(board, text));
                if let Some(position) = position.clone().or_else(|| self.board.as_ref().map(Game::position)) {
                    state.position = position;
                }
            }
            Message::Ended { status, result, aborted, clocks_ms, .. } => {
                state.summary.aborted = *aborted;
                (state.summary.status, state.summary.result) = (*status, result.clone());
                state.clocks_ms = clocks_ms.clone().or(state.clocks_ms.take());
                end(state);
            }
            Message::Offered { seat, what, .. } => state.offers.entry(*what).or_default().push(*seat),
            Message::Declined { what, .. } => {
                state.offers.remove(what);
                state.replacement.take_if(|_| *what == Offer::Replace);
            }
            Message::Proposed { seat, player, .. } => {
                state.replacement = Some(Replacement::new(*seat, player.clone()))
            }
            Message::Arrived { seat, .. } => state.awaited.retain(|awaited| awaited != seat),
            Message::Paused { until, clocks_ms, .. } => {
                (state.paused_until, state.clocks_ms) = (Some(*until), Some(clocks_ms.clone()));
                withdraw_offers(state);
            }
            Message::Resumed { clocks_ms, .. } => {
                (state.paused_until, state.clocks_ms) = (None, Some(clocks_ms.clone()));
                withdraw_offers(state);
            }
            Message::Claimed { seat, .. } => state.claims.push(*seat),
            Message::Rematch { next, .. } => {
                state.next = Some(*next);
                state.offers.clear();
            }
            Message::Clocks { clocks_ms, .. } => state.clocks_ms = Some(clocks_ms.clone()),
            _ => {}
        }
    }
}

fn replay(state: &State) -> Option<Game> {
    if state.legal.is_some() {
        return None;
    }
    state.moves.iter().try_fold(Game::new(&state.summary.rules).ok()?, |board, text| after(board, text))
}

fn after(mut board: Game, text: &str) -> Option<Game> {
    board.play(board.parse(text).ok()?).ok()?;
    Some(board)
}

fn withdraw_offers(state: &mut State) {
    state.offers.clear();
    state.claims.clear();
    state.replacement = None;
}

fn end(state: &mut State) {
    (state.paused_until, state.awaited) = (None, Vec::new());
    state.summary.turn = None;
    state.summary.ended_at = Some(Timestamp::now());
    withdraw_offers(state);
    state.legal.iter_mut().for_each(Vec::clear);
    state.costly.iter_mut().for_each(|costly| costly.clear());
    match &mut state.position {
        Position::Hex(position) => position.can_swap = false,
        Position::Chexs(position) => position.turn = None,
        _ => {}
    }
}
