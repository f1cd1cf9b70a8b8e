//! For each interface, the modules of a template that implement it.

use phalanx_ecs::Column;

use crate::mail::{KindId, MessageKind, Route};
use crate::module::{Needs, Topic};
use crate::{DamageType, DieFilter, Filter, Flags, PowerTerms, Trigger, Upgrade};

/// One hook of one module.
#[derive(Clone, Copy)]
pub(crate) struct Hook {
    pub(crate) slot: u16,
    pub(crate) index: u16,
}

pub(crate) struct DieHook {
    pub(crate) hook: Hook,
    pub(crate) filter: DieFilter,
    pub(crate) weight: Option<u32>,
}

pub(crate) struct UpgradeHook {
    pub(crate) hook: Hook,
    pub(crate) trigger: Trigger,
    pub(crate) starts_active: bool,
    pub(crate) fired: Column<bool>,
}

#[derive(Default)]
pub(crate) struct Dispatch {
    /// The slots that update, in running order.
    pub(crate) update: Vec<u16>,
    pub(crate) create: Vec<Hook>,
    pub(crate) body: Option<Hook>,
    pub(crate) damage: Vec<(Hook, Filter<DamageType>)>,
    pub(crate) die: Vec<DieHook>,
    pub(crate) upgrade: Vec<UpgradeHook>,
    /// Every upgrade that one of those mentions as a trigger.
    pub(crate) triggers: Flags<Upgrade>,
    pub(crate) powers: Vec<(Hook, PowerTerms)>,
    /// Each with whether it wants allies too.
    pub(crate) collide: Vec<(Hook, bool)>,
    /// For each kind of message, whether sending it can have any effect, and who hears it.
    listeners: Vec<(bool, Vec<Hook>)>,
}

impl Dispatch {
    pub(super) fn new(modules: &[Needs], kinds: &[MessageKind]) -> Self {
        let mut all = Self { listeners: vec![(false, Vec::new()); kinds.len()], ..Self::default() };
        for (slot, needs) in (0..).zip(modules) {
            all.update.extend(needs.schedule.map(|_| slot));
            for (index, &topic) in (0..).zip(&needs.topics) {
                all.add(Hook { slot, index }, topic, needs, kinds);
            }
        }
        all.update.sort_by_key(|&slot| modules[usize::from(slot)].schedule.map(|each| each.stage));
        all.triggers = all.upgrade.iter().flat_map(|each| each.trigger.triggers()).collect();
        for ((accepts, hooks), kind) in all.listeners.iter_mut().zip(kinds) {
            *accepts = match kind.route {
                Route::Listeners => !hooks.is_empty(),
                Route::Hit | Route::Grant | Route::Revoke | Route::Order { .. } => true,
                Route::Created => {
                    !(all.create.is_empty() && all.upgrade.is_empty() && all.powers.is_empty())
                }
                Route::Reconsider => !all.upgrade.is_empty(),
                Route::Contact => !all.collide.is_empty(),
                Route::Effect(_) | Route::Event => false,
            };
        }
        all
    }

    fn add(&mut self, hook: Hook, topic: Topic, needs: &Needs, kinds: &[MessageKind]) {
        match topic {
            Topic::Create => self.create.push(hook),
            Topic::Body => self.body = Some(hook),
            Topic::Damage => self.damage.push((hook, needs.damage.clone())),
            Topic::Die => {
                let terms = needs.die.clone();
                self.die.extend(terms.map(|(filter, weight)| DieHook { hook, filter, weight }));
            }
            Topic::Upgrade => {
                if let Some((trigger, starts_active, fired)) = needs.upgrade.clone() {
                    self.upgrade.push(UpgradeHook { hook, trigger, starts_active, fired });
                }
            }
            Topic::Power => self.powers.extend(needs.power.map(|terms| (hook, terms))),
            Topic::Collide { with_allies } => self.collide.push((hook, with_allies)),
            Topic::Message(id) => {
                // The same type may also be registered as an effect or an event.
                let for_objects =
                    |kind: &MessageKind| !matches!(kind.route, Route::Effect(_) | Route::Event);
                if let Some(kind) = kinds.iter().position(|kind| kind.id == id && for_objects(kind))
                {
                    self.listeners[kind].1.push(hook);
                }
            }
        }
    }

    #[inline]
    pub(crate) fn accepts(&self, kind: KindId) -> bool {
        self.listeners[kind.index()].0
    }

    #[inline]
    pub(crate) fn listeners(&self, kind: KindId) -> &[Hook] {
        &self.listeners[kind.index()].1
    }

    pub(crate) fn collides_with_allies(&self) -> bool {
        self.collide.iter().any(|&(_, with_allies)| with_allies)
    }
}
