//! Decides what a year of games looks like, and stores it.

use anyhow::{Result, ensure};
use fastrand::Rng;
use hexhall_lobby::naming::RANDOM;
use hexhall_protocol::{Clock, Status, Timestamp, Visibility};
use hexhall_room::{Context, Limits, Terms};
use hexhall_rules::{Game, Rules};
use hexhall_store::{Append, Commit, Filter, Role, Store, Viewer};
use indicatif::ProgressBar;

use crate::{SPAN_MS, people, play};

pub const RARE_SIZE: u8 = 7;
pub const RARE_SEATS: u8 = 5;
/// How many games have each rare value, whatever the size of the database.
const RARE_GAMES: u32 = 20;
const OPEN_GAMES: u32 = 500;
const GAMES_A_PLAYER: u32 = 20;
const GAMES_A_COMMIT: usize = 10_000;

pub async fn run(database: &str, games: u32) -> Result<()> {
    let store = Store::open(database, Role::Loader).await?;
    let everything = Filter { viewer: Viewer::Host, ..Filter::default() };
    ensure!(store.games(&everything, 1).await?.is_empty(), "that database already has games");
    people::add(&store, games / GAMES_A_PLAYER).await?;
    let (mut rng, limits, end) = (Rng::with_seed(1), Limits::default(), Timestamp::now().millis());
    let bar = ProgressBar::new(games.into());
    for first in (0..games).step_by(GAMES_A_COMMIT) {
        let batch = (first..games).take(GAMES_A_COMMIT).map(|number| {
            let now = Timestamp::from_millis(end - SPAN_MS * i64::from(games - number) / i64::from(games));
            game(
                number,
                games,
                &mut rng,
                &Context {
                    now,
                    outages: &[],
                    limits: &limits,
                    random: RANDOM,
                    absent_since: &[],
                    cut_off: &[],
                },
            )
        });
        store.commit(Commit { appends: batch.collect::<Result<_>>()?, effects: Vec::new() }).await?;
        bar.inc(GAMES_A_COMMIT as u64);
    }
    bar.finish_and_clear();
    store.close().await;
    Ok(())
}

fn game(number: u32, games: u32, rng: &mut Rng, cx: &Context<'_>) -> Result<Append> {
    let percent = u64::from(number) * 100 / u64::from(games);
    let rarity = number % (games / RARE_GAMES);
    let is_imported = (5..8).contains(&percent) && rarity > 2;
    let rules = match rarity {
        0 => Rules::hex(RARE_SIZE),
        1 => Rules::chexs(RARE_SEATS),
        _ if !is_imported && rng.u8(..100) < 5 => Rules::chexs([2, 2, 2, 3, 3, 4, 6][rng.usize(..7)]),
        _ => Rules::hex([11, 11, 11, 11, 11, 13, 13, 14, 19, 9][rng.usize(..10)]),
    };
    let is_ordinary = rarity > 2;
    let rated = is_ordinary && rng.u8(..100) < 3;
    let mut numbers = match rarity {
        2 => vec![people::RARE],
        _ if percent < 20 && rng.u8(..100) < 10 => vec![people::RETIRED],
        _ => Vec::new(),
    };
    let seats = usize::from(Game::new(&rules)?.seats());
    while numbers.len() < seats {
        let next = people::pick(rng, if rated { people::REGISTERED } else { games / GAMES_A_PLAYER });
        if !numbers.contains(&next) {
            numbers.push(next);
        }
    }
    let players: Vec<_> = numbers.into_iter().map(people::player).collect();
    if is_imported {
        return play::imported(rules, &players, rng, cx);
    }
    let status = match (games - number <= OPEN_GAMES, rng.u8(..100)) {
        (true, ..30) => Status::Waiting,
        (true, _) => Status::Playing,
        (false, ..4) => Status::Aborted,
        (false, _) => Status::Finished,
    };
    let terms = Terms {
        moves: Vec::new(),
        event: None,
        creator_starts: false,
        rules,
        // Open games have no clock, or they would be over by the time they are looked for.
        clock: (status.is_over() && rng.bool()).then_some(Clock::new_live(300, 3)),
        visibility: if is_ordinary && rng.u8(..100) < 10 { Visibility::Unlisted } else { Visibility::Public },
        rated,
        shuffle: false,
    };
    play::played(&terms, &players, status, rng, cx)
}
