//! The template rules of the standard classes, in the order they run.
//!
//! Most of them attach implicit modules. The order of an object's modules decides which hears a
//! message first, and is part of hashes and saves. So each rule names the one before it, and the
//! comments say where one also reads what another has done.

use phalanx_core::Registry;

use super::ai::attach_default_ai;
use super::becoming::follow_template_changes;
use super::body::attach_body_modules;
use super::construction::attach_selling;
use super::contain::attach_carrier;
use super::death::attach_health_tracking;
use super::movement::{attach_movement, attach_obstacle};
use super::powers::attach_bounty;
use super::presence::{set_presence, warn_of_missing_body};
use super::score::attach_scoring;
use super::supply::attach_dock_listing;
use super::uses::check_uses;
use super::veterancy::attach_experience;
use super::weapons::{attach_armament, attach_salvos};
use crate::classes::{attach_alarm, attach_buttons, attach_projectile_removal};
use crate::model::add_power_use;

pub(super) fn register(registry: &mut Registry) {
    // It takes a `Motion` or turrets as signs that another class steers, so it must see the
    // template before movement and weapons add to it.
    registry.template_rule("rts.ai", attach_default_ai);
    // It may add `Health`, which the rules for experience, movement, presence, missing health and
    // warnings look for.
    registry.template_rule("rts.body", attach_body_modules).after("rts.ai");
    registry.template_rule("rts.bounty", attach_bounty).after("rts.body");
    // A container is asked to `Attack` only after the AI has refused.
    registry.template_rule("rts.contain", attach_carrier).after("rts.bounty");
    registry.template_rule("rts.experience", attach_experience).after("rts.contain");
    registry.template_rule("rts.movement", attach_movement).after("rts.experience");
    registry.template_rule("rts.obstacles", attach_obstacle).after("rts.movement");
    registry.template_rule("rts.power", add_power_use).after("rts.obstacles");
    // It asks whether any module collides, and movement attaches one that does.
    registry.template_rule("rts.presence", set_presence).after("rts.power");
    registry.template_rule("rts.property", attach_selling).after("rts.presence");
    registry.template_rule("rts.scars", attach_health_tracking).after("rts.property");
    registry.template_rule("rts.score", attach_scoring).after("rts.scars");
    registry.template_rule("rts.supply", attach_dock_listing).after("rts.score");
    registry.template_rule("rts.traps", warn_of_missing_body).after("rts.supply");
    // It needs the turrets that the AI has set.
    registry.template_rule("rts.weapons", attach_armament).after("rts.traps");
    registry.template_rule("rts.weapons.barrage", attach_salvos).after("rts.weapons");
    // What a change of template does to a rider's seat decides where it is, and so what it blocks.
    registry.template_rule("rts.becoming", follow_template_changes).after("rts.weapons.barrage");
    registry.template_rule("rts.alarm", attach_alarm).after("rts.becoming");
    registry.template_rule("rts.buttons", attach_buttons).after("rts.alarm");

    registry.template_rule("rts.spent", attach_projectile_removal).after("rts.buttons");
    registry.content_check("rts.uses", check_uses);
}
