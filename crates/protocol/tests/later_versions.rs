//! What a client makes of a server that is newer than it.

use hexhall_protocol::{
    Channel, Clock, Kind, Message, Offer, Position, Rules, Seat, Source, State, Status, Visibility,
};
use hexhall_rules::{Game, Reason};
use serde_json::{Value, from_value, json};

const GAME: &str = "019b6aa0-0000-7000-8000-000000000001";

fn state(rules: &Rules, clock: Value) -> Value {
    json!({
        "id": GAME, "code": "ABCDEFGH", "status": "finished", "rules": rules.pinned().unwrap(), "clock": clock,
        "visibility": "public", "rated": false, "source": "played", "creator": null,
        "seats": [{"id": null, "name": "ann", "guest": true}, null], "plies": 0, "turn": null,
        "result": {"reason": "timeout", "winner": 0, "ranks": [1, 2]},
        "created_at": "2026-01-31T00:00:00.000Z", "started_at": null, "ended_at": null,
        "seq": 1, "moves": [], "position": Game::new(rules).unwrap().position(), "clocks_ms": null,
        "offers": {"draw": [1]}, "next": null, "reserved": [],
    })
}

/// Adds a field to every object that is not a map.
fn add_fields(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(add_fields),
        Value::Object(fields) => {
            let inner = fields.iter_mut().filter(|(key, _)| !["pieces", "offers"].contains(&key.as_str()));
            inner.for_each(|(_, value)| add_fields(value));
            fields.insert("added_later".into(), json!({"a": [1]}));
        }
        _ => {}
    }
}

#[test]
fn new_fields_are_skipped_at_every_depth() {
    for (rules, clock) in
        [(Rules::hex(7), json!({"initial": 60, "increment": 2})), (Rules::chexs(3), json!({"per_move": 9}))]
    {
        let (today, mut later) = (state(&rules, clock.clone()), state(&rules, clock));
        add_fields(&mut later);
        assert_eq!(json!(from_value::<State>(later).unwrap()), today);
    }
}

#[test]
fn new_kinds_read_as_unknown_and_the_rest_is_kept() {
    let mut later = state(&Rules::hex(7), json!({"hourglass": 60}));
    for (key, value) in [
        ("rules", json!({"kind": "y", "size": 9})),
        ("position", json!({"stones": []})),
        ("status", json!("paused")),
        ("visibility", json!("club")),
        ("source", json!("relayed")),
        ("offers", json!({"adjourn": [0], "draw": [1]})),
        ("result", json!({"reason": "adjudication", "winner": 1, "ranks": [2, 1]})),
    ] {
        later[key] = value;
    }
    let State { summary, position, offers, .. } = from_value(later).unwrap();
    assert_eq!(
        (summary.rules.kind(), summary.clock, position),
        (Kind::Unknown, Some(Clock::Unknown), Position::Unknown)
    );
    assert_eq!(
        (summary.status, summary.visibility, summary.source),
        (Status::Unknown, Visibility::Unknown, Source::Unknown)
    );
    assert_eq!(offers, [(Offer::Draw, vec![Seat(1)]), (Offer::Unknown, vec![Seat(0)])].into());
    let result = summary.result.unwrap();
    assert_eq!((result.reason, result.winner), (Reason::Unknown, Some(Seat(1))));
    assert!(Game::new(&summary.rules).is_err());
}

#[test]
fn events_with_new_words_keep_their_place_in_the_game() {
    let offered = json!({"type": "offered", "game": GAME, "seq": 4, "seat": 0, "what": "adjourn"});
    assert!(matches!(from_value(offered).unwrap(), Message::Offered { seq: 4, what: Offer::Unknown, .. }));
    let chat = json!({
        "type": "chat", "game": GAME, "line": 2, "player": {"id": null, "name": "ann", "guest": true},
        "text": "hi", "at": "2026-01-31", "channel": "moderators",
    });
    assert!(matches!(from_value(chat).unwrap(), Message::Chat { channel: Channel::Unknown, .. }));
    assert_eq!(from_value::<Message>(json!({"type": "lecture", "slides": {}})).unwrap(), Message::Unknown);
}
