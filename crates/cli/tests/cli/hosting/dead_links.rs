//! What a person, or a mail scanner, gets from a link.

use serde_json::json;

use super::{answer_key, open_with, text};
use crate::support::{Machine, Server, assert_contains, http, string};

#[test]
fn a_dead_link_is_a_page_in_the_person_s_language() {
    let machine = Machine::new();
    let server = Server::start(&machine, "");
    let round = open_with(&server, json!({}));
    server.post("/elicit/cancel", json!({ "token": round["token"] }));
    let withdrawn = format!("/r/{}", answer_key(&round));
    for (path, languages, status, parts) in [
        (withdrawn.as_str(), "", 410, [r#"lang="en""#, "<h1>This request was withdrawn"]),
        (&withdrawn, "fi, en;q=0.5, DE-ch;q=0.8", 410, [r#"lang="de""#, "zurückgezogen"]),
        ("/r/cut-sho", "ar", 404, [r#"lang="ar" dir="rtl""#, "هذا الرابط لا يعمل"]),
        ("/r/%3Cscript%3E", "<script>;q=nan, ;;", 404, [r#"lang="en""#, "whole link"]),
    ] {
        let page = http::get_with(&server.url(path), &[("accept-language", languages)]);
        assert_eq!((page.status, page.header("content-type")), (status, Some("text/html; charset=utf-8")));
        parts.iter().for_each(|part| assert_contains(&page.text(), part));
    }
}

#[test]
fn fetching_a_link_changes_nothing() {
    let machine = Machine::new();
    let server = Server::start(&machine, "");
    let round = open_with(&server, json!({}));
    let state = || {
        [format!("/elicit/result/{}?watchMs=0", answer_key(&round)), "/elicit/rounds".to_owned()]
            .map(|path| server.get(&path).json())
    };
    let before = state();
    for _ in 0..3 {
        assert_eq!(http::get(string(&round["panelUrl"])).status, 200);
    }
    assert_eq!(state(), before);
    server.submit(&answer_key(&round).into(), &text("Because")).assert_ok();
}
