//! A real nginx, set up with the lines that the manual gives.

use std::net::{SocketAddr, TcpListener};
use std::time::Duration;

use tempfile::TempDir;
use tokio::process::{Child, Command};

use crate::soon;

const MANUAL: &str = include_str!("../../../../docs/hosting.md");

#[derive(Debug, Clone, Copy)]
pub enum Place {
    Root,
    SubPathPassedOn,
    SubPathTakenOff,
}

impl Place {
    pub fn prefix(self) -> &'static str {
        if matches!(self, Self::Root) { "" } else { "/hexhall" }
    }

    fn snippet(self) -> String {
        let (_, rest) = MANUAL.split_once("```nginx").unwrap();
        let (snippet, _) = rest.split_once("```").unwrap();
        let column = match self {
            Self::Root => return snippet.into(),
            Self::SubPathPassedOn => 2,
            Self::SubPathTakenOff => 3,
        };
        let row = MANUAL.lines().find(|line| line.starts_with("| nginx |")).unwrap();
        let cell: Vec<_> = row.split('|').nth(column).unwrap().split('`').collect();
        let (_, others) = snippet.split_once(';').unwrap();
        format!("{} {{ {} {others}", cell[1], cell[3])
    }
}

pub struct Nginx {
    _child: Child,
    _folder: TempDir,
    pub address: SocketAddr,
}

impl Nginx {
    pub async fn start(place: Place, server: SocketAddr) -> Self {
        let location = place.snippet().replace("127.0.0.1:8080", &server.to_string());
        // nginx cannot choose a port, and another program may take the one that we found free.
        for _ in 0..5 {
            if let Some(nginx) = soon(Self::try_start(&location)).await {
                return nginx;
            }
        }
        panic!("nginx does not start with {location}");
    }

    async fn try_start(location: &str) -> Option<Self> {
        let folder = tempfile::tempdir().unwrap();
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"));
        let config = format!(
            "daemon off; master_process off; pid pid; error_log stderr; events {{}}
             http {{ access_log off; {} server {{ listen {address}; {location} }} }}",
            paths.concat()
        );
        std::fs::write(folder.path().join("nginx.conf"), config).unwrap();
        let mut child = Command::new("nginx")
            .env("PATH", std::env::var("PATH").unwrap_or_default() + ":/usr/sbin")
            .args(["-e", "stderr", "-c", "nginx.conf", "-p"])
            .arg(folder.path())
            .kill_on_drop(true)
            .spawn()
            .expect("this test needs nginx");
        // It writes this file once it listens.
        while !folder.path().join("pid").exists() {
            if child.try_wait().unwrap().is_some() {
                return None;
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        Some(Self { _child: child, _folder: folder, address })
    }
}
