//! Numbers for the names of particle systems and effects.

use phalanx_content::{Library, OptionalField, Problem, Reader, Words};

/// A `ParticleSystem`. As an `Option`, it can be a field of a module's parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SystemId(pub(super) u32);

/// An `FXList`. As an `Option`, it can be a field of a module's parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EffectId(pub(super) u32);

/// The context in which the view's keys are read. Both lists are sorted.
pub(in crate::stage) struct Names {
    systems: Vec<String>,
    effects: Vec<String>,
}

impl Names {
    pub(super) fn of(library: &Library) -> Self {
        let names = |keyword| {
            library.definitions(keyword).iter().map(|each| each.name().to_owned()).collect()
        };
        Self { systems: names("ParticleSystem"), effects: names("FXList") }
    }

    pub(super) fn effect(&self, name: &str) -> Option<EffectId> {
        find(&self.effects, name).map(EffectId)
    }
}

/// Content is careless about the case of these names.
fn find(names: &[String], name: &str) -> Option<u32> {
    let exact = names.binary_search_by_key(&name, String::as_str).ok();
    let index = exact.or_else(|| names.iter().position(|each| each.eq_ignore_ascii_case(name)));
    index.map(|index| index as u32)
}

fn read(
    words: &mut Words<'_>,
    reader: &mut Reader<'_>,
    kind: &str,
    list: fn(&Names) -> &[String],
) -> Result<Option<u32>, Problem> {
    let name = words.word("a name")?;
    let names = reader.context::<Names>().map_or(&[][..], |names| list(names));
    let found = find(names, name);
    if found.is_none() && !name.eq_ignore_ascii_case("None") {
        let problem = Problem::warning(format!("unknown {kind} `{name}`"));
        let problem = problem.suggest(name, names.iter().map(String::as_str));
        reader.report(problem);
    }
    Ok(found)
}

impl OptionalField for SystemId {
    fn read_optional(
        words: &mut Words<'_>,
        reader: &mut Reader<'_>,
    ) -> Result<Option<Self>, Problem> {
        Ok(read(words, reader, "particle system", |names| &names.systems)?.map(Self))
    }
}

impl OptionalField for EffectId {
    fn read_optional(
        words: &mut Words<'_>,
        reader: &mut Reader<'_>,
    ) -> Result<Option<Self>, Problem> {
        Ok(read(words, reader, "effect", |names| &names.effects)?.map(Self))
    }
}
