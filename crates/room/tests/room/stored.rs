//! The journal is a stored format. These entries must stay readable, so add to them and never edit one.

use hexhall_protocol::Timestamp;
use hexhall_room::stored::{Entry, read_summary, write_summary};
use serde_json::json;

use crate::sim::{World, people, person};

const PLAYED: &str = r#"
{"created":{"id":"01a2ad99-0fb6-7ac8-9b82-1071ea8145ef","code":"G8D67Q6S","rules":{"kind":"hex","size":3,"swap":"sides","pass":false},"clock":{"initial":60,"increment":1},"visibility":"unlisted","rated":false,"shuffle":true,"creator":"00000000-0000-0000-0000-0000000003e8","seats":[{"person":"00000000-0000-0000-0000-0000000003e8"},null]}}
{"joined":{"seat":1,"who":{"person":"00000000-0000-0000-0000-0000000003e9"}}}
{"left":{"seat":1,"who":{"person":"00000000-0000-0000-0000-0000000003e9"}}}
{"joined":{"seat":1,"who":{"bot":3}}}
{"started":{"seats":[{"bot":3},{"person":"00000000-0000-0000-0000-0000000003e8"}]}}
{"moved":{"text":"b2","clocks":[59000,60000]}}
{"moved":{"text":"a1","clocks":[59000,58000]}}
{"offered":{"seat":1,"what":"takeback"}}
{"took_back":{"plies":1,"clocks":[59000,60000]}}
{"offered":{"seat":1,"what":"abort"}}
{"declined":{"seat":0,"what":"abort"}}
{"claimed":{"seat":0}}
{"said":{"channel":"players","text":"hello"}}
"erased"
{"moved":{"text":"swap","clocks":[59000,57000],"last":true}}
{"ended":{"result":{"reason":"resignation","winner":1,"ranks":[2,1]},"clocks":[55000,57000]}}
{"rematch":{"next":"01a2ad99-2351-7ac8-b383-985ab8541178"}}"#;

const IMPORTED: &str = r#"
{"created":{"id":"01a2ad99-0fb6-7ac8-9b82-1071ea8145ef","code":"G8D67Q6S","rules":{"kind":"chexs","players":2},"start":{"kind":"chexs","setup":{"armies":[{"owner":0,"pieces":{"f1":"K","c1":"R"}},{"owner":1,"pieces":{"f11":"K"}}]}},"clock":null,"visibility":"public","rated":false,"shuffle":false,"creator":null,"seats":[{"named":"ann"},null],"imported":{"date":"2020-01-02T00:00:00.000Z","moves":["c1c2"],"times":[["2020-01-02T00:00:05.000Z",7]],"result":null}}}"#;

fn check(journal: &str, expected: &[(&str, serde_json::Value)]) {
    let entry = |(body, n): (&str, u32)| {
        Entry::read(n, Timestamp::from_millis(n.into()), person(0).id, body).unwrap()
    };
    let world = World::new();
    let (room, _) = world.replay(&journal.trim().lines().zip(1..).map(entry).collect::<Vec<_>>(), u32::MAX);
    let mut summary = read_summary(&write_summary(room.summary())).unwrap();
    (summary.plies, summary.turn) = (room.summary().plies, room.summary().turn);
    for player in summary.seats.iter_mut().flatten().filter(|player| player.bot.is_none()) {
        player.id.inspect(|id| *player = people().get(*id));
    }
    assert_eq!(&summary, room.summary());
    let game = serde_json::to_value(room.exported(&world.cx())).unwrap();
    for (pointer, value) in expected {
        assert_eq!(game.pointer(pointer), Some(value), "{pointer}");
    }
}

#[test]
fn every_kind_of_event_reads() {
    check(
        PLAYED,
        &[
            ("/seq", json!(15)),
            ("/moves", json!(["b2", "swap"])),
            ("/move_clocks_ms", json!([59000, 57000])),
            ("/seats/0/name", json!("Bot 3")),
            ("/seats/1/name", json!("p0")),
            ("/result/winner", json!(1)),
            ("/next", json!("01a2ad99-2351-7ac8-b383-985ab8541178")),
        ],
    );
}

#[test]
fn a_game_starts_from_its_stored_position_whatever_the_array_is_today() {
    check(
        IMPORTED,
        &[
            ("/position/armies/0/pieces", json!({"c2": "R", "f1": "K"})),
            ("/status", json!("finished")),
            ("/source", json!("imported")),
            ("/started_at", json!("2020-01-02T00:00:00.000Z")),
        ],
    );
}

#[test]
fn an_event_is_written_as_it_was_read() {
    for body in PLAYED.trim().lines() {
        assert_eq!(Entry::read(1, Timestamp::default(), None, body).unwrap().body(), body);
    }
}
