//! Two ways to find a place in a review: by its file, and by its text.

use askpanel_core::review::Anchor;
use askpanel_core::strings::Text;
use askpanel_diff::{Found, TreeRow, reveal, search, tree};
use askpanel_ui::{Emphasis, Icon, Keyed, LongList, Menu, MenuItem, TextInput, live_text};
use icondata_lu::{LuFiles, LuFolder, LuSearch};
use leptos::prelude::*;

use super::file::{LineCounts, VerdictMark};
use super::pick::Pick;
use super::state::Review;

const MOST_FOUND: usize = 200;
const MOST_EXCERPT_CHARACTERS: usize = 120;

#[component]
fn Query(text: RwSignal<String>, name: String) -> impl IntoView {
    view! { <TextInput value=text on_input=move |typed| text.set(typed) attr:aria-label=name.clone() attr:placeholder=name /> }.into_any()
}

#[component]
pub(super) fn FileMenu(review: Review) -> impl IntoView {
    let (field, filter) = (review.field, RwSignal::new(String::new()));
    let list = move |filter: String| {
        let rows = review.with_spec(|spec| {
            let paths = spec.files.iter().map(|file| file.path.as_str()).enumerate();
            tree(paths.filter(|(_, path)| path.to_lowercase().contains(&filter)))
        });
        let none = rows.is_empty().then(
            || view! { <div class="ap-found" role="status">{field.say(Text::Found.with("count", 0))}</div> },
        );
        let keys = Vec::from_iter(0..rows.len());
        view! { {none} <LongList keys item=move |at: usize| view! { <TreeLine review row=rows[at].clone() /> }.into_any() /> }.into_any()
    };
    view! {
        <Menu is_open=review.shows_files icon=LuFiles action="files" label=field.say(Text::Files.with("count", review.outline.file_count()))>
            <Query text=filter name=field.say(Text::FilterFiles) />
            <Keyed key=move || filter.read().trim().to_lowercase() view=list />
        </Menu>
    }
    .into_any()
}

#[component]
fn TreeLine(review: Review, row: TreeRow) -> impl IntoView {
    let depth = row.depth;
    let Some(file) = row.file else {
        let name = view! { <span class="ap-code">{reveal(&row.name)}</span> };
        return view! { <div class="ap-folder" aria-hidden="true" style=("--ap-depth", depth.to_string())><Icon icon=LuFolder />{name}</div> }.into_any();
    };
    let jump = move || {
        review.shows_files.set(false);
        review.go_to(review.outline.hunks_of(file).start);
    };
    let folders = review.with_file(file, |file| reveal(&file.path[..file.path.len() - row.name.len()]));
    view! {
        <MenuItem depth on_press=jump>
            <VerdictMark review file />
            <span class="ap-code"><span class="ap-unseen">{folders}</span>{reveal(&row.name)}</span>
            <LineCounts review file />
        </MenuItem>
    }
    .into_any()
}

#[component]
pub(super) fn SearchMenu(review: Review) -> impl IntoView {
    let (field, query) = (review.field, RwSignal::new(String::new()));
    let found = Memo::new(move |_| {
        let excerpt =
            |text: &str| reveal(&text.trim().chars().take(MOST_EXCERPT_CHARACTERS).collect::<String>());
        review.with_spec(|spec| {
            search(spec.hunks(), &query.read())
                .take(MOST_FOUND + 1)
                .map(|Found { hunk, side, line, text }| {
                    (Anchor { hunk, lines: [line; 2], side, ..Anchor::default() }, excerpt(text))
                })
                .collect::<Vec<_>>()
        })
    });
    let count = move || match found.read().len() {
        _ if query.read().is_empty() => String::new(),
        count if count > MOST_FOUND => field.say(Text::Found.with("count", format!("{MOST_FOUND}+"))),
        count => field.say(Text::Found.with("count", count)),
    };
    let list = move |found: Vec<_>| {
        let keys = Vec::from_iter(0..found.len().min(MOST_FOUND));
        let item = move |at: usize| {
            let (anchor, text) = &found[at];
            let (pick, text) = (Pick::from(anchor), String::clone(text));
            let name = review.with_hunk(pick.hunk, |file, _| {
                format!("{}:{}", reveal(file.path.rsplit('/').next().unwrap_or_default()), pick.end)
            });
            let jump = move || {
                review.shows_search.set(false);
                review.go_to_line(pick, false);
            };
            view! { <MenuItem on_press=jump><span class="ap-code">{name}</span><code class="ap-excerpt" dir="ltr">{text}</code></MenuItem> }.into_any()
        };
        view! { <LongList keys item /> }.into_any()
    };
    view! {
        <Menu is_open=review.shows_search icon=LuSearch action="search" emphasis=Emphasis::IconOnly label=field.say(Text::Search)>
            <Query text=query name=field.say(Text::Search) />
            <div class="ap-found" role="status">{live_text(count)}</div>
            <Keyed key=move || found.get() view=list />
        </Menu>
    }
    .into_any()
}
