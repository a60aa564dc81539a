//! The store on a real database: SQLite, or Postgres if `HEXHALL_TEST_POSTGRES` is set.

mod search;

use std::sync::atomic::Ordering;

use hexhall_store::testing::TestDatabase;
use hexhall_store::{
    Append, Commit, Effect, Error, EventRow, GameKey, Head, NewGuest, NewRating, OpenError, Role, Store,
    TokenHash, new_game_id,
};
use uuid::Uuid;

const NOW: i64 = 1_800_000_000_000;

fn append(game: Uuid, numbers: std::ops::RangeInclusive<u32>) -> Append {
    let entries =
        numbers.map(|n| EventRow { n, at: n.into(), author: None, body: format!("\"{game} {n}\"") });
    Append { game, events: entries.collect(), head: Head::default(), listing: None }
}

fn games(count: usize) -> Vec<Uuid> {
    (0..count).map(|_| new_game_id(NOW)).collect()
}

/// Queues them all before the first is committed, as the test's runtime has one thread.
async fn together(store: &Store, appends: impl Iterator<Item = Append>) -> Vec<Result<(), Error>> {
    futures_util::future::join_all(appends.map(|append| store.commit(append.into()))).await
}

#[tokio::test]
async fn waiting_games_share_a_commit_and_each_reads_back_its_own_events() {
    let database = TestDatabase::new().await;
    let (store, games) = (Store::open(&database.url, Role::Server).await.unwrap(), games(100));
    for numbers in [1..=2, 3..=3, 4..=7] {
        assert!(
            together(&store, games.iter().map(|game| append(*game, numbers.clone())))
                .await
                .iter()
                .all(Result::is_ok)
        );
    }
    assert!(store.commit_stats().transactions.load(Ordering::Relaxed) < 30);
    store.close().await;

    let store = Store::open(&database.url, Role::Server).await.unwrap();
    for (game, journal) in games.iter().zip(store.journals(&games, 0).await.unwrap()) {
        assert_eq!(journal, append(*game, 1..=7).events);
    }
    assert_eq!(store.events(games[9], 5).await.unwrap(), append(games[9], 6..=7).events);
}

#[tokio::test]
async fn a_conflict_fails_its_whole_command_and_no_other_in_the_batch() {
    let database = TestDatabase::new().await;
    let (store, games) = (Store::open(&database.url, Role::Server).await.unwrap(), games(20));
    together(&store, games.iter().map(|game| append(*game, 1..=2))).await;
    let is_late = |index: usize| index % 7 == 3;
    let next = games
        .iter()
        .enumerate()
        .map(|(index, game)| append(*game, if is_late(index) { 2..=4 } else { 3..=4 }));
    let outcomes = together(&store, next).await;
    let lengths =
        store.journal_lengths(&games.iter().copied().map(GameKey::of).collect::<Vec<_>>()).await.unwrap();
    for (index, outcome) in outcomes.iter().enumerate() {
        assert_eq!(matches!(outcome, Err(Error::Conflict(_))), is_late(index), "{outcome:?}");
        assert_eq!(lengths[&GameKey::of(games[index])], if is_late(index) { 2 } else { 4 });
    }

    let unborn = new_game_id(NOW);
    assert!(matches!(
        store
            .commit(Commit {
                appends: vec![append(unborn, 1..=1), append(games[0], 4..=4)],
                effects: Vec::new()
            })
            .await,
        Err(Error::Conflict(_))
    ));
    assert!(matches!(store.commit(append(unborn, 2..=2).into()).await, Err(Error::Conflict(_))));
    assert!(matches!(store.commit(append(games[0], 6..=6).into()).await, Err(Error::Conflict(_))), "a gap");
    assert_eq!(store.events(unborn, 0).await.unwrap(), []);
}

#[tokio::test]
async fn a_guest_whose_name_is_taken_is_not_stored_and_fails_no_other_in_the_batch() {
    let database = TestDatabase::new().await;
    let store = Store::open(&database.url, Role::Server).await.unwrap();
    store.register(Uuid::now_v7(), "alice", "hash", false, TokenHash([99; 32])).await.unwrap();
    let names = ["bob", "AIice", "bob", "alice2", "ALICE", "cat"];
    let tokens = (0..).map(|n| TokenHash([n; 32]));
    let guests = names.iter().zip(tokens.clone()).map(|(name, token)| {
        store.commit(
            Effect::Guest(NewGuest { id: Uuid::now_v7(), name: name.to_string(), token, created_at: NOW })
                .into(),
        )
    });
    let outcomes = futures_util::future::join_all(guests).await;
    for ((name, token), outcome) in names.into_iter().zip(tokens).zip(outcomes) {
        let is_taken = matches!(name, "AIice" | "ALICE");
        assert_eq!(matches!(outcome, Err(Error::Conflict(_))), is_taken, "{name}: {outcome:?}");
        let stored = store.account_by_token(token).await.unwrap().map(|account| account.name);
        assert_eq!(stored.as_deref(), (!is_taken).then_some(name));
    }
}

#[tokio::test]
async fn a_database_from_a_newer_version_is_refused() {
    let database = TestDatabase::new().await;
    Store::open(&database.url, Role::Server).await.unwrap().close().await;
    let copy = "INSERT INTO _sqlx_migrations SELECT 999, description, installed_on, success, checksum, execution_time FROM _sqlx_migrations WHERE version = 1";
    database
        .connect()
        .await
        .run(if database.is_postgres() { copy } else { "PRAGMA user_version = 999" })
        .await;
    assert!(matches!(Store::open(&database.url, Role::Server).await, Err(OpenError::TooNew)));
}

#[tokio::test]
async fn a_wrong_url_is_refused_without_being_quoted() {
    for (url, cause) in [
        ("mysql://u:s3cret@h/d", "must start with"),
        ("sqlite::memory:", "in memory"),
        ("sqlite://x.db?mode=ro", "no options"),
        ("sqlite://", "names no file"),
        ("sqlite://%ff.db", "URL is wrong"),
        ("sqlite:///no/such/folder/x.db", "/no/such/folder"),
        ("postgres://u:s3cret@h:port/d", "URL is wrong"),
    ] {
        let outcome = Store::open(url, Role::Server)
            .await
            .err()
            .filter(|error| !error.is_temporary())
            .map(|error| error.to_string());
        assert!(
            matches!(&outcome, Some(why) if why.contains(cause) && !why.contains("s3cret")),
            "{outcome:?}"
        );
    }
}

#[tokio::test]
async fn a_sqlite_url_names_its_file_exactly_and_a_foreign_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let url = |name: &str| format!("sqlite://{}/{name}", folder.path().display());
    Store::open(&url("why%3F é.db"), Role::Loader).await.unwrap().close().await;
    let mut names: Vec<_> =
        std::fs::read_dir(&folder).unwrap().map(|file| file.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["why? é.db", "why? é.db.lock"], "closing leaves no log beside it");

    let letter = "Not a database. ".repeat(100);
    std::fs::write(folder.path().join("letter"), &letter).unwrap();
    let outcome = Store::open(&url("letter"), Role::Tool).await.err().map(|error| error.to_string());
    assert!(matches!(&outcome, Some(why) if why.contains("not a SQLite database")), "{outcome:?}");
    assert_eq!(std::fs::read_to_string(folder.path().join("letter")).unwrap(), letter);
}

#[tokio::test]
async fn a_sqlite_writer_syncs_every_commit() {
    const FULL: i64 = 2;
    let database = TestDatabase::sqlite();
    let mut writer = database.connect().await;
    assert_eq!(writer.number("PRAGMA synchronous").await, FULL);
    assert_eq!(writer.number("SELECT journal_mode = 'wal' FROM pragma_journal_mode").await, 1);
}

#[tokio::test]
async fn reads_that_are_abandoned_leave_the_readers_usable() {
    let database = TestDatabase::new().await;
    let store = Store::open(&database.url, Role::Server).await.unwrap();
    let game = new_game_id(NOW);
    store.commit(append(game, 1..=3).into()).await.unwrap();
    for _ in 0..40 {
        assert_eq!(store.events(game, 0).await.unwrap().len(), 3);
        futures_util::FutureExt::now_or_never(store.events(game, 0));
    }
}

#[tokio::test]
async fn a_gap_between_heartbeats_is_recorded_as_an_outage() {
    let database = TestDatabase::new().await;
    let store = Store::open(&database.url, Role::Server).await.unwrap();
    for _ in 0..2 {
        assert_eq!(store.heartbeat(None, 3_600_000, 0, |_| NOW).await.unwrap().outages, []);
    }
    database.connect().await.run("UPDATE meta SET number = 5000 WHERE name = 'beat'").await;
    let found = store.heartbeat(None, 3_600_000, 0, |_| NOW).await.unwrap().outages;
    assert_eq!((found.len(), found[0]), (1, (5000, NOW)));
    assert_eq!(store.outages().await.unwrap(), found);
}

#[tokio::test]
async fn of_two_ratings_worked_out_from_the_same_one_only_the_first_is_stored() {
    let database = TestDatabase::new().await;
    let (store, player) = (Store::open(&database.url, Role::Server).await.unwrap(), Uuid::now_v7());
    let rate = |rating| {
        let new = NewRating {
            player,
            kind: "hex".into(),
            rating,
            earlier: 1500.0,
            deviation: 1.0,
            games: 1,
            game: new_game_id(NOW),
            at: NOW,
        };
        store.commit(Effect::Rating(new).into())
    };
    assert!(matches!(tokio::join!(rate(1600.0), rate(1400.0)), (Ok(()), Err(Error::Conflict(_)))));
    assert_eq!(store.rating(player, "hex").await.unwrap().unwrap().rating, 1600.0);
}

#[tokio::test]
async fn no_database_is_migrated_under_a_running_server() {
    let database = TestDatabase::new().await;
    let server = Store::open(&database.url, Role::Server).await.unwrap();
    let older = if database.is_postgres() {
        "DELETE FROM _sqlx_migrations WHERE version > 1"
    } else {
        "PRAGMA user_version = 1"
    };
    database.connect().await.run(older).await;
    let heartbeats = async {
        for now in NOW.. {
            server.heartbeat(None, 1000, 0, |_| now).await.unwrap();
            tokio::time::sleep(std::time::Duration::from_millis(100)).await;
        }
    };
    tokio::select! {
        outcome = Store::open(&database.url, Role::Tool) => assert!(matches!(outcome, Err(OpenError::InUseByOlder))),
        () = heartbeats => {}
    }
}

#[tokio::test]
async fn all_who_start_together_wait_for_a_slow_migration() {
    let database = TestDatabase::new().await;
    let (roles, stall) = if database.is_postgres() {
        ([Role::Node, Role::Node, Role::Tool], "BEGIN; CREATE TABLE puzzles ()")
    } else {
        ([Role::Server, Role::Loader, Role::Tool], "BEGIN IMMEDIATE")
    };
    let mut blocker = database.connect().await;
    blocker.run(stall).await;
    let (stores, ()) = tokio::join!(
        futures_util::future::join_all(roles.map(|role| Store::open(&database.url, role))),
        async {
            // Longer than a running server's lock is waited for.
            tokio::time::sleep(std::time::Duration::from_secs(4)).await;
            blocker.run("ROLLBACK").await;
        }
    );
    for (store, game) in stores.into_iter().zip(games(3)) {
        store.unwrap().commit(append(game, 1..=1).into()).await.unwrap();
    }
}

#[tokio::test]
async fn a_server_that_is_slow_to_end_is_waited_for() {
    let database = TestDatabase::new().await;
    let ending = Store::open(&database.url, Role::Server).await.unwrap();
    let game = new_game_id(NOW);
    ending.commit(append(game, 1..=3).into()).await.unwrap();
    let (next, ()) = tokio::join!(Store::open(&database.url, Role::Server), async {
        // Longer than a running server's lock is waited for.
        tokio::time::sleep(std::time::Duration::from_secs(4)).await;
        ending.close().await;
    });
    assert_eq!(next.unwrap().events(game, 0).await.unwrap().len(), 3);
}

#[tokio::test]
async fn a_closed_server_leaves_every_event_in_the_sqlite_file_itself() {
    let (database, copy, game) = (TestDatabase::sqlite(), TestDatabase::sqlite(), new_game_id(NOW));
    let store = Store::open(&database.url, Role::Server).await.unwrap();
    let mut still_open = database.connect().await;
    still_open.number("SELECT count(*) FROM events").await;
    store.commit(append(game, 1..=3).into()).await.unwrap();
    store.close().await;

    let [from, to] = [&database, &copy].map(|database| database.url.strip_prefix("sqlite://").unwrap());
    std::fs::copy(from, to).unwrap();
    let copied = Store::open(&copy.url, Role::Tool).await.unwrap();
    assert_eq!(copied.events(game, 0).await.unwrap(), append(game, 1..=3).events);
}

#[tokio::test]
async fn a_closed_store_writes_nothing_more() {
    let database = TestDatabase::new().await;
    let store = Store::open(&database.url, Role::Server).await.unwrap();
    store.close().await;
    let outcome = store.commit(append(new_game_id(NOW), 1..=1).into()).await;
    assert!(matches!(outcome, Err(Error::Unavailable(_))), "{outcome:?}");
    assert_eq!(database.connect().await.number("SELECT count(*) FROM events").await, 0);
}
