use askpanel_core::review::Anchor;

use crate::*;

fn at(hunk: usize, side: usize, lines: [usize; 2]) -> Anchor {
    Anchor { hunk, side, lines, ..Anchor::default() }
}

#[test]
fn a_comment_on_a_document_follows_its_lines_through_an_edit() {
    let request =
        Request::from_bytes("\u{feff}# Plan\r\n\r\nDrop it.\r\n".as_bytes(), Dialect::from_word("document"))
            .unwrap();
    let edits = [
        Edit::Comment(Anchor { quote: "Drop".into(), ..at(0, 0, [3, 3]) }, "No".into()),
        Edit::Rewrite(0, Some("# Plan\n\nFirst, copy it.\n\nDrop it.\n".into())),
        Edit::Approve(false),
    ];
    let reply = reply_after(&request, edits.map(|edit| (0, edit)).into());
    assert_eq!(reply["comments"], json!([{ "quote": "Drop", "lines": [5, 5], "text": "No" }]));
    assert_eq!(reply["approved"], false);
}
