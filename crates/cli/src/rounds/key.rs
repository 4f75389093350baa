use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

/// The hash of a secret, from which that cannot be had. A round is stored under its token's.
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

/// Which of a round's two secrets somebody has.
#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    /// Has the token: may wait for the result and cancel, and relay the answers to a question.
    Asker,
    /// Has an answer key: may see the round and answer it, and nothing else.
    Person,
}

/// A round, and in whose name it is used.
#[derive(Clone, Copy)]
pub struct Pass {
    pub key: Key,
    pub holder: Holder,
}

impl Pass {
    pub fn of_asker(token: &str) -> Self {
        Self { key: token.into(), holder: Holder::Asker }
    }
}

/// The answer key that an asker may hand on. It does not give the token away.
pub fn answer_key_from(token: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(&Sha256::digest(format!("answer key of {token}"))[..24])
}

/// 192 random bits.
pub fn new_secret() -> std::io::Result<String> {
    let mut secret = [0; 24];
    getrandom::fill(&mut secret).map_err(|error| std::io::Error::other(error.to_string()))?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(secret))
}
