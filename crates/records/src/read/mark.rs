//! How a record's start is recognised. A plain list alone has no mark.

use super::{json, link, sgf_tree, tags, text};

#[derive(Clone, Copy)]
pub(super) enum Mark {
    Sgf,
    Json,
    Tags,
    Link,
}

/// The first mark in the first line of `text`, or else that line's length.
pub(super) fn first(text: &str) -> (usize, Option<Mark>) {
    for (at, byte) in text.bytes().enumerate() {
        let mark = match byte {
            b'\n' => return (at + 1, None),
            b'(' if sgf_tree::starts(&text[at..]) => Mark::Sgf,
            b'{' if json::starts(&text[at..]) => Mark::Json,
            b'[' if tags::starts(&text[at..]) => Mark::Tags,
            _ if link::starts(&text.as_bytes()[at..]) => Mark::Link,
            _ => continue,
        };
        return (at, Some(mark));
    }
    (text.len(), None)
}

/// What is left of a record that cannot be read.
#[derive(Clone, Copy)]
pub(super) enum Remains {
    Sgf,
    Json,
    OtherLink,
}

/// What a line, or its part before a mark, is the remains of.
pub(super) fn remains(text: &str, among_links: bool) -> Option<Remains> {
    if [";B[", ";W[", "]SZ["].iter().any(|part| text::find(text, part).is_some()) {
        Some(Remains::Sgf)
    } else if ["\"moves\":", "\"position\":", "\"move_times\":"].iter().any(|part| text.contains(part)) {
        Some(Remains::Json)
    } else {
        (among_links && text::starts_with(text.trim_start(), "http")).then_some(Remains::OtherLink)
    }
}
