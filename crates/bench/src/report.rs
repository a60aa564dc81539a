//! The figures of a run, as JSON and as text.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use hexhall_rules::Rules;
use serde::Serialize;

use crate::load::Measurements;
use crate::tally::{Percentiles, Tally};
use crate::{Args, Usage};

/// No disk is this fast.
const FREE_FSYNC_MS: f64 = 0.02;
/// Above this share of a core, the load's one thread is what limits the rate.
const BUSY_GENERATOR: f64 = 0.85;
const MIB: f64 = 1024.0 * 1024.0;

#[derive(Serialize)]
pub struct Report {
    rules: Rules,
    games: u32,
    sockets: u64,
    nodes: u8,
    seconds: u32,
    move_every_seconds: Option<f64>,
    moves: u64,
    moves_per_second: f64,
    unsent_moves: u64,
    games_ended: u64,
    latency_ms: Option<Percentiles>,
    fsync_ms: Option<f64>,
    spectators: Option<Spectators>,
    arena_games: Option<u64>,
    engine: Option<crate::engine::Work>,
    server: Option<Server>,
    generator_cores: Option<f64>,
    series: Vec<Second>,
}

#[derive(Serialize)]
struct Spectators {
    count: u32,
    following: &'static str,
    messages: u64,
    bytes: u64,
    latency_ms: Option<Percentiles>,
}

#[derive(Serialize)]
struct Server {
    cores: f64,
    cpu_us_per_move: Option<f64>,
    user_cpu_us_per_move: Option<f64>,
    empty_rss_bytes: u64,
    idle_rss_bytes: u64,
    final_rss_bytes: u64,
    idle_bytes_per_socket: u64,
}

#[derive(Serialize)]
pub struct Second {
    second: u32,
    moves: u64,
    games_ended: u64,
    p50_ms: Option<f64>,
    p99_ms: Option<f64>,
    cores: Option<f64>,
    rss_bytes: Option<u64>,
}

impl Second {
    pub fn new(second: u32, tally: &Tally, usage: Option<Usage>) -> Self {
        let latency = tally.latencies.percentiles();
        Self {
            second,
            moves: tally.moves,
            games_ended: tally.games_ended,
            p50_ms: latency.map(|latency| latency.p50),
            p99_ms: latency.map(|latency| latency.p99),
            cores: usage.map(|usage| rounded(usage.cpu.as_secs_f64())),
            rss_bytes: usage.map(|usage| usage.rss_bytes),
        }
    }
}

fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

impl Report {
    pub fn new(args: &Args, fsync: Option<Duration>, measurements: Measurements) -> Self {
        let Measurements { tally, seen, arena_games, engine, series, empty, idle, busy, own } = measurements;
        let per_second = |amount: f64| rounded(amount / f64::from(args.seconds));
        let per_move = |time: Duration| {
            (tally.moves > 0).then(|| rounded(time.as_secs_f64() * 1e6 / tally.moves as f64))
        };
        Self {
            rules: args.rules(),
            games: args.games,
            sockets: args.sockets(),
            nodes: args.nodes,
            seconds: args.seconds,
            move_every_seconds: args.move_every.map(|every| every.as_secs_f64()),
            moves: tally.moves,
            moves_per_second: per_second(tally.moves as f64),
            unsent_moves: tally.unsent_moves,
            games_ended: tally.games_ended,
            latency_ms: tally.latencies.percentiles(),
            fsync_ms: fsync.map(|time| rounded(time.as_secs_f64() * 1e3)),
            spectators: args.spectators.map(|count| Spectators {
                count,
                following: if args.lobby { "lobby" } else { "game" },
                messages: seen.messages,
                bytes: seen.bytes,
                latency_ms: seen.latencies.percentiles(),
            }),
            arena_games,
            engine,
            server: empty.zip(idle).zip(busy).map(|((empty, idle), busy)| Server {
                cores: per_second(busy.cpu.as_secs_f64()),
                cpu_us_per_move: per_move(busy.cpu),
                user_cpu_us_per_move: per_move(busy.user),
                empty_rss_bytes: empty.rss_bytes,
                idle_rss_bytes: idle.rss_bytes,
                final_rss_bytes: busy.rss_bytes,
                idle_bytes_per_socket: idle.rss_bytes.saturating_sub(empty.rss_bytes) / args.sockets(),
            }),
            generator_cores: own.map(|own| per_second(own.cpu.as_secs_f64())),
            series,
        }
    }

    /// Why the figures may not be what they seem.
    fn cautions(&self) -> impl Iterator<Item = &str> {
        [
            (self.unsent_moves > 0, "Some moves were still waiting for an earlier one at the end."),
            (
                self.fsync_ms.is_some_and(|ms| ms < FREE_FSYNC_MS),
                "That folder seems to be in memory; name one on your disk with --folder.",
            ),
            (
                self.generator_cores.is_some_and(|cores| cores > BUSY_GENERATOR),
                "The generator had no time to spare, so the server may be able to do more.",
            ),
        ]
        .into_iter()
        .filter_map(|(holds, caution)| holds.then_some(caution))
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { games, sockets, nodes, seconds, moves, moves_per_second, games_ended, .. } = self;
        let pace =
            self.move_every_seconds.map_or("closed loop".into(), |every| format!("a move every {every} s"));
        let kind = self.rules.kind();
        writeln!(
            f,
            "load           {kind}, games {games}, sockets {sockets}, nodes {nodes}, {pace}, {seconds} s"
        )?;
        writeln!(
            f,
            "moves          {moves_per_second:.0} a second, {moves} in all; games ended: {games_ended}"
        )?;
        if let Some(latency) = self.latency_ms {
            writeln!(f, "move to rival  {latency}")?;
        }
        if let Some(crate::engine::Work { reviews, evaluations, refusals }) = self.engine {
            writeln!(
                f,
                "engine         {reviews} reviews queued, {evaluations} evaluations done, {refusals} refused"
            )?;
        }
        if let Some(games) = self.arena_games {
            writeln!(f, "arena          {games} games finished")?;
        }
        if let Some(Spectators { count, following, messages, bytes, latency_ms }) = &self.spectators {
            let mib = *bytes as f64 / MIB;
            writeln!(f, "spectators     {count} on the {following}: {messages} messages, {mib:.1} MiB")?;
            if let Some(latency) = latency_ms {
                writeln!(f, "to spectator   {latency}")?;
            }
        }
        if let Some(fsync) = self.fsync_ms {
            writeln!(f, "fsync          {fsync:.2} ms")?;
        }
        if let Some(server) = &self.server {
            write!(f, "{server}")?;
        }
        if let Some(cores) = self.generator_cores {
            writeln!(f, "generator CPU  {cores:.2} cores")?;
        }
        self.cautions().try_for_each(|caution| writeln!(f, "{caution}"))
    }
}

impl Display for Server {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "server CPU     {:.2} cores", self.cores)?;
        if let Some((all, user)) = self.cpu_us_per_move.zip(self.user_cpu_us_per_move) {
            write!(f, ", {all:.1} µs a move ({user:.1} outside the kernel)")?;
        }
        let [empty, idle, last] =
            [self.empty_rss_bytes, self.idle_rss_bytes, self.final_rss_bytes].map(|bytes| bytes as f64 / MIB);
        let each = self.idle_bytes_per_socket as f64 / 1024.0;
        writeln!(
            f,
            "\nserver memory  {empty:.0} MiB empty, {idle:.0} idle ({each:.1} KiB a socket), {last:.0} at the end"
        )
    }
}

impl Display for Percentiles {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { p50, p90, p99, p999, max } = self;
        write!(f, "p50 {p50:.2}, p90 {p90:.2}, p99 {p99:.2}, p99.9 {p999:.2}, max {max:.2} ms")
    }
}
