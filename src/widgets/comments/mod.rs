//! Comments on lines, for a diff and for a document.

mod threads;

use askpanel_core::form::{Edit, Entry};
use askpanel_core::review::{Anchor, Comments};
use askpanel_core::strings::Text;
use askpanel_ui::browser::{focus, keys};
use askpanel_ui::{Button, Emphasis, Keyed, LongList, Menu, MenuItem, TextArea, When, effect};
use icondata_lu::{LuMessagesSquare, LuTrash2, LuUndo2};
use leptos::ev::KeyboardEvent;
use leptos::html::Textarea;
use leptos::prelude::*;

pub(super) use self::threads::threads;
use crate::state::Field;

pub(super) const CSS: &str = include_str!("comments.css");

/// The comments of one ask.
#[derive(Clone, Copy)]
pub(super) struct Commenting {
    field: Field,
    /// The one that is being written. It has its box even while it is empty.
    pub(super) open: RwSignal<Option<Anchor>>,
    /// Those that have a box, in order.
    pub(super) anchors: Memo<Vec<Anchor>>,
    /// Whether the open one is still to get focus.
    is_awaited: RwSignal<bool>,
    /// Those that were deleted, with their texts. The box of each offers to bring it back.
    deleted: RwSignal<Vec<(Anchor, String)>>,
}

fn comments_of(entry: &Entry) -> &Comments {
    entry.input.document().map_or(&entry.review.comments, |review| &review.comments)
}

impl Commenting {
    pub(super) fn new(field: Field) -> Self {
        let (open, deleted) = (RwSignal::new(None::<Anchor>), RwSignal::new(Vec::<(Anchor, String)>::new()));
        let anchors = Memo::new(move |_| {
            let mut anchors: Vec<Anchor> = field.with_entry(|entry| {
                comments_of(entry).all().iter().map(|(anchor, _)| anchor.clone()).collect()
            });
            for empty in open.get().into_iter().chain(deleted.get().into_iter().map(|(anchor, _)| anchor)) {
                if let Err(at) = anchors.binary_search(&empty) {
                    anchors.insert(at, empty);
                }
            }
            anchors
        });
        Self { field, open, anchors, is_awaited: RwSignal::new(false), deleted }
    }

    /// Call this before a document's text changes. A box with no comment in it does not move with its words.
    pub(super) fn forget_empty_boxes(self) {
        self.open.set(None);
        self.deleted.set(Vec::new());
    }

    pub(super) fn is_deleted(self, anchor: &Anchor) -> bool {
        self.deleted.read().iter().any(|(deleted, _)| deleted == anchor)
    }

    /// Opens a box, new or not, and puts focus in it. A comment that was deleted there is back.
    pub(super) fn write_at(self, anchor: Anchor) {
        let position = self.deleted.read_untracked().iter().position(|(deleted, _)| *deleted == anchor);
        if let Some((anchor, text)) = position.map(|at| self.deleted.write().remove(at)) {
            self.field.edit(Edit::Comment(anchor, text));
        }
        self.open.set(Some(anchor));
        self.is_awaited.set(true);
    }

    pub(super) fn text_at(self, anchor: &Anchor) -> String {
        self.field.with_entry(|entry| comments_of(entry).text_at(anchor).to_owned())
    }
}

/// Whether a key leaves a box. Nothing is thrown away by it.
pub(super) fn leaves_box(event: &KeyboardEvent) -> bool {
    let leaves = !keys::is_composing(event)
        && (event.key() == "Escape" || (event.key() == "Enter" && keys::has_command(event)));
    if leaves {
        event.prevent_default();
    }
    leaves
}

/// A box for each anchor. What is typed is kept at once, so there is nothing to save.
#[component]
pub(super) fn CommentBoxes(
    commenting: Commenting,
    #[prop(into)] anchors: Signal<Vec<Anchor>>,
    /// Whether side 0 is the old one.
    #[prop(optional)]
    has_sides: bool,
    /// Takes focus back.
    #[prop(into)]
    on_leave: Callback<()>,
) -> impl IntoView {
    view! {
        <For each=move || anchors.get() key=Anchor::clone let(anchor)>
            <CommentOrUndo commenting anchor has_sides on_leave />
        </For>
    }
    .into_any()
}

#[component]
fn CommentOrUndo(
    commenting: Commenting,
    anchor: Anchor,
    has_sides: bool,
    on_leave: Callback<()>,
) -> impl IntoView {
    let (field, anchor, undo) = (commenting.field, StoredValue::new(anchor), NodeRef::new());
    let deleted = move || {
        let restore = move || commenting.write_at(anchor.get_value());
        view! {
            <div class="ap-comment ap-deleted" on:keydown=move |event| if leaves_box(&event) { on_leave.run(()) }>
                <span role="status">{field.say(Text::CommentDeleted)}</span>
                <Button emphasis=Emphasis::Quiet icon=LuUndo2 label=field.say(Text::Undo) node_ref=undo on_press=restore />
            </div>
        }
    };
    let delete = move || {
        let (anchor, text) = (anchor.get_value(), commenting.text_at(&anchor.read_value()));
        commenting.open.set(None);
        if text.is_empty() {
            return on_leave.run(());
        }
        commenting.deleted.write().push((anchor.clone(), text));
        field.edit(Edit::Comment(anchor, String::new()));
        focus::after_render(undo);
    };
    view! {
        <When holds=move || !commenting.is_deleted(&anchor.read_value()) fallback=deleted>
            <CommentBox commenting anchor=anchor.get_value() has_sides on_leave on_delete=delete />
        </When>
    }
    .into_any()
}

#[component]
fn CommentBox(
    commenting: Commenting,
    anchor: Anchor,
    has_sides: bool,
    on_leave: Callback<()>,
    #[prop(into)] on_delete: Callback<()>,
) -> impl IntoView {
    let (field, text_box) = (commenting.field, NodeRef::<Textarea>::new());
    let name = if has_sides && anchor.side == 0 { Text::CommentOnOld } else { Text::CommentOn };
    let name = field.say(name.with("lines", anchor.line_range()));
    let quote = Some(anchor.quote.clone()).filter(|quote| !quote.is_empty());
    let anchor = StoredValue::new(anchor);
    let is_open = move || commenting.open.read().as_ref() == Some(&*anchor.read_value());
    effect(move || {
        if commenting.is_awaited.get() && is_open() && text_box.get().is_some() {
            commenting.is_awaited.set(false);
            focus::now(focus::element_of(text_box));
        }
    });
    let on_input = move |text| {
        // Erasing it must not take its box away.
        if !is_open() {
            commenting.open.set(Some(anchor.get_value()));
        }
        field.edit(Edit::Comment(anchor.get_value(), text));
    };
    let leave = move || {
        commenting.open.set(None);
        on_leave.run(());
    };
    view! {
        <div class="ap-note ap-comment" on:keydown=move |event| if leaves_box(&event) { leave() }>
            <span class="ap-comment-place" aria-hidden="true">{name.clone()}</span>
            {quote.map(|quote| view! { <q class="ap-excerpt" dir="auto">{quote}</q> })}
            <TextArea node_ref=text_box value=move || commenting.text_at(&anchor.read_value()) on_input attr:aria-label=name />
            <Button emphasis=Emphasis::IconOnly icon=LuTrash2 label=field.say(Text::CommentDelete) on_press=on_delete />
        </div>
    }
    .into_any()
}

/// The list of all comments, to go to one.
#[component]
pub(super) fn CommentMenu(
    commenting: Commenting,
    /// Names where a comment is.
    #[prop(into)]
    place: Callback<Anchor, String>,
    #[prop(into)] go_to: Callback<Anchor>,
) -> impl IntoView {
    let (field, is_open) = (commenting.field, RwSignal::new(false));
    let count = Memo::new(move |_| field.with_entry(|entry| comments_of(entry).all().len()));
    let item = move |at: usize| {
        let Some((anchor, text)) =
            untrack(|| field.with_entry(|entry| comments_of(entry).all().get(at).cloned()))
        else {
            return ().into_any();
        };
        let name = place.run(anchor.clone());
        let go = move || {
            is_open.set(false);
            go_to.run(anchor.clone());
        };
        view! { <MenuItem on_press=go><span class="ap-code">{name}</span><span class="ap-excerpt" dir="auto">{text}</span></MenuItem> }.into_any()
    };
    let list = move |count| view! { <LongList keys=Vec::from_iter(0..count) item /> }.into_any();
    view! {
        // It is there from the start, so that the first comment moves nothing.
        <div class="ap-comment-menu" style=("--ap-count", move || format!("'{}'", count.get()))>
            <Menu is_open icon=LuMessagesSquare action="comments" emphasis=Emphasis::Quiet label=move || field.say(Text::Comments.with("count", count.get()))>
                <When holds=move || count.get() == 0><div class="ap-found">{field.say(Text::Comments.with("count", 0))}</div></When>
                <Keyed key=move || count.get() view=list />
            </Menu>
        </div>
    }
    .into_any()
}
