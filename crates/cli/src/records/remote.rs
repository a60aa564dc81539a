//! A server's import and export routes, for those who have no access to its database.

use std::io::Read;

use anyhow::{Context, bail, ensure};
use hexhall_protocol::rest::{Imported, Problem};
use ureq::http::Response;
use ureq::{Agent, Body, RequestBuilder};

#[derive(clap::Args)]
pub struct Remote {
    /// Go through the server at this address instead of opening a database
    #[arg(long, value_name = "URL", conflicts_with = "database")]
    server: Option<String>,
    /// With --server: your token; for an export, the access key will do
    #[arg(long, env = "HEXHALL_TOKEN", hide_env_values = true)]
    token: Option<String>,
}

pub struct Server<'a> {
    agent: Agent,
    base: &'a str,
    token: Option<&'a str>,
}

impl Remote {
    pub fn server(&self) -> anyhow::Result<Option<Server<'_>>> {
        let Some(url) = &self.server else { return Ok(None) };
        ensure!(
            url.starts_with("http://") || url.starts_with("https://"),
            "--server starts with http:// or https://"
        );
        let base = url.split('#').next().unwrap_or(url).trim_end_matches('/');
        let agent = Agent::config_builder()
            .http_status_as_error(false)
            .timeout_connect(Some(std::time::Duration::from_secs(10)))
            .build()
            .new_agent();
        Ok(Some(Server { agent, base, token: self.token.as_deref() }))
    }
}

impl Server<'_> {
    pub fn has_token(&self) -> bool {
        self.token.is_some()
    }

    /// Waits out a rate limit, as a folder of files soon meets it.
    pub fn import(&self, file: &[u8]) -> anyhow::Result<Imported> {
        let send = || self.authorize(self.agent.post(format!("{}/api/v1/import", self.base))).send(file);
        let mut response = send();
        for _ in 0..30 {
            if !response.as_ref().is_ok_and(|response| response.status() == 429) {
                break;
            }
            std::thread::sleep(std::time::Duration::from_secs(2));
            response = send();
        }
        Ok(serde_json::from_reader(std::io::BufReader::new(self.body(response)?))?)
    }

    pub fn export(&self, query: &str) -> anyhow::Result<impl Read + use<>> {
        self.body(self.authorize(self.agent.get(format!("{}/api/v1/export?{query}", self.base))).call())
    }

    fn authorize<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        match self.token {
            Some(token) => request.header("Authorization", format!("Bearer {token}")),
            None => request,
        }
    }

    fn body(
        &self,
        response: Result<Response<Body>, ureq::Error>,
    ) -> anyhow::Result<ureq::BodyReader<'static>> {
        let response = response.with_context(|| format!("cannot reach {}", self.base))?;
        let (status, body) = (response.status(), response.into_body().into_reader());
        if status.is_success() {
            return Ok(body);
        }
        match serde_json::from_reader::<_, Problem>(body.take(64 * 1024)) {
            Ok(problem) => bail!("{}", problem.detail.replace(char::is_control, " ")),
            Err(_) => bail!("{} answered {status}", self.base),
        }
    }
}
