//! Web Push: RFC 8291 for the encryption, which a library does, and RFC 8292 for saying who sends.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use http::header::AUTHORIZATION;
use http::{Request, Uri};
use p256::PublicKey;
use p256::ecdsa::signature::Signer;
use p256::ecdsa::{Signature, SigningKey};
use p256::elliptic_curve::rand_core::OsRng;
use serde_json::json;
use web_push_native::WebPushBuilder;

use crate::Unusable;
use crate::reach::Reach;

/// How long a push service keeps a message for a browser that is away.
const KEPT_FOR: Duration = Duration::from_secs(24 * 3600);
const SIGNATURE_LASTS_S: i64 = 12 * 3600;

/// A browser's subscription.
pub struct Subscription {
    endpoint: Uri,
    public_key: PublicKey,
    auth: [u8; 16],
}

/// The key by which push services know this server.
#[derive(Clone)]
pub struct PushKey(SigningKey);

fn decode(text: &str) -> Option<Vec<u8>> {
    BASE64.decode(text.trim_end_matches('=')).ok()
}

impl Subscription {
    /// From the three texts that a browser gives.
    pub fn new(endpoint: &str, p256dh: &str, auth: &str, reach: Reach) -> Result<Self, Unusable> {
        let public_key = decode(p256dh).and_then(|bytes| PublicKey::from_sec1_bytes(&bytes).ok());
        let auth = decode(auth).and_then(|bytes| bytes.try_into().ok());
        Ok(Self {
            endpoint: reach.check(endpoint)?,
            public_key: public_key.ok_or(Unusable("`p256dh` is not a P-256 key in base64url"))?,
            auth: auth.ok_or(Unusable("`auth` is not 16 bytes in base64url"))?,
        })
    }
}

impl PushKey {
    /// A new one, as the text that [`parse`](Self::parse) reads.
    pub fn generate() -> String {
        BASE64.encode(SigningKey::random(&mut OsRng).to_bytes())
    }

    /// Reads a stored key.
    pub fn parse(text: &str) -> Result<Self, Unusable> {
        let key = decode(text).and_then(|bytes| SigningKey::from_slice(&bytes).ok());
        key.map(Self).ok_or(Unusable("the key for Web Push cannot be read"))
    }

    /// What a browser subscribes with, as its `applicationServerKey`.
    pub fn public(&self) -> String {
        BASE64.encode(self.0.verifying_key().to_encoded_point(false))
    }

    /// The request that brings `text` to a browser. `contact` is a URL at which the sender can be found.
    pub fn request(
        &self,
        to: &Subscription,
        text: &str,
        contact: &str,
        now_s: i64,
    ) -> Result<Request<Vec<u8>>, Unusable> {
        let unfit = Unusable("the message cannot be encrypted");
        let builder = WebPushBuilder::new(to.endpoint.clone(), to.public_key, to.auth.into());
        let mut request = builder.with_valid_duration(KEPT_FOR).build(text).map_err(|_| unfit)?;
        let (scheme, host) = to.endpoint.scheme().zip(to.endpoint.authority()).ok_or(unfit)?;
        let claims =
            json!({"aud": format!("{scheme}://{host}"), "exp": now_s + SIGNATURE_LASTS_S, "sub": contact});
        let token = [json!({"typ": "JWT", "alg": "ES256"}), claims]
            .map(|part| BASE64.encode(part.to_string()))
            .join(".");
        let signature: Signature = self.0.sign(token.as_bytes());
        let header = format!("vapid t={token}.{}, k={}", BASE64.encode(signature.to_bytes()), self.public());
        request.headers_mut().insert(AUTHORIZATION, header.try_into().map_err(|_| unfit)?);
        Ok(request)
    }
}
