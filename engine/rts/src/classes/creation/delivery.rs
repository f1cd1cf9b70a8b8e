//! `DeliverPayload`.

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::prelude::*;
use phalanx_core::units::Coordinates;

use crate::model::{Counted, CreationOptions, CreationStep, Origin, Slot, Weapon, cruise_height};

#[derive(Params)]
#[params(unused = "DeliveryDecal DeliveryDecalRadius")]
#[params(unused = "VisibleDropBoneBaseName VisibleSubObjectBaseName ExitPitchRate")]
#[params(unused = "StrafeLength StrafeWeaponFX")]
pub(super) struct Delivery {
    /// What carries it. That needs a `DeliverPayloadAIUpdate`.
    transport: Option<TemplateId>,
    /// How many of those fly, each with the whole payload.
    #[param(default = 1)]
    formation_size: u8,
    /// How far apart they fly, in a wedge.
    #[param(default = 25.0)]
    formation_spacing: f32,
    /// From 0 to 1: how much their targets close up.
    weapon_convergence_factor: f32,
    /// How far the target of each but the first may stray.
    weapon_error_radius: f32,
    /// Each waits up to this long before it sets out.
    delay_delivery_max: Ticks,
    #[param(flatten)]
    plan: Plan,
    /// Whether they start at full speed, instead of at rest.
    start_at_max_speed: bool,
    /// Whether they start at their locomotor's height, instead of the origin's.
    #[param(default = true)]
    start_at_preferred_height: bool,
}

/// What each transport is to do.
#[derive(Params, State, Clone)]
pub(super) struct Plan {
    /// A template, and how many of it.
    #[param(repeat)]
    pub(super) payload: Vec<PayloadItem>,
    /// Each item is dropped in one of these.
    pub(super) put_in_container: Option<TemplateId>,
    /// Whether parachutes steer to the target.
    pub(super) parachute_directly: bool,
    /// Whether the transport fires its weapon in place of each item.
    pub(super) fire_weapon: bool,
    /// It drops within this distance of the target.
    pub(super) delivery_distance: f32,
    /// On the way in, this is added to that.
    pub(super) pre_open_distance: f32,
    /// The time between two drops.
    pub(super) drop_delay: Ticks,
    /// Where items appear, from the transport.
    #[param(via = Coordinates)]
    pub(super) drop_offset: Vec3,
    /// How much that varies, to each side.
    #[param(via = Coordinates)]
    pub(super) drop_variance: Vec3,
    /// Whether its velocity acts on them as a force.
    pub(super) inherit_transport_velocity: bool,
    /// How many passes it makes at most.
    #[param(default = 1)]
    pub(super) max_attempts: u32,
    /// Whether it is then removed at once, instead of at the map's edge.
    pub(super) self_destruct_object: bool,
    /// How many more items it launches as projectiles.
    pub(super) visible_num_bones: u16,
    /// How many of those with each drop.
    pub(super) visible_items_dropped_per_interval: u16,
    /// The template of those projectiles.
    pub(super) visible_payload_template_name: Option<TemplateId>,
    /// The weapon that they carry.
    pub(super) visible_payload_weapon_template: Option<Id<Weapon>>,
    /// From this distance it strafes the target. It does not lose height.
    pub(super) dive_start_distance: f32,
    /// The distance at which it stops strafing.
    pub(super) dive_end_distance: f32,
    /// The slot of the weapon that it strafes with.
    pub(super) strafing_weapon_slot: Slot,
}

#[derive(State, Clone, Default)]
#[state(name = "Lot")]
pub(super) struct PayloadItem {
    pub(super) template: Option<TemplateId>,
    pub(super) count: u16,
}

impl Field for PayloadItem {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let Counted(template, count) = reader.value(words)?;
        *self = Self { template, count: reader.clamp(count, ..=u32::from(u16::MAX), 1.0) as u16 };
        Ok(())
    }
}

/// The message that sends a transport on its way.
#[derive(State, Clone)]
#[state(name = "Consignment")]
pub(super) struct StartDelivery {
    pub(super) plan: Plan,
    pub(super) target: Vec3,
    pub(super) wait: Ticks,
    pub(super) is_at_rest: bool,
}

impl CreationStep for Delivery {
    fn run(&self, origin: &Origin, options: &mut CreationOptions, cx: &mut Context<'_>) {
        let Some(target) = options.target else { return };
        if options.delivers {
            return cx.send(
                cx.id(),
                StartDelivery {
                    plan: self.plan.clone(),
                    target,
                    wait: Ticks(0),
                    is_at_rest: false,
                },
            );
        }
        let Some(transport) = self.transport.and_then(|id| cx.content().template(id)) else {
            return;
        };
        let (world, mut random) = (cx.world(), cx.random());
        let heading = (target - origin.position).truncate().normalize_or(origin.heading);
        let lead = origin.position.truncate() - heading * 1.5 * self.plan.delivery_distance;
        for index in 0..self.formation_size {
            let wing = Vec2::new(-1.0, if index % 2 == 0 { -1.0 } else { 1.0 }).normalize();
            let offset =
                heading.rotate(wing) * self.formation_spacing * f32::from(index.div_ceil(2));
            let error =
                random.between(0.0, if index == 0 { 0.0 } else { self.weapon_error_radius });
            let stray =
                offset * (1.0 - self.weapon_convergence_factor) + random.direction() * error;
            let (start, aim) = (lead + offset, target.truncate() + stray);
            if !start.is_finite() || !aim.is_finite() {
                continue;
            }
            let (target, wait) =
                (aim.extend(world.height(aim)), random.ticks(Ticks(0), self.delay_delivery_max));
            let ground = world.height(start);
            let start = start.extend(if self.start_at_preferred_height {
                ground + cruise_height(transport)
            } else {
                origin.position.z.max(ground)
            });
            let spawning = cx.spawn(transport.id(), start).facing(heading);
            spawning.with(StartDelivery {
                plan: self.plan.clone(),
                target,
                wait,
                is_at_rest: !self.start_at_max_speed,
            });
        }
    }
}
