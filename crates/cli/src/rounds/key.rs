use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

/// Names a round in the store: the hash of its token, from which the token cannot be had.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(pub(super) [u8; 32]);

impl<Token: AsRef<str> + ?Sized> From<&Token> for Key {
    fn from(token: &Token) -> Self {
        Self(Sha256::digest(token.as_ref()).into())
    }
}

impl Key {
    /// How the inbox names a round. By itself it opens nothing.
    pub fn id(self) -> String {
        BASE64_URL_SAFE_NO_PAD.encode(self.0)
    }

    /// For a text that is no id, a key that no round has.
    pub fn of_id(id: &str) -> Self {
        Self(
            BASE64_URL_SAFE_NO_PAD
                .decode(id)
                .ok()
                .and_then(|bytes| bytes.try_into().ok())
                .unwrap_or_default(),
        )
    }
}

/// 192 random bits.
pub fn new_secret() -> std::io::Result<String> {
    let mut secret = [0; 24];
    getrandom::fill(&mut secret).map_err(|error| std::io::Error::other(error.to_string()))?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(secret))
}
