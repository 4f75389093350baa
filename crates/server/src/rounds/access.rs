//! Who may do what with a round.

use super::credential::{Credential, Role, answer_key_from};
use super::listing::Listing;
use super::round::Round;
use super::service::Rounds;
use crate::api::ApiError;
use crate::store::{RoundRecord, SecretHash};

fn authorize(credential: Credential, is_approval: bool) -> Result<(), ApiError> {
    if is_approval && credential.role == Role::Asker {
        Err(ApiError::approval_needs_person())
    } else {
        Ok(())
    }
}

impl Rounds {
    /// Finds the round and the role that a secret stands for. Anything but an answer key is treated as a token.
    pub async fn authenticate(&self, secret: &str) -> Result<Credential, ApiError> {
        let hash = SecretHash::from(secret);
        Ok(match self.store.round_for_answer_key(hash).await? {
            Some(key) => Credential { key, role: Role::Person },
            None => Credential { key: hash, role: Role::Asker },
        })
    }

    /// Returns the round if the credential may see it. It may be a closed round that still has entries.
    pub async fn get_to_show(&self, credential: Credential) -> Result<Round, ApiError> {
        let round = self.get_even_if_closed(credential.key).await?;
        authorize(credential, round.is_approval).map(|()| round)
    }

    pub async fn get_to_answer(&self, credential: Credential) -> Result<Round, ApiError> {
        self.get_to_show(credential).await?.error_if_closed()
    }

    /// Checks the credential as [`Self::get_to_show`] does, without loading the request.
    pub(super) async fn authorized_record(&self, credential: Credential) -> Result<RoundRecord, ApiError> {
        let record = self.record(credential.key).await?;
        authorize(credential, Listing::read(record.listing.as_deref()).is_approval).map(|()| record)
    }

    /// Makes an answer key that the asker can pass on to the person.
    pub async fn share_with_asker(&self, token: &str) -> Result<String, ApiError> {
        let answer_key = answer_key_from(token);
        self.store.share_answer_key(token.into(), (&answer_key).into()).await?;
        Ok(answer_key)
    }

    /// Returns the asker's answer key. It is `None` for an approval that reached the person in another way.
    pub async fn answer_key_for_asker(&self, token: &str, round: &Round) -> Result<Option<String>, ApiError> {
        let answer_key = answer_key_from(token);
        match self.authenticate(&answer_key).await?.role {
            Role::Person => Ok(Some(answer_key)),
            Role::Asker if round.is_approval => Ok(None),
            Role::Asker => self.share_with_asker(token).await.map(Some),
        }
    }
}
