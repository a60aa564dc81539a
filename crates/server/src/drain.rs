//! Reads and drops the rest of a refused request's body. Closing the connection instead would reset it, and its
//! sender, or a proxy, would never see the refusal.

use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::body::{Body, HttpBody};
use bytes::Bytes;
use futures_util::StreamExt;
use hyper::body::{Frame, SizeHint};

const MOST_BYTES: usize = 64 << 20;
const LONGEST: Duration = Duration::from_secs(30);

/// A body that is drained in the background once it is dropped.
pub(crate) struct DrainedBody(pub Body);

impl HttpBody for DrainedBody {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        Pin::new(&mut self.0).poll_frame(cx)
    }

    fn is_end_stream(&self) -> bool {
        self.0.is_end_stream()
    }

    fn size_hint(&self) -> SizeHint {
        self.0.size_hint()
    }
}

impl Drop for DrainedBody {
    fn drop(&mut self) {
        let Some(runtime) = tokio::runtime::Handle::try_current().ok().filter(|_| !self.is_end_stream())
        else {
            return;
        };
        let (mut chunks, mut length) = (std::mem::take(&mut self.0).into_data_stream(), 0);
        runtime.spawn(tokio::time::timeout(LONGEST, async move {
            while length < MOST_BYTES
                && let Some(Ok(chunk)) = chunks.next().await
            {
                length += chunk.len();
            }
        }));
    }
}
