use schemars::JsonSchema;
use serde_json::Value;

use crate::json;

/// Who asks, for a person who works with several agents.
#[derive(Clone, Debug, Default, PartialEq, Eq, JsonSchema)]
#[non_exhaustive]
pub struct Source {
    /// Such as "Claude Code".
    pub agent: Option<String>,
    /// The name of its folder.
    pub project: Option<String>,
    /// Its git branch.
    pub branch: Option<String>,
}

impl Source {
    /// Reads `{agent, project, branch}`. `None` if it has none of those as a text.
    pub fn read(value: &Value) -> Option<Self> {
        let [agent, project, branch] = ["agent", "project", "branch"]
            .map(|key| value[key].as_str().filter(|text| !text.is_empty()).map(str::to_owned));
        Some(Self { agent, project, branch }).filter(|source| *source != Self::default())
    }

    /// The JSON that [`Self::read`] takes.
    pub fn to_value(&self) -> Value {
        let text = |part: &Option<String>| part.as_deref().into();
        json::object(vec![
            ("agent", text(&self.agent)),
            ("project", text(&self.project)),
            ("branch", text(&self.branch)),
        ])
    }

    /// Its parts on one line.
    pub fn line(&self) -> String {
        [&self.agent, &self.project, &self.branch]
            .into_iter()
            .flatten()
            .map(String::as_str)
            .collect::<Vec<_>>()
            .join(" · ")
    }
}
