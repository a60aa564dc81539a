//! One run: connect, warm up, measure, and leave.

use std::net::SocketAddr;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::{FutureExt, StreamExt, TryStreamExt, stream};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout_at};

use crate::arena::Arena;
use crate::engine::EngineLoad;
use crate::pace::{self, Pace, Part, Timetable};
use crate::report::Second;
use crate::spectators::{Seen, Spectators, WatchedGame};
use crate::table::{Script, Table};
use crate::tally::Tally;
use crate::{Args, Node, Usage};

/// Few enough that the server's queue of connections never overflows.
pub const OPENING_AT_ONCE: usize = 64;
const TIMEOUT: Duration = Duration::from_secs(60);
const NO_ANSWER: &str = "the server did not answer for a minute";
const WARM_UP: Duration = Duration::from_secs(1);
const SECOND: Duration = Duration::from_secs(1);

/// What a run found. Each usage is missing on a system that does not tell it.
#[derive(Default)]
pub struct Measurements {
    pub tally: Tally,
    pub seen: Seen,
    pub arena_games: Option<u64>,
    pub engine: Option<crate::engine::Work>,
    pub series: Vec<Second>,
    /// The servers before the first socket, and with every socket open but nobody moving yet.
    pub empty: Option<Usage>,
    pub idle: Option<Usage>,
    /// The servers, and this process, while measured.
    pub busy: Option<Usage>,
    pub own: Option<Usage>,
}

struct Load<'a> {
    args: &'a Args,
    nodes: &'a [Node],
    /// What the measured games have done since it was last emptied.
    tally: Arc<Mutex<Tally>>,
    watched: Arc<WatchedGame>,
    timetable: watch::Sender<Option<Timetable>>,
    measurements: Measurements,
}

pub async fn run(args: &Args, nodes: &[Node]) -> Result<Measurements> {
    let (tally, watched, timetable, measurements) = Default::default();
    let mut load = Load { args, nodes, tally, watched, timetable, measurements };
    load.measurements.empty = load.servers_usage();
    let mut playing = load.seat_players().await?;
    let mut spectators = load.gather_crowd().await?;
    let mut arena =
        Arena::start(load.servers_from(0).take(args.arena.unwrap_or(0) as usize).collect()).await?;
    load.measurements.idle = load.servers_usage();
    let mut engine = EngineLoad::start(load.servers_from(0).next().filter(|_| args.engine)).await?;
    let window = load.start();
    let collecting = async {
        let mut tables = Vec::new();
        while let Some(table) = playing.join_next().await {
            tables.push(table??);
        }
        Ok(tables)
    };
    // Moves that are on their way at the end are waited for, but not for ever.
    let collecting = async { timeout_at(window.end + TIMEOUT, collecting).await.context(NO_ANSWER)? };
    let (tables, ()) = tokio::select! {
        outcome = async { tokio::try_join!(collecting, load.measure(&window).map(anyhow::Ok)) } => outcome?,
        error = spectators.failure() => return Err(error),
        error = arena.failure(), if args.arena.is_some() => return Err(error),
        error = engine.failure(), if args.engine => return Err(error),
    };
    load.measurements.engine = args.engine.then(|| engine.work());
    load.measurements.arena_games = args.arena.map(|_| arena.games_finished());
    drop((spectators, arena, engine));
    load.measurements.tally.absorb(&load.tally.lock());
    load.measurements.seen = std::mem::take(&mut load.watched.seen.lock());
    if args.database.is_some() {
        // A database that outlives the run is left with no running games.
        let give_up = |mut table: Table| async move { with_timeout(table.give_up()).await };
        stream::iter(tables).map(Ok).try_for_each_concurrent(OPENING_AT_ONCE, give_up).await?;
    }
    Ok(load.measurements)
}

pub async fn with_timeout<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    timeout_at(Instant::now() + TIMEOUT, work).await.context(NO_ANSWER)?
}

impl Load<'_> {
    fn servers_usage(&self) -> Option<Usage> {
        Usage::of(self.nodes.iter().map(|node| node.id))
    }

    /// The servers in turn, for ever.
    fn servers_from(&self, first: u32) -> impl Iterator<Item = SocketAddr> {
        self.nodes.iter().map(|node| node.address).cycle().skip(first as usize % self.nodes.len())
    }

    async fn seat_players(&self) -> Result<JoinSet<Result<Table>>> {
        let Args { games, move_every: every, .. } = *self.args;
        let (script, bar) = (Arc::new(Script::new(&self.args.rules())?), bar(games, "games started"));
        let open = |number| with_timeout(Table::open(script.clone(), self.servers_from(number)));
        let mut opening = stream::iter(0..games).map(open).buffer_unordered(OPENING_AT_ONCE);
        let mut playing = JoinSet::new();
        while let Some(table) = opening.try_next().await? {
            let first_length = fastrand::usize(1..=script.usual_length());
            let part = Part::Measured { tally: self.tally.clone(), first_length };
            let offset = every.unwrap_or_default().mul_f64(playing.len() as f64 / f64::from(games));
            playing.spawn(pace::play(table, part, Pace { every, offset }, self.timetable.subscribe()));
            bar.inc(1);
        }
        if self.args.has_watched_game() {
            let table = open(games).await?;
            self.watched.game.send_replace(Some(table.game.clone()));
            // In a closed loop it would outrun its spectators.
            let pace = Pace { every: every.or(Some(SECOND)), offset: Duration::ZERO };
            playing.spawn(pace::play(
                table,
                Part::Watched(self.watched.clone()),
                pace,
                self.timetable.subscribe(),
            ));
        }
        Ok(playing)
    }

    async fn gather_crowd(&self) -> Result<Spectators> {
        let count = self.args.spectators.unwrap_or(0);
        let servers = self.servers_from(0).take(count as usize).collect();
        Spectators::connect(servers, self.watched.clone(), bar(count, "spectators")).await
    }

    /// Lets the games move, and gives the stretch that is to be measured.
    fn start(&self) -> Range<Instant> {
        let start = Instant::now();
        let window = start + WARM_UP..start + WARM_UP + SECOND * self.args.seconds;
        self.watched.window.get_or_init(|| window.clone());
        self.timetable.send_replace(Some(Timetable { start, window: window.clone() }));
        window
    }

    async fn measure(&mut self, window: &Range<Instant>) {
        let bar = bar(self.args.seconds, "seconds");
        sleep_until(window.start).await;
        let own_usage = || Usage::of([std::process::id()]);
        let (first, own_first) = (self.servers_usage(), own_usage());
        let mut last = first;
        for second in 1..=self.args.seconds {
            sleep_until(window.start + SECOND * second).await;
            let (tally, usage) = (std::mem::take(&mut *self.tally.lock()), self.servers_usage());
            self.measurements.series.push(Second::new(second, &tally, between(last, usage)));
            self.measurements.tally.absorb(&tally);
            last = usage;
            bar.set_message(format!("{} moves a second", tally.moves));
            bar.inc(1);
        }
        (self.measurements.busy, self.measurements.own) =
            (between(first, last), between(own_first, own_usage()));
    }
}

fn between(earlier: Option<Usage>, later: Option<Usage>) -> Option<Usage> {
    Some(later?.since(earlier?))
}

/// On standard error, and only if that is a terminal.
fn bar(length: u32, things: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(&format!("{{bar:30}} {{human_pos}}/{{human_len}} {things}  {{msg}}"));
    ProgressBar::new(length.into())
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear)
}
