//! A `hexhall serve` process, and its REST routes.

use hexhall_protocol::Summary;
use rustix::process::Signal;
use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::Request;

use super::process::{Process, hexhall};
use super::{PATIENCE, wait_until};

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
        let process = Process::start(command.envs(settings.iter().copied()), Signal::KILL);
        Self { process, address: String::new() }
    }

    #[track_caller]
    pub fn ready(mut self) -> Self {
        self.address = self.process.prints("listening on http://");
        self
    }

    #[track_caller]
    pub fn terminate(&mut self) {
        self.process.signal(Signal::TERM);
        assert!(self.process.ends().success());
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn is_ready(&self) -> bool {
        call("GET", &format!("{}/readyz", self.url()), None, &Value::Null).0 == 200
    }

    /// The status and body of a route under `/api/v1`.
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
    let agent =
        Agent::config_builder().proxy(None).http_status_as_error(false).timeout_global(Some(PATIENCE));
    let mut request = Request::builder().method(method).uri(url).header("Content-Type", "application/json");
    if let Some(token) = token {
        request = request.header("Authorization", format!("Bearer {token}"));
    }
    let agent = agent.build().new_agent();
    let response = match body {
        Value::Null => agent.run(request.body(()).unwrap()),
        body => agent.run(request.body(body.to_string()).unwrap()),
    };
    let mut response = response.unwrap_or_else(|error| panic!("{url}: {error}"));
    let text = response.body_mut().read_to_string().unwrap();
    (response.status().as_u16(), serde_json::from_str(&text).unwrap_or(text.into()))
}
