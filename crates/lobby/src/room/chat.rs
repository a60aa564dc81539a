//! A game's chat. All of it is in the journal, and the room remembers the recent lines.

use std::collections::VecDeque;

use hexhall_protocol::{Channel, ErrorCode, Message, Player, Refusal, Timestamp, Uuid};

use super::event::Event;
use super::{Change, Context, Room, people_of};
use crate::refuse;

/// Both count for each channel, so that watchers cannot crowd the players out.
const RECENT_LINES: usize = 50;
const MOST_LINES: u32 = 5_000;

#[derive(Debug, Clone, Default)]
pub(super) struct Chat {
    recent: VecDeque<Line>,
    /// How many lines the players have written, and how many the watchers.
    written: [u32; 2],
}

#[derive(Debug, Clone)]
pub(super) struct Line {
    n: u32,
    player: Player,
    text: String,
    at: Timestamp,
    pub channel: Channel,
}

impl Chat {
    pub fn add(&mut self, n: u32, player: Player, text: &str, at: Timestamp, channel: Channel) {
        let written = &mut self.written[usize::from(channel == Channel::Watchers)];
        *written += 1;
        if *written as usize > RECENT_LINES
            && let Some(oldest) = self.recent.iter().position(|line| line.channel == channel)
        {
            self.recent.remove(oldest);
        }
        self.recent.push_back(Line { n, player, text: text.to_owned(), at, channel });
    }

    pub fn recent(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.recent.iter()
    }
}

impl Line {
    pub fn message(&self, game: Uuid) -> Message {
        let Self { n, player, text, at, channel } = self.clone();
        Message::Chat { game, line: n, player, text, at, channel }
    }
}

impl Room {
    pub(super) fn say(
        &mut self,
        actor: &Player,
        text: &str,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        let text = text.trim();
        if text.is_empty() {
            return refuse(ErrorCode::BadRequest, "`text` is empty");
        }
        if text.chars().count() > cx.limits.chat_length as usize {
            return refuse(
                ErrorCode::TooLarge,
                format!("a chat line has at most {} characters", cx.limits.chat_length),
            );
        }
        if let Some(c) = text.chars().find(|c| c.is_control() && !matches!(c, '\n' | '\t')) {
            return refuse(
                ErrorCode::BadRequest,
                format!("`text` cannot hold the control character U+{:04X}", u32::from(c)),
            );
        }
        let channel = if self.seat_of(actor.id).is_some() { Channel::Players } else { Channel::Watchers };
        if self.chat.written[usize::from(channel == Channel::Watchers)] >= MOST_LINES {
            return refuse(
                ErrorCode::RateLimited,
                format!("this game's chat is full, at {MOST_LINES} lines"),
            );
        }
        self.emit_about(
            Event::Said { channel, text: text.to_owned() },
            actor.id,
            &people_of([actor]),
            cx,
            out,
        );
        Ok(())
    }

    /// The recent lines that this person may read.
    pub fn recent_chat(&self, reader: Option<Uuid>) -> impl Iterator<Item = Message> {
        let reads_all = self.summary.status.is_over() || self.seat_of(reader).is_none();
        let lines = self.chat.recent().filter(move |line| reads_all || line.channel == Channel::Players);
        lines.map(|line| line.message(self.summary.id))
    }
}
