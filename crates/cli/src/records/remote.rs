//! A server's import and export routes, for those who have no access to its database.

use std::fmt;
use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail, ensure};
use hexhall_protocol::rest::{Imported, Problem};
use ureq::http::Response;
use ureq::{Agent, Body, RequestBuilder};

use crate::settings::Settings;

/// For each stage of a request, for each line of an export, and for a rate limit.
const TIMEOUT: Duration = Duration::from_secs(120);
const LONGEST_LINE: u64 = 16 << 20;
const LARGEST_ANSWER: u64 = 128 << 20;

#[derive(clap::Args)]
pub struct Remote {
    /// Go through the server at this address [default: HEXHALL_SERVER, unless a database is named]
    #[arg(long, value_name = "URL", conflicts_with = "database")]
    server: Option<String>,
    /// For a server: your token; for an export, the access key will do [default: HEXHALL_TOKEN]
    #[arg(long, conflicts_with = "database")]
    token: Option<String>,
}

pub struct Server {
    agent: Agent,
    base: String,
    token: Option<String>,
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

impl Remote {
    /// The server that the command is about, or `None` for a database. Flags beat variables.
    pub fn server(&self, settings: &Settings, needs_database: bool) -> anyhow::Result<Option<Server>> {
        let names_database = needs_database
            || settings.database.is_some()
            || settings.config.is_some()
            || variable("HEXHALL_DATABASE").is_some();
        let usual = variable("HEXHALL_SERVER").filter(|_| self.token.is_some() || !names_database);
        let Some(url) = self.server.clone().or(usual) else {
            ensure!(self.token.is_none(), "--token is for a server; name it with --server or HEXHALL_SERVER");
            return Ok(None);
        };
        let address: hexhall_client::Address = url.parse()?;
        let agent = Agent::config_builder()
            .http_status_as_error(false)
            .timeout_resolve(Some(Duration::from_secs(10)))
            .timeout_connect(Some(Duration::from_secs(10)))
            .build()
            .new_agent();
        Ok(Some(Server {
            agent,
            base: address.to_string(),
            token: self.token.clone().or(variable("HEXHALL_TOKEN")),
        }))
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.base)
    }
}

impl Server {
    pub fn has_token(&self) -> bool {
        self.token.is_some()
    }

    /// `None` if the file is too large for this server. It waits out a rate limit.
    pub fn import(&self, file: &[u8]) -> anyhow::Result<Option<Imported>> {
        let start = Instant::now();
        loop {
            let request = self.authorize(self.agent.post(format!("{self}/api/v1/import")));
            let response = request.config().timeout_global(Some(TIMEOUT)).build().send(file);
            let response = response.with_context(|| format!("no answer from {self}"))?;
            match response.status().as_u16() {
                413 => return Ok(None),
                429 if start.elapsed() < TIMEOUT => std::thread::sleep(Duration::from_secs(1)),
                _ => {
                    let answer = BufReader::new(body(response)?.take(LARGEST_ANSWER));
                    return serde_json::from_reader(answer)
                        .with_context(|| format!("cannot read the answer of {self}"));
                }
            }
        }
    }

    /// The lines of an export, each with its line break.
    pub fn export(
        &self,
        query: &str,
    ) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Vec<u8>>> + use<>> {
        let (request, unreachable) = (
            self.authorize(self.agent.get(format!("{self}/api/v1/export?{query}"))),
            format!("no answer from {self}"),
        );
        let (sender, lines) = sync_channel(64);
        // ureq can limit the time for a whole body, but not for a part of it.
        let read = move |send: &dyn Fn(Vec<u8>) -> bool| {
            let mut body = BufReader::new(body(request.call().context(unreachable)?)?);
            loop {
                let mut line = Vec::new();
                (&mut body)
                    .take(LONGEST_LINE)
                    .read_until(b'\n', &mut line)
                    .context("the export was cut short")?;
                ensure!(
                    (line.len() as u64) < LONGEST_LINE,
                    "the server sent a line of over {} MiB",
                    LONGEST_LINE >> 20
                );
                if line.is_empty() || !send(line) {
                    return Ok(());
                }
            }
        };
        std::thread::Builder::new().spawn(move || {
            if let Err(error) = read(&|line| sender.send(Ok(line)).is_ok()) {
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(std::iter::from_fn(move || match lines.recv_timeout(TIMEOUT) {
            Ok(line) => Some(line),
            Err(RecvTimeoutError::Disconnected) => None,
            Err(RecvTimeoutError::Timeout) => {
                Some(Err(anyhow!("the server sent no line for {} s", TIMEOUT.as_secs())))
            }
        }))
    }

    fn authorize<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        match &self.token {
            Some(token) => request.header("Authorization", format!("Bearer {token}")),
            None => request,
        }
    }
}

fn body(response: Response<Body>) -> anyhow::Result<ureq::BodyReader<'static>> {
    let (status, body) = (response.status(), response.into_body().into_reader());
    if status.is_success() {
        return Ok(body);
    }
    match serde_json::from_reader::<_, Problem>(body.take(64 * 1024)) {
        Ok(problem) => bail!("{}", problem.detail.replace(char::is_control, " ")),
        Err(_) => bail!("the server answered {status}"),
    }
}
