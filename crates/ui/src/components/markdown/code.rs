//! Code with its syntax colours, and a diagram with its source.

use askpanel_core::SafeImage;
use askpanel_core::strings::Text;
use askpanel_diff::colors_by_byte;
use askpanel_markdown::{Kind, Node, Revised};
use leptos::prelude::*;

use super::picture::Picture;
use super::{Painter, marked, revised_word};
use crate::{Keyed, Lexers, use_locale};

impl Painter<'_> {
    /// Builds a view of a node now, and again once a library has been loaded for it.
    fn again_when(
        self,
        is_loaded: Signal<bool>,
        node: &Node,
        view: fn(Painter, &Node, bool) -> AnyView,
    ) -> AnyView {
        if is_loaded.get_untracked() {
            return view(self, node, true);
        }
        let (rendering, highlights, node) = (self.rendering.clone(), self.highlights.to_vec(), node.clone());
        let view = move |is_loaded| {
            view(
                Painter { rendering: &rendering, highlights: &highlights, is_in_link: false },
                &node,
                is_loaded,
            )
        };
        view! { <Keyed key=move || is_loaded.get() view /> }.into_any()
    }

    pub(super) fn code(self, node: &Node, language: &str) -> AnyView {
        let lines = match language {
            "" => self.lines(node),
            _ => self.again_when((expect_context::<Lexers>().load_colors)(), node, |painter, node, _| {
                painter.lines(node)
            }),
        };
        // What is wider than the panel scrolls, and so must be reachable by keyboard.
        view! { <pre class="ap-scrolls" tabindex="0" dir="ltr"><code>{lines}</code></pre> }.into_any()
    }

    fn lines(self, code: &Node) -> AnyView {
        let colors = match &code.kind {
            Kind::Code(language) if !language.is_empty() => {
                let text = code.plain_text();
                (expect_context::<Lexers>().colors)(language, &text)
                    .map(|colors| colors_by_byte(&text, &colors))
            }
            _ => None,
        };
        let mut rest = colors.as_deref().unwrap_or_default();
        let line = |line: &Node| {
            let piece = |piece: &Node| {
                let Kind::Text(text) = &piece.kind else { return Vec::new() };
                let is_gone = [line.revised, piece.revised].contains(&Revised::Removed);
                let own = rest.split_off(..text.len() * usize::from(!is_gone));
                marked(piece.revised, self.text(piece, text, own.unwrap_or_default()))
            };
            let pieces = Vec::from_iter(line.children.iter().flat_map(piece));
            match revised_word(line.revised) {
                None => pieces,
                word => vec![view! { <span class="ap-md-line" data-revised=word>{marked(line.revised, pieces)}</span> }.into_any()],
            }
        };
        marked(code.revised, code.children.iter().flat_map(line).collect()).into_any()
    }

    pub(super) fn diagram(self, node: &Node) -> AnyView {
        let source = node.plain_text();
        let is_loaded = match self.rendering.image(&source) {
            Some(_) => Signal::stored(true),
            None => (expect_context::<Lexers>().draw_diagram)(&source),
        };
        self.again_when(is_loaded, node, |painter, node, is_loaded| painter.figure(node, is_loaded))
    }

    fn figure(self, node: &Node, is_loaded: bool) -> AnyView {
        let (source, locale) = (node.plain_text(), use_locale());
        let drawn =
            || SafeImage::of_file("diagram.svg", (expect_context::<Lexers>().diagram)(&source)?.as_bytes());
        let image = self.rendering.image(&source).or_else(drawn);
        let is_awaited = image.is_none();
        if is_awaited && is_loaded {
            return self.code(node, "");
        }
        let has_marks = node.revised == Revised::Edited || !self.highlights.is_empty();
        view! {
            <div class="ap-diagram" aria-busy=is_awaited.then_some("true")>
                {image.map(|image| view! { <Picture image alt=locale.say(Text::Diagram) is_in_link=false /> })}
                <details open=has_marks><summary>{locale.say(Text::DiagramSource)}</summary>{self.code(node, "")}</details>
            </div>
        }
        .into_any()
    }
}
