//! The live panel, what is wrong with the request, and the reply.

use askpanel::{Answer, AskPanel, AskSet, Theme};
use askpanel_core::Problem;
use gloo_timers::callback::Timeout;
use leptos::prelude::*;

use crate::switch::Switch;

const TYPING_PAUSE_MS: u32 = 200;
const THEMES: &[(&str, Option<Theme>)] = &[
    ("As requested", None),
    ("System", Some(Theme::System)),
    ("Midnight", Some(Theme::Midnight)),
    ("Paper", Some(Theme::Paper)),
    ("High contrast", Some(Theme::HighContrast)),
];
const WIDTHS: &[(&str, &str)] = &[("Phone", "380px"), ("Chat", "560px"), ("Page", "800px")];

#[component]
pub fn Preview(request: RwSignal<String>) -> impl IntoView {
    let theme = RwSignal::new(None);
    let width = RwSignal::new(WIDTHS[2].1);
    // The last valid set stays up while the text is half edited. A new revision is a new panel.
    let shown = RwSignal::new(None::<(u32, AskSet)>);
    let problems = RwSignal::new(Vec::<(&str, Problem)>::new());
    let reply = RwSignal::new(None::<String>);

    let show = move |text: &str| {
        let (errors, warnings) = match text.parse::<AskSet>() {
            Ok(set) => {
                let warnings = set.warnings().to_vec();
                shown.update(|shown| {
                    *shown = Some((shown.as_ref().map_or(0, |(revision, _)| revision + 1), set))
                });
                reply.set(None);
                (Vec::new(), warnings)
            }
            Err(report) => (report.errors, report.warnings),
        };
        let labelled = |label, list: Vec<Problem>| list.into_iter().map(move |problem| (label, problem));
        problems.set(labelled("Error", errors).chain(labelled("Warning", warnings)).collect());
    };
    Effect::new(move |pause: Option<Timeout>| {
        let text = request.get();
        Timeout::new(if pause.is_some() { TYPING_PAUSE_MS } else { 0 }, move || show(&text))
    });
    let on_submit = move |answers: Vec<Answer>| async move {
        reply.set(Some(format!("{:#}", serde_json::json!(answers))));
        Ok(())
    };
    let problem = |(label, problem): (&'static str, Problem)| {
        view! { <p class="problem" data-kind=label><strong>{label}</strong> " " {problem.to_string()}</p> }
    };
    let reply_view = move |json: String| {
        view! {
            <div class="reply">
                <div class="bar">
                    <h2>"Reply"</h2>
                    <button type="button" on:click=move |_| request.notify()>"Ask again"</button>
                </div>
                <pre>{json}</pre>
            </div>
        }
    };
    view! {
        <section class="preview" aria-label="Panel">
            <div class="bar">
                <Switch name="Theme" options=THEMES value=theme />
                <Switch name="Width" options=WIDTHS value=width />
            </div>
            <div class="stage">
                <div class="frame" style:max-width=width>
                    <div role="status">{move || problems.get().into_iter().map(problem).collect_view()}</div>
                    <For each=move || shown.get() key=|(revision, _)| *revision let((_, set))>
                        <AskPanel set on_submit theme />
                    </For>
                    {move || reply.get().map(reply_view)}
                </div>
            </div>
        </section>
    }
}
