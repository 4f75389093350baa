use askpanel_core::SafeImage;
use leptos::prelude::*;

/// Pressing it gives the larger view, unless it is the label of a link.
#[component]
pub(super) fn Picture(image: SafeImage, alt: String, is_in_link: bool) -> impl IntoView {
    let alt = if alt.trim().is_empty() { "🖼".to_owned() } else { alt };
    let (picture, is_large) = (view! { <img alt=alt src=image.as_str().to_owned() /> }, RwSignal::new(false));
    if is_in_link {
        return picture.into_any();
    }
    view! {
        <button type="button" class="ap-picture" aria-pressed=move || is_large.get().to_string() on:click=move |_| is_large.set(!is_large.get())>
            {picture}
        </button>
    }
    .into_any()
}
