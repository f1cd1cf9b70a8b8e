//! How much of some content is simulated, and that all of it runs.

use crate::support::*;

#[test]
fn coverage_counts_what_acts_and_what_is_only_shown_apart() {
    let classes = ["DestroyDie", "TransitionDamageFX", "DamDie"];
    let ini = classes.map(|class| child(class, "Token", class, "")).concat();
    let [before, after] = ["", &ini].map(|ini| load(ini).coverage());
    assert_eq!((after.declared - before.declared, after.simulated - before.simulated), (3, 1));
    assert_eq!((after.shown, Vec::from_iter(after.inert)), (1, vec![(classes[2].to_owned(), 1)]));
}

mod retail {
    use std::sync::{Arc, LazyLock};

    use phalanx_core::Content;
    use phalanx_rts::{Cast, Charge, Charges};

    use super::*;

    static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
        let folder = std::env::var_os("PHALANX_GENERALS_INI").expect("PHALANX_GENERALS_INI is set");
        registry().load(&[Layer::folder(folder)])
    });

    fn game(size: f32) -> Game {
        Game::of(CONTENT.clone(), Settings::default().map_size(Vec2::splat(size)))
    }

    /// Casts a power as if its owner had the science and had waited for it.
    fn force(game: &mut Game, caster: ObjectId, cast: Cast) {
        let team = *game.get::<Team>(caster);
        if let Some(science) = CONTENT.definition(cast.power).unwrap().required_science {
            game.sim.defer(Ticks(0), GrantScience { team, science }).unwrap();
        }
        let charges = game.sim.get_mut::<Charges>(caster).unwrap();
        charges.set(cast.power, Charge::ReadyAt(Tick(0)));
        game.order(caster, cast);
    }

    #[test]
    #[ignore = "needs PHALANX_GENERALS_INI"]
    fn nine_tenths_of_the_logic_is_simulated() {
        let coverage = CONTENT.coverage();
        assert!(10 * coverage.simulated >= 9 * coverage.declared, "{coverage:?}");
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
                force(&mut game, caster, Cast { power, target });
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
    fn every_armed_unit_of_the_three_factions_hurts_something() {
        let is_unit = |template: &&Template| {
            let kinds = template.part::<Flags<Kind>>().unwrap();
            ["America", "China", "GLA"].iter().any(|side| template.name().starts_with(side))
                && kinds.has(kind::SCORE)
                && firing_distance(template, template).is_some()
        };
        let hurts = |name: &str, victim: &str| {
            let mut game = game(1500.0);
            game.spawn("AmericaPowerPlant", Blue, (100.0, 1000.0));
            let attacker = game.spawn(name, Blue, (400.0, 400.0));
            let target = game.spawn(victim, Red, (570.0, 400.0));
            // An aircraft counts as airborne from its first tick.
            game.run(2);
            game.order(attacker, Attack { target });
            (0..30).any(|_| {
                game.run(30);
                !game.wounds(target).is_empty()
            })
        };
        // A refusal is no excuse: what cannot attack one of these must hurt another.
        let victims =
            ["ChinaVehicleDozer", "GLAInfantryWorker", "AmericaVehicleChinook", "GLABarracks"];
        let is_harmless = |name: &&str| !victims.iter().any(|victim| hurts(name, victim));
        let units = CONTENT.templates().iter().filter(is_unit).map(Template::name);
        // Its guns cannot aim so near.
        let expected = ["AmericaVehicleBattleShipReal"];
        assert_eq!(units.filter(is_harmless).collect::<Vec<_>>(), expected);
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
        let dormant =
            ["StealthUpdate", "FlammableUpdate", "PoisonedBehavior", "SpecialAbilityUpdate"];
        let mut modules = game.sim.profile().modules;
        modules.retain(|module| dormant.contains(&module.class));
        assert!(modules.len() > 8 && modules.iter().all(|module| module.updates == 0));
    }

    #[test]
    #[ignore = "needs PHALANX_GENERALS_INI"]
    fn the_strikes_of_all_three_factions_reach_their_target() {
        let strikes = [
            ("AmericaCommandCenter", "SuperweaponDaisyCutter"),
            ("AmericaCommandCenter", "SuperweaponA10ThunderboltMissileStrike"),
            ("AmericaCommandCenter", "SuperweaponParadropAmerica"),
            ("AmericaParticleCannonUplink", "SuperweaponParticleUplinkCannon"),
            ("ChinaCommandCenter", "SuperweaponArtilleryBarrage"),
            ("ChinaCommandCenter", "Early_SuperweaponChinaCarpetBomb"),
            ("AmericaCommandCenter", "SuperweaponSpectreGunship"),
            ("ChinaNuclearMissileLauncher", "SuperweaponNeutronMissile"),
            ("GLACommandCenter", "SuperweaponAnthraxBomb"),
            ("GLACommandCenter", "SuperweaponRebelAmbush"),
            ("GLAScudStorm", "SuperweaponScudStorm"),
        ];
        let is_harmless = |&(caster, power): &(&str, &str)| {
            let mut game = game(1500.0);
            game.spawn("AmericaPowerPlant", Blue, (100.0, 600.0));
            game.spawn("AmericaPowerPlant", Blue, (100.0, 800.0));
            let caster = game.spawn(caster, Blue, (200.0, 200.0));
            let victim = game.spawn("ChinaVehicleDozer", Red, (800.0, 700.0));
            let cast =
                Cast { power: game.id(power), target: Target::Point(Vec2::new(800.0, 700.0)) };
            force(&mut game, caster, cast);
            game.run(1200);
            game.wounds(victim).is_empty()
        };
        assert_eq!(strikes.into_iter().filter(is_harmless).collect::<Vec<_>>(), []);
    }
}
