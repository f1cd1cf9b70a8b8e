//! Orders as bytes, for a network.

use phalanx_ecs::State;
use phalanx_ecs::state::{ReadError, Sink, Source, Symbols, Value};

use super::{Command, NamedOrder};
use crate::base::ObjectId;

impl Command<NamedOrder> {
    /// What [`Simulation::order_from`](crate::Simulation::order_from) takes.
    ///
    /// The issuer and the tick are left out, since a receiver must not take the sender's word for
    /// them. An object takes about one byte if the ids are close together.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        bytes.text(&self.order.name);
        self.order.fields.write_tagged(&mut bytes);
        self.queued.write(&mut bytes);
        let mut previous = (0_u32, 0);
        bytes.list(self.objects.iter(), |id, bytes| {
            let (slot, age) = (id.index(), id.to_bits() >> 32);
            let step = slot.wrapping_sub(previous.0).cast_signed();
            let zigzag = u64::from(((step << 1) ^ (step >> 31)).cast_unsigned());
            write_short(zigzag << 1 | u64::from(age != previous.1), bytes);
            if age != previous.1 {
                write_short(age, bytes);
            }
            previous = (slot, age);
        });
        bytes
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        let no_symbols = Symbols::default();
        let source = &mut Source::new(bytes, &no_symbols);
        let order = NamedOrder { name: String::read(source)?, fields: Value::read_tagged(source)? };
        let queued = bool::read(source)?;
        let (mut slot, mut age) = (0_u32, 0);
        let objects: Vec<_> = source.list(|source| {
            let code = read_short(source)?;
            let zigzag = (code >> 1) as u32;
            slot = slot.wrapping_add((zigzag >> 1) ^ (zigzag & 1).wrapping_neg());
            if code & 1 == 1 {
                age = read_short(source)?;
            }
            ObjectId::from_bits(age << 32 | u64::from(slot)).ok_or(ReadError::Invalid("id"))
        })?;
        match source.is_empty() {
            true => Ok(Self::new(objects, order).queued(queued)),
            false => Err(ReadError::Invalid("end")),
        }
    }
}

/// Seven bits to a byte, lowest first. The eighth says that more follow.
fn write_short(mut number: u64, bytes: &mut Vec<u8>) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn read_short(source: &mut Source<'_>) -> Result<u64, ReadError> {
    let mut number = 0;
    for shift in (0..35).step_by(7) {
        let byte = u8::read(source)?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Ok(number);
        }
    }
    Err(ReadError::Invalid("id"))
}
