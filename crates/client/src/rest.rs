//! The few REST routes that a player needs besides the socket.

use std::io::Read;
use std::time::Duration;

use hexhall_protocol::Refusal;
use hexhall_protocol::rest::{Login, NewPlayer, Problem, Session};
use serde::Serialize;
use serde::de::DeserializeOwned;
use ureq::Agent;
use ureq::http::{Method, Request};
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use crate::connection::choose_tls_provider;
use crate::{Address, Error};

const TIMEOUT: Duration = Duration::from_secs(30);
const LARGEST_ANSWER: u64 = 16 << 20;

/// Gets a new token for a registered name. `url` is anything that an [`Address`] reads.
pub async fn log_in(url: &str, name: &str, password: &str) -> Result<Session, Error> {
    let login = Login::new(name.into(), password.into());
    call(&url.parse()?, None, Method::POST, "tokens", Some(&login)).await
}

/// Registers a name, for a person or an engine. `secret` is a guest's token, whose games the account
/// then keeps, or else a private server's access key, unless `url` has it.
pub async fn register(url: &str, new: &NewPlayer, secret: Option<&str>) -> Result<Session, Error> {
    let address: Address = url.parse()?;
    call(&address, secret.or(address.key()), Method::POST, "players", Some(new)).await
}

/// Tries once. Like the socket, it uses no proxy and follows no redirect.
pub(crate) async fn call<T: DeserializeOwned>(
    address: &Address,
    bearer: Option<&str>,
    method: Method,
    route: &str,
    body: Option<&(impl Serialize + Sync)>,
) -> Result<T, Error> {
    let failed = |why: &dyn std::fmt::Display| Error::Connect(format!("{address}: {why}"));
    let mut request = Request::builder().method(method).uri(format!("{address}/api/v1/{route}"));
    if let Some(bearer) = bearer {
        request = request.header("Authorization", format!("Bearer {bearer}"));
    }
    let body = body.map(serde_json::to_vec).transpose().map_err(|error| failed(&error))?;
    let request = request.header("Content-Type", "application/json").body(body.unwrap_or_default());
    let (request, is_secure) = (request.map_err(|error| failed(&error))?, address.is_secure());
    let exchange = move || {
        let response = agent(is_secure).run(request)?;
        let (status, mut answer) = (response.status(), Vec::new());
        let retry_after =
            response.headers().get("Retry-After").and_then(|wait| wait.to_str().ok()?.parse().ok());
        response.into_body().into_reader().take(LARGEST_ANSWER).read_to_end(&mut answer)?;
        Ok::<_, ureq::Error>((status, retry_after, answer))
    };
    let answered = tokio::task::spawn_blocking(exchange).await.map_err(|_| Error::Stopped)?;
    let (status, retry_after, answer) = answered.map_err(|error| failed(&error))?;
    if status.is_success() {
        let answer: &[u8] = if answer.is_empty() { b"null" } else { &answer };
        return serde_json::from_slice(answer).map_err(|error| Error::Protocol(error.to_string()));
    }
    let problem: Problem =
        serde_json::from_slice(&answer).map_err(|_| failed(&format_args!("it answered {status}")))?;
    let mut refusal = Refusal::new(problem.code, problem.detail);
    refusal.retry_after = retry_after;
    Err(refusal.into())
}

fn agent(is_secure: bool) -> Agent {
    let mut config = Agent::config_builder()
        .http_status_as_error(false)
        .proxy(None)
        .max_redirects(0)
        .timeout_global(Some(TIMEOUT));
    if is_secure {
        choose_tls_provider();
        let roots = rustls_native_certs::load_native_certs().certs;
        let roots = RootCerts::from(roots.iter().map(|root| Certificate::from_der(root).to_owned()));
        config = config.tls_config(TlsConfig::builder().root_certs(roots).build());
    }
    config.build().new_agent()
}
