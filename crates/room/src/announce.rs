//! What followers hear of each event.

use hexhall_protocol::{Channel, Message};

use crate::command::{Audience, Change};
use crate::context::Context;
use crate::room::Room;
use crate::stored::{Entry, Event, People};
use crate::time::if_timed;
use crate::view::{costly, legal};

impl Room {
    /// Adds the messages of an entry that has just been applied.
    pub(crate) fn announce(&self, entry: &Entry, people: &People, cx: &Context<'_>, out: &mut Change) {
        let (game, seq) = (self.summary.id, self.seq);
        let mut audience = Audience::Everyone;
        let message = match &entry.event {
            Event::Created(_) | Event::Erased => return,
            Event::Joined { seat, who } => Message::new_joined(game, seq, *seat, who.player(people)),
            Event::Left { seat, who, kicked } => {
                Message::new_left(game, seq, *seat, who.player(people), *kicked)
            }
            Event::Started { .. } => Message::new_started(game, seq, Box::new(self.state(cx))),
            Event::Moved { text, clocks, .. } => {
                let seat = self.record.last().map(|played| played.seat).unwrap_or_default();
                let hints = Some(&self.game).filter(|game| game.needs_hints());
                Message::new_moved(
                    game,
                    seq,
                    self.summary.plies - 1,
                    seat,
                    text.clone(),
                    self.summary.turn,
                    if_timed(clocks.clone()),
                    hints.map(|game| game.position()),
                    hints.map(legal),
                    hints.map(costly),
                )
            }
            Event::TookBack { .. } => Message::new_took_back(game, seq, Box::new(self.state(cx))),
            Event::Ended { result, aborted, clocks } => Message::new_ended(
                game,
                seq,
                self.summary.status,
                result.clone(),
                *aborted,
                if_timed(clocks.clone()),
            ),
            Event::Offered { seat, what } => Message::new_offered(game, seq, *seat, *what),
            Event::Declined { seat, what } => Message::new_declined(game, seq, *seat, *what),
            Event::Claimed { seat } => Message::new_claimed(game, seq, *seat),
            Event::Arrived { seat } => {
                out.messages.push((audience, Message::new_arrived(game, *seat)));
                Message::new_clocks(game, self.clocks_now(cx))
            }
            Event::Planned { seat, lines } => {
                audience = Audience::Seat(*seat);
                Message::new_plan(game, self.summary.plies, lines.clone())
            }
            Event::Paused { clocks } => Message::new_paused(game, seq, self.pause_ends_at(), clocks.clone()),
            Event::Resumed => Message::new_resumed(game, seq, self.clocks.clone()),
            Event::Proposed { seat, who } => Message::new_proposed(game, seq, *seat, who.player(people)),
            Event::Replaced { seat, .. } => Message::new_replaced(game, seq, *seat, Box::new(self.state(cx))),
            Event::ChatDeleted { line } => Message::new_chat_deleted(game, *line),
            Event::Rematch { next } => Message::new_rematch(game, seq, *next),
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
            entry.event,
            Event::Joined { .. }
                | Event::Left { .. }
                | Event::Started { .. }
                | Event::Replaced { .. }
                | Event::Ended { .. }
        );
        if matches!(entry.event, Event::Ended { .. }) {
            let withheld = self.chat.recent().filter(|line| line.channel == Channel::Watchers);
            out.messages.extend(withheld.map(|line| (Audience::Seated, line.message(game))));
        }
    }
}
