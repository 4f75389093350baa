use schemars::JsonSchema;
use serde_json::Value;

use super::ask_type::{AskType, Width, no_answer};
use super::native::NativeForm;
use crate::form::Input;
use crate::json::{Fields, Node, Object, Shape};
use crate::limits::{MAX_ATTACHED_BYTES, MAX_ATTACHMENTS};
use crate::strings::{Message, Text};
use crate::values::{Attachment, DecimalMark, size_in_words};

const USUAL_MAX_BYTES: usize = 5 << 20;

/// The `spec` of `ask_attachment`.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(rename_all = "camelCase")]
#[non_exhaustive]
pub struct AttachmentSpec {
    /// Media types such as `image/*`, or endings such as `.log`. With none, any file will do.
    #[schemars(default)]
    pub accept: Vec<String>,
    /// The most files. 1 unless stated.
    #[schemars(with = "Option<usize>", range(min = 1, max = MAX_ATTACHMENTS))]
    pub max: usize,
    /// The most bytes in one file. 5 MiB unless stated.
    #[schemars(with = "Option<usize>", range(min = 1, max = MAX_ATTACHED_BYTES))]
    pub max_bytes: usize,
}

impl AttachmentSpec {
    /// Can be asked before a file is read.
    pub fn check_size(&self, name: &str, size: usize) -> Result<(), Message> {
        let fault = || Text::FileTooLarge.with("name", name).with("size", size_in_words(size));
        if size > self.max_bytes { Err(fault().with("max", size_in_words(self.max_bytes))) } else { Ok(()) }
    }

    /// Whether it takes a file of this name and type.
    pub fn accepts(&self, file: &Attachment) -> bool {
        self.accept.is_empty() || self.accept.iter().any(|pattern| matches(pattern, file))
    }

    pub(crate) fn check(&self, files: &[Attachment]) -> Result<(), Message> {
        for file in files {
            if !self.accepts(file) {
                let types = self.types_in_words(&|text| Message::from(text).to_string());
                return Err(Text::FileWrongType.with("name", &file.name).with("types", types));
            }
            self.check_size(&file.name, file.size)?;
        }
        if files.len() > self.max { Err(Text::FilesTooMany.with("max", self.max)) } else { Ok(()) }
    }

    /// The types that it takes, as a person knows them: "images, PDF, .log". Empty if it takes any.
    pub fn types_in_words(&self, say: &dyn Fn(Text) -> String) -> String {
        if self.accept.iter().any(|pattern| pattern == "*/*") {
            return String::new();
        }
        let word = |pattern: &String| match pattern.split_once('/') {
            Some(("image", "*")) => say(Text::ImageFiles),
            Some(("audio", "*")) => say(Text::AudioFiles),
            Some(("video", "*")) => say(Text::VideoFiles),
            Some(("text", "*")) => say(Text::TextFiles),
            Some(("text", "plain")) => "TXT".to_owned(),
            Some(("image", "svg+xml")) => "SVG".to_owned(),
            Some((_, format)) if format.bytes().all(|byte| byte.is_ascii_alphanumeric()) => {
                format.to_ascii_uppercase()
            }
            _ => pattern.clone(),
        };
        self.accept.iter().map(word).collect::<Vec<_>>().join(", ")
    }

    /// How many files it takes, and how large.
    pub fn bounds(&self) -> Message {
        let text = if self.max == 1 { Text::FileBounds } else { Text::FilesBounds };
        text.with("max", self.max).with("size", size_in_words(self.max_bytes))
    }
}

fn matches(pattern: &str, file: &Attachment) -> bool {
    let mime_type = file.mime_type.split(';').next().unwrap_or_default().to_ascii_lowercase();
    match pattern.strip_suffix('*') {
        Some(start) => start == "*/" || mime_type.starts_with(start),
        None if pattern.starts_with('.') => file.name.to_ascii_lowercase().ends_with(pattern),
        None => mime_type == pattern,
    }
}

/// A list, or one text with commas as HTML has it.
fn read_accept(node: &Node) -> Vec<String> {
    let texts = if node.value.is_string() { vec![node.clone()] } else { node.list("types", 0, 100) };
    let mut patterns = Vec::new();
    for text in texts {
        for pattern in
            text.str().unwrap_or_default().split(',').map(str::trim).filter(|part| !part.is_empty())
        {
            if !pattern.contains('/') && !pattern.starts_with('.') {
                text.expected("a media type such as \"image/*\", or an ending such as \".log\"");
            }
            patterns.push(pattern.to_ascii_lowercase());
        }
    }
    patterns
}

impl AskType for AttachmentSpec {
    const FIELDS: Fields =
        &[("accept", Shape::List(&Shape::Text)), ("max", Shape::Number), ("maxBytes", Shape::Number)];
    const IS_OURS: bool = true;

    fn read(spec: &Object) -> Self {
        let [max, max_bytes] = ["max", "maxBytes"].map(|key| spec.get(key)?.integer_from(1));
        if max > Some(MAX_ATTACHMENTS) {
            spec.error_at(
                "max",
                &format!("is over the limit of {MAX_ATTACHMENTS} attachments in a submission"),
            );
        }
        if max_bytes > Some(MAX_ATTACHED_BYTES) {
            spec.error_at("maxBytes", "is over the limit of 10 MiB of attachments in a submission");
        }
        Self {
            accept: spec.get("accept").as_ref().map(read_accept).unwrap_or_default(),
            max: max.unwrap_or(1),
            max_bytes: max_bytes.unwrap_or(USUAL_MAX_BYTES),
        }
    }

    fn width(&self) -> Width {
        Width::PrefersFull
    }

    fn holds(&self, input: &Input) -> bool {
        matches!(input, Input::Files(_))
    }

    fn needs_explicit_answer(&self) -> bool {
        true
    }

    fn read_value(&self, value: &Node) -> Option<Input> {
        let files = value.list("attachments", 1, MAX_ATTACHMENTS).into_iter().map(Attachment::read);
        files.collect::<Option<Vec<_>>>().filter(|files| !files.is_empty()).map(Input::Files)
    }

    fn value(&self, input: &Input, _: DecimalMark) -> Result<Value, Message> {
        let Input::Files(files) = input else { return Err(no_answer()) };
        if let Some(file) = files.iter().find(|file| file.data.is_none()) {
            return Err(Text::FileMissing.with("name", &file.name));
        }
        self.check(files)?;
        Ok(files.iter().map(Attachment::to_value).collect())
    }

    fn hints(&self) -> Vec<String> {
        let types = (!self.accept.is_empty()).then(|| format!("Types: {}.", self.accept.join(", ")));
        [self.bounds().to_string()].into_iter().chain(types).collect()
    }

    fn value_shape(&self) -> &'static str {
        "none, as a file cannot be handed over in words; have the person use the panel, or else decline this"
    }

    fn describe(&self, input: &Input) -> String {
        input.files().iter().map(|file| file.name.as_str()).collect::<Vec<_>>().join(", ")
    }

    fn slow_reason(&self) -> Option<&'static str> {
        Some("ask_attachment")
    }

    /// It is never routed to one, as a form has no field for a file.
    fn native_form(&self, _: bool) -> NativeForm {
        NativeForm::default()
    }
}
