//! What is known of whoever sends a request: their address, their browser, and the name that a proxy gives them.

use std::convert::Infallible;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::str::FromStr;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{Extensions, HeaderMap, HeaderName, header};
use axum::{Extension, Router};

/// The header in which the operator's proxy names the person who has signed in.
#[derive(Clone)]
pub struct UserHeader(HeaderName);

impl FromStr for UserHeader {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        name.parse().map(Self).or(Err("expected the name of a header, such as X-Forwarded-Email"))
    }
}

pub fn with_user_header(routes: Router, header: Option<UserHeader>) -> Router {
    match header {
        Some(header) => routes.layer(Extension(header)),
        None => routes,
    }
}

/// The other end of the connection.
#[derive(Clone, Copy)]
pub(super) struct Peer(pub(super) IpAddr);

pub(super) struct Caller {
    /// It tells most browsers apart. Nothing secret depends on it.
    pub(super) browser: u64,
    pub(super) user: Option<String>,
}

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(
        Parts { headers, extensions, .. }: &mut Parts,
        _: &S,
    ) -> Result<Self, Infallible> {
        let names =
            Vec::from_iter(extensions.get().into_iter().flat_map(|UserHeader(name)| headers.get_all(name)));
        // Of two names, one is the caller's own claim, and nothing tells which.
        let user = match names[..] {
            [name] if !name.is_empty() => Some(String::from_utf8_lossy(name.as_bytes()).into_owned()),
            _ => None,
        };
        let mut browser = DefaultHasher::new();
        (address(headers, extensions), headers.get(header::USER_AGENT), &user).hash(&mut browser);
        Ok(Self { browser: browser.finish(), user })
    }
}

/// A peer on a private network is taken for a proxy, which adds its own peer to the end of `X-Forwarded-For`.
pub(super) fn address(headers: &HeaderMap, extensions: &Extensions) -> IpAddr {
    let peer = extensions.get().map_or(Ipv4Addr::LOCALHOST.into(), |Peer(peer)| peer.to_canonical());
    let is_private = match peer {
        IpAddr::V4(peer) => peer.is_loopback() || peer.is_private(),
        IpAddr::V6(peer) => peer.is_loopback() || peer.is_unique_local(),
    };
    let forwarded = || {
        headers
            .get_all("x-forwarded-for")
            .iter()
            .next_back()?
            .to_str()
            .ok()?
            .rsplit(',')
            .next()?
            .trim()
            .parse()
            .ok()
    };
    match is_private.then(forwarded).flatten().unwrap_or(peer).to_canonical() {
        // One subscriber has all the addresses that share their first 64 bits.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address @ IpAddr::V4(_) => address,
    }
}
