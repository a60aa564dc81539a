//! The flags that say which server's settings, and so which database, a command is about.

use std::path::PathBuf;

use hexhall_app::Config;
use hexhall_store::{Role, Store};

#[derive(clap::Args)]
pub struct Settings {
    /// sqlite://FILE or postgres://... [default: sqlite://hexhall.db]
    #[arg(long, value_name = "URL")]
    pub database: Option<String>,
    /// A file of settings; flags beat HEXHALL_* variables, which beat the file
    #[arg(long, value_name = "FILE", env = "HEXHALL_CONFIG")]
    pub config: Option<PathBuf>,
}

impl Settings {
    /// The settings, with these other flags where they were given.
    pub fn load(&self, flags: &[(&str, Option<&str>)]) -> anyhow::Result<Config> {
        let database = [("database", self.database.as_deref())];
        let flags: Vec<_> =
            flags.iter().chain(&database).filter_map(|(key, text)| Some((*key, (*text)?))).collect();
        let variables = std::env::vars_os()
            .map(|(name, text)| (name.to_string_lossy().into(), text.to_string_lossy().into()));
        Ok(Config::load(self.config.as_deref(), variables, &flags)?)
    }

    /// Does some work on the database, beside any server that is using it.
    pub async fn with_store<T>(
        &self,
        role: Role,
        work: impl AsyncFnOnce(&Store) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        with_store(&self.database().await?, role, work).await
    }

    /// The URL of the database. The default is not taken for granted once it has been copied elsewhere.
    pub async fn database(&self) -> anyhow::Result<String> {
        let url = self.load(&[])?.database;
        if self.database.is_none()
            && url == Config::load(None, [], &[])?.database
            && let Some(target) = hexhall_store::copied_to(&url).await
        {
            anyhow::bail!(
                "{url} was copied to {target:?}, and has not been served since; say which you mean with --database"
            );
        }
        Ok(url)
    }
}

/// Opens a database, and closes it again whatever the work's outcome.
pub async fn with_store<T>(
    url: &str,
    role: Role,
    work: impl AsyncFnOnce(&Store) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let store = Store::open(url, role).await?;
    let outcome = work(&store).await;
    store.close().await;
    outcome
}
