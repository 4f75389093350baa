//! A plain HTTP client, with one connection for each request.

use std::io::Write;
use std::net::TcpStream;

use serde_json::Value;
use ureq::ResponseExt;
use ureq::http::{HeaderMap, Request};

use super::{PATIENCE, assert_includes};

pub type Headers<'a> = &'a [(&'a str, &'a str)];

pub struct Response {
    pub status: u16,
    /// Where any redirects led.
    pub url: String,
    pub body: Vec<u8>,
    headers: HeaderMap,
}

impl Response {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(|value| value.to_str().unwrap())
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        let Ok(json) = serde_json::from_slice(&self.body) else {
            panic!("expected JSON, found {} {:.3000}", self.status, self.text())
        };
        json
    }

    /// The JSON of a reply that must have this status.
    #[track_caller]
    pub fn json_with_status(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{:.3000}", self.text());
        self.json()
    }

    /// The JSON of a reply that must say `"ok": true`.
    #[track_caller]
    pub fn assert_ok(&self) -> Value {
        let json = self.json_with_status(200);
        assert_includes(&json, serde_json::json!({ "ok": true }));
        json
    }
}

#[track_caller]
pub fn get(url: &str) -> Response {
    get_with(url, &[])
}

#[track_caller]
pub fn get_with(url: &str, headers: Headers) -> Response {
    send(url, headers, None).unwrap()
}

#[track_caller]
pub fn post(url: &str, body: &Value) -> Response {
    post_with(url, &[], body)
}

#[track_caller]
pub fn post_with(url: &str, headers: Headers, body: &Value) -> Response {
    send(url, headers, Some(body.to_string())).unwrap()
}

/// A POST if there is a body, and a GET if not. No status is an error.
pub fn send(url: &str, headers: Headers, body: Option<String>) -> Result<Response, ureq::Error> {
    let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
    let agent = config.timeout_recv_response(Some(PATIENCE)).build().new_agent();
    let request = Request::builder().uri(url);
    let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
    let mut response = match body {
        Some(body) => agent.run(request.method("POST").body(body)?)?,
        None => agent.run(request.body(())?)?,
    };
    Ok(Response {
        status: response.status().as_u16(),
        url: response.get_uri().to_string(),
        headers: response.headers().clone(),
        body: response.body_mut().with_config().limit(u64::MAX).read_to_vec()?,
    })
}

/// The scheme, host and port of a link.
pub fn origin_of(link: &str) -> String {
    link.split('/').take(3).collect::<Vec<_>>().join("/")
}

/// Connects to a server and sends these bytes, which need not be a whole request.
pub fn connect_and_send(origin: &str, bytes: &[u8]) -> TcpStream {
    let mut socket = TcpStream::connect(origin.trim_start_matches("http://")).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    // The server may refuse before it has read them all.
    let _ = socket.write_all(bytes);
    socket
}

pub fn gunzip(bytes: &[u8]) -> Vec<u8> {
    let mut decoder = flate2::write::GzDecoder::new(Vec::new());
    decoder.write_all(bytes).unwrap();
    decoder.finish().unwrap()
}
