//! Who frees a panel's reactive state, and when.

use leptos::prelude::Owner;

use crate::browser::timer;

/// An owner that no parent cleans up.
pub(crate) fn detached() -> Owner {
    let parent = Owner::current();
    parent.clone().into_iter().for_each(Owner::unset);
    let owner = Owner::new();
    parent.iter().for_each(Owner::set);
    owner
}

/// Waits a task: an effect that was woken just before its view went still runs, and reads its state.
pub(crate) fn dispose(owner: Owner) {
    timer::after(0, move || owner.cleanup());
}
