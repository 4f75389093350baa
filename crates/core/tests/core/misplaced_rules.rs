//! Rules and secrets that stand in the wrong place, and fields that askpanel does not know.

use crate::*;

#[test]
fn a_rule_in_the_wrong_place_is_kept_with_a_warning() {
    for (set, right, wrong, path) in [
        (beside_prompt("number", json!({}), "max", json!(8)), json!(8), json!(9), "/asks/0/max"),
        (single("number", json!({ "maximum": 8 })), json!(8), json!(9), "/asks/0/spec/maximum"),
        (
            beside_prompt("text", json!({}), "maxLength", json!(2)),
            json!("ab"),
            json!("abc"),
            "/asks/0/maxLength",
        ),
        (
            beside_prompt("text", json!({}), "pattern", json!("^a")),
            json!("ab"),
            json!("b"),
            "/asks/0/pattern",
        ),
    ] {
        assert_eq!((takes(&set, right), takes(&set, wrong)), (true, false), "{set}");
        assert!(
            matches!(&warnings(&set)[..], [only] if only.starts_with(&format!("{path}: taken as"))),
            "{set}"
        );
        assert_eq!(checked(set.clone()).as_value(), &set);
    }
    let twice = beside_prompt("number", json!({ "max": 9 }), "max", json!(8));
    assert_eq!(warnings(&twice), [r#"/asks/0/max: ignored, as "spec" has "max""#]);
}
