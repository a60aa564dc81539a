//! Refusals as RFC 9457 problem documents.

use axum::Extension;
use axum::http::header::{CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use hexhall_app::Error;
use hexhall_app::analysis::LineError;
use hexhall_protocol::rest::Problem;
use hexhall_protocol::{ErrorCode, Refusal};

/// A refusal may quote what it was sent, but not at any length.
const LONGEST_DETAIL: usize = 400;

#[derive(Debug)]
pub(crate) struct Failure {
    refusal: Refusal,
    status: StatusCode,
    ply: Option<u32>,
}

impl Failure {
    pub fn bad(why: impl Into<String>) -> Self {
        Refusal::new(ErrorCode::BadRequest, why).into()
    }

    pub fn wrong_method() -> Self {
        Self { status: StatusCode::METHOD_NOT_ALLOWED, ..Self::bad("this route does not take that method") }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal.code {
            ErrorCode::Unauthorized => StatusCode::UNAUTHORIZED,
            ErrorCode::Forbidden => StatusCode::FORBIDDEN,
            ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::NameTaken => StatusCode::CONFLICT,
            ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::IllegalMove => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            ErrorCode::Damaged => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::BAD_REQUEST,
        };
        Self { refusal, status, ply: None }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Refusal::from(error).into()
    }
}

impl From<LineError> for Failure {
    fn from(error: LineError) -> Self {
        match error {
            LineError::IllegalMove(ply, why) => {
                Self { ply: Some(ply), ..Refusal::new(ErrorCode::IllegalMove, why.to_string()).into() }
            }
            LineError::Other(error) => error.into(),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let Self { refusal: Refusal { code, message, retry_after, .. }, status, ply } = self;
        let problem = Problem::new(
            "about:blank".into(),
            status.canonical_reason().unwrap_or_default().into(),
            status.as_u16(),
            message.chars().take(LONGEST_DETAIL).collect(),
            code,
            ply,
        );
        let body = serde_json::to_vec(&problem).unwrap_or_default();
        let mut response =
            (status, Extension(code), [(CONTENT_TYPE, "application/problem+json")], body).into_response();
        let advice = match code {
            ErrorCode::Unauthorized => Some((WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))),
            ErrorCode::Unavailable => Some((RETRY_AFTER, 1.into())),
            _ => retry_after.map(|seconds| (RETRY_AFTER, seconds.into())),
        };
        response.headers_mut().extend(advice);
        response
    }
}
