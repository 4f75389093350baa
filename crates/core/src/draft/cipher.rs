//! Drafts as a browser's storage holds them.
//!
//! That storage belongs to an origin, which the next program on a loopback port has too, as has every page from a
//! file. So a draft is encrypted, with a key that takes the round's token and its request to make.
//!
//! Format 2 is `{v: 2, savedAt, sealed}`. `sealed` is the base64 of a 12-byte nonce and then a draft of format 1 under
//! ChaCha20-Poly1305. The key is the SHA-256 of the scope, a zero byte, and the request's JSON.

use std::cell::OnceCell;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use chacha20poly1305::aead::Aead;
use chacha20poly1305::{ChaCha20Poly1305, KeyInit};
use sha2::{Digest, Sha256};

use crate::{AskSet, draft, json};

const FORMAT_VERSION: u8 = 2;

/// Encrypts and decrypts for one round.
pub struct DraftCipher {
    scope: String,
    set: Arc<AskSet>,
    /// Hashing a large request would hold up its first frame.
    cipher: OnceCell<ChaCha20Poly1305>,
}

impl DraftCipher {
    /// `scope` is that of the draft's [key](draft::key).
    pub fn new(scope: &str, set: Arc<AskSet>) -> Self {
        Self { scope: scope.to_owned(), set, cipher: OnceCell::new() }
    }

    fn cipher(&self) -> &ChaCha20Poly1305 {
        self.cipher.get_or_init(|| {
            let secret = Sha256::new().chain_update(&self.scope).chain_update([0]);
            ChaCha20Poly1305::new(&secret.chain_update(draft::identity(&self.set)).finalize())
        })
    }

    /// The nonce must be random.
    pub fn encrypt(&self, text: &str, nonce: [u8; 12], now_ms: f64) -> String {
        let sealed = self.cipher().encrypt(&nonce.into(), text.as_bytes()).unwrap_or_default();
        let sealed = BASE64_STANDARD.encode([&nonce[..], &sealed].concat());
        format!(r#"{{"v":{FORMAT_VERSION},"savedAt":{},"sealed":"{sealed}"}}"#, now_ms as u64)
    }

    /// `None` unless this round has sealed it.
    pub fn decrypt(&self, stored: &str) -> Option<String> {
        let stored = json::parse(stored).ok().filter(|stored| stored["v"] == FORMAT_VERSION)?;
        let bytes = BASE64_STANDARD.decode(stored["sealed"].as_str()?).ok()?;
        let (nonce, sealed) = bytes.split_first_chunk::<12>()?;
        String::from_utf8(self.cipher().decrypt(nonce.into(), sealed).ok()?).ok()
    }
}
