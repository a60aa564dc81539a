//! The few texts that a database keeps about its server.

use sqlx::query;

use crate::effects::Effect;
use crate::error::Result;
use crate::invalidations::Invalidation;
use crate::store::Store;

/// The name of one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Meta {
    /// A database that has one is private.
    AccessKey,
    /// A hash of the key that the settings last gave, so that an unchanged setting brings no old key back.
    ConfiguredKey,
    /// The private key with which Web Push messages are signed.
    PushKey,
    /// Where players find the server.
    Url,
    /// The database into which this one was copied, until a server next starts on this one.
    CopiedTo,
    /// Registered names still lack their `cased_shape`.
    ShapesMissing,
}

impl Store {
    /// The text, if there is one.
    pub async fn meta(&self, name: Meta) -> Result<Option<String>> {
        let sql = "SELECT text FROM meta WHERE name = $1";
        read!(self, |pool| sqlx::query_scalar(sql).bind(<&str>::from(name)).fetch_optional(pool))
    }

    /// The text, which becomes `candidate` if there was none.
    pub async fn meta_or(&self, name: Meta, candidate: &str) -> Result<String> {
        let sql = "INSERT INTO meta (name, text) VALUES ($1, $2)
                   ON CONFLICT (name) DO UPDATE SET text = meta.text RETURNING text";
        let mut tx = self.shared.writer.begin().await?;
        let text = on_writer!(tx, |connection| sqlx::query_scalar(sql)
            .bind(<&str>::from(name))
            .bind(candidate)
            .fetch_one(connection))?;
        if name == Meta::AccessKey && text == candidate {
            Invalidation::AccessKey.post(&mut tx).await?;
        }
        tx.commit().await.map(|()| text)
    }

    /// Sets or removes texts, all or none.
    pub async fn set_meta(&self, texts: &[(Meta, Option<&str>)]) -> Result<()> {
        self.set_meta_with(texts, &[]).await
    }

    /// The same, storing `with` too.
    pub async fn set_meta_with(&self, texts: &[(Meta, Option<&str>)], with: &[Effect]) -> Result<()> {
        let mut tx = self.shared.writer.begin().await?;
        for (name, text) in texts {
            let sql = match text {
                Some(_) => {
                    "INSERT INTO meta (name, text) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET text = $2"
                }
                None => "DELETE FROM meta WHERE name = $1",
            };
            let changed = execute!(tx, query(sql).bind(<&str>::from(name)).bind(text))?;
            if *name == Meta::AccessKey && changed > 0 {
                Invalidation::AccessKey.post(&mut tx).await?;
            }
        }
        self.commit_with(tx, with).await
    }
}
