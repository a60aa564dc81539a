//! A Chexs starting position, measured before it is read.

use hexhall_rules::ChexsPosition;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Fault;
use super::error::shorten;

/// Many times the largest board filled with pieces.
const MAX_LENGTH: usize = 64 << 10;
const MAX_ARMIES: usize = 6;

/// Counts a setup's armies. A list of `IgnoredAny` takes no memory.
#[derive(Deserialize)]
pub(super) struct Armies {
    armies: Vec<IgnoredAny>,
}

impl Armies {
    pub fn check(&self) -> Result<(), Fault> {
        match self.armies.len() {
            ..=MAX_ARMIES => Ok(()),
            count => Err(Fault::new(format!("a setup has 2 to {MAX_ARMIES} armies, not {count}"))),
        }
    }
}

/// The value of PGN's `Setup` tag.
pub(super) fn read(json: &str) -> Result<ChexsPosition, Fault> {
    let no_position = |cause: &str| Fault::new(format!("Setup is no position: {}", shorten(cause, 200)));
    if let Ok(armies) = serde_json::from_str::<Armies>(json) {
        armies.check()?;
    }
    if json.len() > MAX_LENGTH {
        return Err(no_position(&format!("it is over {} KiB", MAX_LENGTH >> 10)));
    }
    serde_json::from_str(&json.replace(['“', '”', '„'], "\""))
        .map_err(|error| no_position(&error.to_string()))
}
