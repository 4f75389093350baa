use std::fs;
use std::path::PathBuf;

use askpanel_assets::page;
use askpanel_dialects::{Channel, Envelope};
use askpanel_system::{Failure, input, output};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::arguments::RequestFile;

/// Write the questions as one self-contained HTML file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  askpanel render questions.json --out questions.html")]
pub struct Arguments {
    #[command(flatten)]
    file: RequestFile,
    /// Write to this file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// A token to send back with the answers
    #[arg(long, allow_hyphen_values = true)]
    token: Option<String>,
    /// Where to post the answers; without it they are shown to copy
    #[arg(long, value_name = "URL", value_parser = web_address)]
    submit_url: Option<String>,
    /// How the page hands the answers back
    #[arg(long, default_value = "url", value_parser = channel())]
    channel: Channel,
}

fn channel() -> impl TypedValueParser<Value = Channel> {
    PossibleValuesParser::new(Channel::NAMES).map(|word| Channel::from_word(&word).unwrap_or_default())
}

/// Catches "localhost:3000/answers" here, rather than in front of the person.
fn web_address(url: &str) -> Result<String, &'static str> {
    let start = url.split(['/', '?', '#']).next().unwrap_or_default().to_ascii_lowercase();
    if url.is_empty() || (start.contains(':') && start != "http:" && start != "https:") {
        return Err("expected an http or https URL, or a path");
    }
    Ok(url.to_owned())
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    let Arguments { file, out, token, submit_url, channel } = arguments;
    let Some(request) = file.read_to_show()? else { return Ok(()) };
    if request.to_value().is_none() {
        output::message(
            "warning: the patch is not UTF-8, so the page gives answers alone; `askpanel convert --answers` makes the reply",
        );
    }
    let html = page::render(Envelope { token, submit_url, channel, ..Envelope::default() }, &request);
    match out.filter(|path| !input::is_stdin(path)) {
        Some(path) => fs::write(&path, html).map_err(Failure::io(format!("write {}", path.display()))),
        None => output::result(&html),
    }
}
