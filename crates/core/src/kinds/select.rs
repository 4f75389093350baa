use schemars::JsonSchema;
use serde_json::{Value, json};

use super::ask_type::{AskType, Comparable, Width, check_order, no_answer};
use super::choices::{self, CHOICES};
use super::ids::{IdChecker, are_distinct, ids_at};
use super::native::{self, Field, NativeForm};
use crate::form::{Edit, Input};
use crate::json::{Fields, Ids, Node, Object, Shape, keywords};
use crate::limits::MAX_CHOICES;
use crate::strings::{Message, Text};
use crate::values::DecimalMark;
use crate::{SafeColor, SafeImage};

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
    /// A picture above the label. An askpanel extension.
    pub image: Option<SafeImage>,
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
    /// How many options a multiple choice takes, if that is bounded.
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
    fn has_more_to_see(&self) -> bool {
        self.preview.is_some() || self.image.is_some()
    }

    pub(super) fn title(&self) -> String {
        choices::title(&self.label, self.description.as_deref())
    }

    pub(super) fn read<'a>(node: Node<'a>, ids: &mut Ids<'a>) -> Option<Self> {
        let option = node.object()?;
        Some(Self {
            id: ids.claim(&option).unwrap_or_default().to_owned(),
            label: option.required_string("label", "\"Europe\""),
            description: option.string("description"),
            icon: option.string("icon"),
            color: option.get("color").and_then(SafeColor::read),
            preview: option.extension("preview"),
            image: SafeImage::read(&option),
            free_text: option.extension_flag("freeText"),
        })
    }
}

impl AskType for SelectSpec {
    const FIELDS: Fields = &[
        ("options", CHOICES),
        ("multiple", Shape::Flag),
        ("min", Shape::Number),
        ("max", Shape::Number),
        ("display", Shape::Text),
        ("secret", Shape::Flag),
    ];

    fn read(spec: &Object) -> Self {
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

    fn is_secret(&self) -> bool {
        self.secret
    }

    fn width(&self) -> Width {
        Width::prefers_full_if(
            matches!(self.display, SelectDisplay::Cards | SelectDisplay::Grid)
                || self.options.len() > 5
                || self.options.iter().any(SelectOption::has_more_to_see),
        )
    }

    fn holds(&self, input: &Input) -> bool {
        matches!(input, Input::Picks(picks) if (self.multiple || picks.len() == 1)
            && picks.is_sorted()
            && are_distinct(picks, self.options.len()))
    }

    fn edit(&self, input: &Input, edit: Edit, _: DecimalMark) -> Option<Input> {
        let Edit::Pick(option) = edit else { return None };
        let picks = choices::toggled(if self.multiple { input.picks().to_vec() } else { Vec::new() }, option);
        Some(if picks.is_empty() { Input::Empty } else { Input::Picks(picks) })
    }

    /// A preview or a picture has to be seen before its option is chosen.
    fn is_one_click(&self) -> bool {
        !self.multiple && self.options.len() <= 12 && !self.options.iter().any(SelectOption::has_more_to_see)
    }

    fn is_typed_row(&self, position: usize) -> bool {
        self.options.get(position).is_some_and(|option| option.free_text)
    }

    fn comparable(&self) -> Comparable {
        if self.multiple { Comparable::Choices } else { Comparable::Choice }
    }

    fn option_ids(&self) -> Vec<&str> {
        self.ids()
    }

    fn read_value(&self, value: &Node) -> Option<Input> {
        IdChecker::new("option", self.ids()).picks(value, self.multiple).map(Input::Picks)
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

    fn hints(&self) -> Vec<String> {
        let how_many = || self.bounds().unwrap_or(Text::ChooseAny.into()).to_string();
        let unseen = "The options have pictures that cannot be shown here.";
        let pictures = self.options.iter().any(|option| option.image.is_some()).then(|| unseen.to_owned());
        self.multiple.then(how_many).into_iter().chain(pictures).collect()
    }

    fn relayed_choices(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for option in &self.options {
            let typed =
                if option.free_text { r#" (put what they say in "meta": {"freeText": …})"# } else { "" };
            lines.push(choices::relayed(&option.id, &option.title()) + typed);
            lines.extend(
                option.preview.as_ref().map(|preview| format!("  {}", preview.replace('\n', "\n  "))),
            );
        }
        lines
    }

    fn value_shape(&self) -> &'static str {
        if self.multiple { "a list of the ids in brackets" } else { "one of the ids in brackets" }
    }

    fn describe(&self, input: &Input) -> String {
        choices::join_picked(&self.options, input.picks(), |option| &option.label)
    }

    fn native_form(&self, has_titled_enums: bool) -> NativeForm {
        let titles = self.options.iter().map(|option| (option.id.as_str(), option.title())).collect();
        let mut form = if !self.multiple {
            NativeForm::single(native::one_of(titles, has_titled_enums))
        } else if has_titled_enums {
            let items = json!({ "anyOf": native::titled(titles) });
            NativeForm::single(
                json!({ "type": "array", "items": items, "minItems": self.min, "maxItems": self.max }),
            )
        } else {
            NativeForm::of(titles.into_iter().enumerate().map(|(at, (_, title))| Field {
                is_required: false,
                ..Field::numbered("option", at, title, json!({ "type": "boolean" }))
            }))
        };
        let preview =
            |option: &SelectOption| Some(format!("{}:\n{}", option.label, option.preview.as_ref()?));
        form.appendix = self.options.iter().filter_map(preview).collect();
        form.fields.extend(self.options.iter().find(|option| option.free_text).map(|row| Field {
            name: native::TYPED_FIELD.to_owned(),
            title: Some(format!("Your answer, if you chose “{}”", row.label)),
            schema: json!({ "type": "string" }),
            is_required: false,
        }));
        form
    }

    fn native_value(&self, content: &Value) -> Result<Value, String> {
        if !self.multiple || content.get(native::SINGLE_FIELD).is_some() {
            return native::single_value(content);
        }
        let tick = |at| native::numbered_value(content, "option", at)?.as_bool();
        let positions = 0..self.options.len();
        if positions.clone().all(|at| tick(at).is_none()) {
            return Err(native::UNFILLED.to_owned());
        }
        let ticked: Vec<usize> = positions.filter(|&at| tick(at) == Some(true)).collect();
        Ok(ids_at(&self.ids(), &ticked))
    }

    fn native_fault(&self) -> Option<&'static str> {
        Some("Choose among the options that are listed.")
    }
}
