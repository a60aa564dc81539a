//! Behind nginx, at the root and under a sub-path.

use serde_json::json;

use crate::caller::Caller;
use crate::kit::{Folder, Server};
use crate::nginx::{Nginx, Place};

const PLACES: [Place; 3] = [Place::Root, Place::SubPathPassedOn, Place::SubPathTakenOff];
const TRUST: &str = r#"trusted_proxies = ["127.0.0.1"]"#;

struct Site {
    server: Server,
    nginx: Nginx,
    caller: Caller,
    folder: Folder,
}

impl Site {
    fn open(place: Place, settings: &str) -> Self {
        let folder = Folder::with_settings(&format!(
            "public_url = \"https://hex.example{}\"\n{settings}",
            place.prefix()
        ));
        let server = Server::run(&mut folder.command("serve"));
        let nginx = Nginx::start(place, &server.address);
        Self { caller: Caller::of(nginx.address).under(place.prefix()), server, nginx, folder }
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs nginx"]
async fn an_invited_pair_plays_a_game_and_hears_of_a_restart() {
    for place in PLACES {
        let mut site = Site::open(place, &format!("{TRUST}\nprivate = true"));
        let link = site.folder.invite_link();
        let key = link.strip_prefix(&format!("https://hex.example{}/#key=", place.prefix())).expect(&link);
        let (game, tokens) = site.caller.play(Some(key)).await;
        let path = format!("/api/v1/games/{game}");
        assert_eq!(
            site.caller.bearing(&tokens[0]).get(&path).await.json()["moves"],
            json!(["a1", "b1", "a2"])
        );
        for closed in [&path, "/metrics"] {
            assert_eq!(site.caller.get(closed).await.status, 401, "{place:?} {closed}");
        }

        let mut socket = site.caller.socket().await.unwrap();
        socket.ask(json!({"type": "hello", "token": tokens[1]}), "welcome").await;
        site.server.terminate();
        assert_eq!(socket.close_code().await, 1012);
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs nginx"]
async fn the_pages_find_their_files() {
    for place in PLACES {
        let site = Site::open(place, TRUST);
        for folder in ["/", "/docs/"] {
            let page = site.caller.get(folder).await;
            let links = ["src=\"", "href=\""].into_iter().flat_map(|start| page.body.split(start).skip(1));
            let files: Vec<_> = links
                .filter_map(|rest| rest.split(['"', '#']).next())
                .filter(|file| file.contains('.'))
                .collect();
            assert!(files.iter().any(|file| file.ends_with(".js")), "{place:?} {page:?}");
            for file in files {
                assert!(!file.starts_with('/'), "{file} would leave a sub-path");
                let head =
                    site.caller.ask("HEAD", &format!("{folder}{}", file.trim_start_matches("./")), "").await;
                assert_eq!(head.status, 200, "{place:?} {folder}{file}");
            }
        }
        let api = site.caller.get("/api/v1/openapi.json").await.json();
        assert_eq!(api["servers"][0]["url"], format!("https://hex.example{}", place.prefix()));
        if !place.prefix().is_empty() {
            let bare = site.caller.get("").await;
            assert!(bare.status == 301 && bare.head.contains("/hexhall/\r\n"), "{bare:?}");
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs nginx"]
async fn only_known_origins_may_open_sockets_or_post() {
    for place in PLACES {
        let site = Site::open(place, &format!("{TRUST}\nallowed_origins = [\"https://club.example\"]"));
        for origin in
            [&format!("http://{}", site.nginx.address), "https://hex.example", "https://club.example"]
        {
            let page = site.caller.with("origin", origin);
            assert_eq!((page.socket().await.err(), page.new_guest().await.status), (None, 200), "{origin}");
        }
        for host in ["other.example", "hex.example.other.example", "127.0.0.1:1"] {
            let page = site.caller.with("origin", &format!("https://{host}")).with("x-forwarded-host", host);
            assert_eq!(
                (page.socket().await.err(), page.new_guest().await.status),
                (Some(403), 403),
                "{host}"
            );
            assert!(!page.get("/api/v1/games").await.head.contains("access-control-allow-origin"));
        }
        let read = site.caller.with("origin", "https://club.example").get("/api/v1/games").await;
        assert!(read.head.contains("access-control-allow-origin: https://club.example"), "{read:?}");
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs nginx"]
async fn a_trusted_proxy_tells_its_callers_apart() {
    for place in PLACES {
        let site = Site::open(place, &format!("{TRUST}\nguests_per_hour = 1"));
        let ann = site.caller.at(2);
        assert_eq!(ann.new_guest().await.status, 200);
        assert_eq!(ann.new_guest().await.status, 429);
        let mut socket = ann.socket().await.unwrap();
        assert_eq!(
            socket.ask(json!({"type": "hello", "name": "ann"}), "error").await["code"],
            "rate_limited"
        );

        // Her own word on her address counts for nothing, through the proxy or around it.
        for caller in [ann, Caller::of(site.server.address.parse().unwrap()).at(2)] {
            assert_eq!(caller.with("x-forwarded-for", "127.0.0.3").new_guest().await.status, 429);
        }
        assert_eq!(site.caller.at(3).new_guest().await.status, 200);
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs nginx"]
async fn the_callers_of_any_other_proxy_count_as_one() {
    let site = Site::open(Place::Root, "guests_per_hour = 1");
    assert_eq!(site.caller.at(2).new_guest().await.status, 200);
    assert_eq!(site.caller.at(3).new_guest().await.status, 429);
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs nginx"]
async fn the_largest_import_gets_through() {
    let site = Site::open(Place::Root, TRUST);
    let player = site.caller.bearing(site.caller.new_guest().await.json()["token"].as_str().unwrap());
    let record = "(;FF[4]GM[11]SZ[5];B[c3];W[b4])";
    let file = record.to_owned() + &" ".repeat((8 << 20) - record.len());
    let answer = player.ask("POST", "/api/v1/import", &file).await.json();
    assert_eq!(answer["games"][0]["moves"], json!(["c3", "b4"]), "{answer}");
}
