//! The files that askpanel keeps between runs.

pub mod files;
pub mod folder_cache;
pub mod state_folder;
