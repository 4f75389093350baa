//! The HTTP client for other servers.

use std::time::Duration;

use ureq::Agent;
use ureq::tls::TlsConfig;

/// A response with any status counts as a response, and only the lack of one is an error.
pub(crate) fn agent(timeout: Duration) -> Agent {
    #[allow(
        deprecated,
        reason = "ring lacks post-quantum ciphers, but is far smaller than aws-lc and quicker to build"
    )]
    let provider = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider.into()).build();
    let config = Agent::config_builder().tls_config(tls).timeout_global(Some(timeout));
    config.http_status_as_error(false).build().new_agent()
}
