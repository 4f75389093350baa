//! `--ttl`.

use serde_json::json;

use crate::support::requests::example;
use crate::support::{Machine, Server, http, string, wait_until};

#[test]
fn an_expired_round_is_gone_and_its_content_is_purged() {
    let machine = Machine::new();
    let server = Server::start(&machine, "--ttl 1");
    let round = server.open(example("approval"));
    assert_eq!(server.result_within(&round["token"], 20_000).status, 410);
    assert_eq!(http::get(string(&round["panelUrl"])).status, 410);
    assert_eq!(server.submit(&round["token"], &json!([])).status, 410);
    wait_until("the purge", || !machine.state().contains("legacy_sessions"));
}

mod slow {
    use std::thread::{self, sleep};
    use std::time::Duration;

    use super::*;
    use crate::http::{number, open_number};
    use crate::support::assert_includes;

    #[test]
    fn the_time_to_fetch_an_answer_starts_when_it_is_given() {
        let machine = Machine::new();
        let server = Server::start(&machine, "--ttl 6");
        let token = open_number(&server);
        sleep(Duration::from_secs(4));
        server.submit(&token, &number(1)).assert_ok();
        sleep(Duration::from_secs(3));
        assert_includes(&server.result(&token).json_with_status(200), json!({ "pending": false }));
    }

    #[test]
    fn waiters_are_woken_from_this_process_and_from_another_and_by_expiry() {
        let machine = Machine::new();
        let (server, other) = (Server::start(&machine, "--ttl 8"), Server::start(&machine, ""));
        let tokens = [(); 3].map(|()| open_number(&server));
        let [here, elsewhere, expired] = thread::scope(|scope| {
            let waits = tokens.each_ref().map(|token| scope.spawn(|| server.result_within(token, 25_000)));
            // Nothing shows that a wait has begun, and one that began late would need no waking.
            sleep(Duration::from_millis(500));
            server.submit(&tokens[0], &number(1)).assert_ok();
            other.submit(&tokens[1], &number(1)).assert_ok();
            waits.map(|wait| wait.join().unwrap())
        });
        // Unwoken, these two would have expired by the end of their wait.
        for result in [here, elsewhere] {
            assert_includes(&result.json(), json!({ "answers": number(1) }));
        }
        assert_eq!(expired.status, 410);
    }
}
