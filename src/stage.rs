//! A place in a document that shows one screen at a time, for JavaScript to drive.

use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;

use askpanel_core::internal::{Ending, IS_LEAN, Text};
use askpanel_core::{Report, Theme};
use icondata_lu::{LuCircleCheck, LuEllipsis, LuInfo};
use leptos::prelude::*;
use serde_json::Value;
use web_sys::HtmlElement;

use crate::locale::{Language, Locale};
use crate::owner::{detached, dispose};
use crate::page::{bad_request, page};
use crate::panel::{FullScreen, Look, Round, Setup, Surface, panel};
use crate::ui::{icon, live, span, tag};

/// What a stage can show.
pub enum Screen {
    /// The standalone page, with the text of its request slot.
    Page(String),
    /// A form.
    Round(Box<Setup>),
    /// What is wrong with a request.
    Problems(Report),
    /// One line in place of a form.
    Status(Text),
}

/// Dropping it removes what it shows, and frees all of that.
pub struct Stage {
    parent: HtmlElement,
    owner: Owner,
    theme: RwSignal<Option<Theme>>,
    look: Look,
    shown: Option<Shown>,
}

struct Shown {
    _mounted: Box<dyn Any>,
    owner: Option<Owner>,
    round: Option<Round>,
}

impl Drop for Shown {
    fn drop(&mut self) {
        self.round.into_iter().for_each(Round::save_draft);
        self.owner.take().into_iter().for_each(dispose);
    }
}

impl Stage {
    /// An empty stage at the end of `parent`. `engine` is `wasm` or `js`.
    pub fn new(parent: HtmlElement, engine: &'static str) -> Self {
        let owner = detached();
        let (theme, look) = owner.with(|| {
            let theme = RwSignal::new(None);
            (theme, Look::new(engine, theme.into(), Locale::new(Language::default())))
        });
        Self { parent, owner, theme, look, shown: None }
    }

    /// Replaces the screen.
    pub fn show(&mut self, screen: Screen) {
        self.shown = None;
        let look = self.look;
        let started = Rc::new(Cell::new((None, None)));
        let report = started.clone();
        let view = move || {
            let mut shown_round = None;
            let view = match screen {
                Screen::Page(_) | Screen::Problems(_) | Screen::Status(_) if IS_LEAN => ().into_any(),
                Screen::Page(embedded) => page(&embedded, look),
                Screen::Problems(report) => bad_request(report, look),
                Screen::Status(text) => status(text, look),
                Screen::Round(setup) => panel(*shown_round.insert(Round::new(*setup, look.locale)), look),
            };
            report.set((Owner::current(), shown_round));
            view
        };
        let mounted = self.owner.with(|| leptos::mount::mount_to(self.parent.clone(), view));
        let (owner, round) = started.take();
        self.shown = Some(Shown { _mounted: Box::new(mounted), owner, round });
    }

    /// Changes theme and language. What was entered stays.
    pub fn restyle(&self, theme: Option<Theme>, language: Language) {
        self.theme.set(theme);
        self.look.locale.change(language);
    }

    /// Shows or hides the full-screen button.
    pub fn offer_full_screen(&self, offer: Option<FullScreen>) {
        self.look.full_screen.set(offer);
    }

    /// Folds the form into answers that were delivered before. Returns whether that worked.
    pub fn recall(&self, answers: &Value) -> bool {
        self.round().is_some_and(|round| round.recall(answers))
    }

    /// Says that the round is over: beside the form if there is one, which keeps what was entered.
    pub fn close(&mut self, cause: Text) {
        match self.round() {
            Some(round) => round.close(cause),
            None => self.show(Screen::Status(cause)),
        }
    }

    /// Tells the other side of a dialog that its panel is being taken away.
    pub fn dismiss(&self) {
        self.round()
            .into_iter()
            .filter(|round| round.set().is_dialog())
            .for_each(|round| round.end(Some(Ending::Dismissed)));
    }

    /// The asks whose answers are secret.
    pub fn secret_ids(&self) -> Vec<String> {
        let set = self.round().map(Round::set);
        set.iter()
            .flat_map(|set| set.asks())
            .filter(|ask| ask.kind.is_secret())
            .map(|ask| ask.id.clone())
            .collect()
    }

    /// Writes the draft now.
    pub fn save_draft(&self) {
        self.round().into_iter().for_each(Round::save_draft);
    }

    fn round(&self) -> Option<Round> {
        self.shown.as_ref()?.round
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        self.shown = None;
        dispose(self.owner.clone());
    }
}

fn status(text: Text, look: Look) -> AnyView {
    let (symbol, state) = match text {
        Text::Loading => (LuEllipsis, None),
        Text::AlreadyAnswered => (LuCircleCheck, Some("sent")),
        _ => (LuInfo, Some("closed")),
    };
    let line = move || {
        tag("div", "ap-status")
            .with("role", "status")
            .holding(vec![icon(symbol), span("", look.locale.say(text))])
    };
    Surface::plain(look, live(move || state), move || vec![line()])
}
