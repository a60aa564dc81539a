//! What a process has cost, as Linux tells it.

use std::fs::read_to_string;
use std::time::Duration;

/// Linux reports CPU time in hundredths of a second, whatever the kernel's own tick.
const TICK_MS: u64 = 10;

/// The CPU time so far, and the memory now, of one or more processes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Usage {
    /// CPU time outside the kernel.
    pub user: Duration,
    /// All CPU time.
    pub cpu: Duration,
    /// Resident memory.
    pub rss_bytes: u64,
}

impl Usage {
    /// The sum over these processes, or `None` on a system that does not tell.
    pub fn of(processes: impl IntoIterator<Item = u32>) -> Option<Self> {
        processes.into_iter().try_fold(Self::default(), |sum, id| {
            let read = |file| read_to_string(format!("/proc/{id}/{file}")).ok();
            let one = Self::parse(&read("stat")?, &read("status")?)?;
            Some(Self {
                user: sum.user + one.user,
                cpu: sum.cpu + one.cpu,
                rss_bytes: sum.rss_bytes + one.rss_bytes,
            })
        })
    }

    /// The CPU time spent since `earlier`, with the memory now.
    pub(crate) fn since(self, earlier: Self) -> Self {
        Self {
            user: self.user.saturating_sub(earlier.user),
            cpu: self.cpu.saturating_sub(earlier.cpu),
            ..self
        }
    }

    fn parse(stat: &str, status: &str) -> Option<Self> {
        // The program's name, in brackets, may itself hold spaces and brackets.
        let mut fields = stat.rsplit_once(')')?.1.split_whitespace().skip(11);
        let mut time = || Some(Duration::from_millis(fields.next()?.parse::<u64>().ok()? * TICK_MS));
        let (user, system) = (time()?, time()?);
        let kib: u64 = status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()?;
        Some(Self { user, cpu: user + system, rss_bytes: kib * 1024 })
    }
}

#[cfg(test)]
#[test]
fn a_process_is_read_whatever_its_name() {
    let stat = "42 (hex) hall) S 1 42 42 0 -1 4194560 900 0 0 0 250 130 7 8 20 0 5 0";
    let usage = Usage::parse(stat, "VmHWM:\t    9000 kB\nVmRSS:\t    8000 kB\n").unwrap();
    assert_eq!((usage.user.as_millis(), usage.cpu.as_millis(), usage.rss_bytes), (2500, 3800, 8_192_000));
}
