use std::fs;
use std::path::Path;

use askpanel_core::form::{Edit, Input};
use askpanel_core::kinds::AttachmentSpec;
use askpanel_core::values::Attachment;
use inquire::error::InquireResult;

use super::line::Line;
use super::prompt::Prompt;
use crate::display::screen;

pub fn prompt(spec: &AttachmentSpec) -> Box<dyn Prompt + '_> {
    Box::new(Paths { spec, files: Vec::new(), line: Line::default() })
}

struct Paths<'a> {
    spec: &'a AttachmentSpec,
    files: Vec<Attachment>,
    line: Line,
}

impl Paths<'_> {
    /// Reads the file at a typed path. Quotes are removed, because terminals add them when a file is dropped.
    fn read(&self, typed: &str) -> Result<Attachment, String> {
        let path = Path::new(typed.trim_matches(['\'', '"']));
        let unreadable = |error| format!("{} cannot be read: {error}.", path.display());
        let (name, facts) =
            (path.file_name().unwrap_or_default().to_string_lossy(), path.metadata().map_err(unreadable)?);
        if !facts.is_file() {
            return Err(format!("{} is no file.", path.display()));
        }
        self.spec
            .check_size(&name, facts.len().try_into().unwrap_or(usize::MAX))
            .map_err(|fault| fault.to_string())?;
        let mime_type = mime_guess::from_path(path).first_raw().unwrap_or_default();
        Ok(Attachment::new(&name, mime_type, &fs::read(path).map_err(unreadable)?))
    }
}

impl Prompt for Paths<'_> {
    fn ask(&mut self) -> InquireResult<Vec<Edit>> {
        while self.files.len() < self.spec.max {
            let typed = self
                .line
                .read(&format!("Path of file {}", self.files.len() + 1), "An empty line ends the list. ")?;
            if typed.trim().is_empty() {
                break;
            }
            match self.read(typed.trim()) {
                Ok(file) => {
                    self.files.push(file);
                    self.line = Line::default();
                }
                Err(fault) => screen::fault(&fault),
            }
        }
        Ok(vec![Edit::Set(Input::Files(std::mem::take(&mut self.files)))])
    }
}
