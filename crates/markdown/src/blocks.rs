//! The pieces of a document that can be commented on, each of which is rendered by itself.

use std::ops::Range;

use askpanel_diff::{Change, align};

/// A longer block goes on in another, so that none is slow to lay out.
const MOST_LINES: usize = 120;
const MOST_QUOTED: usize = 300;

/// A heading, a paragraph, an item of a list, a table or a piece of code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Block {
    /// Its bytes in the document.
    pub range: Range<usize>,
    /// The first and the last, counted from 1.
    pub lines: [usize; 2],
    /// Of a heading, from 1 to 6.
    pub level: Option<usize>,
    /// Whether it is an item of a list.
    pub is_item: bool,
    /// What it needs before it to be rendered alone: the start of the fence, table or item that it is in, or its number.
    lead: String,
}

impl Block {
    /// As it is written.
    pub fn source<'a>(&self, document: &'a str) -> &'a str {
        document[self.range.clone()].trim_end()
    }

    /// What to render for it.
    pub fn markdown(&self, document: &str) -> String {
        let source = self.source(document);
        let is_renumbered = self.lead.ends_with(|c: char| c.is_ascii_digit());
        self.lead.clone()
            + if is_renumbered { source.trim_start_matches(|c: char| c.is_ascii_digit()) } else { source }
    }

    /// What a comment on all of it quotes. Of a long block, that is the start.
    pub fn quote(&self, document: &str) -> String {
        self.source(document).chars().take(MOST_QUOTED).collect()
    }

    /// Its first line, without the marks of a heading.
    pub fn title<'a>(&self, document: &'a str) -> &'a str {
        let line = self.source(document).lines().next().unwrap_or_default().trim();
        if self.level.is_some() { line.trim_start_matches('#').trim_start() } else { line }
    }
}

fn heading_level(line: &str) -> Option<usize> {
    let rest = line.trim_start_matches('#');
    Some(line.len() - rest.len()).filter(|level| (1..=6).contains(level) && rest.starts_with([' ', '\t']))
}

/// Whether a line starts an item at the margin, with its number if it has one.
fn item(line: &str) -> Option<Option<usize>> {
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    match (line[..line.len() - rest.len()].parse().ok(), rest.as_bytes()) {
        (Some(number @ ..1_000_000), [b'.' | b')', b' ', ..]) => Some(Some(number)),
        (None, [b'-' | b'+' | b'*', b' ', ..]) if rest.len() == line.len() => Some(None),
        _ => None,
    }
}

/// The run of backticks or tildes with which a line opens a fence.
fn fence(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let (run, info) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (run.len() >= 3 && !info.contains('`')).then_some(run)
}

/// The YAML between two rules with which many a file starts. It is shown as code.
fn front_matter(document: &str) -> Option<Block> {
    let lines: Vec<&str> = document.split_inclusive('\n').take(MOST_LINES).collect();
    let is_yaml = lines.first()?.trim_end() == "---" && lines.get(1)?.contains(':');
    let count = 2 + lines[1..].iter().position(|line| line.trim_end() == "---").filter(|_| is_yaml)?;
    Some(Block {
        range: 0..lines[..count].concat().len(),
        lines: [1, count],
        lead: "```yaml\n".to_owned(),
        ..Block::default()
    })
}

/// Every line that is not blank is in exactly one.
pub fn blocks(document: &str) -> Vec<Block> {
    let mut blocks = Vec::from_iter(front_matter(document));
    let (mut end, skipped) = blocks.first().map_or((0, 0), |block| (block.range.end, block.lines[1]));
    let (mut open_fence, mut has_ended, mut next_number) = (None::<&str>, true, None);
    for (number, line) in (1..).zip(document.split_inclusive('\n')).skip(skipped) {
        let (start, text) = (end, line.trim());
        end += line.len();
        if text.is_empty() {
            has_ended |= open_fence.is_none();
            continue;
        }
        let new = Block { range: start..end, lines: [number, number], ..Block::default() };
        let is_in_item = line.starts_with([' ', '\t']) && blocks.last().is_some_and(|last| last.is_item);
        let is_full = blocks.last().is_none_or(|last| number - last.lines[0] >= MOST_LINES);
        let is_underline = ['=', '-'].map(|mark| text.trim_matches(mark).is_empty());
        let new = match (open_fence, heading_level(line), item(line)) {
            (Some(opening), ..) => is_full.then(|| Block { lead: format!("{opening}\n"), ..new }),
            _ if is_in_item => is_full.then(|| Block { is_item: true, lead: "-\n".to_owned(), ..new }),
            _ if is_full && !has_ended && text.starts_with('|') => {
                let head = |table: &Block| table.markdown(document).split_inclusive('\n').take(2).collect();
                Some(Block { lead: blocks.last().map(head).unwrap_or_default(), ..new })
            }
            (_, level @ Some(_), _) => Some(Block { level, ..new }),
            (_, _, Some(own_number)) => {
                // A list may number every item 1.
                next_number = own_number.map(|own| {
                    next_number.filter(|_| blocks.last().is_some_and(|last| last.is_item)).unwrap_or(own)
                });
                let lead = next_number.map(|number: usize| number.to_string()).unwrap_or_default();
                next_number = next_number.map(|number| number + 1);
                Some(Block { is_item: true, lead, ..new })
            }
            _ => (has_ended || is_full || fence(text).is_some()).then_some(new),
        };
        match (new, blocks.last_mut()) {
            (None, Some(last)) => {
                if open_fence.is_none() && !last.is_item && last.lines == [number - 1; 2] {
                    last.level = is_underline.iter().position(|is| *is).map(|at| at + 1);
                }
                (last.range.end, last.lines[1]) = (end, number);
            }
            (new, _) => blocks.extend(new),
        }
        let closes =
            open_fence.and_then(fence).is_some_and(|run| text.starts_with(run) && fence(text) == Some(text));
        open_fence = if closes { None } else { open_fence.or(fence(text).map(|_| text)) };
        has_ended = closes || blocks.last().is_some_and(|last| last.level.is_some());
    }
    blocks
}

/// For each block that is not in the previous version, what stood in its place. That includes what was taken out before it.
pub fn earlier_versions(previous: &str, document: &str, blocks: &[Block]) -> Vec<Option<String>> {
    let old_blocks = self::blocks(previous);
    let sources =
        |text, blocks: &[Block]| blocks.iter().map(|block| (block.source(text), false)).collect::<Vec<_>>();
    let sides = [sources(previous, &old_blocks), sources(document, blocks)];
    let mut earlier: Vec<Option<String>> = vec![None; blocks.len()];
    let steps = align(&sides);
    for run in steps.chunk_by(|one, next| one.0 != Change::Kept && next.0 != Change::Kept) {
        let removed: Vec<&str> =
            run.iter().filter(|step| step.0 == Change::Removed).map(|step| sides[0][step.1[0]].0).collect();
        let (first, added) = (run[0].1[1], run.iter().filter(|step| step.0 == Change::Added).count());
        for offset in 0..added {
            let until = if offset + 1 == added { removed.len() } else { removed.len().min(offset + 1) };
            earlier[first + offset] = Some(removed.get(offset..until).unwrap_or_default().join("\n\n"));
        }
        if let Some(last) = blocks.len().checked_sub(1).filter(|_| added == 0 && !removed.is_empty()) {
            let (gone, beside) = (removed.join("\n\n"), first.min(last));
            let own = earlier[beside].take().unwrap_or_else(|| sides[1][beside].0.to_owned());
            earlier[beside] =
                Some(if first > last { format!("{own}\n\n{gone}") } else { format!("{gone}\n\n{own}") });
        }
    }
    earlier
}
