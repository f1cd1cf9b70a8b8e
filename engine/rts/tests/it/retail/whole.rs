//! That all of the content runs.

use super::{CONTENT, game};
use crate::support::*;

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn nine_tenths_of_the_logic_is_simulated() {
    let coverage = CONTENT.coverage();
    assert!(10 * coverage.simulated >= 9 * coverage.declared, "{coverage:?}");
    assert!(coverage.ignored_keys.is_empty(), "{:?}", coverage.ignored_keys);
    let diagnostics = CONTENT.diagnostics().to_string();
    assert!(!diagnostics.contains("unknown key"), "{diagnostics}");
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn every_template_can_be_spawned_ticked_killed_and_saved() {
    let mut game = game(8000.0);
    game.sim.record_all(false);
    let mut all = Vec::new();
    for (index, template) in CONTENT.templates().iter().enumerate() {
        let at = [index % 48, index / 48].map(|steps| 200.0 + 150.0 * steps as f32);
        all.push(game.spawn(template.name(), [Blue, Red][index % 2], at.into()));
    }
    let reload = |game: &mut Game| {
        let (save, hash) = (game.sim.save().unwrap(), game.sim.hash());
        game.sim.load(&save).unwrap();
        assert_eq!(game.sim.hash(), hash);
    };
    for &caster in &all {
        let Some(charges) = game.sim.get::<Charges>(caster) else { continue };
        let target = Target::Point(game.position(caster).truncate() + 40.0);
        for power in charges.powers().collect::<Vec<_>>() {
            game.charge(caster, power);
            game.order(caster, Cast { power, target });
        }
    }
    game.run(45);
    reload(&mut game);
    game.sim.send(all.clone(), Hit::kill()).unwrap();
    game.run(45);
    reload(&mut game);
    let survivors = all.iter().filter(|&&id| game.is_alive(id));
    for template in survivors.filter_map(|&id| game.sim.template_of(id)) {
        let is_immortal = template.modules().iter().any(|it| it.class() == "ImmortalBody");
        assert!(is_immortal, "`{}` has survived", template.name());
    }
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn classes_that_have_no_part_in_a_battle_sleep_through_it() {
    let armies = [
        (
            Blue,
            [
                "ChinaInfantryRedguard",
                "ChinaInfantryTankHunter",
                "ChinaTankBattleMaster",
                "ChinaTankGattling",
            ],
        ),
        (
            Red,
            [
                "GLAInfantryRebel",
                "GLAInfantryTunnelDefender",
                "GLATankMarauder",
                "GLAVehicleQuadCannon",
            ],
        ),
    ];
    let mut game = game(1000.0);
    for ((side, army), x) in armies.into_iter().zip([400.0, 600.0]) {
        for (row, template) in army.into_iter().cycle().take(16).enumerate() {
            let y = 100.0 + 40.0 * row as f32;
            let unit = game.spawn(template, side, (x, y));
            game.order(unit, AttackMove { to: Vec2::new(1000.0 - x, y) });
        }
    }
    game.run(300);
    assert!(game.sim.kills() > 3);
    let dormant = ["StealthUpdate", "FlammableUpdate", "PoisonedBehavior", "SpecialAbilityUpdate"];
    let mut modules = game.sim.profile().modules;
    modules.retain(|module| dormant.contains(&module.class));
    assert!(modules.len() > 8 && modules.iter().all(|module| module.updates == 0));
}
