//! Connects coding agents to askpanel: Claude Code, Codex, Gemini CLI, opencode and pi.
//!
//! [`hook`] turns one of an agent's own dialogs into a request, and the answers into the agent's reply. [`setup`] edits
//! the agent's settings so that it calls askpanel, and checks them. Neither knows how a request is shown: the caller provides that.

pub mod hook;
pub mod setup;
