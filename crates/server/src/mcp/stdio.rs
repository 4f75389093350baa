//! The MCP transport over stdin and stdout. Unlike the SDK's, it sends an error for a request that it cannot parse.

use std::io::{self, BufRead, Read};
use std::thread;

use askpanel_core::limits::MAX_REQUEST_BYTES;
use askpanel_system::output;
use rmcp::RoleServer;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::{Value, json};
use tokio::sync::{mpsc, watch};

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
/// This much is kept from each end of a line that is too long, because some clients put the id last.
const TAIL_BYTES: usize = 1024;

pub struct StdioTransport(mpsc::Receiver<ClientJsonRpcMessage>);

impl StdioTransport {
    pub fn start(has_client: watch::Sender<bool>) -> Self {
        let (sender, messages) = mpsc::channel(1);
        thread::spawn(move || {
            let mut stdin = io::stdin().lock();
            while let Ok(Some((line, is_whole))) = next_line(&mut stdin) {
                let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
                match read(line, is_whole) {
                    Ok(message) => drop(sender.blocking_send(message)),
                    Err(errors) => errors.iter().for_each(|error| drop(write(error))),
                }
            }
            has_client.send_replace(false);
        });
        Self(messages)
    }
}

impl Transport<RoleServer> for StdioTransport {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let line = json!(message);
        // A blocking task writes the whole line even if this future is dropped.
        async move { tokio::task::spawn_blocking(move || write(&line)).await? }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.0.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write(message: &Value) -> io::Result<()> {
    output::bytes(format!("{message}\n").as_bytes()).map_err(|_| io::ErrorKind::BrokenPipe.into())
}

/// Returns the next line, and whether it is whole. Of a line that is too long, only its two ends are returned.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<(Vec<u8>, bool)>> {
    let (mut line, mut is_whole) = (Vec::new(), true);
    while input.take(1 << 20).read_until(b'\n', &mut line)? > 0 {
        if line.len() > MAX_REQUEST_BYTES + 1 || !is_whole {
            is_whole = false;
            line.drain(TAIL_BYTES..line.len() - TAIL_BYTES);
        }
        if line.ends_with(b"\n") {
            break;
        }
    }
    Ok((!line.is_empty()).then_some((line, is_whole)))
}

/// Parses a line. The error has a response for each request in it.
fn read(line: &[u8], is_whole: bool) -> Result<ClientJsonRpcMessage, Vec<Value>> {
    let refuse = |code, reason: &str| {
        let error = |id| json!({ "jsonrpc": "2.0", "id": id, "error": { "code": code, "message": reason } });
        Err(request_ids(line).into_iter().map(error).collect())
    };
    match serde_json::from_slice(line) {
        _ if !is_whole => {
            refuse(INVALID_REQUEST, "the message is over the limit of 16 MiB; send less at a time")
        }
        Ok(ClientJsonRpcMessage::Notification(_)) if !request_ids(line).is_empty() => {
            refuse(INVALID_REQUEST, "the id must be a string or a whole number")
        }
        Ok(message) => Ok(message),
        Err(error) if error.is_data() => refuse(
            INVALID_REQUEST,
            "this is no request that MCP knows; check its method and params, and send one at a time",
        ),
        Err(error) => refuse(
            PARSE_ERROR,
            &format!(
                "not valid JSON: {error}. A text may be cut off, as in the middle of an emoji; send it again whole"
            ),
        ),
    }
}

/// Returns the ids of the requests in a line, even if its JSON is broken.
fn request_ids(line: &[u8]) -> Vec<Value> {
    if let Ok(batch) = serde_json::from_slice::<Vec<Value>>(line) {
        return batch.into_iter().filter_map(|mut message| Some(message.get_mut("id")?.take())).collect();
    }
    let (text, mut partial) = (String::from_utf8_lossy(line), PartialMessage::default());
    let is_broken = serde_json::Deserializer::from_str(&text).deserialize_map(&mut partial).is_err();
    let at_end = || serde_json::from_str(text.rsplit_once("\"id\":")?.1.trim_end().strip_suffix('}')?).ok();
    let id = partial.id.or_else(|| is_broken.then(at_end)?);
    id.filter(|id| !id.is_null() && !partial.is_response).into_iter().collect()
}

/// The fields that were read from a message before its JSON broke off.
#[derive(Default)]
struct PartialMessage {
    id: Option<Value>,
    is_response: bool,
}

impl<'de> Visitor<'de> for &mut PartialMessage {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a message")
    }

    fn visit_map<Fields: MapAccess<'de>>(self, mut fields: Fields) -> Result<(), Fields::Error> {
        while let Some(key) = fields.next_key::<String>()? {
            self.is_response |= key == "result" || key == "error";
            if key == "id" {
                self.id = Some(fields.next_value()?)
            } else {
                fields.next_value::<IgnoredAny>().map(drop)?
            }
        }
        Ok(())
    }
}
