//! A tournament with its stored journal and games, and a clock that the test turns.

use std::collections::{BTreeMap, HashMap};

use hexhall_protocol::tournament::{self as wire, NewTournament, TournamentSummary};
use hexhall_protocol::{Player, Refusal, Status, Timestamp, Uuid, Visibility};
use hexhall_tournament::{Command, Entry, GameResult, GameToStart, Settings, Tournament, Who};
use serde_json::{Value, json};

pub const ORGANISER: Uuid = Uuid::max();

pub struct Sim {
    pub now: i64,
    pub new: NewTournament,
    pub settings: Settings,
    pub state: Tournament,
    pub journal: Vec<Entry>,
    /// Every game that was ever stored, with its result once it has one.
    pub games: BTreeMap<Uuid, (GameToStart, Option<GameResult>)>,
    pub due: Option<Timestamp>,
    pub ids: u128,
}

pub fn person(number: usize) -> Who {
    Who::Person(Uuid::from_u128(number as u128))
}

pub fn number(who: Who) -> usize {
    who.person().unwrap().as_u128() as usize
}

/// Lower numbers always win.
pub fn by_number(game: &GameToStart) -> Vec<u8> {
    game.seats
        .iter()
        .map(|who| 1 + game.seats.iter().filter(|other| number(**other) < number(*who)).count() as u8)
        .collect()
}

impl Sim {
    /// Person 0 has the highest rating.
    pub fn new(seats: u8, entrants: usize, seed: u64, options: Value) -> Self {
        let mut new = json!({"name": "Test", "rules": {"kind": "hex"}});
        new.as_object_mut().unwrap().extend(options.as_object().unwrap().clone());
        let new: NewTournament = serde_json::from_value(new).unwrap();
        let settings = Settings::new(&new, seats, Timestamp::default(), seed).unwrap();
        let state = Tournament::new(settings.clone());
        let mut sim = Self {
            now: 0,
            new,
            settings,
            state,
            journal: Vec::new(),
            games: BTreeMap::new(),
            due: None,
            ids: 0,
        };
        sim.state.create(sim.time());
        (0..entrants).for_each(|number| sim.enter(number).unwrap());
        sim
    }

    pub fn time(&self) -> Timestamp {
        Timestamp::from_millis(self.now)
    }

    pub fn enter(&mut self, number: usize) -> Result<(), Refusal> {
        self.ask(Command::Enter { who: person(number), rating: 3000 - number as i32 })
    }

    pub fn ask(&mut self, command: Command) -> Result<(), Refusal> {
        self.state.execute(command, self.time())?;
        self.store(Vec::new());
        Ok(())
    }

    fn store(&mut self, games: Vec<GameToStart>) {
        for entry in self.state.take_entries() {
            let event = serde_json::from_str(&serde_json::to_string(&entry.event).unwrap()).unwrap();
            self.journal.push(Entry { event, ..entry });
        }
        self.games.extend(games.into_iter().map(|game| (game.id, (game, None))));
    }

    /// What a server does when the tournament is due, up to its commit.
    pub fn decide(&mut self) -> hexhall_tournament::Advance {
        let ended = self.state.running_games().filter_map(|(id, _)| Some((id, self.games[&id].1.clone()?)));
        let (results, now) = (HashMap::from_iter(ended), self.time());
        self.state.record(&results, now);
        self.state.advance(now, &mut || {
            self.ids += 1;
            Uuid::from_u128(self.ids)
        })
    }

    pub fn advance(&mut self) {
        loop {
            let advance = self.decide();
            self.due = advance.due;
            self.store(advance.games);
            if self.due.is_none_or(|due| due > self.time()) {
                return;
            }
        }
    }

    pub fn replayed(&self) -> Tournament {
        let mut state = Tournament::new(self.settings.clone());
        self.journal.iter().for_each(|entry| state.follow(entry).unwrap());
        state
    }

    pub fn running(&self) -> Vec<GameToStart> {
        self.games.values().filter(|(_, result)| result.is_none()).map(|(game, _)| game.clone()).collect()
    }

    pub fn end(&mut self, game: Uuid, result: GameResult) {
        self.games.get_mut(&game).unwrap().1.get_or_insert(result);
    }

    /// Ends the running games with these ranks, and lets a minute pass.
    pub fn play_round(&mut self, mut ranks: impl FnMut(&GameToStart) -> Vec<u8>) {
        self.running()
            .iter()
            .for_each(|game| self.end(game.id, GameResult { ranks: ranks(game), no_shows: Vec::new() }));
        self.now += 60_000;
        self.advance();
    }

    pub fn play_out(mut self, mut ranks: impl FnMut(&GameToStart) -> Vec<u8>) -> wire::Tournament {
        self.ask(Command::Start).unwrap();
        while self.state.status() == Status::Playing {
            self.play_round(&mut ranks);
        }
        self.view()
    }

    pub fn view(&self) -> wire::Tournament {
        let player = |who: Who| Player::new(who.person(), String::new(), false, None);
        let (new, organiser) = (self.new.clone(), player(Who::Person(ORGANISER)));
        let summary = TournamentSummary::new(
            Uuid::nil(),
            new.name,
            new.format,
            self.state.status(),
            new.rules,
            new.clock,
            false,
            Visibility::Public,
            organiser,
            self.time(),
        );
        self.state.view(summary, &player, self.time())
    }
}
