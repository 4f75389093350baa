//! A request in the fragment of a link: `#v=1&request=…`, or `z=…` for the same deflated.

use askpanel_core::limits::MAX_REQUEST_BYTES;
use askpanel_core::{Report, json};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use miniz_oxide::inflate::{self, TINFLStatus};

use crate::{Dialect, Envelope};

const BASE64URL: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The fragment, without `#`, that carries this request text.
pub fn write_link(request: &str) -> String {
    format!("v=1&z={}", BASE64URL.encode(miniz_oxide::deflate::compress_to_vec(request.as_bytes(), 9)))
}

/// Reads a fragment. One that carries no request, such as a plain anchor, gives `None`.
///
/// The caller must still check that `submit_url` is on the page's own origin.
pub fn read_link(fragment: &str) -> Result<Option<Envelope>, Report> {
    let fields: Vec<_> = form_urlencoded::parse(fragment.trim_start_matches('#').as_bytes()).collect();
    let field = |name: &str| fields.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_ref());
    let (version, plain, deflated) = (field("v"), field("request"), field("z"));
    let bytes = match (version, plain, deflated) {
        (None, None, None) => return Ok(None),
        (Some("1"), Some(plain), _) => BASE64URL.decode(plain).map_err(|_| damaged())?,
        (Some("1"), _, Some(deflated)) => expand(&BASE64URL.decode(deflated).map_err(|_| damaged())?)?,
        (Some("1"), ..) => return Err(damaged()),
        _ => return Err(Report::error("", "the link must have v=1; a later version needs a newer askpanel")),
    };
    Ok(Some(Envelope {
        request: json::decode_utf8(&bytes)?.into(),
        dialect: field("dialect").map(Dialect::named).transpose()?,
        token: field("token").map(str::to_owned),
        submit_url: field("submit").map(str::to_owned),
        ..Envelope::default()
    }))
}

/// "Deflate" means a raw stream to some libraries and a zlib stream to others, so both are read.
fn expand(bytes: &[u8]) -> Result<Vec<u8>, Report> {
    let too_large = |error: &inflate::DecompressError| error.status == TINFLStatus::HasMoreOutput;
    match inflate::decompress_to_vec_zlib_with_limit(bytes, MAX_REQUEST_BYTES) {
        Err(error) if !too_large(&error) => inflate::decompress_to_vec_with_limit(bytes, MAX_REQUEST_BYTES),
        zlib => zlib,
    }
    .map_err(|error| if too_large(&error) { json::too_large() } else { damaged() })
}

fn damaged() -> Report {
    Report::error("", "the link is damaged or cut short; copy all of it, or ask for a new one")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_links_of_format_1() {
        // {"é":1} as it is, as raw deflate, and as zlib.
        for request in
            ["request=eyLDqSI6MX0", "request=eyLDqSI6MX0%3D", "z=q1Y6vFLJyrAWAA", "z=eJyrVjq8UsnKsBYADsIDFA"]
        {
            let link = read_link(&format!("#v=1&{request}&token=a%26b&submit=%2Fanswers")).unwrap().unwrap();
            assert_eq!(link.request, r#"{"é":1}"#);
            assert_eq!((link.token.unwrap(), link.submit_url.unwrap()), ("a&b".into(), "/answers".into()));
        }
        assert_eq!(read_link(&write_link("[1]")).unwrap().unwrap().request, "[1]");
        assert_eq!(read_link("#top"), Ok(None));
    }

    #[test]
    fn says_what_is_wrong_with_a_link() {
        let error = |fragment: &str| read_link(fragment).unwrap_err().to_string();
        assert!(error("v=1&z=q1Y6vF").contains("cut short"));
        assert!(error("v=1&request=*").contains("cut short"));
        assert!(error("v=2&request=e30").contains("newer askpanel"));
        let bomb = miniz_oxide::deflate::compress_to_vec(&vec![b' '; MAX_REQUEST_BYTES + 1], 1);
        assert!(error(&format!("v=1&z={}", BASE64URL.encode(bomb))).contains("limit of 16 MiB"));
    }
}
