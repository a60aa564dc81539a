//! Who may say what in a game's chat, and who reads it.

use hexhall_protocol::{Channel, ErrorCode, Message, Player, Refusal, Uuid};

use crate::command::Change;
use crate::context::Context;
use crate::refusals::{bad_request, refuse};
use crate::room::Room;
use crate::stored::{Event, People};

/// For each channel, so that watchers cannot crowd the players out.
const MOST_LINES: u32 = 5_000;

impl Room {
    pub(crate) fn say(
        &mut self,
        person: &Player,
        text: &str,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        let text = text.trim();
        if text.is_empty() {
            return bad_request("`text` is empty");
        }
        if text.chars().count() > cx.limits.chat_length as usize {
            return refuse(
                ErrorCode::TooLarge,
                format!("a chat line has at most {} characters", cx.limits.chat_length),
            );
        }
        if let Some(c) = text.chars().find(|c| c.is_control() && !matches!(c, '\n' | '\t')) {
            return bad_request(format!("`text` cannot hold the control character U+{:04X}", u32::from(c)));
        }
        let channel = if self.seat_of(person.id).is_some() { Channel::Players } else { Channel::Watchers };
        if self.chat.written(channel) >= MOST_LINES {
            return refuse(
                ErrorCode::RateLimited,
                format!("this game's chat is full, at {MOST_LINES} lines"),
            );
        }
        self.emit_about(
            Event::Said { channel, text: text.to_owned() },
            person.id,
            &People::of([person]),
            cx,
            out,
        );
        Ok(())
    }

    pub(crate) fn delete_chat(
        &mut self,
        line: u32,
        cx: &Context<'_>,
        out: &mut Change,
    ) -> Result<(), Refusal> {
        if !self.chat.recent().any(|recent| recent.n == line) {
            return refuse(ErrorCode::NotFound, "the game's chat shows no such line");
        }
        self.emit(Event::ChatDeleted { line }, cx, out);
        Ok(())
    }

    /// The recent lines that this person may read.
    pub fn recent_chat(&self, reader: Option<Uuid>) -> impl Iterator<Item = Message> {
        let reads_all = self.summary.status.is_over() || self.seat_of(reader).is_none();
        let lines = self.chat.recent().filter(move |line| reads_all || line.channel == Channel::Players);
        lines.map(|line| line.message(self.summary.id))
    }
}
