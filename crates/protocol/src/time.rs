use std::fmt;
use std::str::FromStr;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A moment, to the millisecond. Written as RFC 3339 in UTC; also read from a plain date.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema), schema(value_type = String, format = DateTime))]
pub struct Timestamp(i64);

/// Text that is neither a date nor a time.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected a date like 2026-01-31 or a time like 2026-01-31T18:30:00Z")]
#[non_exhaustive]
pub struct TimestampError;

impl Timestamp {
    /// Years 0 to 9999, which RFC 3339 can write.
    const RANGE: (i64, i64) = (-62_167_219_200_000, 253_402_207_200_000);

    /// The moment this many milliseconds after 1970 began, held within the years 0 to 9999.
    pub fn from_millis(millis: i64) -> Self {
        Self(millis.clamp(Self::RANGE.0, Self::RANGE.1))
    }

    /// Milliseconds since 1970 began.
    pub fn millis(self) -> i64 {
        self.0
    }

    /// The moment this much later.
    #[must_use]
    pub fn after(self, wait: Duration) -> Self {
        Self::from_millis(self.0.saturating_add(wait.as_millis().try_into().unwrap_or(i64::MAX)))
    }

    /// The system clock's time.
    pub fn now() -> Self {
        let elapsed = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        Self::from_millis(elapsed.as_millis().try_into().unwrap_or(i64::MAX))
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3}", jiff::Timestamp::from_millisecond(self.0).map_err(|_| fmt::Error)?)
    }
}

impl FromStr for Timestamp {
    type Err = TimestampError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let full = if text.len() == 10 { format!("{text}T00:00:00Z") } else { text.to_owned() };
        match full.parse::<jiff::Timestamp>() {
            Ok(time) => Ok(Self::from_millis(time.as_millisecond())),
            // The last hours of the year 9999 are past what jiff can hold.
            Err(_) if full.starts_with("9999-12-3") && jiff::fmt::temporal::Pieces::parse(&full).is_ok() => {
                Ok(Self(Self::RANGE.1))
            }
            Err(_) => Err(TimestampError),
        }
    }
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Timestamp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_dates_and_times_and_writes_utc() {
        for (text, written) in [
            ("2026-01-31", "2026-01-31T00:00:00.000Z"),
            ("2026-01-31T18:30:00.25+02:00", "2026-01-31T16:30:00.250Z"),
            ("9999-12-31", "9999-12-30T22:00:00.000Z"),
        ] {
            assert_eq!(text.parse::<Timestamp>().unwrap().to_string(), written);
        }
        for text in ["", "yesterday", "2026-02-30", "2026-01-31T18:30:00"] {
            assert_eq!(text.parse::<Timestamp>(), Err(TimestampError));
        }
    }
}
