//! How a client reads what a later server sends: unknown fields are skipped, and unknown kinds become
//! `Unknown`. The same types are strict in a request, where an unknown word is most likely a typo.

use std::collections::BTreeMap;

use hexhall_rules::{ArmyPosition, ChexsPosition, ChexsRules, HexRules, Kind, Position, Rules, Seat};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_aux::serde_introspection::serde_introspect;
use serde_json::Value;

use crate::{AbortReason, Channel, Clock, Offer, Overtime, Source, Speed, Start, Status, Visibility};

/// A type that any JSON can be read as.
pub(crate) trait Lenient {
    fn from_json(json: Value) -> Self;
}

pub(crate) fn read<'de, D: Deserializer<'de>, T: Lenient>(from: D) -> Result<T, D::Error> {
    Value::deserialize(from).map(T::from_json)
}

/// Implements [`Lenient`] for enums that have `Unknown`, each with the function that drops unknown fields.
macro_rules! or_unknown {
    ($($name:ident $(after $prune:ident)?),*) => {$(
        impl Lenient for $name {
            fn from_json(json: Value) -> Self {
                $(let mut json = json; $prune(&mut json);)?
                Self::deserialize(json).unwrap_or(Self::Unknown)
            }
        }
    )*};
}

or_unknown!(AbortReason, Channel, Kind, Offer, Source, Speed, Start, Status, Visibility);
or_unknown!(Clock after prune_clock, Position after prune_position, Rules after prune_rules);

impl<T: Lenient> Lenient for Option<T> {
    fn from_json(json: Value) -> Self {
        (!json.is_null()).then(|| T::from_json(json))
    }
}

impl Lenient for BTreeMap<Offer, Vec<Seat>> {
    fn from_json(json: Value) -> Self {
        let offers = BTreeMap::<String, Vec<Seat>>::deserialize(json).unwrap_or_default();
        offers.into_iter().map(|(what, seats)| (Offer::from_json(what.into()), seats)).collect()
    }
}

fn prune_clock(json: &mut Value) {
    retain(json, |key| matches!(key, "initial" | "increment" | "cap" | "overtime" | "per_move"));
    json.get_mut("overtime").into_iter().for_each(|json| retain(json, is_field::<Overtime>));
}

fn prune_position(json: &mut Value) {
    if let Some(armies) = json.get_mut("armies").and_then(Value::as_array_mut) {
        armies.iter_mut().for_each(|army| retain(army, is_field::<ArmyPosition>));
        retain(json, is_field::<ChexsPosition>);
    }
}

fn prune_rules(json: &mut Value) {
    let is_option = if json["kind"] == "hex" { is_field::<HexRules> } else { is_field::<ChexsRules> };
    retain(json, |key| key == "kind" || is_option(key));
    json.get_mut("setup").map(prune_position);
}

fn is_field<T: DeserializeOwned>(key: &str) -> bool {
    serde_introspect::<T>().contains(&key)
}

fn retain(json: &mut Value, is_known: impl Fn(&str) -> bool) {
    if let Some(fields) = json.as_object_mut() {
        fields.retain(|key, _| is_known(key));
    }
}
