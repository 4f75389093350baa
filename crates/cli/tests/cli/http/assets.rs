//! The served page, and the files that it fetches.

use crate::support::http::{self, Response};
use crate::support::requests::example;
use crate::support::{Machine, Server, assert_contains, assert_matches, captures, string};

fn served_page(server: &Server) -> Response {
    http::get(string(&server.open(example("approval"))["panelUrl"]))
}

#[test]
fn the_page_is_small_and_its_policy_admits_scripts_by_hash_alone() {
    let machine = Machine::new();
    let page = served_page(&Server::start(&machine, ""));
    assert!(page.body.len() < 150_000, "{} bytes", page.body.len());
    assert_eq!(page.header("cache-control"), Some("no-store"));
    assert_matches(
        page.header("content-security-policy").unwrap(),
        "^default-src 'none'; script-src ('sha256-[^']+' ){4}'wasm-unsafe-eval'; style-src 'sha256-[^']+';",
    );
}

#[test]
fn the_engine_is_a_file_that_never_changes_in_each_encoding() {
    let machine = Machine::new();
    let server = Server::start(&machine, "");
    let url = server
        .url(&format!("/r/{}", captures(&served_page(&server).text(), r#"rel="preload" href="(.*?)""#)[0]));
    let [brotli, gzipped, plain] = [("gzip, br", "br"), ("gzip, br;q=0", "gzip"), ("identity", "identity")]
        .map(|(accepted, encoding)| {
            let engine = http::get_with(&url, &[("accept-encoding", accepted)]);
            assert_eq!(engine.header("content-encoding").unwrap_or("identity"), encoding);
            assert_eq!(engine.header("content-type"), Some("application/wasm"));
            assert_contains(engine.header("cache-control").unwrap(), "immutable");
            engine.body
        });
    assert!(plain.starts_with(b"\0asm") && http::gunzip(&gzipped) == plain);
    let mut unpacked = Vec::new();
    brotli_decompressor::BrotliDecompress(&mut &brotli[..], &mut unpacked).unwrap();
    assert!(unpacked == plain && brotli.len() < gzipped.len());

    for missing in
        [server.url("/r/assets/0123456789abcdef/engine.wasm"), url.replace("engine.wasm", "other.js")]
    {
        let response = http::get(&missing);
        assert_eq!((response.status, response.header("cache-control")), (404, Some("no-store")), "{missing}");
    }
}
