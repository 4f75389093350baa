//! The version of the Elicitkit spec.

use crate::json::Object;

/// The spec version that askpanel implements and writes.
pub const SPEC_VERSION: &str = "0.1.0";

/// Reads `specVersion`, and tells the log if it is later than ours.
pub(crate) fn read_version(owner: &Object) -> Option<String> {
    let node = owner.require("specVersion", "\"0.1.0\"")?;
    let text = node.value.as_str().unwrap_or_default();
    let is_number = |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let parts: Vec<&str> = text.splitn(3, '.').collect();
    if parts.len() < 3 || !parts.iter().all(is_number) {
        node.expected("a version of three numbers, such as \"0.1.0\"");
        return None;
    }
    let [major, minor] = [parts[0], parts[1]].map(|part| part.parse().unwrap_or(u32::MAX));
    if major > 0 {
        node.warn("askpanel implements spec 0.1; this major version may mean something else");
    }
    if (major, minor) > (0, 1) {
        node.log.later_spec.set(true);
    }
    Some(text.to_owned())
}
