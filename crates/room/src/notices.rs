//! Who must be told of a change through their inbox. Someone who follows a live game sees it for themselves.

use hexhall_protocol::{AbortReason, NoticeKind, Offer, Seat, Uuid};

use crate::command::Change;
use crate::context::Context;
use crate::room::Room;
use crate::stored::{Event, Word};

/// One thing to tell one person.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Notice {
    /// Whom.
    pub to: Uuid,
    /// What.
    pub kind: NoticeKind,
    /// Whose doing it was.
    pub actor: Option<Uuid>,
    /// For an offer, of what. For a start, whether a seek led to it.
    pub detail: Option<&'static str>,
}

impl Room {
    /// The notices of a change that this room has just made.
    pub fn notices(&self, change: &Change, cx: &Context<'_>) -> Vec<Notice> {
        let mut notices = Vec::new();
        let mut tell = |to: Option<Uuid>, kind, actor: Option<Uuid>, detail| {
            notices.extend(to.filter(|to| Some(*to) != actor).map(|to| Notice { to, kind, actor, detail }));
        };
        let is_away = |seat: Seat| {
            if change.starts() { change.away_at_start.contains(&seat) } else { cx.is_absent(seat) }
        };
        let unaware = || self.people().filter(|(seat, _)| self.is_correspondence() || is_away(*seat));
        let invitees = || {
            self.seats().filter(|seat| self.player(*seat).is_none()).filter_map(|seat| self.kept_for(seat))
        };
        let creator = self.summary.creator;
        let outside_creator = || creator.filter(|_| self.seat_of(creator).is_none());
        let mut has_turn_changed = false;
        for entry in &change.entries {
            match &entry.event {
                Event::Created(_) => {
                    invitees().for_each(|player| tell(player.id, NoticeKind::Invited, creator, None))
                }
                Event::Started { .. } => {
                    let tells_all = self.is_arranged
                        || self.creator_starts
                        || creator.is_none()
                        || self.is_correspondence();
                    let people = self.people().filter(|(seat, _)| tells_all || is_away(*seat));
                    people.map(|(_, player)| player.id).chain([outside_creator()]).for_each(|to| {
                        tell(to, NoticeKind::Started, None, change.is_sought.then_some("seek"))
                    });
                    has_turn_changed = true;
                }
                Event::Moved { .. } | Event::TookBack { .. } | Event::Resumed => has_turn_changed = true,
                Event::Offered { seat, what }
                    if self.offers.get(what).and_then(|seats| seats.first()) == Some(seat) =>
                {
                    let asker = self.player(*seat).and_then(|player| player.id);
                    for (_, player) in
                        unaware().filter(|(other, _)| *what == Offer::Rematch || self.is_in(*other))
                    {
                        tell(player.id, NoticeKind::Offer, asker, Some(what.word()));
                    }
                }
                Event::Ended { aborted: Some(abort), .. } if abort.reason == AbortReason::Declined => {
                    let decliner = abort.seat.and_then(|seat| self.kept_for(seat)?.id);
                    let others =
                        self.people().map(|(_, player)| player).chain(invitees()).map(|player| player.id);
                    others
                        .chain([outside_creator()])
                        .for_each(|to| tell(to, NoticeKind::Declined, decliner, None));
                }
                Event::Ended { .. } => {
                    let people =
                        unaware().map(|(_, player)| player).chain(invitees()).map(|player| player.id);
                    people.chain([outside_creator()]).for_each(|to| tell(to, NoticeKind::Ended, None, None));
                }
                _ => {}
            }
        }
        if has_turn_changed && !self.is_paused {
            let on_turn = unaware().find(|(seat, _)| Some(*seat) == self.summary.turn);
            tell(on_turn.and_then(|(_, player)| player.id), NoticeKind::YourTurn, None, None);
        }
        notices
    }
}
