//! A picture before and after its change.

use askpanel_core::SafeImage;
use askpanel_core::strings::Text;
use askpanel_core::values::size_in_words;
use askpanel_ui::live_text;
use leptos::prelude::*;

use super::state::Review;

pub(super) fn pictures(review: Review, file: usize) -> Option<AnyView> {
    let images = review.with_file(file, |file| file.images.clone());
    let version = |(key, name): (&str, Text)| {
        let (_, image) = images.iter().find(|(known, _)| known == key)?;
        Some(view! { <Version image=image.clone() name=review.field.say(name) /> })
    };
    let versions = Vec::from_iter(
        [("before", Text::PictureBefore), ("after", Text::PictureAfter)].into_iter().filter_map(version),
    );
    (!versions.is_empty()).then(|| view! { <div class="ap-versions">{versions}</div> }.into_any())
}

#[component]
fn Version(image: SafeImage, name: String) -> impl IntoView {
    let base64 = image.as_str().split_once(";base64,").map(|(_, bytes)| bytes.trim_end_matches('='));
    let bytes = base64.map(|base64| size_in_words(base64.len() * 3 / 4)).unwrap_or_default();
    let (pixels, set_pixels) = signal(String::new());
    view! {
        <figure>
            <img
                alt=name.clone()
                src=image.as_str().to_owned()
                on:load:target=move |event| set_pixels.set(format!("{} × {} · ", event.target().natural_width(), event.target().natural_height()))
            />
            <figcaption>{name}" "<span class="ap-muted" dir="ltr">{live_text(move || pixels.get() + &bytes)}</span></figcaption>
        </figure>
    }
}
