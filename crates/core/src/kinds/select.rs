use schemars::JsonSchema;
use serde_json::Value;

use super::choice::{Roster, are_distinct, ids_at};
use super::{Rules, check_order, no_answer};
use crate::SafeColor;
use crate::form::Input;
use crate::json::{Ids, Node, Object, keywords};
use crate::limits::MAX_CHOICES;
use crate::numeral::DecimalMark;
use crate::strings::{Message, Text};

/// The `spec` of `ask_select`.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct SelectSpec {
    /// What there is to choose from.
    #[schemars(length(min = 1, max = MAX_CHOICES))]
    pub options: Vec<SelectOption>,
    /// Whether the value is a list of ids.
    #[schemars(default)]
    pub multiple: bool,
    /// The fewest options, when `multiple`.
    pub min: Option<usize>,
    /// The most options, when `multiple`.
    pub max: Option<usize>,
    /// How the options are laid out.
    #[schemars(default)]
    pub display: SelectDisplay,
    /// Masks what is typed into a `freeText` option. An askpanel extension.
    #[schemars(default)]
    pub secret: bool,
}

/// One option of a select.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct SelectOption {
    /// What the answer holds. Unique in the ask.
    pub id: String,
    /// What the person sees.
    pub label: String,
    /// Detail under the label.
    pub description: Option<String>,
    /// An icon's name, or an emoji.
    pub icon: Option<String>,
    /// A swatch beside the label.
    pub color: Option<SafeColor>,
    /// Markdown that shows while the option has focus. An askpanel extension.
    pub preview: Option<String>,
    /// Opens a field whose text goes into the answer's `meta.freeText`. An askpanel extension.
    #[schemars(default, rename = "freeText")]
    pub free_text: bool,
}

keywords! {
    /// How the options of a select are laid out.
    #[derive(Default)]
    SelectDisplay {
        /// One row each.
        #[default]
        List = "list",
        /// Roomy cards, for options with descriptions.
        Cards = "cards",
        /// One bar, for a few short labels.
        Segmented = "segmented",
        /// Small tiles, for icons and swatches.
        Grid = "grid",
    }
}

impl SelectSpec {
    pub(super) fn read(spec: &Object) -> Self {
        let mut ids = Ids::default();
        let list = spec.require("options", r#"[{"id": "eu", "label": "Europe"}]"#);
        let nodes = list.map(|list| list.list("options", 1, MAX_CHOICES)).unwrap_or_default();
        let count = nodes.len();
        let options = nodes.into_iter().filter_map(|node| SelectOption::read(node, &mut ids)).collect();

        // A negative minimum is no bound at all, while no list is short enough for a negative maximum.
        let min = spec.get("min").and_then(|node| node.integer());
        let min = min.map(|min| usize::try_from(min.max(0)).unwrap_or(usize::MAX));
        let max = spec.get("max").and_then(|node| node.integer_from(0));
        check_order(spec, ["min", "max"], min, max);
        if count > 0 && min.is_some_and(|min| min > count) {
            let message =
                format!("is above the number of options, so nothing could answer; use {count} or less");
            spec.error_at("min", &message);
        }
        let multiple = spec.flag("multiple").unwrap_or_default();
        if !multiple && min.max(max) > Some(1) {
            spec.node.warn("\"min\" and \"max\" are ignored without \"multiple\": true");
        }
        let display = spec.get("display").and_then(|node| node.keyword()).unwrap_or_default();
        Self { options, multiple, min, max, display, secret: spec.extension_flag("secret") }
    }

    /// How many options a multiple choice takes, if that is bounded.
    #[doc(hidden)]
    pub fn bounds(&self) -> Option<Message> {
        let min = self.min.filter(|min| *min > 0);
        let max = self.max.filter(|max| *max < self.options.len());
        match min {
            Some(count) if min == self.max => Some(Text::ChooseExactly.with("count", count)),
            _ => Message::bounds(
                min.map(|min| min.to_string()),
                max.map(|max| max.to_string()),
                [Text::ChooseBetween, Text::ChooseAtLeast, Text::ChooseAtMost],
            ),
        }
    }

    fn ids(&self) -> Vec<&str> {
        self.options.iter().map(|option| option.id.as_str()).collect()
    }
}

impl SelectOption {
    fn read<'a>(node: Node<'a>, ids: &mut Ids<'a>) -> Option<Self> {
        let option = node.object()?;
        Some(Self {
            id: ids.claim(&option).unwrap_or_default().to_owned(),
            label: option.required_string("label", "\"Europe\""),
            description: option.string("description"),
            icon: option.string("icon"),
            color: option.get("color").and_then(SafeColor::read),
            preview: option.extension("preview"),
            free_text: option.extension_flag("freeText"),
        })
    }
}

impl Rules for SelectSpec {
    fn input(&self, value: &Node) -> Option<Input> {
        let mut roster = Roster::new("option", self.ids());
        let mut picks = if self.multiple { roster.take_list(value)? } else { vec![roster.take(value)?] };
        picks.sort_unstable();
        roster.is_sound().then_some(Input::Picks(picks))
    }

    fn value(&self, input: &Input, _: DecimalMark) -> Result<Value, Message> {
        let Input::Picks(picks) = input else { return Err(no_answer()) };
        if !self.multiple {
            let option = picks.first().and_then(|&at| self.options.get(at)).ok_or_else(no_answer)?;
            return Ok(option.id.as_str().into());
        }
        if !(self.min.unwrap_or(0)..=self.max.unwrap_or(usize::MAX)).contains(&picks.len()) {
            return Err(self.bounds().unwrap_or_else(no_answer));
        }
        Ok(ids_at(&self.ids(), picks))
    }

    fn holds(&self, input: &Input) -> bool {
        matches!(input, Input::Picks(picks) if (self.multiple || picks.len() == 1)
            && picks.is_sorted()
            && are_distinct(picks, self.options.len()))
    }
}
