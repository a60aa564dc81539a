//! A room as others see it: its state, the message of each event, and the rows of the store.

use std::collections::BTreeMap;

use hexhall_protocol::rest::{ExportedGame, PlayedMove};
use hexhall_protocol::{Channel, ErrorCode, Message, Refusal, State};
use hexhall_rules::{Army, Game};
use hexhall_store::{Append, Head, OPENING_DEPTH};

use super::event::Event;
use super::{Audience, Change, Context, People, Room, Stored};
use crate::{refuse, unavailable};

/// The moves open to the seat on turn, as text.
pub fn legal(game: &Game) -> Vec<String> {
    game.legal().iter().map(ToString::to_string).collect()
}

/// Those of them that lose armies, with the armies.
pub fn costly(game: &Game) -> BTreeMap<String, Vec<Army>> {
    game.costly().into_iter().map(|(mv, armies)| (mv.to_string(), armies)).collect()
}

fn timed(clocks: Vec<u64>) -> Option<Vec<u64>> {
    Some(clocks).filter(|clocks| !clocks.is_empty())
}

impl Room {
    /// Everything about the game now.
    pub fn state(&self, cx: &Context<'_>) -> State {
        let hints = self.game.needs_hints();
        State {
            summary: self.summary.clone(),
            seq: self.seq,
            moves: self.record.iter().map(|played| played.mv.to_string()).collect(),
            position: self.game.position(),
            legal: hints.then(|| legal(&self.game)),
            costly: hints.then(|| costly(&self.game)),
            clocks_ms: timed(self.clocks_now(cx)),
            offers: self.offers.clone(),
            claims: self.claims.clone(),
            next: self.next,
        }
    }

    /// The state with the record, board, turn and clocks as they were after `ply` entries.
    pub fn state_at(&self, ply: u32, cx: &Context<'_>) -> Result<State, Refusal> {
        if ply > self.summary.plies {
            return refuse(
                ErrorCode::BadRequest,
                format!("`ply` is from 0 to {} in this game", self.summary.plies),
            );
        }
        let mut state = self.state(cx);
        if ply < self.summary.plies {
            let game = self.game_after(ply as usize).map_err(unavailable)?;
            state.moves.truncate(ply as usize);
            (state.summary.plies, state.summary.turn, state.position) = (ply, game.turn(), game.position());
            (state.legal, state.costly) =
                (state.legal.map(|_| legal(&game)), state.costly.map(|_| costly(&game)));
            state.clocks_ms = timed(self.clocks_after(ply as usize));
        }
        Ok(state)
    }

    /// Each entry of the record with its seat, time and clock.
    pub fn played(&self) -> Vec<PlayedMove> {
        let entries = self.record.iter().zip(0..);
        entries
            .map(|(played, ply)| PlayedMove {
                ply,
                seat: played.seat,
                text: played.mv.to_string(),
                at: played.at,
                clock_ms: played.clock_ms,
            })
            .collect()
    }

    /// The state with the times of its moves.
    pub fn exported(&self, cx: &Context<'_>) -> ExportedGame {
        let (move_times, move_clocks_ms) =
            self.record.iter().map(|played| (played.at, played.clock_ms)).unzip();
        ExportedGame { state: self.state(cx), move_times, move_clocks_ms }
    }

    /// What the store must commit for a change that this room has just made. It takes the entries.
    pub fn append(&self, change: &mut Change, cx: &Context<'_>) -> Append {
        let decided = change.relisted && self.summary.result.is_some();
        let opening = || {
            let moves: Vec<_> = self.record.iter().take(OPENING_DEPTH).map(|played| played.mv).collect();
            hexhall_records::opening(&self.summary.rules, &moves, OPENING_DEPTH)
        };
        Append {
            game: self.summary.id,
            entries: std::mem::take(&mut change.entries),
            head: Head { plies: self.summary.plies, turn: self.summary.turn, due: self.due(cx) },
            summary: change.relisted.then(|| Box::new(self.summary.clone())),
            nonce: None,
            opening: decided.then(opening).flatten(),
        }
    }

    /// Adds what followers hear of an event that has just been applied.
    pub(super) fn announce(&self, stored: &Stored, people: &People, cx: &Context<'_>, out: &mut Change) {
        let (game, seq) = (self.summary.id, self.seq);
        let mut audience = Audience::Everyone;
        let message = match &stored.event {
            Event::Created(_) | Event::Erased => return,
            Event::Joined { seat, who } => {
                Message::Joined { game, seq, seat: *seat, player: who.player(people) }
            }
            Event::Left { seat, who } => Message::Left { game, seq, seat: *seat, player: who.player(people) },
            Event::Started { .. } => Message::Started { game, seq, state: Box::new(self.state(cx)) },
            Event::Moved { text, clocks, .. } => {
                let hints = self.game.needs_hints();
                Message::Moved {
                    game,
                    seq,
                    ply: self.summary.plies - 1,
                    seat: self.record.last().map(|played| played.seat).unwrap_or_default(),
                    text: text.clone(),
                    turn: self.summary.turn,
                    clocks_ms: timed(clocks.clone()),
                    position: hints.then(|| self.game.position()),
                    legal: hints.then(|| legal(&self.game)),
                    costly: hints.then(|| costly(&self.game)),
                }
            }
            Event::TookBack { .. } => Message::TookBack { game, seq, state: Box::new(self.state(cx)) },
            Event::Ended { result, clocks } => Message::Ended {
                game,
                seq,
                status: self.summary.status,
                result: result.clone(),
                clocks_ms: timed(clocks.clone()),
            },
            Event::Offered { seat, what } => Message::Offered { game, seq, seat: *seat, what: *what },
            Event::Declined { seat, what } => Message::Declined { game, seq, seat: *seat, what: *what },
            Event::Claimed { seat } => Message::Claimed { game, seq, seat: *seat },
            Event::Rematch { next } => Message::Rematch { game, seq, next: *next },
            Event::Said { channel, .. } => {
                if *channel == Channel::Watchers && !self.summary.status.is_over() {
                    audience = Audience::Watchers;
                }
                let Some(line) = self.chat.recent().next_back() else { return };
                line.message(game)
            }
        };
        // Most changes have one, and are held until their commit.
        out.messages.reserve_exact(1);
        out.messages.push((audience, message));
        out.relisted |= matches!(
            stored.event,
            Event::Joined { .. } | Event::Left { .. } | Event::Started { .. } | Event::Ended { .. }
        );
        if matches!(stored.event, Event::Ended { .. }) {
            let withheld = self.chat.recent().filter(|line| line.channel == Channel::Watchers);
            out.messages.extend(withheld.map(|line| (Audience::Seated, line.message(game))));
        }
    }
}
