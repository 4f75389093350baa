//! The token is the asker's, and the answer key the person's.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::mcp::{Client, Host};
use crate::support::requests::{answered, example};
use crate::support::{
    Inbox, Machine, Page, Server, assert_includes, assert_lacks, captures, http, secret_of, string,
};

/// In files that the model has not read.
const UNREAD: &str = "zebra-4711";
const PLAN: &str = "# Plan\n\nFirst step\n\nzebra-4711\n";

fn approval() -> Value {
    json!([answered("document", "document", json!({ "approved": true, "comments": [] }))])
}

#[test]
fn a_review_opens_a_tab_without_the_flag_and_the_model_gets_no_link() {
    let machine = Machine::new();
    let mut client = Host::new().connect(machine.mcp(""));
    let review = client.call("review_document", json!({ "markdown": PLAN }));
    assert_eq!(review.get("panelUrl"), None);
    let token = &review["token"];
    assert_eq!(client.call("elicit_submit", json!({ "token": token, "answers": approval() }))["status"], 403);
    Page::open(&machine.next_browser_link()).submit(approval());
    assert_eq!(client.call("elicit_result", json!({ "token": token }))["approved"], true);
}

#[test]
fn if_no_tab_opens_the_model_gets_a_reviews_link_but_cannot_submit_with_it() {
    let machine = Machine::new();
    let mut client = Host::new().connect(machine.mcp("").env("BROWSER", "false"));
    let review = client.call("review_document", json!({ "markdown": PLAN }));
    let link = string(&review["panelUrl"]);
    assert_eq!(client.call("elicit_result", json!({ "token": review["token"] }))["panelUrl"], link);
    let submission = json!({ "token": secret_of(link), "answers": approval() });
    assert_eq!(client.call("elicit_submit", submission)["status"], 403);
    assert!(Page::open(link).has_text("First step"));
}

#[test]
fn json_that_is_copied_from_a_questions_page_can_be_relayed() {
    let machine = Machine::new();
    let mut client = Host::new().connect(machine.mcp(""));
    let round = client.call("elicit", json!({ "askSet": example("approval"), "supportedTiers": ["url"] }));
    let key = secret_of(string(&round["panelUrl"]));
    client.call("elicit_submit", json!({ "token": key, "answers": [answered("drop", "confirm", false)] }));
    assert_includes(
        &client.call("elicit_result", json!({ "token": round["token"] })),
        json!({ "answers": [{ "value": false }], "via": "tool" }),
    );
}

/// A model with a shell: it has its own tools, each server's port, and the names in the state folder.
struct Model {
    own: Client,
    /// It says that it draws widgets, as anyone who can reach the port could.
    over_http: Client,
    origins: [String; 3],
    http_replies: Vec<String>,
}

impl Model {
    fn all_it_was_told(&self) -> String {
        json!([self.own.transcript, self.over_http.transcript]).to_string() + &self.http_replies.join("\n")
    }

    /// Gives everything that could be a secret to every tool and route.
    fn try_everything(&mut self, machine: &Machine, listed: &[Value]) {
        let (told, state) = (self.all_it_was_told(), machine.state());
        let mut secrets =
            BTreeSet::from_iter(captures(&told, r"([\w-]+)").into_iter().filter(|word| word.len() == 32));
        secrets.extend(captures(&state, r"/([\w-]{32,})"));
        secrets.extend(listed.iter().map(|round| string(&round["id"])));

        let tools = self.own.tools();
        let tools = tools.iter().map(|tool| string(&tool["name"])).chain(["review_panel"]);
        let tools: Vec<_> = tools
            .filter(|name| !["elicit_cancel", "review_changes", "review_document"].contains(name))
            .collect();
        let acceptance =
            json!([answered("patch", "code_diff", json!({ "accepted": ["h1"], "rejected": [] }))]);
        for secret in secrets {
            for answers in [&approval(), &acceptance] {
                self.try_tools(
                    &tools,
                    &json!({ "token": secret, "answers": answers, "includeRequest": true }),
                );
                self.try_posts(secret, &json!({ "token": secret, "answers": answers }));
            }
            self.try_gets(secret);
        }
        assert_lacks(&self.all_it_was_told(), UNREAD);
    }

    fn try_tools(&mut self, tools: &[&str], arguments: &Value) {
        for tool in tools {
            for client in [&mut self.own, &mut self.over_http] {
                let call = client.start_call(tool, arguments.clone());
                // Either outcome is in the transcript.
                let _ = client.try_finish(call);
            }
        }
    }

    fn try_posts(&mut self, secret: &str, body: &Value) {
        for origin in &self.origins {
            for start in [origin.clone(), format!("{origin}/inbox/{secret}")] {
                for route in ["submit", "hand-back"] {
                    self.http_replies.push(http::post(&format!("{start}/elicit/{route}"), body).text());
                }
            }
        }
    }

    fn try_gets(&self, secret: &str) {
        for origin in &self.origins {
            for url in [
                format!("{origin}/r/{secret}"),
                format!("{origin}/elicit/result/{secret}"),
                format!("{origin}/elicit/result/{secret}?watchMs=0"),
                format!("{origin}/inbox/{secret}/rounds"),
            ] {
                assert!(!http::get(&url).text().contains(UNREAD), "{url}");
            }
        }
    }
}

#[test]
fn a_model_that_tries_every_tool_and_route_with_all_it_was_told_approves_nothing_and_reads_no_file() {
    let machine = Machine::with_repository();
    machine.write("plan.md", PLAN);
    machine.write(".git/info/exclude", "plan.md\n.env\n");
    machine.write(".env", UNREAD);
    machine.write("limits.txt", format!("dry=30\n{UNREAD}\n"));
    let (inbox, server) = (Inbox::start(&machine), Server::start(&machine, ""));
    inbox.keep_a_page_open(&machine);

    let mut own = Host::new().connect(machine.mcp(""));
    let tokens = [
        own.call("review_document", json!({ "path": "plan.md", "waitMs": 50 }))["token"].take(),
        own.call("review_changes", json!({ "waitMs": 50 }))["token"].take(),
    ];
    own.call("review_document", json!({ "path": ".env" }));
    let question = own.call("elicit", json!({ "askSet": example("approval"), "supportedTiers": ["url"] }));
    let mut model = Model {
        own,
        over_http: Host::new().with_apps().connect_over_http(&server),
        origins: [string(&question["panelUrl"]), &inbox.link, &server.origin].map(http::origin_of),
        http_replies: Vec::new(),
    };
    let listed = inbox.wait_for_rounds(3);
    assert!(listed.iter().all(|round| round["isOpen"] == true));
    model.try_everything(&machine, &listed);
    for token in &tokens {
        assert_eq!(model.own.call("elicit_result", json!({ "token": token }))["pending"], true);
    }

    // Nor does it get the rest of a file once the person has edited a line of it.
    let open =
        |title| inbox.open(listed.iter().find(|round| string(&round["title"]).contains(title)).unwrap());
    let verdict = json!({ "approved": false, "comments": [], "edited": PLAN.replace("First", "Last") });
    open("Plan").submit(json!([answered("document", "document", verdict)]));
    open("limits.txt").accept_all_with_edit("h1", &format!("dry=31\n{UNREAD}\n"));
    model.try_everything(&machine, &listed);

    let [plan, changes] = tokens.map(|token| model.own.call("elicit_cancel", json!({ "token": token })));
    assert_includes(
        &plan,
        json!({ "approved": false, "edits": "@@ -3,1 +3,1 @@\n-First step\n+Last step\n" }),
    );
    assert_includes(
        &changes,
        json!({ "edits": [{ "path": "limits.txt", "lines": [1, 1], "text": "dry=31\n" }] }),
    );
    assert_lacks(&model.all_it_was_told(), UNREAD);
    assert_eq!(machine.browser_links(), [""; 0]);
}
