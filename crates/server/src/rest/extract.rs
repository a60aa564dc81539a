//! Reads the parts of a request, and says what is wrong with one as a problem document.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header::AUTHORIZATION;
use axum::http::request::Parts;
use futures_util::StreamExt;
use hexhall_protocol::{ErrorCode, Refusal};
use hexhall_store::Viewer;
use serde::de::DeserializeOwned;

use super::Failure;
use crate::accounts::{Login, unknown_token};
use crate::app::App;
use crate::limits::Spender;
use crate::peer::Address;

/// Room for the longest game that can be analysed.
const LARGEST_JSON: usize = 512 * 1024;
const BODY_PATIENCE: Duration = Duration::from_secs(60);
/// Up to this much of a body that is too large is read and dropped, so that its sender hears the refusal.
const MOST_DISCARDED: usize = 64 << 20;

/// Someone who may use the API, and has had this request counted.
pub(crate) struct Caller {
    pub address: Address,
    pub login: Option<Login>,
}

impl Caller {
    pub fn viewer(&self) -> Viewer {
        self.login.as_ref().map_or(Viewer::Anyone, |login| Viewer::Player(login.account.id))
    }

    pub fn player(&self) -> Result<&Login, Refusal> {
        self.login.as_ref().ok_or_else(|| {
            Refusal::new(
                ErrorCode::Unauthorized,
                "this needs a player's token, as `Authorization: Bearer TOKEN`",
            )
        })
    }
}

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        let address = parts
            .extensions
            .get()
            .copied()
            .unwrap_or(Address::from(std::net::IpAddr::from(Ipv4Addr::UNSPECIFIED)));
        // Other schemes are a proxy's affair.
        let header =
            parts.headers.get(AUTHORIZATION).and_then(|header| header.to_str().ok()?.split_once(' '));
        let bearer = header
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
            .map(|(_, bearer)| bearer.trim());
        let login = match bearer.filter(|bearer| crate::accounts::looks_like_token(bearer)) {
            Some(token) => app.identify(token).await,
            None => Ok(None),
        };
        let player = login.as_ref().ok().and_then(|login| login.as_ref().map(|login| login.account.id));
        app.limits.requests.spend(player.map_or(Spender::Address(address), Spender::Player))?;
        if player.is_none() {
            // A key may look like a token, and should work while the database is away.
            match app.gate.check(bearer, address) {
                Ok(()) if app.gate.is_private() || bearer.is_none() => {
                    return Ok(Self { address, login: None });
                }
                Ok(()) => return Err(login.err().unwrap_or_else(unknown_token).into()),
                Err(refusal) => return Err(login.err().unwrap_or(refusal).into()),
            }
        }
        Ok(Self { address, login: login? })
    }
}

/// The parameters in a path.
pub(super) struct Path<T>(pub T);

impl<T: DeserializeOwned + Send> FromRequestParts<Arc<App>> for Path<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Failure> {
        let path = axum::extract::Path::from_request_parts(parts, app).await;
        path.map(|path| Self(path.0)).map_err(|rejection| Failure::bad(rejection.body_text()))
    }
}

/// The parameters after the `?`.
pub(super) struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<Arc<App>> for Query<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<App>) -> Result<Self, Failure> {
        parse_query(parts.uri.query().unwrap_or_default()).map(Self).map_err(Failure::bad)
    }
}

pub(super) fn parse_query<T: DeserializeOwned>(query: &str) -> Result<T, String> {
    let pairs = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
    serde_path_to_error::deserialize(pairs).map_err(blame)
}

fn blame(error: serde_path_to_error::Error<impl std::fmt::Display>) -> String {
    let (path, why) = (error.path().to_string(), error.inner().to_string());
    if path == "." || path == "?" || why.contains(&format!("field `{path}`")) {
        why
    } else {
        format!("`{path}`: {why}")
    }
}

/// A JSON object as the body, under any content type, as curl's default is not JSON's.
pub(super) struct Json<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for Json<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Failure> {
        let body = read_body(request.into_body(), LARGEST_JSON.min(app.config.body_bytes as usize)).await?;
        let json = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&body);
        let object: serde_json::Map<_, _> = serde_json::from_slice(json)
            .map_err(|error| Failure::bad(format!("the body is not a JSON object: {error}")))?;
        serde_path_to_error::deserialize(object).map(Self).map_err(|error| Failure::bad(blame(error)))
    }
}

pub(super) async fn read_body(body: Body, most: usize) -> Result<Vec<u8>, Failure> {
    let (mut chunks, mut bytes, mut length) = (body.into_data_stream(), Vec::new(), 0);
    let reading = async {
        while length <= most + MOST_DISCARDED
            && let Some(chunk) = chunks.next().await
        {
            let chunk = chunk?;
            length += chunk.len();
            if length <= most {
                bytes.extend_from_slice(&chunk);
            }
        }
        Ok::<_, axum::Error>(())
    };
    match tokio::time::timeout(BODY_PATIENCE, reading).await {
        _ if length > most => {
            Err(Refusal::new(ErrorCode::TooLarge, format!("the body has at most {most} bytes here")).into())
        }
        Ok(Ok(())) => Ok(bytes),
        Ok(Err(_)) => Err(Failure::bad("the body was cut short")),
        Err(_) => Err(Failure::bad(format!("the body did not arrive within {} s", BODY_PATIENCE.as_secs()))),
    }
}
