//! `hexhall login`.

use hexhall_client::{Client, Identity};

use crate::fixture::Fixture;
use crate::kit::{Server, assert_has};

fn login(fixture: &Fixture, arguments: &str, password: &str, code: i32) -> String {
    fixture.run(&format!("login {arguments}")).enter(password).exits_with(code)
}

#[test]
fn a_guest_who_registers_keeps_their_games_and_logs_in_again() {
    let fixture = Fixture::start();
    let code = fixture.run("play --name ann").word_after("Game ");
    assert_has(&login(&fixture, "ann --register", "short", 1), "8");
    assert_has(&fixture.run("login ann --register").exits_with(1), "a password is needed");
    let output = login(&fixture, "ann --register", " open sesame \r", 0);
    assert_has(&output, "as ann.");
    assert!(!output.contains("sesame") && fixture.server.lets_in("ann", " open sesame "));

    std::fs::remove_file(fixture.folder.path("hexhall/play.json")).unwrap();
    assert_has(&login(&fixture, "ann", "not the password", 1), "cannot log in");
    login(&fixture, "ANN", " open sesame ", 0);
    assert_has(&fixture.run("play --list").exits_with(0), &format!("Games of ann:\n  {code}"));
}

#[test]
fn logging_in_loses_no_guest_of_the_same_name() {
    let fixture = Fixture::start();
    let code = fixture.run("play --name ann").word_after("Game ");
    fixture.server.register("ann");
    let output = login(&fixture, "ann", Server::PASSWORD, 0);
    let guest = output.split_once("here is now ").unwrap().1.trim().trim_end_matches('.');
    assert_has(&fixture.run("play --list").exits_with(0), "Games of ann: none");
    let list = crate::kit::exits_with(0, fixture.command("play --list --name").arg(guest));
    assert_has(&list, &format!("Games of {guest}:\n  {code}"));
}

#[tokio::test(flavor = "multi_thread")]
async fn an_engine_registers_on_a_private_server_with_its_key_and_no_password() {
    let fixture = Fixture::start_with("--access-key a-long-access-key");
    assert_has(&fixture.run("login Deep --register --engine").exits_with(1), "needs --access-key");
    let token = fixture
        .run("login Deep --register --engine --show-token --access-key a-long-access-key")
        .exits_with(0);
    let engine = Client::connect(&fixture.url, Identity::token(token.trim())).await.unwrap();
    assert!(engine.player().engine && !engine.player().guest);
    assert_has(&std::fs::read_to_string(fixture.folder.path("hexhall/bridge.json")).unwrap(), token.trim());
}
