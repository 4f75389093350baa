//! Who asks.

use std::path::Path;

use askpanel_core::Source;
use serde_json::json;

use super::run::Git;
use crate::work_tree;

/// An agent that works in a folder, with the name of that project and its branch.
pub fn source(agent: Option<&str>, folder: &Path) -> Option<Source> {
    let folder = std::path::absolute(folder).ok()?;
    let top = work_tree::top_of(&folder);
    let branch =
        top.and_then(|top| Git::new(top, &["symbolic-ref", "--short", "--quiet", "HEAD"]).line().ok());
    let project = top.unwrap_or(&folder).file_name().map(|name| name.to_string_lossy());
    Source::read(&json!({ "agent": agent, "project": project, "branch": branch }))
}
