//! MCP's lines on stdin and stdout. Unlike the SDK's transport, this one answers a request that it cannot read.

use std::io::{self, BufRead, Read};
use std::thread;

use askpanel_core::internal::MAX_REQUEST_BYTES;
use rmcp::RoleServer;
use rmcp::model::{ClientJsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::{Value, json};
use tokio::sync::{mpsc, watch};

use crate::output;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
/// Of a line over the limit, this much of the end is kept, as some clients put the id last.
const TAIL_BYTES: usize = 1024;

pub struct Stdio(mpsc::Receiver<ClientJsonRpcMessage>);

impl Stdio {
    pub fn start(has_client: watch::Sender<bool>) -> Self {
        let (sender, messages) = mpsc::channel(1);
        thread::spawn(move || {
            let mut stdin = io::stdin().lock();
            while let Ok(Some((line, is_whole))) = next_line(&mut stdin) {
                let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
                match read(line, is_whole) {
                    Ok(message) => drop(sender.blocking_send(message)),
                    Err(refusals) => refusals.iter().for_each(|refusal| drop(write(refusal))),
                }
            }
            has_client.send_replace(false);
        });
        Self(messages)
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let line = json!(message);
        // Once begun, a line is written whole, whatever becomes of this future.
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

/// A line and `true`, or the two ends of one that is over the limit.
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

/// The message, or the errors to answer it with.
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

/// Those that expect a reply, from JSON that may break anywhere.
fn request_ids(line: &[u8]) -> Vec<Value> {
    if let Ok(batch) = serde_json::from_slice::<Vec<Value>>(line) {
        return batch.into_iter().filter_map(|mut message| Some(message.get_mut("id")?.take())).collect();
    }
    let (text, mut head) = (String::from_utf8_lossy(line), Head::default());
    let is_broken = serde_json::Deserializer::from_str(&text).deserialize_map(&mut head).is_err();
    let at_end = || serde_json::from_str(text.rsplit_once("\"id\":")?.1.trim_end().strip_suffix('}')?).ok();
    let id = head.id.or_else(|| is_broken.then(at_end)?);
    id.filter(|id| !id.is_null() && !head.is_response).into_iter().collect()
}

/// What has been read of a message before it broke.
#[derive(Default)]
struct Head {
    id: Option<Value>,
    is_response: bool,
}

impl<'de> Visitor<'de> for &mut Head {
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
