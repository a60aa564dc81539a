//! An analysis board as a file. Unlike a game that is stored, it may start from set-up stones.

use hexhall_protocol::rest::ExportedGame;
use hexhall_protocol::study::Study;
use hexhall_protocol::{Comment, Player, Source, State, Status, Summary, Timestamp, Uuid, Visibility};
use hexhall_rules::{Game, Kind, Rules, Swap};

use crate::write::sgf_from;
use crate::{MAX_VARIATIONS, Record};

/// The first record of a file or a link's text, or why it cannot be read.
pub fn read(bytes: &[u8]) -> Result<Study, String> {
    let mut records = crate::read(bytes).map_err(|error| error.to_string())?;
    let error = match records.next().ok_or("the file holds no record")? {
        Ok(record) => return Ok(study(record, 0)),
        Err(error) => error,
    };
    match (error.study(), error.position()) {
        (Some((record, preset)), _) => Ok(study(record.clone(), *preset)),
        (None, Some(position)) => {
            let mut study = Study::new(position.rules.clone(), position.moves.clone());
            study.preset = study.moves.len() as u32;
            Ok(study)
        }
        (None, None) => Err(error.to_string()),
    }
}

fn study(record: Record, preset: usize) -> Study {
    let mut study = Study::new(record.rules, record.moves.iter().map(|entry| entry.mv.to_string()).collect());
    (study.preset, study.names, study.info) = (preset as u32, record.names, record.notes.info);
    (study.comments, study.variations) = (record.notes.comments, record.notes.variations);
    study
}

/// SGF for Hex and PGN for Chexs, or why the study is none. `end` is the position after its main line.
pub fn write(study: Study, end: &Game) -> Result<String, String> {
    let Study { rules, moves, preset, info, comments, variations, mut names, .. } = study;
    let (preset, count) = (preset as usize, variations.len());
    if count > MAX_VARIATIONS {
        return Err(format!("a study has at most {MAX_VARIATIONS} variations"));
    }
    let can_set_up = matches!(&rules, Rules::Hex(hex) if hex.swap == Swap::None && hex.pass);
    if preset > moves.len() || (preset > 0 && !can_set_up) {
        return Err("`preset` counts some of `moves`, in Hex with passing and without a swap".into());
    }
    let mut lines = variations.iter().map(|line| (line.ply as usize, line.moves.len(), &line.comments));
    if !are_on_moves(&comments, 0, moves.len())
        || !lines.all(|(first, length, comments)| are_on_moves(comments, first, length))
    {
        return Err(
            "a comment's `ply` is that of a move in its line, after that of the comment before".into()
        );
    }
    if names.len() > end.seats().into() {
        return Err(format!("`names` has one for each of the {} seats, or fewer", end.seats()));
    }
    names.resize(end.seats().into(), None);
    let seats = names.into_iter().map(|name| Some(Player::new(None, name?, true, None))).collect();
    let (kind, time) = (rules.kind(), Timestamp::default());
    let summary = Summary::new(
        Uuid::nil(),
        String::new(),
        Status::Playing,
        rules,
        Visibility::Public,
        Source::Imported,
        seats,
        time,
    );
    let mut state = State::new(summary, 0, moves, end.position());
    (state.info, state.comments, state.variations) = (info, comments, variations);
    let game = ExportedGame::new(state, Vec::new(), Vec::new());
    let text = if kind == Kind::Hex { sgf_from(&game, preset) } else { crate::pgn(&game) };
    let text = text.map_err(|error| error.to_string())?;
    // The reader replays every variation, and turns one that cannot be played into a comment.
    if read(text.as_bytes())?.variations.len() != count {
        return Err("a variation cannot be played, or leaves its line at no move".into());
    }
    Ok(text)
}

fn are_on_moves(comments: &[Comment], first: usize, length: usize) -> bool {
    comments.is_sorted_by(|a, b| a.ply < b.ply)
        && comments.iter().all(|comment| (first..first + length).contains(&(comment.ply as usize)))
}
