//! `hexhall play`, through pipes.

use hexhall_protocol::{Clock, Offer, Request, Rules, Seat, Visibility};
use serde_json::json;

use crate::fixture::{Fixture, game_for, play_at, until};
use crate::kit::{Process, assert_has};
use crate::relay::{Link, Relay};

#[test]
fn two_scripts_play_hex_while_a_third_watches() {
    let fixture = Fixture::start_with("");
    let mut ann = fixture.run("play --name ann --size 3 --clock 5+3");
    let link = ann.word_after("Invite link: ");
    let mut eve = fixture.run(&format!("play {link} --watch --name eve"));
    eve.expect("(free)");
    let mut bob =
        fixture.run(&format!("play {} --name bob", link.rsplit('=').next().unwrap().to_lowercase()));
    ann.enter("a3\nc1\nA1\nhello\na2\nhistory\na3");
    bob.enter("swap\nsay Well played\nc2\nc3");

    let (ann, bob, eve) = (ann.exits_with(0), bob.exits_with(0), eve.exits_with(0));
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

#[tokio::test(flavor = "multi_thread")]
async fn the_options_reach_the_server_and_bots_take_their_seats() {
    let fixture = Fixture::start();
    let mut ann = fixture.run("play --chexs 3 --seat 1 --bot 1,2 --per-move 2d --unlisted");
    let code = ann.word_after("Game ");
    ann.expect("Your move.");
    ann.enter("moves b5").expect("Legal for Guest: b5");
    let game = fixture.client("eve").await.watch(&code).await.unwrap().summary;
    assert_eq!(
        game.seats.iter().flatten().map(|player| player.bot).collect::<Vec<_>>(),
        [Some(1), None, Some(2)]
    );
    assert_eq!(game.clock, Some(Clock::new_correspondence(172_800)));
    assert_eq!((game.visibility, game.turn), (Visibility::Unlisted, Some(Seat(1))));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_costly_move_waits_for_a_yes() {
    let fixture = Fixture::start();
    // Both of seat 1's kings are in check, and no move frees both.
    let setup = json!({"turn": 1, "armies": [
        {"owner": 0, "pieces": {"f9": "N", "g10": "K", "l5": "Q"}},
        {"owner": 1, "pieces": {"e10": "K"}}, {"owner": 1, "pieces": {"g5": "K"}}]});
    std::fs::write(fixture.folder.path("setup.json"), setup.to_string()).unwrap();
    let mut ann = fixture.run("play --setup setup.json --seat 1 --name ann");
    let code = ann.word_after("Game ");
    let (mut bob, mut cat) = (fixture.client("bob").await, fixture.client("cat").await);
    let game = bob.join(&code).await.unwrap().summary.id;
    cat.join(&code).await.unwrap();

    ann.enter("e10e9").expect("e10e9 loses your red army. Play it anyway?");
    ann.enter("no\nyes").expect("no question to answer");
    ann.enter("moves").expect("g5g4 would lose the black army.");
    ann.enter("g5-g4\nyes").expect("The black army goes to bob.");
    assert_has(&ann.stdout(), "!kK!");
    assert_eq!(until(&mut bob, game, |state| !state.moves.is_empty()).await.moves, ["g5g4"]);
}

#[test]
fn offers_lead_to_a_takeback_and_a_rematch() {
    let fixture = Fixture::start();
    let mut ann = fixture.run("play --name ann --size 5");
    let mut bob = fixture.run(&format!("play --name bob {}", ann.word_after("Game ")));
    ann.enter("c3\ntakeback");
    bob.expect("ann offers: takeback. Type takeback to agree");
    bob.enter("decline");
    ann.expect("bob declines: takeback");
    ann.enter("takeback");
    bob.expect("ann offers");
    bob.enter("takeback");
    ann.expect("The takeback is agreed.");
    ann.enter("a1\nresign\nrematch");
    bob.expect("bob wins by resignation");
    bob.enter("rematch").expect("Invite link");
    bob.enter("e5");
    ann.expect("bob plays e5");
}

#[test]
fn a_player_is_remembered_in_a_private_file() {
    let fixture = Fixture::start();
    let mut ann = fixture.run("play --name ann --bot 1");
    let code = ann.word_after("Game ");
    ann.enter("quit");
    assert_has(&ann.exits_with(0), "You keep your seat");
    assert_has(&fixture.run("play --list").exits_with(0), &format!("Games of ann:\n  {code}  Hex 11x11"));
    assert_has(&fixture.run(&format!("play {code} --name bob")).exits_with(1), "--watch shows it");
    assert_has(&fixture.run(&format!("play {code} --name ann")).exits_with(0), "ann (you)");
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let file = std::fs::metadata(fixture.folder.path("hexhall/play.json")).unwrap();
        assert_eq!(file.permissions().mode() & 0o777, 0o600);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn it_outlives_a_restart_and_keeps_a_token_that_is_refused() {
    let mut fixture = Fixture::start();
    let relay = Relay::to(&fixture.url).await;
    let play = format!("play --name ann --bot 1 --server {}", relay.url);
    let mut ann = fixture.run(&play);
    ann.expect("Your move.");
    for forget in [false, true] {
        relay.set(Link::Down).await;
        ann.expect("Connection lost");
        fixture.restart(forget);
        relay.aim(&fixture.url);
        relay.set(Link::Up).await;
        if !forget {
            ann.enter("a1").expect("ann plays a1");
        }
    }
    ann.ends();
    ann.exits_with(1);
    for _ in 0..2 {
        assert_has(&fixture.run(&play).exits_with(1), "the server refused ann");
    }
}

#[test]
fn an_invite_link_opens_a_private_server() {
    let fixture = Fixture::start_with("--access-key open-sesame-0123456789");
    assert_has(&fixture.run("play").exits_with(1), "--access-key");
    let mut ann = fixture.run("play --name ann --access-key open-sesame-0123456789");
    let link = ann.word_after("Invite link: ");
    assert_has(&fixture.run(&format!("play {link} --name bob")).exits_with(0), "bob (you)");
}

#[test]
fn the_key_in_the_environment_goes_only_to_ones_own_server() {
    let fixture = Fixture::start_with("--access-key sesame");
    let run = |arguments: &str| {
        crate::kit::Process::start(fixture.command(arguments).env("HEXHALL_ACCESS_KEY", "sesame"))
    };
    let mut ann = run("play --name ann");
    let link = ann.word_after("Invite link: ").replace("&key=sesame", "");
    assert_has(
        &run(&format!("play {link} --name bob --server http://127.0.0.1:1")).exits_with(1),
        "--access-key",
    );
    assert_has(&run(&format!("play {link} --name bob")).exits_with(0), "bob (you)");
}

#[tokio::test(flavor = "multi_thread")]
async fn colour_follows_the_environment_and_never_other_players() {
    let fixture = Fixture::start();
    let mut bob = fixture.client("bob").await;
    let game = bob.create(Rules::hex(5)).await.unwrap().summary;
    let mut ann = fixture.run(&format!("play {}", game.code));
    play_at(&mut bob, game.id, 0, "a1").await;
    // The server may refuse or tidy these, and the client must not rely on that.
    for text in ["a\x1b[2Jb", "c\u{9b}2Jd", "e\u{202e}f", "g\rh", "last"] {
        let _ = bob.request(Request::new_chat(None, text.into())).await;
    }
    ann.expect("bob: last");
    assert!(!ann.stdout().contains(['\x1b', '\u{9b}', '\u{202e}', '\r']), "{:?}", ann.stdout());

    for (no_color, is_coloured) in [("", true), ("1", false)] {
        let mut command = fixture.command(&format!("play {}", game.code));
        let shown =
            Process::start(command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color)).exits_with(0);
        assert_eq!(
            (shown.contains("\x1b[91mX"), shown.contains('\x1b')),
            (is_coloured, is_coloured),
            "{shown}"
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn mistakes_are_explained() {
    let fixture = Fixture::start();
    let dead = Relay::to(&fixture.url).await;
    dead.set(Link::Down).await;
    for (arguments, cause) in [
        ("NOSUCH99", "cannot join NOSUCH99"),
        ("--size 54", "1 to 53"),
        ("--bot 1,2", "room for 1"),
        ("--chexs 2 --bot 6", "level 6 plays only Hex"),
        ("--setup none.json", "cannot read none.json"),
        ("ftp://127.0.0.1/#game=A", "must start with http"),
        (&format!("--server {}", dead.url), "cannot connect"),
    ] {
        assert_has(&fixture.run(&format!("play {arguments}")).exits_with(1), cause);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn an_invitation_with_byo_yomi_is_described_and_paused() {
    let fixture = Fixture::start();
    let mut bob = fixture.member("bob").await;
    let mut ann =
        fixture.run("play --name ann --invite bob --opening c3,d4 --clock 10+5 --cap 12 --overtime 3x30s");
    let code = ann.word_after("Game ");
    ann.prints("10:00+5s up to 12:00 then 3x0:30");
    assert_has(&ann.expect("1 10:00+3x0:30"), "(kept for bob)");
    let game = bob.join(&code).await.unwrap().summary.id;
    ann.expect("Your move.");
    for (what, word, line) in [
        (Offer::Pause, "pause", "The game is paused until all type resume"),
        (Offer::Resume, "resume", "The game goes on."),
    ] {
        bob.request(Request::new_offer(None, what)).await.unwrap();
        ann.expect(&format!("Type {word} to agree"));
        ann.enter(word).expect(line);
    }
    ann.enter("e5");
    assert_eq!(until(&mut bob, game, |state| state.moves.len() == 3).await.moves, ["c3", "d4", "e5"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn invitations_are_listed_and_declined_and_plans_are_set() {
    let fixture = Fixture::start();
    let mut bob = fixture.member("bob").await;
    fixture.run("login ann --register").enter("a long password").exits_with(0);
    let mut new = game_for(Rules::hex(5), &["bob", "ann"]);
    new.clock = Some(Clock::new_correspondence(3600));
    let (unwanted, game) =
        (bob.arrange(new.clone()).await.unwrap().summary, bob.arrange(new).await.unwrap().summary);
    assert_has(&fixture.run(&format!("play {} --decline", unwanted.code)).exits_with(0), "Declined.");
    assert_has(&fixture.run(&format!("play {} --decline", unwanted.code)).exits_with(1), "no invitation");
    assert_has(
        &fixture.run(&format!("play {} --watch", unwanted.code)).exits_with(0),
        "ann declined the invitation.",
    );
    assert_has(&fixture.run("play --list").exits_with(0), &format!("Invitations:\n  {}", game.code));

    fixture.run(&format!("play {}", game.code)).enter("plan a1 b2; c3 d4").expect("Planned: c3 d4");
    play_at(&mut bob, game.id, 0, "c3").await;
    assert_eq!(until(&mut bob, game.id, |state| state.moves.len() == 2).await.moves, ["c3", "d4"]);
}

#[test]
fn two_who_seek_the_same_terms_meet() {
    let fixture = Fixture::start();
    let mut players =
        ["ann", "bob"].map(|name| fixture.run(&format!("play --seek --size 5 --clock 5+3 --name {name}")));
    let [first, second] = players.each_mut().map(|player| player.word_after("Game "));
    assert_eq!(first, second);
}
