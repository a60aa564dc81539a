//! Files as editors, mail and people leave them.

use crate::dialects::{HEXGUI, HEXWORLD, JSON, LITTLE_GOLEM, SAMPLES};
use crate::{gists, one, read};

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|c| u8::try_from(c).unwrap()).collect()
}

#[test]
fn a_saved_file_reads_as_the_clean_one() {
    for (clean, _) in SAMPLES {
        let marked = format!("\u{feff}{clean}");
        let windows = clean.replace('\n', "\r\n");
        for (how, file) in [
            ("BOM", marked.clone().into_bytes()),
            ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
            ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
            ("UTF-16LE without BOM", utf16(&windows, u16::to_le_bytes)),
            ("UTF-16BE without BOM", utf16(clean, u16::to_be_bytes)),
            ("Latin-1", latin1(clean)),
            ("CRLF", windows.into_bytes()),
            ("CR", clean.replace('\n', "\r").into()),
            ("blank lines", format!("\n\n{}\n\n", clean.replace('\n', "\n\n")).into()),
            ("indented", format!("  {}", clean.replace('\n', " \t\n  ")).into()),
            ("title", format!("Club night (round 2), 31 January 2026\n\n{clean}").into()),
            ("title close above", format!("My games\n{clean}").into()),
            ("signature", format!("{clean}\n\nSent from my phone\n").into()),
            ("code fence", format!("```\n{clean}\n```\n").into()),
            ("end-of-file mark", format!("{clean}\x1a").into()),
        ] {
            assert_eq!(read(file), [Ok(one(clean))], "{how}: {clean}");
        }
    }
}

#[test]
fn letter_case_does_not_matter() {
    for (clean, expected) in SAMPLES {
        assert_eq!(gists(clean.to_lowercase()), [expected], "{clean}");
        // JSON's keys have one spelling, and HexWorld's `:s` and `:S` differ.
        if ![JSON, HEXWORLD].contains(&clean) {
            assert_eq!(gists(clean.to_uppercase()), [expected], "{clean}");
        }
    }
    assert_eq!(gists("HTTPS://HEXWORLD.ORG/BOARD/#5C1,A3D2:RB"), ["5: a3 d2 => 1 resignation"]);
}

#[test]
fn joined_files_keep_their_own_encodings() {
    let file =
        [b"\xef\xbb\xbf", HEXGUI.as_bytes(), &latin1(LITTLE_GOLEM), b"\xef\xbb\xbf", HEXGUI.as_bytes()];
    assert_eq!(read(file.concat()), [HEXGUI, LITTLE_GOLEM, HEXGUI].map(|clean| Ok(one(clean))));
}

#[test]
fn sgf_may_declare_its_encoding() {
    let record = one(b"(;GM[11]CA[ISO-8859-2]PB[Micha\xb3];B[a1])");
    assert_eq!(record.names[0].as_deref(), Some("Michał"));
}
