//! A server to test, and its REST routes.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hexhall_app::{App, Config, Moderator, WallClock};
use hexhall_protocol::club::Role;
use hexhall_store::testing::TestDatabase;
use serde_json::{Value, json};
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use crate::socket::Socket;

/// Only a test that has failed waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(60);

pub struct Host {
    pub database: TestDatabase,
    pub address: SocketAddr,
    /// Kept over a restart, so that no other test takes the port.
    listener: std::net::TcpListener,
    config: Config,
    app: Option<Arc<App>>,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

pub struct Answer {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub text: String,
}

impl Answer {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_else(|_| panic!("not JSON: {}", self.text))
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        self.json()
    }

    /// Checks that it is a problem document that names its cause.
    #[track_caller]
    pub fn refused(&self, status: u16, code: &str, cause: &str) {
        let problem = self.json();
        assert_eq!(
            (self.status, &problem["status"], &problem["code"]),
            (status, &json!(status), &json!(code)),
            "{problem}"
        );
        assert_eq!(self.headers["content-type"], "application/problem+json");
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem}");
    }
}

/// What each item of a list has at this JSON pointer, as text.
pub fn each(list: &Value, pointer: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
    list.as_array().unwrap().iter().map(|item| text(item.pointer(pointer).unwrap_or(&Value::Null))).collect()
}

/// Waits until something is so.
pub async fn eventually(what: &str, mut is_so: impl AsyncFnMut() -> bool) {
    let start = Instant::now();
    while !is_so().await {
        assert!(start.elapsed() < TIMEOUT, "it never came about that {what}");
        tokio::time::sleep(Duration::from_millis(25)).await;
    }
}

impl Host {
    pub async fn new(settings: &[(&str, &str)]) -> Self {
        Self::on(TestDatabase::new().await, settings).await
    }

    pub async fn on(database: TestDatabase, settings: &[(&str, &str)]) -> Self {
        let config = Config::load(None, [], &[settings, &[("database", &database.url)]].concat()).unwrap();
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let mut host = Self {
            database,
            address: listener.local_addr().unwrap(),
            listener,
            config,
            app: None,
            running: None,
        };
        host.start().await;
        host
    }

    pub async fn start(&mut self) {
        let listener = self.listener.try_clone().unwrap().try_into().unwrap();
        let store = App::open_store(&self.config).await.unwrap();
        let app = self
            .app
            .insert(App::start(self.config.clone(), store, WallClock::default()).await.unwrap())
            .clone();
        let (stop, stopped) = oneshot::channel();
        let serving = hexhall_server::serve(app, listener, async { stopped.await.unwrap_or(()) });
        self.running = Some((stop, tokio::spawn(async { serving.await.unwrap() })));
    }

    pub fn app(&self) -> &App {
        self.app.as_ref().unwrap()
    }

    pub async fn stop(&mut self) {
        let (stop, task) = self.running.take().unwrap();
        drop(stop);
        task.await.unwrap();
    }

    pub async fn restart(&mut self) {
        self.stop().await;
        self.start().await;
    }

    pub async fn socket(&self) -> Socket {
        Socket::open(self.address, &[]).await.unwrap()
    }

    pub async fn hello(&self, hello: Value) -> Socket {
        let mut socket = self.socket().await;
        socket.hello(hello).await;
        socket
    }

    pub async fn guest(&self, name: &str) -> Socket {
        self.hello(json!({"name": name})).await
    }

    /// Registers, with the password "correct horse".
    pub async fn member(&self, name: &str) -> Socket {
        let session =
            self.post("/players", "", json!({"name": name, "password": "correct horse"})).await.ok();
        self.hello(json!({"token": session["token"]})).await
    }

    /// A started game of two guests, ann and bob, with its id.
    pub async fn pair(&self, create: Value) -> (Socket, Socket, String) {
        let (mut ann, mut bob) = (self.guest("ann").await, self.guest("bob").await);
        let game = ann.start_with(&mut [&mut bob], create).await;
        (ann, bob, game)
    }

    pub async fn get(&self, path: &str) -> Answer {
        self.get_as(path, "").await
    }

    pub async fn get_as(&self, path: &str, bearer: &str) -> Answer {
        self.call("GET", path, bearer, &[], Vec::new()).await
    }

    pub async fn post(&self, path: &str, bearer: &str, body: Value) -> Answer {
        self.call("POST", path, bearer, &[], body.to_string().into()).await
    }

    /// For a request that must answer 204.
    pub async fn done(&self, method: &str, path: &str, bearer: &str, body: Value) {
        let answer = self.send(method, path, bearer, body).await;
        assert_eq!(answer.status, 204, "{method} {path}: {}", answer.text);
    }

    /// A null body is none.
    pub async fn send(&self, method: &str, path: &str, bearer: &str, body: Value) -> Answer {
        self.call(
            method,
            path,
            bearer,
            &[],
            if body.is_null() { Vec::new() } else { body.to_string().into() },
        )
        .await
    }

    /// Registers a player and gives them a role.
    pub async fn staff(&self, name: &str, role: Role) -> Socket {
        let socket = self.member(name).await;
        Moderator::host(&self.app().store).set_role(name, Some(role)).await.unwrap();
        socket
    }

    /// The kinds of a player's notices.
    pub async fn notices(&self, player: &Socket) -> Vec<String> {
        each(&self.get_as("/inbox", &player.token()).await.ok()["notices"], "/kind")
    }

    /// `path` is under `/api/v1`, unless it starts with two slashes.
    pub async fn call(
        &self,
        method: &str,
        path: &str,
        bearer: &str,
        headers: &[(&str, &str)],
        body: Vec<u8>,
    ) -> Answer {
        let path = path.strip_prefix("//").map_or(format!("api/v1{path}"), String::from);
        let mut request =
            ureq::http::Request::builder().method(method).uri(format!("http://{}/{path}", self.address));
        let bearer = Some(format!("Bearer {bearer}")).filter(|_| !bearer.is_empty());
        for (name, value) in
            headers.iter().copied().chain(bearer.as_deref().map(|bearer| ("authorization", bearer)))
        {
            request = request.header(name, value);
        }
        let send = move || {
            let agent = ureq::Agent::config_builder()
                .proxy(None)
                .http_status_as_error(false)
                .max_redirects(0)
                .timeout_global(Some(TIMEOUT))
                .build()
                .new_agent();
            let response = if body.is_empty() {
                agent.run(request.body(()).unwrap())
            } else {
                agent.run(request.body(body).unwrap())
            };
            let (head, mut body) = response.unwrap().into_parts();
            Answer {
                status: head.status.as_u16(),
                headers: head.headers,
                text: String::from_utf8_lossy(&body.with_config().limit(1 << 30).read_to_vec().unwrap())
                    .into(),
            }
        };
        tokio::task::spawn_blocking(send).await.unwrap()
    }

    pub async fn import(&self, token: &str, file: &str) -> Value {
        self.call("POST", "/import", token, &[("content-type", "application/x-whatever")], file.into())
            .await
            .ok()
    }

    /// The ids on a page of `GET /games`.
    pub async fn list(&self, query: &str, bearer: &str) -> Vec<String> {
        let page = self.get_as(&format!("/games?{query}"), bearer).await.ok();
        page["games"].as_array().unwrap().iter().map(|game| game["id"].as_str().unwrap().to_owned()).collect()
    }

    pub async fn metric(&self, name: &str) -> u64 {
        let text = self.get("//metrics").await.text;
        text.lines()
            .find_map(|line| line.strip_prefix(&format!("hexhall_{name} ")))
            .map_or(0, |value| value.parse().unwrap())
    }
}
