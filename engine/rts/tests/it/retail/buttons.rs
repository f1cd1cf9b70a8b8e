//! Whatever has a button for a power or a weapon has an effect near its target.

use std::collections::BTreeSet;

use phalanx_core::Stack;

use super::catalog::{ALL, Button, buttons};
use super::{CONTENT, powered_game};
use crate::support::*;

const SPOT: Vec2 = Vec2::new(800.0, 500.0);
/// Those who stand round the spot. None is armed.
const BYSTANDERS: [(&str, Side, Vec2); 8] = [
    ("ChinaVehicleDozer", Red, Vec2::new(25.0, 0.0)),
    ("GLAInfantryWorker", Red, Vec2::new(0.0, 35.0)),
    ("ChinaSupplyCenter", Red, Vec2::new(130.0, 0.0)),
    ("ChinaVehicleSupplyTruck", Blue, Vec2::new(0.0, -50.0)),
    ("ChinaInfantryHacker", Blue, Vec2::new(-30.0, -40.0)),
    ("TechOilDerrick", Nobody, Vec2::new(0.0, 150.0)),
    ("PoisonFieldSmall", Nobody, Vec2::new(-70.0, 0.0)),
    ("AmericaVehicleChinook", Red, Vec2::new(0.0, 60.0)),
];
/// These act on what a scene lacks, and have tests of their own.
const TESTED_APART: [&str; 4] =
    ["CIAIntelligence", "RemoteDemoCharge", "DetonateCharges", "DemoTrap"];

struct Scene {
    game: Game,
    user: ObjectId,
    bystanders: Vec<ObjectId>,
}

/// What a player could notice of an object.
type Looks = (Option<Team>, Option<u32>, Option<Flags<Status>>, Vec<Stack>);

impl Scene {
    fn new(template: &str, button: Button) -> Self {
        let mut game = powered_game();
        let user = game.spawn(template, Blue, (400.0, 500.0));
        let mut bystanders = BYSTANDERS
            .map(|(name, side, offset)| game.spawn(name, side, (SPOT + offset).into()))
            .to_vec();
        if button.has("USES_MINE_CLEARING_WEAPONSET") {
            bystanders.push(game.spawn("ChinaStandardMine", Red, (750.0, 560.0)));
        }
        game.fund(Red, 5000);
        game.hit(bystanders[3], 100.0, damage::UNRESISTABLE);
        if let Some(upgrade) = button.get("Upgrade").filter(|_| button.has("NEED_UPGRADE")) {
            game.grant(user, upgrade);
        }
        game.run(2);
        if let Some(power) = button.get("SpecialPower").map(|name| game.id(name)) {
            game.charge(user, power);
            let terms = CONTENT.definition(power).unwrap();
            if terms.shared_synced_timer && terms.required_science.is_none() {
                game.run(terms.reload_time.0);
            }
        }
        game.run(2);
        Self { game, user, bystanders }
    }

    fn press(&mut self, button: Button, target: Target) {
        let (game, user) = (&mut self.game, self.user);
        let slots = ["PRIMARY", "SECONDARY", "TERTIARY"];
        let slot = (0..)
            .zip(slots)
            .find(|&(_, name)| button.get("WeaponSlot") == Some(name))
            .map_or(0, |it| it.0);
        let option =
            (1..).zip(["OPTION_ONE", "OPTION_TWO", "OPTION_THREE"]).find(|it| button.has(it.1));
        match (button.get("SpecialPower").map(|name| game.id(name)), option, target) {
            (Some(power), Some((option, _)), _) => {
                game.click(user, CastOption { power, target, option })
            }
            (Some(power), None, _) => game.click(user, Cast { power, target }),
            (None, _, Target::Object(target)) if button.get("Command") == Some("SWITCH_WEAPON") => {
                game.click(user, SwitchWeapon { slot: Some(slot) });
                game.click(user, Attack { target });
            }
            (None, ..) => game.click(user, FireWeapon { slot, target, shots: None }),
        }
    }

    fn targets(&self, button: Button) -> Vec<Target> {
        let takes = |side: Side| {
            button.has(
                [
                    "NEED_TARGET_ALLY_OBJECT",
                    "NEED_TARGET_ENEMY_OBJECT",
                    "NEED_TARGET_NEUTRAL_OBJECT",
                ][side as usize],
            ) || (button.get("Command") == Some("SWITCH_WEAPON") && matches!(side, Red))
        };
        let objects =
            self.bystanders.iter().zip(BYSTANDERS).filter(|(_, (_, side, _))| takes(*side));
        let mut all: Vec<_> = objects.map(|(&id, _)| Target::Object(id)).collect();
        let builds = button.get("Command") == Some("SPECIAL_POWER_CONSTRUCT");
        all.extend((builds || button.has("NEED_TARGET_POS")).then_some(Target::Point(SPOT)));
        if all.is_empty() { vec![Target::Caster] } else { all }
    }

    fn looks(&self, id: ObjectId) -> Looks {
        let sim = &self.game.sim;
        let health = sim.get::<Health>(id).map(|it| it.current.to_bits());
        (sim.get(id).copied(), health, sim.get(id).cloned(), sim.stats(id).stacks().to_vec())
    }

    /// The bystanders, how much has come to stay near them, the money, and whether the user hides.
    fn aftermath(&self) -> (Vec<Looks>, usize, i64, bool) {
        let game = &self.game;
        let has_landed = |&id: &ObjectId| {
            let is_down = game.position(id).z < 20.0 || game.has(id, kind::DRONE);
            id != self.user
                && is_down
                && !game.has(id, kind::PROJECTILE)
                && game.distance(id, SPOT.into()) < 250.0
        };
        let is_disguised = game.has(self.user, status::STEALTHED)
            && game.has(self.user, game.id::<Kind>("DISGUISER"));
        let looks = self.bystanders.iter().map(|&id| self.looks(id)).collect();
        (looks, game.sim.objects().filter(has_landed).count(), game.money(Blue), is_disguised)
    }
}

/// Plays a scene beside one in which nothing is pressed.
fn outcome(template: &str, button: Button) -> Result<(), String> {
    let mut refusals = BTreeSet::new();
    for target in Scene::new(template, button).targets(button) {
        let [mut scene, mut control] = [(); 2].map(|()| Scene::new(template, button));
        scene.press(button, target);
        for _ in 0..200 {
            [&mut scene, &mut control].into_iter().for_each(|it| it.game.run(10));
            let refused = scene.game.refusals(scene.user);
            if !refused.is_empty() {
                refusals.extend(refused);
                break;
            }
            let has_changed =
                target == Target::Caster && scene.looks(scene.user) != control.looks(control.user);
            if has_changed || scene.aftermath() != control.aftermath() {
                return Ok(());
            }
        }
    }
    Err(format!("{template} {} {refusals:?}", button.name()))
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn every_button_of_a_power_or_a_weapon_has_an_effect_near_its_target() {
    let acts = |button: &Button| {
        let commands = ["SPECIAL_POWER", "SPECIAL_POWER_CONSTRUCT", "FIRE_WEAPON", "SWITCH_WEAPON"];
        button.get("Command").is_some_and(|it| commands.contains(&it))
            && !button.has("SCRIPT_ONLY")
            && !TESTED_APART.iter().any(|it| button.name().contains(it))
    };
    let pairs = ALL
        .iter()
        .flat_map(|&name| buttons(name).into_iter().filter(acts).map(move |it| (name, it)));
    let outcomes: Vec<_> = pairs.map(|(name, button)| outcome(name, button)).collect();
    assert!(outcomes.len() > 200, "{}", outcomes.len());
    let failures: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
    // The content gives it the button, and not the power.
    let expected = r#"Slth_GLAVehicleBattleBus Slth_Command_DisguiseAsVehicle {"it does not have this power"}"#;
    assert_eq!(failures, [expected]);
}
