//! Values that name options, items or hunks by id.

use std::collections::HashMap;

use serde_json::Value;

use crate::json::{Node, quote, quote_some};

/// Turns the ids in a value into positions, and keeps count of which were used.
pub(super) struct IdChecker<'a> {
    noun: &'static str,
    ids: Vec<&'a str>,
    positions: HashMap<&'a str, usize>,
    used: Vec<bool>,
    is_sound: bool,
}

impl<'a> IdChecker<'a> {
    pub(super) fn new(noun: &'static str, ids: Vec<&'a str>) -> Self {
        let positions = ids.iter().copied().zip(0..).collect();
        Self { noun, used: vec![false; ids.len()], ids, positions, is_sound: true }
    }

    pub(super) fn take(&mut self, node: &Node) -> Option<usize> {
        let position = node.str().and_then(|id| match self.positions.get(id) {
            None => {
                let known = quote_some(&self.ids);
                node.error(&format!("no {} has the id {}; the ids are {known}", self.noun, quote(id)));
                None
            }
            Some(&position) if self.used[position] => {
                node.error(&format!("{} is listed twice; list each {} once", quote(id), self.noun));
                None
            }
            Some(&position) => {
                self.used[position] = true;
                Some(position)
            }
        });
        self.is_sound &= position.is_some();
        position
    }

    pub(super) fn take_list(&mut self, list: &Node) -> Option<Vec<usize>> {
        Some(list.items()?.filter_map(|node| self.take(&node)).collect())
    }

    /// The options that one id names, or with `multiple` a list of them.
    pub(super) fn picks(mut self, value: &Node, multiple: bool) -> Option<Vec<usize>> {
        if multiple {
            self.take_list(value)?;
        } else {
            self.take(value)?;
        }
        self.is_sound.then(|| (0..self.used.len()).filter(|position| self.used[*position]).collect())
    }

    /// Whether every id was used exactly once. Logs the missing ones.
    pub(super) fn is_complete(&self, value: &Node) -> bool {
        let unused = self.ids.iter().zip(&self.used).filter(|(_, used)| !**used);
        let missing: Vec<&str> = unused.map(|(id, _)| *id).collect();
        if !missing.is_empty() {
            value.error(&format!("list every {} once; missing: {}", self.noun, quote_some(&missing)));
        }
        self.is_sound && missing.is_empty()
    }
}

/// Whether each position is below `count`, and none repeats.
pub(super) fn are_distinct(positions: &[usize], count: usize) -> bool {
    let mut seen = vec![false; count];
    positions.iter().all(|&at| seen.get_mut(at).is_some_and(|seen| !std::mem::replace(seen, true)))
}

pub(super) fn ids_at(ids: &[&str], positions: &[usize]) -> Value {
    positions.iter().filter_map(|&at| ids.get(at).copied()).collect()
}
