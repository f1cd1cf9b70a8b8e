//! What an object does with a message: which of its modules run, and in what order.

use std::any::Any;

use super::visit::Visit;
use crate::event::{Damaged, Died, Healed, Refused, Upgraded};
use crate::mail::{Address, KindId, Route};
use crate::module::Answer;
use crate::order::{Ordered, Terms};
use crate::upgrade::GrantToTeam;
use crate::{
    Contact, Death, Flags, Grant, Hit, Impact, Relation, Reply, Revoke, Scope, Upgrade, Wound,
    damage, rank, status,
};

impl Visit<'_> {
    #[inline]
    pub(super) fn react(&mut self, kind: KindId, slot: u16, message: &dyn Any) {
        if self.status().has(status::REMOVED) {
            return;
        }
        match self.cx.content().message_kinds()[kind.index()].route {
            Route::Listeners => self.tell(kind, slot, message),
            Route::Hit => message.downcast_ref().into_iter().for_each(|hit| self.take_hit(hit)),
            Route::Grant => message.downcast_ref().into_iter().for_each(|grant| self.grant(grant)),
            Route::Contact => {
                message.downcast_ref().into_iter().for_each(|contact| self.collide(contact))
            }
            Route::Revoke => {
                let upgrades = message.downcast_ref().map(|&Revoke(upgrade)| upgrade);
                self.take_upgrades(&upgrades.into_iter().collect());
            }
            Route::Created => self.create(),
            Route::Reconsider => self.test_upgrades(),
            Route::Order { for_players, terms, .. } => {
                self.obey(kind, for_players, terms(message), message)
            }
            Route::Effect(_) | Route::Event => {}
        }
    }

    pub(super) fn tell(&mut self, kind: KindId, slot: u16, message: &dyn Any) {
        for &hook in self.cx.template().dispatch.listeners(kind) {
            if slot == Address::ALL_SLOTS || slot == hook.slot {
                self.call(hook, message);
            }
        }
    }

    fn create(&mut self) {
        self.start_charges();
        for &hook in &self.cx.template().dispatch.create {
            self.call(hook, &());
        }
        self.test_upgrades();
    }

    fn collide(&mut self, contact: &Contact) {
        let world = self.cx.world();
        let other = world.object(contact.other);
        let allies =
            other.is_some_and(|other| world.relation(self.cx.team(), &other) == Relation::Ally);
        for &(hook, with_allies) in &self.cx.template().dispatch.collide {
            if (with_allies || !allies) && !self.status().has(status::DEAD) {
                self.call(hook, contact);
            }
        }
    }

    /// BODY, DAMAGE and DIE, in one visit. The dead ignore everything.
    fn take_hit(&mut self, hit: &Hit) {
        if self.status().has(status::DEAD) || hit.amount.is_nan() {
            return;
        }
        if self.status().has(status::ENCLOSED) && !hit.reaches_inside() {
            return;
        }
        let dispatch = &self.cx.template().dispatch;
        let impact = match dispatch.body.map(|body| self.call(body, hit)) {
            Some(Answer::Impact(impact)) => impact,
            _ if hit.fatal || hit.damage_type == damage::UNRESISTABLE => Impact::Killed(None),
            _ => Impact::Ignored,
        };
        let Hit { damage_type, source, .. } = *hit;
        match impact {
            Impact::Ignored => return,
            Impact::Killed(None) => return self.die(hit),
            Impact::Healed(amount) => self.cx.report(Healed { amount }),
            Impact::Damaged(amount) | Impact::Felled(amount) | Impact::Killed(Some(amount)) => {
                self.cx.report(Damaged { amount, damage_type, source });
            }
        }
        for (hook, types) in &dispatch.damage {
            if types.passes(damage_type) {
                self.call(*hook, &Wound { hit: *hit, impact });
            }
        }
        match impact {
            Impact::Killed(_) => self.die(hit),
            Impact::Felled(_) => self.run_die_modules(hit, true),
            _ => {}
        }
    }

    fn die(&mut self, hit: &Hit) {
        let (template, world) = (self.cx.template(), self.cx.world());
        self.set_status(self.cx.row(), status::DEAD, true);
        self.cx.report(Died { death_type: hit.death_type, source: hit.source });
        self.cx.lane.kills +=
            u64::from(world.teams().relation(hit.team, self.cx.team()) == Relation::Enemy);
        if let Some(kind) = world.content().message_kind::<Death>() {
            self.tell(kind, Address::ALL_SLOTS, &Death(*hit));
        }
        if template.dispatch.die.is_empty() {
            return self.mark_removed(self.cx.row());
        }
        self.run_die_modules(hit, false);
    }

    /// The module that is drawn runs in the place of the first that took part in the draw.
    fn run_die_modules(&mut self, hit: &Hit, only_drawn: bool) {
        let template = self.cx.template();
        let rank = template.veterancy.map_or(rank::REGULAR, |column| self.cell(column).0);
        let status = self.status().clone();
        let willing =
            template.dispatch.die.iter().filter(|each| each.filter.passes(hit, rank, &status));
        // A weight of 0 counts as 1, so that a lone module is always drawn.
        let weight = |weight: u32| u64::from(weight.max(1));
        let total = willing.clone().filter_map(|each| each.weight.map(weight)).sum();
        self.cx.slot = Address::ALL_SLOTS;
        let (draw, mut reached) = (self.cx.random().below(total), 0);
        let mut drawn = willing.clone().find(|each| {
            reached += each.weight.map_or(0, weight);
            reached > draw
        });
        for each in willing {
            let runs = match each.weight {
                Some(_) => drawn.take(),
                None => Some(each).filter(|_| !only_drawn),
            };
            if let Some(each) = runs {
                self.call(each.hook, hit);
            }
        }
    }

    fn grant(&mut self, &Grant(upgrade): &Grant) {
        match self.cx.content().definition(upgrade).map(|each| each.scope) {
            Some(Scope::Player) => self.cx.defer(GrantToTeam { team: self.cx.team(), upgrade }),
            Some(Scope::Object) => {
                if let Some(column) = self.cx.template().upgrades {
                    self.cell(column).insert(upgrade);
                    self.test_upgrades();
                }
            }
            None => {}
        }
    }

    /// Fires the UPGRADE modules whose triggers are met, all judged by what is held at the start.
    fn test_upgrades(&mut self) {
        let template = self.cx.template();
        let Some(column) = template.upgrades else { return };
        let building = self.status().has(status::UNDER_CONSTRUCTION);
        let own = self.cell(column).clone();
        let owners = self.cx.world().teams().get(self.cx.team()).upgrades();
        for each in &template.dispatch.upgrade {
            let met = each.starts_active || (!building && each.trigger.is_met(&own, owners));
            if !met || *self.cell(each.fired) {
                continue;
            }
            self.take_upgrades(&each.trigger.removes_upgrades);
            *self.cell(each.fired) = true;
            let tag = &template.slots[usize::from(each.hook.slot)].tag;
            self.cx.report_with(|| Upgraded { tag: tag.to_string() });
            self.call(each.hook, &());
        }
    }

    fn take_upgrades(&mut self, upgrades: &Flags<Upgrade>) {
        let template = self.cx.template();
        let Some(column) = template.upgrades else { return };
        for upgrade in upgrades.iter() {
            self.cell(column).remove(upgrade);
            for each in template.dispatch.upgrade.iter().filter(|each| !each.starts_active) {
                *self.cell(each.fired) &=
                    !each.trigger.triggers().any(|trigger| trigger == upgrade);
            }
        }
    }

    fn obey(&mut self, kind: KindId, for_players: bool, terms: Terms, order: &dyn Any) {
        let id = self.cx.id();
        (self.cx.group, self.cx.berth) = (terms.group, terms.berth);
        let reply = match terms.issuer {
            Some(_) if !for_players => Reply::Refused("players cannot give this order"),
            Some(issuer) if issuer != self.cx.team() => {
                Reply::Refused("it belongs to another player")
            }
            _ => self.carry_out(kind, order),
        };
        (self.cx.group, self.cx.berth) = (1, None);
        match reply {
            Reply::Begun if !terms.queued => self.cx.lane.redirected.push((id, terms.number)),
            Reply::Pending => {
                self.cx.lane.pending.push((id, (!terms.queued).then_some(terms.number)))
            }
            Reply::Refused(reason) => self.cx.report_with(|| Refused { reason: reason.to_owned() }),
            _ => {}
        }
        if terms.queued && !self.status().has(status::BUSY) {
            self.cx.lane.idle.push(id);
        }
    }

    fn carry_out(&mut self, kind: KindId, order: &dyn Any) -> Reply {
        if let Some(Ordered { order: hit, .. }) = order.downcast_ref() {
            self.take_hit(hit);
            return Reply::Done;
        }
        if let Some(Ordered { order: grant, .. }) = order.downcast_ref() {
            self.grant(grant);
            return Reply::Done;
        }
        if self.status().has(status::DEAD) {
            return Reply::Refused("it is dead");
        }
        let (row, was_busy) = (self.cx.row(), self.status().has(status::BUSY));
        // Set first, so that a hook can begin an order and finish it at once.
        self.set_status(row, status::BUSY, true);
        let mut reply =
            self.cast(order).unwrap_or(Reply::Refused("none of its modules takes this order"));
        for &hook in self.cx.template().dispatch.listeners(kind) {
            if let (Reply::Refused(_), false) = (reply, self.status().has(status::REMOVED))
                && let Answer::Reply(answer) = self.call(hook, order)
            {
                reply = answer;
            }
        }
        if reply != Reply::Begun && !was_busy {
            self.set_status(row, status::BUSY, false);
        }
        reply
    }
}
