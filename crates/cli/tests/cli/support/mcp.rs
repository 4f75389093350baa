//! An MCP client in plain JSON-RPC. `/tests/interop` has the official SDK talk to the same server.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::process::ChildStdin;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use serde_json::{Value, json};

use super::requests::with;
use super::{Finished, Invocation, PATIENCE, Process, Server, array, http, string};

pub const PROTOCOL_2025_06: &str = "2025-06-18";
pub const PROTOCOL_2025_11: &str = "2025-11-25";
/// It has no handshake, and a form comes as a call's result.
pub const PROTOCOL_2026_07: &str = "2026-07-28";

/// The reply to a native form that was filled in.
pub fn accept(content: Value) -> Value {
    json!({ "action": "accept", "content": content })
}

pub fn decline() -> Value {
    json!({ "action": "decline" })
}

/// Takes the number of forms that came before, and the form.
type FormHandler = Box<dyn FnMut(usize, &Value) -> Value>;

/// What a client says that it is, and what it can do.
#[must_use]
pub struct Host {
    protocol: &'static str,
    name: &'static str,
    capabilities: Value,
    on_form: Option<FormHandler>,
    roots: Value,
}

impl Host {
    /// One that shows text alone.
    pub fn new() -> Self {
        Self {
            protocol: PROTOCOL_2025_11,
            name: "test",
            capabilities: json!({}),
            on_form: None,
            roots: json!([]),
        }
    }

    pub fn protocol(self, protocol: &'static str) -> Self {
        Self { protocol, ..self }
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// It draws the widgets of MCP Apps.
    pub fn with_apps(mut self) -> Self {
        self.capabilities["extensions"] =
            json!({ "io.modelcontextprotocol/ui": { "mimeTypes": ["text/html;profile=mcp-app"] } });
        self
    }

    /// It polls the tasks that a call may return.
    pub fn with_tasks(mut self) -> Self {
        self.capabilities["extensions"]["io.modelcontextprotocol/tasks"] = json!({});
        self
    }

    /// It has native forms, which the test answers through [`Client::wait_for`] and [`Client::respond`].
    pub fn with_forms(mut self) -> Self {
        self.capabilities["elicitation"] = json!({});
        self
    }

    /// It has native forms, and answers each as it comes.
    pub fn answering_forms(self, on_form: impl FnMut(usize, &Value) -> Value + 'static) -> Self {
        Self { on_form: Some(Box::new(on_form)), ..self.with_forms() }
    }

    pub fn with_root(mut self, uri: &str) -> Self {
        self.capabilities["roots"] = json!({});
        Self { roots: json!([{ "uri": uri }]), ..self }
    }

    pub fn connect(self, server: Invocation) -> Client {
        Client::new(self, Transport::Stdio(Stdio::start(server)))
    }

    pub fn connect_over_http(self, server: &Server) -> Client {
        self.connect_through_balancer(&[server])
    }

    /// Each message goes to the next of these servers.
    pub fn connect_through_balancer(self, servers: &[&Server]) -> Client {
        let urls = servers.iter().map(|server| server.url("/mcp")).collect();
        Client::new(self, Transport::Http { urls, session: None, unread: VecDeque::new() })
    }
}

/// A server's stdin and stdout, a line at a time.
pub struct Stdio {
    process: Process,
    stdin: ChildStdin,
    lines: Receiver<String>,
}

impl Stdio {
    pub fn start(server: Invocation) -> Self {
        let (process, stdin, stdout) = server.spawn_with_pipes();
        let (sender, lines) = channel();
        let read = BufReader::new(stdout).lines().map_while(Result::ok);
        thread::spawn(move || read.into_iter().try_for_each(|line| sender.send(line)));
        Self { process, stdin, lines }
    }

    pub fn send(&mut self, line: &[u8]) {
        self.stdin.write_all(&[line, b"\n"].concat()).unwrap();
    }

    pub fn receive(&self) -> Value {
        match self.lines.recv_timeout(PATIENCE) {
            Ok(line) => serde_json::from_str(&line).unwrap(),
            Err(error) => panic!("no message came ({error}):\n{}", self.process.stderr()),
        }
    }

    /// Closes stdin, and waits for the server to exit.
    pub fn close(self) -> Finished {
        drop(self.stdin);
        self.process.wait()
    }
}

enum Transport {
    Stdio(Stdio),
    /// It reads each reply to its end, so a server's request cannot be answered in the middle of a call.
    Http {
        urls: VecDeque<String>,
        session: Option<String>,
        unread: VecDeque<Value>,
    },
}

impl Transport {
    fn send(&mut self, protocol: &str, message: &Value) {
        match self {
            Self::Stdio(stdio) => stdio.send(message.to_string().as_bytes()),
            Self::Http { urls, session, unread } => {
                urls.rotate_left(1);
                let mut headers = vec![
                    ("accept", "application/json, text/event-stream"),
                    ("content-type", "application/json"),
                ];
                if protocol == PROTOCOL_2026_07 {
                    headers.extend([
                        ("mcp-protocol-version", protocol),
                        ("mcp-method", string(&message["method"])),
                    ]);
                    headers.extend(message["params"]["name"].as_str().map(|name| ("mcp-name", name)));
                } else if let Some(session) = session {
                    headers
                        .extend([("mcp-session-id", session.as_str()), ("mcp-protocol-version", protocol)]);
                }
                let response = http::post_with(&urls[0], &headers, message);
                let events = response.text();
                assert!(response.status < 300, "{} {events}", response.status);
                *session = session.take().or(response.header("mcp-session-id").map(String::from));
                let data = events.lines().filter_map(|line| line.strip_prefix("data:"));
                unread.extend(data.filter_map(|data| serde_json::from_str::<Value>(data).ok()));
            }
        }
    }

    fn receive(&mut self) -> Value {
        match self {
            Self::Stdio(stdio) => stdio.receive(),
            Self::Http { unread, .. } => unread.pop_front().expect("a further message in the reply"),
        }
    }
}

/// A request that has been sent.
pub struct Pending {
    id: u64,
    method: &'static str,
    params: Value,
}

pub struct Client {
    /// The forms that the host's handler has answered.
    pub forms: Vec<Value>,
    /// Every message from the server.
    pub transcript: Vec<Value>,
    host: Host,
    transport: Transport,
    /// Messages that nothing has waited for yet.
    unclaimed: Vec<Value>,
    last_id: u64,
}

impl Client {
    fn new(host: Host, transport: Transport) -> Self {
        let mut client = Self {
            forms: Vec::new(),
            transcript: Vec::new(),
            host,
            transport,
            unclaimed: Vec::new(),
            last_id: 0,
        };
        let Host { protocol, name, capabilities, .. } = &client.host;
        if *protocol == PROTOCOL_2026_07 {
            let versions = client.request("server/discover", json!({}))["supportedVersions"].take();
            assert!(array(&versions).contains(&json!(PROTOCOL_2026_07)));
        } else {
            let hello = json!({
                "protocolVersion": protocol,
                "capabilities": capabilities,
                "clientInfo": { "name": name, "version": "1" },
            });
            assert_eq!(client.request("initialize", hello)["protocolVersion"], client.host.protocol);
            client.send(json!({ "method": "notifications/initialized" }));
        }
        client
    }

    /// Calls a tool, and returns its `structuredContent`.
    #[track_caller]
    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        self.call_tool(tool, arguments)["structuredContent"].take()
    }

    /// Calls a tool, and returns its whole result.
    #[track_caller]
    pub fn call_tool(&mut self, tool: &str, arguments: Value) -> Value {
        let call = self.start_call(tool, arguments);
        self.finish(call)
    }

    /// The call asks for progress.
    pub fn start_call(&mut self, tool: &str, arguments: Value) -> Pending {
        let meta = json!({ "progressToken": self.last_id + 1 });
        self.start("tools/call", json!({ "name": tool, "arguments": arguments, "_meta": meta }))
    }

    pub fn tools(&mut self) -> Vec<Value> {
        array(&self.request("tools/list", json!({}))["tools"]).to_vec()
    }

    #[track_caller]
    pub fn request(&mut self, method: &'static str, params: Value) -> Value {
        let request = self.start(method, params);
        self.finish(request)
    }

    fn start(&mut self, method: &'static str, mut params: Value) -> Pending {
        if self.host.protocol == PROTOCOL_2026_07 {
            let meta = &mut params["_meta"];
            meta["io.modelcontextprotocol/protocolVersion"] = PROTOCOL_2026_07.into();
            meta["io.modelcontextprotocol/clientInfo"] = json!({ "name": self.host.name, "version": "1" });
            meta["io.modelcontextprotocol/clientCapabilities"] = self.host.capabilities.clone();
        }
        self.last_id += 1;
        self.send(json!({ "id": self.last_id, "method": method, "params": params }));
        Pending { id: self.last_id, method, params }
    }

    /// Waits for a result, which must not be a JSON-RPC error.
    #[track_caller]
    pub fn finish(&mut self, request: Pending) -> Value {
        match self.try_finish(request) {
            Ok(result) => result,
            Err(error) => panic!("the server refused: {error}"),
        }
    }

    pub fn try_finish(&mut self, Pending { id, method, params }: Pending) -> Result<Value, Value> {
        let mut reply = self.claim(|message| message["id"] == id && message["method"].is_null());
        let Some(result) = reply.get_mut("result").map(Value::take) else {
            return Err(reply["error"].take());
        };
        if result["resultType"] != "input_required" {
            return Ok(result);
        }
        let mut responses = json!({});
        for (key, request) in result["inputRequests"].as_object().unwrap() {
            responses[key] = self.handle(request).expect("a request that this host answers");
        }
        let more = json!({ "inputResponses": responses, "requestState": result["requestState"] });
        let again = self.start(method, with(params, more));
        self.try_finish(again)
    }

    pub fn cancel(&mut self, request: Pending) {
        self.send(json!({ "method": "notifications/cancelled", "params": { "requestId": request.id } }));
    }

    /// The server's next request or notification with this method.
    pub fn wait_for(&mut self, method: &str) -> Value {
        self.claim(|message| message["method"] == method)
    }

    /// Answers a request of the server's.
    pub fn respond(&mut self, request: &Value, result: Value) {
        self.send(json!({ "id": request["id"], "result": result }));
    }

    /// Closes the server's stdin, and waits for it to exit.
    pub fn close(self) {
        if let Transport::Stdio(stdio) = self.transport {
            stdio.close();
        }
    }

    fn send(&mut self, message: Value) {
        self.transport.send(self.host.protocol, &with(json!({ "jsonrpc": "2.0" }), message));
    }

    fn claim(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(at) = self.unclaimed.iter().position(&is_wanted) {
                return self.unclaimed.remove(at);
            }
            let message = self.transport.receive();
            self.transcript.push(message.clone());
            match self.handle(&message) {
                Some(result) => self.respond(&message, result),
                None => self.unclaimed.push(message),
            }
        }
    }

    /// The result, if this is a request that the host answers by itself.
    fn handle(&mut self, message: &Value) -> Option<Value> {
        match message["method"].as_str()? {
            "roots/list" => Some(json!({ "roots": self.host.roots })),
            "elicitation/create" => {
                let result = self.host.on_form.as_mut()?(self.forms.len(), &message["params"]);
                self.forms.push(message["params"].clone());
                Some(result)
            }
            _ => None,
        }
    }
}
