use askpanel_core::form::{Edit, Entry, Input};
use askpanel_core::kinds::{RankItem, RankSpec};
use inquire::error::InquireResult;

use super::menu;
use super::prompt::Prompt;

pub fn prompt<'a>(spec: &'a RankSpec, earlier: &Entry) -> Box<dyn Prompt + 'a> {
    let unplaced = match earlier.input.picks() {
        [] => (0..spec.items.len()).collect(),
        order => order.to_vec(),
    };
    Box::new(Ranking { items: &spec.items, placed: Vec::new(), unplaced })
}

struct Ranking<'a> {
    items: &'a [RankItem],
    placed: Vec<usize>,
    unplaced: Vec<usize>,
}

impl Prompt for Ranking<'_> {
    fn ask(&mut self) -> InquireResult<Vec<Edit>> {
        while self.unplaced.len() > 1 {
            let items = self.unplaced.iter().map(|&at| &self.items[at]);
            let rows = items.map(|item| menu::row(&item.label, item.description.as_deref())).collect();
            let chosen = menu::choose(&format!("Place {}", self.placed.len() + 1), rows, 0)?;
            self.placed.push(self.unplaced.remove(chosen));
        }
        Ok(vec![Edit::Set(Input::Picks([self.placed.as_slice(), &self.unplaced].concat()))])
    }
}
