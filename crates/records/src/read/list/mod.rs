//! Plain lists of Hex moves, as people type them and as engines log them.
//!
//! [`token`] and [`line`] say what the text is, [`extent`] finds where one list ends and the next begins, and
//! [`game`] and [`moves`] read what lies between.

mod extent;
mod game;
mod header;
mod line;
mod moves;
mod numbering;
mod result;
mod swap;
mod token;

use super::tags::Tags;
use super::{Fault, Reading};
use line::Lines;

/// Reads the lists of one file.
#[derive(Default)]
pub(super) struct Lists {
    /// Whether the file has links with games, so that any other link in it is reported.
    pub among_links: bool,
    /// The last size that was stated above a list. It holds for all below.
    size: Option<Result<u8, Fault>>,
}

impl Lists {
    /// The first list in `text`, with its title and its result. If another kind of record or the end comes
    /// first, the error is the length of the text before that.
    pub fn read(&mut self, text: &str, tags: Option<Tags<'_>>) -> Result<Reading, usize> {
        let lines = |text| Lines::new(text, self.among_links, tags.is_some());
        let extent = extent::find(lines(text))?;
        let game = game::read(lines(&text[..extent.length]), tags, &mut self.size);
        Ok((extent.length, extent.doubt.map_or(game, Err)))
    }
}
