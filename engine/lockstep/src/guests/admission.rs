//! Whether a player who has left is back. It follows from the turns alone, so all members agree.

use std::collections::BTreeMap;

use crate::seats::Seats;
use crate::turn::{PublicKey, SignedOrder};

#[derive(Default)]
pub(crate) struct Admission {
    /// The key that each member has had from the player's address.
    vouched: BTreeMap<usize, PublicKey>,
    /// The last key that a majority vouched for, and the number of the next order that it signs.
    admitted: Option<(PublicKey, u64)>,
    is_back: bool,
}

impl Admission {
    pub(crate) fn vouch(&mut self, member: usize, key: Option<PublicKey>) {
        match key {
            Some(key) => self.vouched.insert(member, key),
            None => self.vouched.remove(&member),
        };
    }

    /// Counts the word of those who are still in the match. If that changes whether the player is back,
    /// it gives the new answer.
    pub(crate) fn count(&mut self, members: Seats) -> Option<bool> {
        let backers =
            |key: &PublicKey| members.filter(|it| self.vouched.get(&it) == Some(key)).len();
        let key = self.vouched.values().copied().find(|key| backers(key) >= members.majority());
        if let Some(key) = key.filter(|&key| self.admitted.is_none_or(|it| it.0 != key)) {
            self.admitted = Some((key, 0));
        }
        (std::mem::replace(&mut self.is_back, key.is_some()) != self.is_back)
            .then_some(self.is_back)
    }

    /// The key that the player is back with.
    pub(crate) fn key(&self) -> Option<PublicKey> {
        self.admitted.filter(|_| self.is_back).map(|it| it.0)
    }

    /// The order, if it is the player's next. Every member passes each on, and the first copy counts.
    pub(crate) fn accept(&mut self, signed: SignedOrder) -> Option<Vec<u8>> {
        let (key, next) = self.admitted.as_mut().filter(|_| self.is_back)?;
        (signed.number == *next && signed.is_by(key)).then(|| {
            *next += 1;
            signed.order
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::turn::SigningKey;

    #[test]
    fn only_a_majority_admits_and_no_member_can_forge_or_repeat_an_order() {
        let [player, forger] = [(); 2].map(|()| SigningKey::new().unwrap());
        let (mut admission, members) = (Admission::default(), (0..3).collect());
        admission.vouch(0, Some(forger.public()));
        admission.vouch(1, Some(player.public()));
        assert_eq!(admission.count(members), None);
        assert_eq!(admission.accept(player.sign(0, vec![1])), None);

        admission.vouch(2, Some(player.public()));
        assert_eq!(admission.count(members), Some(true));
        assert_eq!(admission.accept(forger.sign(0, vec![2])), None);
        assert_eq!(
            admission.accept(SignedOrder { order: vec![2], ..player.sign(0, vec![1]) }),
            None
        );
        assert_eq!(admission.accept(player.sign(0, vec![1])), Some(vec![1]));
        assert_eq!(admission.accept(player.sign(0, vec![1])), None);

        admission.vouch(2, None);
        assert_eq!(admission.count(members), Some(false));
        admission.vouch(2, Some(player.public()));
        assert_eq!(admission.count(members), Some(true));
        assert_eq!(admission.accept(player.sign(0, vec![1])), None);
    }
}
