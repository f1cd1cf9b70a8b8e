//! The module that stands for a class in C, and leads each interface to its hook.

use std::sync::{Arc, OnceLock};

use phalanx_content::{Diagnostic, Entry, Problem, Reader};
use phalanx_core::hosted::{Hosted, Letter, OwnColumn, OwnRows, Plain, Reflected};
use phalanx_core::prelude::*;
use phalanx_core::{Class, ClassBuilder};
use phalanx_rts::{
    Boarding, Castable, Casting, Contain, ContainInterface, PowerInterface, PowerTerms, Seat,
};

use super::calling::{Cause, Installed};
use super::chunk::{PhxAnswer, PhxCasting, PhxHit};
use super::description::{PHX_CLASS_IGNORES_ALLIES, PHX_CLASS_STATIONARY, PhxBoarding};
use super::install::{PhxInstall, PhxSetup};
use super::plan::{Handler, Plan};
use crate::boundary::Outcome;
use crate::callbacks::{check, complaint, stop};
use crate::float_mode::StandardMode;
use crate::objects::bits;
use crate::sim::PhxSim;
use crate::teams::PhxTeam;
use crate::text::{PhxText, c_string, lasting};

pub(super) struct Foreign {
    it: Installed,
    filter: DieFilter,
    die_weight: u32,
    damage: DamageKeys,
    upgrade: UpgradeKeys,
    power: PowerTerms,
}

#[derive(Params)]
struct DamageKeys {
    damage_types: Filter<DamageType>,
}

#[derive(Params)]
struct UpgradeKeys {
    #[param(flatten)]
    trigger: Trigger,
    starts_active: bool,
}

impl Foreign {
    pub(super) fn class(plan: &Arc<Plan>, registry: &Registry) -> Outcome<Class> {
        type Add = fn(ClassBuilder<Foreign>) -> ClassBuilder<Foreign>;
        let hooks = &plan.hooks;
        let interfaces: [(bool, Add); 10] = [
            (!plan.has(PHX_CLASS_STATIONARY), ClassBuilder::moves),
            (hooks.create.is_some(), ClassBuilder::create),
            (hooks.body.is_some(), ClassBuilder::body),
            (hooks.damaged.is_some(), ClassBuilder::damage),
            (hooks.die.is_some(), ClassBuilder::die),
            (hooks.upgrade.is_some(), ClassBuilder::upgrade),
            (hooks.collide.is_some(), ClassBuilder::collide),
            (!plan.vetoes.is_empty(), ClassBuilder::veto),
            (hooks.cast.is_some(), ClassBuilder::implements::<PowerInterface>),
            (hooks.admit.is_some(), ClassBuilder::implements::<ContainInterface>),
        ];
        let wanted = interfaces.into_iter().filter(|it| it.0);
        let mut class = wanted.fold(Class::builder(&plan.name), |class, (_, add)| add(class));
        if hooks.update.is_some() {
            class = class.update_rows(plan.schedule);
        }
        for of in plan.hears.iter().filter_map(|it| it.of) {
            class = class.hears_as(registry, of)?;
        }
        for of in plan.obeys.iter().filter_map(|it| it.of) {
            class = class.obeys_as(registry, of)?;
        }
        plan.vetoes.iter().filter_map(|it| it.of).try_for_each(|of| registry.check_order(of))?;
        let plan = Arc::clone(plan);
        Ok(class.parsed_by(move |entries, _, reader| Self::read(&plan, entries, reader)).build())
    }

    /// The keys of an interface are only known if the class has it.
    fn read(plan: &Arc<Plan>, entries: &[Entry], reader: &mut Reader<'_>) -> Self {
        fn keys<P: Params>(
            is_wanted: bool,
            lines: &[Entry],
            known: &mut Vec<&str>,
            reader: &mut Reader<'_>,
        ) -> P {
            known.extend(P::keys().iter().filter(|_| is_wanted).map(|key| key.name));
            reader.read_known(if is_wanted { lines } else { &[] })
        }
        let (hooks, mut params) = (&plan.hooks, plan.default_params.clone());
        let known = &mut Vec::from_iter(plan.keys.members().iter().map(|it| it.name.as_str()));
        let rest = &Vec::from_iter(entries.iter().filter(|it| !known.contains(&it.key())).cloned());
        let (filter, damage, upgrade, power) = (
            keys(hooks.die.is_some(), rest, known, reader),
            keys(hooks.damaged.is_some(), rest, known, reader),
            keys(hooks.upgrade.is_some(), rest, known, reader),
            keys(hooks.cast.is_some(), rest, known, reader),
        );
        reader.each_entry(entries, |entry, reader| {
            let unknown = || {
                let warning =
                    || Problem::warning(format!("unknown key `{}` in {}", entry.key(), plan.name));
                (!known.contains(&entry.key())).then(|| warning().suggest(entry.key(), &*known))
            };
            plan.keys.read(&mut params, entry, reader).map_or_else(unknown, Result::err)
        });
        let it = Installed { plan: Arc::clone(plan), params, state: None, parts: OnceLock::new() };
        Self { it, filter, die_weight: 0, damage, upgrade, power }
    }

    fn set_up(&mut self, setup: &mut Setup<'_>) -> Result<Option<OwnColumn>, String> {
        let (plan, scale) = (Arc::clone(&self.it.plan), setup.scale());
        let (mut state, name) = (Plain::blank(plan.state), c_string(setup.name()));
        if let Some(hook) = plan.hooks.install {
            let radius = setup.geometry().circle_radius();
            let code = PhxSetup::lend(setup, |setup| {
                let mut install = PhxInstall {
                    size: size_of::<PhxInstall>() as u32,
                    die_weight: 0,
                    setup,
                    user: plan.hooks.user,
                    params: self.it.params.as_mut_ptr(),
                    state: state.bytes_mut().as_mut_ptr().cast(),
                    template_name: PhxText::of(&name),
                    ticks_per_second: scale.ticks_per_second,
                    cell_size: scale.cell,
                    radius,
                };
                // SAFETY: the game gave it as this hook, and all that it is given outlasts the call.
                let code = unsafe { hook(&raw mut install) };
                self.die_weight = install.die_weight;
                code
            });
            StandardMode::reassert();
            if code != 0 {
                return Err(complaint(code));
            }
            state.tidy(setup.symbols()).map_err(|misfit| format!("its hook left {misfit}"))?;
        }
        for part in &plan.parts {
            setup.check_part(part.of, part.is_written).map_err(|error| error.to_string())?;
            if !part.is_optional {
                setup.require_named(part.of.name()).map_err(|error| error.to_string())?;
            }
        }
        Ok(setup.plain_state(state))
    }

    /// Calls a handler with its struct.
    #[inline]
    fn handle(
        &self,
        handler: &Handler,
        value: Reflected<'_>,
        cause: Cause<'_>,
        own: OwnRows<'_>,
        cx: &mut Context<'_>,
    ) -> PhxAnswer {
        let mut copy = None;
        let bytes = handler.of.map(|of| {
            value.as_plain(of).unwrap_or_else(|| {
                let copy = copy.insert(Plain::blank(of));
                value
                    .copy_to(of, copy.bytes_mut(), cx.content().symbols())
                    .unwrap_or_else(|it| stop(it));
                copy.bytes()
            })
        });
        let message = bytes.map_or(std::ptr::null(), |it| it.as_ptr().cast());
        self.it.call_for_one(
            &Cause { hook: handler.hook, user: handler.user.0, message, ..cause },
            own,
            cx,
        )
    }

    fn on_hit(
        &self,
        cause: Cause<'_>,
        (hit, impact): (&Hit, Impact),
        own: OwnRows<'_>,
        cx: &mut Context<'_>,
    ) -> PhxAnswer {
        let (source, hit) = (hit.source, Some(&PhxHit::of(hit, impact)));
        self.it.call_for_one(&Cause { source, hit, ..cause }, own, cx)
    }
}

impl Module for Foreign {
    type State = ();
    type Own<'a> = OwnRows<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        match self.set_up(setup) {
            Ok(state) => self.it.state = state,
            Err(why) => setup.diagnose(Diagnostic::error(format!(
                "the class {} cannot be installed: {why}",
                self.it.plan.name
            ))),
        }
    }
}

impl Hosted for Foreign {
    fn update_rows(
        &self,
        own: OwnRows<'_>,
        due: &[u8],
        sleeps: &mut [Sleep],
        cx: &mut ChunkContext<'_, '_>,
    ) {
        self.it.update(own, due, sleeps, cx);
    }

    #[inline]
    fn receive(&self, own: OwnRows<'_>, letter: Letter<'_>, cx: &mut Context<'_>) -> Reply {
        let handlers = if letter.is_order { &self.it.plan.obeys } else { &self.it.plan.hears };
        let handler = match &handlers[..] {
            [only] => Some(only),
            _ => handlers
                .iter()
                .find(|it| it.of.is_some_and(|of| of.name() == letter.contents.name())),
        };
        let cause = Cause { source: letter.sender, ..Cause::of(None) };
        handler.map_or(Reply::Done, |it| self.handle(it, letter.contents, cause, own, cx).reply())
    }
}

impl Veto for Foreign {
    fn veto(
        &self,
        (): &mut (),
        mut own: OwnRows<'_>,
        order: Proposal<'_>,
        cx: &mut Context<'_>,
    ) -> Option<&'static str> {
        let mut handlers = self
            .it
            .plan
            .vetoes
            .iter()
            .filter(|it| it.of.is_none_or(|of| of.name() == order.name()));
        handlers.find_map(|handler| {
            let issuer = order.issuer().map_or(0, |team| team.index() as PhxTeam);
            let cause = Cause { order: lasting(order.name()), issuer, ..Cause::of(None) };
            self.handle(handler, order.reflect(), cause, own.reborrow(), cx).refusal()
        })
    }
}

impl Create for Foreign {
    fn create(&self, (): &mut (), own: OwnRows<'_>, cx: &mut Context<'_>) {
        self.it.call_for_one(&Cause::of(self.it.plan.hooks.create), own, cx);
    }
}

impl Body for Foreign {
    fn take_hit(&self, (): &mut (), own: OwnRows<'_>, hit: &Hit, cx: &mut Context<'_>) -> Impact {
        self.on_hit(Cause::of(self.it.plan.hooks.body), (hit, Impact::Ignored), own, cx).impact()
    }
}

impl Damage for Foreign {
    fn damage_types(&self) -> Filter<DamageType> {
        self.damage.damage_types.clone()
    }

    fn damaged(&self, (): &mut (), own: OwnRows<'_>, wound: &Wound, cx: &mut Context<'_>) {
        self.on_hit(Cause::of(self.it.plan.hooks.damaged), (&wound.hit, wound.impact), own, cx);
    }
}

impl Die for Foreign {
    fn filter(&self) -> &DieFilter {
        &self.filter
    }

    fn weight(&self) -> Option<u32> {
        (self.die_weight > 0).then_some(self.die_weight)
    }

    fn die(&self, (): &mut (), own: OwnRows<'_>, hit: &Hit, cx: &mut Context<'_>) {
        self.on_hit(Cause::of(self.it.plan.hooks.die), (hit, Impact::Ignored), own, cx);
    }
}

impl Upgradable for Foreign {
    fn trigger(&self) -> &Trigger {
        &self.upgrade.trigger
    }

    fn starts_active(&self) -> bool {
        self.upgrade.starts_active
    }

    fn upgrade(&self, (): &mut (), own: OwnRows<'_>, cx: &mut Context<'_>) {
        self.it.call_for_one(&Cause::of(self.it.plan.hooks.upgrade), own, cx);
    }
}

impl Collide for Foreign {
    fn with_allies(&self) -> bool {
        !self.it.plan.has(PHX_CLASS_IGNORES_ALLIES)
    }

    fn collide(&self, (): &mut (), own: OwnRows<'_>, contact: &Contact, cx: &mut Context<'_>) {
        let cause = Cause { source: Some(contact.other), ..Cause::of(self.it.plan.hooks.collide) };
        self.it.call_for_one(&cause, own, cx);
    }
}

impl Castable for Foreign {
    fn terms(&self) -> &PowerTerms {
        &self.power
    }

    fn cast(
        &self,
        (): &mut (),
        own: OwnRows<'_>,
        casting: &Casting,
        cx: &mut Context<'_>,
    ) -> Reply {
        let Casting { power, target, at, option, .. } = *casting;
        let casting =
            PhxCasting { power: power.index() as u32, at: at.into(), target: bits(target), option };
        let message = (&raw const casting).cast();
        let cause = Cause { source: target, message, ..Cause::of(self.it.plan.hooks.cast) };
        self.it.call_for_one(&cause, own, cx).reply()
    }
}

impl Contain for Foreign {
    fn admit(&self, asked: &Boarding<'_>) -> Result<Seat, &'static str> {
        let aboard: Vec<_> = asked.aboard.iter().map(|id| id.to_bits()).collect();
        PhxSim::lend_to_read(asked.simulation, |sim| {
            let mut boarding = PhxBoarding {
                size: size_of::<PhxBoarding>() as u32,
                is_exposed: false,
                is_armed: false,
                sim,
                user: self.it.plan.hooks.user,
                params: self.it.params.as_ptr(),
                host: asked.host.to_bits(),
                rider: asked.rider.to_bits(),
                aboard: aboard.as_ptr(),
                aboard_count: aboard.len(),
                refusal: PhxText::NULL,
            };
            // SAFETY: the game gave it as this hook, and all that it is given outlasts the call.
            check(self.it.plan.hooks.admit.map_or(0, |hook| unsafe { hook(&raw mut boarding) }));
            let refusal = PhxAnswer { refusal: boarding.refusal, ..PhxAnswer::NONE }.refusal();
            refusal.map_or(Ok(Seat { exposed: boarding.is_exposed, armed: boarding.is_armed }), Err)
        })
    }
}
