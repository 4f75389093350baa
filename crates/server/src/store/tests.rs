//! The suite that both databases must pass. Each test gets two handles on one store, as two servers have.

use std::sync::Arc;

use askpanel_core::round::{Closure, ReceiptStatus, RoundEvent, RoundStatus};
use futures::future::join_all;
use serde_json::{Value, json};

use super::purge::WEEK_MS;
use super::*;

const ANSWER: RoundEvent = RoundEvent::Answer { expects_receipt: false };
const WITHDRAW: RoundEvent = RoundEvent::Close(Closure::Withdrawn);

macro_rules! on_both {
    ($($test:ident,)+) => {
        mod sqlite {$(
            #[tokio::test(flavor = "multi_thread")]
            async fn $test() {
                let folder = tempfile::tempdir().unwrap();
                let (one, other) = super::two_at(super::StoreLocation::Sqlite(Some(folder.path().join("rounds.db")))).await;
                super::$test(one, other).await;
            }
        )+}

        mod slow {
            mod postgres {$(
                #[tokio::test(flavor = "multi_thread")]
                async fn $test() {
                    use crate::store::{StoreLocation, tests};
                    let server = askpanel_test_postgres::Postgres::shared();
                    let (one, other) = tests::two_at(StoreLocation::Postgres(server.new_database())).await;
                    tests::$test(one, other).await;
                }
            )+}
        }
    };
}

on_both! {
    of_300_races_each_has_one_winner_and_one_webhook,
    only_open_rounds_count_against_the_limit_and_the_purge_has_two_steps,
    calls_at_the_same_time_keep_to_the_limit,
    a_closed_round_keeps_its_entries_for_a_week,
    an_expiry_that_was_seen_stands_on_a_machine_whose_clock_is_behind,
    entries_keep_their_files_and_any_id,
    a_draft_that_is_too_large_changes_nothing,
    a_reopened_round_loses_its_answers_and_gets_its_entries_back,
    the_same_subject_gets_the_entries_of_a_closed_round,
    provisional_answers_give_way,
    a_retry_key_opens_one_round,
    pages_have_each_hosted_round_once,
    the_inbox_lists_open_rounds_drafts_and_the_latest_answers,
    a_claimed_webhook_comes_back_unless_it_is_settled,
    a_shelf_keeps_an_item_for_its_lifetime,
}

/// They start together, so they also race to make the tables.
async fn two_at(location: StoreLocation) -> (Store, Store) {
    let open =
        async || Store::open(&location, Arc::new(drop)).await.map_err(crate::api::ApiError::from).unwrap();
    tokio::join!(open(), open())
}

fn round(name: &str, opened_at: i64) -> NewRound {
    let set =
        r#"{"specVersion": "0.1.0", "asks": [{"id": "a", "type": "ask_text", "prompt": "?", "spec": {}}]}"#;
    NewRound {
        key: name.into(),
        answer_key: format!("key of {name}").as_str().into(),
        content: Some(("{}".into(), "askset", set.into())),
        set: Arc::new(set.parse().unwrap()),
        interview: None,
        opened_at,
        ttl: 10,
        keep_for: 10,
        expects_receipt: false,
        asker: None,
        subject: None,
        entries: Value::Null,
        revision: 0,
        is_hosted: true,
        has_webhook: false,
        metadata: None,
        retry: None,
    }
}

async fn add(store: &Store, round: NewRound) -> SecretHash {
    assert_eq!(store.insert(&round, i64::MAX).await.unwrap(), Insertion::Added);
    round.key
}

async fn apply(store: &Store, key: SecretHash, event: RoundEvent, now: i64) -> bool {
    store.apply(key, event, &EventData::default(), now).await.unwrap()
}

fn answers(text: &str) -> EventData {
    let result = Some(json!({ "by": text }).to_string());
    EventData {
        answers: Some((text.to_owned(), "http")),
        answered_by: Some(text.to_owned()),
        result,
        ..EventData::default()
    }
}

async fn read(store: &Store, key: SecretHash, now: i64) -> (RoundRecord, Option<String>) {
    let (record, content) = store.round(key, now).await.unwrap().unwrap();
    (record, content.and_then(|content| content.answers))
}

async fn has_content(store: &Store, name: &str) -> bool {
    store.round(name.into(), 0).await.unwrap().is_some_and(|(_, content)| content.is_some())
}

async fn of_300_races_each_has_one_winner_and_one_webhook(one: Store, other: Store) {
    let race = async |number: usize| {
        let key = add(&one, NewRound { has_webhook: true, ..round(&number.to_string(), 0) }).await;
        let (first, second) = (answers("one"), answers("other"));
        let won = tokio::join!(
            one.apply(key, ANSWER, &first, 1),
            other.apply(key, ANSWER, &second, 1),
            apply(&other, key, WITHDRAW, 1)
        );
        let (record, stored) = read(&one, key, 1).await;
        assert_eq!(record.answered_by, stored);
        let expected =
            [stored.as_deref() == Some("one"), stored.as_deref() == Some("other"), stored.is_none()];
        assert_eq!([won.0.unwrap(), won.1.unwrap(), won.2], expected);
        (format!("msg_{}_0", key.id()), stored)
    };
    let winners: std::collections::HashMap<_, _> = join_all((0..300).map(race)).await.into_iter().collect();
    let (some, rest) = tokio::join!(one.claim_webhooks(1, 2, 1000), other.claim_webhooks(1, 2, 1000));
    let webhooks = Vec::from_iter(some.unwrap().into_iter().chain(rest.unwrap()));
    assert_eq!(webhooks.len(), 300);
    for webhook in webhooks {
        assert_eq!(webhook.data.parse::<Value>().unwrap()["by"].as_str(), winners[&webhook.id].as_deref());
    }
}

async fn only_open_rounds_count_against_the_limit_and_the_purge_has_two_steps(store: Store, _: Store) {
    let insert = async |name, now| store.insert(&round(name, now), 2).await.unwrap() == Insertion::Added;
    assert_eq!([insert("a", 0).await, insert("b", 0).await, insert("c", 0).await], [true, true, false]);
    apply(&store, "a".into(), ANSWER, 0).await;
    assert_eq!([insert("c", 5).await, insert("d", 9).await, insert("d", 10).await], [true, false, true]);

    store.purge(10).await.unwrap();
    assert_eq!(join_all(["a", "b", "c"].map(|name| has_content(&store, name))).await, [false, false, true]);
    assert_eq!(read(&store, "a".into(), 10).await.0.status, RoundStatus::Answered);
    assert!(store.round_for_answer_key("key of a".into()).await.unwrap() == Some("a".into()));
    store.purge(10 + WEEK_MS).await.unwrap();
    assert!(store.record("a".into(), 0).await.unwrap().is_none());
    assert!(store.round_for_answer_key("key of a".into()).await.unwrap().is_none());
}

async fn a_closed_round_keeps_its_entries_for_a_week(store: Store, _: Store) {
    let (key, entries) = (add(&store, round("a", 0)).await, json!({ "a": { "text": "half" } }));
    store.save_entries(key, "phone", &entries).await.unwrap();
    let kept_at = async |now| {
        store.purge(now).await.unwrap();
        (store.entries(key).await.unwrap(), has_content(&store, "a").await)
    };
    assert_eq!(
        [kept_at(9 + WEEK_MS).await, kept_at(10 + WEEK_MS).await],
        [(entries, true), (Value::Null, false)]
    );
}

async fn an_expiry_that_was_seen_stands_on_a_machine_whose_clock_is_behind(one: Store, other: Store) {
    let key = add(&one, NewRound { has_webhook: true, metadata: Some("[1]".into()), ..round("a", 0) }).await;
    assert_eq!(read(&one, key, 10).await.0.status, RoundStatus::Closed(Closure::Expired));
    assert!(!apply(&other, key, ANSWER, 9).await);
    let [webhook] = &other.claim_webhooks(10, 11, 5).await.unwrap()[..] else {
        panic!("expected one webhook")
    };
    assert_eq!((webhook.status.as_str(), webhook.happened_at), ("expired", 10));
    assert_eq!(webhook.data.parse::<Value>().unwrap(), json!({ "id": key.id(), "metadata": [1] }));
}

async fn entries_keep_their_files_and_any_id(one: Store, other: Store) {
    let key = add(&one, round("a", 0)).await;
    let long = String::from_iter((0..500).map(|number| SecretHash::from(&number.to_string()).id()));
    let mut entries =
        json!({ "a": { "files": ["scan"] }, "nul\0": { "text": "\0é😀" }, "12": {}, long: { "text": "b" } });
    let first = one.save_entries(key, "laptop", &entries).await.unwrap().unwrap();
    assert_eq!(other.entries(key).await.unwrap(), entries);

    let second = other
        .save_entries(key, "phone", &json!({ "a": { "files": true, "note": "n" }, "12": null }))
        .await
        .unwrap();
    assert_eq!(second, Some(first + 1));
    (entries["a"]["note"], entries["12"]) = ("n".into(), Value::Null);
    assert_eq!(one.entries(key).await.unwrap(), entries);
    assert_eq!(
        one.entries_after(key, first, "\0").await.unwrap(),
        json!({ "a": { "files": true, "note": "n" }, "12": null })
    );
    assert_eq!(one.entries_after(key, first, "phone").await.unwrap(), Value::Null);
    assert_eq!(
        one.revisions(&[key, "none".into()]).await.unwrap().into_values().collect::<Vec<_>>(),
        [first + 1]
    );
}

async fn a_draft_that_is_too_large_changes_nothing(store: Store, _: Store) {
    let key = add(&store, round("a", 0)).await;
    let large = |id: &str| json!({ id: { "text": "x".repeat(17 << 20) } });
    assert_eq!(store.save_entries(key, "w", &large("a")).await.unwrap(), Some(1));
    assert_eq!(store.save_entries(key, "w", &large("b")).await.unwrap(), None);
    assert_eq!(read(&store, key, 0).await.0.revision, 1);
    assert_eq!(store.entries(key).await.unwrap().as_object().unwrap().len(), 1);
}

async fn a_reopened_round_loses_its_answers_and_gets_its_entries_back(store: Store, _: Store) {
    let key = add(&store, NewRound { has_webhook: true, keep_for: 100, ..round("a", 0) }).await;
    store.save_entries(key, "phone", &json!({ "a": { "text": "old" } })).await.unwrap();
    let answer = async |text, now| {
        store.apply(key, RoundEvent::Answer { expects_receipt: true }, &answers(text), now).await.unwrap()
    };
    assert!(answer("first", 1).await);
    let seen = read(&store, key, 1).await.0;
    assert_eq!((seen.answered_at, seen.expires_at), (Some(1), 101));

    let again = EventData {
        entries: json!({ "b": { "text": "new" } }),
        receipt: Some("{}".into()),
        ..EventData::default()
    };
    assert!(store.apply(key, RoundEvent::Receipt(ReceiptStatus::Again), &again, 50).await.unwrap());
    let (record, stored, entries) =
        store.state(key, seen.revision, Some("phone"), 50).await.unwrap().unwrap();
    assert_eq!(
        (record.status, record.reopened, record.expires_at, record.answered_by, stored),
        (RoundStatus::Open, 1, 60, None, None)
    );
    assert_eq!(entries, json!({ "a": { "text": "old" }, "b": { "text": "new" } }));

    assert!(
        answer("second", 51).await && apply(&store, key, RoundEvent::Receipt(ReceiptStatus::Done), 52).await
    );
    let (record, stored) = read(&store, key, 52).await;
    assert_eq!(
        (record.answered_at, record.answered_by.as_deref(), stored.as_deref()),
        (Some(51), Some("second"), Some("second"))
    );
    assert_eq!((store.entries(key).await.unwrap(), store.count_webhooks().await.unwrap()), (Value::Null, 2));
}

async fn the_same_subject_gets_the_entries_of_a_closed_round(store: Store, _: Store) {
    let open =
        async |name, now| add(&store, NewRound { subject: Some("same".into()), ..round(name, now) }).await;
    let (first, entries) = (open("a", 0).await, json!({ "a": { "text": "half" } }));
    store.save_entries(first, "phone", &entries).await.unwrap();
    assert_eq!(store.entries(open("b", 1).await).await.unwrap(), Value::Null);
    let third = open("c", 10).await;
    assert_eq!(
        [store.entries(third).await.unwrap(), store.entries(first).await.unwrap()],
        [entries, Value::Null]
    );
    assert!(read(&store, third, 10).await.0.is_resumed);
}

async fn provisional_answers_give_way(store: Store, _: Store) {
    let key = add(&store, round("a", 0)).await;
    let save = async |text| store.save_provisional_answers(key, text, "elicitation", 1).await.unwrap();
    assert_eq!([save("first").await, save("second").await], [true, false]);
    assert_eq!(read(&store, key, 1).await.1.as_deref(), Some("first"));
    assert!(store.apply(key, ANSWER, &answers("final"), 2).await.unwrap());
    assert_eq!(read(&store, key, 2).await.1.as_deref(), Some("final"));
}

async fn a_retry_key_opens_one_round(one: Store, other: Store) {
    let [a, b] = ["a", "b"].map(|name| NewRound {
        retry: Some(Retry { key: "order".into(), salt: name.into() }),
        ..round(name, 0)
    });
    let (first, second) = tokio::join!(one.insert(&a, 10), other.insert(&b, 10));
    let (record, salt) = one.retried("order".into(), 0).await.unwrap().unwrap();
    assert!(record.key == (&salt).into());
    assert_eq!(
        [first, second].map(|outcome| outcome.unwrap() == Insertion::Added),
        [salt == "a", salt == "b"]
    );
    assert_eq!(one.count_open(0).await.unwrap(), 1);
}

async fn pages_have_each_hosted_round_once(store: Store, _: Store) {
    add(&store, NewRound { is_hosted: false, ..round("local", 0) }).await;
    let keys = join_all((0..250).map(|number| add(&store, round(&number.to_string(), number % 3)))).await;
    join_all(keys[..120].iter().map(|key| apply(&store, *key, ANSWER, 3))).await;
    for (statuses, count) in
        [(&[RoundStatus::Open, RoundStatus::Answered][..], 250), (&[RoundStatus::Answered], 120)]
    {
        let (mut seen, mut after) = (Vec::new(), Cursor::default());
        while let page @ [.., last] = &store.list_hosted(statuses, after, 4).await.unwrap()[..] {
            assert!(page.len() <= PAGE_SIZE + 1);
            seen.extend(page.iter().map(Cursor::after));
            after = Cursor::after(last).to_string().parse().unwrap();
        }
        assert!(seen.len() == count && seen.is_sorted_by(|one, next| one < next), "{}", seen.len());
    }
}

async fn the_inbox_lists_open_rounds_drafts_and_the_latest_answers(store: Store, _: Store) {
    let names = ["open", "begun", "untouched", "earlier", "later"];
    let [_, begun, untouched, earlier, later] =
        join_all(names.map(|name| add(&store, round(name, 0)))).await[..]
    else {
        panic!()
    };
    store.save_entries(begun, "phone", &json!({ "a": { "text": "half" } })).await.unwrap();
    for (key, event, now) in
        [(begun, WITHDRAW, 1), (untouched, WITHDRAW, 1), (earlier, ANSWER, 1), (later, ANSWER, 2)]
    {
        assert!(apply(&store, key, event, now).await);
    }
    let listed = store.list_for_inbox(3, 1).await.unwrap();
    assert_eq!(
        names.map(|name| listed.iter().any(|round| round.key == name.into())),
        [true, true, false, false, true]
    );
}

async fn a_claimed_webhook_comes_back_unless_it_is_settled(one: Store, other: Store) {
    apply(&one, add(&one, round("without", 0)).await, WITHDRAW, 1).await;
    apply(&one, add(&one, NewRound { has_webhook: true, ..round("with", 0) }).await, WITHDRAW, 1).await;
    let id = one.claim_webhooks(1, 30, 5).await.unwrap().remove(0).id;
    let attempts_at = async |now| {
        Vec::from_iter(
            other.claim_webhooks(now, now + 30, 5).await.unwrap().iter().map(|webhook| webhook.attempts),
        )
    };
    assert_eq!([attempts_at(29).await, attempts_at(30).await], [vec![], vec![2]]);
    other.settle_webhook(&id, Some(35)).await.unwrap();
    // It outlasts its round.
    one.purge(WEEK_MS + 20).await.unwrap();
    assert_eq!([attempts_at(34).await, attempts_at(35).await], [vec![], vec![3]]);
    other.settle_webhook(&id, None).await.unwrap();
    assert_eq!(one.count_webhooks().await.unwrap(), 0);

    apply(&one, add(&one, NewRound { has_webhook: true, ..round("unsent", 0) }).await, WITHDRAW, 1).await;
    one.purge(WEEK_MS + 1).await.unwrap();
    assert_eq!(one.count_webhooks().await.unwrap(), 0);
}

async fn calls_at_the_same_time_keep_to_the_limit(store: Store, _: Store) {
    let rounds = Vec::from_iter((0..120).map(|number| round(&number.to_string(), 0)));
    join_all(rounds.iter().map(|round| store.insert(round, 50))).await;
    assert_eq!(store.count_open(0).await.unwrap(), 50);
}

async fn a_shelf_keeps_an_item_for_its_lifetime(one: Store, other: Store) {
    let shelf = |store: &Store, name| store.shelf(name, std::time::Duration::from_secs(600));
    let get = async |name| shelf(&other, name).get::<String>("key".into()).await.unwrap();
    for name in ["taken", "left"] {
        shelf(&one, name).write("key".into(), &name).await.unwrap();
    }
    let (first, second) = (shelf(&one, "taken"), shelf(&other, "taken"));
    let removed = tokio::join!(first.remove("key".into()), second.remove("key".into()));
    assert_ne!(removed.0.unwrap(), removed.1.unwrap());
    assert_eq!([get("taken").await, get("left").await], [None, Some("left".to_owned())]);
    one.purge(now_ms() + 600_000).await.unwrap();
    assert_eq!(get("left").await, None);
}
