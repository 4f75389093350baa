use std::io::{self, IsTerminal};
use std::path::PathBuf;

use askpanel_server::{PAIRING_MINUTES, Pairing};
use askpanel_system::{Failure, output};
use qrcode::render::unicode::Dense1x2;
use qrcode::{EcLevel, QrCode};

/// White on black, whatever the terminal's own colours are.
const QR_COLORS: [&str; 2] = ["\x1b[97;40m", "\x1b[0m"];
const MAX_NAME_CHARACTERS: usize = 40;

/// Let a phone or another browser open the inbox
#[derive(clap::Args)]
#[command(
    after_help = "Without flags, it prints a link that works once, and its QR code.\n\nExample:\n  askpanel pair --list"
)]
pub struct Arguments {
    /// What to call the device [default: phone]
    #[arg(value_parser = device_name, conflicts_with_all = ["list", "revoke"])]
    name: Option<String>,
    /// List the paired devices
    #[arg(long, conflicts_with = "revoke")]
    list: bool,
    /// Shut this device out
    #[arg(long, value_name = "NAME")]
    revoke: Option<String>,
    /// The SQLite file of the inbox, or a postgres:// URL [default: ASKPANEL_STORE, or askpanel/rounds.db in your state folder]
    #[arg(long, value_name = "PATH")]
    store: Option<PathBuf>,
}

fn device_name(name: &str) -> Result<String, &'static str> {
    let is_usable =
        (1..=MAX_NAME_CHARACTERS).contains(&name.trim().chars().count()) && !name.contains(char::is_control);
    is_usable.then(|| name.trim().to_owned()).ok_or("expected a name of 1 to 40 characters, on one line")
}

pub fn run(Arguments { name, list, revoke, store }: Arguments) -> Result<(), Failure> {
    let inbox = Pairing::of(store)?;
    let devices = inbox.devices()?;
    if list {
        devices.is_empty().then(|| output::message("No device is paired."));
        return output::result(&String::from_iter(
            devices.iter().map(|(name, since)| format!("{name}, paired {since}\n")),
        ));
    }
    if let Some(name) = revoke {
        return match inbox.revoke(&name)? {
            true => output::result(&format!("{name} can no longer open the inbox.\n")),
            false => Err(Failure::Other(format!(
                "no device is named {name:?}; `askpanel pair --list` has their names"
            ))),
        };
    }
    let wanted = name.unwrap_or("phone".to_owned());
    let mut names = [wanted.clone()].into_iter().chain((2..).map(|number| format!("{wanted}-{number}")));
    let name = names.find(|name| devices.iter().all(|(taken, _)| taken != name)).unwrap_or_default();
    let link = inbox.new_link(name.clone())?;
    print_qr_code(&link)?;
    output::result(&format!("{link}\n"))?;
    output::message(&format!(
        "Open this on the device, which will be called {name:?}. It works once, for {PAIRING_MINUTES} minutes."
    ));
    if link.starts_with("http://127.") {
        output::message("Only this machine can reach it. For a phone, start the inbox with --public-url.");
    }
    Ok(())
}

fn print_qr_code(link: &str) -> Result<(), Failure> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L)
        .map_err(|error| Failure::Other(format!("the link makes no QR code: {error}")))?;
    // A block is drawn in the text's colour, so blocks are the light squares.
    let blocks = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    let [start, end] = if io::stdout().is_terminal() { QR_COLORS } else { ["", ""] };
    output::bytes(String::from_iter(blocks.lines().map(|line| format!("{start}{line}{end}\n"))).as_bytes())
}
