//! Serves the round on this machine, as `askpanel ask` does.

use std::path::Path;

use askpanel_dialects::{Dialect, Request};
use askpanel_git::attribution;
use askpanel_system::{Failure, output};

use super::Start;
use super::program::Program;
use crate::rounds::{Purpose, Receipt};
use crate::run::command_round::{Caller, CommandRound};

pub(super) fn ask(program: &Program, start: &Start) -> Result<(), Failure> {
    let read = || {
        let dialect = start.dialect.as_deref().map(Dialect::named).transpose()?;
        Request::from_bytes(start.request.as_bytes(), dialect)?.if_checkable()
    };
    let request = read().map_err(|report| Failure::Invalid("the request".to_owned(), report))?;
    output::warnings("askpanel", request.set.warnings());
    let request = request.asked_by(attribution(None, Path::new(".")));

    let round = CommandRound {
        store: None,
        no_open: start.takes_link,
        only_in_inbox: false,
        port: 0,
        timeout: program.time_left(),
        purpose: Purpose::Questions,
        sends_receipt: start.receipt,
    };
    let give_link = |link: &str| program.give_link(link);
    let caller = Caller { take_link: start.takes_link.then_some(&give_link), ..Caller::default() };
    let (mut answers, mut running) = round.ask_for(&request, &caller, program.has_left())?;
    loop {
        program.give_reply(&request.reply_json(&answers));
        let read_receipt = || {
            Receipt::read(&program.receipt()).unwrap_or_else(|error| Receipt::failed(error.errors.concat()))
        };
        match start.receipt.then(read_receipt) {
            Some(receipt) if receipt.asks_again() => {
                (answers, running) =
                    running.ask_again(&request, &receipt, program.time_left(), program.has_left())?;
            }
            receipt => {
                running.finish(receipt);
                return Ok(());
            }
        }
    }
}
