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
fn bytes_that_are_no_text_refuse_their_own_game_and_name_the_cause() {
    let file =
        [b"\xef\xbb\xbf", HEXGUI.as_bytes(), &latin1(LITTLE_GOLEM), b"\xef\xbb\xbf", HEXGUI.as_bytes()];
    let error = "game 2 (line 4): this line is not UTF-8; save the file as UTF-8, or name an SGF file's encoding in CA";
    assert_eq!(read(file.concat()), [Ok(one(HEXGUI)), Err(error.into()), Ok(one(HEXGUI))]);
    assert!(gists(utf16(HEXGUI, u16::to_le_bytes))[0].contains("UTF-16 with no byte order mark"));
}

#[test]
fn sgf_may_declare_its_encoding() {
    let polish = b"(;GM[11]CA[ISO-8859-2]PB[Micha\xb3];B[a1])\n";
    assert_eq!(one(polish).names[0].as_deref(), Some("Michał"));
    assert_eq!(one(b"(;GM[11]CA[Shift_JIS]PB[\x95\x5c];B[a1])").names[0].as_deref(), Some("表"));
    // Letters that would come out garbled are refused.
    assert!(gists([polish, HEXGUI.as_bytes()].concat())[1].contains("in UTF-8 by its CA"));
    assert!(gists("(;GM[11]CA[ISO-8859-1]PB[Zoë];B[a1])")[0].contains("write CA[UTF-8]"));
}
