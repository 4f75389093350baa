//! A hook event of Claude Code or Codex, and then the file that it edits or the earlier version of its plan.
#![no_main]

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use askpanel_agents::hook::{self, HookAgent, Panel, Session, Topic};
use askpanel_core::form::Form;
use askpanel_core::json::parse;
use askpanel_core::round::{OwnDialog, RowKind};
use askpanel_core::values::DecimalMark;
use askpanel_core::{Answer, Tier, read_answers};
use askpanel_dialects::Request;
use askpanel_fuzz::{exercise, parts};
use askpanel_reviews::{History, document_request};
use askpanel_system::Failure;
use tempfile::TempDir;

/// The agent's working folder. It is also the state folder, in which the versions of a plan are saved.
static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    // SAFETY: the target runs on one thread, so nothing reads the environment meanwhile.
    unsafe { env::set_var("XDG_STATE_HOME", folder.path()) };
    folder
});

struct Person {
    declines: bool,
}

impl Panel for Person {
    fn ask(&self, request: &Request, _: Topic, _: &dyn Fn() -> OwnDialog) -> Result<Vec<Answer>, Failure> {
        Ok(match self.declines {
            true => Form::new(request.set.clone(), DecimalMark::Point).decline_all(None, Tier::Url),
            false => exercise(request),
        })
    }

    fn late_answers(&self, _: &str) -> Result<Option<String>, Failure> {
        Ok(None)
    }

    fn begin_pause(&self, _: &str, _: RowKind, _: &str, _: &Path, _: &str) -> Result<(), Failure> {
        Ok(())
    }

    fn end_pause(&self, _: &str) {}
}

/// Has the hook remember this text as a plan that was sent back.
fn send_back(plan: &str) -> Option<()> {
    let set = document_request(plan, None).ok()?.set;
    let answers = r#"[{"id": "document", "type": "ask_document", "status": "answered", "value": {"approved": false, "comments": []}}]"#;
    let answers = read_answers(&set, &parse(answers).unwrap()).unwrap();
    History::of_document("plan").map(|history| history.record_now(&set, &answers[0]))
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (folder, [event, file]) = (FOLDER.path(), parts(text));
    let Ok(mut event) = parse(event) else { return };
    // No other file is to be read.
    event.as_object_mut().into_iter().for_each(|fields| drop(fields.shift_remove("transcript_path")));
    if let Some(path) = event.pointer_mut("/tool_input/file_path") {
        *path = "file".into();
        fs::write(folder.join("file"), file).unwrap();
    }
    if let Some(path) = event.pointer_mut("/tool_input/planFilePath") {
        *path = "plan".into();
        send_back(file);
    }
    let agent = if event["turn_id"].is_null() { HookAgent::Claude } else { HookAgent::Codex };
    let answer =
        |declines| hook::answer(Ok(event.clone()), &Session::new(agent, folder.into(), &Person { declines }));
    drop(answer(false));
    if let Ok(reply) = answer(true) {
        let output = &reply["hookSpecificOutput"];
        let verdicts = [&output["permissionDecision"], &output["decision"]["behavior"], &output["action"]];
        assert!(verdicts.iter().all(|verdict| *verdict != "allow" && *verdict != "accept"));
    }
});
