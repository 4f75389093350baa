//! `askpanel last`, and what counts as nothing to ask.
#![expect(clippy::unwrap_used, reason = "helpers of tests may panic, as tests do")]

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

/// A working folder, with a state folder of its own.
struct Place(tempfile::TempDir);

impl Place {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_askpanel"));
        command
            .args(arguments)
            .current_dir(&self.0)
            .env("XDG_STATE_HOME", self.0.path())
            .stdin(Stdio::null());
        command
    }

    fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// Answers a request while nothing reads stdout. Returns the exit code, and the rest of stderr.
    fn answer_into_closed_pipe(&self, request: &[u8], answers: Value) -> (i32, String) {
        fs::write(self.0.path().join("request"), request).unwrap();
        let mut command = self.command(&["ask", "request", "--no-open", "--timeout", "60"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let mut stderr = BufReader::new(child.stderr.take().unwrap());
        let line = stderr.by_ref().lines().map(Result::unwrap).find(|line| line.contains("/r/")).unwrap();
        let (origin, token) = line.split_whitespace().last().unwrap().split_once("/r/").unwrap();
        let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
        let body = json!({ "token": token, "answers": answers }).to_string();
        agent.post(format!("{origin}/elicit/submit")).send(body).unwrap();
        let mut said = String::new();
        stderr.read_to_string(&mut said).unwrap();
        (child.wait().unwrap().code().unwrap(), said)
    }

    fn kept_files(&self) -> Vec<std::path::PathBuf> {
        fs::read_dir(self.0.path().join("askpanel/asked")).unwrap().map(|file| file.unwrap().path()).collect()
    }
}

fn answered(id: &str, kind: &str, value: Value) -> Value {
    json!({ "id": id, "type": kind, "status": "answered", "value": value })
}

fn said(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
fn prints_a_review_again_byte_for_byte_in_its_own_folder_alone() {
    let (place, patch) = (Place::new(), b"--- a/motd\n+++ b/motd\n@@ -1 +1 @@\n-Hello\n+Gr\xfc\xdfe\r\n");
    assert!(said(&place.run(&["last"])).contains("there is no last reply"));

    fs::write(place.0.path().join("request"), patch).unwrap();
    let set: Value = serde_json::from_slice(&place.run(&["convert", "request"]).stdout).unwrap();
    let (ask, hunk) = (&set["asks"][0], &set["asks"][0]["spec"]["files"][0]["hunks"][0]["id"]);
    let mut answer =
        answered(ask["id"].as_str().unwrap(), "ask_code_diff", json!({ "accepted": [hunk], "rejected": [] }));
    answer["meta"] = json!({ "note": "at last" });
    let (code, advice) = place.answer_into_closed_pipe(patch, json!([answer]));
    assert!(code == 4 && advice.contains("`askpanel last` prints"), "{code} {advice}");

    let last = place.run(&["last"]);
    assert_eq!((last.status.code(), &last.stdout[..]), (Some(0), &patch[..]));
    assert!(said(&last).contains("note: at last"));
    let elsewhere = place.command(&["last"]).current_dir(place.0.path().join("askpanel")).output().unwrap();
    assert_eq!((elsewhere.status.code(), elsewhere.stdout), (Some(4), vec![]));
}

#[test]
fn never_keeps_a_secret_and_says_what_is_missing() {
    let ask =
        |id, secret| json!({ "id": id, "type": "ask_text", "prompt": "?", "spec": { "secret": secret } });
    let request =
        json!({ "specVersion": "0.1.0", "asks": [ask("user", false), ask("key", true)] }).to_string();
    let (user, key) =
        (answered("user", "ask_text", "ada".into()), answered("key", "ask_text", "hunter2".into()));
    let place = Place::new();
    place.answer_into_closed_pipe(request.as_bytes(), json!([user, key]));
    let last = place.run(&["last"]);
    assert_eq!(serde_json::from_slice::<Value>(&last.stdout).unwrap(), json!([user]));
    assert!(said(&last).contains(r#"the answer to "key" is missing"#));
    for file in place.kept_files() {
        assert!(!fs::read_to_string(&file).unwrap().contains("hunter2"));
        #[cfg(unix)]
        assert_eq!(
            std::os::unix::fs::PermissionsExt::mode(&file.metadata().unwrap().permissions()) & 0o77,
            0
        );
    }

    // Without its secret, a park's reply would be a cancel.
    let park = include_bytes!("../../../examples/dialects/park.json");
    place.answer_into_closed_pipe(park, json!([answered("park", "ask_text", "hunter2".into())]));
    let last = place.run(&["last"]);
    assert_eq!((last.status.code(), &last.stdout[..]), (Some(4), &b""[..]));
}

#[test]
fn opens_format_1_and_refuses_a_later_one() {
    let place = Place::new();
    let declined = json!([{ "id": "park", "type": "ask_text", "status": "declined" }]);
    place.answer_into_closed_pipe(include_bytes!("../../../examples/dialects/park.json"), declined);
    let stored = r#"{"v":1,"answeredAt":"2026-12-28T09:00:00+00:00","source":"stdin","secrets":[],"reply":{"body":{"patch":"aGkK"},"remarks":[]}}"#;
    fs::write(&place.kept_files()[0], stored).unwrap();
    assert_eq!(place.run(&["last"]).stdout, b"hi\n");
    fs::write(&place.kept_files()[0], stored.replace(r#""v":1"#, r#""v":2"#)).unwrap();
    assert!(said(&place.run(&["last"])).contains("needs a newer askpanel"));
}

#[test]
fn only_an_empty_patch_is_nothing_to_review() {
    let place = Place::new();
    for content in ["", "\u{feff}\r\n"] {
        for (arguments, code) in [
            (&["empty.json"][..], 1),
            (&["empty"], 1),
            (&["empty.patch"], 0),
            (&["EMPTY.DIFF"], 0),
            (&["empty", "--dialect", "patch"], 0),
            (&["-"], 1),
            (&["-", "--dialect", "patch"], 0),
        ] {
            fs::write(place.0.path().join(arguments[0]), content).unwrap();
            for command in ["ask", "render", "convert"] {
                let output = place.run(&[&[command], arguments].concat());
                assert_eq!(output.status.code(), Some(code), "{command} {arguments:?}");
                assert!(said(&output).contains(if code == 0 { "nothing to review" } else { "is empty" }));
            }
        }
    }
}
