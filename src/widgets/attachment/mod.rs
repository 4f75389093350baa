//! Files that are chosen, dropped or pasted.

mod intake;

use askpanel_core::SafeImage;
use askpanel_core::form::Input;
use askpanel_core::kinds::AttachmentSpec;
use askpanel_core::strings::Text;
use askpanel_core::values::{Attachment, size_in_words};
use askpanel_diff::reveal;
use askpanel_ui::browser::{files, focus};
use askpanel_ui::{Button, Emphasis, Icon, Keyed, RequestText};
use icondata_lu::{LuCircleAlert, LuFile, LuPaperclip, LuX};
use leptos::html;
use leptos::prelude::*;

use self::intake::Intake;
use super::hint::Hint;
use super::widget::{Widget, widget_of_type};
use crate::parts::Part;
use crate::state::{Field, FocusRequest};

/// An `ask_attachment`.
pub const ATTACHMENT: Part =
    Part { css: &[include_str!("attachment.css")], adds: widget_of_type!(Attachment(AttachmentSpec)) };

impl Widget for AttachmentSpec {
    fn control(&self, field: Field) -> AnyView {
        view! { <Attachments field spec=self.clone() /> }.into_any()
    }

    fn show_value(&self, _field: Field, input: &Input) -> AnyView {
        let item = |file: &Attachment| view! { <li><FileFace file=file.clone() /></li> };
        view! { <ul class="ap-attached">{input.files().iter().map(item).collect_view()}</ul> }.into_any()
    }
}

#[component]
fn Attachments(field: Field, spec: AttachmentSpec) -> impl IntoView {
    let (chooser, button) = (NodeRef::<html::Input>::new(), NodeRef::new());
    let (intake, is_dragged_over) = (Intake::new(field, &spec), RwSignal::new(false));
    field.on_focus_request(move |request| {
        request == FocusRequest::Start && focus::now(focus::element_of(button))
    });
    let item = move |(position, file): (usize, Attachment)| {
        let label = field.say(Text::FileRemove.with("name", reveal(&file.name)));
        let remove = move || {
            intake.remove(position);
            focus::after_render(button);
        };
        view! { <li><FileFace file /><Button emphasis=Emphasis::IconOnly icon=LuX label on_press=remove /></li> }
    };
    let list = move |files: Vec<Attachment>| {
        view! { <ul class="ap-attached">{files.into_iter().enumerate().map(item).collect_view()}</ul> }
            .into_any()
    };
    let types = spec.types_in_words(&|text| field.say(text));
    let types_hint = view! { <RequestText text=types.clone() /> };
    let refusals = move || {
        let line = |text: String| view! { <div class="ap-error"><Icon icon=LuCircleAlert /><span>{text}</span></div> };
        intake
            .refusals
            .get()
            .into_iter()
            .map(|fault| line(field.say(fault.with("types", &types))))
            .collect_view()
    };
    let undo = move || {
        intake.undo();
        focus::after_render(button);
    };
    let dropped = move || {
        let name = intake.dropped.with(|dropped| dropped.as_ref().map(|(name, _)| reveal(name)))?;
        let text = field.say(Text::FileDropped.with("name", name));
        Some(
            view! { <div class="ap-row"><RequestText class="ap-muted" text /><Button label=field.say(Text::Undo) on_press=undo /></div> },
        )
    };
    view! {
        // A click gives it the focus, and with that the next paste.
        <div
            class="ap-dropzone"
            tabindex="-1"
            data-dragged-over=move || is_dragged_over.get()
            on:dragover=move |_| is_dragged_over.set(true)
            on:dragleave=move |_| is_dragged_over.set(false)
            on:drop=move |_| is_dragged_over.set(false)
        >
            <Button
                icon=LuPaperclip
                label=field.say(Text::ChooseFile)
                node_ref=button
                on_press=move || chooser.get().iter().for_each(|chooser| chooser.click())
                attr:aria-describedby=field.described_by()
            />
            <span class="ap-muted">{field.say(Text::FileDrop)}</span>
            <input
                type="file"
                hidden
                multiple={spec.max > 1}
                accept=spec.accept.join(",")
                node_ref=chooser
                on:change:target=move |event| intake.add(files::take_chosen(&event.target()))
            />
        </div>
        <Hint field bounds=Some(spec.bounds())>{types_hint}</Hint>
        <div aria-live="polite">
            <Keyed key=move || field.with_input(|input| input.files().to_vec()) view=list />
            {refusals}
            {dropped}
        </div>
    }
    .into_any()
}

/// A thumbnail or an icon, the name and the size.
#[component]
fn FileFace(file: Attachment) -> impl IntoView {
    let image =
        file.data.and_then(|data| SafeImage::parse(&format!("data:{};base64,{data}", file.mime_type)));
    let thumbnail = match image {
        Some(image) => view! { <img alt="" src=image.as_str().to_owned() /> }.into_any(),
        None => view! { <Icon icon=LuFile /> }.into_any(),
    };
    view! {
        <span class="ap-thumbnail">{thumbnail}</span>
        <span class="ap-option-text">
            <RequestText class="ap-label" text=reveal(&file.name) />
            " "
            <RequestText class="ap-description" text=size_in_words(file.size) />
        </span>
    }
    .into_any()
}
