//! What a player's name may be, and a label.

use hexhall_protocol::{ErrorCode, Refusal, Uuid};
use hexhall_store::names::{ERASED, fold, look_alike};
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

/// The most characters that a host can allow.
pub(crate) const LONGEST: usize = 200;
const LONGEST_LABEL: usize = 100;
/// No character, composed, was more than this many as typed.
const LONGEST_DECOMPOSITION: usize = 4;

/// England's, Scotland's and Wales's, which are spelt with tag characters.
const FLAGS: [&str; 3] = [
    "\u{1f3f4}\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}",
    "\u{1f3f4}\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    "\u{1f3f4}\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
];

/// The name, trimmed and composed, if it can be shown and is not one that the server gives out.
pub(crate) fn check(name: &str, longest: usize) -> Result<String, Refusal> {
    let bad = |why: &str| Err(Refusal::new(ErrorCode::BadRequest, why));
    check_length(name, longest)?;
    let name: String = name.trim().nfc().collect();
    if let Some(c) =
        FLAGS.iter().fold(name.clone(), |name, flag| name.replace(flag, "")).chars().find(|c| is_hidden(*c))
    {
        return bad(&format!("a name cannot hold the invisible character U+{:04X}", u32::from(c)));
    }
    let folded = fold(&name);
    if folded.chars().all(|c| c == ' ' || c.general_category_group() == GeneralCategoryGroup::Mark) {
        return bad("a name cannot be empty");
    }
    if folded.parse::<Uuid>().is_ok() {
        return bad("a name cannot look like an id");
    }
    // The server's own names have a space or a bracket.
    let mut reserved = (1..=9).map(|level| format!("Bot {level}")).chain([ERASED.into()]);
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if !is_plain && reserved.any(|reserved| look_alike(&name, &reserved)) { Err(taken()) } else { Ok(name) }
}

/// The label of a game or the name of a tournament, trimmed and composed, if it can be shown on one line.
pub(crate) fn label(field: &str, text: &str, is_muted: bool) -> Result<String, Refusal> {
    let text: String = text.trim().chars().take(LONGEST_DECOMPOSITION * LONGEST_LABEL + 1).nfc().collect();
    if is_muted {
        return Err(crate::access::muted());
    }
    match (1..=LONGEST_LABEL).contains(&text.chars().count()) && !text.contains(is_hidden) {
        true => Ok(text),
        false => Err(Refusal::new(
            ErrorCode::BadRequest,
            format!("`{field}` has 1 to {LONGEST_LABEL} characters, on one line and none invisible"),
        )),
    }
}

pub(crate) fn check_length(name: &str, longest: usize) -> Result<(), Refusal> {
    match name.trim().chars().take(LONGEST_DECOMPOSITION * longest + 1).nfc().count() {
        length if length > longest => {
            Err(Refusal::new(ErrorCode::BadRequest, format!("a name has at most {longest} characters")))
        }
        _ => Ok(()),
    }
}

pub(crate) fn taken() -> Refusal {
    Refusal::new(
        ErrorCode::NameTaken,
        "that name, or one that looks just like it, is taken; choose another, or log in",
    )
}

/// Some scripts, and emoji, need the two joiners.
fn is_hidden(c: char) -> bool {
    use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator};
    matches!(c.general_category(), Control | Format | LineSeparator | ParagraphSeparator)
        && !matches!(c, '\u{200c}' | '\u{200d}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_script_is_a_name_but_nothing_invisible_is() {
        for name in ["ann", "李雷", "Ольга", "می\u{200c}نا", "नमस्ते", "🦊", "<b>&", "Robot 3", FLAGS[1]]
        {
            assert_eq!(check(name, 32).as_deref(), Ok(name));
        }
        for name in [
            "",
            "  ",
            "\u{3164}",
            "\u{200d}",
            "\u{301}",
            "a\nb",
            "a\0",
            "a\u{202e}b",
            "\u{1b}[2J",
            "bot  3",
            "Вot 5",
            "ann\u{e0067}",
            &"x".repeat(33),
        ] {
            assert!(check(name, 32).is_err(), "{name:?}");
        }
    }
}
