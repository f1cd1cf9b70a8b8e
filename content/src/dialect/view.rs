//! What the standard view reads. Logic loads the same files without the view, so it must know these
//! words in order to pass over them.

use super::Dialect;
use super::definitions::Header;
use super::interfaces::Interfaces;

const DRAW: &str = "W3DDebrisDraw W3DDependencyModelDraw W3DModelDraw W3DOverlordAircraftDraw
    W3DOverlordTankDraw W3DOverlordTruckDraw W3DPoliceCarDraw W3DPropDraw W3DScienceModelDraw
    W3DSupplyDraw W3DTankDraw W3DTankTruckDraw W3DTreeDraw W3DTruckDraw";

const CLIENT_UPDATE: &str =
    "Light Linger ParticleEmitter SmokeEmitter SquashAndStretch SwayClientUpdate";

const EFFECTS: &str =
    "FXListAtBonePos LightPulse ParticleSystem RayEffect Sound TerrainScorch Tracer ViewShake";

pub(super) fn add(dialect: &mut Dialect) {
    for (names, flags) in [(DRAW, Interfaces::DRAW), (CLIENT_UPDATE, Interfaces::CLIENT_UPDATE)] {
        for name in names.split_whitespace() {
            dialect.class(name, flags);
        }
    }
    dialect
        .skip(Header::Name, "FXList ParticleSystem")
        .block("FXList", EFFECTS)
        .block("Draw", "ConditionState DefaultConditionState TransitionState")
        .blocks_with_words("ConditionState TransitionState");
}
