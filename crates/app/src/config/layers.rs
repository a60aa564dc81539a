//! Lays the file, the variables and the flags over the defaults.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use toml::{Table, Value};

use super::Config;

const DEFAULTS: &str = include_str!("../../../../config/hexhall.toml");
const LARGEST_FILE: u64 = 1 << 20;
const PREFIX: &str = "HEXHALL_";
/// These look like misspelt settings, but scripts use them for the binary and for its file.
const NOT_SETTINGS: [&str; 2] = ["bin", "config"];

/// Names the setting at fault, where it was set, and what is wrong.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ConfigError(String);

struct Layers {
    values: Table,
    sources: HashMap<String, String>,
}

impl Config {
    /// The defaults, overridden by the file, then by `HEXHALL_*` among `variables`, then by `flags`,
    /// which are settings' names with their values as text.
    pub fn load(
        file: Option<&Path>,
        variables: impl IntoIterator<Item = (String, String)>,
        flags: &[(&str, &str)],
    ) -> Result<Self, ConfigError> {
        let mut layers =
            Layers { values: parse(DEFAULTS, "the defaults", &Table::new())?, sources: HashMap::new() };
        // It has a type but no default: unset, it leaves the matter to the database.
        layers.values.insert("private".into(), true.into());
        let mut wants_key = false;
        if let Some(file) = file {
            let source = file.display().to_string();
            for (key, value) in parse(&read(file)?, &source, &layers.values)? {
                layers.set(&key, &source, |_| Ok(value))?;
            }
        }
        for (name, text) in variables {
            let Some(key) = name.strip_prefix(PREFIX).map(str::to_ascii_lowercase) else { continue };
            // Other programs set such variables too, so only what is nearly a setting is taken for a typo.
            let is_ours = !NOT_SETTINGS.contains(&key.as_str())
                && !is_service_variable(&key, &text)
                && layers.nearest(&key).is_some();
            // As from an unset shell variable. The server was meant to be private.
            wants_key |= key == "access_key" && text.trim().is_empty();
            if is_ours && !text.trim().is_empty() {
                layers.set(&key, &name, |default| typed(default, text.trim()))?;
            }
        }
        for (key, text) in flags {
            layers.set(key, &format!("--{}", key.replace('_', "-")), |default| typed(default, text))?;
        }
        if !wants_key && !layers.sources.contains_key("private") {
            layers.values.remove("private");
        }
        serde_path_to_error::deserialize(layers.values).map_err(|error| {
            let path = error.path().to_string();
            let key = path.split(['[', '.']).next().unwrap_or_default();
            let source = layers.sources.get(key).map_or("the defaults", String::as_str);
            ConfigError(format!(
                "`{key}` (from {source}): {}",
                error.inner().message().replace("nonzero u32", "whole number from 1")
            ))
        })
    }
}

impl Layers {
    fn set(
        &mut self,
        key: &str,
        source: &str,
        value: impl FnOnce(&Value) -> Result<Value, &'static str>,
    ) -> Result<(), ConfigError> {
        let Some(place) = self.values.get_mut(key) else {
            let hint = self
                .nearest(&key.to_ascii_lowercase())
                .map(|known| format!("; did you mean `{known}`?"))
                .unwrap_or_default();
            return Err(ConfigError(format!(
                "`{}` (from {source}) is not a setting{hint}",
                key.escape_debug()
            )));
        };
        let wrong = |why: &str| ConfigError(format!("`{key}` (from {source}): {why}"));
        let value = value(place).map_err(wrong)?;
        // Checked here, as serde would quote the value, which may be a secret.
        if !value.same_type(place) {
            return Err(wrong(expected(place)));
        }
        if value.as_str().is_some_and(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
            return Err(wrong("it is not UTF-8"));
        }
        *place = value;
        self.sources.insert(key.into(), source.into());
        Ok(())
    }

    fn nearest(&self, key: &str) -> Option<&String> {
        let distance = |known: &String| strsim::damerau_levenshtein(known, key);
        let is_near = |known: &&String| {
            distance(known) <= (known.len() / 4).min(3) || key.starts_with(&format!("{known}_"))
        };
        self.values.keys().filter(is_near).min_by_key(|known| distance(known))
    }
}

/// Kubernetes and Docker's links set these for a service called, say, `hexhall-nats`.
fn is_service_variable(key: &str, text: &str) -> bool {
    key.ends_with("_service_host")
        || key.contains("_service_port")
        || key.contains("_port_")
        || (key.ends_with("_port") && text.contains("://"))
}

fn expected(default: &Value) -> &'static str {
    match default {
        Value::Integer(_) => "expected a whole number",
        Value::Boolean(_) => "expected true or false",
        Value::Array(_) => "expected a list, as in [\"a\", \"b\"]",
        _ => "expected text in quotes",
    }
}

/// Reads text as the same kind of value as the default.
fn typed(default: &Value, text: &str) -> Result<Value, &'static str> {
    let value = match (default, text.to_ascii_lowercase().as_str()) {
        (Value::Integer(_), _) => text.parse().ok().map(Value::Integer),
        (Value::Boolean(_), "true" | "1" | "yes" | "on") => Some(true.into()),
        (Value::Boolean(_), "false" | "0" | "no" | "off") => Some(false.into()),
        (Value::Boolean(_), _) => None,
        (Value::Array(_), _) => {
            Some(text.split(',').map(str::trim).filter(|item| !item.is_empty()).collect::<Vec<_>>().into())
        }
        _ => Some(text.into()),
    };
    value.ok_or(expected(default))
}

/// A byte order mark says which encoding an editor used.
fn read(file: &Path) -> Result<String, ConfigError> {
    let mut bytes = Vec::new();
    let read = File::open(file).and_then(|opened| opened.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    if read.map_err(|error| ConfigError(format!("cannot read {}: {error}", file.display())))? as u64
        > LARGEST_FILE
    {
        return Err(ConfigError(format!("{} is over 1 MiB, which no file of settings is", file.display())));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
}

fn parse(text: &str, source: &str, known: &Table) -> Result<Table, ConfigError> {
    text.parse().map_err(|error: toml::de::Error| {
        let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
        let number = before.matches('\n').count();
        // Only the key is quoted, as the rest of the line may be a secret.
        let key = text
            .lines()
            .nth(number)
            .and_then(|line| line.split(['=', ':']).next())
            .unwrap_or_default()
            .trim();
        // TOML can only guess what kind of value `private = yes` was meant to be.
        let is_about_the_value = before.rsplit('\n').next().is_some_and(|line| line.contains('='));
        let default = known.get(key).filter(|_| is_about_the_value);
        let why = default.map_or(error.message(), |default| expected(default));
        ConfigError(format!("`{}` (line {} of {source}): {why}", key.escape_debug(), number + 1))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn load(file: &[u8], variables: &[(&str, &str)], flags: &[(&str, &str)]) -> Result<Config, ConfigError> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("my.toml");
        std::fs::write(&path, file).unwrap();
        Config::load(
            Some(&path),
            variables.iter().map(|(name, text)| (name.to_string(), text.to_string())),
            flags,
        )
    }

    #[test]
    fn flags_beat_variables_which_beat_the_file() {
        let file = b"name_length = 10\nchat_length = 10\nmoves_per_game = 10";
        let variables = [
            ("HEXHALL_CHAT_LENGTH", "20"),
            ("HEXHALL_MOVES_PER_GAME", "20"),
            ("HEXHALL_NAME_LENGTH", ""),
            ("HEXHALL_TRUSTED_PROXIES", "::1, 10.0.0.0/8"),
            ("HEXHALL_BIN", "/usr/bin/hexhall"),
            ("HEXHALL_SERVICE_HOST", "set by Kubernetes"),
            ("HEXHALL_NATS_PORT", "tcp://10.0.0.11:4222"),
            ("HEXHALL_NATS_PORT_4222_TCP_ADDR", "10.0.0.11"),
            ("HEXHALL_DATABASE_SERVICE_HOST", "10.0.0.12"),
            ("HEXHALL_DATABASE_SERVICE_PORT_SQL", "5432"),
        ];
        let config = load(file, &variables, &[("moves_per_game", "30")]).unwrap();
        assert_eq!((config.name_length, config.chat_length, config.moves_per_game), (10, 20, 30));
        assert_eq!((config.trusted_proxies.len(), config.bind.to_string()), (2, "127.0.0.1:8080".into()));
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let text = "\u{feff}# caf\u{e9}\r\nname_length = 10\r\n";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [text.as_bytes(), &utf16, b"# caf\xe9\rname_length = 10\r"] {
            assert_eq!(load(file, &[], &[]).unwrap().name_length, 10);
        }
    }

    #[test]
    fn privacy_is_unset_unless_said_and_an_empty_key_says_it() {
        let empty = ("HEXHALL_ACCESS_KEY", "");
        for (variables, private) in
            [(&[][..], None), (&[empty], Some(true)), (&[empty, ("HEXHALL_PRIVATE", "no")], Some(false))]
        {
            assert_eq!(load(DEFAULTS.as_bytes(), variables, &[]).unwrap().private, private);
        }
    }

    #[test]
    fn words_match_in_any_letter_case() {
        let config = load(b"log_format = \"JSON\"", &[("HEXHALL_LOG_LEVEL", "Debug")], &[]).unwrap();
        assert_eq!((config.log_format, config.log_level), (crate::LogFormat::Json, crate::LogLevel::Debug));
    }

    #[test]
    fn a_mistake_names_its_key_and_never_a_secret() {
        for (file, variable, said) in [
            ("acess_key = \"s3cret\"", ("", ""), "did you mean `access_key`?"),
            ("access_key = s3cret", ("", ""), "`access_key` (line 1 of"),
            ("access_key: s3cret", ("", ""), "`access_key` (line 1 of"),
            ("access_key = \"s3cret\u{e9}\"", ("", ""), "`access_key` (from"),
            ("private = \"s3cret\"", ("", ""), "expected true or false"),
            ("private = yes", ("", ""), "expected true or false"),
            ("name_length = ten", ("", ""), "expected a whole number"),
            (&"#".repeat(1 << 21), ("", ""), "over 1 MiB"),
            ("[limits]\nname_length = 9", ("", ""), "`limits` (from"),
            ("name_length = 0", ("", ""), "0 is not from 8 to 200"),
            ("games_per_minute = 0", ("", ""), "`games_per_minute`"),
            ("bind = \"8080\"", ("", ""), "not an address and port"),
            ("log_format = \"xml\"", ("", ""), "`log_format`"),
            ("allowed_origins = [\"club.example\"]", ("", ""), "`allowed_origins`"),
            ("", ("HEXHALL_ACCES_KEY", "s3cret"), "HEXHALL_ACCES_KEY) is not a setting"),
            ("", ("HEXHALL_DATABASE_URL", "s3cret"), "did you mean `database`?"),
            (
                "",
                ("HEXHALL_HEARTBEAT_SECONDS", "soon"),
                "HEXHALL_HEARTBEAT_SECONDS): expected a whole number",
            ),
            ("", ("HEXHALL_TRUSTED_PROXIES", "nginx"), "`trusted_proxies` (from HEXHALL_TRUSTED_PROXIES)"),
        ] {
            let error = load(file.as_bytes(), &[variable], &[]).err().expect(said).to_string();
            assert!(error.contains(said) && !error.contains("s3cret"), "{error}");
        }
    }
}
