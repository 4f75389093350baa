//! Keyed lists that may be long. They are mounted a slice at a time and end up whole, so that Tab, screen
//! readers and find-in-page reach all of them.

use std::sync::{Arc, Mutex};

use leptos::prelude::*;

use crate::browser::{prerender, timer};
use crate::effect;

/// Fills a screen.
const FIRST_SLICE: usize = 12;
/// Small enough that typing stays smooth while the rest arrives.
const SLICE: usize = 48;

/// `<For>` with its types erased, so that it is compiled once.
#[component]
fn List(
    #[prop(into)] keys: Signal<Vec<usize>>,
    #[prop(into)] item: Callback<usize, AnyView>,
) -> impl IntoView {
    view! { <For each=move || keys.get() key=|key| *key children=move |key| item.run(key) /> }.into_any()
}

/// Builds its view anew for each key, where a closure would patch the old elements and keep what was typed in them.
#[component]
pub fn Keyed<K, Key, View>(
    /// Tells one view from the next.
    key: Key,
    /// The view for a key.
    view: View,
) -> impl IntoView
where
    K: Clone + PartialEq + Send + Sync + 'static,
    Key: Fn() -> K + Send + Sync + 'static,
    View: Fn(K) -> AnyView + Send + Sync + 'static,
{
    let latest = Arc::new(Mutex::new(None::<K>));
    let kept = latest.clone();
    let has_changed = move || {
        let key = Some(key());
        kept.lock().is_ok_and(|mut kept| std::mem::replace(&mut *kept, key.clone()) != key)
    };
    let view = move || latest.lock().ok().and_then(|key| key.clone()).map(&view);
    anew_on_change(Box::new(has_changed), Box::new(view))
}

/// It knows a key only by its turn, so that it is compiled once for all types of key.
fn anew_on_change(
    has_changed: Box<dyn Fn() -> bool + Send + Sync>,
    view: Box<dyn Fn() -> Option<AnyView> + Send + Sync>,
) -> AnyView {
    let turn = Memo::new(move |last: Option<&usize>| last.unwrap_or(&0) + usize::from(has_changed()));
    view! { <List keys=move || vec![turn.get()] item=move |_| view().unwrap_or_else(|| ().into_any()) /> }
        .into_any()
}

/// One view for each key, moved rather than rebuilt when the keys change.
#[component]
pub fn LongList(
    /// In the order that they show.
    #[prop(into)]
    keys: Signal<Vec<usize>>,
    /// The view for a key.
    #[prop(into)]
    item: Callback<usize, AnyView>,
) -> impl IntoView {
    // Each slice lays out all before it again, so only slices that grow keep the whole linear.
    let keys = mounted_so_far(keys, FIRST_SLICE, |mounted| SLICE.max(mounted / 4));
    view! { <List keys item /> }
}

/// The same with each slice after the first in a box, which the styles let the browser pass over while it is
/// far away. Then a frame costs no more in a long list than in a short one.
#[component]
pub fn BoxedList(
    #[prop(into)] keys: Signal<Vec<usize>>,
    #[prop(into)] item: Callback<usize, AnyView>,
    /// How many items a box has. Each box takes a frame, so light items want more.
    #[prop(default = SLICE)]
    box_size: usize,
    /// Whether a box may start with this key.
    #[prop(optional, into)]
    starts_row: Option<Callback<usize, bool>>,
    /// Tracks whatever changes the heights of items that are far away.
    #[prop(optional, into)]
    track_heights: Option<Callback<()>>,
) -> impl IntoView {
    let slices = Memo::new(move |_| {
        let mut slices = vec![Vec::new()];
        for key in keys.get() {
            let least = if slices.len() == 1 { FIRST_SLICE } else { box_size };
            match slices.last_mut() {
                Some(last) if last.len() < least || starts_row.is_some_and(|starts| !starts.run(key)) => {
                    last.push(key)
                }
                _ => slices.push(vec![key]),
            }
        }
        slices
    });
    let slice = move |at: usize| {
        let keys = Signal::derive(move || slices.read().get(at).cloned().unwrap_or_default());
        if at == 0 {
            view! { <List keys item /> }.into_any()
        } else {
            view! { <SliceBox keys item track_heights /> }.into_any()
        }
    };
    let mounted = mounted_so_far(Signal::derive(move || (0..slices.read().len()).collect()), 1, |_| 1);
    view! { <List keys=mounted item=slice /> }
}

/// It is laid out once before it may be passed over, so that its height is no guess and scrolling does not jump.
#[component]
fn SliceBox(
    keys: Signal<Vec<usize>>,
    item: Callback<usize, AnyView>,
    track_heights: Option<Callback<()>>,
) -> impl IntoView {
    let (is_measured, set_measured) = signal(false);
    let measure = move || {
        set_measured.try_set(false);
        timer::after_frame(move || _ = set_measured.try_set(true));
    };
    let mut is_first_run = true;
    effect(move || {
        track_heights.iter().for_each(|track| track.run(()));
        // What is near has its frame first.
        if std::mem::take(&mut is_first_run) { measure() } else { timer::after_frame(measure) }
    });
    view! {
        <div
            class="ap-slice"
            style=("--ap-items", move || keys.read().len().to_string())
            data-measured=move || is_measured.get()
        >
            <List keys item />
        </div>
    }
    .into_any()
}

/// The `first` keys, and after the first frame `more` of them with each task. A server renders them all.
fn mounted_so_far(keys: Signal<Vec<usize>>, first: usize, more: fn(usize) -> usize) -> Signal<Vec<usize>> {
    let total = keys.read_untracked().len();
    let count = RwSignal::new(if prerender::is_active() { total.max(first) } else { first });
    effect(move || {
        let mounted = count.get();
        if keys.read().len() <= mounted {
            return;
        }
        let mount_more = move || {
            // A change of keys meanwhile has asked for the same slice again.
            if count.try_get_untracked() == Some(mounted) {
                count.set(mounted + more(mounted));
            }
        };
        if mounted == first { timer::after_frame(mount_more) } else { timer::after(0, mount_more) }
    });
    Signal::derive(move || keys.read().iter().copied().take(count.get()).collect())
}
