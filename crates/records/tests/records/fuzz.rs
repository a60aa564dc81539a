//! Seeded mutations of every dialect. `FUZZ_ROUNDS` and `FUZZ_SEED` make a longer or another run.

use fastrand::Rng;
use hexhall_records::{Notes, Record, hexworld, pgn, sgf, svg};

use crate::dialects::SAMPLES;
use crate::games::{self, exported};
use crate::{lists, notes, one, read, typed_pgn};

const FRAGMENTS: &str = "(;¦)¦(¦;¦[¦]¦\\¦\"¦{¦}¦{\"¦\n¦\r¦ ¦,¦:¦#¦%23¦é¦×¦名¦\u{feff}¦\u{a0}¦\u{202e}¦\x1b¦0¦53¦255¦-1¦1e999¦\
    99999999999999999999¦;B[¦;W[¦swap¦swap-sides¦pass¦resign¦resign:1¦timeout:5¦SZ[¦RE[W+]¦CA[gbk]¦TM[9]¦BL[¦DT[0000-01-01]¦\
    DT[9999-12-31]¦PB[¦littlegolem.¦hexworld.org/¦trmph.com/¦:S¦:rb¦size ¦1.¦[Setup \"¦[Players \"6\"]¦[UTCTime \"23:59:59\"]¦\
    {[%clk ¦*¦1-1¦null¦ba53¦C[¦(;W[¦\n\n¦(2. ¦1-0¦Red wins¦Black: ¦“¦…¦ ms¦S";

fn mutate(rng: &mut Rng, file: &mut Vec<u8>, corpus: &[String], fragments: &[&str]) {
    let start = rng.usize(..=file.len());
    let end = (start + rng.usize(..12)).min(file.len());
    match rng.u8(..8) {
        0 => drop(file.drain(start..end)),
        1 => drop(file.splice(start..start, [rng.u8(..)])),
        2 => drop(file.splice(start..start, file[start..end].repeat(rng.usize(1..5)))),
        3 => {
            let other = rng.choice(corpus).unwrap().as_bytes();
            file.splice(start.., other[rng.usize(..other.len())..].iter().copied());
        }
        4 => file[start..end]
            .iter_mut()
            .filter(|byte| byte.is_ascii_digit())
            .for_each(|byte| *byte = rng.u8(b'0'..=b'9')),
        5 => drop(file.splice(start..end, rng.choice(fragments).unwrap().bytes())),
        _ => drop(file.splice(start..start, rng.choice(fragments).unwrap().bytes())),
    }
}

fn written(record: &Record) -> Vec<String> {
    let game = exported(record);
    let json = serde_json::to_string(&game).unwrap();
    [Ok(json), sgf(&game), pgn(&game), hexworld(&game)].into_iter().flatten().collect()
}

/// Whatever is accepted is a legal game that every writer can write, and that reads back the same.
fn check_accepted(record: &Record) {
    assert_eq!(&crate::one(hexhall_records::json(record)), record);
    assert!(record.names.iter().flatten().all(|name| !name.contains(char::is_control)));
    let written = written(record);
    assert_eq!(one(&written[0]), *record);
    let back = one(&written[1]);
    assert_eq!(
        (crate::moves(&back), &back.result, &back.names),
        (crate::moves(record), &record.result, &record.names)
    );
    assert_eq!(back.notes, Notes { clocks_ms: Vec::new(), ..record.notes.clone() });
    assert!(svg(&exported(record).state).ends_with("</svg>\n"));
}

#[test]
fn no_input_panics_or_yields_an_unsound_game() {
    let setting = |name, usual: u64| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let rng = &mut Rng::with_seed(setting("FUZZ_SEED", 1));
    let fragments: Vec<_> = FRAGMENTS.split('¦').collect();
    let mut corpus: Vec<String> = SAMPLES.map(|(file, _)| file.into()).into();
    corpus.extend([lists::ANNOTATED, lists::SIX, notes::STUDY, typed_pgn::TYPED].map(String::from));
    for game in [games::hex, games::hex, games::chexs, games::chexs] {
        corpus.extend(written(&game(rng)));
    }
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..setting("FUZZ_ROUNDS", 5_000) {
        let mut file = rng.choice(&corpus).unwrap().clone().into_bytes();
        (0..rng.u8(1..5)).for_each(|_| mutate(rng, &mut file, &corpus, &fragments));
        let counts = std::panic::catch_unwind(|| {
            let games = read(&file);
            for game in &games {
                match game {
                    Ok(record) => check_accepted(record),
                    Err(error) => {
                        assert!(error.len() < 2000 && !error.contains(char::is_control), "{error:?}")
                    }
                }
            }
            (games.iter().flatten().count(), games.len())
        });
        let (good, all) = counts.unwrap_or_else(|_| panic!("on b\"{}\"", file.escape_ascii()));
        (accepted, refused) = (accepted + good, refused + all - good);
    }
    println!("{accepted} games accepted, {refused} refused");
    assert!(accepted * 20 > refused && refused * 20 > accepted);
}
