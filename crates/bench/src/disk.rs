//! The least that a durable write costs.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

const MOST_TRIES: usize = 200;
const MOST_TIME: Duration = Duration::from_secs(1);
const LONGEST_GAP: Duration = Duration::from_millis(50);

/// The median time to add a page to a file in `folder` and have it on disk. The tries are as far
/// apart as the moves will be, since a disk that has fallen idle can take twice as long.
pub fn fsync_time(folder: &Path, gap: Duration) -> io::Result<Duration> {
    let mut file = File::create(folder.join("fsync"))?;
    let (mut times, began) = (Vec::new(), Instant::now());
    while times.is_empty() || (times.len() < MOST_TRIES && began.elapsed() < MOST_TIME) {
        std::thread::sleep(gap.min(LONGEST_GAP));
        let start = Instant::now();
        file.write_all(&[1; 4096])?;
        file.sync_data()?;
        times.push(start.elapsed());
    }
    times.sort_unstable();
    Ok(times[times.len() / 2])
}
