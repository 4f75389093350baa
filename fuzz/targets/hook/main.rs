//! Claude Code's hook events, and then the file that one may edit. The command has no library, so its sources are included.
#![no_main]
#![allow(dead_code, reason = "the hook needs only a part of each file")]

#[path = "../../../crates/cli/src/hook/claude.rs"]
mod claude;
#[path = "../../../crates/cli/src/hook/edit.rs"]
mod edit;
#[path = "../../../crates/cli/src/failure.rs"]
mod failure;
#[path = "../../../crates/cli/src/output.rs"]
mod output;
#[path = "../../../crates/cli/src/hook/plan.rs"]
mod plan;
#[path = "../../../crates/cli/src/reply.rs"]
mod reply;
#[path = "../../../crates/cli/src/reviews.rs"]
mod reviews;
mod stand_ins;
#[path = "../../../crates/cli/src/hook/verdict.rs"]
mod verdict;

use std::fs;
use std::sync::LazyLock;

use askpanel_core::internal::parse;
use askpanel_fuzz::parts;
use stand_ins::{input, kept, person};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [event, file] = parts(text);
    let Ok(mut event) = parse(event) else { return };
    // No other file is to be read.
    event.as_object_mut().into_iter().for_each(|fields| drop(fields.shift_remove("transcript_path")));
    if let Some(path) = event.pointer_mut("/tool_input/file_path") {
        *path = "file".into();
        fs::write(FOLDER.path().join("file"), file).unwrap();
    }
    let answer =
        |declines| claude::answer(&event, &person::Person { folder: FOLDER.path().into(), declines });
    drop(answer(false));
    if let Ok(reply) = answer(true) {
        let output = &reply["hookSpecificOutput"];
        let verdicts = [&output["permissionDecision"], &output["decision"]["behavior"], &output["action"]];
        assert!(verdicts.iter().all(|verdict| *verdict != "allow" && *verdict != "accept"));
    }
});
