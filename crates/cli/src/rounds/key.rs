use sha2::{Digest, Sha256};

/// Names a round in the store: the hash of its token, from which the token cannot be had.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(pub(super) [u8; 32]);

impl<Token: AsRef<str> + ?Sized> From<&Token> for Key {
    fn from(token: &Token) -> Self {
        Self(Sha256::digest(token.as_ref()).into())
    }
}
