//! `--set`: one key of the content, and the values that it is to take.

use std::sync::Arc;

use phalanx_content::{Diagnostics, Entry, Layer, Problem};
use phalanx_core::{Content, Registry};

use crate::failure::Failure;

const MOST_VALUES: f64 = 1000.0;
const FORM: &str = "expected a key and its values, as in `Weapon.Spit.PrimaryDamage=20..60:5` or `Object.Tank.Body.MaxHealth=300`";
/// The name of the layer that makes the change.
const LAYER: &str = "--set";

#[derive(Clone)]
pub(super) struct Patch {
    /// The keyword, the name, a module's tag if the key is in one, and the key.
    path: Vec<String>,
    first: f64,
    step: f64,
    count: u32,
}

impl Patch {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let (path, values) = text.split_once('=').ok_or(FORM)?;
        let path: Vec<_> = path.trim().split('.').map(str::to_owned).collect();
        let (range, step) = values.split_once(':').unwrap_or((values, "1"));
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        let [first, last, step] = [first, last, step]
            .map(|it| it.trim().parse().ok().filter(|it: &f64| it.is_finite()).ok_or(FORM));
        let (first, last, step) = (first?, last?, step?);
        let is_word = |it: &String| {
            !it.is_empty() && !it.contains(|it: char| it.is_whitespace() || it == ';')
        };
        // A step such as 0.1 is not exact, and must still reach the last value.
        let steps = ((last - first) / step + 1e-9).floor();
        match () {
            () if !((3..=4).contains(&path.len()) && path.iter().all(is_word)) => Err(FORM.into()),
            () if step <= 0.0 || last < first => {
                Err("the values must rise, by a step above 0".into())
            }
            () if steps >= MOST_VALUES => {
                Err(format!("there are more than the limit of {MOST_VALUES} values"))
            }
            () => Ok(Self { path, first, step, count: steps as u32 + 1 }),
        }
    }

    pub(super) fn key(&self) -> String {
        self.path.join(".")
    }

    pub(super) fn values(&self) -> impl Iterator<Item = f64> {
        let exact = (0..self.count).map(|nth| self.first + self.step * f64::from(nth));
        exact.map(|value| format!("{value:.11e}").parse().unwrap_or(value))
    }

    /// Loads the layers again, with one more that sets the value. Whatever that is blamed for fails.
    pub(super) fn apply(
        &self,
        value: f64,
        content: &Content,
        layers: &[Layer],
        registry: &Registry,
    ) -> Result<Arc<Content>, Failure> {
        let top =
            Layer::memory(LAYER, [("set by the command line.ini", self.text(value, content)?)]);
        let patched = registry.load(&[layers, &[top]].concat());
        let is_known = |message| content.diagnostics().iter().any(|it| it.message() == message);
        let ours = patched
            .diagnostics()
            .iter()
            .filter(|it| it.location().is_some_and(|at| at.file().starts_with(LAYER)));
        let mut problems = Diagnostics::default();
        problems.extend(ours.filter(|it| !is_known(it.message())).cloned());
        match problems.iter().next() {
            Some(problem) => Err(Problem::error(format!(
                "cannot set `{}` to {value}: {}",
                self.key(),
                problem.message()
            ))
            .into()),
            None => Ok(patched),
        }
    }

    fn text(&self, value: f64, content: &Content) -> Result<String, Problem> {
        let ([keyword, name, tags @ .., key], library) = (&self.path[..], content.library()) else {
            return Err(Problem::error(FORM));
        };
        let unknown = |what: &str, name: &str| Problem::error(format!("unknown {what} `{name}`"));
        let line = format!("{key} = {value}\n");
        if keyword != "Object" {
            let all = library.definitions(keyword).iter().map(|it| it.name());
            let old = library
                .definition(keyword, name)
                .ok_or_else(|| unknown(keyword, name).suggest(name, all))?;
            return match tags {
                // Armor is replaced, and not patched. Its key here is a type of damage.
                [] if keyword == "Armor" => Ok(format!(
                    "Armor {name}\n{}Armor = {key} {value}%\nEnd\n",
                    written(old.entries())
                )),
                [] => Ok(format!("{keyword} {name}\n{line}End\n")),
                _ => Err(Problem::error(FORM)),
            };
        }
        let all = library.templates().iter().map(|it| it.name());
        let template =
            library.template(name).ok_or_else(|| unknown("template", name).suggest(name, all))?;
        let Some(tag) = tags.first() else { return Ok(format!("Object {name}\n{line}End\n")) };
        let tags = template.modules().iter().map(|it| it.tag());
        let module = template
            .modules()
            .iter()
            .find(|it| it.tag() == tag)
            .ok_or_else(|| unknown("tag", tag).suggest(tag, tags))?;
        // An object that starts at its full health is to go on doing so.
        let text_of = |key| {
            module
                .entries()
                .iter()
                .rfind(|it| it.key() == key)
                .and_then(|it| it.text().parse::<f64>().ok())
        };
        let is_full = key == "MaxHealth"
            && text_of("InitialHealth").is_some()
            && text_of("InitialHealth") == text_of("MaxHealth");
        let start = if is_full { format!("InitialHealth = {value}\n") } else { String::new() };
        let (category, class, old) = (module.category(), module.class(), written(module.entries()));
        Ok(format!("Object {name}\n{category:?} = {class} {tag}\n{old}{line}{start}End\nEnd\n"))
    }
}

fn written(entries: &[Entry]) -> String {
    let one = |it: &Entry| {
        let inside = it.children().map(|all| written(all) + "End\n").unwrap_or_default();
        format!("{} {}\n{inside}", it.key(), it.text())
    };
    entries.iter().map(one).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_are_among_the_values() {
        let values = |text: &str| {
            Patch::parse(&format!("A.B.C={text}")).map(|it| Vec::from_iter(it.values()))
        };
        assert_eq!(values("20..30:5"), Ok(vec![20.0, 25.0, 30.0]));
        assert_eq!(values("0.1..0.3:0.1"), Ok(vec![0.1, 0.2, 0.3]));
        assert_eq!(values("-7"), Ok(vec![-7.0]));
        assert!(
            ["3..1", "1..2:0", "1..1e9", "inf", "1,5", ""].map(values).iter().all(Result::is_err)
        );
    }
}
