//! The SVG picture as pixels, for chats and other places that show no SVG.

use hexhall_protocol::State;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, Font, FontData, FontKey, FontResolver};

/// Pixels for each unit of the SVG, unless that would make a side longer than `LONGEST_SIDE`.
const SCALE: f32 = 2.0;
const LONGEST_SIDE: f32 = 1600.0;

/// Why a picture could not be drawn.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the picture cannot be drawn: {0}")]
pub struct PictureError(String);

/// What [`svg`](super::svg) draws, as a PNG of at most 1,600 pixels a side.
pub fn png(state: &State) -> Result<Vec<u8>, PictureError> {
    let resolvers = usvg::Resolvers { font: &BuiltInFont, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(&super::svg(state), &usvg::Options::default(), &resolvers)
        .map_err(|error| PictureError(error.to_string()))?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SCALE.min(LONGEST_SIDE / width.max(height));
    let mut pixels = Pixmap::new((width * scale) as u32, (height * scale) as u32)
        .ok_or_else(|| PictureError("it has no area".into()))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| PictureError(error.to_string()))
}

/// DejaVu Sans for all text, as a server may have no fonts installed.
struct BuiltInFont;

impl FontResolver for BuiltInFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(dejavu::sans::regular(), 0))
    }
}
