//! Rounds outlast a server, and are shared with others on the same store.

use serde_json::json;

use crate::support::mcp::Host;
use crate::support::requests::{approval_answers, example, outcomes};
use crate::support::{Machine, Page, Server, string};

#[test]
fn it_collects_what_a_server_on_the_same_store_took() {
    let machine = Machine::new();
    let server = Server::start(&machine, "--store shared.db");
    let mut client = Host::new().connect(machine.mcp("--store shared.db"));
    let token = &client.call("elicit", json!({ "askSet": example("approval") }))["token"];
    let waiting = client.start_call("elicit_result", json!({ "token": token, "waitMs": 25_000 }));
    client.wait_for("notifications/progress");
    server.submit(token, &approval_answers()).assert_ok();
    assert_eq!(outcomes(&client.finish(waiting)["structuredContent"]["answers"]), json!({ "drop": true }));
}

#[test]
fn after_a_restart_on_another_port_a_pending_round_has_a_link_that_works() {
    let machine = Machine::new();
    let mut first = Host::new().connect(machine.mcp(""));
    let token = &first.call("elicit", json!({ "askSet": example("approval") }))["token"];
    first.close();
    let mut second = Host::new().connect(machine.mcp(""));
    let page = Page::open(string(&second.call("elicit_result", json!({ "token": token }))["panelUrl"]));
    assert!(page.has_text("legacy_sessions"));
    assert_eq!(page.snapshot()["roundStatus"], "open");
}

mod slow {
    use std::path::Path;

    use super::*;
    use crate::support::requests::one_ask;
    use crate::support::wait_until;

    #[test]
    fn once_rounds_expire_the_store_shrinks_and_their_files_go() {
        let machine = Machine::new();
        let mut client = Host::new().connect(machine.mcp("--store rounds.db --ttl 10"));
        let size = || -> u64 {
            let files = Machine::files_in(&machine.project());
            files.iter().filter_map(|file| file.metadata().ok()).map(|file| file.len()).sum()
        };
        let mut set = one_ask("a", "text");
        set["asks"][0]["help"] = "x".repeat(3_000_000).into();
        let rendered = client.call("elicit_render", json!({ "askSet": set }));
        let page = Path::new(string(&rendered["path"]));
        assert!(page.exists() && size() > 3_000_000);
        wait_until("the purge", || !page.exists() && size() < 200_000);
    }
}
