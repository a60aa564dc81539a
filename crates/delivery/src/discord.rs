//! Messages for a Discord webhook.

use serde_json::json;

/// Text that Discord shows as it is: no markup, link, emoji code or mention.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        escaped.extend(c.is_ascii_punctuation().then_some('\\'));
        escaped.push(if c.is_control() { ' ' } else { c });
        // A backslash does not stop `@everyone`.
        escaped.extend((c == '@').then_some('\u{200b}'));
    }
    escaped
}

/// The body of a message that notifies nobody, whatever it says.
pub fn message(content: &str) -> String {
    json!({"content": content, "allowed_mentions": {"parse": []}}).to_string()
}

#[cfg(test)]
#[test]
fn a_name_is_no_markup_or_mention() {
    assert_eq!(escape("*a* <@1> [b](http://c)"), "\\*a\\* \\<\\@\u{200b}1\\> \\[b\\]\\(http\\:\\/\\/c\\)");
}
