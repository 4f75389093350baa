//! Recognises a request that is asked again, so that the entries of its earlier round can be offered back.

pub(super) mod migrations;

use askpanel_core::draft;
use askpanel_dialects::Request;
use askpanel_system::folder_cache;

use crate::store::SecretHash;

/// Returns a hash that is the same for the same request in the same working folder.
pub(super) fn subject(request: &Request) -> Option<SecretHash> {
    folder_cache::key_for(&draft::key(request.dialect().as_str(), &request.set)).ok().map(SecretHash)
}
