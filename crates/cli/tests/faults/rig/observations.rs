//! The checker: what every client saw, compared with each other and with the database.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use hexhall_protocol::{Message, Outcome, State, Status, Uuid};

use super::succeeds;

#[derive(Default)]
pub struct Observations {
    games: HashMap<Uuid, Sightings>,
    faults: Vec<String>,
}

#[derive(Default)]
struct Sightings {
    /// By ply, from events, states and acknowledgements alike.
    moves: BTreeMap<u32, String>,
    acknowledged: BTreeSet<u32>,
    /// The last `seq` that each client has had.
    seqs: HashMap<String, u32>,
    ending: Option<(Status, Option<Outcome>)>,
}

impl Observations {
    pub fn fault(&mut self, what: String) {
        self.faults.push(what);
    }

    pub fn note_acknowledged(&mut self, game: Uuid, ply: u32, mv: &str) {
        self.note_move(game, ply, mv);
        if !self.of(game).acknowledged.insert(ply) {
            self.fault(format!("{game}: ply {ply} was acknowledged, and had to be played again"));
        }
    }

    pub fn note_message(&mut self, client: &str, message: &Message) {
        match message {
            Message::State { game, state, .. } => {
                let last = self.of(*game).seqs.insert(client.into(), state.seq);
                if last > Some(state.seq) {
                    self.fault(format!("{game}: {client} was sent back from seq {last:?} to {}", state.seq));
                }
                (0..).zip(&state.moves).for_each(|(ply, mv)| self.note_move(*game, ply, mv));
                if state.summary.status.is_over() {
                    self.note_ending(*game, state.summary.status, &state.summary.result);
                }
            }
            Message::Moved { game, ply, text, .. } => self.note_move(*game, *ply, text),
            Message::Ended { game, status, result, .. } => self.note_ending(*game, *status, result),
            Message::Error { refusal, .. } => self.fault(format!("{client} was told: {refusal}")),
            _ => {}
        }
        if let Some((game, seq)) = message.game().zip(message.seq()) {
            let last = self.of(game).seqs.insert(client.into(), seq);
            if last != Some(seq - 1) {
                self.fault(format!("{game}: {client} got seq {seq} after {last:?}"));
            }
        }
    }

    /// Everything that is wrong, if this is the database that the games were played on.
    pub fn faults(&self, database: &str) -> Vec<String> {
        let export = succeeds(&["export", "--database", database]);
        let stored = export.lines().map(|line| serde_json::from_str::<State>(line).unwrap());
        let stored: HashMap<_, _> = stored.map(|state| (state.summary.id, state)).collect();
        let mut faults = self.faults.clone();
        for (game, seen) in &self.games {
            let Some(state) = stored.get(game) else {
                faults.push(format!("{game}: the game was lost"));
                continue;
            };
            let mut check =
                |holds: bool, what: &str| faults.extend((!holds).then(|| format!("{game}: {what}")));
            let is_stored = |(ply, mv): (&u32, &String)| state.moves.get(*ply as usize) == Some(mv);
            check(seen.moves.iter().all(is_stored), "a move was lost");
            check(state.moves.len() <= seen.acknowledged.len(), "a move was stored that nobody played");
            check(seen.seqs.values().all(|seq| *seq == state.seq), "a client's last event is not the game's");
            check(state.summary.status == Status::Finished, "the game did not finish");
            check(
                seen.ending == Some((state.summary.status, state.summary.result.clone())),
                "the result differs",
            );
        }
        // A `create` that is sent again must not make a second game.
        let creators: BTreeSet<_> =
            self.games.keys().filter_map(|game| stored.get(game)?.summary.creator).collect();
        let is_extra = |state: &&State| {
            state.summary.creator.is_some_and(|creator| creators.contains(&creator))
                && !self.games.contains_key(&state.summary.id)
        };
        faults.extend(
            stored.values().filter(is_extra).map(|state| format!("{}: nobody saw it", state.summary.id)),
        );
        faults
    }

    #[track_caller]
    pub fn check(&self, database: &str) {
        let faults = self.faults(database);
        assert!(faults.is_empty(), "{}", faults.join("\n"));
        let moves: usize = self.games.values().map(|seen| seen.moves.len()).sum();
        assert!(moves > 0);
        println!("{moves} moves in {} games are stored as they were seen", self.games.len());
    }

    fn note_move(&mut self, game: Uuid, ply: u32, mv: &str) {
        if let Some(other) = self.of(game).moves.insert(ply, mv.into()).filter(|other| other != mv) {
            self.fault(format!("{game}: ply {ply} was seen as {other} and as {mv}"));
        }
    }

    fn note_ending(&mut self, game: Uuid, status: Status, result: &Option<Outcome>) {
        let ending = (status, result.clone());
        if self.of(game).ending.replace(ending.clone()).is_some_and(|other| other != ending) {
            self.fault(format!("{game}: it was seen to end in two ways"));
        }
    }

    fn of(&mut self, game: Uuid) -> &mut Sightings {
        self.games.entry(game).or_default()
    }
}

#[test]
fn the_checker_notices_gaps_repeats_and_forks() {
    let moved = |seq: u32, ply: u32, mv: &str| {
        let fields = serde_json::json!({
            "type": "moved", "game": Uuid::nil(), "seq": seq, "ply": ply, "seat": 0, "move": mv, "turn": 1,
        });
        serde_json::from_value(fields).unwrap()
    };
    for (client, second, fault) in [
        ("ann", moved(5, 1, "b2"), None),
        ("bob", moved(4, 0, "a1"), None),
        ("ann", moved(6, 2, "c3"), Some("got seq 6 after Some(4)")),
        ("ann", moved(4, 0, "a1"), Some("got seq 4 after Some(4)")),
        ("bob", moved(4, 0, "e5"), Some("seen as a1 and as e5")),
    ] {
        let mut observations = Observations::default();
        observations.of(Uuid::nil()).seqs.extend([("ann".into(), 3), ("bob".into(), 3)]);
        observations.note_message("ann", &moved(4, 0, "a1"));
        observations.note_message(client, &second);
        assert_eq!(observations.faults.len(), fault.iter().len());
        fault.inspect(|fault| super::assert_has(&observations.faults[0], fault));
    }
}
