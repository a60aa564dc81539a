//! Reading a file that a user wrote.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

const LARGEST: u64 = 1 << 20;

/// Its text, in UTF-8 unless a byte order mark says otherwise. `what` is what it should hold.
pub fn read(path: &Path, what: &str) -> Result<String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LARGEST + 1).read_to_end(&mut bytes));
    let length = read.with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(length as u64 <= LARGEST, "{} is over 1 MiB, which no {what} is", path.display());
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
