//! The tokens that let a player come back, in a file that only its owner can read.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Saved {
    pub server: String,
    pub name: String,
    pub token: String,
}

/// One program's players, the most recently used last.
pub struct Tokens(PathBuf);

impl Tokens {
    pub fn of(program: &str) -> Result<Self> {
        let variable = |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let state = variable("XDG_STATE_HOME")
            .or_else(|| variable("LOCALAPPDATA"))
            .or_else(|| std::env::home_dir().map(|home| home.join(".local/state")))
            .context("there is no home directory; set XDG_STATE_HOME")?;
        Ok(Self(state.join("hexhall").join(format!("{program}.json"))))
    }

    /// The player of this name on the server or, with no name, the last one used there.
    pub fn find(&self, server: &str, name: Option<&str>) -> Result<Option<Saved>> {
        Ok(self.load()?.into_iter().rfind(|saved| saved.is(server, name)))
    }

    pub fn save(&self, player: Saved) -> Result<()> {
        self.rewrite(player).with_context(|| format!("cannot write {}", self.0.display()))
    }

    fn rewrite(&self, player: Saved) -> Result<()> {
        let folder = self.0.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Two terminals that start together must not lose each other's token.
        let lock = File::create(self.0.with_extension("lock"))?;
        lock.lock()?;
        let mut players = self.load()?;
        players.retain(|saved| !saved.is(&player.server, Some(&player.name)));
        players.push(player);
        // A temporary file is private from its first byte.
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&serde_json::to_vec_pretty(&players)?)?;
        file.as_file().sync_all()?;
        file.persist(&self.0)?;
        Ok(())
    }

    fn load(&self) -> Result<Vec<Saved>> {
        let path = self.0.display();
        match fs::read(&self.0) {
            Ok(bytes) => serde_json::from_slice(&bytes).with_context(|| format!("{path} is damaged")),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            Err(error) => Err(error).with_context(|| format!("cannot read {path}")),
        }
    }
}

impl Saved {
    fn is(&self, server: &str, name: Option<&str>) -> bool {
        self.server == server
            && name.is_none_or(|name| name.trim().to_lowercase() == self.name.to_lowercase())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_goes_only_to_its_own_server_and_name() {
        let folder = tempfile::tempdir().unwrap();
        let tokens = Tokens(folder.path().join("new/play.json"));
        for [server, name, token] in
            [["a", "ann", "1"], ["a", "bob", "2"], ["b", "ann", "3"], ["a", "Ann", "4"]]
        {
            tokens.save(Saved { server: server.into(), name: name.into(), token: token.into() }).unwrap();
        }
        let find = |server, name| tokens.find(server, name).unwrap().map(|saved| saved.token);
        assert_eq!(find("a", Some("BOB")).as_deref(), Some("2"));
        assert_eq!(find("a", None).as_deref(), Some("4"));
        assert_eq!(find("b", None).as_deref(), Some("3"));
        assert_eq!((find("b", Some("bob")), find("c", None)), (None, None));
        assert_eq!(tokens.load().unwrap().len(), 3);
    }

    #[test]
    fn a_damaged_file_is_reported_and_kept() {
        let folder = tempfile::tempdir().unwrap();
        let tokens = Tokens(folder.path().join("play.json"));
        fs::write(&tokens.0, "[{").unwrap();
        let error = tokens.save(Saved { server: "a".into(), name: "ann".into(), token: "1".into() });
        assert!(format!("{:#}", error.unwrap_err()).contains("is damaged"));
        assert_eq!(fs::read_to_string(&tokens.0).unwrap(), "[{");
    }
}
