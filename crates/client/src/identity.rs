use std::fmt;

use hexhall_protocol::Request;

/// Who to connect as.
#[derive(Clone)]
pub struct Identity {
    name: Option<String>,
    token: Option<String>,
    key: Option<String>,
}

impl Identity {
    /// A new guest. Keep [`Client::token`](crate::Client::token) to come back as the same player.
    pub fn guest(name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), token: None, key: None }
    }

    /// A returning player.
    pub fn token(token: impl Into<String>) -> Self {
        Self { name: None, token: Some(token.into()), key: None }
    }

    /// Adds a private server's access key, which a new guest needs. It overrides an invite link's.
    pub fn with_key(self, key: impl Into<String>) -> Self {
        Self { key: Some(key.into()), ..self }
    }

    pub(crate) fn hello(self, invite_key: Option<&str>) -> Request {
        Request::new_hello(self.name, self.token, self.key.or(invite_key.map(Into::into)))
    }
}

/// Leaves out the secrets.
impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Identity").field("name", &self.name).finish_non_exhaustive()
    }
}
