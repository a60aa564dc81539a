//! Games as CSV.

use std::collections::HashMap;

use hexhall_records::{Bulk, Record};

use crate::dialects::{PGN, PLAYHEX};
use crate::games::{NAMES, exported};
use crate::one;

fn row(record: &Record) -> HashMap<String, String> {
    let file = Bulk::Csv.header() + &Bulk::Csv.entry(&exported(record)).unwrap();
    let rows: Result<Vec<_>, _> = csv::Reader::from_reader(file.as_bytes()).deserialize().collect();
    let [row] = rows.unwrap().try_into().unwrap();
    row
}

#[test]
fn a_row_holds_a_game() {
    let hex = row(&one(PLAYHEX.replace("DT[", "EV[Cup]PB[Ann]BR[1612]DT[")));
    let columns =
        "kind size swap started_at initial increment cap event winner winner_name reason rating0 name1 moves";
    assert_eq!(
        columns.split(' ').map(|column| hex[column].as_str()).collect::<Vec<_>>().join("|"),
        "hex|5|pieces|2026-01-31T00:00:00.000Z|60|2|60|Cup|0|Ann|resignation|1612||a3 swap d2"
    );
    let chexs = row(&one(PGN));
    assert_eq!(
        ["kind", "size", "players", "ranks"].map(|column| &chexs[column]),
        ["chexs", "", "3", "1 3 2"]
    );
    assert!(include_str!("../../../../docs/programming/records.md").contains(Bulk::Csv.header().trim_end()));
}

#[test]
fn a_name_stays_text() {
    let formulas =
        [("=1+1", "'=1+1"), ("\t@a", "' @a"), ("-2", "'-2"), ("a;+b", "a;'+b"), ("a,=b\n", "a,=b ")];
    let plain = NAMES.map(|name| (name, name));
    for (name, expected) in plain.into_iter().chain(formulas) {
        let mut record = one(PLAYHEX);
        (record.names[0], record.notes.info.place) = (Some(name.into()), Some(name.into()));
        let row = row(&record);
        assert_eq!(["name0", "winner_name", "place"].map(|column| &row[column]), [expected; 3]);
    }
}
