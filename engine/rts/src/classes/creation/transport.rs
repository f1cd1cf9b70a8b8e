//! `DeliverPayloadAIUpdate`.

use phalanx_core::Maker;
use phalanx_core::prelude::*;

use super::delivery::{Plan, StartDelivery};
use crate::model::{
    AddVelocity, AiKeys, CalledBy, Drive, DropZone, DroppedOn, Exit, Flies, Hatch, Impulse, Load,
    Origin, Salvo, Shot, Velocity, condition, is_inside_turn, is_leaving_map, status,
};

/// Flies a `DeliverPayload` to its target at the locomotor's speed and height, and then leaves the
/// map. Items come to exist as they are dropped.
#[derive(Params)]
#[params(unused = "MaxAttempts DropOffset DropVariance DropDelay PutInContainer DeliveryDistance")]
#[params(unused = "DeliveryDecal DeliveryDecalRadius")]
pub(super) struct DeliverPayloadAIUpdate {
    /// How long from coming in range to the first drop.
    door_delay: Ticks,
    #[param(flatten)]
    _ai: AiKeys,
    #[param(skip)]
    drive: Option<Drive>,
}

#[derive(State, Clone, Copy, PartialEq)]
enum Leg {
    Inbound,
    /// With when the next drop is due.
    Dropping(Tick),
    /// With when it has room to turn.
    Overshooting(Tick),
    Outbound,
}

#[derive(State, Clone)]
pub(super) struct Flight {
    /// Its counts go down as items are dropped and passes are made.
    plan: Plan,
    target: Vec3,
    leg: Leg,
    /// How much speed it has yet to gain.
    lag: f32,
    /// How much height it has yet to gain.
    rise: f32,
}

#[derive(Parts)]
pub(super) struct DeliveryParts<'a> {
    position: &'a mut Position,
    heading: &'a mut Heading,
    velocity: Option<&'a mut Velocity>,
    flags: &'a mut Flags<Status>,
    looks: &'a mut Flags<Condition>,
    maker: &'a Maker,
}

impl Module for DeliverPayloadAIUpdate {
    type State = Option<Flight>;
    type Own<'a> = DeliveryParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.drive = Drive::of(setup);
    }
}

impl On<StartDelivery> for DeliverPayloadAIUpdate {
    fn on(
        &self,
        flight: &mut Option<Flight>,
        own: DeliveryParts<'_>,
        order: &StartDelivery,
        cx: &mut Context<'_>,
    ) {
        // Being held keeps its locomotor out of it, which would not leave the map.
        own.flags.extend([status::HELD, status::AIRBORNE_TARGET]);
        let (speed, height) =
            self.drive.as_ref().map(|it| (it.healthy.speed, it.cruise_height)).unwrap_or_default();
        let rise = cx.world().height(own.position.xy()) + height - own.position.0.z;
        let lag = if order.is_at_rest { speed } else { 0.0 };
        *flight = Some(Flight {
            plan: order.plan.clone(),
            target: order.target,
            leg: Leg::Inbound,
            lag,
            rise,
        });
        cx.sleep(Sleep::For(order.wait));
    }
}

impl On<Death> for DeliverPayloadAIUpdate {
    fn on(
        &self,
        flight: &mut Option<Flight>,
        DeliveryParts { flags, .. }: DeliveryParts<'_>,
        _: &Death,
        _: &mut Context<'_>,
    ) {
        if flight.take().is_some() {
            flags.remove(status::HELD);
        }
    }
}

impl Update for DeliverPayloadAIUpdate {
    const STAGE: Stage = Stage::Physics;
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        flight: &mut Option<Flight>,
        own: DeliveryParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let DeliveryParts { position: at, heading, velocity, looks, maker, .. } = own;
        let Some(flight) = flight else { return Sleep::Forever };
        let Some(drive) = self.drive.as_ref().filter(|drive| drive.healthy.speed > 0.0) else {
            cx.remove();
            return Sleep::Forever;
        };
        flight.lag = (flight.lag - drive.healthy.acceleration).max(0.0);
        flight.rise -= flight.rise.clamp(-drive.healthy.speed / 2.0, drive.healthy.speed / 2.0);
        let (world, speed) = (cx.world(), drive.healthy.speed - flight.lag);
        // It flies out of a turn that would only take it round the target.
        let radius = speed / drive.healthy.turn_angle;
        if flight.leg == Leg::Inbound
            && !is_inside_turn(at.xy(), heading.0, flight.target.truncate(), radius)
        {
            let direction = (flight.target - at.0).truncate().normalize_or(heading.0);
            heading.0 = drive.healthy.turn.towards(heading.0, direction);
        }
        let to = at.xy() + heading.0 * speed;
        at.0 = to.extend(world.height(to) + drive.cruise_height - flight.rise);
        let origin = Origin {
            velocity: (heading.0 * speed).extend(0.0),
            maker: maker.0,
            ..Origin::at(at.0, heading.0)
        };
        velocity.into_iter().for_each(|velocity| velocity.0 = origin.velocity);

        flight.strafe(&origin, speed, cx);
        flight.leg = flight.next_leg(self.door_delay, &origin, speed, cx);
        looks.set(condition::DOOR_1_OPENING, matches!(flight.leg, Leg::Dropping(_)));
        if flight.leg == Leg::Outbound
            && (flight.plan.self_destruct_object || is_leaving_map(world, to, heading.0))
        {
            cx.remove();
        }
        Sleep::NONE
    }
}

impl Flight {
    fn next_leg(
        &mut self,
        door_delay: Ticks,
        origin: &Origin,
        speed: f32,
        cx: &mut Context<'_>,
    ) -> Leg {
        let (now, offset) = (cx.tick(), (self.target - origin.position).truncate());
        let is_closing = offset.dot(origin.heading) > 0.0;
        let reach = self.plan.delivery_distance
            + if is_closing { self.plan.pre_open_distance } else { 0.0 };
        let is_in_range = offset.length() <= reach.max(2.0 * speed);
        match self.leg {
            Leg::Inbound if is_in_range => Leg::Dropping(now + door_delay),
            Leg::Dropping(_) if !is_in_range => {
                self.plan.max_attempts = self.plan.max_attempts.saturating_sub(1);
                let turns_at = now + cx.content().scale().milliseconds(2000);
                if self.plan.max_attempts > 0 { Leg::Overshooting(turns_at) } else { Leg::Outbound }
            }
            Leg::Dropping(due) if due <= now => {
                self.drop_item(origin, cx);
                self.launch_items(origin, cx);
                let has_more = self.plan.payload.iter().any(|lot| lot.count > 0)
                    || self
                        .plan
                        .visible_num_bones
                        .min(self.plan.visible_items_dropped_per_interval)
                        > 0;
                if has_more { Leg::Dropping(now + self.plan.drop_delay) } else { Leg::Outbound }
            }
            Leg::Overshooting(due) if due <= now => Leg::Inbound,
            leg => leg,
        }
    }

    /// Opens fire once, for as long as the dive takes.
    fn strafe(&mut self, origin: &Origin, speed: f32, cx: &mut Context<'_>) {
        let distance = (self.target - origin.position).truncate().length();
        if distance < self.plan.dive_start_distance {
            self.plan.dive_start_distance = 0.0;
            let lasts = Ticks(((distance - self.plan.dive_end_distance) / speed) as u32);
            let salvo = Salvo::new(self.plan.strafing_weapon_slot as u8, u32::MAX, self.target);
            cx.send(cx.id(), salvo.until(cx.tick() + lasts));
        }
    }

    fn drop_item(&mut self, origin: &Origin, cx: &mut Context<'_>) {
        let plan = &mut self.plan;
        let Some(lot) = plan.payload.iter_mut().find(|lot| lot.count > 0) else { return };
        lot.count -= 1;
        if plan.fire_weapon {
            return cx.send(cx.id(), Salvo::new(0, 1, self.target + plan.drop_offset));
        }
        let mut random = cx.random();
        let spread = plan.drop_variance.to_array().map(|most| random.between(-most, most));
        let at = origin.position + plan.drop_offset + Vec3::from(spread);
        let Some(item) = lot.template.filter(|_| at.is_finite()) else { return };
        let has_exit =
            |it: &Seen<'_>| it.template().facet::<Exit>().is_some_and(|exit| exit.takes_paratroops);
        let caller = origin.maker.and_then(|id| cx.world().object(id)).filter(has_exit);
        let passes_velocity = Hatch::of(Some(cx.template())).passes_velocity;
        let spawning = cx.spawn(plan.put_in_container.unwrap_or(item), at).facing(origin.heading);
        let mut spawning = spawning.with(DroppedOn(self.target.truncate()));
        if let Some(caller) = caller {
            spawning = spawning.with(CalledBy(caller.id()));
        }
        if passes_velocity {
            spawning = spawning.with(AddVelocity(origin.velocity));
        }
        if plan.put_in_container.is_some() {
            spawning = spawning.with(Load::new(item));
        }
        if plan.parachute_directly {
            spawning = spawning.with(DropZone(self.target.truncate()));
        }
        if plan.inherit_transport_velocity {
            spawning.with(Impulse::new(origin.velocity));
        }
    }

    fn launch_items(&mut self, origin: &Origin, cx: &mut Context<'_>) {
        let plan = &mut self.plan;
        let count = plan.visible_items_dropped_per_interval.min(plan.visible_num_bones);
        plan.visible_num_bones -= count;
        let item = plan.visible_payload_template_name.and_then(|id| cx.content().template(id));
        let Some(item) = item else { return };
        let weapon =
            plan.visible_payload_weapon_template.filter(|_| item.facet::<Flies>().is_some());
        for _ in 0..count {
            match weapon {
                Some(weapon) => Shot::launch_as(item.id(), weapon, origin, self.target, cx),
                None => _ = cx.spawn(item.id(), origin.position).facing(origin.heading),
            }
        }
    }
}
