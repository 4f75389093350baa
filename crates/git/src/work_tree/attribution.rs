//! Tells the person who is asking, and from where.

use std::path::Path;

use askpanel_core::Source;
use serde_json::json;

use super::find_top;
use crate::command::Git;

/// Returns the source to show on a request: the agent's name, and the project and branch of its working folder.
pub fn attribution(agent: Option<&str>, folder: &Path) -> Option<Source> {
    let folder = std::path::absolute(folder).ok()?;
    let top = find_top(&folder);
    let branch =
        top.and_then(|top| Git::new(top, &["symbolic-ref", "--short", "--quiet", "HEAD"]).line().ok());
    let project = top.unwrap_or(&folder).file_name().map(|name| name.to_string_lossy());
    Source::read(&json!({ "agent": agent, "project": project, "branch": branch }))
}
