//! The ways that answers leave a panel.

pub(crate) mod http;

use std::pin::Pin;
use std::rc::Rc;

use askpanel_core::Answer;
use askpanel_core::internal::Receipt;

/// Delivers answers, or the submission that holds them, and tells what the other side said.
pub type Channel = Rc<dyn Fn(Vec<Answer>, serde_json::Value) -> Pin<Box<dyn Future<Output = Receipt>>>>;
