//! `GarrisonContain`.

use phalanx_core::prelude::*;
use phalanx_core::{ChangeTeam, Content, TeamChanged};

use super::params::{ContainParams, InitialRiders, heal, load, teams};
use crate::model::{
    Alighted, Boarded, Boarding, Contain, DamageState, Disembark, GameData, Hatch, HiddenGarrisons,
    Occupants, Price, Rider, RiderFired, RiderList, Seat, SetTimedFlag, TimedFlag, bonus,
    condition, damage, kind, refusal, serial, status,
};

/// Holds occupants, who fire out with the GARRISONED bonus and own it until the last has left. They
/// are put out when it is REALLYDAMAGED.
#[derive(Params)]
pub(super) struct GarrisonContain {
    #[param(flatten)]
    params: ContainParams,
    /// A template, and how many of it are inside from the start.
    #[param(repeat)]
    initial_roster: Vec<InitialRiders>,
    /// With No, the occupants can be seen and hit.
    #[param(default = true)]
    is_enclosing_container: bool,
    /// Whether KILL_GARRISONED damage and `GarrisonHitKillCount` spare the occupants.
    immune_to_clear_building_attacks: bool,
    /// Whether it heals them.
    heal_objects: bool,
    /// How long that takes from no health to all.
    time_for_full_heal: Ticks,
    /// With No, the occupants stay behind if it is moved.
    mobile_garrison: Option<bool>,
}

/// Whose it is when nobody is inside.
#[derive(State, Clone, Default)]
#[state(name = "Landlord")]
pub(super) struct OriginalOwner(Option<Team>);

#[derive(Parts)]
pub(super) struct GarrisonParts<'a> {
    rider_list: &'a mut RiderList,
    health: Option<&'a Health>,
    kinds: &'a Flags<Kind>,
    flags: &'a mut Flags<Status>,
    looks: &'a mut Flags<Condition>,
    occupants: &'a mut Occupants,
}

impl Module for GarrisonContain {
    type State = OriginalOwner;
    type Own<'a> = GarrisonParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.params.infantry_by_default();
        setup.set_facet(Hatch {
            bonus: Some(bonus::GARRISONED),
            is_mobile: self.mobile_garrison,
            exit_paths: None,
            ..self.params.hatch()
        });
    }
}

fn is_unsafe(content: &Content, health: Option<&Health>, kinds: &Flags<Kind>) -> bool {
    let state =
        content.globals::<GameData>().zip(health).map(|(it, &health)| it.damage_state(health));
    state >= Some(DamageState::ReallyDamaged) && !kinds.has(kind::GARRISONABLE_UNTIL_DESTROYED)
}

impl Contain for GarrisonContain {
    fn admit(&self, boarding: &Boarding<'_>) -> Result<Seat, &'static str> {
        let Boarding { simulation, host, rider, aboard, .. } = *boarding;
        self.params.check(boarding, rider)?;
        if serial::has(simulation, rider, kind::NO_GARRISON) {
            return Err(refusal::CANNOT_GARRISON);
        }
        let is_unsafe = |kinds| is_unsafe(simulation.content(), simulation.get(host), kinds);
        if simulation.get(host).is_some_and(is_unsafe) {
            return Err(refusal::TARGET_TOO_DAMAGED);
        }
        let (owner, applicant) = teams(boarding);
        let was_paid_for = serial::facet::<Price>(simulation, host).is_some_and(|it| !it.is_free());
        let holder = match aboard.first() {
            Some(&occupant) => simulation.get::<Team>(occupant).copied(),
            None => Some(owner).filter(|&owner| was_paid_for && owner != Team::NEUTRAL),
        };
        if holder.is_some_and(|holder| holder != applicant) {
            return Err(refusal::TARGET_OCCUPIED);
        }
        Ok(Seat { exposed: !self.is_enclosing_container, armed: true })
    }
}

impl GarrisonContain {
    fn update_occupants(
        &self,
        original_owner: &mut OriginalOwner,
        own: GarrisonParts<'_>,
        cx: &mut Context<'_>,
    ) {
        let GarrisonParts { rider_list, flags, looks, occupants: Occupants(exposed), .. } = own;
        let riders = rider_list.riders.iter().filter(|_| !self.immune_to_clear_building_attacks);
        *exposed = riders.map(|rider| rider.id).collect();
        let occupier = rider_list.riders.last().map(|rider| rider.team);
        flags.set(status::GARRISONED, occupier.is_some());
        looks.set(condition::GARRISONED, occupier.is_some());
        let hides = |rider: &Rider| {
            cx.content()
                .template(rider.template)
                .is_some_and(|it| serial::is_kind(it, kind::STEALTH_GARRISON))
        };
        flags.set(status::LOOKS_EMPTY, occupier.is_some() && rider_list.riders.iter().all(hides));
        if flags.has(status::LOOKS_EMPTY) {
            cx.defer(NoteHiding);
        }
        if occupier.is_some_and(|occupier| occupier != cx.team()) {
            original_owner.0.get_or_insert(cx.team());
        }
        if let Some(team) = occupier.or_else(|| original_owner.0.take()) {
            cx.defer(ChangeTeam { object: cx.id(), team });
        }
        rider_list.is_borrowed = original_owner.0.is_some();
        if self.heal_objects {
            cx.sleep(Sleep::NONE);
        }
    }
}

impl On<Boarded> for GarrisonContain {
    fn on(
        &self,
        original_owner: &mut OriginalOwner,
        own: GarrisonParts<'_>,
        _: &Boarded,
        cx: &mut Context<'_>,
    ) {
        self.update_occupants(original_owner, own, cx);
    }
}

impl On<Alighted> for GarrisonContain {
    fn on(
        &self,
        original_owner: &mut OriginalOwner,
        own: GarrisonParts<'_>,
        _: &Alighted,
        cx: &mut Context<'_>,
    ) {
        self.update_occupants(original_owner, own, cx);
    }
}

/// Whoever takes it from its occupants keeps it once they are out.
impl On<TeamChanged> for GarrisonContain {
    fn on(
        &self,
        original_owner: &mut OriginalOwner,
        own: GarrisonParts<'_>,
        _: &TeamChanged,
        cx: &mut Context<'_>,
    ) {
        if own.rider_list.riders.last().is_some_and(|rider| rider.team != cx.team()) {
            original_owner.0 = Some(cx.team());
        }
    }
}

impl Create for GarrisonContain {
    fn create(&self, _: &mut OriginalOwner, _: GarrisonParts<'_>, cx: &mut Context<'_>) {
        load(&self.initial_roster, cx);
    }
}

impl Update for GarrisonContain {
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        _: &mut OriginalOwner,
        GarrisonParts { rider_list, .. }: GarrisonParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        heal(rider_list, 1.0 / self.time_for_full_heal.0.max(1) as f32, cx);
        if rider_list.riders.is_empty() { Sleep::Forever } else { Sleep::NONE }
    }
}

impl Damage for GarrisonContain {
    fn damaged(
        &self,
        _: &mut OriginalOwner,
        own: GarrisonParts<'_>,
        wound: &Wound,
        cx: &mut Context<'_>,
    ) {
        let (GarrisonParts { rider_list, health, kinds, .. }, world) = (own, cx.world());
        let Impact::Damaged(amount) = wound.impact else { return };
        let Hit { damage_type, death_type, source, team, .. } = wound.hit;
        let lives = |&id: &ObjectId| world.object(id).is_some_and(|rider| rider.is_alive());
        let occupants = rider_list.riders.iter().map(|rider| rider.id).filter(lives);
        if damage_type == damage::KILL_GARRISONED {
            let heads = if self.immune_to_clear_building_attacks { 0 } else { amount as usize };
            for occupant in occupants.take(heads) {
                cx.send(occupant, Hit::kill().dying(death_type).by(source, team));
            }
        } else if is_unsafe(cx.content(), health, kinds) {
            occupants.for_each(|rider| cx.defer(Disembark { rider }));
        }
    }
}

impl Die for GarrisonContain {
    fn filter(&self) -> &DieFilter {
        &self.params.when
    }

    fn die(
        &self,
        _: &mut OriginalOwner,
        GarrisonParts { rider_list, .. }: GarrisonParts<'_>,
        _: &Hit,
        cx: &mut Context<'_>,
    ) {
        self.params.damage_riders(rider_list, cx);
    }
}

/// A shot gives hidden occupants away for a while.
impl On<RiderFired> for GarrisonContain {
    fn on(
        &self,
        _: &mut OriginalOwner,
        own: GarrisonParts<'_>,
        _: &RiderFired,
        cx: &mut Context<'_>,
    ) {
        if own.flags.has(status::LOOKS_EMPTY) {
            let lasts = cx.content().scale().milliseconds(2000);
            cx.defer(SetTimedFlag {
                object: cx.id(),
                flag: TimedFlag::Status(status::DETECTED),
                lasts,
            });
        }
    }
}

#[derive(State, Clone)]
pub(super) struct NoteHiding;

impl Effect for NoteHiding {
    fn apply(&self, simulation: &mut Simulation) {
        simulation.modules_mut().request::<HiddenGarrisons>().ok();
    }
}
