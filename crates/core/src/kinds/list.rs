use std::sync::Arc;

use schemars::JsonSchema;
use serde_json::{Map, Value, json};

use super::Spec;
use super::ask_type::{AskType, Comparable, Width, check_order, no_answer};
use super::native::NativeForm;
use crate::conversion::ListRule;
use crate::form::{Edit, Input, Outcome, Row};
use crate::json::{Fields, Node, Object, Shape, quote};
use crate::limits::{MAX_FIELDS_IN_ROWS, MAX_ITEMS, MAX_LIST_DEPTH, MAX_ROWS};
use crate::model::set::read_asks;
use crate::strings::{Message, Text};
use crate::validation::unknown_fields::ASK;
use crate::values::DecimalMark;
use crate::{Ask, AskSet, Capabilities, Problem, Vocabulary, draft, tiers};

/// The `spec` of `ask_list`.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct ListSpec {
    /// The asks of each row. Each takes one field, or is a list. A `when` among them tests the same row.
    #[schemars(with = "Vec<Ask>", length(min = 1, max = MAX_ITEMS))]
    pub items: Arc<AskSet>,
    /// The fewest rows.
    #[schemars(with = "Option<usize>", range(max = MAX_ROWS))]
    pub min: usize,
    /// The most rows. With a `min` and a `max` of 1, the list is a group of fields.
    #[schemars(with = "Option<usize>", range(min = 1, max = MAX_ROWS))]
    pub max: usize,
    #[schemars(skip)]
    pub(crate) rule: Option<Arc<dyn ListRule>>,
}

impl ListSpec {
    /// The key of the row that shows before anything is entered, if a row is needed.
    pub const FIRST_KEY: usize = 0;

    /// Whether it is always one row, and so a group of fields.
    pub fn is_group(&self) -> bool {
        self.min == 1 && self.max == 1
    }

    /// The rows that show for an input.
    pub fn rows(&self, input: &Input, decimal_mark: DecimalMark) -> Vec<Row> {
        match input {
            Input::Empty if self.min > 0 => vec![Row::new(Self::FIRST_KEY, &self.items, decimal_mark)],
            input => input.list().to_vec(),
        }
    }

    fn read_row(&self, key: usize, node: Node) -> Option<Row> {
        let (given, mut row) = (node.object()?, Row::new(key, &self.items, DecimalMark::Point));
        let values = || given.fields().filter(|(_, value)| !value.value.is_null());
        if values().next().is_none() {
            given.node.error("this row has no value; remove it");
        }
        for (id, value) in values() {
            let Some(position) = row.form().position(id) else {
                value.error(&format!("no item has the id {}; remove it", quote(id)));
                continue;
            };
            if let Some(input) = self.items.asks()[position].rules().read_value(&value) {
                row.edit(position, Edit::Set(input), DecimalMark::Point);
            }
        }
        for (_, value) in
            values().filter(|(id, _)| row.form().position(id).is_some_and(|at| row.form().is_hidden(at)))
        {
            value.error("its \"when\" does not hold in this row, so it was not asked; remove it");
        }
        row.show_faults();
        Some(row)
    }

    fn row_value(&self, number: usize, row: &Row) -> Result<Map<String, Value>, Message> {
        let mut values = Map::new();
        for (ask, entry) in row.form().shown_entries() {
            let fault = match &entry.outcome {
                Outcome::Answered(value) => {
                    values.insert(ask.id.clone(), value.clone());
                    continue;
                }
                Outcome::Invalid(fault) => fault.clone(),
                Outcome::Open if ask.required => Text::AnswerRequired.into(),
                Outcome::Open | Outcome::Marked(_) => continue,
            };
            let row = if self.is_group() { String::new() } else { format!("Row {number}, ") };
            return Err(Text::FieldFault.with("place", row + &ask.prompt).with("fault", fault));
        }
        Ok(values)
    }

    /// The row and the ask that a path into the value leads to, and the rest of it.
    ///
    /// A path into a dialect's reply has no number for a group, and may name a kind between two names.
    fn place<'a>(&self, rows: &[Row], path: &'a str) -> Option<(usize, usize, &'a str)> {
        let step = |path: &'a str| path.split_once('/').unwrap_or((path, ""));
        let mut sent = (0..rows.len()).filter(|at| rows[*at].answered().next().is_some());
        let (row, mut rest) = match step(path) {
            _ if path.is_empty() => return None,
            _ if self.is_group() => (sent.next()?, path),
            (number, rest) => (sent.nth(number.parse().ok()?)?, rest),
        };
        let form = rows[row].form();
        if self.items.asks().len() == 1 {
            return Some((
                row,
                0,
                rest.strip_prefix(&format!("{}/", self.items.asks()[0].id)).unwrap_or(rest),
            ));
        }
        while !rest.is_empty() {
            let name;
            (name, rest) = step(rest);
            let is_named = |ask: &Ask| {
                ask.id.strip_suffix(name).is_some_and(|start| start.is_empty() || start.ends_with('.'))
            };
            if let Some((ask, _)) = form.shown_entries().find(|(ask, _)| is_named(ask)) {
                return Some((row, form.position(&ask.id)?, rest));
            }
        }
        None
    }
}

/// Why an ask cannot stand in a row, if it cannot.
fn misfit(ask: &Ask) -> Option<&'static str> {
    match ask.kind.spec() {
        Spec::Select(select) if select.options.iter().any(|option| option.free_text) => {
            Some("a row has no place for the text of a \"freeText\" option; add an ask_text with a \"when\"")
        }
        Spec::CodeDiff(_) | Spec::Rank(_) | Spec::Matrix(_) | Spec::Attachment(_) | Spec::Document(_) => {
            Some("a row takes only lists, and types that have one field; ask this outside the list")
        }
        Spec::Text(_)
        | Spec::Select(_)
        | Spec::Confirm(_)
        | Spec::Number(_)
        | Spec::Rating(_)
        | Spec::Slider(_)
        | Spec::Date(_)
        | Spec::Color(_)
        | Spec::List(_)
        | Spec::Unknown => None,
    }
}

impl AskType for ListSpec {
    const FIELDS: Fields =
        &[("items", Shape::List(&Shape::Object(ASK))), ("min", Shape::Number), ("max", Shape::Number)];
    const IS_OURS: bool = true;

    fn read(spec: &Object) -> Self {
        let [min, max] = [("min", 0), ("max", 1)].map(|(key, least)| spec.get(key)?.integer_from(least));
        check_order(spec, ["min", "max"], min, max);
        if min > Some(MAX_ROWS) {
            spec.error_at("min", &format!("is over the limit of {MAX_ROWS} rows, so nothing could answer"));
        }
        let items = Arc::new(AskSet::of_asks(Vec::new(), Capabilities::DIALOG));
        Self { items, min: min.unwrap_or(0), max: max.unwrap_or(MAX_ROWS).min(MAX_ROWS), rule: None }
    }

    fn read_asks(&mut self, spec: &Object, vocabulary: &Vocabulary) {
        let example = r#"[{"id": "name", "type": "ask_text", "prompt": "Name", "spec": {}}]"#;
        let Some(list) = spec.require("items", example) else { return };
        if list.path.matches("/spec/items").count() > MAX_LIST_DEPTH {
            return list.error(&format!("lists are over the limit of {MAX_LIST_DEPTH} within one another"));
        }
        let asks = read_asks(&list, MAX_ITEMS, vocabulary);
        for (ask, reason) in asks.iter().filter_map(|ask| Some((ask, misfit(ask)?))) {
            list.error(&format!("item {}: {reason}", quote(&ask.id)));
        }
        self.items = Arc::new(AskSet::of_asks(asks, Capabilities::DIALOG));
    }

    fn is_secret(&self) -> bool {
        self.items.has_secret()
    }

    fn is_numeric(&self) -> bool {
        self.items.asks().iter().any(|ask| ask.kind.is_numeric())
    }

    fn comparable(&self) -> Comparable {
        Comparable::Nothing
    }

    fn width(&self) -> Width {
        Width::Full
    }

    fn holds(&self, input: &Input) -> bool {
        matches!(input, Input::List(rows) if rows.len() <= MAX_ROWS)
    }

    fn edit(&self, input: &Input, edit: Edit, decimal_mark: DecimalMark) -> Option<Input> {
        let mut rows = self.rows(input, decimal_mark);
        let new_key = || rows.iter().map(|row| row.key + 1).max().unwrap_or(Self::FIRST_KEY);
        match edit {
            Edit::AddRow if rows.len() < self.max => {
                rows.push(Row::new(new_key(), &self.items, decimal_mark))
            }
            Edit::RemoveRow(place) if place < rows.len() => drop(rows.remove(place)),
            Edit::RestoreRow(place, mut row) => {
                row.key = new_key();
                rows.insert(place.min(rows.len()), row);
            }
            Edit::Move(from, to) if from.max(to) < rows.len() => {
                let row = rows.remove(from);
                rows.insert(to, row);
            }
            Edit::InRow(_, _, edit) if edit.is_leave() && *input == Input::Empty => return None,
            Edit::InRow(key, position, edit) => {
                rows.iter_mut().find(|row| row.key == key)?.edit(position, *edit, decimal_mark)?;
            }
            Edit::ShowFaults if !rows.is_empty() => {
                let is_short = rows.iter().filter(|row| !row.is_blank()).count() < self.min;
                rows.iter_mut().filter(|row| is_short || !row.is_blank()).for_each(Row::show_faults);
            }
            _ => return None,
        }
        Some(Input::List(rows))
    }

    fn read_rows(&self, stored: &Value, decimal_mark: DecimalMark) -> Option<Input> {
        let row = |(key, entries)| {
            let mut row = Row::new(key, &self.items, decimal_mark);
            draft::follow(row.form_mut(), entries);
            row
        };
        Some(Input::List(stored.as_array()?.iter().take(MAX_ROWS).enumerate().map(row).collect()))
    }

    fn refuse_in_rows(&self, input: &mut Input, mut problems: Vec<Problem>) -> Vec<Problem> {
        let Input::List(rows) = input else { return problems };
        let mut placed = vec![vec![Vec::new(); self.items.asks().len()]; rows.len()];
        problems.retain_mut(|problem| match self.place(rows, &problem.path) {
            Some((row, position, rest)) => {
                placed[row][position].push(Problem::new(rest, &problem.message));
                false
            }
            None => {
                problem.message = problem.to_string();
                true
            }
        });
        rows.iter_mut().zip(placed).for_each(|(row, problems)| row.refuse(problems));
        problems
    }

    fn read_value(&self, value: &Node) -> Option<Input> {
        let (log, errors_before) = (value.log, value.log.error_count());
        let rows = value.list("rows", 0, MAX_ROWS);
        log.fields_in_rows.set(log.fields_in_rows.get() + rows.len() * self.items.asks().len());
        if log.fields_in_rows.get() > MAX_FIELDS_IN_ROWS {
            value.error(&format!(
                "the rows together are over the limit of {MAX_FIELDS_IN_ROWS} fields; send fewer"
            ));
            return None;
        }
        let rows = rows.into_iter().enumerate().filter_map(|(key, row)| self.read_row(key, row)).collect();
        (log.error_count() == errors_before).then_some(Input::List(rows))
    }

    fn value(&self, input: &Input, _: DecimalMark) -> Result<Value, Message> {
        let Input::List(rows) = input else { return Err(no_answer()) };
        let mut values = Vec::new();
        for (number, row) in (1..).zip(rows).filter(|(_, row)| !row.is_blank()) {
            values.extend(Some(self.row_value(number, row)?).filter(|row| !row.is_empty()).map(Value::from));
        }
        match values.len() {
            0 if self.is_group() => return Err(Text::AnswerRequired.into()),
            count if count < self.min => return Err(Text::RowsAtLeast.with("min", self.min)),
            count if count > self.max => return Err(Text::RowsAtMost.with("max", self.max)),
            _ => {}
        }
        let value = Value::from(values);
        self.rule.iter().try_for_each(|rule| rule.check(&value)).map(|()| value)
    }

    fn hints(&self) -> Vec<String> {
        let least = (self.min > 0).then(|| Text::RowsAtLeast.with("min", self.min));
        let most = (self.max < MAX_ROWS).then(|| Text::RowsAtMost.with("max", self.max));
        least.into_iter().chain(most).filter(|_| !self.is_group()).map(|hint| hint.to_string()).collect()
    }

    fn relayed_choices(&self) -> Vec<String> {
        let heading = if self.is_group() {
            "It is one row, with these questions:"
        } else {
            "Each row has these questions:"
        };
        [heading.to_owned()].into_iter().chain(tiers::numbered_questions(&self.items)).collect()
    }

    fn value_shape(&self) -> &'static str {
        "a list with an object for each row, which has each answered question's value under its id"
    }

    fn describe(&self, input: &Input) -> String {
        let row = |row: &Row| {
            let entered =
                row.form().shown_entries().filter(|(_, entry)| entry.has_input() && entry.mark.is_none());
            let field = |(ask, entry): (&Ask, &crate::form::Entry)| match ask.kind.describe(&entry.input) {
                _ if ask.is_secret() => format!("{}: (hidden)", ask.prompt),
                value if ask.kind.items().is_some() => format!("{}: ({value})", ask.prompt),
                value if self.items.asks().len() == 1 => value,
                value => format!("{}: {value}", ask.prompt),
            };
            entered.map(field).collect::<Vec<_>>().join(", ")
        };
        match input.list() {
            [] => Message::from(Text::NoRows).to_string(),
            rows => rows.iter().map(row).collect::<Vec<_>>().join("; "),
        }
    }

    fn slow_reason(&self) -> Option<&'static str> {
        Some("ask_list")
    }

    /// A client's own form has no rows, so they are typed as JSON.
    fn native_form(&self, _: bool) -> NativeForm {
        NativeForm { subject: self.relayed_choices(), ..NativeForm::single(json!({ "type": "string" })) }
    }

    fn native_value(&self, content: &Value) -> Result<Value, String> {
        let text = super::native::single_value(content)?;
        crate::json::parse(text.as_str().unwrap_or_default())
            .map_err(|_| format!("Write it as JSON: {}.", self.value_shape()))
    }
}
