use hexhall_protocol::{Comment, Info, Variation};

/// What a record says besides its rules, players, date, clock, moves and result.
///
/// All its text is plain, with no control characters but the line breaks of comments.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Notes {
    /// The event, round, place, number and the comment on the whole game.
    pub info: Info,
    /// The comments on the game's moves, in order, and one at most for each.
    pub comments: Vec<Comment>,
    /// Moves that were not played. Each variation stands after its parent.
    pub variations: Vec<Variation>,
    /// Each seat's rating when the game was played; empty if none is known.
    pub ratings: Vec<Option<i32>>,
    /// Each seat's time left at the end; empty if the record does not say.
    pub clocks_ms: Vec<u64>,
    /// Whether Hexhall exported it as an unlisted game.
    pub unlisted: bool,
}
