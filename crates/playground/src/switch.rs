use leptos::prelude::*;

/// A row of radio buttons that sets `value`.
#[component]
pub fn Switch<T: Copy + PartialEq + Send + Sync + 'static>(
    name: &'static str,
    options: &'static [(&'static str, T)],
    value: RwSignal<T>,
) -> impl IntoView {
    let option = move |&(label, option): &(&'static str, T)| {
        view! {
            <label>
                <input type="radio" name=name prop:checked=move || value.get() == option on:change=move |_| value.set(option) />
                {label}
            </label>
        }
    };
    view! { <div class="switch" role="radiogroup" aria-label=name>{options.iter().map(option).collect_view()}</div> }
}
