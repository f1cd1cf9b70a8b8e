//! Typed reading, and the derives.

use phalanx_content::{Field, Params, Reader, Words, parse_f32, parse_i64};

use super::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Field)]
enum Metal {
    #[default]
    Tin,
    CastIron,
    #[param(key = "AU_24")]
    Gold,
}

#[derive(Debug, PartialEq, Params)]
struct Aim {
    turn_rate: f32,
}

#[derive(Debug, PartialEq, Params)]
struct Price {
    #[param(default = 5)]
    cost: u8,
}

#[derive(Debug, PartialEq, Params)]
#[params(unused = "Sound Smell")]
struct Mind {
    /// What it is
    /// made of.
    metal: Metal,
    alloys: Vec<Metal>,
    ranks: [i32; 3],
    title: Option<String>,
    #[param(via = u16)]
    weight: f32,
    #[param(key = "OCL", repeat)]
    drops: Vec<(Metal, bool)>,
    #[param(block)]
    turret: Option<Aim>,
    #[param(flatten)]
    price: Price,
    #[param(skip, default = 7)]
    hidden: u32,
}

fn read(lines: &str) -> (Mind, Vec<String>) {
    let library =
        load_clean(format!("Object Cart\nBehavior AIUpdateInterface Tag\n{lines}\nEnd\nEnd"));
    let mut diagnostics = Diagnostics::default();
    let entries = library.templates()[0].modules()[0].entries();
    let mind = Reader::new(&mut diagnostics, &mut ()).read(entries, "Mind");
    (mind, summary(&diagnostics))
}

#[test]
fn every_attribute_reads() {
    let (mind, problems) = read(
        "Metal = cast_iron\nAlloys = TIN\nAlloys = AU_24 TIN\nRanks = -1 2.9\nTitle = \"Old Nag\"
Weight = 30 // kilos\nOCL = TIN yes\nOCL = AU_24 NO\nTurret\nTurnRate = .5f\nEnd\nCost = 9\nSound = x",
    );
    assert_eq!(problems, [""; 0]);
    let expected = Mind {
        metal: Metal::CastIron,
        alloys: vec![Metal::Gold, Metal::Tin],
        ranks: [-1, 2, 0],
        title: Some("Old Nag".to_owned()),
        weight: 30.0,
        drops: vec![(Metal::Tin, true), (Metal::Gold, false)],
        turret: Some(Aim { turn_rate: 0.5 }),
        price: Price { cost: 9 },
        hidden: 7,
    };
    assert_eq!(mind, expected);
}

#[test]
fn every_problem_is_reported_and_leaves_the_value() {
    let (mind, problems) = read(
        "Metl = TIN\nAlloys = TAN AU_24\nCost = 5000000000\nWeight = heavy\nTurret\nTurnRat = 1\nEnd\nRanks = x",
    );
    assert_eq!(
        problems,
        [
            "3 Warning: unknown key `Metl` in Mind; did you mean `Metal`?",
            "4 Warning: unknown value `TAN`; did you mean `TIN`?",
            "5 Error: expected a number from 0 to 255, found `5000000000`",
            "6 Error: expected a whole number, found `heavy`",
            "8 Warning: unknown key `TurnRat` in Turret; did you mean `TurnRate`?",
            "10 Error: expected a whole number, found `x`",
        ]
    );
    assert_eq!((mind.alloys, mind.price.cost), (vec![Metal::Gold], 5));
}

#[test]
fn a_whole_number_that_the_original_would_take_is_clamped() {
    for (given, used) in [("-1", 0), ("300", 255)] {
        let (mind, problems) = read(&format!("Cost = {given}"));
        let message = format!("expected a number from 0 to 255, found `{given}`; {used} is used");
        assert_eq!((mind.price.cost, problems), (used, vec![format!("3 Warning: {message}")]));
    }
}

#[test]
fn a_child_starts_a_list_afresh_and_inherited_problems_count_once() {
    #[derive(Params)]
    struct Sheet {
        #[param(repeat)]
        cargo: Vec<String>,
        kind_of: Vec<Metal>,
    }
    let library = load_clean(
        "Object A\nKindOf = TIN\n  CAST_IRN\nCargo = hay\nCargo = oats\nScale = 1\nEnd
ChildObject B A\nCargo = ore\nCargo = coal\nEnd",
    );
    let mut diagnostics = Diagnostics::default();
    let mut context = ();
    let mut reader = Reader::new(&mut diagnostics, &mut context);
    let [a, b] = [0, 1].map(|n| reader.read_known::<Sheet>(library.templates()[n].entries()));
    assert_eq!([a.cargo, b.cargo], [["hay", "oats"], ["ore", "coal"]]);
    assert_eq!(b.kind_of, [Metal::Tin]);
    assert_eq!(
        summary(&diagnostics),
        ["3 Warning: unknown value `CAST_IRN`; did you mean `CAST_IRON`?"]
    );
}

#[test]
fn keys_describe_the_struct() {
    #[derive(Params)]
    struct Nothing;
    assert_eq!(Nothing::keys(), []);

    let keys = Mind::keys();
    let named =
        |used| keys.iter().filter(|key| key.used == used).map(|key| key.name).collect::<Vec<_>>();
    assert_eq!(
        named(true),
        ["Metal", "Alloys", "Ranks", "Title", "Weight", "OCL", "Turret", "Cost"]
    );
    assert_eq!(named(false), ["Sound", "Smell"]);
    assert_eq!((keys[0].doc, keys[6].children[0].name), ("What it is made of.", "TurnRate"));
}

#[test]
fn numbers_are_their_longest_valid_prefix() {
    for (word, number) in
        [("7.5.1", 7.5), ("-3x", -3.0), ("80%", 80.0), ("+1e2", 100.0), ("2e", 2.0)]
    {
        assert_eq!(parse_f32(word), Ok(number));
    }
    for word in ["", "-", ".", "e5", "nan", "inf", "1e39", "é"] {
        assert!(parse_f32(word).is_err(), "{word}");
    }
    assert_eq!(parse_i64("-012.9"), Ok(-12));
    assert!(parse_i64("99999999999999999999").is_err());
}

#[test]
fn labels_take_any_spacing() {
    let mut words = Words::new("X:1 y: 2 Z : 3 Wide:4");
    assert_eq!(words.labelled("Y"), None);
    assert_eq!(
        ["X", "Y", "Z", "W"].map(|label| words.labelled(label)),
        [Some("1"), Some("2"), Some("3"), None]
    );
    assert_eq!(words.next(), Some("Wide:4"));
}
