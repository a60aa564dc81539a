//! A room with its journal and a clock that the test turns.

use hexhall_protocol::{
    Clock, ErrorCode, Message, Offer, Player, Refusal, Rules, Seat, State, Timestamp, Uuid,
};
use hexhall_room::stored::{Entry, People};
use hexhall_room::{
    Actor, Attempt, BotTurn, Change, Command, Context, GameName, GameStart, Limits, Origin, Outage, Random,
    Room, Terms,
};
use serde_json::Value;

pub const DAY: i64 = 86_400_000;

pub struct World {
    pub now: i64,
    pub outages: Vec<Outage>,
    pub limits: Limits,
    pub absent_since: [Option<Timestamp>; 6],
    pub cut_off: [Option<Outage>; 6],
}

pub struct Sim {
    pub world: World,
    pub room: Room,
    pub journal: Vec<Entry>,
    /// Every message, whoever it was for.
    pub heard: Vec<Message>,
    pub rematch: Option<GameStart>,
}

/// Person 7 is a guest, and the others are registered.
pub fn person(number: usize) -> Player {
    Player::new(Some(Uuid::from_u128(1000 + number as u128)), format!("p{number}"), number == 7, None)
}

pub fn people() -> People {
    (0..8).map(person).collect()
}

pub fn terms(rules: Rules, clock: Option<Clock>) -> Terms {
    Terms::new(rules, clock)
}

pub fn create(creator: &Player, seat: Seat, terms: &Terms) -> Result<(Room, Change), Refusal> {
    let mut players = vec![None; seat.index()];
    players.push(Some(creator.clone()));
    let start = GameStart {
        reserved: Vec::new(),
        terms: terms.clone(),
        players,
        origin: Origin::Created(creator.id.unwrap()),
    };
    Room::start(&start, &World::new().cx())
}

pub fn rules(json: Value) -> Rules {
    serde_json::from_value(json).unwrap()
}

pub fn live(initial: u32, increment: u32) -> Option<Clock> {
    Some(Clock::new_live(initial, increment))
}

pub fn code<T: std::fmt::Debug>(outcome: Result<T, Refusal>) -> ErrorCode {
    outcome.unwrap_err().code
}

impl World {
    pub fn new() -> Self {
        Self {
            now: 1_800_000_000_000,
            outages: Vec::new(),
            limits: Limits::default(),
            absent_since: [None; 6],
            cut_off: [None; 6],
        }
    }

    pub fn cx(&self) -> Context<'_> {
        // A test seeds these with `fastrand::seed`.
        let game_name = |_| GameName { id: Uuid::from_u128(fastrand::u128(..)), code: "TESTCODE".into() };
        let (now, random) =
            (Timestamp::from_millis(self.now), Random { seed: || fastrand::u64(..), game_name });
        Context {
            absent_since: &self.absent_since,
            cut_off: &self.cut_off,
            ..Context::new(now, &self.outages, &self.limits, random)
        }
    }

    pub fn replay(&self, journal: &[Entry], told: u32) -> (Room, Change) {
        let stored = |entry: &Entry| Entry::read(entry.n, entry.at, entry.author, &entry.body()).unwrap();
        Room::replay(&journal.iter().map(stored).collect::<Vec<_>>(), &people(), told, &self.cx()).unwrap()
    }
}

impl Sim {
    /// Created by person 0.
    pub fn create(terms: &Terms) -> Self {
        Self::create_on(Seat(0), terms)
    }

    pub fn create_on(seat: Seat, terms: &Terms) -> Self {
        let (room, change) = create(&person(0), seat, terms).unwrap();
        Self { world: World::new(), room, journal: change.entries, heard: Vec::new(), rematch: None }
    }

    /// With person n on seat n.
    pub fn start(rules: Rules, clock: Option<Clock>) -> Self {
        let mut sim = Self::create(&terms(rules, clock));
        sim.fill();
        sim
    }

    pub fn fill(&mut self) {
        for number in 1..self.room.summary().seats.len() {
            self.ask(number, Command::Join(None)).unwrap();
        }
    }

    /// Gives the number of entries that it added.
    pub fn ask(&mut self, who: usize, command: Command<'_>) -> Result<usize, Refusal> {
        let change = self.room.execute(Actor::Person(&person(who)), command, &self.world.cx())?;
        Ok(self.commit(change))
    }

    pub fn bot_plays(&mut self, turn: &BotTurn, text: &str) -> Result<usize, Refusal> {
        let attempt = Attempt { text, ply: Some(turn.ply), seq: Some(turn.seq), confirm: true, lag_ms: 0 };
        let change = self.room.execute(Actor::Bot(turn.seat), Command::Move(attempt), &self.world.cx())?;
        Ok(self.commit(change))
    }

    pub fn commit(&mut self, change: Change) -> usize {
        self.heard.extend(change.messages.into_iter().map(|(_, message)| message));
        self.rematch = change.rematch.map(|rematch| *rematch).or(self.rematch.take());
        self.journal.extend_from_slice(&change.entries);
        change.entries.len()
    }

    pub fn play(&mut self, who: usize, text: &str) -> Result<usize, Refusal> {
        self.ask(who, Command::Move(Attempt { text, confirm: true, ..Attempt::default() }))
    }

    /// The seat on turn plays its first legal Chexs move.
    pub fn play_any(&mut self) {
        let state = self.state();
        self.play(state.summary.turn.unwrap().index(), &state.legal.unwrap()[0]).unwrap();
    }

    pub fn agree(&mut self, seats: &[usize], what: Offer) {
        for who in seats {
            self.ask(*who, Command::Offer(what)).unwrap();
        }
    }

    /// Lets time pass, and each deadline fire at its moment.
    pub fn wait(&mut self, ms: i64) {
        let end = self.world.now + ms;
        while let Some(deadline) =
            self.room.deadline(&self.world.cx()).filter(|deadline| deadline.millis() <= end)
        {
            self.world.now = self.world.now.max(deadline.millis());
            let change = self.room.expire(&self.world.cx()).expect("a deadline that has come fires");
            assert!(self.commit(change) > 0);
        }
        self.world.now = end;
        assert!(self.room.expire(&self.world.cx()).is_none());
    }

    /// The server is away for this long, and comes back with nothing but the journal.
    pub fn restart(&mut self, away_ms: i64) {
        let began = Timestamp::from_millis(self.world.now);
        self.world.now += away_ms;
        self.world.outages.push(Outage { began, ended: Timestamp::from_millis(self.world.now) });
        self.room = self.world.replay(&self.journal, u32::MAX).0;
    }

    pub fn state(&self) -> State {
        self.room.state(&self.world.cx())
    }

    pub fn clocks(&self) -> Vec<u64> {
        self.state().clocks_ms.unwrap()
    }

    /// The status and the result, as in "finished timeout 1" or "aborted".
    pub fn verdict(&self) -> String {
        let summary = self.room.summary();
        let result = summary.result.iter().map(|result| match result.winner {
            Some(winner) => format!(" {} {winner}", result.reason),
            None => format!(" {}", result.reason),
        });
        format!("{:?}{}", summary.status, result.collect::<String>()).to_lowercase()
    }
}
