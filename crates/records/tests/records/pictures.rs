use fastrand::Rng;
use hexhall_records::svg;
use hexhall_rules::Position;
use roxmltree::Document;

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
