//! The engines and libraries that a served page fetches.

/// A hash of all assets. It is part of their URLs, so that browsers can cache them for good.
const ASSETS_HASH: &str = include_str!(built!("served/hash"));

/// The name of each in a URL, its slot in a one-file page, and its content as gzip.
static GZIPPED: [(&str, &str, &[u8]); 4] = [
    ("engine.wasm", "wasm", include_bytes!(built!("served/engine.wasm.gz"))),
    ("lazy.js", "lazy", include_bytes!(built!("served/lazy.js.gz"))),
    ("engine.js", "js", include_bytes!(built!("served/engine.js.gz"))),
    ("diagrams.js", "diagrams", include_bytes!(built!("served/diagrams.js.gz"))),
];

/// The content of each asset as gzip, by the name of its slot in a one-file page.
pub(crate) fn by_slot() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    GZIPPED.iter().map(|(_, slot, gzipped)| (*slot, *gzipped))
}

/// A file that a served page fetches.
pub struct Asset {
    /// The value for the `Content-Type` header.
    pub media_type: &'static str,
    /// The content, compressed with gzip.
    pub gzipped: &'static [u8],
    /// The same with brotli, for the files that every page fetches. Browsers take that only over HTTPS or from loopback.
    pub brotli: Option<&'static [u8]>,
}

impl Asset {
    /// Looks up an asset by the hash and the name in its URL. Another build's hash finds nothing, because
    /// this engine would not fit that build's page.
    pub fn find(hash: &str, name: &str) -> Option<Self> {
        let (_, _, gzipped) = GZIPPED.iter().find(|(known, ..)| *known == name)?;
        let media_type = if name.ends_with(".wasm") { "application/wasm" } else { "text/javascript" };
        let brotli: Option<&[u8]> = match name {
            "engine.wasm" => Some(include_bytes!(built!("served/engine.wasm.br"))),
            "lazy.js" => Some(include_bytes!(built!("served/lazy.js.br"))),
            _ => None,
        };
        (hash == ASSETS_HASH).then_some(Self { media_type, gzipped, brotli })
    }
}
