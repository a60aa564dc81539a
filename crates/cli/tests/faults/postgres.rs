//! Postgres as hosts really set it up: behind a pooler, with TLS, and with settings of their own.

use serde_json::json;

use crate::rig::*;

fn refusal(url: &str) -> String {
    fails(&["serve", "--bind", "127.0.0.1:0", "--database", url])
}

fn with_settings(settings: &str) -> Postgres {
    let mut postgres = Postgres::new();
    postgres.write("postgresql.auto.conf", settings);
    postgres.start();
    postgres
}

#[test]
#[ignore = "needs Postgres"]
fn a_server_that_could_not_keep_the_games_is_refused() {
    let postgres = with_settings("fsync = off");
    assert_has(&refusal(&postgres.url()), "fsync");
    let postgres = with_settings("");
    run_sql(&postgres.url(), "CREATE DATABASE postgres1 ENCODING 'LATIN1' TEMPLATE template0");
    assert_has(&refusal(&(postgres.url() + "1")), "encoding");
    run_sql(&postgres.url(), "CREATE TABLE players (shirt INTEGER)");
    assert_has(&refusal(&postgres.url()), "another program");
}

#[test]
#[ignore = "needs Postgres"]
fn the_hosts_own_defaults_change_nothing() {
    let (postgres, home) = (
        with_settings("default_transaction_isolation = 'serializable'\nstatement_timeout = 30"),
        Database::sqlite(),
    );
    let records = home.file("many.sgf");
    let record = |number| format!("(;FF[4]GM[11]SZ[5]PB[p{number}]PW[q];B[c3];W[b4])\n");
    std::fs::write(&records, (0..600).map(record).collect::<String>()).unwrap();
    succeeds(&["import", &records, "--database", &home.url]);
    assert_has(&succeeds(&["copy", &home.url, &postgres.url()]), "copied 600 games");
    let server = Server::start(&postgres.url());
    Load::start(&server.address).finish().check(&postgres.url());
}

#[test]
#[ignore = "needs Postgres"]
fn an_absent_standby_pauses_the_games_and_leaks_no_connections() {
    let postgres = with_settings("");
    let server = Server::start(&postgres.url());
    let (mut ann, mut bob) = (Socket::guest(&server, "ann"), Socket::guest(&server, "bob"));
    let game = ann.challenge(&mut bob, hex(json!({})));
    let set_standby = |name| {
        run_sql(&postgres.url(), &format!("ALTER SYSTEM SET synchronous_standby_names = '{name}'"));
        run_sql(&postgres.url(), "SELECT pg_reload_conf()");
    };
    let mut observer = RUNTIME.block_on(hexhall_store::testing::TestConnection::open(&postgres.url()));
    set_standby("absent");
    wait_until("it is unready", || !server.is_ready());
    for _ in 0..3 {
        assert_eq!(ann.play(&game, 0, "c3"), Err("unavailable".into()));
    }
    let waiting = RUNTIME
        .block_on(observer.number("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"));
    assert_eq!(waiting, 1);
    let lift = ["ALTER SYSTEM RESET synchronous_standby_names", "SELECT pg_reload_conf()"];
    lift.into_iter().for_each(|sql| RUNTIME.block_on(observer.run(sql)));
    wait_until("the move is taken", || ann.play(&game, 0, "c3").is_ok());
}

#[test]
#[ignore = "needs Postgres and PgBouncer"]
fn pgbouncer_works_in_session_mode_and_is_refused_in_the_others() {
    let postgres = with_settings("");
    for mode in ["transaction", "statement"] {
        assert_has(&refusal(&postgres.behind_pgbouncer(mode).1), "pool_mode = session");
    }
    let (_pooler, url) = postgres.behind_pgbouncer("session");
    let mut server = Server::start(&url);
    let front = Proxy::to([&server.address]);
    let load = Load::start(&front.address);
    assert_has(&refusal(&url), "another Hexhall server");
    server.process.kill();
    let server = Server::start(&url);
    front.aim([&server.address]);
    load.plays_on();
    load.finish().check(&url);
}

#[test]
#[ignore = "needs Postgres and openssl"]
fn tls_is_used_and_verified_as_the_url_says() {
    let (mut postgres, folder) = (Postgres::new(), tempfile::tempdir().unwrap());
    let authority = postgres.require_tls(folder.path());
    postgres.start();
    for (options, why) in [("sslmode=disable", "no encryption"), ("sslmode=verify-full", "certificate")] {
        assert_has(&refusal(&format!("{}?{options}", postgres.url())), why);
    }
    let mut mistyped = hexhall(&["check", "--database", &postgres.url()]);
    assert_has(&exits_with(1, mistyped.env("PGSSLMODE", "requier")), "PGSSLMODE");

    let url = format!("{}?sslmode=verify-full&sslrootcert={authority}", postgres.url());
    let server = Server::start(&url);
    Load::start(&server.address).finish().check(&url);
}

#[test]
#[ignore = "needs Postgres and openssl"]
fn a_version_1_certificate_on_this_machine_stops_no_start() {
    let (mut postgres, folder) = (Postgres::new(), tempfile::tempdir().unwrap());
    for arguments in [
        "req -new -nodes -newkey rsa:2048 -subj /CN=localhost -keyout server.key -out server.csr",
        "x509 -req -in server.csr -signkey server.key -out server.crt",
    ] {
        exits_with(0, std::process::Command::new("openssl").current_dir(&folder).args(arguments.split(' ')));
    }
    for name in ["server.key", "server.crt"] {
        postgres.write(name, &std::fs::read_to_string(folder.path().join(name)).unwrap());
    }
    postgres.write("postgresql.auto.conf", "ssl = on");
    postgres.start();
    Socket::guest(&Server::start(&postgres.url()), "ann").create(hex(json!({})));
}
