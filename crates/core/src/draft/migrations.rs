//! Reading the drafts that earlier releases stored.

use crate::AskSet;
use crate::form::{AskId, Form};

/// Whether this is a draft in plain text, as a browser's storage held them before they were encrypted.
pub fn is_unencrypted(stored: &str) -> bool {
    super::read(stored).is_some()
}

/// The key under which an earlier release kept a draft for the same request, if it asked with other options.
pub fn former_key(scope: &str, set: &AskSet) -> Option<String> {
    Some(super::key(scope, set.former.as_ref()?))
}

/// Enters a draft from under that key, and returns the asks that changed.
pub fn restore_former(form: &mut Form, draft: &str) -> Vec<AskId> {
    let Some(former) = form.set().former.clone() else { return Vec::new() };
    let mut former = Form::new(former, form.decimal_mark());
    super::restore(&mut former, draft);
    form.inherit(&former)
}
