//! Dates as people write them.

use hexhall_protocol::Timestamp;

use super::annotations::Annotations;
use super::text;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// How far into a value its date is looked for.
const LONGEST: usize = 100;

/// The day that `written` begins with. One that is partial or ambiguous becomes a comment instead.
pub(super) fn read(written: &str, annotations: &mut Annotations) -> Option<Timestamp> {
    let day = day(written);
    if day.is_none() && written.contains(|c: char| c.is_ascii_digit()) {
        annotations.comment_on_game(&format!("Date: {written}"));
    }
    day
}

/// `19:30` or `19:30:05`, as milliseconds after midnight.
pub(super) fn time_of_day(written: &str) -> Option<i64> {
    let millis = text::duration(written).or_else(|| text::duration(&format!("{written}:00")))?;
    (millis < 86_400_000).then_some(millis as i64)
}

#[derive(Clone, Copy)]
enum Part {
    Year(u32),
    Month(u32),
    /// A day or a month.
    Small(u32),
    Other,
}

fn day(written: &str) -> Option<Timestamp> {
    let written = written.trim().chars().take(LONGEST).collect::<String>().to_ascii_lowercase();
    if let Some(day) = written.get(..10).and_then(|start| start.replace(['.', '/'], "-").parse().ok()) {
        return Some(day);
    }
    let without_times = written.split_whitespace().filter(|word| !word.contains(':'));
    let words = without_times.flat_map(|word| word.split(|c: char| !c.is_ascii_alphanumeric() && c != '?'));
    let (year, month, day) = match words.flat_map(parts).collect::<Vec<_>>()[..] {
        [Part::Year(year), Part::Small(month) | Part::Month(month), Part::Small(day), ..]
        | [Part::Small(day), Part::Month(month), Part::Year(year), ..]
        | [Part::Month(month), Part::Small(day), Part::Year(year), ..] => (year, month, day),
        [Part::Small(a), Part::Small(b), Part::Year(year), ..] if a == b || a.max(b) > 12 => {
            (year, a.min(b), a.max(b))
        }
        _ => return None,
    };
    format!("{year:04}-{month:02}-{day:02}").parse().ok()
}

/// What a word gives. Weekdays, `of` and the like give nothing.
fn parts(word: &str) -> Vec<Part> {
    let digits = &word[..word.find(|c: char| !c.is_ascii_digit()).unwrap_or(word.len())];
    match (digits.len(), digits.parse()) {
        (1 | 2, Ok(number)) => vec![Part::Small(number)],
        (4, Ok(year)) => vec![Part::Year(year)],
        (8, Ok(all)) if (1900..2200).contains(&(all / 10_000)) => {
            vec![Part::Year(all / 10_000), Part::Small(all / 100 % 100), Part::Small(all % 100)]
        }
        (0, _) if !word.contains('?') => {
            let month = (1..).zip(MONTHS).find(|(_, month)| word.len() >= 3 && month.starts_with(word));
            month.map(|(number, _)| Part::Month(number)).into_iter().collect()
        }
        _ => vec![Part::Other],
    }
}
