//! Reads the parts of a request, and says what is wrong with one as a problem document.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::request::Parts;
use futures_util::StreamExt;
use headers::authorization::Bearer;
use headers::{Authorization, HeaderMapExt};
use hexhall_app::{Caller, name_field, parse_query};
use hexhall_protocol::{ErrorCode, Refusal, UniqueKeys};
use serde::de::DeserializeOwned;

use super::failure::Failure;
use crate::shared::Shared;

/// Room for the longest game that can be analysed.
pub(super) const LARGEST_JSON: usize = 512 * 1024;
const BODY_TIMEOUT: Duration = Duration::from_secs(60);

/// Whoever may use the API. A route that does not ask for this is open to all.
pub(crate) struct Admitted(pub Caller);

impl FromRequestParts<Arc<Shared>> for Admitted {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Failure> {
        let address = *parts.extensions.get().ok_or_else(|| Failure::bad("the request has no address"))?;
        // Other schemes are a proxy's affair.
        let bearer = parts.headers.typed_get::<Authorization<Bearer>>();
        Ok(Self(
            shared.app.accounts.authenticate(bearer.as_ref().map(|bearer| bearer.token()), address).await?,
        ))
    }
}

/// The same, with a player's token. It is asked for before the rest of a request is read.
pub(super) struct LoggedIn(pub Caller);

impl FromRequestParts<Arc<Shared>> for LoggedIn {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Failure> {
        let Admitted(caller) = Admitted::from_request_parts(parts, shared).await?;
        caller.player()?;
        Ok(Self(caller))
    }
}

/// The parameters in a path.
pub(super) struct Path<T>(pub T);

impl<T: DeserializeOwned + Send> FromRequestParts<Arc<Shared>> for Path<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, shared: &Arc<Shared>) -> Result<Self, Failure> {
        let path = axum::extract::Path::from_request_parts(parts, shared).await;
        path.map(|path| Self(path.0)).map_err(|rejection| Failure::bad(rejection.body_text()))
    }
}

/// The parameters after the `?`.
pub(super) struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequestParts<Arc<Shared>> for Query<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<Shared>) -> Result<Self, Failure> {
        parse_query(parts.uri.query().unwrap_or_default()).map(Self).map_err(Failure::from)
    }
}

/// A JSON object as the body, under any content type, as curl's default is not JSON's. No body is an empty object.
pub(super) struct Json<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<Shared>> for Json<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, shared: &Arc<Shared>) -> Result<Self, Failure> {
        let body =
            read_body(request.into_body(), LARGEST_JSON.min(shared.app.config.body_bytes as usize)).await?;
        let json = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&body);
        let json = if json.trim_ascii().is_empty() { b"{}" } else { json };
        let object = match serde_json::from_slice(json) {
            Ok(UniqueKeys(object)) if object.is_object() => object,
            Ok(_) => return Err(Failure::bad("the body is not a JSON object")),
            Err(error) if error.is_data() => return Err(Failure::bad(error.to_string())),
            Err(error) => return Err(Failure::bad(format!("the body is not a JSON object: {error}"))),
        };
        serde_path_to_error::deserialize(object).map(Self).map_err(|error| name_field(error).into())
    }
}

pub(super) async fn read_body(body: Body, most: usize) -> Result<Vec<u8>, Failure> {
    let too_large =
        || Refusal::new(ErrorCode::TooLarge, format!("the body has at most {most} bytes here")).into();
    if body.size_hint().lower() > most as u64 {
        return Err(too_large());
    }
    let reading = async {
        let (mut chunks, mut bytes) = (body.into_data_stream(), Vec::new());
        while let Some(chunk) = chunks.next().await {
            let chunk = chunk.map_err(|_| Failure::bad("the body was cut short"))?;
            if bytes.len() + chunk.len() > most {
                return Err(too_large());
            }
            bytes.extend_from_slice(&chunk);
        }
        Ok(bytes)
    };
    let too_slow =
        |_| Err(Failure::bad(format!("the body did not arrive within {} s", BODY_TIMEOUT.as_secs())));
    tokio::time::timeout(BODY_TIMEOUT, reading).await.unwrap_or_else(too_slow)
}
