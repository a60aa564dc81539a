//! Tournaments over REST, with real games.

use serde_json::{Value, json};

use crate::host::{Host, each, eventually};
use crate::socket::{Socket, hex, play_out, with};

struct Event<'a> {
    host: &'a Host,
    path: String,
    organiser: String,
}

impl<'a> Event<'a> {
    async fn create(host: &'a Host, options: Value, entrants: &[&Socket]) -> Self {
        let organiser = host.member("organiser").await.token();
        let new = with(with(hex(4), json!({"name": "Club night", "clock": {"initial": 600}})), options);
        let id = host.post("/tournaments", &organiser, new).await.ok()["id"].take();
        let event = Self { host, path: format!("/tournaments/{}", id.as_str().unwrap()), organiser };
        for entrant in entrants {
            host.send("POST", &format!("{}/players", event.path), &entrant.token(), Value::Null).await.ok();
        }
        event
    }

    async fn act(&self, method: &str, path: &str, body: Value) -> Value {
        self.host.send(method, &format!("{}/{path}", self.path), &self.organiser, body).await.ok()
    }

    async fn once(&self, is_so: impl Fn(&Value) -> bool) -> Value {
        eventually("the tournament goes on", async || is_so(&self.host.get(&self.path).await.ok())).await;
        self.host.get(&self.path).await.ok()
    }

    async fn finished(&self) -> Value {
        self.once(|tournament| tournament["status"] == "finished").await
    }
}

fn game(tournament: &Value, index: usize) -> String {
    tournament["games"][index]["id"].as_str().unwrap().into()
}

#[tokio::test]
async fn bots_play_each_format_to_its_end() {
    for (options, games) in [
        (json!({"format": "round_robin"}), 10),
        (json!({"format": "swiss", "rounds": 3}), 6),
        (json!({"format": "knockout"}), 4),
    ] {
        let host = Host::new(&[]).await;
        let event = Event::create(&host, options, &[]).await;
        for _ in 0..5 {
            event.act("POST", "players", json!({"bot": 1})).await;
        }
        event.act("POST", "start", Value::Null).await;
        let end = event.finished().await;
        let filter = format!("tournament={}", end["id"].as_str().unwrap());
        assert_eq!(
            (end["games"].as_array().unwrap().len(), host.list(&filter, "").await.len()),
            (games, games)
        );
        let sgf = host.get(&format!("/export?{filter}&format=sgf")).await.text;
        assert_eq!((sgf.matches("EV[Club night]").count(), &end["standings"][0]["rank"]), (games, &json!(1)));
    }
}

#[tokio::test]
async fn people_are_told_of_their_games_and_the_organiser_can_pause_correct_and_replay() {
    let host = Host::new(&[]).await;
    let (mut ann, mut bob) = (host.member("ann").await, host.member("=1+1").await);
    let event = Event::create(
        &host,
        json!({"format": "swiss", "rounds": 2, "rated": true, "visibility": "unlisted"}),
        &[&ann, &bob],
    )
    .await;
    host.send("POST", &format!("{}/start", event.path), &ann.token(), Value::Null).await.refused(
        403,
        "forbidden",
        "organiser",
    );
    assert_eq!(host.get("/tournaments").await.ok()["tournaments"], json!([]));
    assert_eq!(
        each(
            &host.get_as("/tournaments?status=waiting", &bob.token()).await.ok()["tournaments"],
            "/entrants"
        ),
        ["2"]
    );
    ann.ok("inbox", json!({})).await;
    let first = game(&event.act("POST", "start", Value::Null).await, 0);
    assert_eq!(ann.next("notice").await["notice"]["game"], first);
    event.act("POST", "pause", Value::Null).await;

    let second = game(&event.act("POST", &format!("games/{first}/replay"), Value::Null).await, 0);
    eventually("the first is called off", async || {
        host.get(&format!("/games/{first}")).await.ok()["status"] == "aborted"
    })
    .await;
    let is_ann_first = ann.follow("join", json!({"game": second})).await["seats"][0]["name"] == "ann";
    bob.follow("join", json!({"game": second})).await;
    let (one, other) = if is_ann_first { (&mut ann, &mut bob) } else { (&mut bob, &mut ann) };
    play_out(one, other, "a1 b2").await;
    one.ok("resign", json!({})).await;
    assert_eq!(event.once(|now| now["games"][0]["points"] == json!([0.0, 1.0])).await["round"], 1);
    assert_eq!(host.get("/players/ann").await.ok()["ratings"][0]["speeds"][0]["speed"], "rapid");
    event.act("PUT", &format!("games/{second}/result"), json!({"ranks": [1, 1]})).await;

    let last = game(&event.act("POST", "resume", Value::Null).await, 1);
    assert_eq!(host.get(&format!("/games/{last}")).await.ok()["seats"][1]["name"] == "ann", is_ann_first);
    event.act("DELETE", "players/ann", Value::Null).await;
    let end = event.finished().await;
    assert_eq!(each(&end["acts"], "/action"), ["pause", "replay", "correct", "resume", "remove"]);
    assert_eq!(end["acts"][4]["player"]["name"], "ann");
    assert_eq!(host.list("", "").await, [""; 0]);
    let csv = host.get(&format!("{}/csv", event.path)).await.text;
    assert!(
        csv.contains("\r\n1,'=1+1,1.5,1,0.75,1,2,in,") && csv.contains("\r\n2,ann,0.5,3,0.75,0,2,removed,"),
        "{csv}"
    );
}

#[tokio::test]
async fn a_scheduled_start_comes_by_itself_after_a_restart_and_a_no_show_forfeits() {
    let mut host = Host::new(&[]).await;
    let (ann, bob) = (host.guest("ann").await, host.guest("bob").await);
    let soon = hexhall_protocol::Timestamp::now().after(std::time::Duration::from_secs(5));
    let options = json!({"format": "knockout", "starts_at": soon, "clock": {"initial": 1}});
    let Event { path, organiser, .. } = Event::create(&host, options, &[&ann, &bob]).await;
    host.restart().await;
    let end = Event { host: &host, path, organiser }.finished().await;
    assert_eq!(
        (&end["games"][0]["points"], &end["games"][0]["no_shows"][0]),
        (&json!([0.0, 1.0]), &end["games"][0]["entrants"][0])
    );
    assert_eq!(each(&end["standings"], "/status"), ["in", "knocked_out"]);
}

#[tokio::test]
async fn seven_players_of_chexs_sit_at_tables_of_four_and_three_until_it_is_cancelled() {
    let host = Host::new(&[]).await;
    let mut players = Vec::new();
    for name in "abcdefg".chars() {
        players.push(host.guest(&name.to_string()).await);
    }
    let event = Event::create(
        &host,
        json!({"format": "arena", "rules": {"kind": "chexs", "players": 6}}),
        &Vec::from_iter(&players),
    )
    .await;
    let started = event.act("POST", "start", Value::Null).await;
    for (index, seats) in [(0, 4), (1, 3)] {
        assert_eq!(
            host.get(&format!("/games/{}", game(&started, index))).await.ok()["rules"]["players"],
            seats
        );
    }
    event.act("POST", "cancel", Value::Null).await;
    let end = event.once(|now| each(&now["games"], "/status") == ["aborted"; 2]).await;
    assert_eq!(
        (&end["status"], host.notices(&players[0]).await[..2].join(" ")),
        (&json!("aborted"), "started tournament".into())
    );
}

#[tokio::test]
async fn a_wrong_tournament_is_refused_with_its_cause() {
    let host = Host::new(&[]).await;
    let (ann, gus) = (host.member("ann").await, host.guest("gus").await);
    let new = with(hex(5), json!({"name": "Cup", "format": "swiss", "rated": true}));
    host.post("/tournaments", &gus.token(), new.clone()).await.refused(403, "forbidden", "registered");
    for (options, cause) in [
        (json!({"name": " "}), "`name`"),
        (json!({"format": "ladder"}), "`format`"),
        (json!({"rounds": 0}), "`rounds` is from 1"),
        (json!({"minutes": 5}), "only an arena"),
        (json!({"starts_at": "2001-01-01"}), "`starts_at`"),
        (json!({"rules": {"kind": "hex", "size": 99}}), "`rules`"),
    ] {
        host.post("/tournaments", &ann.token(), with(new.clone(), options)).await.refused(
            400,
            "bad_request",
            cause,
        );
    }
    let path = format!(
        "/tournaments/{}",
        host.post("/tournaments", &ann.token(), new).await.ok()["id"].as_str().unwrap()
    );
    host.post(&format!("{path}/players"), &gus.token(), json!({})).await.refused(
        403,
        "forbidden",
        "registered",
    );
    host.post(&format!("{path}/players"), &ann.token(), json!({"bot": 1})).await.refused(
        400,
        "bad_request",
        "rated",
    );
    host.post(&format!("{path}/start"), &ann.token(), json!({})).await.refused(
        400,
        "bad_request",
        "two entrants",
    );
}
