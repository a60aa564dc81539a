//! Signatures, as the Standard Webhooks specification has them.

use std::fmt;

use base64::Engine;
use base64::prelude::BASE64_STANDARD as BASE64;
use hmac::{Hmac, KeyInit, Mac};
use http::Request;
use http::header::CONTENT_TYPE;
use sha2::Sha256;

use crate::Unusable;

const PREFIX: &str = "whsec_";
const LONGEST_SECRET: usize = 256;

/// What a webhook's messages are signed with. It is shown as the specification writes it.
pub struct Secret(Vec<u8>);

impl Secret {
    /// Reads `whsec_` and base64. Any other text is taken as the secret itself.
    pub fn parse(text: &str) -> Result<Self, Unusable> {
        let bytes = match text.strip_prefix(PREFIX) {
            Some(encoded) => {
                BASE64.decode(encoded).map_err(|_| Unusable("what follows `whsec_` is not base64"))?
            }
            None => text.into(),
        };
        match bytes.len() {
            1..=LONGEST_SECRET => Ok(Self(bytes)),
            _ => Err(Unusable("it has 1 to 256 bytes")),
        }
    }

    /// A signed request. A receiver that gets the same `id` twice has had a message again.
    pub fn request(&self, url: &str, id: &str, now_s: i64, json: &str) -> Result<Request<Vec<u8>>, Unusable> {
        let mac =
            Hmac::<Sha256>::new_from_slice(&self.0).map_err(|_| Unusable("the secret cannot be used"))?;
        let signature = mac.chain_update(format!("{id}.{now_s}.{json}")).finalize().into_bytes();
        let request = Request::post(url)
            .header(CONTENT_TYPE, "application/json")
            .header("webhook-id", id)
            .header("webhook-timestamp", now_s)
            .header("webhook-signature", format!("v1,{}", BASE64.encode(signature)));
        request.body(json.into()).map_err(|_| Unusable("the URL cannot be used"))
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}{}", BASE64.encode(&self.0))
    }
}

/// The example that the specification's reference libraries test with.
#[cfg(test)]
#[test]
fn a_signature_is_the_standard_one() {
    let secret = Secret::parse("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw").unwrap();
    let request = secret.request(
        "http://a.example",
        "msg_p5jXN8AQM9LWM0D4loKWxJek",
        1614265330,
        r#"{"test": 2432232314}"#,
    );
    assert_eq!(
        request.unwrap().headers()["webhook-signature"],
        "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="
    );
}
