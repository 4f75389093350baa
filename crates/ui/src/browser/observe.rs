//! Hearing of an element's size and place. Dropping what these return ends it.

use js_sys::{Array, Reflect};
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, IntersectionObserver, IntersectionObserverEntry, IntersectionObserverInit, ResizeObserver,
};

/// It reports until it is dropped.
pub struct Observer {
    disconnect: Box<dyn Fn()>,
    _callback: Closure<dyn Fn(Array)>,
}

impl Drop for Observer {
    fn drop(&mut self) {
        (self.disconnect)();
    }
}

/// Reports whether the element is within about a screen of the viewport.
pub fn nearness(element: &Element, report: impl Fn(bool) + 'static) -> Option<Observer> {
    intersection(element, "600px 0px", report)
}

/// Reports whether some of the element is on screen.
pub fn sight(element: &Element, report: impl Fn(bool) + 'static) -> Option<Observer> {
    intersection(element, "0px", report)
}

fn intersection(element: &Element, margin: &str, report: impl Fn(bool) + 'static) -> Option<Observer> {
    let callback = Closure::<dyn Fn(Array)>::new(move |entries: Array| {
        // The last entry is the latest.
        report(entries.at(-1).unchecked_into::<IntersectionObserverEntry>().is_intersecting());
    });
    let options = IntersectionObserverInit::new();
    // Without a root of its own, a frame from another origin gets no margin.
    options.set_root(Some(document().unchecked_ref()));
    options.set_root_margin(margin);
    let _ = Reflect::set(&options, &"scrollMargin".into(), &margin.into());
    let observer =
        IntersectionObserver::new_with_options(callback.as_ref().unchecked_ref(), &options).ok()?;
    observer.observe(element);
    let disconnect = move || {
        // Disconnecting alone may still deliver what is queued.
        observer.take_records();
        observer.disconnect();
    };
    Some(Observer { disconnect: Box::new(disconnect), _callback: callback })
}

/// Reports each change of an element's size.
pub fn size(element: &Element, report: impl Fn() + 'static) -> Option<Observer> {
    let callback = Closure::<dyn Fn(Array)>::new(move |_| report());
    let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok()?;
    observer.observe(element);
    Some(Observer { disconnect: Box::new(move || observer.disconnect()), _callback: callback })
}
