//! The two roles in a round, and the secrets that prove them.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

use crate::store::SecretHash;

/// The role of a caller, which depends on the secret that it has.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Has the token: may wait for the result and cancel, and relay the answers to a question.
    Asker,
    /// Has an answer key: may see the round and answer it, and nothing else.
    Person,
}

/// A round, and the role in which a caller uses it.
#[derive(Clone, Copy)]
pub struct Credential {
    pub key: SecretHash,
    pub role: Role,
}

impl Credential {
    pub fn from_token(token: &str) -> Self {
        Self { key: token.into(), role: Role::Asker }
    }
}

/// Derives the answer key that an asker may pass on. The token cannot be recovered from it.
pub fn answer_key_from(token: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(&Sha256::digest(format!("answer key of {token}"))[..24])
}
