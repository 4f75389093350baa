//! Who may do what with a round.

use super::key::{Holder, Key, Pass, answer_key_from};
use super::store::Store;
use super::{Round, Rounds};
use crate::refusal::Refusal;

impl Rounds {
    /// What is no answer key is taken for a token.
    pub async fn pass_for(&self, secret: &str) -> Result<Pass, Refusal> {
        let hash = Key::from(secret);
        Ok(match self.with_store(hash, Store::round_of).await? {
            Some(round) => Pass { key: Key(round), holder: Holder::Person },
            None => Pass { key: hash, holder: Holder::Asker },
        })
    }

    /// The round, for somebody who is to see it or answer it.
    pub async fn get_to_answer(&self, Pass { key, holder }: Pass) -> Result<Round, Refusal> {
        let round = self.get(key).await?;
        if round.is_approval && holder == Holder::Asker { Err(Refusal::only_the_person()) } else { Ok(round) }
    }

    /// Lets the asker have an answer key, to hand to the person.
    pub async fn share_with_asker(&self, token: &str) -> Result<String, Refusal> {
        let answer_key = answer_key_from(token);
        let hash = Key::from(&answer_key);
        self.with_store(token.into(), move |store, key| store.add_answer_key(key, &hash.0)).await?;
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
