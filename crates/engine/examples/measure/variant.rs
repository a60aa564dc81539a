//! The engine with other weights, settings or budget, written as `weights=new.bin,simulations=400`.

use std::error::Error;
use std::str::FromStr;
use std::time::Duration;

use hexhall_engine::network::Network;
use hexhall_engine::search::Settings;
use hexhall_engine::{Budget, Engine};

pub struct Variant {
    network: Option<Network>,
    settings: Settings,
    pub budget: Budget<'static>,
}

impl Variant {
    pub fn engine(&self, seed: u64) -> Engine<'_> {
        Engine::with(self.network.as_ref().unwrap_or(Network::built_in()), self.settings, seed)
    }
}

impl FromStr for Variant {
    type Err = Box<dyn Error>;

    fn from_str(text: &str) -> crate::Result<Variant> {
        let (mut network, mut settings, mut budget) = (None, Settings::default(), Budget::simulations(200));
        for pair in text.split_terminator(',') {
            match pair.split_once('=').ok_or("expected NAME=VALUE")? {
                ("weights", path) => {
                    network =
                        Some(Network::from_bytes(&std::fs::read(path)?).ok_or("not a file of weights")?);
                }
                ("simulations", value) => budget = Budget::simulations(value.parse()?),
                ("milliseconds", value) => budget = Budget::time(Duration::from_millis(value.parse()?)),
                ("exploration", value) => settings.exploration = value.parse()?,
                ("untried_penalty", value) => settings.untried_penalty = value.parse()?,
                ("policy_temperature", value) => settings.policy_temperature = value.parse()?,
                ("examine_after", "never") => settings.examine_after = None,
                ("examine_after", value) => settings.examine_after = Some(value.parse()?),
                ("examine_above", value) => settings.examine_above = value.parse()?,
                ("most_bytes", value) => settings.most_bytes = value.parse()?,
                ("threads", value) => settings.threads = value.parse()?,
                (name, _) => return Err(format!("unknown name: {name}").into()),
            }
        }
        Ok(Variant { network, settings, budget })
    }
}
