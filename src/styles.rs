//! The stylesheet of the Leptos component. The page takes the same files from the bundler.

macro_rules! stylesheet {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!("../www/styles/", $name, ".css"))),+)
    };
}

pub(crate) const STYLESHEET: &str = stylesheet!(
    "ask",
    "base",
    "button",
    "choice",
    "code-diff",
    "code-lines",
    "color",
    "field",
    "markdown",
    "notice",
    "panel",
    "rank",
    "rating",
    "slider",
    "steps",
    "summary",
    "syntax",
    "themes"
);

#[cfg(test)]
mod tests {
    #[test]
    fn is_every_file_of_the_folder_in_order() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/www/styles")).unwrap();
        let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        let all: String = paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
        assert!(super::STYLESHEET == all, "the list in src/styles.rs differs from www/styles");
    }
}
