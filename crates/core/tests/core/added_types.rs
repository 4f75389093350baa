//! Matrices, attachments, pictures and proposed text.

use askpanel_core::form::Outcome;
use askpanel_core::limits::{MAX_ATTACHED_BYTES, MAX_ATTACHMENTS, MAX_COLUMNS, MAX_ROWS, MAX_TEXT_BYTES};
use askpanel_core::strings::Text;
use askpanel_core::tiers::{AllowedTiers, ClientSupport, Interview, relay_text, route};
use askpanel_core::values::Attachment;
use askpanel_core::{draft, validate_answers, validate_ask_set};
use askpanel_diff::{with_line_ends_of, with_line_feeds};
use askpanel_markdown::Document;

use crate::*;

fn answered(kind: &str, value: Value) -> Value {
    json!([{ "id": "a", "type": format!("ask_{kind}"), "status": "answered", "value": value }])
}

fn matrix(multiple: bool) -> Value {
    single("matrix", json!({ "rows": choices("r s t"), "options": choices("x y"), "multiple": multiple }))
}

fn route_of(set: Value) -> Tier {
    route(&checked(set), ClientSupport { apps: false, elicitation: true }, &AllowedTiers::default()).tier
}

#[test]
fn our_own_types_are_valid_with_a_warning() {
    for set in [matrix(false), single("attachment", json!({}))] {
        let report = validate_ask_set(&set);
        assert_eq!((paths(&report.errors), paths(&report.warnings)), (vec![], vec!["/asks/0/type"]));
    }
}

#[test]
fn a_matrix_needs_every_row_and_filling_leaves_answered_ones_alone() {
    let mut form = form_of(matrix(false));
    form.edit("a", Edit::PickIn(1, Some(0)));
    form.edit("a", Edit::PickIn(0, None));
    assert_eq!(form.entry_at(0).outcome, Outcome::Invalid(Text::RowsOpen.with("count", 2)));
    form.edit("a", Edit::PickInRest(Some(1)));
    assert_eq!(form.entry_at(0).value(), Some(&json!({ "r": "y", "s": "x", "t": "y" })));

    let mut form = form_of(matrix(true));
    for edit in [Edit::PickIn(0, Some(1)), Edit::PickIn(0, Some(0)), Edit::PickInRest(None)] {
        form.edit("a", edit);
    }
    assert_eq!(form.entry_at(0).value(), Some(&json!({ "r": ["x", "y"], "s": [], "t": [] })));

    let report = validate_answers(form.set(), &answered("matrix", json!({ "r": "x", "s": ["z"], "u": [] })));
    assert_eq!(paths(&report.errors), ["/0/value/r", "/0/value/s/0", "/0/value/u", "/0/value"]);
}

#[test]
fn the_guesses_of_rows_fill_only_open_ones_and_can_be_taken_back() {
    let rows = json!([{ "id": "r", "label": "R", "agentGuess": "x" }, { "id": "s", "label": "S", "agentGuess": "x" }, { "id": "t", "label": "T", "agentGuess": "?" }]);
    let mut form = form_of(single("matrix", json!({ "rows": rows, "options": choices("x y") })));
    assert!(paths(form.set().warnings()).contains(&"/asks/0/spec/rows/2/agentGuess"));
    form.edit("a", Edit::PickIn(0, Some(1)));
    let (guess, before) = (form.suggestion("a").unwrap().clone(), form.entry_at(0).input.clone());
    let after = before.filled_from(&guess);
    assert_eq!(
        (form.gaps_for(0, &guess), &after),
        (1, &Input::Cells(vec![Some(vec![1]), Some(vec![0]), None]))
    );
    let later = Input::Cells(vec![Some(vec![1]), Some(vec![0]), Some(vec![1])]);
    assert_eq!(later.reverted(&before, &after), Input::Cells(vec![Some(vec![1]), None, Some(vec![1])]));
}

#[test]
fn a_small_matrix_is_a_native_form_with_a_field_for_each_row() {
    let ticks = json!({ "row1option1": true, "row1option2": false, "row2option1": false, "row2option2": false, "row3option1": true, "row3option2": true });
    for (multiple, is_new, content, value) in [
        (
            false,
            true,
            json!({ "row1": "x", "row2": "y", "row3": "x" }),
            json!({ "r": "x", "s": "y", "t": "x" }),
        ),
        (
            true,
            true,
            json!({ "row1": [], "row2": ["y"], "row3": ["x"] }),
            json!({ "r": [], "s": ["y"], "t": ["x"] }),
        ),
        (true, false, ticks, json!({ "r": ["x"], "s": [], "t": ["x", "y"] })),
    ] {
        let (set, mut interview) = (checked(matrix(multiple)), Interview::default());
        let fields = &interview.next_form(&set, 2, is_new).unwrap()["requestedSchema"]["properties"];
        assert!(fields.as_object().unwrap().keys().eq(content.as_object().unwrap().keys()));
        interview.take_reply(&set, &json!({ "action": "accept", "content": content }), 5_000);
        assert_eq!(interview.answers[0]["value"], value);
    }
}

const PICTURE: &str = "data:image/png;base64,AAAA";

#[test]
fn what_needs_a_panel_is_routed_to_one_and_text_says_what_it_cannot_show() {
    let pictured = single("select", json!({ "options": [{ "id": "x", "label": "X", "image": PICTURE }] }));
    let in_help =
        set_of([with(ask("a", "confirm", json!({})), "help", format!("![The logo]({PICTURE})").into())]);
    assert_eq!(route_of(matrix(false)), Tier::Elicitation);
    for (set, words) in [
        (pictured, "pictures that cannot be shown"),
        (in_help, "[A picture that cannot be shown here: The logo]"),
        (single("attachment", json!({})), "a file cannot be handed over in words"),
        (
            single("text", json!({ "maxLen": 20, "initial": "Hello" })),
            "Proposed, to keep or to change:\n   Hello",
        ),
        (
            single("matrix", json!({ "rows": choices("a b c d e"), "options": choices("x") })),
            "Rows:\n   - A [\"a\"]",
        ),
    ] {
        let text = relay_text(&checked(set.clone()));
        assert!(text.contains(words) && !text.contains("base64"), "{text}");
        assert_eq!(route_of(set), Tier::Url);
    }
}

#[test]
fn an_image_is_a_data_url_of_a_known_format_or_is_ignored() {
    for image in
        ["logo.png", "file:///logo.png", "https://example.com/a.png", "data:text/html,x", "data:image/png"]
    {
        let set =
            checked(single("select", json!({ "options": [{ "id": "x", "label": "X", "image": image }] })));
        assert_eq!(paths(set.warnings()), ["/asks/0/spec/options/0/image"]);
    }
    let large = format!("See ![it]({PICTURE}{}) *now*", "A".repeat(100_000));
    let document = Document::prose(&large).unwrap();
    assert_eq!(document.plain_text(), "See it now");
    assert!(document.weight() < 1000 && document.image_addresses()[0].len() > 100_000);
}

fn attach(form: &mut Form, id: &str, name: &str, mime_type: &str, size: usize) -> Result<(), Text> {
    let edit = form
        .attaching(id, Attachment::new(name, mime_type, &vec![0xff; size]))
        .map_err(|fault| fault.text)?;
    form.edit(id, edit);
    Ok(())
}

#[test]
fn a_file_is_held_to_its_ask_and_survives_a_draft() {
    let set = single("attachment", json!({ "accept": "image/*, .LOG", "max": 2, "maxBytes": 4 }));
    let mut form = form_of(set.clone());
    assert_eq!(attach(&mut form, "a", "a.pdf", "application/pdf", 1), Err(Text::FileWrongType));
    assert_eq!(attach(&mut form, "a", "a.png", "image/png", 5), Err(Text::FileTooLarge));
    assert_eq!(attach(&mut form, "a", "a.png", "image/png", 4), Ok(()));
    assert_eq!(attach(&mut form, "a", "Run.Log", "", 0), Ok(()));
    assert_eq!(attach(&mut form, "a", "c.png", "image/png", 1), Err(Text::FilesTooMany));
    let files = json!([{ "name": "a.png", "mimeType": "image/png", "data": "/////w==" }, { "name": "Run.Log", "mimeType": "text/plain", "data": "" }]);

    form.edit("a", Edit::Note("Both".into()));
    let (whole, mut reloaded, mut lean) =
        (draft::write(&form, 0.0).unwrap(), form_of(set.clone()), form_of(set));
    draft::restore(&mut reloaded, &whole);
    assert_eq!(reloaded.entry_at(0).value(), Some(&files));
    draft::restore(&mut lean, &draft::without_files(&whole).unwrap());
    assert_eq!((lean.entry_at(0).value(), lean.entry_at(0).note.as_str()), (None, "Both"));

    for wrong in [
        json!([]),
        json!([{ "name": "a.png", "mimeType": "image/png", "data": "a!" }]),
        json!([{ "name": "a.png", "mimeType": "image/png", "size": 1 }]),
    ] {
        assert!(!validate_answers(form.set(), &answered("attachment", wrong)).is_ok());
    }
}

#[test]
fn limits_hold_just_under_and_refuse_just_over() {
    let holds = |limit: usize, named: &str, check: &dyn Fn(usize) -> Report| {
        assert_eq!(check(limit).errors, []);
        assert!(check(limit + 1).to_string().contains(&format!("limit of {named}")), "{named}");
    };
    let many = |count: usize| choices(&(0..count).map(|id| id.to_string()).collect::<Vec<_>>().join(" "));
    holds(MAX_ROWS, "1000", &|count| {
        validate_ask_set(&single("matrix", json!({ "rows": many(count), "options": many(1) })))
    });
    holds(MAX_COLUMNS, "20", &|count| {
        validate_ask_set(&single("matrix", json!({ "rows": many(1), "options": many(count) })))
    });
    holds(MAX_ATTACHMENTS, "20", &|max| validate_ask_set(&single("attachment", json!({ "max": max }))));
    holds(MAX_ATTACHED_BYTES, "10 MiB", &|bytes| {
        validate_ask_set(&single("attachment", json!({ "maxBytes": bytes })))
    });
    holds(MAX_TEXT_BYTES, "1 MiB", &|bytes| {
        validate_ask_set(&single("text", json!({ "initial": "x".repeat(bytes) })))
    });

    // Each ask is within its own bounds, and only the two together are not.
    let spec = json!({ "max": 20, "maxBytes": MAX_ATTACHED_BYTES });
    let set = set_of([ask("a", "attachment", spec.clone()), ask("b", "attachment", spec)]);
    let submitted = |sizes: Vec<usize>| {
        let files = |sizes: &[usize]| {
            sizes.iter().map(|size| Attachment::new("f", "", &vec![0; *size]).to_value()).collect()
        };
        let second = with(answered("attachment", files(&sizes))[0].take(), "id", "b".into());
        validate_answers(&checked(set.clone()), &json!([answered("attachment", files(&[1]))[0], second]))
    };
    holds(MAX_ATTACHMENTS, "20", &|count| submitted(vec![1; count - 1]));
    holds(MAX_ATTACHED_BYTES, "10 MiB", &|bytes| submitted(vec![bytes - 1]));
    let mut form = form_of(set.clone());
    assert_eq!(attach(&mut form, "a", "1", "", MAX_ATTACHED_BYTES - 1), Ok(()));
    assert_eq!(attach(&mut form, "b", "2", "", 2), Err(Text::FilesOverLimit));
    assert_eq!(attach(&mut form, "b", "2", "", 1), Ok(()));
}

#[test]
fn a_proposal_is_no_answer_and_stays_erased_after_a_reload() {
    let set = single("text", json!({ "initial": "{}", "format": "json" }));
    let mut form = form_of(set.clone());
    assert_eq!((form.entry_at(0).shown(&form.set().asks()[0]).text(), form.blocked().open.len()), ("{}", 1));
    form.edit("a", typed("{\n  \"a\": 1,\n}"));
    assert_eq!(
        form.entry_at(0).outcome,
        Outcome::Invalid(Text::JsonInvalid.with("line", 3).with("column", 1))
    );
    form.edit("a", typed(""));
    let mut reloaded = form_of(set);
    draft::restore(&mut reloaded, &draft::write(&form, 0.0).unwrap());
    assert_eq!(reloaded.entry_at(0).shown(&form.set().asks()[0]).text(), "");
}

#[test]
fn an_edit_keeps_the_line_ends_that_a_browser_drops() {
    for (original, edited, expected) in [
        ("a\r\nb\r\n", "a\nnew\nb\n", "a\r\nnew\r\nb\r\n"),
        ("a\nb\r\nc\rd", "A\nb\nc\nd", "A\nb\r\nc\rd"),
        ("a\r\nb", "a\nb\nc", "a\r\nb\r\nc"),
    ] {
        assert_eq!(with_line_ends_of(original, edited), expected);
        assert_eq!(with_line_ends_of(original, &with_line_feeds(original)), original);
    }
}
