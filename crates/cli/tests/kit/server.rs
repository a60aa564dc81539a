//! A `hexhall serve` process, and its REST routes.

use std::process::Command;

use hexhall_protocol::Summary;
use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::Request;

use super::process::{Process, hexhall};
use super::{TIMEOUT, wait_until};

pub struct Server {
    pub process: Process,
    /// Host and port, once it is [`ready`](Self::ready).
    pub address: String,
}

impl Server {
    #[track_caller]
    pub fn start(database: &str) -> Self {
        Self::launch(database, &[]).ready()
    }

    /// Starts it with these variables, and does not wait.
    pub fn launch(database: &str, settings: &[(&str, &str)]) -> Self {
        let mut command = hexhall(&["serve", "--bind", "127.0.0.1:0", "--unlimited", "--database", database]);
        Self { process: Process::start(command.envs(settings.iter().copied())), address: String::new() }
    }

    /// Runs any command that serves, and waits until it does.
    #[track_caller]
    pub fn run(command: &mut Command) -> Self {
        Self { process: Process::start(command), address: String::new() }.ready()
    }

    #[track_caller]
    pub fn ready(mut self) -> Self {
        self.address = self.process.prints("listening on http://");
        self
    }

    /// Stops it as Docker and systemd do, and gives its whole log.
    #[cfg(unix)]
    #[track_caller]
    pub fn terminate(&mut self) -> String {
        self.process.signal(super::Signal::TERM);
        assert!(self.process.ends().success());
        self.process.stderr()
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn is_ready(&self) -> bool {
        call("GET", &format!("{}/readyz", self.url()), None, &Value::Null).0 == 200
    }

    /// The status and body of a route under `/api/v1`. A string as the `body` is sent as it is.
    pub fn call(&self, method: &str, path: &str, token: Option<&str>, body: &Value) -> (u16, Value) {
        call(method, &format!("{}/api/v1{path}", self.url()), token, body)
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> Value {
        let (status, body) = self.call("GET", path, None, &Value::Null);
        assert_eq!(status, 200, "{path}: {body}");
        body
    }

    /// Waits for a game to end, and tells how long it ran.
    #[track_caller]
    pub fn lifetime_ms(&self, game: &str) -> u64 {
        let state = || serde_json::from_value::<Summary>(self.get(&format!("/games/{game}"))).unwrap();
        wait_until("the game ends", || state().status.is_over());
        let Summary { started_at, ended_at, .. } = state();
        ended_at.unwrap().millis().abs_diff(started_at.unwrap().millis())
    }

    /// Gives the new player's token.
    #[track_caller]
    pub fn register(&self, name: &str) -> String {
        let (status, body) =
            self.call("POST", "/players", None, &json!({"name": name, "password": Self::PASSWORD}));
        assert_eq!(status, 200, "{body}");
        body["token"].as_str().unwrap().into()
    }

    pub const PASSWORD: &str = "a long password";

    pub fn lets_in(&self, name: &str, password: &str) -> bool {
        self.call("POST", "/tokens", None, &json!({"name": name, "password": password})).0 == 200
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // A panic ends only its task, so nothing else might show it.
        assert!(
            std::thread::panicking() || !self.process.output().contains("panicked"),
            "the server panicked"
        );
    }
}

pub(super) fn call(method: &str, url: &str, token: Option<&str>, body: &Value) -> (u16, Value) {
    let agent = Agent::config_builder().proxy(None).http_status_as_error(false).timeout_global(Some(TIMEOUT));
    let mut request = Request::builder().method(method).uri(url).header("Content-Type", "application/json");
    if let Some(token) = token {
        request = request.header("Authorization", format!("Bearer {token}"));
    }
    let agent = agent.build().new_agent();
    let response = match body {
        Value::Null => agent.run(request.body(()).unwrap()),
        Value::String(text) => agent.run(request.body(text).unwrap()),
        body => agent.run(request.body(body.to_string()).unwrap()),
    };
    let mut response = response.unwrap_or_else(|error| panic!("{url}: {error}"));
    let text = response.body_mut().read_to_string().unwrap();
    (response.status().as_u16(), serde_json::from_str(&text).unwrap_or(text.into()))
}
