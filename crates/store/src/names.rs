//! When two names are the same. `players` and `seats` hold these forms of each name.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

/// Stands in for the name of a player who has been erased.
pub const ERASED: &str = "(erased)";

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

/// The name as it looks just as it was typed. A Cyrillic capital Т is like a T, though its small т is like no t.
pub fn cased_shape(name: &str) -> String {
    shape(&unicode_security::skeleton(&name.nfkc().collect::<String>()).collect::<String>())
}

/// Whether one name could be taken for the other. No two are registered that could.
pub fn look_alike(one: &str, other: &str) -> bool {
    shape(one) == shape(other) || cased_shape(one) == cased_shape(other)
}

/// The name as it looks in small letters (Unicode's confusable skeleton).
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
        for (one, other) in
            [("Тom", "Tom"), ("Тom", "TOM"), ("Вot 5", "Bot 5"), ("Ηеlеn", "helen"), ("Μaх", "Max")]
        {
            assert!(look_alike(one, other), "{one}");
        }
        assert!(!look_alike("Ольга", "Olga") && !look_alike("Tim", "Tom"));
        assert_eq!(shape("Straße"), shape("STRASSE"));
        assert_ne!(shape("Alice"), shape("Alicia"));
        assert_ne!(shape("Zoë"), shape("Zoe"));
    }
}
