//! A Postgres URL, read as libpq reads it, except that TLS to another host is verified unless the URL says not.

use std::net::IpAddr;

use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use url::Url;

use crate::error::OpenError;

const PARAMETERS: [&str; 12] = [
    "sslmode",
    "sslrootcert",
    "sslcert",
    "sslkey",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
];

pub(crate) fn options(url: &str) -> Result<PgConnectOptions, OpenError> {
    let mut url = Url::parse(url).map_err(OpenError::bad_url)?;
    let mut parameters: Vec<(String, String)> = url.query_pairs().into_owned().collect();
    let wants_tls = parameters.iter().any(|(name, value)| name == "ssl" && value == "true");
    // Hexhall has timeouts and heartbeats of its own.
    let is_handled = |name: &str, value: &str| {
        (name, value) == ("ssl", "true") || name == "connect_timeout" || name.starts_with("keepalives")
    };
    parameters.retain(|(name, value)| !is_handled(name, value));
    if let Some((name, _)) = parameters.iter().find(|(name, _)| !PARAMETERS.contains(&name.as_str())) {
        let known = PARAMETERS.join(", ");
        return Err(OpenError::bad_url(format!("`{}` is none of {known}", name.escape_debug())));
    }
    url.query_pairs_mut().clear().extend_pairs(&parameters);
    let given = |name: &str| {
        let in_url = parameters.iter().rfind(|(other, _)| other == name).map(|(_, value)| value.clone());
        in_url
            .or_else(|| std::env::var(format!("PG{}", name.to_uppercase())).ok())
            .filter(|text| !text.is_empty())
    };
    let options = PgConnectOptions::from_url(&url).map_err(OpenError::bad_url)?;
    let is_local =
        options.get_socket().is_some() || is_local(&given("hostaddr").unwrap_or(options.get_host().into()));
    let mode = match given("sslmode").map(|mode| mode.parse()) {
        Some(Err(_)) => {
            return Err(OpenError::bad_url("PGSSLMODE is not disable, prefer, require or verify-full"));
        }
        // sqlx trusts the public authorities besides `sslrootcert`, and they sign for anyone's own name.
        Some(Ok(PgSslMode::VerifyCa)) => {
            return Err(OpenError::bad_url("use sslmode=verify-full, not verify-ca"));
        }
        Some(Ok(PgSslMode::Require)) if given("sslrootcert").is_some() => PgSslMode::VerifyFull,
        Some(Ok(mode)) => mode,
        None if !is_local => PgSslMode::VerifyFull,
        None if wants_tls => PgSslMode::Require,
        None => PgSslMode::Prefer,
    };
    // PgBouncer refuses `extra_float_digits`, and floats travel in binary.
    Ok(options
        .ssl_mode(mode)
        .extra_float_digits(None)
        .application_name("hexhall")
        .disable_statement_logging())
}

fn is_local(host: &str) -> bool {
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host.starts_with('/')
        || host.eq_ignore_ascii_case("localhost")
        || address.is_ok_and(|ip| ip.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tls_to_another_host_is_verified_unless_the_url_says_otherwise() {
        for (rest, mode) in [
            ("db.example/games", "VerifyFull"),
            ("db.example/games?ssl=true&connect_timeout=5", "VerifyFull"),
            ("localhost/games?host=db.example", "VerifyFull"),
            ("db.example/games?sslmode=require&sslrootcert=ca.pem", "VerifyFull"),
            ("db.example/games?sslmode=require", "Require"),
            ("db.example/games?sslmode=disable", "Disable"),
            ("127.0.0.1/games?ssl=true", "Require"),
            ("[::1]/games", "Prefer"),
            ("%2Frun%2Fpostgresql/games", "Prefer"),
        ] {
            let options = options(&format!("postgres://ann@{rest}")).unwrap();
            assert_eq!(format!("{:?}", options.get_ssl_mode()), mode, "{rest}");
        }
    }

    #[test]
    fn a_parameter_that_would_be_ignored_is_refused_without_its_value() {
        for (query, said) in [
            ("sslpassword=s3cret", "`sslpassword`"),
            ("ssl=s3cret", "`ssl`"),
            ("sslmod=require", "`sslmod`"),
            ("sslmode=verify-ca", "verify-full"),
        ] {
            let error = options(&format!("postgres://ann@localhost/games?{query}")).unwrap_err().to_string();
            assert!(error.contains(said) && !error.contains("s3cret"), "{error}");
        }
    }
}
