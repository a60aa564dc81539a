use derive_new::new;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// A person, a built-in bot, or a name in an imported record.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, new)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Player {
    /// Public, and no proof of anything. Null for a name in an imported record.
    #[cfg_attr(feature = "schema", schema(required))]
    pub id: Option<Uuid>,
    /// Plain text. Only registered names are unique.
    pub name: String,
    /// False for registered players and built-in bots.
    pub guest: bool,
    /// The level of a built-in bot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot: Option<u8>,
    /// True for an account that a program plays from.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[new(default)]
    pub engine: bool,
}
