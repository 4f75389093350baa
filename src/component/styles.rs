//! The stylesheet. Each part stands beside the component that it styles.

macro_rules! stylesheet {
    ($($path:literal,)+) => {
        concat!($(include_str!(concat!("../", $path))),+)
    };
}

/// A later part wins a tie. The engines' build reads this list too, and gives a feature's parts to the full one.
pub(super) const STYLESHEET: &str = stylesheet![
    "panel/ask/ask.css",
    "ui/base.css",
    "ui/button.css",
    "widgets/choice/choice.css",
    "widgets/code_diff/code_diff.css", // feature: review
    "widgets/code_diff/lines.css",     // feature: review
    "widgets/color/color.css",
    "widgets/confirm/confirm.css",
    "ui/text_box.css",
    "widgets/date/date.css",
    "ui/markdown.css", // feature: extensions
    "ui/notice.css",
    "panel/panel.css",
    "panel/asker.css", // feature: extensions
    "widgets/rank/rank.css",
    "widgets/rating/rating.css",
    "widgets/select/select.css",
    "widgets/select/picture.css", // feature: extensions
    "widgets/matrix/matrix.css",  // feature: extensions
    "widgets/slider/slider.css",
    "panel/steps/steps.css", // feature: steps
    "panel/summary.css",
    "panel/quick/quick.css",             // feature: chat
    "panel/receipt.css",                 // feature: chat
    "widgets/attachment/attachment.css", // feature: extensions
    "ui/changes.css",                    // feature: extensions
    "ui/menu.css",                       // feature: review
    "widgets/comments/comments.css",     // feature: review
    "widgets/document/document.css",     // feature: extensions
    "ui/syntax.css",                     // feature: review, extensions
    "ui/themes.css",
];

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    fn assert_all_listed(folder: &Path) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                assert_all_listed(&path);
            } else if path.extension().is_some_and(|extension| extension == "css") {
                assert!(
                    super::STYLESHEET.contains(&fs::read_to_string(&path).unwrap()),
                    "{path:?} is not listed"
                );
            }
        }
    }

    #[test]
    fn has_every_part() {
        assert_all_listed(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    }
}
