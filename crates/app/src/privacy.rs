//! Whether a server is private. That is kept in its database, so that a backup is as private as the server was.

use hexhall_lobby::{Error, refuse};
use hexhall_protocol::ErrorCode;
use hexhall_store::{Effect, Meta, Store};
use sha2::{Digest, Sha256};

use crate::config::Config;
use crate::secrets::new_secret;

/// Stores what the settings say, if they say anything, and gives the access key.
pub(crate) async fn apply_settings(
    store: &Store,
    config: &Config,
) -> Result<Option<String>, hexhall_store::Error> {
    let configured = config.access_key.as_ref().map(|key| hex::encode(Sha256::digest(key)));
    let is_changed = store.meta(Meta::ConfiguredKey).await? != configured;
    let configured = (Meta::ConfiguredKey, configured.as_deref());
    match (config.access_key.as_deref(), config.private) {
        (Some(key), _) if is_changed => store.set_meta(&[(Meta::AccessKey, Some(key)), configured]).await?,
        (Some(_), _) => {}
        (None, Some(false)) => store.set_meta(&[(Meta::AccessKey, None), configured]).await?,
        (None, _) => store.set_meta(&[configured]).await?,
    }
    if config.private == Some(true) {
        store.meta_or(Meta::AccessKey, &new_secret::<12>()).await?;
    }
    let key = store.meta(Meta::AccessKey).await?;
    if config.access_key.is_some() && key != config.access_key {
        tracing::warn!(
            "the key in `access_key` has been replaced since, and stays so; `hexhall invite` shows the new one"
        );
    }
    Ok(key)
}

/// The link that lets a friend in.
pub async fn invite_link(store: &Store) -> Result<String, Error> {
    let Some(url) = store.meta(Meta::Url).await? else {
        return refuse(ErrorCode::NotFound, "no server has started on this database yet");
    };
    let key = store.meta(Meta::AccessKey).await?;
    let fragment = key.map(|key| format!("#key={}", percent_encoding::utf8_percent_encode(&key, NOT_PLAIN)));
    Ok(format!("{url}/{}", fragment.unwrap_or_default()))
}

const NOT_PLAIN: &percent_encoding::AsciiSet = &percent_encoding::NON_ALPHANUMERIC.remove(b'-').remove(b'_');

/// Gives a private server a new key. Running servers follow within a second, and players who are in stay in.
pub(crate) async fn replace_key(store: &Store, with: &[Effect]) -> Result<(), Error> {
    if store.meta(Meta::AccessKey).await?.is_none() {
        return refuse(
            ErrorCode::BadRequest,
            "this server is public, and has no key; set `private = true` first",
        );
    }
    Ok(store.set_meta_with(&[(Meta::AccessKey, Some(&new_secret::<12>()))], with).await?)
}
