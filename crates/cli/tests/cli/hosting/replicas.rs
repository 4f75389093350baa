//! Several servers on one real Postgres. Each has a machine of its own, so they share no file.

mod slow {
    use std::thread;

    use askpanel_test_postgres::{PASSWORD, Postgres};
    use serde_json::{Value, json};

    use crate::hosting::{answer_key, open_with, text};
    use crate::support::mcp::{Host, PROTOCOL_2026_07, accept};
    use crate::support::requests::{ask, set_of};
    use crate::support::{
        Inbox, Invocation, Machine, Server, assert_contains, assert_includes, assert_lacks, http, string,
        wait_until,
    };

    struct Cluster {
        url: String,
        machines: [Machine; 2],
    }

    impl Cluster {
        fn on(postgres: &Postgres) -> Self {
            Self { url: postgres.new_database(), machines: [Machine::new(), Machine::new()] }
        }

        fn on_each(&self, line: &str) -> [Invocation; 2] {
            self.machines.each_ref().map(|machine| machine.askpanel(line).env("ASKPANEL_STORE", &self.url))
        }

        /// They start together.
        fn servers(&self) -> [Server; 2] {
            self.on_each("serve --port 0")
                .map(Invocation::spawn)
                .map(|process| Server { origin: process.link(), process })
        }
    }

    /// Returns the response to a wait, during which `change` is made.
    fn wait_during(server: &Server, path: &str, change: impl FnOnce()) -> Value {
        thread::scope(|scope| {
            let wait = scope.spawn(|| server.get(path).json_with_status(200));
            wait_until("the wait to begin", || {
                server.get("/metrics").text().contains("askpanel_awaited_rounds 1\n")
            });
            change();
            wait.join().unwrap()
        })
    }

    #[test]
    fn of_300_races_between_two_servers_each_has_one_winner() {
        let postgres = Postgres::shared();
        let (cluster, machine) = (Cluster::on(&postgres), Machine::new());
        for [one, other] in [cluster.servers(), [(); 2].map(|()| Server::start(&machine, ""))] {
            for _ in 0..300 {
                let token = open_with(&one, json!({}))["token"].take();
                let statuses = thread::scope(|scope| {
                    [(&one, "one"), (&other, "other")]
                        .map(|(server, value)| {
                            let token = &token;
                            scope.spawn(move || server.submit(token, &text(value)).status)
                        })
                        .map(|submit| submit.join().unwrap())
                });
                let stored = other.result(&token).json()["answers"].take();
                assert_eq!(statuses, if stored == text("one") { [200, 409] } else { [409, 200] });
            }
        }
    }

    #[test]
    fn drafts_and_answers_cross_machines_even_if_the_notification_is_lost() {
        let postgres = Postgres::start();
        let cluster = Cluster::on(&postgres);
        let [one, other] = cluster.servers();
        let round = open_with(&one, json!({}));
        let (draft, entries) =
            (format!("/elicit/result/{}", answer_key(&round)), json!({ "why": { "text": "half" } }));
        let save = || drop(other.post(&draft, json!({ "entries": entries })).assert_ok());
        assert_eq!(
            wait_during(&one, &format!("{draft}?watchMs=25000&after=0&writer=laptop"), save)["entries"],
            entries
        );

        // The round is withdrawn behind the servers' backs, while they are cut off.
        let wait = format!("{draft}?watchMs=25000&after=1");
        let started = std::time::Instant::now();
        let state = wait_during(&one, &wait, || {
            postgres.run(&["crash"]);
            assert_eq!(other.submit(&round["token"], &text("Because")).status, 503);
            wait_until("the health check to fail", || other.get("/health").status == 503);
            postgres.run(&["start"]);
            postgres.run(&[
                "sql",
                &cluster.url,
                "UPDATE askpanel.rounds SET status = 'withdrawn', revision = 2, status_revision = 2",
            ]);
        });
        // Only a wait that nothing has woken lasts for its whole time.
        assert!(state["withdrawn"] == true && started.elapsed().as_secs() < 25, "{state}");

        wait_until("both to recover", || {
            [&one, &other].iter().all(|server| server.get("/health").status == 200)
        });
        let token = open_with(&other, json!({}))["token"].take();
        let submit = || drop(other.submit(&token, &text("Because")).assert_ok());
        assert_eq!(
            wait_during(&one, &format!("/elicit/result/{}?waitMs=25000", string(&token)), submit)["answers"],
            text("Because")
        );
        assert_contains(&other.process.stderr(), "Postgres");
        assert_lacks(&other.process.stderr(), PASSWORD);
    }

    #[test]
    fn mcp_works_when_each_message_goes_to_another_replica() {
        let postgres = Postgres::shared();
        let cluster = Cluster::on(&postgres);
        let [one, other] = cluster.servers();
        let ask = json!({ "askSet": set_of([ask("why", "text", json!({ "maxLen": 40 }))]) });
        let mut with_widgets = Host::new().with_apps().connect_through_balancer(&[&one, &other]);
        assert_eq!(
            [(); 2].map(|()| with_widgets.call("elicit", ask.clone())["tier"].take()),
            ["apps", "apps"]
        );

        // Its reply to a form could go to the wrong replica, so it gets a link.
        let mut older = Host::new().with_forms().connect_through_balancer(&[&one, &other]);
        let round = older.call("elicit", ask.clone());
        assert_eq!(round["tier"], "url");
        one.submit(&answer_key(&round).into(), &text("Because")).assert_ok();
        assert_eq!(
            older.call("elicit_result", json!({ "token": round["token"] }))["answers"],
            text("Because")
        );

        let fill = |_, form: &Value| {
            let field = form["requestedSchema"]["properties"].as_object().unwrap().keys().next().unwrap();
            accept(json!({ field: "Because" }))
        };
        let mut newer = Host::new()
            .protocol(PROTOCOL_2026_07)
            .answering_forms(fill)
            .connect_through_balancer(&[&one, &other]);
        assert_includes(
            &newer.call("elicit", ask),
            json!({ "tier": "elicitation", "answers": text("Because") }),
        );
    }

    #[test]
    fn a_browser_that_is_paired_at_one_inbox_answers_at_another() {
        let postgres = Postgres::shared();
        let cluster = Cluster::on(&postgres);
        let ([server, _], inboxes) = (cluster.servers(), cluster.on_each("inbox --port 0").map(Inbox::of));
        assert!(inboxes.iter().all(|inbox| inbox.link.ends_with("/inbox/paired")));
        let [pair, _] = cluster.on_each("pair desk");
        let printed = pair.run().assert_code(0).stdout;
        let code = json!({ "code": printed.trim().rsplit_once("#pair=").unwrap().1 });
        let secret = http::post(&inboxes[0].link, &code).json_with_status(200)["secret"].take();
        assert_eq!(http::post(&inboxes[1].link, &code).status, 404);
        let [one, other] = inboxes.map(|mut inbox| {
            inbox.link = inbox.link.replace("paired", string(&secret));
            inbox
        });

        // With an inbox running, the model gets no link to its own review.
        let mut client = Host::new().connect_over_http(&server);
        let review = client.call("review_document", json!({ "markdown": "# Plan" }));
        assert_eq!(review.get("panelUrl"), None);
        let round = open_with(&server, json!({}));
        let listed = one.wait_for_rounds(2).into_iter().find(|row| row["id"] == round["id"]).unwrap();
        other.open(&listed).submit(text("Because"));
        assert_eq!(server.result(&round["token"]).json()["answers"], text("Because"));

        let [_, revoke] = cluster.on_each("pair --revoke desk");
        revoke.run().assert_code(0);
        assert_eq!([one, other].map(|inbox| http::get(&format!("{}/rounds", inbox.link)).status), [404; 2]);
    }

    #[test]
    fn a_certificate_is_checked_and_a_later_format_is_refused() {
        let (postgres, machine) = (Postgres::start(), Machine::new());
        let url = postgres.new_database().replace("127.0.0.1", "localhost");
        let serve = |url: &str| machine.askpanel("serve --port 0").env("ASKPANEL_STORE", url);
        let refuses = |url: &str, says| assert_lacks(&serve(url).run().assert_exit(4, says).stderr, PASSWORD);
        refuses(&format!("{url}?sslmode=require"), "does not support TLS");
        for command in ["crash", "tls", "start"] {
            postgres.run(&[command]);
        }
        let trusting = format!("{url}?sslrootcert={}", postgres.folder().join("authority.pem").display());
        refuses(&format!("{url}?sslmode=require"), "sslrootcert=FILE");
        refuses(&trusting.replace("localhost", "127.0.0.1"), "not valid for name");
        refuses(&url.replace(PASSWORD, "wrong"), "password authentication failed");
        refuses(&format!("{url}?colour=blue"), "colour");

        let server = Server::of(serve(&format!("{trusting}&sslmode=verify-full")));
        open_with(&server, json!({}));
        let encrypted = "SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'askpanel'";
        assert_eq!(postgres.run(&["sql", &url, encrypted]), "t");
        postgres.run(&["sql", &url, "UPDATE askpanel.format SET version = 99"]);
        refuses(&url, "it has format 99");
    }
}
