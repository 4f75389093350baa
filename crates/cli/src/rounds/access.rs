//! Who may do what with a round.

use super::key::{Holder, Key, Pass, answer_key_from};
use super::listing::Listing;
use super::round::Round;
use super::service::Rounds;
use super::store::Head;
use crate::refusal::Refusal;

fn admit(pass: Pass, is_approval: bool) -> Result<(), Refusal> {
    if is_approval && pass.holder == Holder::Asker { Err(Refusal::only_the_person()) } else { Ok(()) }
}

impl Rounds {
    /// What is no answer key is taken for a token.
    pub async fn pass_for(&self, secret: &str) -> Result<Pass, Refusal> {
        let hash = Key::from(secret);
        Ok(match self.store.run(move |store| store.round_of(hash)).await? {
            Some(key) => Pass { key, holder: Holder::Person },
            None => Pass { key: hash, holder: Holder::Asker },
        })
    }

    /// The round, for somebody who is to see it. It may be closed, with entries to show.
    pub async fn get_to_show(&self, pass: Pass) -> Result<Round, Refusal> {
        let round = self.get_even_if_closed(pass.key).await?;
        admit(pass, round.is_approval).map(|()| round)
    }

    pub async fn get_to_answer(&self, pass: Pass) -> Result<Round, Refusal> {
        self.get_to_show(pass).await?.unless_closed()
    }

    /// The same check, without reading the request.
    pub(super) async fn head_to_answer(&self, pass: Pass) -> Result<Head, Refusal> {
        let head = self.head(pass.key).await?;
        admit(pass, Listing::read(head.listing.as_deref()).is_approval).map(|()| head)
    }

    /// Lets the asker have an answer key, to hand to the person.
    pub async fn share_with_asker(&self, token: &str) -> Result<String, Refusal> {
        let answer_key = answer_key_from(token);
        let (key, hash) = (Key::from(token), Key::from(&answer_key));
        self.store.run(move |store| store.add_answer_key(key, hash)).await?;
        Ok(answer_key)
    }

    /// That key, unless the round is an approval which has reached the person without it.
    pub async fn answer_key_for_asker(&self, token: &str, round: &Round) -> Result<Option<String>, Refusal> {
        let answer_key = answer_key_from(token);
        match self.pass_for(&answer_key).await?.holder {
            Holder::Person => Ok(Some(answer_key)),
            Holder::Asker if round.is_approval => Ok(None),
            Holder::Asker => self.share_with_asker(token).await.map(Some),
        }
    }
}
