//! When a table moves, and from when its moves are timed.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use crate::spectators::WatchedGame;
use crate::table::Table;
use crate::tally::Tally;

/// A timer fires up to this late. It is set early instead, so that its error is not taken for latency.
const TIMER_ERROR: Duration = Duration::from_millis(2);

/// When play begins, and the later stretch that is measured.
#[derive(Clone)]
pub struct Timetable {
    pub start: Instant,
    pub window: Range<Instant>,
}

pub enum Part {
    /// One of the games that are measured. Its first game is given up after this many moves, so that
    /// the tables' games do not all end together.
    Measured { tally: Arc<Mutex<Tally>>, first_length: usize },
    /// The game that the spectators watch.
    Watched(Arc<WatchedGame>),
}

pub struct Pace {
    /// The time between moves; none for a closed loop.
    pub every: Option<Duration>,
    /// How long after the start the first move is due.
    pub offset: Duration,
}

/// Plays from the start of the timetable to its end.
pub async fn play(
    mut table: Table,
    part: Part,
    pace: Pace,
    mut timetable: watch::Receiver<Option<Timetable>>,
) -> Result<Table> {
    table.idle(timetable.changed()).await??;
    let Some(Timetable { start, window }) = timetable.borrow().clone() else { return Ok(table) };
    let mut moves_left = match part {
        Part::Measured { first_length, .. } => first_length,
        Part::Watched(_) => usize::MAX,
    };
    let mut due = start + pace.offset;
    loop {
        let wake = due.min(window.end) - TIMER_ERROR;
        if wake > Instant::now() {
            table.idle(sleep_until(wake)).await?;
        }
        let now = Instant::now();
        if due.max(now) >= window.end {
            break;
        }
        // A move that is late counts from when it should have been sent.
        let origin = if pace.every.is_some() { due.min(now) } else { now };
        if let Part::Watched(watched) = &part {
            watched.announce(&table.game, table.seq + 1, origin);
        }
        let delivered = table.play().await?;
        moves_left -= 1;
        if moves_left == 0 {
            table.give_up().await?;
        }
        if let Part::Measured { tally, .. } = &part
            && delivered >= window.start
        {
            let mut tally = tally.lock();
            tally.latencies.add(delivered - origin);
            tally.moves += 1;
            tally.games_ended += u64::from(table.is_over());
        }
        if table.is_over() {
            table.start_game().await?;
            moves_left = usize::MAX;
            if let Part::Watched(watched) = &part {
                watched.game.send_replace(Some(table.game.clone()));
            }
        }
        due += pace.every.unwrap_or_default();
    }
    if let (Part::Measured { tally, .. }, Some(every)) = (&part, pace.every) {
        count_unsent(&mut tally.lock(), due..window.end, every);
    }
    Ok(table)
}

/// A server that falls behind must not escape the moves it never got to: each counts with its wait so far.
fn count_unsent(tally: &mut Tally, mut overdue: Range<Instant>, every: Duration) {
    while !overdue.is_empty() {
        tally.latencies.add(overdue.end - overdue.start);
        tally.unsent_moves += 1;
        overdue.start += every;
    }
}
