//! One browser capability a file, each behind a few small functions that do not throw.

pub mod clipboard;
pub(crate) mod dom;
pub(crate) mod download;
pub(crate) mod file;
pub(crate) mod focus;
pub(crate) mod intl;
pub(crate) mod keys;
pub mod lexers;
pub(crate) mod observe;
pub(crate) mod query;
pub(crate) mod scroll;
pub(crate) mod storage;
pub(crate) mod timer;
pub(crate) mod zone;
