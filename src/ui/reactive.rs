use leptos::prelude::*;

/// A value that is read again whenever what it read changes.
pub(crate) type Live<T> = Box<dyn Fn() -> T + Send + Sync>;

pub(crate) fn live<T>(read: impl Fn() -> T + Send + Sync + 'static) -> Live<T> {
    Box::new(read)
}

/// A view that follows what it reads.
pub(crate) fn part(view: impl Fn() -> AnyView + Send + Sync + 'static) -> AnyView {
    live(view).into_any()
}

/// A view that is built when `when` turns true, and left alone until it turns false.
pub(crate) fn show(
    when: impl Fn() -> bool + Send + Sync + 'static,
    view: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn boxed(when: Live<bool>, view: Live<AnyView>) -> AnyView {
        let when = Memo::new(move |_| when());
        part(move || if when.get() { untrack(&view) } else { ().into_any() })
    }
    boxed(live(when), live(view))
}

pub(crate) fn block(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

pub(crate) fn span(class: &'static str, text: String) -> AnyView {
    view! { <span class=class>{text}</span> }.into_any()
}

pub(crate) fn live_text(class: &'static str, text: impl Fn() -> String + Send + Sync + 'static) -> AnyView {
    fn boxed(class: &'static str, text: Live<String>) -> AnyView {
        view! { <span class=class>{text}</span> }.into_any()
    }
    boxed(class, live(text))
}

/// Text from the request, if there is any. It takes its own direction.
pub(crate) fn request_text(class: &'static str, text: Option<&str>) -> AnyView {
    match text.filter(|text| !text.is_empty()) {
        Some(text) => view! { <span class=class dir="auto">{text.to_owned()}</span> }.into_any(),
        None => ().into_any(),
    }
}
