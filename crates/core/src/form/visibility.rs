//! Which asks of a form are shown.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use serde_json::Value;

use crate::AskSet;

/// Asks are named by their positions.
#[derive(Clone, Debug, Default)]
pub(super) struct Visibility {
    /// For each ask, those whose conditions test it. Empty in a set without conditions.
    dependents: Arc<Vec<Vec<usize>>>,
    is_hidden: Vec<bool>,
    /// Those to look at again. A condition tests earlier asks only, so the earliest goes first.
    stale: BinaryHeap<Reverse<usize>>,
    /// Counts every time that an ask has come or gone.
    pub(super) revision: usize,
}

impl Visibility {
    /// With nothing answered, no condition holds.
    pub(super) fn new(set: &AskSet) -> Self {
        if !set.has_conditions() {
            return Self::default();
        }
        let mut dependents = vec![Vec::new(); set.asks().len()];
        for (position, ask) in set.asks().iter().enumerate() {
            ask.when
                .iter()
                .flat_map(|when| when.tested())
                .for_each(|tested| dependents[tested].push(position));
        }
        let is_hidden = set.asks().iter().map(|ask| ask.when.is_some()).collect();
        Self { dependents: Arc::new(dependents), is_hidden, ..Self::default() }
    }

    pub(super) fn is_hidden(&self, position: usize) -> bool {
        self.is_hidden.get(position) == Some(&true)
    }

    /// Notes that an ask's value is another now.
    pub(super) fn invalidate(&mut self, position: usize) {
        self.stale.extend(self.dependents.get(position).into_iter().flatten().copied().map(Reverse));
    }

    /// Evaluates what depends on those asks, and returns the asks that have come or gone.
    pub(super) fn refresh<'a>(
        &mut self,
        set: &AskSet,
        value_at: &dyn Fn(usize) -> Option<&'a Value>,
    ) -> Vec<usize> {
        let (mut flipped, mut last) = (Vec::new(), None);
        while let Some(Reverse(position)) = self.stale.pop() {
            if last.replace(position) == Some(position) {
                continue;
            }
            let is_hidden = !set.asks()[position].applies(&|at| value_at(at).filter(|_| !self.is_hidden[at]));
            if is_hidden != std::mem::replace(&mut self.is_hidden[position], is_hidden) {
                self.invalidate(position);
                flipped.push(position);
            }
        }
        self.revision += flipped.len();
        flipped
    }
}
