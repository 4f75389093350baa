//! What an agent says to the comments of the last review.

use askpanel_core::Report;
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
struct Reply {
    id: String,
    #[serde(alias = "reply")]
    text: String,
}

/// Replies, each to a comment that it names by its id.
#[derive(Default)]
pub struct Replies(Vec<Reply>);

impl Replies {
    /// Reads a list of `{id, text}`, or the texts by id. Null is no replies.
    pub fn read(value: &Value) -> Result<Self, Report> {
        let by_id =
            |(id, text): (&String, &Value)| Some(Reply { id: id.clone(), text: text.as_str()?.to_owned() });
        let replies = match value {
            Value::Null => Some(Vec::new()),
            Value::Object(texts) => texts.iter().map(by_id).collect(),
            list => Vec::deserialize(list).ok(),
        };
        replies.map(Self).ok_or_else(|| {
            Report::error("/replies", r#"expected a list, as in [{"id": "c1", "text": "Done"}]"#)
        })
    }

    /// Fails if one is to a comment that has none of these ids, as the person would never see it.
    pub fn check(&self, ids: &[&str]) -> Result<(), Report> {
        let Some(stray) = self.0.iter().find(|reply| !ids.contains(&reply.id.as_str())) else {
            return Ok(());
        };
        let advice = match ids {
            [] => "the last review left none, so leave out `replies`".to_owned(),
            ids => format!("use one of {}", ids[..ids.len().min(20)].join(", ")),
        };
        Err(Report::error(
            "/replies",
            format!("no comment has the id {}; {advice}", Value::from(stray.id.as_str())),
        ))
    }

    pub(super) fn to(&self, id: &str) -> Option<String> {
        let texts = self.0.iter().filter(|reply| reply.id == id && !reply.text.trim().is_empty());
        texts.map(|reply| reply.text.clone()).reduce(|one, next| format!("{one}\n\n{next}"))
    }
}
