//! The checks that look past one object: answers against their set, and a set against the words that are known.

pub(crate) mod answers;
pub(crate) mod misplaced_rules;
pub(crate) mod unknown_fields;
pub(crate) mod vocabulary;
