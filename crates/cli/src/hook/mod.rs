//! Answering an agent's own dialogs.

pub mod claude;
mod edit;
mod person;
mod plan;
mod verdict;

pub use person::Person;
