//! An email address or a URI as a person types it, in the ASCII that its format demands.

use percent_encoding::{AsciiSet, utf8_percent_encode};

use crate::strings::{Message, Text};

/// The domain is encoded. The part before it has no ASCII form.
pub(super) fn email(typed: &str) -> Result<String, Message> {
    let Some((name, domain)) = typed.trim().rsplit_once('@') else { return Ok(typed.to_owned()) };
    match name.chars().find(|letter| !letter.is_ascii()) {
        Some(letter) => Err(Text::EmailLetter.with("letter", letter)),
        None => Ok(format!("{name}@{}", ascii_domain(domain)?)),
    }
}

/// Only what is outside ASCII changes, so a URI that is valid stays as it was typed.
pub(super) fn uri(typed: &str) -> Result<String, Message> {
    let typed = typed.trim();
    let (before, host, after) = around_host(typed).unwrap_or((typed, "", ""));
    let escaped = |part| utf8_percent_encode(part, &AsciiSet::EMPTY);
    Ok(format!("{}{}{}", escaped(before), ascii_domain(host)?, escaped(after)))
}

fn around_host(uri: &str) -> Option<(&str, &str, &str)> {
    let (scheme, rest) = uri.split_once(':')?;
    let authority = rest.strip_prefix("//")?.split(['/', '?', '#']).next()?;
    let user_length = authority.rfind('@').map_or(0, |at| at + 1);
    let host = authority[user_length..].split(':').next()?;
    let start = scheme.len() + "://".len() + user_length;
    Some((&uri[..start], host, &uri[start + host.len()..]))
}

fn ascii_domain(domain: &str) -> Result<String, Message> {
    if domain.is_ascii() {
        return Ok(domain.to_owned());
    }
    // A URL parser would stop at one of these, and take the part before it for the whole.
    let is_bare =
        !domain.contains(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric() && !".-_".contains(c));
    host_of(&format!("http://{domain}"))
        .filter(|_| is_bare)
        .ok_or_else(|| Text::DomainInvalid.with("domain", domain))
}

/// Whether a URL parser takes it. That is stricter about hosts and ports than the format is.
pub fn is_url(uri: &str) -> bool {
    host_of(uri).is_some()
}

/// In ASCII, and empty if there is none. `None` if the URL cannot be parsed.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn host_of(url: &str) -> Option<String> {
    Some(url::Url::parse(url).ok()?.host_str().unwrap_or_default().to_owned())
}

/// The browser has the tables.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn host_of(url: &str) -> Option<String> {
    use wasm_bindgen::prelude::*;
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = URL)]
        type ParsedUrl;
        #[wasm_bindgen(constructor, catch, js_class = "URL")]
        fn new(url: &str) -> Result<ParsedUrl, JsValue>;
        #[wasm_bindgen(method, getter, js_class = "URL")]
        fn hostname(this: &ParsedUrl) -> String;
    }
    Some(ParsedUrl::new(url).ok()?.hostname())
}
