use fastrand::Rng;
use hexhall_records::{png, svg};
use hexhall_rules::Position;
use resvg::tiny_skia::Pixmap;
use roxmltree::Document;

use crate::dialects::PGN;
use crate::games::{self, exported};
use crate::one;

#[test]
fn a_picture_is_xml_with_every_piece_and_with_names_as_text() {
    const ELEMENTS: &str = "svg title rect defs symbol g use polygon polyline path circle ellipse line text";
    for seed in 0..60 {
        let record = [games::hex, games::chexs][seed as usize % 2](&mut Rng::with_seed(seed));
        let state = exported(&record).state;
        let picture = svg(&state);
        let document = Document::parse(&picture).unwrap();
        let elements: Vec<_> = document.descendants().filter(|node| node.is_element()).collect();
        for element in &elements {
            assert!(ELEMENTS.split(' ').any(|name| element.has_tag_name(name)), "{element:?}");
            if let Some(href) = element.attribute("href") {
                assert!(
                    elements.iter().any(|other| other.attribute("id") == href.strip_prefix('#')),
                    "{href}"
                );
            }
        }
        for name in record.names.iter().flatten() {
            assert!(elements.iter().any(|element| element.text().is_some_and(|text| text.starts_with(name))));
        }
        let (mark, pieces) = match &state.position {
            Position::Hex(hex) => ("r=\"13.5\"", hex.red.len() + hex.blue.len()),
            Position::Chexs(chexs) => ("\"#piece-", chexs.armies.iter().map(|army| army.pieces.len()).sum()),
            _ => unreachable!(),
        };
        assert_eq!(picture.matches(mark).count(), pieces, "seed {seed}");
    }
}

#[test]
fn characters_that_xml_forbids_become_spaces() {
    let mut record = one("a1");
    record.names[0] = Some("a\0\x1b\u{ffff}b".into());
    let picture = svg(&exported(&record).state);
    assert!(Document::parse(&picture).unwrap().descendants().any(|node| node.text() == Some("a   b")));
}

fn pixels(record: &str) -> Pixmap {
    Pixmap::decode_png(&png(&exported(&one(record)).state).unwrap()).unwrap()
}

fn area(picture: &Pixmap, colour: [u8; 3]) -> usize {
    picture.pixels().iter().filter(|pixel| [pixel.red(), pixel.green(), pixel.blue()] == colour).count()
}

#[test]
fn a_png_shows_stones_pieces_and_names() {
    const BLUE: [u8; 3] = [0x1f, 0x5f, 0xbf];
    const RED_ARMY: [u8; 3] = [0xd1, 0x36, 0x2f];
    // A stone's inside has a radius of 26 pixels.
    let stone = area(&pixels("size 5\na1 c3 a2"), BLUE) - area(&pixels("size 5\na1"), BLUE);
    assert!((2000..2200).contains(&stone), "{stone}");
    assert!(area(&pixels(PGN), RED_ARMY) > 5000);

    let named = |name| pixels(&format!("(;GM[11]SZ[5]PB[{name}])"));
    let (ann, zhanna) = (named("Ann"), named("Жанна"));
    assert_eq!((ann.width(), ann.height()), (zhanna.width(), zhanna.height()));
    assert!(ann != zhanna && zhanna != named("Жбнна"));
}

#[test]
fn a_png_is_never_over_1600_pixels_a_side() {
    for record in ["(;GM[11]SZ[53])".into(), format!("(;GM[11]SZ[1]PB[{}])", "<名".repeat(50))] {
        let picture = pixels(&record);
        assert!((1599..=1600).contains(&picture.width()) && picture.height() < 1600);
    }
}
