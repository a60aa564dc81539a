//! What a name may be, and when two names are the same.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

/// Stands in for the name of a player who has been erased.
pub(crate) const ERASED: &str = "(erased)";

/// Trims a name and checks that it can be shown, or says what is wrong with it.
pub fn check(name: &str, longest: usize) -> Result<String, String> {
    let name: String = name.trim().nfc().collect();
    if name.chars().count() > longest {
        return Err(format!("a name has at most {longest} characters"));
    }
    // Some scripts, and emoji, need the two joiners.
    let hidden = |c: char| {
        use GeneralCategory::{Control, Format, LineSeparator, ParagraphSeparator};
        matches!(c.general_category(), Control | Format | LineSeparator | ParagraphSeparator)
            && !matches!(c, '\u{200c}' | '\u{200d}')
    };
    if let Some(c) = name.chars().find(|c| hidden(*c)) {
        return Err(format!("a name cannot hold the invisible character U+{:04X}", u32::from(c)));
    }
    let folded = fold(&name);
    if folded.chars().all(|c| c == ' ' || c.general_category_group() == GeneralCategoryGroup::Mark) {
        return Err("a name cannot be empty".into());
    }
    if folded.parse::<uuid::Uuid>().is_ok() {
        return Err("a name cannot look like an id".into());
    }
    Ok(name)
}

/// Whether a name looks like one that the server itself gives out.
pub fn is_reserved(name: &str) -> bool {
    static RESERVED: std::sync::LazyLock<[String; 6]> =
        std::sync::LazyLock::new(|| ["Bot 1", "Bot 2", "Bot 3", "Bot 4", "Bot 5", ERASED].map(shape));
    RESERVED.contains(&shape(name))
}

/// The name without case, invisible characters or extra spaces: what searches and logins compare.
pub fn fold(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_graphic()) {
        return name.to_ascii_lowercase();
    }
    let visible: String = name.nfkc().filter(|c| !is_invisible(*c)).collect();
    // By way of upper case, so that ß meets SS and the two sigmas meet.
    let cased: String = visible.to_uppercase().chars().flat_map(char::to_lowercase).nfkc().collect();
    cased.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The name as it looks (Unicode's confusable skeleton): no two registered names share one.
pub fn shape(name: &str) -> String {
    // Folding has made a capital I an i, and it looks like an l.
    unicode_security::skeleton(&fold(name))
        .flat_map(char::to_lowercase)
        .map(|c| if c == 'i' { 'l' } else { c })
        .collect()
}

fn is_invisible(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_control() && !c.is_whitespace();
    }
    matches!(c.general_category(), GeneralCategory::Control | GeneralCategory::Format)
        // Fillers, variation selectors and the blank Braille cell, which belong to visible categories.
        || matches!(c, '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{2065}'
            | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{ffa0}' | '\u{fff0}'..='\u{fff8}' | '\u{e0000}'..='\u{e0fff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lookalikes_share_a_shape() {
        for other in [
            "ALICE",
            "AIice",
            "Аlice",
            "Ali\u{200d}ce",
            "Ａｌｉｃｅ",
            "Alice\u{3164}",
            "Alice\u{fe0f}",
            " alice ",
        ] {
            assert_eq!(shape(other), shape("Alice"), "{other:?}");
        }
        assert_eq!(shape("Straße"), shape("STRASSE"));
        assert_ne!(shape("Alice"), shape("Alicia"));
        assert_ne!(shape("Zoë"), shape("Zoe"));
    }

    #[test]
    fn any_script_is_a_name_but_nothing_invisible_is() {
        for name in ["ann", "李雷", "Ольга", "می\u{200c}نا", "नमस्ते", "🦊", "<b>&"]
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
            &"x".repeat(33),
        ] {
            assert!(check(name, 32).is_err(), "{name:?}");
        }
        assert!(is_reserved("bot  3") && !is_reserved("Robot 3"));
    }
}
