//! A document, its previous version, and an edit of it. Every block can be commented on.
#![no_main]

use askpanel_core::form::{Edit, Form};
use askpanel_core::kinds::Kind;
use askpanel_core::values::DecimalMark;
use askpanel_dialects::{Dialect, Request};
use askpanel_fuzz::{finish, parts};
use askpanel_markdown::{Document, Targets};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [markdown, previous, edited] = parts(text);
    Document::prose(markdown);
    Document::preview(markdown);
    let Ok(request) = Request::from_bytes(markdown.as_bytes(), Some(Dialect::Document)) else { return };
    let ask = &request.set.asks()[0];
    let Kind::Document(spec) = &ask.kind else { panic!("a document became another type") };
    let document = Document::revision(previous, &spec.markdown);
    Targets::of(&document);
    document.sections().into_iter().for_each(|section| drop(document.branches(section)));

    let mut form = Form::new(request.set.clone(), DecimalMark::Point);
    for quote in (0..document.blocks.len().min(20)).filter_map(|block| document.quote_block(block)) {
        assert!(document.source.find(&quote).is_some());
        form.edit(&ask.id, Edit::Comment(quote.into(), "Why?".into()));
    }
    form.edit(&ask.id, Edit::Rewrite(0, Some(edited.to_owned())));
    form.edit(&ask.id, Edit::Approve(false));
    assert_eq!(request.reply(&finish(&request, form))["approved"], false);
});
