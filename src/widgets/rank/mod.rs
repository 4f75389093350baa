mod drag;
mod ranking;

use askpanel_core::form::{Edit, Input};
use askpanel_core::kinds::RankSpec;
use askpanel_core::strings::Text;
use askpanel_ui::browser::{focus, keys};
use askpanel_ui::{Button, Icon, LongList, RequestText, live_text};
use icondata_lu::{LuCheck, LuChevronDown, LuChevronUp, LuGripVertical};
use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::prelude::*;

use self::drag::Drag;
use self::ranking::{GRIP, Ranking, is_in, item_of, label};
use super::hint::Hint;
use super::widget::{Widget, widget_of_type};
use crate::parts::Part;
use crate::state::{Field, FocusRequest};

/// From one place in the order to another.
type Move = fn(usize) -> usize;
const PAGE: usize = 10;
/// In a longer list, the browser passes over the rows that are far away.
const MOST_LAID_OUT: usize = 200;
const ICON_BUTTON: &str = "ap-button ap-quiet ap-icon-only";
const UP: Move = |place| place.saturating_sub(1);
const DOWN: Move = |place| place + 1;

/// An `ask_rank`.
pub const RANK: Part = Part { css: &[include_str!("rank.css")], adds: widget_of_type!(Rank(RankSpec)) };

impl Widget for RankSpec {
    fn control(&self, field: Field) -> AnyView {
        view! { <Rank field ranking=Ranking::new(field, self.items.len()) /> }.into_any()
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
        let top_grip = || ranking.find(*ranking.order().first()?, GRIP);
        request == FocusRequest::Start && focus::now(top_grip())
    });
    let (drag, is_long) = (Drag::new(ranking), ranking.count > PAGE);
    view! {
        <ol
            class="ap-rank"
            data-long={ranking.count > MOST_LAID_OUT}
            node_ref=ranking.list
            on:click=move |event| _ = click(ranking, &event)
            on:keydown=move |event| _ = press_key(ranking, &event)
            on:pointerdown=move |event| _ = drag.press(&event)
            on:pointermove=move |event| _ = drag.follow(&event)
            on:pointerup=move |event| drag.drop(&event)
            on:pointercancel=move |event| _ = drag.end(&event)
        >
            <LongList keys=move || ranking.order() item=move |item| row(ranking, item).unwrap_or_else(|| ().into_any()) />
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
        <span class="ap-unseen" role="status">{live_text(move || ranking.announcement.get())}</span>
    }
    .into_any()
}

/// A row has no state of its own. The list takes its events.
fn row(ranking: Ranking, item: usize) -> Option<AnyView> {
    let (field, spec) = (ranking.field, ranking.item(item)?);
    let label = label(&spec);
    let name = |text: Text| field.say(text.with("label", &label));
    let arrow = |name: String, icon, action: &'static str| {
        view! {
            <button type="button" class=ICON_BUTTON data-action=action title=name.clone() aria-label=name>
                <Icon icon />
            </button>
        }
    };
    let (grip_name, up) = (name(Text::RankHandle), arrow(name(Text::RankUp), LuChevronUp, "up"));
    let down = arrow(name(Text::RankDown), LuChevronDown, "down");
    let description = spec
        .description
        .map(|text| view! { <span class="ap-description" dir="auto">{field.prose(text)}</span> });
    let row = view! {
        <li class="ap-rank-item" data-item=item>
            <button type="button" class=ICON_BUTTON data-action="grip" aria-label=grip_name aria-describedby=field.id("keys")>
                <Icon icon=LuGripVertical />
            </button>
            <div class="ap-option-text"><RequestText class="ap-label" text=label />{description}</div>
            {up}
            {down}
        </li>
    };
    Some(field.inert_prose(row.into_any()))
}

fn click(ranking: Ranking, event: &MouseEvent) -> Option<()> {
    let arrows = [("[data-action=up]", UP), ("[data-action=down]", DOWN)];
    let (arrow, to) = arrows.into_iter().find(|(arrow, _)| is_in(event, arrow))?;
    ranking.shift(item_of(event)?, to, arrow);
    Some(())
}

fn press_key(ranking: Ranking, event: &KeyboardEvent) -> Option<()> {
    let item = item_of(event).filter(|_| !keys::has_command(event) && !event.alt_key())?;
    let to: Move = match event.key().as_str() {
        digit if digit.len() == 1 && digit.as_bytes()[0].is_ascii_digit() => {
            event.prevent_default();
            let place = ranking.type_digit(item, digit.as_bytes()[0] - b'0', event.time_stamp())?;
            ranking.shift(item, |_| place, GRIP);
            return Some(());
        }
        "PageUp" => |place| place.saturating_sub(PAGE),
        "PageDown" => |place| place + PAGE,
        "ArrowUp" => UP,
        "ArrowDown" => DOWN,
        "Home" => |_| 0,
        "End" => |_| usize::MAX,
        _ => return None,
    };
    event.prevent_default();
    ranking.shift(item, to, GRIP);
    Some(())
}
