//! The terms on which games are still to be started, as a seek or a tournament keeps them.

use hexhall_protocol::{Clock, Rules, Visibility};
use serde::{Deserialize, Serialize};

use super::damage::Damage;
use super::form;
use crate::command::Terms;

#[derive(Serialize, Deserialize)]
struct StoredTerms {
    #[serde(with = "form")]
    rules: Rules,
    #[serde(with = "form")]
    clock: Option<Clock>,
    #[serde(with = "form")]
    visibility: Visibility,
    rated: bool,
}

/// The rules, clock, visibility and `rated` of some terms. Equal ones give the same text.
pub fn write_terms(terms: &Terms) -> String {
    let Terms { clock, visibility, rated, .. } = *terms;
    serde_json::to_string(&StoredTerms { rules: terms.rules.clone(), clock, visibility, rated })
        .unwrap_or_default()
}

/// Reads them back.
pub fn read_terms(text: &str) -> Result<Terms, Damage> {
    let StoredTerms { rules, clock, visibility, rated } = serde_json::from_str(text).map_err(Damage::new)?;
    Ok(Terms { visibility, rated, ..Terms::new(rules, clock) })
}
