mod filter;
mod option;
mod picture;
mod preview;
mod quick;
mod rich;
mod typed_row;

use askpanel_core::form::Input;
use askpanel_core::kinds::{Kind, SelectSpec};
use askpanel_core::strings::Text;
use askpanel_ui::browser::{focus, timer};
use askpanel_ui::{BoxedList, Button, Keyed, RequestText, live_text};
use leptos::prelude::*;

use self::filter::{Filter, matching};
use self::option::{OptionRow, label};
pub(super) use self::quick::QuickOptions;
pub use self::rich::RICH_SELECT;
use super::choice::{Choices, Meaning, Swatch, focus_choice};
use super::hint::Hint;
use super::widget::{Interaction, Widget};
use crate::parts::{Addition, Part};
use crate::state::{Field, FocusRequest};

const MOST_WITHOUT_FILTER: usize = 12;

const CSS: &str = include_str!("select.css");

/// An `ask_select` whose options are labels, with descriptions, icons and colours.
pub const SELECT: Part = Part {
    css: &[super::choice::CSS, CSS],
    adds: &[Addition::Term(SelectSpec::TERM), Addition::Widget(find)],
};

fn find(kind: &Kind) -> Option<&dyn Widget> {
    let Kind::Select(spec) = kind else { return None };
    (!rich::is_rich(spec)).then_some(spec)
}

/// The view of the option at a position.
type Row = fn(Field, StoredValue<SelectSpec>, usize) -> AnyView;

impl Widget for SelectSpec {
    fn control(&self, field: Field) -> AnyView {
        let row = |field, spec, position| view! { <OptionRow field spec position /> }.into_any();
        view! { <Select field spec=StoredValue::new(self.clone()) row /> }.into_any()
    }

    fn works_as_html(&self) -> bool {
        // A served page's policy admits no `style` attribute, which a swatch is.
        self.options.len() <= MOST_WITHOUT_FILTER && self.options.iter().all(|option| option.color.is_none())
    }

    fn show_value(&self, field: Field, input: &Input) -> AnyView {
        let typed = field.entry_untracked().free_text;
        let pill = |&position: &usize| {
            let option = &self.options[position];
            let text = match typed.trim().to_owned() {
                typed if typed.is_empty() || !option.free_text => label(field, option),
                typed => typed,
            };
            let swatch = option.color.clone().map(|color| view! { <Swatch color /> });
            view! { <div class="ap-pill">{swatch}<RequestText text /></div> }.into_any()
        };
        match input.picks() {
            [] => view! { <span class="ap-value">{field.say(Text::NoneOfThese)}</span> }.into_any(),
            picks => view! { <div class="ap-pills">{picks.iter().map(pill).collect_view()}</div> }.into_any(),
        }
    }

    fn interaction(&self) -> Interaction {
        if self.multiple { Interaction::PickMany } else { Interaction::PickOne }
    }
}

#[component]
fn Select(
    field: Field,
    spec: StoredValue<SelectSpec>,
    row: Row,
    /// Puts something around the options.
    #[prop(default = |_, _, options| options)]
    around: fn(Field, StoredValue<SelectSpec>, AnyView) -> AnyView,
) -> impl IntoView {
    let (total, is_multiple) = spec.with_value(|spec| (spec.options.len(), spec.multiple));
    let is_long = total > MOST_WITHOUT_FILTER;
    let tally = (is_multiple || is_long).then(|| view! { <Tally field spec /> });
    if !is_long {
        field.on_focus_request(move |request| focus_choice(field, request));
        let rows = (0..total).map(|position| row(field, spec, position)).collect_view();
        let options = around(field, spec, view! { <Options field spec>{rows}</Options> }.into_any());
        return if is_multiple { (options, tally).into_any() } else { options };
    }
    let (filter_box, query) = (NodeRef::new(), RwSignal::<String>::default());
    field.on_focus_request(move |request| {
        (request == FocusRequest::Start && focus::now(focus::element_of(filter_box)))
            || focus_choice(field, request)
    });
    let shown = Memo::new(move |_| matching(&spec.read_value(), &query.read()));
    let count = Signal::derive(move || shown.read().len());
    // Each result is a new list, so that one of thousands is mounted a slice at a time again.
    let from_the_top = move |keys: Vec<usize>| {
        if let Some(scroller) = focus::element_of(field.control())
            .and_then(|control| control.query_selector(".ap-options").ok()?)
        {
            // Between two lists the box is empty and hidden, and cannot scroll.
            timer::after_render(move || scroller.set_scroll_top(0));
        }
        view! { <BoxedList keys item=move |position| row(field, spec, position) /> }.into_any()
    };
    let options = view! { <Options field spec attr:data-long=""><Keyed key=move || shown.get() view=from_the_top /></Options> };
    view! {
        <Filter field query count total node_ref=filter_box />
        {around(field, spec, options.into_any())}
        {tally}
    }
    .into_any()
}

#[component]
fn Options(field: Field, spec: StoredValue<SelectSpec>, children: Children) -> impl IntoView {
    let display = spec.read_value().display.as_str();
    view! { <Choices field meaning=Meaning::OPTIONS class="ap-options" attr:data-display=display>{children()}</Choices> }
}

/// What is chosen so far, which a filter or a long list may hide.
#[component]
fn Tally(field: Field, spec: StoredValue<SelectSpec>) -> impl IntoView {
    let (is_multiple, min, bounds) = spec.with_value(|spec| (spec.multiple, spec.min, spec.bounds()));
    let chosen = move || {
        field.with_input(|input| match input.picks() {
            [] => None,
            picks if is_multiple => Some(field.say(Text::Chosen.with("count", picks.len()))),
            [pick, ..] => Some(label(field, &spec.read_value().options[*pick])),
        })
    };
    let bounds = is_multiple.then(|| bounds.unwrap_or(Text::ChooseAny.into()));
    let hint =
        view! { <Hint field bounds><span class="ap-counter">{live_text(chosen)}</span></Hint> }.into_any();
    if !is_multiple {
        return hint;
    }
    let none = (min.unwrap_or(0) == 0).then(|| {
        let is_none = move || field.with_input(|input| *input == Input::Picks(Vec::new()));
        let toggle = move || field.set_input(if is_none() { Input::Empty } else { Input::Picks(Vec::new()) });
        view! { <Button label=field.say(Text::NoneOfThese) pressed=is_none on_press=toggle /> }.into_any()
    });
    view! { <div class="ap-row">{hint}{none}</div> }.into_any()
}
