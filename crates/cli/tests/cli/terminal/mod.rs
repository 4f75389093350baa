//! `askpanel ask --tier tui`, through a real pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::{fs, thread};

use portable_pty::{Child, CommandBuilder, PtyPair, PtySize, native_pty_system};
use serde_json::{Value, json};

use crate::support::requests::example;
use crate::support::{BINARY, Machine, PATIENCE};

const DOWN: &str = "\x1b[B";
const UP: &str = "\x1b[A";
const ESC: &str = "\x1b";
/// Esc's menu wraps around, and its last but one leads to an earlier answer, or back from it.
const DETOUR: &str = "\x1b[A\x1b[A\r";

/// Hangs up when it is dropped, which also ends what the shell runs.
struct Shell(Box<dyn Child + Send + Sync>);

impl Drop for Shell {
    fn drop(&mut self) {
        let _ = self.0.kill();
    }
}

struct Terminal {
    _shell: Shell,
    _pty: PtyPair,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    seen: Vec<u8>,
    read_up_to: usize,
    machine: Machine,
}

impl Terminal {
    /// The request comes on stdin. Afterwards the shell prints the exit code and the terminal's modes.
    fn start(request: &Value, flags: &str) -> Self {
        let machine = Machine::new();
        machine.write("request.json", request.to_string());
        Self::start_on(machine, flags)
    }

    /// Runs the same request in the same folder.
    fn again(self) -> Self {
        Self::start_on(self.machine, "")
    }

    fn start_on(machine: Machine, flags: &str) -> Self {
        let pty = native_pty_system().openpty(PtySize { rows: 50, cols: 120, ..PtySize::default() }).unwrap();
        let mut shell = CommandBuilder::new("sh");
        let line = format!(
            r#"cat request.json | sh -c 'echo $$ > pid; exec "$0" ask - --tier tui {flags}' "$0" > out.json; echo "exit $?"; stty -a; echo done"#
        );
        shell.args(["-c", &line, BINARY]);
        shell.cwd(machine.project());
        shell.env_clear();
        for (name, value) in machine.variables() {
            shell.env(name, value);
        }
        shell.env("TERM", "xterm-256color");
        shell.env("TZ", "EST5");
        let shell = Shell(pty.slave.spawn_command(shell).unwrap());

        let (sender, output) = channel();
        let mut reader = pty.master.try_clone_reader().unwrap();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..count].to_vec());
            }
        });
        Self {
            keys: pty.master.take_writer().unwrap(),
            _shell: shell,
            _pty: pty,
            output,
            seen: Vec::new(),
            read_up_to: 0,
            machine,
        }
    }

    fn screen(&self) -> String {
        String::from_utf8_lossy(&self.seen).into_owned()
    }

    /// Waits for a text to appear, and then types.
    fn at(&mut self, text: &str, keys: &str) -> &mut Self {
        loop {
            if let Some(at) =
                self.seen[self.read_up_to..].windows(text.len()).position(|window| window == text.as_bytes())
            {
                self.read_up_to += at + text.len();
                self.keys.write_all(keys.as_bytes()).unwrap();
                return self;
            }
            let more = self.output.recv_timeout(PATIENCE);
            self.seen.extend(more.unwrap_or_else(|_| panic!("{text:?} never came:\n{}", self.screen())));
        }
    }

    /// Checks the exit code and that the terminal is as it was, and returns stdout.
    fn finish(&mut self, code: u8) -> Value {
        self.at(&format!("exit {code}"), "").at(" icanon", "").at(" echo ", "").at("done", "");
        let screen = self.screen();
        assert!(screen.rfind("\x1b[?25h") >= screen.rfind("\x1b[?25l"), "the cursor stays hidden");
        serde_json::from_slice(&fs::read(self.machine.path("out.json")).unwrap()).unwrap_or_default()
    }
}

fn column(answers: &Value, key: &str) -> Value {
    answers.as_array().unwrap().iter().map(|answer| answer[key].clone()).collect()
}

fn set_of(asks: &[(&str, Value)]) -> Value {
    let ask = |(at, (kind, spec)): (usize, &(&str, Value))| json!({ "id": at.to_string(), "type": kind, "prompt": "Well?", "required": at == 0, "spec": spec });
    json!({ "specVersion": "0.1.0", "asks": asks.iter().enumerate().map(ask).collect::<Value>() })
}

#[test]
fn asks_all_ten_types() {
    let mut terminal = Terminal::start(&example("release"), "");
    terminal
        .at("Rolling", &format!("{DOWN}\r"))
        .at("2/10", "")
        .at("Answer", "99\r")
        .at("from 0 to 50.", "")
        .at("Answer", "\x7f\x7f25\r")
        .at("Suggested: 6", "")
        .at("Answer", "7\r")
        .at("Accept change 1 of 2?", "y\r")
        .at("Accept change 2 of 2?", "n\r")
        .at("Place 1", &format!("{DOWN}\r"))
        .at("Place 2", "\r")
        .at("YYYY-MM-DD", "2027-03-09\r")
        .at("Rating", &format!("{DOWN}{DOWN}{DOWN}\r"))
        .at("8/10", "")
        .at("Answer", "teal\r")
        .at("Yes or no?", "n\r")
        .at("Line 1", "Zoë\r")
        .at("Line 2", "\r")
        .at("Line 3", "is on call\r")
        .at("Line 4", ".\r");
    let answers = terminal.finish(0);
    let review = json!({ "accepted": ["backoff"], "rejected": ["logging"] });
    assert_eq!(
        column(&answers, "value"),
        json!([
            "blue-green",
            25,
            7,
            review,
            ["latency", "errors", "conversion"],
            "2027-03-09",
            4,
            "teal",
            false,
            "Zoë\n\nis on call"
        ])
    );
    assert_eq!(answers[0]["meta"]["tier"], "tui");
    assert!(terminal.screen().contains("\x1b[38;5;1m-  await sleep(1000);"), "{:?}", terminal.screen());
}

#[test]
fn esc_offers_skip_later_and_a_note_and_keeps_what_was_typed() {
    let options = json!([{ "id": "x", "label": "X" }, { "id": "y", "label": "Y" }]);
    let set = set_of(&[
        ("ask_text", json!({})),
        ("ask_confirm", json!({})),
        ("ask_number", json!({})),
        ("ask_date", json!({ "time": true })),
        ("ask_select", json!({ "options": options, "multiple": true })),
        ("ask_text", json!({ "secret": true })),
    ]);
    let mut terminal = Terminal::start(&set, "");
    terminal
        .at("Answer", "\r")
        .at("press Esc for other ways", "")
        .at("Answer", "half")
        .at("half", ESC)
        .at("What now?", &format!("{DOWN}{DOWN}\r"))
        .at("Note", "why\r")
        .at("Answer", " done\r")
        .at("Yes or no?", ESC)
        .at("What now?", &format!("{DOWN}\r"))
        .at("3/6", "")
        .at("Answer", ESC)
        .at("What now?", &format!("{DOWN}{DOWN}\r"))
        .at("HH:MM", "2027-01-31 09:30\r")
        .at("Space ticks", &format!("{DOWN} \r"))
        .at("6/6", "")
        .at("Answer", "hunter2\r");
    let answers = terminal.finish(0);
    assert_eq!(
        column(&answers, "value"),
        json!(["half done", null, null, "2027-01-31T09:30:00-05:00", ["y"], "hunter2"])
    );
    assert_eq!(
        [&answers[0]["meta"]["note"], &answers[1]["status"], &answers[2]["status"]],
        ["why", "declined", "deferred"]
    );
    assert!(!terminal.screen().contains("hunter2"));
}

#[test]
fn an_earlier_answer_can_be_changed_or_kept_and_nothing_else_is_lost() {
    let set = set_of(&[
        ("ask_text", json!({})),
        ("ask_number", json!({ "max": 9 })),
        ("ask_confirm", json!({})),
        ("ask_text", json!({})),
    ]);
    let mut terminal = Terminal::start(&set, "");
    terminal.at("Answer", "tea\r").at("2/4", "").at("Answer", "5\r");
    terminal.at("Yes or no?", ESC).at("What now?", &format!("{DOWN}\r"));
    terminal.at("4/4", "").at("Answer", "half").at("half", ESC);

    terminal.at("Change an earlier answer", DETOUR).at("Which one?", &format!("{UP}{UP}\r"));
    terminal.at("1/4", "").at("tea", "m\r").at("4/4", "").at("half", ESC);

    terminal.at("Change an earlier answer", DETOUR).at("Which one?", &format!("{UP}\r"));
    terminal.at("2/4", "").at("Answer", "5\r").at("or less", "").at("Answer", ESC);
    terminal.at("Keep the earlier answer", DETOUR).at("4/4", "").at("half", ESC);

    terminal.at("Change an earlier answer", DETOUR).at("Which one?", "\r");
    terminal.at("Yes or no?", ESC).at("What now?", &format!("{DOWN}\r"));
    terminal.at("4/4", "").at("half", " done\r");
    let answers = terminal.finish(0);
    assert_eq!(column(&answers, "value"), json!(["team", 5, null, "half done"]));
    assert_eq!(answers[2]["status"], "declined");
}

#[test]
fn enter_keeps_an_answer_that_is_asked_again() {
    let items = json!([{ "id": "x", "label": "X" }, { "id": "y", "label": "Y" }]);
    let second = &format!("{DOWN}\r")[..];
    let lines = [("Line 1", "a\r"), ("Line 2", "\r"), ("Line 3", "c\r"), ("Line 4", ".\r")];
    let lines_again = [
        ("Line 1", "\r"),
        ("Line 2", ESC),
        ("What now?", "\r"),
        ("Line 2", "\r"),
        ("Line 3", "\r"),
        lines[3],
    ];
    for (kind, spec, first, again, value) in [
        (
            "ask_select",
            json!({ "options": items }),
            &[("Choose", second)][..],
            &[("Choose", "\r")][..],
            json!("y"),
        ),
        ("ask_rating", json!({}), &[("Rating", second)], &[("Rating", "\r")], json!(2)),
        (
            "ask_rank",
            json!({ "items": items }),
            &[("Place 1", second)],
            &[("Place 1", "\r")],
            json!(["y", "x"]),
        ),
        (
            "ask_text",
            json!({ "secret": true }),
            &[("Answer", "key\r")],
            &[("alone keeps", "\r")],
            json!("key"),
        ),
        ("ask_text", json!({ "multiline": true }), &lines, &lines_again, json!("a\n\nc")),
    ] {
        let mut terminal = Terminal::start(&set_of(&[(kind, spec), ("ask_confirm", json!({}))]), "");
        let back =
            [("Yes or no?", ESC), ("Change an earlier answer", DETOUR), ("Which one?", "\r"), ("1/2", "")];
        for (text, keys) in [first, &back, again, &[("Yes or no?", "y\r")]].concat() {
            terminal.at(text, keys);
        }
        assert_eq!(terminal.finish(0)[0]["value"], value);
    }
}

#[test]
fn request_text_cannot_drive_the_terminal_and_ctrl_c_restores_it() {
    let hostile = "\x1b]0;owned\x07\u{9b}2J";
    let mut set = set_of(&[(
        "ask_select",
        json!({ "options": [{ "id": "x", "label": hostile, "description": hostile }] }),
    )]);
    (set["asks"][0]["prompt"], set["asks"][0]["help"], set["meta"]) =
        (hostile.into(), hostile.into(), json!({ "title": hostile }));
    let mut terminal = Terminal::start(&set, "");
    assert_eq!(terminal.at("type to filter", "\x03").finish(130), Value::Null);
    assert!(!terminal.screen().contains(['\x07', '\u{9b}']) && !terminal.screen().contains("\x1b]"));
}

#[test]
fn a_timeout_answers_nothing_and_restores_the_terminal() {
    assert_eq!(Terminal::start(&set_of(&[("ask_text", json!({}))]), "--timeout 0.5").finish(3), Value::Null);
}

#[test]
fn a_refused_text_comes_up_again_line_by_line() {
    let mut terminal =
        Terminal::start(&set_of(&[("ask_text", json!({ "multiline": true, "maxLen": 7 }))]), "");
    terminal.at("Line 1", "one\r").at("Line 2", "three\r").at("Line 3", ".\r").at("This has 9.", "");
    terminal.at("one", "\r").at("three", "\x7f\x7f\r").at("Line 3", ".\r");
    assert_eq!(terminal.finish(0)[0]["value"], "one\nthr");
}

#[test]
fn being_terminated_restores_the_terminal() {
    let set = set_of(&[("ask_text", json!({}))]);
    let mut terminal = Terminal::start(&set, "");
    terminal.at("Answer", "");
    let id = terminal.machine.read("pid");
    terminal.machine.shell(&format!("kill {id}")).run().assert_code(0);
    assert_eq!(terminal.finish(130), Value::Null);
}

#[test]
fn a_questionnaire_shows_previews_and_takes_a_typed_row() {
    let request = example("dialects/questions");
    let mut terminal = Terminal::start(&request, "--dialect opencode");
    let to_typed_row = format!("{DOWN}{DOWN}{DOWN}\r");
    terminal.at("│ CREATE TABLE sessions (", "").at("Type something.", &to_typed_row).at("Answer", "\r");
    terminal.at("type to filter", &to_typed_row).at("Answer", "Memcached\r").at("Space ticks", " \r");
    assert_eq!(terminal.finish(0), json!({ "answers": [["Memcached"], ["Passkeys"]] }));
}

#[test]
fn ticks_outlast_esc_and_filters_fold_accents() {
    let options: Value = ["Oslo", "Kraków", "Łódź"].map(|city| json!({ "id": city, "label": city })).into();
    let set = set_of(&[
        ("ask_select", json!({ "options": options, "multiple": true })),
        ("ask_select", json!({ "options": options })),
    ]);
    let mut terminal = Terminal::start(&set, "");
    terminal.at("Space ticks", " ").at("[x]", ESC).at("What now?", "\r");
    terminal.at("Space ticks", "krakow \r").at("type to filter", "LODZ\r");
    assert_eq!(column(&terminal.finish(0), "value"), json!([["Oslo", "Kraków"], "Łódź"]));
}

#[test]
fn slips_are_questioned_and_addresses_encoded() {
    let set = set_of(&[
        ("ask_date", json!({})),
        ("ask_text", json!({ "format": "uri" })),
        ("ask_confirm", json!({})),
    ]);
    let mut terminal = Terminal::start(&set, "");
    terminal.at("YYYY-MM-DD", "0027-03-04\r").at("the year 27", "");
    terminal.at("YYYY-MM-DD", &format!("{}2027-03-04\r", "\x7f".repeat(10)));
    terminal.at("Answer", "https://bücher.example/café\r").at("Yes or no?", ESC);
    terminal
        .at("Decline all", &format!("{UP}\r"))
        .at("send none of your answers?", "n\r")
        .at("Yes or no?", "y\r");
    let values = json!(["2027-03-04", "https://xn--bcher-kva.example/caf%C3%A9", true]);
    assert_eq!(column(&terminal.finish(0), "value"), values);
}

#[test]
fn an_interrupted_round_is_offered_back_and_a_finished_one_is_not() {
    let hunks = json!([{ "id": "x", "after": "x" }, { "id": "y", "after": "y" }]);
    let set = set_of(&[
        ("ask_text", json!({})),
        ("ask_code_diff", json!({ "files": [{ "path": "f", "hunks": hunks }] })),
    ]);
    let mut terminal = Terminal::start(&set, "");
    terminal.at("Answer", "tea\r").at("change 1 of 2?", "n\r").at("change 2 of 2?", "\x03").finish(130);

    let mut terminal = terminal.again();
    terminal.at("Well? tea", "").at("and go on?", "y\r").at("change 2 of 2?", "y\r");
    assert_eq!(
        column(&terminal.finish(0), "value"),
        json!(["tea", { "accepted": ["y"], "rejected": ["x"] }])
    );

    let mut terminal = terminal.again();
    terminal.at("Answer", "milk\r").at("change 1 of 2?", "\x03").finish(130);
    let mut terminal = terminal.again();
    terminal
        .at("and go on?", "n\r")
        .at("Answer", "juice\r")
        .at("change 1 of 2?", "y\r")
        .at("change 2 of 2?", "y\r");
    assert_eq!(terminal.finish(0)[0]["value"], "juice");
}

#[test]
fn follows_branches_also_after_an_earlier_answer_has_changed() {
    let mut terminal = Terminal::start(&example("setup-interview"), "--exit-status");
    terminal
        .at("1/2", "")
        .at("Nowhere", "\r")
        .at("2/4 How many read replicas?", "")
        .at("Answer", ESC)
        .at("What now?", DETOUR)
        .at("Which one?", "\r")
        .at("Choose", &format!("{UP}\r"))
        .at("2/2 What else", "")
        .at("Choose", "\r");
    let answers = terminal.finish(0);
    assert_eq!(column(&answers, "value"), json!(["none", null, null, null, null, [], null]));
    assert_eq!(answers[1]["meta"]["hidden"], true);
}

#[test]
fn asks_a_matrix_row_by_row_a_file_by_its_path_and_whether_to_keep_a_proposal() {
    let choices = json!([{ "id": "a", "label": "First" }, { "id": "b", "label": "Second" }]);
    let asks = [
        ("ask_matrix", json!({ "rows": choices, "options": choices })),
        ("ask_attachment", json!({})),
        ("ask_text", json!({ "initial": "Two\r\nlines" })),
    ];
    let mut terminal = Terminal::start(&set_of(&asks), "");
    terminal.machine.write("a.png", [0xff]);
    terminal
        .at("Row 1 of 2: First", "")
        .at("Choose", &format!("{DOWN}\r"))
        .at("Row 2 of 2: Second", "")
        .at("Choose", "\r")
        .at("Path of file 1", "a.pn\r")
        .at("a.pn cannot be read", "")
        .at("Path of file 1", "g\r")
        .at("Keep this text?", "y\r");
    let file = json!({ "name": "a.png", "mimeType": "image/png", "data": "/w==" });
    assert_eq!(column(&terminal.finish(0), "value"), json!([{ "a": "b", "b": "a" }, [file], "Two\r\nlines"]));
}

#[test]
fn a_document_is_approved_or_sent_back_with_a_comment() {
    let plan = ("ask_document", json!({ "markdown": "# Plan\n\nDrop it.\n" }));
    let mut terminal = Terminal::start(&set_of(&[plan.clone(), plan]), "");
    terminal.at("3│ Drop it.", "").at("Approve it?", "n\r").at("What should change?", "Copy it first\r");
    terminal.at("3│ Drop it.", "").at("Approve it?", "y\r").at("Comment", "\r");
    let comment = json!({ "quote": "", "lines": [1, 3], "text": "Copy it first" });
    let values = json!([{ "approved": false, "comments": [comment] }, { "approved": true, "comments": [] }]);
    assert_eq!(column(&terminal.finish(0), "value"), values);
}

#[test]
fn asks_a_list_row_by_row_and_undoes_a_removal() {
    let name = json!({ "id": "name", "type": "ask_text", "prompt": "Guest", "spec": { "maxLen": 20 } });
    let mut terminal = Terminal::start(&set_of(&[("ask_list", json!({ "items": [name] }))]), "");
    terminal.at("What now?", "\r").at("Guest", "").at("Answer", "Ash\r");
    terminal.at("Done, with 1 in all", &format!("{DOWN}\r")).at("Guest", "").at("Answer", "Birch\r");
    terminal.at("Done, with 2 in all", &format!("{}\r", DOWN.repeat(3))).at("Which one?", "\r");
    terminal.at("Undo the last removal", &format!("{}\r", DOWN.repeat(4))).at("Done, with 2 in all", "\r");
    assert_eq!(column(&terminal.finish(0), "value"), json!([[{ "name": "Ash" }, { "name": "Birch" }]]));
}
