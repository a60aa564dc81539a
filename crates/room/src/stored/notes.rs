//! What an imported record said besides its players, moves and result.

use hexhall_protocol::{Comment, Info, State, Variation};
use hexhall_records::Notes;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct StoredNotes {
    #[serde(flatten)]
    pub text: NotesText,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ratings: Vec<Option<i32>>,
    /// Each seat's time left at the end.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clocks: Vec<u64>,
}

/// It is part of an import's identity, so a new field must be left out where it is empty.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct NotesText {
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<(u32, String)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<StoredVariation>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct StoredVariation {
    parent: Option<u32>,
    ply: u32,
    moves: Vec<String>,
    comments: Vec<(u32, String)>,
}

impl StoredNotes {
    /// Those of a game that is played here, if it has any.
    pub fn of_event(event: Option<String>, round: Option<u32>) -> Option<Box<Self>> {
        let text = NotesText {
            event: Some(event?),
            round: round.map(|round| round.to_string()),
            ..NotesText::default()
        };
        Some(Box::new(Self { text, ..Self::default() }))
    }

    pub fn of(notes: &Notes) -> Self {
        let comments = |comments: &[Comment]| {
            comments.iter().map(|comment| (comment.ply, comment.text.clone())).collect()
        };
        let variation = |line: &Variation| StoredVariation {
            parent: line.parent,
            ply: line.ply,
            moves: line.moves.clone(),
            comments: comments(&line.comments),
        };
        let info = notes.info.clone();
        let text = NotesText {
            event: info.event,
            round: info.round,
            place: info.place,
            number: info.number,
            comment: info.comment,
            comments: comments(&notes.comments),
            variations: notes.variations.iter().map(variation).collect(),
        };
        Self { text, ratings: notes.ratings.clone(), clocks: notes.clocks_ms.clone() }
    }
}

impl NotesText {
    pub fn info(&self) -> Info {
        let mut info = Info::default();
        (info.event, info.round, info.place) = (self.event.clone(), self.round.clone(), self.place.clone());
        (info.number, info.comment) = (self.number.clone(), self.comment.clone());
        info
    }

    pub fn add_to(&self, state: &mut State) {
        let comments = |comments: &[(u32, String)]| {
            comments.iter().map(|(ply, text)| Comment::new(*ply, text.clone())).collect()
        };
        let variation = |line: &StoredVariation| {
            Variation::new(line.parent, line.ply, line.moves.clone(), comments(&line.comments))
        };
        (state.info, state.comments) = (self.info(), comments(&self.comments));
        state.variations = self.variations.iter().map(variation).collect();
    }
}
