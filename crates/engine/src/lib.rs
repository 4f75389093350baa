//! What every engine has. An engine is the renderer as WebAssembly for JavaScript to call, and `www/` is its caller.
//!
//! An engine's own crate names its parts and dialects in an [`Engine`], and exports two functions: `stylesheet`, and `mount`, which
//! reads a [`JsContent`] and shows it through [`Handle::mount`]. A [`JsHost`] is whatever takes the answers.

mod content;
mod engine;
mod handle;
mod host;
mod lexers;
mod to_js;

pub use content::{Content, JsContent};
pub use engine::Engine;
pub use handle::{Handle, JsStyle};
pub use host::{JsHost, ScriptHost};
pub use to_js::to_js;
