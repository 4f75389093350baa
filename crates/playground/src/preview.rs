//! The live panel, what is wrong with the request, and the reply.

use askpanel::{Answer, AskPanel, Request, Theme};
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
    // The last valid request stays up while the text is half edited. A new revision is a new panel.
    let shown = RwSignal::new(None::<(u32, Request)>);
    let problems = RwSignal::new(Vec::<(&str, Problem)>::new());
    let reply = RwSignal::new(None::<String>);

    let show = move |text: &str| {
        let (errors, warnings) = match text.parse::<Request>() {
            Ok(request) => {
                let warnings = request.set().warnings().to_vec();
                shown.update(|shown| {
                    *shown = Some((shown.as_ref().map_or(0, |(revision, _)| revision + 1), request))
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
        let value = shown.read_untracked().as_ref().map(|(_, request)| request.reply(&answers));
        // The reply to a patch is a patch.
        reply.set(value.map(|value| value.as_str().map_or_else(|| format!("{value:#}"), String::from)));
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
                    <For each=move || shown.get() key=|(revision, _)| *revision let((_, request))>
                        <AskPanel set=request.set() on_submit theme />
                    </For>
                    {move || reply.get().map(reply_view)}
                </div>
            </div>
        </section>
    }
}
