//! Today's manual: its links lead somewhere, its requests work, and each command has a man page.

#[path = "../kit/mod.rs"]
mod kit;

use std::fs::read_to_string;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

use kit::{Folder, HEXHALL, Server, assert_has, exits_with};
use serde_json::json;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let found = ["README.md", "CHANGELOG.md", "docs", "crates"]
        .into_iter()
        .flat_map(|start| walkdir::WalkDir::new(root.join(start)).sort_by_file_name());
    found
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .collect()
}

fn anchor(heading: &str) -> String {
    heading
        .trim_start_matches(['#', ' '])
        .to_lowercase()
        .replace(' ', "-")
        .replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let (mut links, mut broken) = (0, Vec::new());
    for page in pages() {
        let text = read_to_string(&page).unwrap();
        for link in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains("://"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = || {
                read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            if !target.exists() || !(heading.is_empty() || has_heading()) {
                broken.push(format!("{}: {link}", page.display()));
            }
            links += 1;
        }
    }
    assert!(links > 100 && broken.is_empty(), "{broken:#?}");
}

/// Runs each block of shell commands that talks to a server by curl or over `--server`.
/// In a debug build, this also has clap check every command's flags against each other.
#[test]
fn every_command_has_a_man_page_and_completions() {
    let folder = Folder::new();
    exits_with(0, &mut folder.command("man ."));
    let help = exits_with(0, &mut folder.command("--help"));
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands = Vec::from_iter(
        listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help"),
    );
    assert!(commands.contains(&"serve"), "{help}");
    for shell in ["bash", "zsh", "fish"] {
        let script = exits_with(0, &mut folder.command(&format!("completions {shell}")));
        commands.iter().for_each(|command| assert_has(&script, command));
    }
    for command in commands {
        assert_has(&read_to_string(folder.path(&format!("hexhall-{command}.1"))).unwrap(), "SYNOPSIS");
    }
}

#[test]
#[ignore = "needs curl"]
fn every_request_succeeds_on_a_public_and_a_private_server() {
    for key in [None, Some("open-sesame")] {
        let (folder, channel) = (Folder::new(), TcpListener::bind("127.0.0.1:0").unwrap());
        let server = Server::run(folder.command("serve").envs(key.map(|key| ("HEXHALL_ACCESS_KEY", key))));
        let register = |name| {
            server.call("POST", "/players", key, &json!({"name": name, "password": "correct horse"})).1["token"].take()
        };
        let [token, _] = ["ann", "bob"].map(|name| register(name).as_str().unwrap().to_owned());
        exits_with(0, &mut folder.command("admin grant ann admin"));
        let cup = server
            .call(
                "POST",
                "/tournaments",
                Some(&token),
                &json!({"name": "Cup", "format": "swiss", "rules": {"kind": "hex"}}),
            )
            .1;
        std::fs::create_dir(folder.path("games")).unwrap();
        for file in ["game.sgf", "more.sgf", "games/one.sgf"] {
            std::fs::write(folder.path(file), "(;GM[11]SZ[3]PB[ann]RE[B+R];B[b2])").unwrap();
        }
        let bearer = key.map(|key| format!("--oauth2-bearer {key}")).unwrap_or_default();
        let prelude =
            format!(r#"hexhall() {{ '{HEXHALL}' "$@"; }}; curl() {{ command curl -sSf {bearer} "$@"; }}"#);
        let texts = pages().into_iter().map(|page| read_to_string(page).unwrap()).collect::<String>();
        let blocks = texts.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        let blocks = Vec::from_iter(
            blocks.filter(|block| block.contains("curl ") || block.starts_with("hexhall import --server")),
        );
        assert!(blocks.len() >= 6);
        for block in blocks {
            let script = block
                .replace("https://example.org", &server.url())
                .replace("localhost:8080", &server.address)
                .replace("127.0.0.1:8080", &server.address);
            let mut shell = Command::new("sh");
            shell.args(["-exc", &format!("{prelude}\n{script}")]).current_dir(folder.path("")).env_clear();
            shell
                .envs([("TOKEN", &*token), ("ID", cup["id"].as_str().unwrap())])
                .env("PATH", std::env::var_os("PATH").unwrap());
            shell
                .env("DISCORD_URL", format!("http://{}/", channel.local_addr().unwrap()))
                .env("XDG_STATE_HOME", folder.path(""));
            exits_with(0, shell.envs(key.map(|key| ("HEXHALL_ACCESS_KEY", key))));
        }
    }
}
