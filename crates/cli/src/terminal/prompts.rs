//! One prompt for each type. They gather input; the core's `Form` judges it.

use std::cell::RefCell;
use std::rc::Rc;

use askpanel_core::Ask;
use askpanel_core::internal::{Entry, Input, Moment};
use askpanel_core::kinds::{CodeDiffSpec, Kind, RankSpec};
use inquire::autocompletion::{Autocomplete, Replacement};
use inquire::error::InquireResult;
use inquire::{Confirm, CustomUserError, MultiSelect, Password, PasswordDisplayMode, Select, Text};
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::screen::{self, plain_line};

const ESC: &str = "Esc: skip, note, go back";

/// What was entered for one ask so far. It outlasts Esc and a fault, so that nothing is typed twice.
#[derive(Default)]
pub(super) struct Prompts {
    typed: Typed,
    lines: Vec<String>,
    has_ended: bool,
    /// Whether `typed` holds the line that is being asked for, even if that is blank.
    is_mid_line: bool,
    /// Last line first.
    to_correct: Vec<String>,
    picks: Vec<usize>,
    verdicts: Vec<Option<bool>>,
    /// The earlier answer's choice or order, where the cursor starts.
    earlier: Vec<usize>,
}

impl Prompts {
    /// With an earlier answer in place, so that Enter keeps it. A yes or no and a review start over.
    pub(super) fn starting_from(ask: &Ask, entry: &Entry) -> Self {
        let mut prompts = Self { earlier: entry.input.picks().to_vec(), ..Self::default() };
        match (&ask.kind, &entry.input) {
            (Kind::Rating(_), Input::Number(value)) => prompts.earlier = vec![(value - 1.0) as usize],
            (Kind::Text(text), _) if text.multiline && !text.secret => {
                prompts.to_correct = entry.input.text().lines().rev().map(str::to_owned).collect();
            }
            (Kind::Select(_), _) => {
                prompts.picks = entry.input.picks().to_vec();
                prompts.typed.0.replace(entry.free_text.clone());
            }
            _ => drop(prompts.typed.0.replace(entry.input.text().to_owned())),
        }
        prompts
    }

    pub(super) fn ask(&mut self, ask: &Ask) -> InquireResult<Input> {
        let cursor = self.earlier.first().copied().unwrap_or(0);
        Ok(match &ask.kind {
            Kind::Text(text) if text.multiline && !text.secret => Input::Text(self.paragraphs()?),
            Kind::Select(select) => {
                let labels =
                    select.options.iter().map(|option| label(&option.label, &option.description)).collect();
                Input::Picks(if select.multiple {
                    self.several(labels)?
                } else {
                    vec![one("Choose", labels, cursor)?]
                })
            }
            // With no default, a stray Enter answers nothing.
            Kind::Confirm(_) => {
                Input::Flag(Confirm::new("Yes or no?").with_help_message(&format!("y or n. {ESC}")).prompt()?)
            }
            Kind::CodeDiff(diff) => Input::Verdicts(self.review(diff)?),
            Kind::Rating(rating) if !rating.is_typed() => Input::Number(
                1.0 + one("Rating", (1..=rating.max).map(|value| value.to_string()).collect(), cursor)?
                    as f64,
            ),
            Kind::Date(date) if date.time => {
                with_offset(self.line("Date and time", "YYYY-MM-DD HH:MM. ")?.trim())
            }
            Kind::Date(_) => Input::Text(self.line("Date", "YYYY-MM-DD. ")?.trim().to_owned()),
            Kind::Rank(rank) => Input::Picks(self.order(rank)?),
            Kind::Color(color) if !color.allow_custom => Input::Picks(vec![one(
                "Colour",
                color.palette.iter().map(|color| color.as_str().to_owned()).collect(),
                cursor,
            )?]),
            _ => Input::Text(self.text(ask)?),
        })
    }

    /// One line, masked if it is a secret.
    pub(super) fn text(&mut self, ask: &Ask) -> InquireResult<String> {
        if ask.kind.is_secret() {
            let prompt =
                Password::new("Answer").without_confirmation().with_display_mode(PasswordDisplayMode::Masked);
            let earlier = self.typed.0.borrow().clone();
            let keeps = if earlier.is_empty() { "" } else { "Enter alone keeps the earlier one. " };
            let secret = prompt.with_help_message(&format!("{keeps}{ESC}")).prompt()?;
            return Ok(if secret.is_empty() { earlier } else { secret });
        }
        // A paste may have several lines.
        Ok(self.line("Answer", "")?.replace("\r\n", " ").replace(['\r', '\n'], " "))
    }

    fn line(&mut self, name: &str, help: &str) -> InquireResult<String> {
        let (so_far, help) = (self.typed.0.borrow().clone(), format!("{help}{ESC}"));
        Text::new(name)
            .with_initial_value(&so_far)
            .with_autocomplete(self.typed.clone())
            .with_help_message(&help)
            .prompt()
    }

    /// An empty line cannot end it, or pasted paragraphs would spill into the next questions.
    fn paragraphs(&mut self) -> InquireResult<String> {
        // After a fault, each line comes up again to be corrected.
        if std::mem::take(&mut self.has_ended) {
            self.to_correct = self.lines.drain(..).rev().collect();
        }
        loop {
            if !std::mem::replace(&mut self.is_mid_line, true) {
                self.typed.0.replace(self.to_correct.pop().unwrap_or_default());
            }
            let line =
                self.line(&format!("Line {}", self.lines.len() + 1), "A line with just a . ends the text. ")?;
            self.is_mid_line = false;
            if line.trim() == "." {
                self.has_ended = true;
                return Ok(self.lines.join("\n"));
            }
            self.lines.push(line);
        }
    }

    fn several(&mut self, labels: Vec<String>) -> InquireResult<Vec<usize>> {
        let help = format!("↑↓ move, Space ticks, Enter goes on. {ESC}");
        let ticked = MultiSelect::new("Choose", labels)
            .with_default(&self.picks)
            .with_help_message(&help)
            .raw_prompt()?;
        self.picks = ticked.iter().map(|option| option.index).collect();
        self.picks.sort_unstable();
        Ok(self.picks.clone())
    }

    fn order(&mut self, rank: &RankSpec) -> InquireResult<Vec<usize>> {
        let mut rest: Vec<usize> = (0..rank.items.len()).filter(|item| !self.picks.contains(item)).collect();
        rest.sort_by_cached_key(|item| self.earlier.iter().position(|ranked| ranked == item));
        while rest.len() > 1 {
            let labels =
                rest.iter().map(|&at| label(&rank.items[at].label, &rank.items[at].description)).collect();
            let chosen = one(&format!("Place {}", self.picks.len() + 1), labels, 0)?;
            self.picks.push(rest.remove(chosen));
        }
        Ok([self.picks.clone(), rest].concat())
    }

    fn review(&mut self, diff: &CodeDiffSpec) -> InquireResult<Vec<Option<bool>>> {
        let total = diff.hunks().count();
        let hunks = diff.files.iter().flat_map(|file| file.hunks.iter().map(move |hunk| (file, hunk)));
        for (file, hunk) in hunks.skip(self.verdicts.len()) {
            screen::hunk(file, hunk);
            let question = format!("Accept change {} of {total}?", self.verdicts.len() + 1);
            self.verdicts
                .push(Some(Confirm::new(&question).with_help_message(&format!("y or n. {ESC}")).prompt()?));
        }
        Ok(self.verdicts.clone())
    }
}

fn one(name: &str, labels: Vec<String>, cursor: usize) -> InquireResult<usize> {
    let help = format!("↑↓ move, type to filter, Enter chooses. {ESC}");
    Ok(Select::new(name, labels).with_starting_cursor(cursor).with_help_message(&help).raw_prompt()?.index)
}

fn label(label: &str, description: &Option<String>) -> String {
    let description = description.as_ref().map(|text| format!(" — {text}")).unwrap_or_default();
    plain_line(&format!("{label}{description}"))
}

/// Writes a typed date-time with seconds and an offset: its own, or else this machine's.
fn with_offset(typed: &str) -> Input {
    let Some(moment) = Moment::parse(typed).filter(Moment::has_time) else {
        return Input::Text(typed.to_owned());
    };
    let text = moment.to_string();
    if moment.has_offset() {
        return Input::Text(text);
    }
    let local = text.parse::<DateTime>().ok();
    // In an hour that the clocks skip, the time would come back changed.
    let zoned = local
        .and_then(|local| local.to_zoned(TimeZone::system()).ok())
        .filter(|zoned| Some(zoned.datetime()) == local);
    zoned.map_or(Input::Unreadable(text), |zoned| {
        Input::Text(zoned.strftime("%Y-%m-%dT%H:%M:%S%:z").to_string())
    })
}

/// Suggests nothing. It is told of each keystroke, which is the only way to keep text past Esc.
#[derive(Clone, Default)]
struct Typed(Rc<RefCell<String>>);

impl Autocomplete for Typed {
    fn get_suggestions(&mut self, input: &str) -> Result<Vec<String>, CustomUserError> {
        self.0.replace(input.to_owned());
        Ok(Vec::new())
    }

    fn get_completion(&mut self, _: &str, _: Option<String>) -> Result<Replacement, CustomUserError> {
        Ok(None)
    }
}
