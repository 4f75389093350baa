use std::collections::HashMap;

use schemars::JsonSchema;
use serde_json::{Map, Value, json};

use super::ask_type::{AskType, Width, no_answer};
use super::choices::{self, CHOICES};
use super::ids::{IdChecker, are_distinct, ids_at};
use super::native::{self, Field, NativeForm};
use super::select::SelectOption;
use crate::form::{Edit, Input, RowPicks};
use crate::json::{Fields, Ids, Log, Node, Object, Shape, quote, quote_some};
use crate::limits::{MAX_COLUMNS, MAX_ROWS};
use crate::strings::{Message, Text};
use crate::values::DecimalMark;

/// The `spec` of `ask_matrix`.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct MatrixSpec {
    /// What there is to choose for.
    #[schemars(length(min = 1, max = MAX_ROWS))]
    pub rows: Vec<MatrixRow>,
    /// The columns, which every row shares.
    #[schemars(length(min = 1, max = MAX_COLUMNS))]
    pub options: Vec<SelectOption>,
    /// Whether each row takes a list of ids.
    #[schemars(default)]
    pub multiple: bool,
}

/// One row of a matrix.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(rename_all = "camelCase")]
#[non_exhaustive]
pub struct MatrixRow {
    /// Its key in the answer. Unique in the ask.
    pub id: String,
    /// What the person sees.
    pub label: String,
    /// Detail under the label.
    pub description: Option<String>,
    /// The agent's proposal for this row. Offered as a suggestion, never preselected.
    pub agent_guess: Option<Value>,
}

impl MatrixSpec {
    fn ids(&self) -> Vec<&str> {
        self.options.iter().map(|option| option.id.as_str()).collect()
    }

    fn read_row_value(&self, value: &Node) -> RowPicks {
        IdChecker::new("option", self.ids()).picks(value, self.multiple)
    }

    fn read_row<'a>(&self, node: Node<'a>, ids: &mut Ids<'a>) -> Option<MatrixRow> {
        let row = node.object()?;
        let guess = row.get("agentGuess").filter(|guess| !guess.value.is_null());
        if let Some(guess) = &guess {
            let log = Log::default();
            self.read_row_value(&log.root(guess.value));
            if let Some(problem) = log.finish().errors.first() {
                guess.warn(&format!("not offered, as it is no valid answer: {}", problem.message));
            }
        }
        Some(MatrixRow {
            id: ids.claim(&row).unwrap_or_default().to_owned(),
            label: row.required_string("label", "\"Login fails on Safari\""),
            description: row.string("description"),
            agent_guess: guess.map(|guess| guess.value.clone()),
        })
    }

    fn cells(&self, input: &Input) -> Vec<RowPicks> {
        if let Input::Cells(rows) = input { rows.clone() } else { vec![None; self.rows.len()] }
    }

    fn labels(&self, picks: &[usize]) -> String {
        choices::join_picked(&self.options, picks, |option| &option.label)
    }
}

impl MatrixRow {
    fn title(&self) -> String {
        choices::title(&self.label, self.description.as_deref())
    }
}

impl AskType for MatrixSpec {
    const FIELDS: Fields = &[("rows", CHOICES), ("options", CHOICES), ("multiple", Shape::Flag)];
    const IS_OURS: bool = true;

    fn read(spec: &Object) -> Self {
        let list = |key, example, most| {
            spec.require(key, example).map(|list| list.list(key, 1, most)).unwrap_or_default()
        };
        let rows = list("rows", r#"[{"id": "412", "label": "Login fails on Safari"}]"#, MAX_ROWS);
        let mut ids = Ids::default();
        let option = |node| {
            let option = SelectOption::read(Node::clone(&node), &mut ids)?;
            if option.free_text || option.preview.is_some() || option.image.is_some() {
                node.warn(
                    "a column has no room for \"freeText\", \"preview\" or \"image\", so they are ignored",
                );
            }
            Some(SelectOption { free_text: false, preview: None, image: None, ..option })
        };
        let options = list("options", r#"[{"id": "now", "label": "Fix now"}]"#, MAX_COLUMNS);
        let options = options.into_iter().filter_map(option).collect();
        let matrix = Self { rows: Vec::new(), options, multiple: spec.flag("multiple").unwrap_or_default() };
        let mut ids = Ids::default();
        Self { rows: rows.into_iter().filter_map(|node| matrix.read_row(node, &mut ids)).collect(), ..matrix }
    }

    fn width(&self) -> Width {
        Width::Full
    }

    fn holds(&self, input: &Input) -> bool {
        let is_possible = |picks: &Vec<usize>| {
            (self.multiple || picks.len() == 1)
                && picks.is_sorted()
                && are_distinct(picks, self.options.len())
        };
        matches!(input, Input::Cells(rows) if rows.len() == self.rows.len() && rows.iter().flatten().all(is_possible))
    }

    fn guess_in_parts(&self) -> Option<Input> {
        let log = Log::default();
        let guess = |row: &MatrixRow| self.read_row_value(&log.root(row.agent_guess.as_ref()?));
        Some(Input::Cells(self.rows.iter().map(guess).collect()))
    }

    fn edit(&self, input: &Input, edit: Edit, _: DecimalMark) -> Option<Input> {
        let mut rows = self.cells(input);
        match edit {
            Edit::PickIn(row, None) => {
                let row = rows.get_mut(row)?;
                *row = Some(Vec::new()).filter(|none| row.as_ref() != Some(none));
            }
            Edit::PickIn(row, Some(option)) => {
                let row = rows.get_mut(row)?;
                let picks =
                    choices::toggled(row.take().filter(|_| self.multiple).unwrap_or_default(), option);
                *row = Some(picks).filter(|picks| !picks.is_empty());
            }
            Edit::ClearRow(row) => _ = rows.get_mut(row)?.take()?,
            Edit::PickInRest(option) => {
                rows.iter_mut().for_each(|row| _ = row.get_or_insert(Vec::from_iter(option)))
            }
            _ => return None,
        }
        Some(Input::Cells(rows))
    }

    fn read_value(&self, value: &Node) -> Option<Input> {
        let positions: HashMap<&str, usize> = self.rows.iter().map(|row| row.id.as_str()).zip(0..).collect();
        let (given, errors_before) = (value.clone().object()?, value.log.error_count());
        let mut rows = vec![None; self.rows.len()];
        for (id, picks) in given.fields() {
            match positions.get(id) {
                Some(&row) => rows[row] = self.read_row_value(&picks),
                None => picks.error(&format!("no row has the id {}; remove it", quote(id))),
            }
        }
        let missing: Vec<&str> =
            self.rows.iter().map(|row| row.id.as_str()).filter(|id| !given.map.contains_key(*id)).collect();
        if !missing.is_empty() {
            value.error(&format!("answer every row; missing: {}", quote_some(&missing)));
        }
        (value.log.error_count() == errors_before).then_some(Input::Cells(rows))
    }

    fn value(&self, input: &Input, _: DecimalMark) -> Result<Value, Message> {
        let Input::Cells(rows) = input else { return Err(no_answer()) };
        let open = rows.iter().filter(|row| row.is_none()).count();
        if open > 0 {
            return Err(Text::RowsOpen.with("count", open));
        }
        let (ids, mut value) = (self.ids(), Map::new());
        for (row, picks) in self.rows.iter().zip(rows.iter().flatten()) {
            let mut picked = ids_at(&ids, picks);
            value.insert(row.id.clone(), if self.multiple { picked } else { picked[0].take() });
        }
        Ok(value.into())
    }

    fn option_ids(&self) -> Vec<&str> {
        self.ids()
    }

    fn hints(&self) -> Vec<String> {
        vec![if self.multiple { "Choose any for each row." } else { "Choose one for each row." }.to_owned()]
    }

    fn relayed_choices(&self) -> Vec<String> {
        let options = self.options.iter().map(|option| choices::relayed(&option.id, &option.title()));
        let rows = self.rows.iter().map(|row| choices::relayed(&row.id, &row.title()));
        ["Options:".to_owned()].into_iter().chain(options).chain(["Rows:".to_owned()]).chain(rows).collect()
    }

    fn value_shape(&self) -> &'static str {
        match self.multiple {
            true => "an object that gives every row's id a list of option ids",
            false => "an object that gives every row's id one option id",
        }
    }

    fn describe(&self, input: &Input) -> String {
        let row =
            |(row, picks): (&MatrixRow, RowPicks)| Some(format!("{}: {}", row.label, self.labels(&picks?)));
        self.rows.iter().zip(self.cells(input)).filter_map(row).collect::<Vec<_>>().join("; ")
    }

    fn slow_reason(&self) -> Option<&'static str> {
        (self.rows.len() > 4).then_some("ask_matrix.rows>4")
    }

    fn native_form(&self, has_titled_enums: bool) -> NativeForm {
        let titles = || self.options.iter().map(|option| (option.id.as_str(), option.title())).collect();
        let fields = |(at, row): (usize, &MatrixRow)| {
            let field = |schema| vec![Field::numbered("row", at, row.title(), schema)];
            let tick = |(column, option): (usize, &SelectOption)| {
                let title = format!("{}: {}", row.label, option.label);
                Field::numbered(&format!("row{}option", at + 1), column, title, json!({ "type": "boolean" }))
            };
            match (self.multiple, has_titled_enums) {
                (false, _) => field(native::one_of(titles(), has_titled_enums)),
                (true, true) => {
                    field(json!({ "type": "array", "items": { "anyOf": native::titled(titles()) } }))
                }
                (true, false) => self.options.iter().enumerate().map(tick).collect(),
            }
        };
        NativeForm::of(self.rows.iter().enumerate().flat_map(fields))
    }

    fn native_value(&self, content: &Value) -> Result<Value, String> {
        let row = |(at, row): (usize, &MatrixRow)| {
            let ticked = || {
                let tick = |column| {
                    native::numbered_value(content, &format!("row{}option", at + 1), column)?.as_bool()
                };
                let ticks: Vec<bool> = (0..self.options.len()).map(tick).collect::<Option<_>>()?;
                Some(self.ids().into_iter().zip(ticks).filter_map(|(id, tick)| tick.then_some(id)).collect())
            };
            let value = native::numbered_value(content, "row", at).cloned().or_else(ticked);
            Ok((row.id.clone(), value.ok_or_else(|| format!("Answer “{}” too.", row.label))?))
        };
        self.rows.iter().enumerate().map(row).collect::<Result<Map<_, _>, String>>().map(Value::from)
    }

    fn native_fault(&self) -> Option<&'static str> {
        Some("Choose among the options that are listed.")
    }
}
