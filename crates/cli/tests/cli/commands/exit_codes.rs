use std::net::TcpListener;

use crate::support::Machine;
use crate::support::requests::example;

#[test]
fn each_kind_of_failure_has_its_exit_code() {
    let machine = Machine::new();
    machine.write("approval.json", example("approval").to_string());
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let on_taken_port = format!("ask approval.json --port {}", taken.local_addr().unwrap().port());
    for (line, code, says) in [
        ("ask -", 1, "--dialect patch"),
        ("ask - --dialect patch", 0, "nothing to review"),
        ("ask - --exit-status", 5, "--dialect patch"),
        ("ask - --exit-status --dialect patch", 0, "nothing to review"),
        ("render - --dialect askset", 1, "the input is empty"),
        ("convert approval.json --dialect patch", 1, "expected a unified diff"),
        ("convert approval.json --dialect svn", 2, "possible values"),
        ("ask", 2, "Usage"),
        ("ask approval.json --timeout 0", 2, "seconds above 0"),
        ("validate - --answers -", 2, "only one"),
        ("render approval.json --submit-url localhost:3000/answers", 2, "http or https"),
        ("ask approval.json --no-open --timeout 0.05", 3, "timeout"),
        ("validate no-such.json", 4, "could not read no-such.json"),
        ("render approval.json --out no-such/panel.html", 4, "could not write"),
        (&on_taken_port, 4, "try another --port"),
    ] {
        let finished = machine.askpanel(line).run();
        assert_eq!((finished.code, &*finished.stdout), (Some(code), ""), "{line}");
        assert!(finished.stderr.contains(says), "{line}: {}", finished.stderr);
    }
}
