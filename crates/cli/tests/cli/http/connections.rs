//! Clients that connect and then say nothing.

use std::io::{self, ErrorKind};

use crate::support::{Machine, Server, http};

#[cfg(target_os = "linux")]
#[test]
fn when_descriptors_run_short_silent_clients_make_way() {
    let machine = Machine::new();
    let server = Server::of(machine.askpanel_after("ulimit -n 48", "serve --port 0 --store :memory:"));
    let sockets: Vec<_> = (0..120).map(|_| http::connect_and_send(&server.origin, b"")).collect();
    super::open_number(&server);
    // Had it waited for their time to be up, none would be left.
    assert!(sockets.iter().any(|socket| {
        socket.set_nonblocking(true).unwrap();
        socket.peek(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
    }));
}

mod slow {
    use super::*;

    #[test]
    fn a_client_that_sends_nothing_or_half_a_request_is_let_go() {
        let machine = Machine::new();
        let server = Server::start(&machine, "");
        let head = "POST /elicit HTTP/1.1\r\nHost: localhost\r\n";
        let texts = ["", head, &format!("{head}Content-Length: 99\r\n\r\n{{")];
        for mut socket in texts.map(|text| http::connect_and_send(&server.origin, text.as_bytes())) {
            socket.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
            if let Err(error) = io::copy(&mut socket, &mut io::sink()) {
                assert_eq!(error.kind(), ErrorKind::ConnectionReset);
            }
        }
    }
}
