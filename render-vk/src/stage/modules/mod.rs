//! The standard view modules, one class to a file.

mod bone_fx;
mod damage_fx;
mod light;
mod linger;
mod model_draw;
mod particle_emitter;
mod plain;
mod smoke;
mod squash;
mod stand_in;
mod steering;
mod sub_objects;
mod sway;
mod vehicle_draw;

use self::model_draw::ModelDraw;
use self::smoke::SmokeEmitter;
use self::vehicle_draw::VehicleDraw;
use super::column::{AnyColumn, Column};
use super::{Classes, Setup};

impl Classes {
    /// The standard classes.
    pub fn standard() -> Self {
        let mut classes = Self::empty();
        for name in ["Model", "DependencyModel", "OverlordAircraft", "ScienceModel", "Supply"] {
            classes.add::<ModelDraw>(&format!("W3D{name}Draw"));
        }
        for name in ["Tank", "Truck", "TankTruck", "OverlordTank", "OverlordTruck", "PoliceCar"] {
            classes.add::<VehicleDraw>(&format!("W3D{name}Draw"));
        }
        classes
            .add::<plain::TreeDraw>("W3DTreeDraw")
            .add::<plain::TreeDraw>("W3DPropDraw")
            .add::<plain::DebrisDraw>("W3DDebrisDraw")
            .add::<sway::Sway>("SwayClientUpdate")
            .add::<squash::SquashAndStretch>("SquashAndStretch")
            .add::<linger::Linger>("Linger")
            .add::<SmokeEmitter>("SmokeEmitter")
            .add::<particle_emitter::ParticleEmitter>("ParticleEmitter")
            .add::<light::PointLight>("Light")
            .add::<damage_fx::TransitionDamageFx>("TransitionDamageFX")
            .add::<bone_fx::BoneFx>("BoneFXUpdate")
            .add::<steering::AnimationSteering>("AnimationSteeringUpdate")
            .add::<sub_objects::SubObjectsUpgrade>("SubObjectsUpgrade");
        classes
    }
}

/// Adds what a template shows without saying so: a body if it has none, and a projectile's exhaust.
pub(super) fn add_implicit(columns: &mut Vec<Box<dyn AnyColumn>>, setup: &mut Setup<'_>) {
    if !setup.needs.has_body {
        let rolls = setup.template.is("VEHICLE") && !setup.template.is("AIRCRAFT");
        columns.extend(ModelDraw::implicit(setup).map(|model| match rolls {
            true => Column::boxed(VehicleDraw::implicit(model)),
            false => Column::boxed(model),
        }));
    }
    if let Some(system) = setup.effects.exhaust(&setup.template.name) {
        columns.push(Column::boxed(SmokeEmitter::exhaust(system)));
    }
}
