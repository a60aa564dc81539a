//! The recent lines of a game's chat. All of it is in the journal.

use std::collections::VecDeque;

use hexhall_protocol::{Channel, Message, Player, Timestamp, Uuid};

/// For each channel, so that watchers cannot crowd the players out.
const RECENT_LINES: usize = 50;

#[derive(Debug, Clone, Default)]
pub(crate) struct ChatLog {
    recent: VecDeque<Line>,
    /// How many lines the players have written, and how many the watchers.
    written: [u32; 2],
}

#[derive(Debug, Clone)]
pub(crate) struct Line {
    pub n: u32,
    pub player: Player,
    pub text: String,
    pub at: Timestamp,
    pub channel: Channel,
}

impl ChatLog {
    pub fn add(&mut self, line: Line) {
        self.written[usize::from(line.channel == Channel::Watchers)] += 1;
        if self.recent.iter().filter(|old| old.channel == line.channel).count() >= RECENT_LINES
            && let Some(oldest) = self.recent.iter().position(|old| old.channel == line.channel)
        {
            self.recent.remove(oldest);
        }
        self.recent.push_back(line);
    }

    pub fn remove(&mut self, n: u32) {
        self.recent.retain(|line| line.n != n);
    }

    pub fn written(&self, channel: Channel) -> u32 {
        self.written[usize::from(channel == Channel::Watchers)]
    }

    pub fn recent(&self) -> impl DoubleEndedIterator<Item = &Line> {
        self.recent.iter()
    }
}

impl Line {
    pub fn message(&self, game: Uuid) -> Message {
        let Self { n, player, text, at, channel } = self.clone();
        Message::new_chat(game, n, player, text, at, channel)
    }
}
