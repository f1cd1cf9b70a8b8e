//! Types that are described at run time, and how they meet Rust's.

use phalanx_ecs::State;
use phalanx_ecs::plain::{Codec, Form, Misfit, Plain, PlainMember, PlainType};
use phalanx_ecs::state::{Shape, Source, Symbols};

#[derive(State, Clone, Debug, PartialEq)]
struct Cargo {
    crates: Vec<u8>,
    label: String,
    weight: Option<f32>,
}

fn number(shape: Shape) -> PlainType {
    PlainType::new(Form::Number(shape)).unwrap()
}

fn record(size: usize, members: &[(&str, usize, PlainType)]) -> Result<PlainType, Misfit> {
    let member = |&(name, offset, of): &(&str, _, _)| PlainMember { name: name.into(), offset, of };
    let members = members.iter().map(member).collect();
    PlainType::new(Form::Struct { name: "Cargo".into(), size, members })
}

/// `struct { char label[4]; struct { uint32_t count; uint32_t items[2]; } crates; }`
fn cargo_in_c() -> PlainType {
    let label = PlainType::new(Form::Chars(4)).unwrap();
    let crates = PlainType::new(Form::List(number(Shape::Unsigned(4)), 2)).unwrap();
    record(16, &[("label", 0, label), ("crates", 4, crates)]).unwrap()
}

fn memory(label: &[u8; 4], list: [u32; 3]) -> Vec<u8> {
    label.iter().copied().chain(list.into_iter().flat_map(u32::to_ne_bytes)).collect()
}

fn to_rust(memory: &[u8]) -> Result<Cargo, Misfit> {
    let (symbols, mut bytes) = (Symbols::default(), Vec::new());
    Codec::new(cargo_in_c(), &Cargo::shape())?.encode(memory, &symbols, &mut bytes)?;
    Ok(Cargo::read(&mut Source::new(&bytes, &symbols))?)
}

fn to_c(cargo: &Cargo) -> Result<Vec<u8>, Misfit> {
    let (symbols, mut bytes, mut memory) = (Symbols::default(), Vec::new(), vec![0xff; 16]);
    State::write(cargo, &mut bytes);
    let codec = Codec::new(cargo_in_c(), &Cargo::shape())?;
    codec.decode(&mut Source::new(&bytes, &symbols), &mut memory).map(|()| memory)
}

#[test]
fn members_pair_by_name_in_any_order_and_width() {
    let cargo = Cargo { crates: vec![7], label: "tea".into(), weight: None };
    assert_eq!(to_rust(&memory(b"tea\0", [1, 7, 99])), Ok(cargo.clone()));
    assert_eq!(to_c(&Cargo { weight: Some(2.0), ..cargo }), Ok(memory(b"tea\0", [1, 7, 0])));
}

#[test]
fn what_does_not_fit_is_refused_with_its_member() {
    let long = Cargo { crates: vec![1, 2, 3], label: String::new(), weight: None };
    for (Misfit(message), member) in [
        (to_rust(&memory(b"tea\0", [1, 256, 0])).unwrap_err(), "crates"),
        (to_rust(&memory(b"tea\0", [3, 0, 0])).unwrap_err(), "crates"),
        (to_rust(&memory(b"\xff\0\0\0", [0; 3])).unwrap_err(), "label"),
        (to_c(&long).unwrap_err(), "crates"),
    ] {
        assert!(message.contains(member), "{message}");
    }
}

#[test]
fn bytes_that_are_not_stored_cannot_carry_state() {
    let tidy = |memory: Vec<u8>| Plain::new(cargo_in_c(), &memory, &Symbols::default()).unwrap();
    assert_eq!(tidy(memory(b"a\0bc", [1, 7, 99])).bytes(), memory(b"a\0\0\0", [1, 7, 0]));
}

#[test]
fn equal_descriptions_are_one_type_and_impossible_ones_are_refused() {
    assert_eq!(cargo_in_c(), cargo_in_c());
    let float = number(Shape::F32);
    for (size, second) in [(8, ("b", 0)), (8, ("b", 2)), (8, ("b", 8)), (8, ("a", 4))] {
        assert!(record(size, &[("a", 0, float), (second.0, second.1, float)]).is_err());
    }
    assert!(PlainType::new(Form::Array(float, u32::MAX)).is_err());
}
