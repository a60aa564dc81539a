//! The load generator behind `hexhall bench`. Internal to Hexhall: nothing here is promised to other programs.

mod arena;
mod args;
mod disk;
mod engine;
mod load;
mod node;
mod pace;
mod report;
mod socket;
mod spectators;
mod table;
mod tally;
mod usage;

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

pub use args::Args;
pub use node::Node;
pub use usage::Usage;

use report::Report;

/// Files that a process has open besides the sockets of the load.
const SPARE_FILES: u64 = 100;

/// Starts servers, puts them under load, stops them, and prints what was measured.
pub fn run(args: Args) -> Result<()> {
    let files = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(u64::MAX);
    let needed = args.sockets() + SPARE_FILES;
    ensure!(
        needed <= files,
        "this load needs {needed} open files, but the limit is {files}; raise `ulimit -n`"
    );
    // One thread leaves the other cores to the server.
    let report = one_thread()?.block_on(bench(&args))?;
    let text = if args.json { serde_json::to_string(&report)? } else { report.to_string() };
    Ok(writeln!(std::io::stdout(), "{}", text.trim_end())?)
}

fn one_thread() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()
}

async fn bench(args: &Args) -> Result<Report> {
    let interrupted = interruption()?;
    let parent = args.folder.clone().unwrap_or_else(std::env::temp_dir);
    let folder = tempfile::Builder::new()
        .prefix("hexhall-bench-")
        .tempdir_in(&parent)
        .with_context(|| format!("cannot make a folder in {} (--folder)", parent.display()))?;
    let mut nodes = Vec::new();
    let outcome = tokio::select! {
        biased;
        () = interrupted => None,
        report = measure(args, folder.path(), &mut nodes) => Some(report),
    };
    futures_util::future::join_all(nodes.into_iter().map(Node::stop)).await;
    let Some(report) = outcome else { bail!("interrupted") };
    report
}

async fn measure(args: &Args, folder: &Path, nodes: &mut Vec<Node>) -> Result<Report> {
    // The temporary folder says nothing about the disk of a database that is elsewhere.
    let has_disk = args.database.is_none() || args.folder.is_some();
    let gap = args.move_every.map_or(Duration::ZERO, |every| every / args.games);
    let fsync =
        has_disk.then(|| disk::fsync_time(folder, gap)).transpose().context("cannot time an fsync")?;
    let program = std::env::current_exe().context("cannot find this program, to start a server")?;
    // Relative, so that nothing in the folder's name needs escaping in a URL.
    let (database, inside) =
        args.database.as_deref().map_or(("sqlite://bench.db", Some(folder)), |url| (url, None));
    for _ in 0..args.nodes {
        nodes.push(Node::start(&program, database, args.nats.as_deref(), inside).await?);
    }
    Ok(Report::new(args, fsync, load::run(args, nodes).await?))
}

#[cfg(unix)]
fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let mut hangup = signal(SignalKind::hangup())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            _ = hangup.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn interruption() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}
