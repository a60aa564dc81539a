//! `hexhall play`, through pipes.

use hexhall_protocol::{Clock, Request, Rules, Seat, Visibility};
use serde_json::json;

use crate::hall::{Hall, Program, assert_has, play_at, until};
use crate::relay::{Link, Relay};

#[tokio::test]
async fn two_scripts_play_hex_while_a_third_watches() {
    let hall = Hall::open_with(&[]).await;
    let mut ann = hall.run("play --name ann --size 3 --clock 5+3");
    let link = ann.word_after("Invite link: ").await;
    let mut eve = hall.run(&format!("play {link} --watch --name eve"));
    eve.expect("(free)").await;
    let mut bob = hall.run(&format!("play {} --name bob", link.rsplit('=').next().unwrap().to_lowercase()));
    ann.enter("a3\nc1\nA1\nhello\na2\nhistory\na3").await;
    bob.enter("swap\nsay Well played\nc2\nc3").await;

    let (ann, bob, eve) = tokio::join!(ann.exits_with(0), bob.exits_with(0), eve.exits_with(0));
    for part in
        ["! c1 is taken", "help lists the commands", "[chat] bob: Well played", "1.a3 2.swap 3.a1 4.c2"]
    {
        assert_has(&ann, part);
    }
    assert_has(&bob, "Your move. You may swap.");
    assert_has(&eve, "Hex 3x3, 5:00+3s");
    assert_has(&eve, "  1 X . O 1\n   2 X . O 2\n    3(X). O 3\n");
    assert_has(&eve, "ann wins by connection.");
    assert!(!eve.contains('\x1b'));
}

#[tokio::test]
async fn the_options_reach_the_server_and_bots_take_their_seats() {
    let hall = Hall::open().await;
    let mut ann = hall.run("play --chexs 3 --seat 1 --bot 1,2 --per-move 2d --unlisted");
    let code = ann.word_after("Game ").await;
    ann.expect("Your move.").await;
    ann.enter("moves b5").await.expect("Legal for Guest: b5").await;
    let game = hall.client("eve").await.watch(&code).await.unwrap().summary;
    assert_eq!(
        game.seats.iter().flatten().map(|player| player.bot).collect::<Vec<_>>(),
        [Some(1), None, Some(2)]
    );
    assert_eq!(game.clock, Some(Clock::Correspondence { per_move: 172_800 }));
    assert_eq!((game.visibility, game.turn), (Visibility::Unlisted, Some(Seat(1))));
}

#[tokio::test]
async fn a_costly_move_waits_for_a_yes() {
    let hall = Hall::open().await;
    // Both of seat 1's kings are in check, and no move frees both.
    let setup = json!({"turn": 1, "armies": [
        {"owner": 0, "pieces": {"f9": "N", "g10": "K", "l5": "Q"}},
        {"owner": 1, "pieces": {"e10": "K"}}, {"owner": 1, "pieces": {"g5": "K"}}]});
    std::fs::write(hall.folder.path().join("setup.json"), setup.to_string()).unwrap();
    let mut ann = hall.run("play --setup setup.json --seat 1 --name ann");
    let code = ann.word_after("Game ").await;
    let (mut bob, mut cat) = (hall.client("bob").await, hall.client("cat").await);
    let game = bob.join(&code).await.unwrap().summary.id;
    cat.join(&code).await.unwrap();

    ann.enter("e10e9").await.expect("e10e9 loses your red army. Play it anyway?").await;
    ann.enter("no\nyes").await.expect("no question to answer").await;
    ann.enter("moves").await.expect("g5g4 would lose the black army.").await;
    ann.enter("g5-g4\nyes").await.expect("The black army goes to bob.").await;
    assert_has(&ann.seen, "!kK!");
    assert_eq!(until(&mut bob, game, |state| !state.moves.is_empty()).await.moves, ["g5g4"]);
}

#[tokio::test]
async fn offers_lead_to_a_takeback_and_a_rematch() {
    let hall = Hall::open().await;
    let mut ann = hall.run("play --name ann --size 5");
    let mut bob = hall.run(&format!("play --name bob {}", ann.word_after("Game ").await));
    ann.enter("c3\ntakeback").await;
    bob.expect("ann offers: takeback. Type takeback to agree").await;
    bob.enter("decline").await;
    ann.expect("bob declines: takeback").await;
    ann.enter("takeback").await;
    bob.expect("ann offers").await;
    bob.enter("takeback").await;
    ann.expect("The takeback is agreed.").await;
    ann.enter("a1\nresign\nrematch").await;
    bob.expect("bob wins by resignation").await;
    bob.enter("rematch").await.expect("Invite link").await;
    bob.enter("e5").await;
    ann.expect("bob plays e5").await;
}

#[tokio::test]
async fn a_player_is_remembered_in_a_private_file() {
    let hall = Hall::open().await;
    let mut ann = hall.run("play --name ann --bot 1");
    let code = ann.word_after("Game ").await;
    ann.enter("quit").await;
    assert_has(&ann.exits_with(0).await, "You keep your seat");
    assert_has(&hall.run("play --list").exits_with(0).await, &format!("Games of ann:\n  {code}  Hex 11x11"));
    assert_has(&hall.run(&format!("play {code} --name bob")).exits_with(1).await, "--watch shows it");
    assert_has(&hall.run(&format!("play {code} --name ann")).exits_with(0).await, "ann (you)");
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let file = std::fs::metadata(hall.folder.path().join("hexhall/play.json")).unwrap();
        assert_eq!(file.permissions().mode() & 0o777, 0o600);
    }
}

#[tokio::test]
async fn it_outlives_a_restart_and_replaces_a_forgotten_token() {
    let mut hall = Hall::open().await;
    let relay = Relay::to(&hall.url).await;
    let play = format!("play --name ann --bot 1 --server {}", relay.url);
    let mut ann = hall.run(&play);
    ann.expect("Your move.").await;
    for forget in [false, true] {
        relay.set(Link::Down).await;
        ann.expect("Connection lost").await;
        hall.restart(forget).await;
        relay.aim(&hall.url);
        relay.set(Link::Up).await;
        if !forget {
            ann.enter("a1").await.expect("ann plays a1").await;
        }
    }
    ann.ends_by_itself().await;
    ann.exits_with(1).await;
    assert_has(&hall.run(&play).exits_with(0).await, "no longer knows ann");
}

#[tokio::test]
async fn an_invite_link_opens_a_private_server() {
    let hall = Hall::open_with(&["--access-key", "open-sesame-0123456789"]).await;
    assert_has(&hall.run("play").exits_with(1).await, "--access-key");
    let mut ann = hall.run("play --name ann --access-key open-sesame-0123456789");
    let link = ann.word_after("Invite link: ").await;
    assert_has(&hall.run(&format!("play {link} --name bob")).exits_with(0).await, "bob (you)");
}

#[tokio::test]
async fn colour_follows_the_environment_and_never_other_players() {
    let hall = Hall::open().await;
    let mut bob = hall.client("bob").await;
    let game = bob.create(Rules::hex(5)).await.unwrap().summary;
    let mut ann = hall.run(&format!("play {}", game.code));
    play_at(&mut bob, game.id, 0, "a1").await;
    // The server may refuse or tidy these, and the client must not rely on that.
    for text in ["a\x1b[2Jb", "c\u{9b}2Jd", "e\u{202e}f", "g\rh", "last"] {
        let _ = bob.request(Request::Chat { game: None, text: text.into() }).await;
    }
    ann.expect("bob: last").await;
    assert!(!ann.seen.contains(['\x1b', '\u{9b}', '\u{202e}', '\r']), "{:?}", ann.seen);

    for (no_color, is_coloured) in [("", true), ("1", false)] {
        let mut command = hall.command(&format!("play {}", game.code));
        let shown =
            Program::start(command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color)).exits_with(0).await;
        assert_eq!(
            (shown.contains("\x1b[91mX"), shown.contains('\x1b')),
            (is_coloured, is_coloured),
            "{shown}"
        );
    }
}

#[tokio::test]
async fn mistakes_are_explained() {
    let hall = Hall::open().await;
    let dead = Relay::to(&hall.url).await;
    dead.set(Link::Down).await;
    for (arguments, cause) in [
        ("NOSUCH99", "cannot join NOSUCH99"),
        ("--size 54", "1 to 53"),
        ("--bot 1,2", "room for 1"),
        ("--setup none.json", "cannot read none.json"),
        ("ftp://127.0.0.1/#game=A", "must start with http"),
        (&format!("--server {}", dead.url), "cannot connect"),
    ] {
        assert_has(&hall.run(&format!("play {arguments}")).exits_with(1).await, cause);
    }
}
