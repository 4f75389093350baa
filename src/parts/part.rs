use std::rc::Rc;
use std::sync::Arc;

use askpanel_core::kinds::Kind;
use askpanel_core::{Ask, AskSet, Mode, Term, Vocabulary};
use askpanel_ui::css;
use leptos::prelude::*;
use serde_json::Value;

use crate::panel::{FRAME_CSS, Flow};
use crate::state::drafts::{DraftContext, DraftStore, OpenDrafts};
use crate::state::{Field, Round, RoundOptions};
use crate::widgets::{FreeText, Prose, Widget};

/// One thing that a panel can be given, such as the widget of a type, with its styles.
#[derive(Clone, Copy)]
pub struct Part {
    pub(crate) css: &'static [&'static str],
    pub(crate) adds: &'static [Addition],
}

/// What a part can add to a panel.
#[derive(Clone, Copy)]
pub(crate) enum Addition {
    /// Something that a set may then use.
    Term(Term),
    /// The widget for those asks that it can show.
    Widget(FindWidget),
    /// A way through the asks of a mode. Where it gives none, they are a list.
    Flow(Mode, MakeFlow),
    /// A view at a place in the panel.
    InPanel(PanelSlot, fn() -> AnyView),
    /// A view at a place in each ask.
    InAsk(AskSlot, AskView),
    /// Shows the Markdown in a request's sentences.
    Prose(Prose),
    /// Stands around the summary of delivered answers.
    AroundSummary(fn(AnyView) -> AnyView),
    /// Keeps a draft.
    Drafts(OpenDrafts),
    /// Keeps that draft on the server. It takes the entries that came with the page.
    ServerStore(MakeStore),
}

type FindWidget = fn(&Kind) -> Option<&dyn Widget>;
type MakeFlow = fn(Round) -> Option<Arc<dyn Flow>>;
type AskView = fn(Field) -> Option<AnyView>;
type MakeStore = fn(DraftContext, Value) -> Rc<dyn DraftStore>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PanelSlot {
    AboveTitle,
    AboveAsks,
    BelowAsks,
    FooterStart,
    AfterDecline,
    AfterProgress,
    BeforeSubmit,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AskSlot {
    /// In place of its help.
    Help,
    BelowHelp,
    BelowControl,
}

/// The parts that a panel has.
#[derive(Default)]
pub struct Parts {
    css: Vec<&'static str>,
    terms: Vec<Term>,
    widgets: Vec<FindWidget>,
    flows: Vec<(Mode, MakeFlow)>,
    panel_views: Vec<(PanelSlot, fn() -> AnyView)>,
    ask_views: Vec<(AskSlot, AskView)>,
    pub(crate) prose: Option<Prose>,
    pub(crate) around_summary: Option<fn(AnyView) -> AnyView>,
    pub(crate) drafts: Option<OpenDrafts>,
    pub(crate) server_store: Option<MakeStore>,
}

impl Parts {
    /// In their styles, a later part wins a tie.
    pub fn new<'a>(list: impl IntoIterator<Item = &'a Part>) -> Arc<Self> {
        let mut parts = Self::default();
        for part in list {
            parts.css.extend(part.css);
            part.adds.iter().for_each(|addition| parts.add(*addition));
        }
        Arc::new(parts)
    }

    fn add(&mut self, addition: Addition) {
        match addition {
            Addition::Term(term) => self.terms.push(term),
            Addition::Widget(find) => self.widgets.push(find),
            Addition::Flow(mode, make) => self.flows.push((mode, make)),
            Addition::InPanel(slot, view) => self.panel_views.push((slot, view)),
            Addition::InAsk(slot, view) => self.ask_views.push((slot, view)),
            Addition::Prose(prose) => self.prose = Some(prose),
            Addition::AroundSummary(wrap) => self.around_summary = Some(wrap),
            Addition::Drafts(open) => self.drafts = Some(open),
            Addition::ServerStore(make) => self.server_store = Some(make),
        }
    }

    /// The styles of the panel's frame and of these parts, each once.
    pub fn stylesheet(&self) -> String {
        let mut sheets = Vec::new();
        for sheet in FRAME_CSS.iter().chain(&self.css).chain([&css::THEMES]) {
            if !sheets.contains(sheet) {
                sheets.push(*sheet);
            }
        }
        sheets.concat()
    }

    /// The types and rules that these parts show. A set that is read with it is refused if it has any other.
    pub fn vocabulary(&self) -> Vocabulary {
        self.terms.iter().copied().collect()
    }

    /// Whether these parts show all of a round. One that they do not must be left to a panel with more.
    pub fn can_show(&self, set: &AskSet, options: &RoundOptions) -> bool {
        let (mode, has_source) =
            (options.mode_for(set), set.meta().source.is_some() || set.seen_source().is_some());
        (mode == Mode::All || self.flows_for(mode).next().is_some())
            && (!set.meta().markdown || self.prose.is_some())
            && (!has_source || self.panel_views.iter().any(|(slot, _)| *slot == PanelSlot::AboveTitle))
            && (options.draft_scope.is_none() || self.drafts.is_some())
            && set.asks().iter().all(|ask| self.shows_ask(ask))
    }

    fn shows_ask(&self, ask: &Ask) -> bool {
        let fills = |slot| self.ask_views.iter().any(|(filled, _)| *filled == slot);
        let has_details = ask.meta.details.is_some() || ask.meta.link.is_some() || ask.unchecked().is_some();
        let has_proposal = ask.proposed().is_some() || ask.is_tool_argument();
        self.find_widget(&ask.kind).is_some()
            && (!has_details || fills(AskSlot::BelowHelp))
            && (!has_proposal || fills(AskSlot::BelowControl))
            && ask.kind.items().is_none_or(|items| items.asks().iter().all(|item| self.shows_ask(item)))
    }

    pub(crate) fn find_widget<'a>(&self, kind: &'a Kind) -> Option<&'a dyn Widget> {
        let unknown = || matches!(kind, Kind::Unknown(_)).then_some(&FreeText as &dyn Widget);
        self.widgets.iter().find_map(|find| find(kind)).or_else(unknown)
    }

    pub(crate) fn widget<'a>(&self, kind: &'a Kind) -> &'a dyn Widget {
        self.find_widget(kind).unwrap_or(&FreeText)
    }

    pub(crate) fn flows_for(&self, mode: Mode) -> impl Iterator<Item = MakeFlow> {
        self.flows.iter().filter(move |(own, _)| *own == mode).map(|(_, make)| *make)
    }
}

impl Round {
    /// What a part shows at a place in the panel.
    pub(crate) fn slot(self, slot: PanelSlot) -> Option<AnyView> {
        self.parts().panel_views.iter().find(|(own, _)| *own == slot).map(|(_, view)| view())
    }
}

impl Field {
    /// What a part shows at a place in this ask.
    pub(crate) fn slot(self, slot: AskSlot) -> Option<AnyView> {
        self.round().parts().ask_views.iter().filter(|(own, _)| *own == slot).find_map(|(_, view)| view(self))
    }

    pub(crate) fn widget_for(self, ask: &Ask) -> &dyn Widget {
        self.round().parts().widget(&ask.kind)
    }
}
