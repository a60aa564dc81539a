//! Which invitations an engine accepts.

use std::ops::RangeInclusive;

use hexhall_protocol::{Speed, Summary};

#[derive(clap::Args)]
#[group(requires = "stay")]
pub struct Terms {
    /// Accept only these boards, such as 9-13,19 [default: any that the engine takes]
    #[arg(long, value_name = "SIZES", value_delimiter = ',', value_parser = sizes)]
    sizes: Vec<RangeInclusive<u8>>,
    /// Accept only these of bullet, blitz, rapid, classical, and correspondence, which includes untimed games
    #[arg(long, value_name = "SPEEDS", value_delimiter = ',', value_parser = speed)]
    speeds: Vec<Speed>,
    /// Accept only rated, or only unrated, games
    #[arg(long, value_enum)]
    only: Option<Rating>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Rating {
    Rated,
    Unrated,
}

impl Terms {
    /// The size of the board, or else what is wrong with the game.
    pub fn check(&self, game: &Summary) -> Result<u8, &'static str> {
        let size = game.rules.size().ok_or("a GTP engine plays only Hex")?;
        if !self.sizes.is_empty() && !self.sizes.iter().any(|sizes| sizes.contains(&size)) {
            return Err("its board is not among --sizes");
        }
        if !self.speeds.is_empty() && !self.speeds.contains(&Speed::of(game.clock)) {
            return Err("its clock is not among --speeds");
        }
        match (self.only, game.rated) {
            (Some(Rating::Rated), false) => Err("it is not rated"),
            (Some(Rating::Unrated), true) => Err("it is rated"),
            _ => Ok(size),
        }
    }
}

fn sizes(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    let size = |text: &str| text.trim().parse().ok().filter(|size| (1..=53).contains(size));
    let sizes = size(least).zip(size(most)).map(|(least, most)| least..=most);
    sizes.filter(|sizes| !sizes.is_empty()).ok_or("expected a size from 1 to 53, or a range such as 9-13")
}

fn speed(text: &str) -> Result<Speed, &'static str> {
    serde_json::from_value(text.trim().to_ascii_lowercase().into())
        .map_err(|_| "expected bullet, blitz, rapid, classical or correspondence")
}
