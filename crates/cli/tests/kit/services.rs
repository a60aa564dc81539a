//! Databases and NATS servers that belong to one test, so that it may stop them.

use std::io::Write;
use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use hexhall_store::testing::TestConnection;
use rustix::process::{Signal, geteuid};
use serde_json::Value;
use tempfile::TempDir;

use super::process::{Process, exits_with};
use super::{RUNTIME, server};

/// Postgres refuses to run as root.
const NOBODY: u32 = 65534;

/// An empty SQLite or Postgres database.
pub struct Database {
    pub url: String,
    postgres: Option<Postgres>,
    folder: TempDir,
}

impl Database {
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { url: format!("sqlite://{}/hexhall.db", folder.path().display()), postgres: None, folder }
    }

    pub fn postgres() -> Self {
        let mut postgres = Postgres::new();
        postgres.start();
        Self { url: postgres.url(), postgres: Some(postgres), folder: tempfile::tempdir().unwrap() }
    }

    /// The path of a file in the test's own folder.
    pub fn file(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    pub fn server(&mut self) -> &mut Postgres {
        self.postgres.as_mut().unwrap()
    }

    pub fn run(&self, sql: &str) {
        run_sql(&self.url, sql);
    }

    /// Makes every commit of a move wait, until the connection is dropped.
    pub fn block_commits(&self) -> TestConnection {
        RUNTIME.block_on(async {
            let mut connection = TestConnection::open(&self.url).await;
            connection
                .run(if self.postgres.is_some() {
                    "BEGIN; LOCK events IN SHARE MODE"
                } else {
                    "BEGIN IMMEDIATE"
                })
                .await;
            connection
        })
    }
}

pub fn run_sql(url: &str, sql: &str) {
    RUNTIME.block_on(async {
        let mut connection = TestConnection::open(url).await;
        connection.run(sql).await;
        connection.close().await;
    });
}

pub struct Postgres {
    process: Option<Process>,
    port: u16,
    folder: TempDir,
}

impl Postgres {
    /// One that has yet to be started.
    pub fn new() -> Self {
        static EMPTY_DATA_FOLDER: LazyLock<Vec<u8>> = LazyLock::new(Postgres::archive_initdb);
        let postgres = Self::without_data();
        let mut tar = postgres.tar("-xpf-").stdin(Stdio::piped()).spawn().unwrap();
        tar.stdin.take().unwrap().write_all(&EMPTY_DATA_FOLDER).unwrap();
        assert!(tar.wait().unwrap().success());
        postgres
    }

    fn without_data() -> Self {
        Self { process: None, port: free_port(), folder: tempfile::tempdir().unwrap() }
    }

    /// Unpacking what `initdb` made is much quicker than running it for every test.
    fn archive_initdb() -> Vec<u8> {
        let postgres = Self::without_data();
        hand_over(postgres.folder.path());
        exits_with(
            0,
            postgres.program("initdb").args(["-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync"]),
        );
        let archive = postgres.tar("-cf-").arg(".").output().unwrap();
        assert!(archive.status.success());
        archive.stdout
    }

    fn tar(&self, flags: &str) -> Command {
        let mut command = Command::new("tar");
        command.current_dir(self.folder.path()).arg(flags);
        command
    }

    pub fn address(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    pub fn url(&self) -> String {
        Self::url_at(&self.address())
    }

    pub fn url_at(address: &str) -> String {
        format!("postgres://postgres@{address}/postgres")
    }

    pub fn start(&mut self) {
        let mut command = self.program("postgres");
        // The default that would lose moves, as Hexhall must not depend on the host's choice.
        command.args([
            "-c",
            "synchronous_commit=off",
            "-h",
            "127.0.0.1",
            "-k",
            "",
            "-p",
            &self.port.to_string(),
        ]);
        self.process.insert(Process::start(&mut command)).prints("ready to accept connections");
    }

    /// Stops without a checkpoint, so the next start recovers from the log.
    pub fn crash(&mut self) {
        self.stop(Signal::QUIT);
    }

    pub fn shut_down(&mut self) {
        self.stop(Signal::INT);
    }

    /// Killing it would leave its children running.
    fn stop(&mut self, signal: Signal) {
        if let Some(mut process) = self.process.take()
            && process.status().is_none()
        {
            process.signal(signal);
            process.ends();
        }
    }

    /// From the next start, takes only TLS. Gives the path of the authority that signed its certificate.
    pub fn require_tls(&self, folder: &Path) -> String {
        let certify = |name: &str, more: &str| {
            let arguments = format!(
                "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN={name} -keyout {name}.key -out {name}.crt {more}"
            );
            exits_with(0, Command::new("openssl").current_dir(folder).args(arguments.split_whitespace()));
        };
        certify("authority", "");
        certify(
            "server",
            "-CA authority.crt -CAkey authority.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
        );
        let read = |name| std::fs::read_to_string(folder.join(name)).unwrap();
        for (name, text) in [
            ("server.crt", read("server.crt").as_str()),
            ("server.key", &read("server.key")),
            ("postgresql.auto.conf", "ssl = on\n"),
            ("pg_hba.conf", "hostssl all all 127.0.0.1/32 trust\n"),
        ] {
            self.write(name, text);
        }
        folder.join("authority.crt").display().to_string()
    }

    /// Puts a file in its data folder.
    pub fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        std::fs::set_permissions(&path, PermissionsExt::from_mode(0o600)).unwrap();
        hand_over(&path);
        path
    }

    /// Starts a PgBouncer in this `pool_mode`, and gives the URL that goes through it.
    pub fn behind_pgbouncer(&self, mode: &str) -> (Process, String) {
        let (own, port) = (self.port, free_port());
        let settings = format!(
            "[databases]\n* = host=127.0.0.1 port={own} user=postgres\n[pgbouncer]\nlisten_addr = 127.0.0.1\n\
             listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = {mode}\n"
        );
        let debians = Some(PathBuf::from("/usr/sbin/pgbouncer")).filter(|path| path.exists());
        let mut command = Command::new(debians.unwrap_or("pgbouncer".into()));
        if geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        let mut pooler = Process::start(command.arg(self.write("pgbouncer.ini", &settings)));
        pooler.prints("process up");
        (pooler, Self::url_at(&format!("127.0.0.1:{port}")))
    }

    /// Debian keeps the server's programs off the PATH.
    fn program(&self, name: &str) -> Command {
        let versions = Path::new("/usr/lib/postgresql").read_dir().into_iter().flatten().flatten();
        let newest =
            versions.map(|version| version.path().join("bin").join(name)).filter(|path| path.exists());
        let mut command = Command::new(newest.max().unwrap_or(name.into()));
        command.current_dir("/").env("LC_ALL", "C").arg("-D").arg(self.folder.path());
        if geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.crash();
    }
}

fn hand_over(path: &Path) {
    if geteuid().is_root() {
        chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
    }
}

pub struct Nats {
    process: Option<Process>,
    port: u16,
    monitor: u16,
    flags: Vec<String>,
}

impl Nats {
    pub fn new() -> Self {
        Self::with(&[])
    }

    pub fn with(flags: &[&str]) -> Self {
        let flags = flags.iter().map(ToString::to_string).collect();
        let mut nats = Self { process: None, port: free_port(), monitor: free_port(), flags };
        nats.start();
        nats
    }

    pub fn address(&self) -> String {
        format!("127.0.0.1:{}", self.port)
    }

    pub fn start(&mut self) {
        let debians = Some(PathBuf::from("/usr/sbin/nats-server")).filter(|path| path.exists());
        let mut command = Command::new(debians.unwrap_or("nats-server".into()));
        command.args(["-a", "127.0.0.1", "-p", &self.port.to_string(), "-m", &self.monitor.to_string()]);
        command.args(&self.flags);
        self.process.insert(Process::start(&mut command)).prints("Server is ready");
    }

    pub fn stop(&mut self) {
        self.process = None;
    }

    /// Each subject, once for every node that subscribes to it.
    pub fn subscriptions(&self) -> Vec<String> {
        let url = format!("http://127.0.0.1:{}/connz?subs=1", self.monitor);
        let (_, report) = server::call("GET", &url, None, &Value::Null);
        let nodes = report["connections"].as_array().into_iter().flatten();
        let subjects = nodes.filter_map(|node| node["subscriptions_list"].as_array()).flatten();
        let mut subjects: Vec<String> = subjects.map(|subject| subject.as_str().unwrap().into()).collect();
        subjects.sort();
        subjects
    }
}

/// Below the ports that the kernel hands out, so it is still free after its server has been down a while.
fn free_port() -> u16 {
    std::iter::repeat_with(|| fastrand::u16(12_000..32_000))
        .find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok())
        .unwrap()
}
