//! Reads the URL of a database. No message repeats the URL, as it may hold a password.

use std::error::Error;
use std::net::IpAddr;
use std::time::Duration;

use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;
use rustls::{ClientConfig, RootCertStore};
use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres_rustls::MakeRustlsConnect;
use url::form_urlencoded;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

/// They hold whatever the database's own defaults are.
const SETTINGS: [&str; 6] = [
    "search_path=askpanel",
    // An answer is on disk before it is acknowledged.
    "synchronous_commit=on",
    // Under this level, a writer that has waited for a row sees its new state.
    r"default_transaction_isolation=read\ committed",
    // Every query has an index. A plan that was made while a table was small must not scan it once it is large.
    "enable_seqscan=off",
    "jit=off",
    // A replica that freezes must not keep its locks.
    "idle_in_transaction_session_timeout=15s",
];

/// All that it takes to connect.
#[derive(Clone)]
pub(super) struct Target {
    pub(super) config: Config,
    pub(super) tls: MakeRustlsConnect,
}

impl Target {
    /// Beyond this machine it insists on TLS, unless the URL has another `sslmode`. A certificate is always checked.
    pub(super) fn read(url: &str) -> Result<Self, Box<dyn Error>> {
        let (address, query) = url.split_once('?').unwrap_or((url, ""));
        let (mut mode, mut roots, mut others) = (None, None, Vec::new());
        // The driver knows neither `sslrootcert` nor the modes that verify.
        for pair in query.split('&') {
            match form_urlencoded::parse(pair.as_bytes()).next() {
                Some((name, value)) if name == "sslmode" => mode = Some(ssl_mode(&value)?),
                Some((name, value)) if name == "sslrootcert" => {
                    roots = Some(value).filter(|file| file != "system")
                }
                Some(_) => others.push(pair),
                None => {}
            }
        }
        let expected = "expected postgres://USER:PASSWORD@HOST:PORT/DATABASE, with signs in the password percent-encoded";
        // A password with a question mark puts its rest into the query, which an error must then not quote.
        address
            .parse::<Config>()
            .ok()
            .filter(|_| !query.contains('@'))
            .ok_or(format!("its URL is not valid; {expected}"))?;
        let mut config: Config = format!("{address}?{}", others.join("&")).parse()?;
        let is_here = roots.is_none()
            && config.get_hostaddrs().is_empty()
            && config.get_hosts().iter().all(is_this_machine);
        config.ssl_mode(mode.unwrap_or(if is_here { SslMode::Disable } else { SslMode::Require }));
        config.options(format!("-c {} {}", SETTINGS.join(" -c "), config.get_options().unwrap_or_default()));
        config.application_name(config.get_application_name().unwrap_or("askpanel").to_owned());
        config.connect_timeout(config.get_connect_timeout().copied().unwrap_or(CONNECT_TIMEOUT));
        Ok(Self { config, tls: tls(roots.as_deref())? })
    }
}

fn ssl_mode(word: &str) -> Result<SslMode, &'static str> {
    match word {
        "disable" => Ok(SslMode::Disable),
        "prefer" => Ok(SslMode::Prefer),
        "require" | "verify-ca" | "verify-full" => Ok(SslMode::Require),
        _ => Err("its sslmode is not valid; expected disable, prefer, require or verify-full"),
    }
}

fn is_this_machine(host: &Host) -> bool {
    match host {
        Host::Tcp(name) => {
            name == "localhost" || name.parse().is_ok_and(|address: IpAddr| address.is_loopback())
        }
        #[cfg(unix)]
        Host::Unix(_) => true,
    }
}

/// Trusts the certificates in a file, or without one the authorities that browsers trust.
fn tls(file: Option<&str>) -> Result<MakeRustlsConnect, Box<dyn Error>> {
    let mut roots = RootCertStore::empty();
    match file {
        Some(file) => {
            let unreadable =
                |error| format!("could not read the certificates in sslrootcert, {file}: {error}");
            for certificate in CertificateDer::pem_file_iter(file).map_err(unreadable)? {
                roots.add(certificate.map_err(unreadable)?)?;
            }
        }
        None => roots.extend(webpki_roots::TLS_SERVER_ROOTS.iter().cloned()),
    }
    let config =
        ClientConfig::builder_with_provider(crate::client::crypto()).with_safe_default_protocol_versions()?;
    Ok(MakeRustlsConnect::new(config.with_root_certificates(roots).with_no_client_auth()))
}

/// Says why a call failed. It leaves out the details that Postgres adds, which can quote a row.
pub(super) fn describe(error: &(dyn Error + 'static)) -> String {
    let causes = Vec::from_iter(std::iter::successors(Some(error), |error| (*error).source()));
    if let Some(refusal) =
        causes.iter().find_map(|cause| cause.downcast_ref::<tokio_postgres::error::DbError>())
    {
        return refusal.message().to_owned();
    }
    let cause = causes.last().map(ToString::to_string).unwrap_or_default();
    if causes.iter().any(|cause| cause.to_string().contains("TLS")) {
        let advice = "name its authority's certificate with sslrootcert=FILE in the URL, or on a private network add sslmode=disable";
        return format!("{cause}; {advice}");
    }
    cause
}
