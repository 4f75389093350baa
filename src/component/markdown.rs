//! Markdown as views. No text is ever taken for HTML, and nothing is fetched.
//!
//! It makes the same elements as `www/lexers/markdown.ts`, which the engine uses.

use std::ops::Range;

use askpanel_core::SafeImage;
use askpanel_markdown::without_images;
use askpanel_ui::SYNTAX_CLASSES;
use leptos::prelude::*;
use pulldown_cmark::{Alignment, CodeBlockKind, Event, OffsetIter, Options, Parser, Tag};

use super::colors;

/// A longer text stays plain. Its pictures do not count.
const MOST_CHARACTERS: usize = 20_000;
/// What is nested deeper stays as it was written, as views are built by recursion.
const MOST_LEVELS: usize = 16;

pub(super) fn render(text: String) -> AnyView {
    let words = without_images(&text, str::to_owned);
    let content = if words.encode_utf16().count() > MOST_CHARACTERS {
        words.into_any()
    } else {
        let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
        let events = Parser::new_ext(&text, options).into_offset_iter();
        let blocks = Reader { source: &text, events, columns: Vec::new(), is_in_link: false }.children(0);
        view! { <div>{blocks}</div> }.into_any()
    };
    view! { <div class="ap-markdown" dir="auto">{content}</div> }.into_any()
}

struct Reader<'a> {
    source: &'a str,
    events: OffsetIter<'a>,
    /// Of the table that is being read.
    columns: Vec<Alignment>,
    /// HTML has no link within a link, and a parser that met one would part with what hydration expects.
    is_in_link: bool,
}

impl Reader<'_> {
    /// Reads up to the end of the element that is open.
    fn children(&mut self, level: usize) -> Vec<AnyView> {
        let mut views = Vec::new();
        while let Some((event, place)) = self.events.next() {
            views.push(match event {
                Event::End(_) => break,
                Event::Start(tag) => self.element(tag, place, level + 1),
                Event::Text(text) => text.into_string().into_any(),
                Event::Code(code) => view! { <code>{code.into_string()}</code> }.into_any(),
                Event::SoftBreak => "\n".into_any(),
                Event::HardBreak => view! { <br /> }.into_any(),
                Event::Rule => view! { <hr /> }.into_any(),
                Event::TaskListMarker(is_done) => if is_done { "☑ " } else { "☐ " }.into_any(),
                _ => self.source[place].to_owned().into_any(),
            });
        }
        views
    }

    fn element(&mut self, tag: Tag, place: Range<usize>, level: usize) -> AnyView {
        match tag {
            _ if level > MOST_LEVELS => self.as_written(place).into_any(),
            Tag::Paragraph => view! { <p>{self.children(level)}</p> }.into_any(),
            // A real heading would break the outline of the page around the panel.
            Tag::Heading { .. } => {
                view! { <p class="ap-md-heading"><strong>{self.children(level)}</strong></p> }.into_any()
            }
            Tag::Strong => view! { <strong>{self.children(level)}</strong> }.into_any(),
            Tag::Emphasis => view! { <em>{self.children(level)}</em> }.into_any(),
            Tag::Strikethrough => view! { <del>{self.children(level)}</del> }.into_any(),
            Tag::BlockQuote(_) => view! { <blockquote>{self.children(level)}</blockquote> }.into_any(),
            Tag::List(Some(start)) => view! { <ol start=start>{self.children(level)}</ol> }.into_any(),
            Tag::List(None) => view! { <ul>{self.children(level)}</ul> }.into_any(),
            Tag::Item => view! { <li>{self.children(level)}</li> }.into_any(),
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => code_block(&info, &self.plain_text()),
            Tag::CodeBlock(CodeBlockKind::Indented) => code_block("", &self.plain_text()),
            Tag::Table(columns) => {
                self.columns = columns;
                self.table(level)
            }
            Tag::Link { dest_url, .. }
                if !self.is_in_link
                    && is_web_address(&dest_url)
                    && has_label(&self.source[place.clone()]) =>
            {
                let (href, title) = (dest_url.to_string(), dest_url.to_string());
                self.is_in_link = true;
                let label = self.children(level);
                self.is_in_link = false;
                view! { <a href=href title=title target="_blank" rel="noopener noreferrer">{label}</a> }
                    .into_any()
            }
            Tag::Image { dest_url, .. } => match SafeImage::parse(&dest_url) {
                Some(image) => {
                    view! { <Picture image alt=self.plain_text() is_in_link=self.is_in_link /> }.into_any()
                }
                None => self.as_written(place).into_any(),
            },
            Tag::HtmlBlock => view! { <p>{self.as_written(place).trim_end().to_owned()}</p> }.into_any(),
            _ => self.as_written(place).into_any(),
        }
    }

    fn table(&mut self, level: usize) -> AnyView {
        let mut rows = Vec::new();
        while let Some((Event::Start(tag), _)) = self.events.next() {
            rows.push(self.row(tag == Tag::TableHead, level));
        }
        let (body, head) = (rows.split_off(rows.len().min(1)), rows);
        // What is wider than the panel scrolls, and so must be reachable by keyboard.
        view! { <div class="ap-scrolls" tabindex="0"><table><thead>{head}</thead><tbody>{body}</tbody></table></div> }
            .into_any()
    }

    fn row(&mut self, is_head: bool, level: usize) -> AnyView {
        let mut cells = Vec::new();
        while let Some((Event::Start(_), _)) = self.events.next() {
            let align = match self.columns.get(cells.len()) {
                Some(Alignment::Left) => Some("left"),
                Some(Alignment::Center) => Some("center"),
                Some(Alignment::Right) => Some("right"),
                Some(Alignment::None) | None => None,
            };
            let content = self.children(level);
            cells.push(match is_head && !content.is_empty() {
                true => view! { <th data-align=align>{content}</th> }.into_any(),
                false => view! { <td data-align=align>{content}</td> }.into_any(),
            });
        }
        view! { <tr>{cells}</tr> }.into_any()
    }

    /// Passes over the element that is open, and returns its text.
    fn plain_text(&mut self) -> String {
        let (mut text, mut open) = (String::new(), 1);
        while open > 0 {
            match self.events.next() {
                Some((Event::Start(_), _)) => open += 1,
                Some((Event::End(_), _)) | None => open -= 1,
                Some((Event::Text(part), _)) => text.push_str(&part),
                Some(_) => {}
            }
        }
        text
    }

    /// Passes over the element that is open, and returns its source.
    fn as_written(&mut self, place: Range<usize>) -> String {
        self.plain_text();
        self.source[place].to_owned()
    }
}

#[component]
fn Picture(image: SafeImage, alt: String, is_in_link: bool) -> impl IntoView {
    let alt = if alt.trim().is_empty() { "🖼".to_owned() } else { alt };
    let (picture, is_large) = (view! { <img alt=alt src=image.as_str().to_owned() /> }, RwSignal::new(false));
    if is_in_link {
        return picture.into_any();
    }
    view! {
        <button type="button" class="ap-picture" aria-pressed=move || is_large.get().to_string() on:click=move |_| is_large.set(!is_large.get())>
            {picture}
        </button>
    }
    .into_any()
}

fn is_web_address(url: &str) -> bool {
    url.split_once("://")
        .is_some_and(|(scheme, _)| ["http", "https"].contains(&scheme.to_ascii_lowercase().as_str()))
}

/// A link without one could not be seen, and would still take focus.
fn has_label(source: &str) -> bool {
    !source.trim_start_matches('[').trim_start().starts_with(']')
}

fn code_block(info: &str, code: &str) -> AnyView {
    let language = info.split(' ').next().unwrap_or_default();
    let span = |(text, color): (&str, u8)| {
        view! { <span class=SYNTAX_CLASSES[usize::from(color)]>{text.to_owned()}</span> }
    };
    let spans =
        colors::runs(language, code.strip_suffix('\n').unwrap_or(code)).into_iter().map(span).collect_view();
    view! { <pre class="ap-scrolls" tabindex="0" dir="ltr"><code>{spans}</code></pre> }.into_any()
}

#[cfg(all(test, feature = "ssr"))]
mod tests {
    use super::*;

    #[test]
    fn a_link_within_a_link_is_text() {
        let html = render("[see <https://a.example> now](https://b.example)".to_owned()).to_html();
        assert_eq!(html.matches("<a ").count(), 1, "{html}");
        assert!(html.contains("&lt;https://a.example&gt;"), "{html}");
    }
}
