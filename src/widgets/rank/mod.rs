mod drag;
mod ranking;

use askpanel_core::form::{Edit, Input};
use askpanel_core::kinds::RankSpec;
use askpanel_core::strings::Text;
use askpanel_ui::browser::{focus, keys};
use askpanel_ui::{Button, Emphasis, Icon, LongList, RequestText};
use icondata_lu::{LuCheck, LuChevronDown, LuChevronUp, LuGripVertical};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use self::drag::Drag;
use self::ranking::{Ranking, Row, label};
use super::hint::Hint;
use super::widget::{Widget, widget_of_type};
use crate::parts::Part;
use crate::state::{Field, FocusRequest};

/// From one place in the order to another.
type Move = fn(usize) -> usize;
const PAGE: usize = 10;
const UP: Move = |place| place.saturating_sub(1);
const DOWN: Move = |place| place + 1;

/// An `ask_rank`.
pub const RANK: Part = Part { css: &[include_str!("rank.css")], adds: widget_of_type!(Rank(RankSpec)) };

impl Widget for RankSpec {
    fn control(&self, field: Field) -> AnyView {
        view! { <Rank field ranking=Ranking::new(field, &self.items) /> }.into_any()
    }

    fn show_value(&self, _field: Field, input: &Input) -> AnyView {
        let pill = |(place, &item): (usize, &usize)| {
            let text = label(&self.items[item]);
            let number = view! { <span class="ap-muted">{(place + 1).to_string()}</span> };
            view! { <div class="ap-pill">{number}<RequestText text /></div> }.into_any()
        };
        view! { <div class="ap-pills">{input.picks().iter().enumerate().map(pill).collect_view()}</div> }
            .into_any()
    }
}

#[component]
fn Rank(field: Field, ranking: Ranking) -> impl IntoView {
    field.on_focus_request(move |request| {
        let top_grip = || focus::element_of(ranking.row(*ranking.order().first()?).grip);
        request == FocusRequest::Start && focus::now(top_grip())
    });
    let (drag, is_long) = (Drag::new(ranking), untrack(|| ranking.order()).len() > PAGE);
    view! {
        <ol
            class="ap-rank"
            node_ref=drag.list
            on:pointermove=move |event| _ = drag.follow(&event)
            on:pointerup=move |event| drag.drop(&event)
            on:pointercancel=move |event| _ = drag.end(&event)
        >
            <LongList keys=move || ranking.order() item=move |item| view! { <RankRow ranking drag item /> }.into_any() />
        </ol>
        <div class="ap-row">
            <Hint field><span>{field.say(Text::RankHint)}{is_long.then(|| format!(" {}", field.say(Text::RankJump)))}</span></Hint>
            <Button
                icon=LuCheck
                action="keep"
                label=field.say(Text::RankKeep)
                pressed=move || !field.with_input(Input::is_blank)
                on_press=move || field.edit(Edit::Move(0, 0))
            />
        </div>
        <span id=field.id("keys") hidden>{field.say(Text::RankKeys)}</span>
        <span class="ap-unseen" role="status">{move || ranking.announcement.get()}</span>
    }
    .into_any()
}

#[component]
fn RankRow(ranking: Ranking, drag: Drag, item: usize) -> impl IntoView {
    let (field, Row { label, description, element, grip }) = (ranking.field, ranking.row(item));
    let [grip_name, up_name, down_name] =
        [Text::RankHandle, Text::RankUp, Text::RankDown].map(|text| field.say(text.with("label", &label)));
    let arrow = move |label: String, icon, action, to: Move| {
        let node_ref = NodeRef::new();
        let shift = move || ranking.shift(item, to, node_ref);
        view! { <Button emphasis=Emphasis::IconOnly icon action label node_ref on_press=shift /> }.into_any()
    };
    let on_key = move |event: KeyboardEvent| {
        let to: Move = match event.key().as_str() {
            _ if keys::has_command(&event) || event.alt_key() => return,
            digit if digit.len() == 1 && digit.as_bytes()[0].is_ascii_digit() => {
                event.prevent_default();
                let place = ranking.type_digit(item, digit.as_bytes()[0] - b'0', event.time_stamp());
                return place.into_iter().for_each(|place| ranking.shift(item, |_| place, grip));
            }
            "PageUp" => |place| place.saturating_sub(PAGE),
            "PageDown" => |place| place + PAGE,
            "ArrowUp" => UP,
            "ArrowDown" => DOWN,
            "Home" => |_| 0,
            "End" => |_| usize::MAX,
            _ => return,
        };
        event.prevent_default();
        ranking.shift(item, to, grip);
    };
    view! {
        <li
            class="ap-rank-item"
            data-dragged=move || drag.holds(item)
            style:translate=move || drag.shift_of(item).map(|shift| format!("0 {shift}px"))
            node_ref=element
            on:keydown=on_key
            on:pointerdown=move |event| _ = drag.press(item, &event)
        >
            <button
                type="button"
                class="ap-button ap-quiet ap-icon-only"
                data-action="grip"
                aria-label=grip_name
                aria-describedby=field.id("keys")
                node_ref=grip
            >
                <Icon icon=LuGripVertical />
            </button>
            <div class="ap-option-text">
                <RequestText class="ap-label" text=label />
                {description.map(|text| view! { <span class="ap-description" dir="auto">{field.prose(text)}</span> })}
            </div>
            {arrow(up_name, LuChevronUp, "up", UP)}
            {arrow(down_name, LuChevronDown, "down", DOWN)}
        </li>
    }
    .into_any()
}
