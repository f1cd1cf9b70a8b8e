//! Typed reading, and the derives.

use phalanx_content::{Field, Params, Problem, Reader, Words, parse_f32, parse_i64};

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
fn every_problem_is_reported() {
    let (mind, problems) = read(
        "Metl = TIN\nAlloys = TAN AU_24\nCost = 5000000000\nWeight = heavy\nTurret\nTurnRat = 1\nEnd\nRanks = x",
    );
    assert_eq!(
        problems,
        [
            "3 Warning: unknown key `Metl` in Mind; did you mean `Metal`?",
            "4 Warning: unknown value `TAN`; did you mean `TIN`?",
            "5 Warning: expected a number from 0 to 255, found `5000000000`; 255 is used",
            "6 Error: expected a whole number, found `heavy`",
            "8 Warning: unknown key `TurnRat` in Turret; did you mean `TurnRate`?",
            "10 Error: expected a whole number, found `x`",
        ]
    );
    assert_eq!((mind.alloys, mind.price.cost), (vec![Metal::Gold], 255));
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

#[derive(Params)]
struct Amounts {
    real: f32,
    whole: i64,
    #[param(via = Milliseconds)]
    delay: i64,
    #[param(range = 0.0..=1.5)]
    share: f32,
    name: String,
    #[param(repeat)]
    pairs: Vec<(Metal, u8)>,
}

#[derive(Default)]
struct Milliseconds(i64);

impl Field for Milliseconds {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        self.0 = reader.milliseconds(words.word("a duration")?)?;
        Ok(())
    }
}

impl From<Milliseconds> for i64 {
    fn from(duration: Milliseconds) -> Self {
        duration.0
    }
}

fn amounts_in(file: &str, text: &str) -> (Amounts, Diagnostics) {
    let (library, mut diagnostics) = load_layers(&[Layer::memory("pack", [(file, text)])]);
    let entries = library.definitions("Weapon")[0].entries();
    (Reader::new(&mut diagnostics, &mut ()).read(entries, "Weapon"), diagnostics)
}

fn amounts(lines: &str) -> (Amounts, Diagnostics) {
    amounts_in("a.ini", &format!("Weapon Sling\n{lines}\nEnd"))
}

#[test]
fn an_ambiguous_number_says_what_was_read_and_what_to_write() {
    for (line, message) in [
        ("Real = 1,200", "`1,200` is read as 1; write `1200` or `1.2`"),
        ("Real = 12,5", "`12,5` is read as 12; write `12.5`"),
        ("Real = 1.234,5", "`1.234,5` is read as 1.234; write `1234.5`"),
        ("Real = 1.200.000", "`1.200.000` is read as 1.2; write `1200000`"),
        ("Real = 3km", "`3km` is read as 3; write a plain number, with nothing after it"),
        ("Whole = 1,200", "`1,200` is read as 1; write `1200`"),
        ("Whole = 1.200", "`1.200` is read as 1; write `1200`"),
        ("Whole = 2e3", "`2e3` is read as 2; write `2000`"),
        ("Whole = 0x10", "`0x10` is read as 0; write a whole number, with nothing after it"),
        ("Delay = 1.5s", "`1.5s` is read as 1 ms; write `1500`"),
        (
            "Whole = 10 WOOD",
            "`Whole` is read as `10`, and `WOOD` is ignored; remove it, or write `;` before a comment",
        ),
    ] {
        let diagnostics = amounts(line).1;
        assert_eq!(summary(&diagnostics), [format!("2 Warning: {message}")]);
        assert!(diagnostics.iter().all(|each| each.is_ambiguous()), "{line}");
    }
    let read = amounts("Real = 12,5\nWhole = 1,200\nDelay = 1.5s").0;
    assert_eq!((read.real, read.whole, read.delay), (12.0, 1, 1));
}

#[test]
fn what_real_content_writes_after_a_number_is_silent() {
    for text in
        ["12.5f", "12.5%", "12.5 // a b", "12.5// a b", "12.5 ; a", "12.5.0", "12.5v", "12.5 %"]
    {
        let (read, diagnostics) = amounts(&format!("Real = {text}\nWhole = {text}"));
        assert_eq!((read.real, read.whole, summary(&diagnostics)), (12.5, 12, vec![]));
    }
}

#[test]
fn words_left_over_draw_a_warning_on_any_kind_of_line() {
    let (read, diagnostics) = amounts("Name = Old Nag\nPairs = TIN 1 2\nName = \"Old Nag\"");
    assert_eq!((read.name.as_str(), read.pairs), ("Old Nag", vec![(Metal::Tin, 1)]));
    let headers = "Object Big Cart\nBody = ActiveBody Tag 50\nEnd\nRemoveModule Tag Other\nEnd";
    let found = [summary(&diagnostics), summary(&load(headers).1), self::read("Turret 2\nEnd").1];
    let found = found.concat();
    assert_eq!(
        found.iter().map(|line| line.split(';').next().unwrap()).collect::<Vec<_>>(),
        [
            "2 Warning: `Name` is read as `Old`, and `Nag` is ignored",
            "3 Warning: `Pairs` is read as `TIN 1`, and `2` is ignored",
            "1 Warning: `Object` is read as `Big`, and `Cart` is ignored",
            "2 Warning: `Body` is read as `ActiveBody Tag`, and `50` is ignored",
            "4 Warning: `RemoveModule` is read as `Tag`, and `Other` is ignored",
            "3 Warning: `Turret` takes no value, so `2` is ignored",
        ]
    );
}

#[test]
fn only_words_that_may_belong_to_a_number_make_it_ambiguous() {
    for (line, is_ambiguous) in [
        ("Whole = 1 200 000", true),
        ("Delay = 1.5 s", true),
        ("Delay = 2000 how long to reload", false),
        ("Real = 0.1 End", false),
        ("Name = Old Nag", false),
    ] {
        let found: Vec<_> = amounts(line).1.iter().map(|each| each.is_ambiguous()).collect();
        assert_eq!(found, [is_ambiguous], "{line}");
    }
}

#[test]
fn an_exponent_counts_in_every_number_of_a_descriptor() {
    for (file, text) in [
        ("a.desc.json", r#"{"Type": "Weapon", "Whole": 2e3, "Delay": 1.5E+3, "Real": 25e-1}"#),
        ("a.desc.ron", "Weapon(whole: 2e3, delay: 1.5E+3, real: 25e-1)"),
        ("a.desc.xml", r#"<Weapon Whole="2e3" Real="25e-1"><Delay>1.5E+3</Delay></Weapon>"#),
    ] {
        let (read, diagnostics) = amounts_in(file, text);
        assert!(diagnostics.is_empty(), "{diagnostics}");
        assert_eq!((read.whole, read.delay, read.real), (2000, 1500, 2.5), "{file}");
    }
}

#[test]
fn a_number_outside_its_range_is_clamped_with_a_warning() {
    let (read, diagnostics) = amounts("Share = 1\nShare = -1\nShare = 2");
    assert_eq!(read.share, 1.5);
    assert_eq!(
        summary(&diagnostics),
        [
            "3 Warning: the least that `Share` allows is 0, so that is used",
            "4 Warning: the most that `Share` allows is 1.5, so that is used",
        ]
    );
}
