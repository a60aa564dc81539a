//! How each event changes a room.

use hexhall_protocol::{Outcome, Player, Seat, Source, Status, Summary, Timestamp};
use hexhall_rules::Game;
use hexhall_store::Error;

use super::event::{Creation, Event, Occupant};
use super::{Change, Context, People, Played, Room, Stored};

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::Refused(format!("a stored game cannot be replayed: {why}"))
}

impl Room {
    /// Rebuilds a room from its journal. The change has the messages of the entries after number `told`.
    pub fn replay(
        journal: &[Stored],
        people: &People,
        told: u32,
        cx: &Context<'_>,
    ) -> Result<(Self, Change), Error> {
        let Some((Stored { event: Event::Created(creation), at, .. }, rest)) = journal.split_first() else {
            return Err(damaged("it does not begin with its creation"));
        };
        let mut room = Self::created(creation, *at, people)?;
        let (old, new) = rest.split_at(rest.partition_point(|stored| stored.n <= told));
        old.iter().try_for_each(|stored| room.apply(stored, people))?;
        let change = room.follow(new, people, cx)?;
        Ok((room, change))
    }

    /// Catches up with entries that are committed already, and gives their messages.
    pub fn follow(&mut self, entries: &[Stored], people: &People, cx: &Context<'_>) -> Result<Change, Error> {
        let mut change = Change::default();
        for stored in entries {
            self.apply(stored, people)?;
            self.announce(stored, people, cx, &mut change);
        }
        Ok(change)
    }

    pub(super) fn created(creation: &Creation, at: Timestamp, people: &People) -> Result<Self, Error> {
        let game = Game::new(creation.start.as_ref().unwrap_or(&creation.rules)).map_err(damaged)?;
        let summary = Summary {
            id: creation.id,
            code: creation.code.clone(),
            status: Status::Waiting,
            rules: creation.rules.clone(),
            clock: creation.clock,
            visibility: creation.visibility,
            rated: creation.rated,
            source: Source::Played,
            creator: creation.creator,
            seats: players(&creation.seats, people),
            plies: 0,
            turn: None,
            result: None,
            created_at: at,
            started_at: None,
            ended_at: None,
        };
        let mut room = Self {
            clocks: summary.seats.iter().filter_map(|_| creation.clock.map(super::time::full_ms)).collect(),
            summary,
            shuffle: creation.shuffle,
            start: creation.start.is_some().then(|| Box::new(game.clone())),
            game,
            record: Vec::new(),
            since: at,
            offers: Default::default(),
            recent_offers: Vec::new(),
            claims: Vec::new(),
            next: None,
            chat: Default::default(),
            n: 1,
            seq: 1,
            side_events: 0,
            takebacks: 0,
            last_takeback_seq: 0,
            last_ply_with_people: 0,
        };
        if let Some(record) = &creation.imported {
            for (ply, text) in record.moves.iter().enumerate() {
                let (at, clock_ms) = record.times.get(ply).copied().unwrap_or_default();
                room.push(text, at, |_| clock_ms)?;
            }
            room.clocks = room.clocks_after(room.record.len());
            room.end(record.result.clone(), room.record.last().and_then(|played| played.at));
            let summary = &mut room.summary;
            (summary.status, summary.source, summary.started_at) =
                (Status::Finished, Source::Imported, record.date);
            room.keep_in_step();
        }
        Ok(room)
    }

    pub(super) fn apply(&mut self, stored: &Stored, people: &People) -> Result<(), Error> {
        let Stored { n, at, .. } = *stored;
        if n != self.n + 1 {
            return Err(damaged(format!("entry {n} follows entry {}", self.n)));
        }
        match &stored.event {
            Event::Created(_) => return Err(damaged("it is created twice")),
            Event::Joined { seat, who } => *self.place(*seat)? = Some(who.player(people)),
            Event::Left { seat, .. } => *self.place(*seat)? = None,
            Event::Started { seats } => {
                self.summary.seats = players(seats, people);
                (self.summary.status, self.summary.started_at, self.since) = (Status::Playing, Some(at), at);
            }
            Event::Moved { text, clocks, last } => {
                self.push(text, Some(at), |seat| clocks.get(seat.index()).copied())?;
                self.move_on(clocks, at);
                if *last {
                    self.game.stop();
                }
            }
            Event::TookBack { plies, clocks } => {
                self.game = self.game_after(*plies as usize)?;
                self.record.truncate(*plies as usize);
                self.move_on(clocks, at);
                (self.takebacks, self.last_takeback_seq) = (self.takebacks + 1, self.seq + 1);
            }
            Event::Ended { result, clocks } => {
                self.move_on(clocks, at);
                self.end(result.clone(), Some(at));
            }
            Event::Offered { seat, what } => self.note_offer(*seat, *what, at),
            Event::Declined { what, .. } => drop(self.offers.remove(what)),
            Event::Claimed { seat } => self.claims.push(*seat),
            Event::Rematch { next } => {
                self.next = Some(*next);
                self.offers.clear();
            }
            Event::Said { channel, text } => {
                let player = Occupant::Person(stored.author.unwrap_or_default()).player(people);
                self.chat.add(n, player, text, at, *channel);
            }
            Event::Erased => {}
        }
        self.n = n;
        self.seq += u32::from(!matches!(stored.event, Event::Said { .. } | Event::Erased));
        self.side_events += u32::from(matches!(stored.event, Event::Joined { .. } | Event::Offered { .. }));
        self.keep_in_step();
        Ok(())
    }

    /// The game as it stood after this many entries of the record.
    pub(super) fn game_after(&self, plies: usize) -> Result<Game, Error> {
        let mut game = match &self.start {
            Some(start) => Game::clone(start),
            None => Game::new(&self.summary.rules).map_err(damaged)?,
        };
        self.record.iter().take(plies).try_for_each(|played| game.play(played.mv)).map_err(damaged)?;
        Ok(game)
    }

    fn place(&mut self, seat: Seat) -> Result<&mut Option<Player>, Error> {
        self.summary.seats.get_mut(seat.index()).ok_or_else(|| damaged(format!("it has no seat {seat}")))
    }

    fn push(
        &mut self,
        text: &str,
        at: Option<Timestamp>,
        clock: impl Fn(Seat) -> Option<u64>,
    ) -> Result<(), Error> {
        let mv = self.game.parse(text).map_err(damaged)?;
        let seat = mv.leaver().or(self.game.turn()).unwrap_or_default();
        self.game.play(mv).map_err(damaged)?;
        self.record.push(Played { mv, seat, at, clock_ms: clock(seat) });
        Ok(())
    }

    fn move_on(&mut self, clocks: &[u64], at: Timestamp) {
        clocks.clone_into(&mut self.clocks);
        self.since = at;
        self.offers.clear();
        self.claims.clear();
    }

    fn end(&mut self, result: Option<Outcome>, at: Option<Timestamp>) {
        self.game.stop();
        self.summary.status = if result.is_some() { Status::Finished } else { Status::Aborted };
        (self.summary.result, self.summary.ended_at) = (result, at);
    }

    fn keep_in_step(&mut self) {
        self.summary.plies = self.record.len().try_into().unwrap_or(u32::MAX);
        self.summary.turn = self.game.turn().filter(|_| self.summary.status == Status::Playing);
        if self.has_people_left() {
            self.last_ply_with_people = self.summary.plies;
        }
    }

    pub(super) fn has_people_left(&self) -> bool {
        self.people().any(|(seat, _)| self.game.is_in(seat))
    }
}

fn players(seats: &[Option<Occupant>], people: &People) -> Vec<Option<Player>> {
    seats.iter().map(|who| who.as_ref().map(|who| who.player(people))).collect()
}
