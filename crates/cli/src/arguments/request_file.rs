//! The arguments that name a request, and reading it.

use std::path::{Path, PathBuf};

use askpanel_core::json::decode;
use askpanel_dialects::{Dialect, Request};
use askpanel_git::{project_around, skipped_path_warning};
use askpanel_reviews::{Project, with_pictures};
use askpanel_system::input::{has_extension, is_markdown, is_stdin, name, read_bytes};
use askpanel_system::{Failure, output};
use clap::builder::{PossibleValuesParser, TypedValueParser};

pub fn check_one_stdin(file: &Path, answers: Option<&Path>) -> Result<(), Failure> {
    if is_stdin(file) && answers.is_some_and(is_stdin) {
        return Err(Failure::Usage("only one of FILE and --answers can be stdin"));
    }
    Ok(())
}

/// The arguments that name a request.
#[derive(clap::Args)]
pub struct RequestFile {
    /// The request, or - for stdin
    pub file: PathBuf,
    /// The request's format [default: by its shape; a file named *.md is a document]
    #[arg(long, value_name = "D", value_parser = dialect())]
    pub dialect: Option<Dialect>,
}

fn dialect() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(Dialect::NAMES).try_map(|name| Dialect::named(&name))
}

impl RequestFile {
    /// A Markdown file is a document, unless it is a request or a patch and nothing else.
    fn dialect_of(&self, bytes: &[u8]) -> Option<Dialect> {
        let is_request = || {
            let starts_as_one = |text: &str| {
                ["{", "[", "```", "diff --git ", "--- "]
                    .iter()
                    .any(|start| text.trim_start().starts_with(start))
            };
            let is_prose =
                |text: &str| text.trim_start().starts_with("```") && !text.trim_end().ends_with("```");
            decode(bytes).is_ok_and(|text| starts_as_one(&text) && !is_prose(&text))
                && Request::from_bytes(bytes, None).is_ok()
        };
        self.dialect.or_else(|| (is_markdown(&self.file) && !is_request()).then_some(Dialect::Document))
    }

    /// Returns whether a flag or the file's name says that it is a patch. Only then is empty input accepted,
    /// because the program that wrote it may have failed.
    fn is_declared_patch(&self) -> bool {
        self.dialect
            .map_or_else(|| has_extension(&self.file, ["patch", "diff"]), |dialect| dialect == Dialect::Patch)
    }

    /// Reads and checks the request, and prints its warnings. For an empty patch it prints a message and
    /// returns `None`.
    pub fn read(&self) -> Result<Option<Request>, Failure> {
        let (bytes, name) = (read_bytes(&self.file)?, name(&self.file));
        if decode(&bytes).is_ok_and(|text| text.trim().is_empty()) {
            if self.is_declared_patch() {
                output::message(&format!("There is nothing to review: {name} is empty."));
                return Ok(None);
            } else if self.dialect.is_none() && !is_markdown(&self.file) {
                return Err(Failure::Empty(name));
            }
        }
        let request =
            match Request::from_bytes(&bytes, self.dialect_of(&bytes)).and_then(Request::if_checkable) {
                Ok(request) => request,
                Err(report) => {
                    self.dialect
                        .and_then(|dialect| dialect.refusal(&report))
                        .iter()
                        .try_for_each(output::json)?;
                    return Err(Failure::Invalid(name, report));
                }
            };
        output::warnings(&name, request.set.warnings());
        if is_stdin(&self.file) && request.dialect() == Dialect::Patch {
            output::warnings(&name, skipped_path_warning(&bytes, &request.set).as_slice());
        }
        Ok(Some(request))
    }

    /// The same for a request that is to be shown. A document gets the pictures that it names.
    pub fn read_to_show(&self) -> Result<Option<Request>, Failure> {
        let folder = self.file.parent().filter(|folder| !folder.as_os_str().is_empty());
        let base = folder.unwrap_or(Path::new(".")).to_owned();
        // Outside a repository, the project is the folder that the command runs in, if the document is within that.
        let [own, current] = [&base, Path::new(".")].map(project_around);
        let roots = vec![if own.starts_with(&current) && !own.join(".git").exists() { current } else { own }];
        Ok(self.read()?.map(|request| with_pictures(request, &Project { base, roots })))
    }
}
