//! Parts, module states and world modules, by name.

use phalanx_ecs::plain::{Misfit, Plain, PlainType, TypeKey};
use phalanx_ecs::state::{ReadError, Shape, Source};
use phalanx_ecs::{Host, ModuleKind};

use super::OwnColumn;
use super::declaring::{Declared, PlainPart};
use crate::base::{
    ByNameError, Condition, Error, Flags, Given, Heading, Health, Kind, Maker, ObjectId, Position,
    Reflected, Status, Veterancy,
};
use crate::features::Pose;
use crate::object::{Context, PartColumn, PartType, Registry, Seen, Setup, Template, View, Watch};
use crate::sim::{Registered, Simulation};

type Outcome<T = ()> = Result<T, ByNameError>;

/// A game has these even if none of its classes in Rust uses them.
const BASIC_PARTS: [&PartType; 9] = [
    PartType::of::<Position>(),
    PartType::of::<Heading>(),
    PartType::of::<Health>(),
    PartType::of::<Pose>(),
    PartType::of::<Maker>(),
    PartType::of::<Veterancy>(),
    PartType::of::<Flags<Kind>>(),
    PartType::of::<Flags<Status>>(),
    PartType::of::<Flags<Condition>>(),
];

enum KnownPart {
    Typed(&'static PartType),
    Plain(PlainType, PlainPart),
}

impl KnownPart {
    fn find(registry: &Registry, name: &str) -> Outcome<Self> {
        let mut plain = registry.extensions.get::<Declared>().into_iter().flat_map(|it| &it.parts);
        let used = registry.classes().flat_map(|class| &class.parts).map(|it| it.of);
        let typed = || BASIC_PARTS.into_iter().chain(used).find(|it| it.name == name);
        let plain = plain.find(|(of, _)| of.name() == name).map(|&(of, it)| Self::Plain(of, it));
        plain.or_else(|| typed().map(Self::Typed)).ok_or_else(|| ByNameError::unknown("part", name))
    }

    fn described(&self) -> (TypeKey, Shape) {
        match self {
            Self::Typed(typed) => (typed.key, (typed.shape)()),
            Self::Plain(of, _) => (of.key(), of.shape().clone()),
        }
    }

    fn watch(&self) -> Watch {
        match self {
            Self::Typed(typed) => (typed.key.rust, 0),
            Self::Plain(of, _) => plain_watch(*of),
        }
    }
}

fn plain_watch(of: PlainType) -> Watch {
    (of.key().rust, of.index() as usize)
}

fn module_named(registry: &Registry, name: &str) -> Outcome<ModuleKind<Simulation>> {
    let kind = registry.extensions.get::<Registered>().and_then(|it| it.world_modules.get(name));
    kind.cloned().ok_or_else(|| ByNameError::unknown("world module", name))
}

fn plain_module_kind(registry: &Registry, of: PlainType) -> Outcome<ModuleKind<Simulation>> {
    let other = || {
        ByNameError::unfit(of.name(), Misfit("it was registered with another struct".to_owned()))
    };
    Some(module_named(registry, of.name())?).filter(|kind| kind.id() == of.key()).ok_or_else(other)
}

/// What the modules of a [`Hosted`](super::Hosted) class set up.
impl Setup<'_> {
    /// Gives the module being installed its state, unless the type has no members.
    pub fn plain_state(&mut self, start: Plain) -> Option<OwnColumn> {
        let (of, key) = (start.of(), self.key.clone());
        let has_members = *of.shape() != Shape::Record(Vec::new());
        let column = has_members.then(|| self.add_plain_column(&key, start))??;
        Some(OwnColumn {
            part: PartColumn { name: of.name(), column, published: None, typed: None },
            plain: Some(of),
        })
    }

    /// Gives its objects the part of a name, unless they have it.
    pub fn require_named(&mut self, name: &str) -> Outcome {
        match KnownPart::find(self.registry(), name)? {
            KnownPart::Typed(typed) => (typed.require)(self),
            KnownPart::Plain(..) if self.parts.iter().any(|part| part.name == name) => {}
            KnownPart::Plain(of, readers) => {
                self.set_plain_part(Plain::blank(of), readers.is_published)
            }
        }
        Ok(())
    }

    /// Like [`set_part`](Self::set_part).
    pub fn set_given(&mut self, part: Given<'_>) -> Outcome {
        let (known, mut bytes) = (KnownPart::find(self.registry(), part.name())?, Vec::new());
        let (symbols, unfit) = (self.symbols(), |misfit| ByNameError::unfit(part.name(), misfit));
        let (key, shape) = known.described();
        part.encode(key, &|| shape.clone(), symbols, &mut bytes).map_err(unfit)?;
        let (source, invalid) =
            (&mut Source::new(&bytes, symbols), |error: ReadError| unfit(error.into()));
        match known {
            KnownPart::Typed(typed) => (typed.start)(source).map_err(invalid)?(self),
            KnownPart::Plain(of, readers) => {
                let start = Plain::read(of, source).map_err(invalid)?;
                self.set_plain_part(start, readers.is_published);
            }
        }
        Ok(())
    }

    /// Fails unless a struct can be filled from the part of its name, and if `is_written` replace it.
    pub fn check_part(&self, of: PlainType, is_written: bool) -> Outcome {
        let (key, shape) = KnownPart::find(self.registry(), of.name())?.described();
        let checked = match key.plain {
            _ if *of.shape() == Shape::Record(Vec::new()) && !is_written => Ok(()),
            Some(own) if own != of && is_written => {
                Err(Misfit("it was registered with another struct".to_owned()))
            }
            _ => of
                .codec(key, || shape.clone())
                .and_then(|it| if is_written { it.check_complete() } else { Ok(()) }),
        };
        checked.map_err(|misfit| ByNameError::unfit(of.name(), misfit))
    }

    /// Like [`wake_on`](Self::wake_on).
    pub fn wake_on_named(&mut self, part: &str) -> Outcome {
        self.watching.push(KnownPart::find(self.registry(), part)?.watch());
        Ok(())
    }

    /// Like [`request`](Self::request), for a module that has been registered.
    pub fn request_named(&mut self, name: &str) -> Outcome {
        self.request_kind(module_named(self.registry(), name)?);
        Ok(())
    }
}

impl Context<'_> {
    /// Like [`signal`](Self::signal).
    pub fn signal_column(&mut self, part: OwnColumn) {
        let typed = part.part.typed.map(|it| (it.key.rust, 0));
        if let Some(watch) = typed.or(part.plain.map(plain_watch)) {
            self.wake_watchers(|each| each == watch);
        }
    }
}

impl<'a> Seen<'a> {
    /// The part of a name, if the object has it. It is an error if that is not published.
    pub fn part_named(&self, name: &str) -> Outcome<Option<Reflected<'a>>> {
        let Some(OwnColumn { part, plain }) = self.template().part_named(name) else {
            return Ok(None);
        };
        let index = part.published.ok_or_else(|| ByNameError::unknown("published part", name))?;
        let plain =
            || plain.and_then(|of| Some(Reflected::plain(of, self.plain_part(index, of.size())?)));
        Ok(part.typed.map_or_else(plain, |typed| (typed.seen)(self)))
    }
}

impl<'a> View<'a> {
    /// The state of a plain world module, if that exists.
    pub fn plain_module(self, of: PlainType) -> Outcome<Option<&'a Plain>> {
        let found = self.modules.plain(of);
        if found.is_none() {
            plain_module_kind(&self.content().registry, of)?;
        }
        Ok(found)
    }
}

impl Simulation {
    /// Fills a struct from an object's part of the same name, or with `tag` from the state of its
    /// module with that tag.
    pub fn read_named(
        &self,
        id: ObjectId,
        tag: Option<&str>,
        to: PlainType,
        out: &mut [u8],
    ) -> Outcome {
        let template =
            self.template_of(id).ok_or_else(|| ByNameError::unknown("object", &id.to_string()))?;
        let key = tag.map(|tag| {
            let slot = template.slots.iter().find(|slot| &*slot.tag == tag);
            slot.map_or_else(|| tag.to_owned(), |slot| Template::state_key(&slot.class, tag))
        });
        let (what, name) =
            key.as_ref().map_or(("part", to.name()), |key| ("module with state", key));
        let column = template.columns().position(|each| each == name);
        let column = column.ok_or_else(|| ByNameError::unknown(what, name))?;
        let (state, mut bytes) = (&template.state_types[column], Vec::with_capacity(64));
        if let Some(at) = self.store.entities().locate(id) {
            state.write_rows(&self.store.tables()[at.table.index()], column, &[at.row], &mut bytes);
        }
        // The list has one item.
        self.decode((state.key(), &|| state.shape()), bytes.get(4..).unwrap_or_default(), to, out)
    }

    /// Fills a struct from the world module of the same name.
    pub fn read_module(&self, to: PlainType, out: &mut [u8]) -> Outcome {
        let (kind, mut bytes) =
            (self.modules.kinds().find(|it| it.name() == to.name()), Vec::new());
        let kind = kind.ok_or_else(|| ByNameError::unknown("world module", to.name()))?;
        self.modules.write(to.name(), &mut bytes);
        self.decode((kind.id(), &|| kind.shape()), &bytes, to, out)
    }

    /// The state of a plain world module, which is created first if need be. It must be left
    /// [tidy](Plain::tidy).
    pub fn plain_module_mut(&mut self, of: PlainType) -> Outcome<&mut Plain> {
        let kind = plain_module_kind(&self.content().registry, of)?;
        kind.request(self.modules_mut()).map_err(Error::from)?;
        let running = || Error::from(phalanx_ecs::Error::ModuleRunning(of.name()));
        Ok(self.modules.plain_mut(of).ok_or_else(running)?)
    }

    fn decode(
        &self,
        (key, shape): (TypeKey, &dyn Fn() -> Shape),
        bytes: &[u8],
        to: PlainType,
        out: &mut [u8],
    ) -> Outcome {
        let source = &mut Source::new(bytes, self.content().symbols());
        let decoded = to.codec(key, shape).and_then(|codec| codec.decode(source, out));
        decoded.map_err(|misfit| ByNameError::unfit(to.name(), misfit))
    }
}
