//! `askpanel mcp`, and `/mcp` of `askpanel serve`.

mod attachments;
mod late_answers;
mod native_forms;
mod refusals;
mod reviews;
mod stdio;
mod store;
mod tiers;
mod tool_schemas;
mod waiting;
mod who_may_answer;
