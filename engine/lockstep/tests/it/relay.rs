//! Carries all packets between the players, and checks that none is over 1,200 bytes.

use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use phalanx_core::Random;

pub(crate) fn socket() -> UdpSocket {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

pub(crate) struct Packet {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) bytes: Vec<u8>,
}

pub(crate) struct Relay {
    /// Where each player listens.
    pub(crate) listens: Vec<SocketAddr>,
    /// Every other player knows a player by the address of its face.
    faces: Vec<UdpSocket>,
    /// Tells which packets pass.
    pub(crate) passes: Box<dyn Fn(&Packet) -> bool>,
    /// Whether it also loses, delays, reorders, doubles and damages them.
    pub(crate) is_rough: bool,
    /// Every packet that was sent.
    pub(crate) log: Vec<Packet>,
    in_flight: Vec<(Instant, Packet)>,
    random: Random,
}

impl Relay {
    pub(crate) fn new(listens: Vec<SocketAddr>) -> Self {
        Self {
            faces: listens.iter().map(|_| socket()).collect(),
            listens,
            passes: Box::new(|_| true),
            is_rough: false,
            log: Vec::new(),
            in_flight: Vec::new(),
            random: Random::keyed(&[1]),
        }
    }

    pub(crate) fn face(&self, player: usize) -> SocketAddr {
        self.faces[player].local_addr().unwrap()
    }

    /// Delivers a packet as if its sender had sent it.
    pub(crate) fn inject(&self, Packet { from, to, bytes }: &Packet) {
        self.faces[*from].send_to(bytes, self.listens[*to]).ok();
    }

    pub(crate) fn pump(&mut self) {
        let (now, mut buffer) = (Instant::now(), [0; 2048]);
        for to in 0..self.faces.len() {
            while let Ok((length, sender)) = self.faces[to].recv_from(&mut buffer) {
                let Some(from) = self.listens.iter().position(|&it| it == sender) else { continue };
                assert!(length <= 1200, "a datagram of {length} bytes");
                let packet = Packet { from, to, bytes: buffer[..length].to_vec() };
                if (self.passes)(&packet) {
                    for (late, bytes) in self.fates(&packet.bytes) {
                        self.in_flight.push((now + late, Packet { from, to, bytes }));
                    }
                }
                self.log.push(packet);
            }
        }
        let due: Vec<_> = self.in_flight.extract_if(.., |(due, _)| *due <= now).collect();
        due.iter().for_each(|(_, packet)| self.inject(packet));
    }

    /// What arrives for a packet, and how late.
    fn fates(&mut self, bytes: &[u8]) -> Vec<(Duration, Vec<u8>)> {
        if !self.is_rough {
            return vec![(Duration::ZERO, bytes.to_vec())];
        }
        let (random, mut bad) = (&mut self.random, bytes.to_vec());
        bad[random.below(bytes.len() as u64) as usize] ^= 1 << random.below(8);
        let copies = match random.below(20) {
            0 => vec![],
            1 => vec![bad],
            2 => vec![bytes.to_vec(); 2],
            _ => vec![bytes.to_vec()],
        };
        copies.into_iter().map(|copy| (Duration::from_millis(random.below(20)), copy)).collect()
    }
}
