//! Making secrets, and the hashes under which they are stored.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

/// The SHA-256 hash of a secret. The hash of a round's token is that round's key in the store.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SecretHash(pub [u8; 32]);

impl<Token: AsRef<str> + ?Sized> From<&Token> for SecretHash {
    fn from(token: &Token) -> Self {
        Self(Sha256::digest(token.as_ref()).into())
    }
}

impl SecretHash {
    /// Returns the id by which the inbox names a round. An id alone gives no access.
    pub fn id(self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(self.0)
    }

    /// Parses an id. An invalid one gives a hash that no round has.
    pub fn from_id(id: &str) -> Self {
        Self(
            BASE64_URL_SAFE_NO_PAD
                .decode(id)
                .ok()
                .and_then(|bytes| bytes.try_into().ok())
                .unwrap_or_default(),
        )
    }
}

/// Returns 192 random bits, in a form that is safe in a URL.
pub fn new_secret() -> std::io::Result<String> {
    let mut secret = [0; 24];
    getrandom::fill(&mut secret).map_err(|error| std::io::Error::other(error.to_string()))?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(secret))
}
