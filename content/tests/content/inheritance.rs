//! Children and patches, with no rules but those of the plain dialect.

use super::*;

/// Empty blocks with these opening lines.
fn modules(declarations: &[&str]) -> String {
    declarations.iter().map(|line| format!("{line}\nEnd\n")).collect()
}

#[test]
fn the_plain_dialect_gives_no_name_or_class_a_meaning() {
    let minds = modules(&["Behavior WalkAIUpdate A", "Behavior FlyAIUpdate B"]);
    let text = format!(
        "Object DefaultThingTemplate\nScale = 2\nEnd\nObject Kite\n{minds}End\nObjectReskin Red Kite\nEnd"
    );
    let mut diagnostics = Diagnostics::default();
    let library =
        Library::load(&[Layer::memory("p", [("a.ini", text)])], &Dialect::new(), &mut diagnostics);
    assert_eq!(summary(&diagnostics), ["10 Warning: unknown block `ObjectReskin` is skipped"]);
    assert_eq!(tags(&library, "Kite"), ["A", "B"]);
    assert!(library.template("Kite").unwrap().entries().is_empty());
}

#[test]
fn a_repeated_tag_warns_and_keeps_both() {
    let twins = modules(&["Behavior DestroyDie Twin", "Behavior FXListDie Twin"]);
    let (library, diagnostics) = load(format!("Object Cart\n{twins}End"));
    assert_eq!(summary(&diagnostics), ["4 Warning: the tag `Twin` is used twice in `Cart`"]);
    assert_eq!(tags(&library, "Cart"), ["Twin", "Twin"]);
}

#[test]
fn broken_ancestry_is_reported_at_its_place() {
    let headers = [
        "ChildObject Hen Egg",
        "ChildObject Egg Hen",
        "ChildObject Chick Henn",
        "ChildObject Waif",
    ];
    let (library, diagnostics) = load(modules(&headers));
    assert_eq!(
        summary(&diagnostics),
        [
            "3 Error: inheritance cycle: Egg -> Hen -> Egg",
            "5 Warning: unknown parent template `Henn`; did you mean `Hen`?",
            "7 Error: `ChildObject Waif` needs the name of a parent",
        ]
    );
    assert_eq!(library.templates().len(), 4);
}

#[test]
fn a_very_long_line_of_children_is_an_error() {
    let children: String =
        (0..50_000).map(|n| format!("ChildObject T{n} T{}\nEnd\n", n + 1)).collect();
    let (_, diagnostics) = load(children + "Object T50000\nEnd");
    assert!(summary(&diagnostics)[0].ends_with("inheritance goes deeper than the limit of 256"));
}
