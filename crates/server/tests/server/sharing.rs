//! Bulk records, pictures, and links that chats can preview.

use serde_json::json;

use crate::host::Host;
use crate::socket::{hex, play_out, with};

#[tokio::test]
async fn each_bulk_format_has_its_games_with_the_ratings_of_the_time() {
    let host = Host::new(&[]).await;
    assert!(host.get("/export?format=csv").await.text.starts_with("id,code,"));
    let (mut ann, mut bob) = (host.member("ann").await, host.member("bob").await);
    let mut before = 0;
    for _ in 0..2 {
        before = host.get("/players/ann").await.ok()["ratings"][0]["rating"]
            .as_f64()
            .map_or(0, |rating| rating.round() as i64);
        ann.start_with(&mut [&mut bob], with(hex(2), json!({"rated": true}))).await;
        play_out(&mut ann, &mut bob, "a1 b1 a2").await;
    }
    ann.start_with(&mut [&mut bob], json!({"rules": {"kind": "chexs", "players": 2}})).await;
    let export = async |query: &str| host.get(&format!("/export?{query}")).await;
    assert_eq!(export("kind=hex&limit=1").await.json()["ratings"], json!([before, 3000 - before]));
    let (sgf, pgn, csv) =
        (export("format=sgf").await, export("format=pgn").await, export("format=csv").await);
    assert!(sgf.text.contains(&format!("BR[{before}]")) && sgf.text.contains("BR[1500]"), "{}", sgf.text);
    assert_eq!(
        (csv.text.lines().count(), csv.headers["content-type"].to_str().unwrap()),
        (4, "text/csv; charset=utf-8")
    );
    assert!(csv.text.contains(&format!("ann,{before},bob,")));
    let mut counts = Vec::new();
    for file in [sgf.text, pgn.text] {
        counts.push(host.import(&ann.token(), &file).await["games"].as_array().unwrap().len());
    }
    assert_eq!(counts, [2, 1]);
    export("format=sgf&kind=chexs").await.refused(400, "bad_request", "`format`");
    export("format=xls").await.refused(400, "bad_request", "`format`");
}

#[tokio::test]
async fn a_link_to_a_public_game_previews_its_players_and_board() {
    let host = Host::new(&[]).await;
    let answer =
        host.import(&host.guest("ann").await.token(), "(;GM[11]SZ[5]PB[\"><b>]PW[Zoë]RE[W+R];B[a1])").await;
    let code = answer["games"][0]["code"].as_str().unwrap();
    let page = host.get(&format!("//g/{code}?ply=1&from=chat")).await;
    assert_eq!(page.headers["refresh"], format!("0; url=../#game={code}&ply=1"));
    let picture = format!("/games/{code}/png?ply=1");
    for tag in [
        r#"og:title" content="&quot;&gt;&lt;b&gt; vs Zoë""#,
        r#"og:description" content="Hex, 5 by 5. Zoë won.""#,
        &format!(r#"og:image" content="http://{}/api/v1{picture}""#, host.address),
    ] {
        assert!(page.text.contains(tag), "{}", page.text);
    }
    let (after, before) = (host.get(&picture).await, host.get(&picture.replace("ply=1", "ply=0")).await);
    assert!(
        after.headers["content-type"] == "image/png"
            && after.text.contains("PNG")
            && after.text != before.text
    );
}

#[tokio::test]
async fn an_unlisted_game_and_a_private_server_preview_nothing() {
    let (public, private) = (Host::new(&[]).await, Host::new(&[("access_key", "open sesame 123")]).await);
    let unlisted = public.guest("ann").await.create(with(hex(5), json!({"visibility": "unlisted"}))).await;
    let hidden = private.hello(json!({"name": "ann", "key": "open sesame 123"})).await.create(hex(5)).await;
    for (host, game) in [(&public, &*unlisted), (&public, "K7Q2M9XD"), (&private, &hidden)] {
        let page = host.get(&format!("//g/{game}")).await;
        assert_eq!((page.status, &*page.text), (307, ""));
        assert_eq!(page.headers["location"], format!("../#game={game}"));
    }
    assert_eq!(private.get(&format!("/games/{hidden}/png")).await.status, 401);
}
