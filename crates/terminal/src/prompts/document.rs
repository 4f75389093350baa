use askpanel_core::form::{Edit, Entry};
use askpanel_core::kinds::DocumentSpec;
use askpanel_core::review::{Anchor, DocumentReview};
use askpanel_markdown::naming_images;
use askpanel_system::output;
use inquire::error::InquireResult;

use super::confirm::yes_or_no;
use super::line::Line;
use super::prompt::Prompt;

pub fn prompt(spec: &DocumentSpec, earlier: &Entry) -> Box<dyn Prompt> {
    let text = spec.text(&earlier.input);
    let whole = DocumentReview::whole(text);
    let comment = Line::new(earlier.input.document().map_or("", |review| review.comments.text_at(&whole)));
    Box::new(WholeDocument { text: naming_images(text).to_string(), whole, comment, is_approved: None })
}

struct WholeDocument {
    text: String,
    whole: Anchor,
    comment: Line,
    is_approved: Option<bool>,
}

impl Prompt for WholeDocument {
    fn introduce(&self) {
        for (number, line) in (1..).zip(self.text.lines()) {
            output::message(&format!("{number:>4}│ {}", line.replace('\t', "    ")));
        }
        output::message("Comments on single passages, and edits, need a browser.");
    }

    fn ask(&mut self) -> InquireResult<Vec<Edit>> {
        let is_approved = self.is_approved.map_or_else(|| yes_or_no("Approve it?"), Ok)?;
        self.is_approved = Some(is_approved);
        let comment = self.comment.read(
            if is_approved { "Comment" } else { "What should change?" },
            "Enter alone says nothing. ",
        )?;
        self.is_approved = None;
        Ok(vec![Edit::Comment(self.whole.clone(), comment), Edit::Approve(is_approved)])
    }
}
