//! A document, its previous version, and an edit of it. Every line can be commented on.
#![no_main]

use askpanel_core::form::{Edit, Form};
use askpanel_core::kinds::Kind;
use askpanel_core::review::Anchor;
use askpanel_core::values::DecimalMark;
use askpanel_dialects::{Dialect, Request};
use askpanel_fuzz::{finish, parts};
use askpanel_markdown::{blocks, earlier_versions, lines_of_quote};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [markdown, previous, edited] = parts(text);
    let Ok(request) = Request::from_bytes(markdown.as_bytes(), Some(Dialect::Document)) else { return };
    let ask = &request.set.asks()[0];
    let Kind::Document(spec) = &ask.kind else { panic!("a document became another type") };
    let (document, blocks) = (&spec.markdown, blocks(&spec.markdown));

    for (number, _) in (1..).zip(document.split('\n')).filter(|(_, line)| !line.trim().is_empty()) {
        assert_eq!(
            blocks.iter().filter(|block| (block.lines[0]..=block.lines[1]).contains(&number)).count(),
            1
        );
    }
    assert_eq!(earlier_versions(previous, document, &blocks).len(), blocks.len());

    let mut form = Form::new(request.set.clone(), DecimalMark::Point);
    for block in blocks.iter().take(20) {
        let [from, to] =
            lines_of_quote(document, [block; 2], block.title(document), ["", &block.markdown(document)]);
        assert!(block.lines[0] <= from && from <= to && to <= block.lines[1]);
        form.edit(&ask.id, Edit::Comment(Anchor::of_block(block, document), "Why?".into()));
    }
    form.edit(&ask.id, Edit::Rewrite(0, Some(edited.to_owned())));
    form.edit(&ask.id, Edit::Approve(false));
    assert_eq!(request.reply(&finish(&request, form))["approved"], false);
});
