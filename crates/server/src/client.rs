//! The HTTP client for other servers, and the ciphers of every outgoing connection.

use std::sync::Arc;
use std::time::Duration;

use rustls::crypto::CryptoProvider;
use ureq::Agent;
use ureq::tls::TlsConfig;

#[allow(
    deprecated,
    reason = "ring lacks post-quantum ciphers, but is far smaller than aws-lc and quicker to build"
)]
pub(crate) fn crypto() -> Arc<CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}

/// A response with any status counts as a response, and only the lack of one is an error.
pub(crate) fn agent(timeout: Duration) -> Agent {
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(crypto()).build();
    let config = Agent::config_builder().tls_config(tls).timeout_global(Some(timeout));
    config
        .http_status_as_error(false)
        .max_idle_connections(16)
        .max_idle_connections_per_host(16)
        .build()
        .new_agent()
}
