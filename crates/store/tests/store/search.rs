//! Searches and running sums must agree with a plain look at every game.

use fastrand::Rng;
use hexhall_store::testing::TestDatabase;
use hexhall_store::{
    Append, Commit, Filter, Listing, Moment, Role, Score, SeatRow, Store, Viewer, Who, new_game_id,
};
use uuid::Uuid;

use crate::{NOW, append};

const GAMES: i64 = 3000;
const HOUR: i64 = 3_600_000;
const START: i64 = NOW - 100_000 * HOUR;
const NAMES: [&str; 5] = ["ann", "joanna", "żaneta", "100%_a name that is longer than a part", "bob"];

fn player(number: usize) -> Uuid {
    Uuid::from_u128(1000 + number as u128)
}

/// Mostly a low number.
fn skewed(rng: &mut Rng, below: usize) -> usize {
    (rng.f64().powi(4) * below as f64) as usize
}

fn day(rng: &mut Rng) -> String {
    format!("2009-01-{:02}", rng.u8(1..=28))
}

fn game(created: i64, rng: &mut Rng) -> Append {
    let is_imported = rng.u8(..5) == 0;
    let status = if is_imported { "finished" } else { ["finished", "aborted", "playing"][skewed(rng, 3)] };
    let size = Some([11, 13, 7][skewed(rng, 3)]).filter(|_| rng.u8(..9) > 0);
    let (count, first) = (if size.is_some() { 2 } else { rng.usize(2..=3) }, skewed(rng, NAMES.len()));
    let winner = rng.usize(..count);
    let seat = |seat: usize| SeatRow {
        player: (!is_imported).then(|| player((first + seat) % NAMES.len())),
        name: Some(NAMES[(first + seat) % NAMES.len()].into()),
        rank: (status == "finished").then_some(if seat == winner { 1 } else { 2 }),
        score: match status {
            "finished" => Some(if seat == winner { Score::Win } else { Score::Loss }),
            _ => (status == "aborted").then_some(Score::NoResult),
        },
        invitee: None,
    };
    let id = new_game_id(created);
    let listing = Listing {
        tournament: None,
        code: id.to_string(),
        status,
        kind: if size.is_some() { "hex" } else { "chexs" },
        size,
        source: if is_imported { "imported" } else { "played" },
        rated: !is_imported && rng.u8(..10) == 0,
        listed: rng.u8(..8) > 0,
        creator: Some(player(first)),
        nonce: None,
        summary: String::new(),
        day: (is_imported && rng.bool()).then(|| day(rng)),
        ended: (status != "playing").then(|| created + skewed(rng, 500) as i64 * HOUR),
        event: (rng.u8(..50) == 0).then(|| "cup".into()),
        bytes: is_imported.into(),
        seats: (0..count).map(seat).collect(),
        opening: None,
    };
    Append { listing: Some(listing.into()), ..append(id, 1..=1) }
}

fn filter(rng: &mut Rng) -> Filter {
    fn maybe<T>(rng: &mut Rng, make: impl FnOnce(&mut Rng) -> T) -> Option<T> {
        (rng.u8(..7) == 0).then(|| make(rng))
    }
    let who = |rng: &mut Rng| match (rng.usize(..NAMES.len()), rng.bool()) {
        (number, true) => Who::Id(player(number)),
        (number, false) => Who::Name(NAMES[number].into()),
    };
    let time = |rng: &mut Rng| START + rng.i64(0..GAMES) * HOUR;
    let moment = |rng: &mut Rng| Moment { day: day(rng), time: time(rng) };
    let parts = ["ann", "n", "ża", "%_", "_", "name that is longer", "name that is shorter"];
    Filter {
        tournament: None,
        viewer: [Viewer::Anyone, Viewer::Host, Viewer::Player(player(rng.usize(..3)))][rng.usize(..3)],
        player: maybe(rng, who),
        opponent: maybe(rng, who),
        winner: maybe(rng, who),
        creator: maybe(rng, |rng| player(rng.usize(..NAMES.len()))),
        kind: maybe(rng, |rng| ["hex", "chexs"][rng.usize(..2)]),
        status: maybe(rng, |rng| ["finished", "aborted", "playing"][rng.usize(..3)]),
        source: maybe(rng, |rng| ["played", "imported"][rng.usize(..2)]),
        rated: maybe(rng, Rng::bool),
        size: maybe(rng, |rng| [11, 13, 7][rng.usize(..3)]),
        seats: maybe(rng, |rng| rng.u8(2..=3)),
        event: maybe(rng, |_| "cup".into()),
        name_contains: maybe(rng, |rng| parts[rng.usize(..parts.len())].into()),
        since: maybe(rng, moment),
        until: maybe(rng, moment),
        ended_since: maybe(rng, time),
        ended_until: None,
        before: None,
    }
}

fn is_shown(game: &Listing, viewer: Viewer) -> bool {
    let owns = |id| game.seats.iter().any(|seat| seat.player == id) || game.creator == id;
    game.listed || viewer == Viewer::Host || matches!(viewer, Viewer::Player(id) if owns(Some(id)))
}

fn matches(filter: &Filter, created: i64, game: &Listing) -> bool {
    let seat_of = |who: &Who| {
        game.seats.iter().position(|seat| match who {
            Who::Id(id) => seat.player == Some(*id),
            Who::Name(name) => seat.name.as_ref() == Some(name),
        })
    };
    let order =
        |moment: &Moment| game.day.as_ref().map_or(created.cmp(&moment.time), |day| day.cmp(&moment.day));
    let has_name = |part: &String| game.seats.iter().any(|seat| seat.name.as_ref().unwrap().contains(part));
    is_shown(game, filter.viewer)
        && filter.player.iter().chain(&filter.opponent).all(|who| seat_of(who).is_some())
        && filter.player.iter().zip(&filter.opponent).all(|(a, b)| seat_of(a) != seat_of(b))
        && filter.winner.iter().all(|who| seat_of(who).is_some_and(|seat| game.seats[seat].score == Some(Score::Win)))
        && filter.creator.is_none_or(|id| game.creator == Some(id))
        && [(filter.kind, game.kind), (filter.status, game.status), (filter.source, game.source)]
            .iter()
            .all(|(wanted, word)| wanted.is_none_or(|wanted| wanted == *word))
        && filter.rated.is_none_or(|rated| rated == game.rated)
        && filter.size.is_none_or(|size| game.size == Some(size))
        && filter.seats.is_none_or(|seats| usize::from(seats) == game.seats.len())
        && (filter.event.is_none() || filter.event == game.event)
        && filter.name_contains.iter().all(has_name)
        && filter.since.iter().all(|since| order(since).is_ge())
        && filter.until.iter().all(|until| order(until).is_le())
        // These ends are long past, so each counts as stored after the longest wait.
        && filter.ended_since.is_none_or(|since| game.ended.is_some_and(|ended| ended + HOUR >= since))
}

#[tokio::test]
async fn any_filters_find_just_their_games_and_sums_follow_deletions() {
    let (database, mut rng) = (TestDatabase::new().await, Rng::with_seed(15));
    let store = Store::open(&database.url, Role::Loader).await.unwrap();
    let mut games: Vec<_> =
        (0..GAMES).rev().map(|n| START + n * HOUR).map(|at| (at, game(at, &mut rng))).collect();
    let appends = games.iter().map(|(_, game)| game.clone()).collect();
    store.commit(Commit { appends, effects: Vec::new() }).await.unwrap();
    for _ in 0..40 {
        assert!(store.delete_rows_of_game(games.remove(rng.usize(..games.len())).1.game, &[]).await.unwrap());
    }
    let listings = || games.iter().map(|(at, game)| (*at, game.game, game.listing.as_deref().unwrap()));

    for _ in 0..400 {
        let (filter, limit) = (filter(&mut rng), [1, 50, 5000][rng.usize(..3)]);
        let expected = listings().filter(|(at, _, game)| matches(&filter, *at, game)).map(|(_, id, _)| id);
        let found = store.games(&filter, limit).await.unwrap();
        assert!(found.iter().map(|row| row.id).eq(expected.take(limit as usize)), "{limit} of {filter:?}");
    }

    for viewer in [Viewer::Anyone, Viewer::Player(player(0)), Viewer::Player(player(2))] {
        let rank = |game: &Listing, id| game.seats.iter().find(|seat| seat.player == Some(id))?.rank;
        let shown = || listings().map(|(.., game)| game).filter(|game| is_shown(game, viewer));
        let (a, b) = (player(0), player(1));
        let count = |wanted| shown().filter(|game| rank(game, a) == Some(wanted)).count() as u64;
        let record = store.record(a, viewer).await.unwrap();
        assert_eq!((record.wins, record.draws, record.losses), (count(1), 0, count(2)));
        let orders = || shown().filter_map(|game| Some(rank(game, a)?.cmp(&rank(game, b)?) as i8));
        let versus = store.versus(a, b, viewer).await.unwrap();
        let counted = [-1, 0, 1].map(|wanted| orders().filter(|order| *order == wanted).count() as u64);
        assert_eq!([versus.wins, versus.draws, versus.losses], counted);
    }
    let imported =
        listings().filter(|(.., game)| game.creator == Some(player(0))).map(|(.., game)| game.bytes);
    assert_eq!(store.imported_bytes(player(0)).await.unwrap(), imported.sum::<i64>());
}
