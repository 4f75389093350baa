//! Rules of the core that `askpanel validate` and `askpanel convert` show.

mod answers;
#[cfg(target_os = "linux")]
mod limits;
mod requests;
