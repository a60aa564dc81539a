//! How each event changes a room.

use hexhall_protocol::{Offer, Outcome, Player, Replacement, Seat, Source, Status, Summary, Timestamp};
use hexhall_rules::Game;

use crate::chat_log::Line;
use crate::command::Change;
use crate::context::Context;
use crate::room::{Played, Room};
use crate::stored::{Creation, Damage, Entry, Event, Occupant, People, StoredNotes};
use crate::time::full_ms;

impl Room {
    /// Rebuilds a room from its journal. The change has the messages of the entries after number `told`.
    pub fn replay(
        journal: &[Entry],
        people: &People,
        told: u32,
        cx: &Context<'_>,
    ) -> Result<(Self, Change), Damage> {
        let Some((Entry { event: Event::Created(creation), at, .. }, rest)) = journal.split_first() else {
            return Err(Damage::new("it does not begin with its creation"));
        };
        let mut room = Self::created(creation, *at, people)?;
        let (old, new) = rest.split_at(rest.partition_point(|entry| entry.n <= told));
        for (entry, is_undone) in old.iter().zip(undone_moves(old, room.preset)) {
            if is_undone && entry.n == room.n + 1 {
                (room.n, room.seq) = (entry.n, room.seq + 1);
            } else {
                room.apply(entry, people)?;
            }
        }
        let change = room.follow(new, people, cx)?;
        Ok((room, change))
    }

    /// Catches up with entries that are committed already, and gives their messages.
    pub fn follow(&mut self, entries: &[Entry], people: &People, cx: &Context<'_>) -> Result<Change, Damage> {
        let mut change = Change::default();
        for entry in entries {
            self.apply(entry, people)?;
            self.announce(entry, people, cx, &mut change);
        }
        Ok(change)
    }

    pub(crate) fn created(creation: &Creation, at: Timestamp, people: &People) -> Result<Self, Damage> {
        let game = Game::new(creation.start.as_ref().unwrap_or(&creation.rules)).map_err(Damage::new)?;
        let Creation { id, visibility, .. } = *creation;
        let (code, rules, seats) =
            (creation.code.clone(), creation.rules.clone(), players(&creation.seats, people));
        let mut summary =
            Summary::new(id, code, Status::Waiting, rules, visibility, Source::Played, seats, at);
        (summary.clock, summary.rated, summary.creator) = (creation.clock, creation.rated, creation.creator);
        summary.reserved = creation.reserved.iter().map(|id| Some(people.get((*id)?))).collect();
        summary.reserved.resize(summary.seats.len(), None);
        let (tournament, round) = creation.tournament.unzip();
        summary.tournament = tournament;
        let mut room = Self {
            clocks: summary.seats.iter().filter_map(|_| creation.clock.map(full_ms)).collect(),
            summary,
            shuffle: creation.shuffle,
            creator_starts: creation.creator_starts,
            is_arranged: !creation.reserved.is_empty(),
            preset: creation.moves.len(),
            awaited: Vec::new(),
            is_paused: false,
            replacement: None,
            plans: Vec::new(),
            pauses: 0,
            proposals: 0,
            start: creation.start.is_some().then(|| Box::new(game.clone())),
            game,
            record: Vec::new(),
            since: at,
            offers: Default::default(),
            recent_offers: Vec::new(),
            claims: Vec::new(),
            kicked: Vec::new(),
            next: None,
            chat: Default::default(),
            notes: StoredNotes::of_event(creation.event.clone(), round),
            n: 1,
            seq: 1,
            leavers: Vec::new(),
            offers_opened: Default::default(),
            last_offer_opened_at: at,
            takebacks: 0,
            last_takeback_seq: 0,
            last_ply_with_people: 0,
        };
        creation.moves.iter().try_for_each(|text| room.push(text, None, |_| None))?;
        room.update_summary();
        room.last_ply_with_people = room.summary.plies;
        if let Some(record) = &creation.imported {
            for (ply, text) in record.moves.iter().enumerate() {
                let (at, clock_ms) = record.times.get(ply).copied().unwrap_or_default();
                room.push(text, at, |_| clock_ms)?;
            }
            room.notes.clone_from(&record.notes);
            room.clocks = match record.notes.as_ref().filter(|notes| !notes.clocks.is_empty()) {
                Some(notes) => notes.clocks.clone(),
                None => room.clocks_after(room.record.len()),
            };
            room.end(record.result.clone(), room.record.last().and_then(|played| played.at));
            let summary = &mut room.summary;
            (summary.status, summary.source, summary.started_at) =
                (Status::Finished, Source::Imported, record.date);
            room.update_summary();
        }
        Ok(room)
    }

    pub(crate) fn apply(&mut self, entry: &Entry, people: &People) -> Result<(), Damage> {
        let Entry { n, at, .. } = *entry;
        if n != self.n + 1 {
            return Err(Damage::new(format!("entry {n} follows entry {}", self.n)));
        }
        match &entry.event {
            Event::Created(_) => return Err(Damage::new("it is created twice")),
            Event::Joined { seat, who } => *self.seat_mut(*seat)? = Some(who.player(people)),
            Event::Left { seat, who, kicked } => {
                *self.seat_mut(*seat)? = None;
                self.summary.reserved[seat.index()] = None;
                self.leavers.push(who.person());
                self.kicked.extend(who.person().filter(|_| *kicked));
            }
            Event::Started { seats, awaited } => {
                self.summary.reserved.fill(None);
                self.awaited.clone_from(awaited);
                self.summary.seats = players(seats, people);
                (self.summary.status, self.summary.started_at, self.since) = (Status::Playing, Some(at), at);
            }
            Event::Moved { text, clocks, last } => {
                self.push(text, Some(at), |seat| clocks.get(seat.index()).copied())?;
                self.restart_turn(clocks, at);
                self.follow_plans();
                if *last {
                    self.game.stop();
                }
            }
            Event::TookBack { plies, clocks } => {
                if self.record.len() > *plies as usize {
                    self.game = self.game_after(*plies as usize);
                }
                self.record.truncate(*plies as usize);
                self.plans.iter_mut().for_each(|plan| plan.lines.clear());
                self.restart_turn(clocks, at);
                (self.takebacks, self.last_takeback_seq) = (self.takebacks + 1, self.seq + 1);
            }
            Event::Ended { result, aborted, clocks } => {
                self.summary.aborted = *aborted;
                self.restart_turn(clocks, at);
                self.end(result.clone(), Some(at));
            }
            Event::Offered { seat, what } => self.note_offer(*seat, *what, at),
            Event::Declined { what, .. } => {
                self.offers.remove(what);
                self.replacement.take_if(|_| *what == Offer::Replace);
            }
            Event::Arrived { seat } => {
                self.awaited.retain(|awaited| awaited != seat);
                if self.summary.turn == Some(*seat) && !self.is_paused {
                    self.since = at;
                }
            }
            Event::Planned { seat, lines } => self.set_plan(*seat, lines)?,
            Event::Paused { clocks } => {
                self.restart_turn(clocks, at);
                (self.is_paused, self.pauses) = (true, self.pauses.saturating_add(1));
            }
            Event::Resumed => {
                self.restart_turn(&self.clocks.clone(), at);
                self.is_paused = false;
            }
            Event::Proposed { seat, who } => {
                self.replacement = Some(Box::new(Replacement::new(*seat, who.player(people))));
                self.proposals = self.proposals.saturating_add(1);
            }
            Event::Replaced { seat, who, clocks } => {
                *self.seat_mut(*seat)? = Some(who.player(people));
                self.awaited.retain(|awaited| awaited != seat);
                self.plans.iter_mut().for_each(|plan| plan.lines.clear());
                self.restart_turn(clocks, at);
            }
            Event::ChatDeleted { line } => self.chat.remove(*line),
            Event::Claimed { seat } => self.claims.push(*seat),
            Event::Rematch { next } => {
                self.next = Some(*next);
                self.offers.clear();
            }
            Event::Said { channel, text } => {
                let player = people.get(entry.author.unwrap_or_default());
                self.chat.add(Line { n, player, text: text.clone(), at, channel: *channel });
            }
            Event::Erased => {}
        }
        self.n = n;
        self.seq += u32::from(!matches!(
            entry.event,
            Event::Said { .. }
                | Event::ChatDeleted { .. }
                | Event::Erased
                | Event::Arrived { .. }
                | Event::Planned { .. }
        ));
        self.update_summary();
        Ok(())
    }

    /// The game as it stood after this many entries of the record.
    pub(crate) fn game_after(&self, plies: usize) -> Game {
        // These rules have started this game once, and these moves have been played in it.
        let fresh = || Game::new(&self.summary.rules).unwrap_or_else(|_| self.game.clone());
        let mut game = self.start.as_deref().cloned().unwrap_or_else(fresh);
        let _ = self.record.iter().take(plies).try_for_each(|played| game.play(played.mv));
        game
    }

    fn seat_mut(&mut self, seat: Seat) -> Result<&mut Option<Player>, Damage> {
        self.summary.seats.get_mut(seat.index()).ok_or_else(|| Damage::new(format!("it has no seat {seat}")))
    }

    fn push(
        &mut self,
        text: &str,
        at: Option<Timestamp>,
        clock: impl Fn(Seat) -> Option<u64>,
    ) -> Result<(), Damage> {
        let mv = self.game.parse(text).map_err(Damage::new)?;
        let seat = mv.leaver().or(self.game.turn()).unwrap_or_default();
        self.game.play(mv).map_err(Damage::new)?;
        self.record.push(Played { mv, seat, at, clock_ms: clock(seat) });
        Ok(())
    }

    fn restart_turn(&mut self, clocks: &[u64], at: Timestamp) {
        clocks.clone_into(&mut self.clocks);
        self.since = at;
        self.offers.clear();
        self.claims.clear();
        self.replacement = None;
    }

    fn end(&mut self, result: Option<Outcome>, at: Option<Timestamp>) {
        self.game.stop();
        (self.is_paused, self.awaited, self.plans) = (false, Vec::new(), Vec::new());
        self.summary.status = if result.is_some() { Status::Finished } else { Status::Aborted };
        (self.summary.result, self.summary.ended_at) = (result, at);
    }

    fn update_summary(&mut self) {
        self.summary.plies = self.record.len().try_into().unwrap_or(u32::MAX);
        self.summary.turn = self.game.turn().filter(|_| self.summary.status == Status::Playing);
        if self.has_people_left() {
            self.last_ply_with_people = self.summary.plies;
        }
    }
}

/// Which entries are moves that a later one takes back. A replay passes over them, as undoing a move means
/// playing the whole game again.
fn undone_moves(journal: &[Entry], preset: usize) -> Vec<bool> {
    let (mut undone, mut record) = (vec![false; journal.len()], Vec::new());
    for (place, entry) in journal.iter().enumerate() {
        match entry.event {
            Event::Moved { .. } => record.push(place),
            Event::TookBack { plies, .. } => {
                record
                    .drain(record.len().min((plies as usize).saturating_sub(preset))..)
                    .for_each(|place| undone[place] = true);
            }
            _ => {}
        }
    }
    undone
}

fn players(seats: &[Option<Occupant>], people: &People) -> Vec<Option<Player>> {
    seats.iter().map(|who| who.as_ref().map(|who| who.player(people))).collect()
}
