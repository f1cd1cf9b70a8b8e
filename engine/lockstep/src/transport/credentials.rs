//! How a peer proves that it knows the match key.
//!
//! Each end of a connection sends an HMAC, under the match key, of a secret that TLS derives for
//! that connection and that end. The secret differs on every other connection, so a proof cannot
//! be replayed, sent back, or passed on by somebody who holds a connection to each of two peers.

use quinn_proto::{Connection, Side};
use ring::hmac;
use ring::rand::SystemRandom;

/// What all players of a match know. A match without a key has the empty one.
#[derive(Clone, Debug)]
pub(crate) struct MatchKey(hmac::Key);

impl MatchKey {
    pub(crate) fn new(key: &[u8]) -> Self {
        Self(hmac::Key::new(hmac::HMAC_SHA256, key))
    }
}

/// A random number that tells one session from any other.
pub(super) type SessionId = [u8; 16];

pub(super) struct Credentials {
    key: MatchKey,
    pub(super) id: SessionId,
}

impl Credentials {
    pub(super) fn new(key: MatchKey, random: &SystemRandom) -> Option<Self> {
        Some(Self { key, id: ring::rand::generate(random).ok()?.expose() })
    }

    /// Our first message on a connection whose handshake is complete.
    pub(super) fn proof(&self, quic: &Connection) -> Option<Vec<u8>> {
        let secret = secret(quic, quic.side(), &self.id)?;
        Some([&self.id, hmac::sign(&self.key.0, &secret).as_ref()].concat())
    }

    /// The peer's id, if its first message is a sound proof.
    pub(super) fn verify(&self, quic: &Connection, proof: &[u8]) -> Option<SessionId> {
        let (id, tag) = proof.split_first_chunk()?;
        hmac::verify(&self.key.0, &secret(quic, !quic.side(), id)?, tag).ok()?;
        // Our own packets, sent back to us, make a connection on which both proofs are sound.
        (*id != self.id).then_some(*id)
    }
}

fn secret(quic: &Connection, prover: Side, id: &SessionId) -> Option<[u8; 32]> {
    let label = match prover {
        Side::Client => b"EXPORTER-phalanx-lockstep-client",
        Side::Server => b"EXPORTER-phalanx-lockstep-server",
    };
    let mut secret = [0; 32];
    quic.crypto_session().export_keying_material(&mut secret, label, id).ok()?;
    Some(secret)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::time::Instant;

    use quinn_proto::{DatagramEvent, Endpoint};

    use super::*;
    use crate::transport::config::Config;

    /// The client's and the server's end of a connection that is made in memory.
    fn connect(config: &Config) -> [Connection; 2] {
        let (now, address) = (Instant::now(), ([127, 0, 0, 1], 1).into());
        let endpoint = || Endpoint::new(Arc::default(), Some(config.server.clone()), false, None);
        let mut endpoints = [endpoint(), endpoint()];
        let client = endpoints[0].connect(now, config.client.clone(), address, "peer").unwrap().1;
        let (mut ends, mut bytes) = (vec![client], Vec::new());
        for (from, to) in [(0, 1), (1, 0), (0, 1)] {
            while ends[from].poll_transmit(now, 1, &mut bytes).is_some() {
                let datagram = bytes[..].into();
                match endpoints[to].handle(now, address, None, None, datagram, &mut Vec::new()) {
                    Some(DatagramEvent::NewConnection(it)) => {
                        ends.push(endpoints[to].accept(it, now, &mut Vec::new(), None).unwrap().1);
                    }
                    Some(DatagramEvent::ConnectionEvent(_, event)) => ends[to].handle_event(event),
                    _ => panic!("a datagram was refused"),
                }
                bytes.clear();
            }
        }
        ends.try_into().unwrap()
    }

    #[test]
    fn a_proof_holds_only_under_its_key_on_its_connection_from_its_end() {
        let config = |key: &str| Config::new(MatchKey::new(key.as_bytes())).unwrap();
        let ([client, server], [_, other_server]) = (connect(&config("")), connect(&config("")));
        let [ours, theirs, stranger, keyless] =
            ["key", "key", "kez", ""].map(|key| config(key).credentials);
        let proof = ours.proof(&client).unwrap();
        assert_eq!(theirs.verify(&server, &proof), Some(ours.id));
        assert_eq!(stranger.verify(&server, &proof), None);
        assert_eq!(keyless.verify(&server, &proof), None);
        assert_eq!(theirs.verify(&other_server, &proof), None, "replayed or relayed");
        assert_eq!(theirs.verify(&client, &proof), None, "sent back");
        assert_eq!(ours.verify(&server, &proof), None, "connected to itself");
        for at in 0..proof.len() {
            let mut flipped = proof.clone();
            flipped[at] ^= 1;
            assert_eq!(theirs.verify(&server, &flipped), None);
            assert_eq!(theirs.verify(&server, &proof[..at]), None);
        }
    }
}
