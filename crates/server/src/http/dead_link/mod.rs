//! The page that a person gets from a link that shows no round. It says why, and what to do, in their language.

use std::collections::HashMap;
use std::sync::LazyLock;

use askpanel_core::round::Closure;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::api::ApiError;

const STYLE: &str = include_str!("page.css");

/// A heading and a sentence of advice for each reason, in each language.
type Texts = HashMap<String, HashMap<DeadLink, [String; 2]>>;
static TEXTS: LazyLock<Texts> =
    LazyLock::new(|| serde_json::from_str(include_str!("texts.json")).unwrap_or_default());

#[derive(Clone, Copy, Deserialize, PartialEq, Eq, Hash)]
#[serde(rename_all = "camelCase")]
pub(super) enum DeadLink {
    Unknown,
    Expired,
    Withdrawn,
    Answered,
    /// It has an approval's token, and not its answer key.
    NotForAnswering,
    /// It worked once.
    Used,
    Unavailable,
}

impl From<&ApiError> for DeadLink {
    fn from(error: &ApiError) -> Self {
        match (error.closure, error.status) {
            (Some(Closure::Expired), _) => Self::Expired,
            (Some(Closure::Withdrawn | Closure::AskerGone), _) => Self::Withdrawn,
            (Some(Closure::AnsweredInTerminal), _) | (None, StatusCode::GONE) => Self::Answered,
            (None, StatusCode::NOT_FOUND) => Self::Unknown,
            (None, StatusCode::FORBIDDEN) => Self::NotForAnswering,
            (None, _) => Self::Unavailable,
        }
    }
}

impl DeadLink {
    /// Nothing from the request goes into it.
    pub(super) fn page(self, request: &HeaderMap) -> Response {
        let accepted =
            request.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok()).unwrap_or_default();
        let primary = |tag: &String| tag.split('-').next().unwrap_or_default().to_ascii_lowercase();
        let language =
            accept_language::parse(accepted).iter().map(primary).find(|code| TEXTS.contains_key(code));
        let language = language.as_deref().unwrap_or("en");
        let ([heading, advice], direction) =
            (&TEXTS[language][&self], if language == "ar" { "rtl" } else { "ltr" });
        let page = format!(
            r#"<!doctype html>
<html lang="{language}" dir="{direction}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{heading}</title>
<link rel="icon" href="data:,">
<style>{STYLE}</style>
<main><h1>{heading}</h1><p>{advice}</p></main>
"#
        );
        let style = BASE64_STANDARD.encode(Sha256::digest(STYLE.replace('\r', "")));
        let policy =
            format!("default-src 'none'; style-src 'sha256-{style}'; img-src data:; frame-ancestors 'none'");
        ([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)).into_response()
    }
}

#[cfg(test)]
mod tests {
    use super::TEXTS;

    #[test]
    fn each_language_of_the_panel_has_every_text() {
        let locales = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../www/locales")).unwrap();
        let codes = locales.map(|file| file.unwrap().file_name().into_string().unwrap().replace(".json", ""));
        for code in codes.chain(["en".to_owned()]) {
            assert_eq!(TEXTS[&code].len(), 7, "{code}");
            assert!(!TEXTS[&code].values().flatten().any(|text| text.contains(['<', '&'])), "{code}");
        }
    }
}
