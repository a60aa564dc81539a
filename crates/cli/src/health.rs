//! `hexhall health`, for containers that have no curl.

use std::net::{Ipv4Addr, Ipv6Addr};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;

use crate::settings::Settings;

#[derive(clap::Args)]
pub struct Args {
    /// The address that the server listens on [default: its `bind` setting]
    #[arg(long, value_name = "ADDR")]
    bind: Option<String>,
    /// The server's file of settings
    #[arg(long, value_name = "FILE", env = "HEXHALL_CONFIG")]
    config: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut address =
        Settings { database: None, config: args.config }.load(&[("bind", args.bind.as_deref())])?.bind;
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    let agent = ureq::Agent::config_builder()
        .proxy(None)
        .timeout_global(Some(Duration::from_secs(4)))
        .build()
        .new_agent();
    let mut answer = agent
        .get(format!("http://{address}/readyz"))
        .call()
        .with_context(|| format!("the server at {address} is not ready"))?;
    print!("{}", answer.body_mut().read_to_string()?);
    Ok(())
}
