//! The built binary, through its arguments, its streams and its routes.
#![expect(clippy::unwrap_used, reason = "helpers of tests may panic, as tests do")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

const APPROVAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/approval.json");

fn start(arguments: &[&str], stdin: &[u8]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_askpanel"));
    let mut child = command
        .args(arguments)
        .env("XDG_STATE_HOME", env!("CARGO_TARGET_TMPDIR"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // It may exit without reading.
    let _ = child.stdin.take().unwrap().write_all(stdin);
    child
}

/// The exit code, stdout and stderr.
fn finish(child: Child) -> (i32, String, String) {
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn run(arguments: &[&str], stdin: &str) -> (i32, String, String) {
    finish(start(arguments, stdin.as_bytes()))
}

fn confirm(id: &str, status: &str, value: Value) -> Value {
    json!({ "id": id, "type": "ask_confirm", "status": status, "value": value })
}

struct Asking {
    child: Child,
    origin: String,
    token: String,
}

impl Asking {
    fn start(arguments: &[&str], stdin: &str) -> Self {
        let mut child =
            start(&[&["ask", "--no-open", "--timeout", "60"], arguments].concat(), stdin.as_bytes());
        let mut line = String::new();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
        let (origin, token) = line.split_whitespace().last().unwrap().split_once("/r/").unwrap();
        Self { child, origin: origin.into(), token: token.into() }
    }

    fn send(
        &self,
        path: &str,
        headers: &[(&str, &str)],
        body: Option<String>,
    ) -> ureq::http::Response<String> {
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let request = ureq::http::Request::builder().method(if body.is_some() { "POST" } else { "GET" });
        let request = headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
        let request = request.uri(format!("{}{path}", self.origin)).body(body.unwrap_or_default()).unwrap();
        agent.run(request).unwrap().map(|mut body| body.read_to_string().unwrap())
    }

    fn submit(&self, answers: &Value) -> ureq::http::Response<String> {
        self.send("/elicit/submit", &[], Some(json!({ "token": self.token, "answers": answers }).to_string()))
    }
}

#[test]
fn validate_lists_problems_on_stderr_or_as_json() {
    assert_eq!(run(&["validate", APPROVAL], ""), (0, format!("{APPROVAL}: valid\n"), String::new()));
    let bad = r#"{"specVersion": "1.0.0", "asks": []}"#;
    let (code, stdout, stderr) = run(&["validate", "-"], bad);
    assert_eq!((code, stdout.as_str()), (1, "stdin: invalid\n"));
    assert!(stderr.starts_with(
        "error: stdin: /asks: expected 1 or more asks, found 0\nwarning: stdin: /specVersion: "
    ));

    for (input, path) in [(bad, "/asks"), ("{", "")] {
        let (code, stdout, _) = run(&["validate", "-", "--json"], input);
        let report: Value = serde_json::from_str(&stdout).unwrap();
        assert_eq!((code, &report["ok"], &report["errors"][0]["path"]), (1, &json!(false), &json!(path)));
    }
}

#[test]
fn validate_takes_answers_bare_or_as_copied() {
    let check = |answers: Value| run(&["validate", APPROVAL, "--answers", "-"], &answers.to_string());
    assert_eq!(check(json!([confirm("drop", "answered", json!(true))])).0, 0);
    let (code, _, stderr) =
        check(json!({ "token": "t", "answers": [confirm("drop", "answered", json!("yes"))] }));
    assert_eq!(code, 1);
    assert_eq!(
        stderr,
        "error: stdin: /answers/0/value: ask \"drop\": expected true or false, found the string \"yes\"\n"
    );
}

#[test]
fn each_kind_of_failure_has_its_exit_code() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    for (arguments, code, says) in [
        (&["ask", "-"][..], 1, "--dialect patch"),
        (&["ask", "-", "--dialect", "patch"], 0, "nothing to review"),
        (&["ask", "-", "--exit-status"], 5, "--dialect patch"),
        (&["ask", "-", "--exit-status", "--dialect", "patch"], 0, "nothing to review"),
        (&["render", "-", "--dialect", "askset"], 1, "the input is empty"),
        (&["convert", APPROVAL, "--dialect", "patch"], 1, "expected a unified diff"),
        (&["convert", APPROVAL, "--dialect", "svn"], 2, "possible values"),
        (&["ask"], 2, "Usage"),
        (&["ask", APPROVAL, "--timeout", "0"], 2, "seconds above 0"),
        (&["validate", "-", "--answers", "-"], 2, "only one"),
        (&["render", APPROVAL, "--submit-url", "localhost:3000/answers"], 2, "http or https"),
        (&["ask", APPROVAL, "--no-open", "--timeout", "0.05"], 3, "timeout"),
        (&["validate", "no-such.json"], 4, "could not read no-such.json"),
        (&["render", APPROVAL, "--out", "no-such/panel.html"], 4, "could not write"),
        (&["ask", APPROVAL, "--port", &port], 4, "try another --port"),
    ] {
        let (actual, stdout, stderr) = run(arguments, "");
        assert_eq!((actual, stdout.as_str()), (code, ""), "{arguments:?}");
        assert!(stderr.contains(says), "{arguments:?}: {stderr}");
    }
}

#[test]
fn render_writes_the_same_page_to_a_file_and_to_stdout() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("panel.html");
    assert_eq!(run(&["render", APPROVAL, "--token", "-t", "--out", path.to_str().unwrap()], "").0, 0);
    let page = std::fs::read_to_string(path).unwrap();
    assert!(page.contains(r#""token":"-t""#) && page.contains("legacy_sessions"));
    assert!(page == run(&["render", APPROVAL, "--token", "-t"], "").1);
}

#[test]
fn ask_serves_only_the_holder_of_the_link_and_waits_for_valid_answers() {
    let asking = Asking::start(&[APPROVAL], "");
    assert!(asking.origin.starts_with("http://127.0.0.1:") && asking.token.len() == 32);
    let path = format!("/r/{}", asking.token);
    let page = asking.send(&path, &[], None);
    assert!(page.body().contains("legacy_sessions"));
    assert_eq!(page.headers()["cache-control"], "no-store");
    assert!(page.headers()["content-security-policy"].to_str().unwrap().contains("frame-ancestors 'none'"));

    let answers = json!([confirm("drop", "declined", Value::Null)]);
    let body = |token: &str| Some(json!({ "token": token, "answers": answers }).to_string());
    assert_eq!(asking.send("/r/guess", &[], None).status(), 404);
    assert_eq!(asking.send(&path, &[("host", "rebound.example")], None).status(), 403);
    assert_eq!(asking.send("/elicit/submit", &[], body("guess")).status(), 404);
    assert_eq!(
        asking.send("/elicit/submit", &[("origin", "http://other.example")], body(&asking.token)).status(),
        403
    );
    assert_eq!(asking.send("/elicit/submit", &[], Some("{".into())).status(), 400);
    assert_eq!(asking.submit(&json!([])).status(), 422);

    assert_eq!(asking.submit(&answers).status(), 200);
    let (code, stdout, _) = finish(asking.child);
    assert_eq!((code, serde_json::from_str::<Value>(&stdout).unwrap()), (0, answers));
}

#[test]
fn exit_status_passes_only_a_full_yes() {
    let set = json!({ "specVersion": "0.1.0", "asks": [
        { "id": "why", "type": "ask_text", "prompt": "Why?", "spec": {} },
        { "id": "go", "type": "ask_confirm", "prompt": "Go?", "required": false, "spec": {} },
        { "id": "more", "type": "ask_text", "prompt": "More?", "required": false, "spec": {} },
    ] });
    let why = |status, value| json!({ "id": "why", "type": "ask_text", "status": status, "value": value });
    let (reason, yes) = (why("answered", json!("\u{9b}2J")), confirm("go", "answered", json!(true)));
    for (answers, code) in [
        (json!([reason, yes]), 0),
        (json!([reason, confirm("go", "answered", json!(false))]), 5),
        (json!([reason, confirm("go", "deferred", Value::Null)]), 5),
        (json!([reason]), 5),
        (json!([why("declined", Value::Null), yes]), 5),
    ] {
        let asking = Asking::start(&["-", "--exit-status"], &set.to_string());
        asking.submit(&answers);
        let (actual, stdout, _) = finish(asking.child);
        assert!(!stdout.contains('\u{9b}'));
        assert_eq!((actual, serde_json::from_str::<Value>(&stdout).unwrap()), (code, answers));
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_exits_130_and_answers_nothing() {
    let asking = Asking::start(&[APPROVAL], "");
    Command::new("sh").args(["-c", &format!("kill -INT {}", asking.child.id())]).status().unwrap();
    assert_eq!(finish(asking.child), (130, String::new(), String::new()));
}

#[test]
fn a_broken_pi_rule_is_a_reply_on_stdout_and_repairs_are_warnings_on_stderr() {
    let (code, stdout, _) = run(&["ask", "-", "--dialect", "pi"], r#"{"questions": []}"#);
    assert_eq!(
        (code, &serde_json::from_str::<Value>(&stdout).unwrap()["details"]["error"]),
        (1, &json!("no_questions"))
    );
    let (code, stdout, stderr) =
        run(&["convert", "-"], r#"[{"id": "a", "type": "confirm", "prompt": "Go?", "spec": {}}]"#);
    assert_eq!((code, run(&["validate", "-"], &stdout).0), (0, 0));
    assert!(
        stderr.contains("warning: stdin: /asks/0/type: repaired: took this as \"ask_confirm\""),
        "{stderr}"
    );
}
