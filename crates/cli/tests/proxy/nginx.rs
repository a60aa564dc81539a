//! A real nginx, set up with the lines that the manual gives.

use std::net::{SocketAddr, TcpListener};
use std::process::Command;

use tempfile::TempDir;

use crate::kit::{Process, wait_until};

const MANUAL: &str = include_str!("../../../../docs/hosting/installing.md");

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
    _process: Process,
    _folder: TempDir,
    pub address: SocketAddr,
}

impl Nginx {
    pub fn start(place: Place, server: &str) -> Self {
        let location = place.snippet().replace("127.0.0.1:8080", server);
        // nginx cannot choose a port, and another program may take the one that we found free.
        for _ in 0..5 {
            if let Some(nginx) = Self::try_start(&location) {
                return nginx;
            }
        }
        panic!("nginx does not start with {location}");
    }

    fn try_start(location: &str) -> Option<Self> {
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
        let mut command = Command::new("nginx");
        command.env("PATH", std::env::var("PATH").unwrap_or_default() + ":/usr/sbin");
        let mut process =
            Process::start(command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder.path()));
        // It writes this file once it listens.
        wait_until("nginx starts or ends", || {
            folder.path().join("pid").exists() || process.status().is_some()
        });
        process.status().is_none().then_some(Self { _process: process, _folder: folder, address })
    }
}
