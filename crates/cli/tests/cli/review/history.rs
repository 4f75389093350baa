//! A whole history is reviewed with seeded decisions, edits and comments, and git judges what is staged.
//!
//! `REVIEW_HISTORY` names a repository whose commits to use, in place of made-up ones.

use serde_json::{Map, Value, json};

use super::{commit_all, start_review};
use crate::support::requests::{answered, with};
use crate::support::{Dice, Machine, array, captures, string};

/// Lines that could be taken for a part of a patch.
const ODD_LINES: [&str; 9] = [
    "@@ -1 +1 @@",
    "--- a/x",
    "+++ b/x",
    "\\ No newline at end of file",
    "",
    "-",
    " ",
    "é\t😀",
    "diff --git a/x b/x",
];

fn random_lines(dice: &mut Dice, count: usize) -> Vec<String> {
    let mut line = || match dice.below(4) {
        0 => dice.pick(&ODD_LINES).to_owned(),
        _ => format!("line {}", dice.below(1000)),
    };
    (0..count).map(|_| line()).collect()
}

fn make_up_history(machine: &Machine, dice: &mut Dice) {
    machine.git("init --quiet");
    let mut files = ["\n", "\r\n", "\n"].map(|ending| (ending, random_lines(dice, 60)));
    for _ in 0..32 {
        for (at, (ending, lines)) in files.iter_mut().enumerate() {
            for _ in 0..4 {
                let start = dice.below(lines.len() + 1);
                let (end, count) = (lines.len().min(start + dice.below(3)), dice.below(4));
                lines.splice(start..end, random_lines(dice, count));
            }
            let last_ending = if dice.below(3) > 0 { *ending } else { "" };
            machine.write(format!("f {at}.txt"), lines.join(ending) + last_ending);
        }
        commit_all(machine);
    }
}

fn lines_of(text: &str) -> Vec<String> {
    text.split_inclusive('\n').map(String::from).collect()
}

/// Whether a file has nothing but lines that change. Whole files come and go in the tests of the dialect.
fn is_plain(file: &Value) -> bool {
    let is_plain_text =
        |text: &Value| text.as_str().is_some_and(|text| !text.is_empty() && !text.contains('‹'));
    let is_plain_hunk = |hunk: &Value| {
        hunk["header"].as_str().is_some_and(|header| header.starts_with("@@"))
            && is_plain_text(&hunk["before"])
            && is_plain_text(&hunk["after"])
    };
    file["note"].is_null() && array(&file["hunks"]).iter().all(is_plain_hunk)
}

/// A line that was commented on.
struct Quote {
    path: String,
    /// The lines of the file before and after the commit.
    sides: [Vec<String>; 2],
    text: String,
}

/// What the person does with one commit.
#[derive(Default)]
struct Decisions {
    accepted: Vec<Value>,
    rejected: Vec<Value>,
    edits: Map<String, Value>,
    /// The text of each is its place in `quotes`.
    line_notes: Vec<Value>,
    quotes: Vec<Quote>,
}

impl Decisions {
    /// Comments on each hunk and decides it. Returns what the file should then be.
    fn decide(&mut self, file: &Value, sides: [Vec<String>; 2], dice: &mut Dice) -> String {
        let mut expected = sides[0].clone();
        for hunk in array(&file["hunks"]).iter().rev() {
            let start = |sign| captures(string(&hunk["header"]), sign)[0].parse::<usize>().unwrap();
            let starts = [r"-(\d+)", r"\+(\d+)"].map(start);
            let texts = ["before", "after"].map(|side| lines_of(string(&hunk[side])));

            let side = dice.below(2);
            let at = dice.below(texts[side].len());
            self.line_notes.push(json!({
                "hunk": hunk["id"],
                "side": if side == 0 { "old" } else { "new" },
                "lines": [starts[side] + at, starts[side] + at],
                "text": self.quotes.len().to_string(),
            }));
            let path = string(&file["path"]).to_owned();
            self.quotes.push(Quote { path, sides: sides.clone(), text: texts[side][at].clone() });

            if dice.below(3) == 0 {
                self.rejected.push(hunk["id"].clone());
                continue;
            }
            self.accepted.push(hunk["id"].clone());
            let [before, mut after] = texts;
            if dice.below(2) > 0 {
                let from = dice.below(after.len());
                let (to, count) = (from + dice.below(after.len() - from), dice.below(3));
                after.splice(from..to, (0..count).map(|_| format!("{}\n", dice.pick(&ODD_LINES))));
                self.edits.insert(string(&hunk["id"]).to_owned(), after.concat().into());
            }
            expected.splice(starts[0] - 1..starts[0] - 1 + before.len(), after);
        }
        expected.concat()
    }

    fn answers(&self) -> Value {
        let answer =
            answered("patch", "code_diff", json!({ "accepted": self.accepted, "rejected": self.rejected }));
        json!([with(answer, json!({ "meta": { "edits": self.edits, "lineNotes": self.line_notes } }))])
    }

    /// Each comment must come back once, with the file and the line that it was made on.
    fn assert_comments(&self, comments: &[Value]) {
        assert_eq!(comments.len(), self.quotes.len());
        for (at, quote) in self.quotes.iter().enumerate() {
            let comment = comments.iter().find(|comment| string(&comment["text"]).parse() == Ok(at)).unwrap();
            let lines = &quote.sides[usize::from(comment["side"] == "new")];
            let line = &lines[comment["lines"][0].as_u64().unwrap() as usize - 1];
            assert_eq!((string(&comment["path"]), line), (&*quote.path, &quote.text));
        }
    }
}

/// Reviews and stages one commit, and returns how many of its hunks were edited.
fn review_commit(machine: &Machine, commit: &str, dice: &mut Dice) -> usize {
    let git = |line: &str| machine.program("git").args(line);
    let patch = git(&format!("diff --binary --find-renames {commit}~ {commit}")).run().stdout_bytes;
    let set = machine.askpanel("convert -").stdin(patch).run().assert_code(0).json();

    let mut decisions = Decisions::default();
    machine.git(&format!("read-tree {commit}~"));
    for file in array(&set["asks"][0]["spec"]["files"]) {
        if !is_plain(file) {
            decisions.rejected.extend(array(&file["hunks"]).iter().map(|hunk| hunk["id"].clone()));
            continue;
        }
        let path = string(&file["path"]);
        let side = |suffix| git("cat-file blob").arg(format!("{commit}{suffix}:{path}")).run().assert_code(0);
        let expected = decisions.decide(file, ["~", ""].map(|suffix| lines_of(&side(suffix).stdout)), dice);
        let blob = git("hash-object -w --stdin").stdin(expected).run().stdout;
        let mode = &git("ls-files --stage").arg(path).run().stdout[..6];
        git(&format!("update-index --cacheinfo {mode} {blob}")).arg(path).run().assert_code(0);
    }
    let expected_tree = machine.git("write-tree");

    machine.git(&format!("read-tree {commit}~"));
    let review = start_review(machine, &format!("{commit} --stage --json"));
    review.page().submit(decisions.answers());
    let finished = review.wait().assert_code(0);
    assert_eq!(machine.git("write-tree"), expected_tree, "{commit} {}", finished.stderr);
    decisions.assert_comments(array(&finished.json()["comments"]));
    decisions.edits.len()
}

mod slow {
    use super::*;

    #[test]
    fn git_takes_every_reply_and_gives_the_expected_files() {
        let (machine, mut dice) = (Machine::new(), Dice(15));
        if let Some(source) = std::env::var_os("REVIEW_HISTORY") {
            machine
                .program("git")
                .args("clone --quiet --no-checkout")
                .arg(source)
                .arg(".")
                .run()
                .assert_code(0);
        } else {
            make_up_history(&machine, &mut dice);
        }
        let commits = machine.git("rev-list --min-parents=1 --max-count=40 HEAD");
        let edits: usize = commits.lines().map(|commit| review_commit(&machine, commit, &mut dice)).sum();
        assert!(commits.lines().count() >= 30);
        assert!(edits > 30, "{edits} edits");
    }
}
