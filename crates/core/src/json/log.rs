use std::cell::{Cell, RefCell};

use crate::limits::MAX_PROBLEMS;
use crate::{Problem, Report};

/// Collects the problems of one document while it is read.
#[derive(Default)]
pub struct Log {
    report: RefCell<Report>,
    errors: Cell<usize>,
    /// A panel renders around what it cannot show, where a validator refuses it.
    pub(super) for_panel: bool,
    /// The part being read follows a later spec, which may know more words than we do.
    pub(crate) later_spec: Cell<bool>,
    /// How many fields the rows of lists have had so far. Each takes far more memory than its JSON.
    pub(crate) fields_in_rows: Cell<usize>,
    /// Starts each message, to name the ask that an answer belongs to.
    pub(crate) subject: RefCell<String>,
}

impl Log {
    /// A log for a panel, to which an unsafe colour or an unknown word is only a warning.
    pub fn for_panel() -> Self {
        Self { for_panel: true, ..Self::default() }
    }

    /// How many errors it has had, including any past the limit of a report.
    pub fn error_count(&self) -> usize {
        self.errors.get()
    }

    /// Whether a further warning would be left out.
    pub(crate) fn is_full(&self) -> bool {
        self.report.borrow().warnings.len() > MAX_PROBLEMS
    }

    /// All that it has collected.
    pub fn finish(self) -> Report {
        self.report.into_inner()
    }

    /// Adds an error at a JSON Pointer.
    pub fn error(&self, path: &str, message: &str) {
        self.errors.set(self.errors.get() + 1);
        self.add(&mut self.report.borrow_mut().errors, path, message);
    }

    /// Adds a warning at a JSON Pointer.
    pub fn warn(&self, path: &str, message: &str) {
        self.add(&mut self.report.borrow_mut().warnings, path, message);
    }

    fn add(&self, problems: &mut Vec<Problem>, path: &str, message: &str) {
        if problems.len() < MAX_PROBLEMS {
            let message = format!("{}{message}", self.subject.borrow());
            problems.push(Problem { path: path.to_owned(), message });
        } else if problems.len() == MAX_PROBLEMS {
            let message = format!("only the first {MAX_PROBLEMS} problems are listed");
            problems.push(Problem { path: String::new(), message });
        }
    }
}
