use super::*;

/// The effect `Boom`, which runs one system with these keys.
fn booming(system: &str) -> Theatre {
    let ini = format!(
        "ParticleSystem It\n{system}\nEnd\nFXList Boom\nParticleSystem\nName = It\nEnd\nEnd"
    );
    let mut theatre = Theatre::new("", &ini);
    theatre.run(&nothing(), 1);
    theatre.show(&nothing(), &[cue(CueKind::EFFECT, 0)]).compose(1.0);
    theatre
}

fn emitter(keys: &str) -> Theatre {
    let module = format!("ClientUpdate = ParticleEmitter Tag\n{keys}\nEnd");
    let mut theatre = Theatre::with(Classes::standard(), &["PROJECTILE"], &module, "");
    theatre.run(&nothing(), 1);
    theatre
}

#[test]
fn a_system_bursts_on_its_schedule() {
    let mut theatre = booming(
        "InitialDelay = 5\nBurstDelay = 3\nBurstCount = 2\nSystemLifetime = 10\nLifetime = 40",
    );
    let counts = [3, 2, 4, 4, 10, 40].map(|ticks| theatre.run(&nothing(), ticks).particles.len());
    assert_eq!(counts, [0, 2, 4, 6, 6, 0]);
}

#[test]
fn particles_move_grow_and_fade_the_same_at_any_frame_rate() {
    let keys =
        "SystemLifetime = 1\nVelOrthoX = 2\nDriftVelocity = X:0 Y:1 Z:0\nSize = 3\nSizeRate = 0.5
        Color1 = R:200 G:0 B:0 0\nColor2 = R:0 G:0 B:0 20";
    for frames in [1, 4] {
        let mut theatre = booming(keys);
        for _ in 0..9 {
            theatre.show(&nothing(), &[]);
            (1..=frames).for_each(|frame| _ = theatre.compose(frame as f32 / frames as f32));
        }
        let particle = theatre.frame.particles[0];
        assert_near(particle.position, [20.0, 10.0, 0.0]);
        assert!((particle.size - 8.0).abs() < 0.01, "{}", particle.size);
        assert!(theatre.run(&nothing(), 30).particles.is_empty());
    }
}

#[test]
fn smoke_drifts_with_the_wind_and_flames_do_not() {
    for (name, drift) in [("smoke", 30.0), ("flame", 0.0)] {
        let mut theatre =
            booming(&format!("ParticleName = {name}\nSystemLifetime = 1\nLifetime = 99"));
        theatre.wind = [30.0, 0.0, 0.0];
        assert_near(theatre.run(&nothing(), 30).particles[0].position, [drift, 0.0, 0.0]);
    }
}

#[test]
fn white_fire_takes_the_colour_that_its_missing_texture_would_give() {
    let [plain, textured] = ["fire", "Fire01.tga"]
        .map(|name| booming(&format!("ParticleName = {name}")).frame.particles[0].color.0);
    assert!(plain == [255; 4] && textured[0] / 3 > textured[2], "{textured:?}");
}

#[test]
fn an_effect_has_tracers_lights_scorches_and_sounds() {
    let boom = "FXList Boom
        Tracer\nSpeed = 300\nLength = 10\nEnd
        LightPulse\nRadius = 30\nDecreaseTime = 500\nEnd
        TerrainScorch\nRadius = 9\nEnd
        Sound\nName = Thud\nEnd\nEnd";
    let mut theatre = Theatre::new("", boom);
    let bright =
        theatre.show(&nothing(), &[cue(CueKind::EFFECT, 0)]).compose(1.0).lights[0].color.x;
    assert_eq!(theatre.stage.sounds()[0].name, "Thud");
    let frame = theatre.run(&nothing(), 5);
    assert_near(frame.beams[0].to, [0.0, 60.0, 0.0]);
    assert!(frame.lights[0].color.x < bright / 2.0 && frame.marks[0].radii == [9.0; 2]);
    let frame = theatre.run(&nothing(), 20);
    assert!(frame.beams.is_empty() && frame.lights.is_empty());
}

#[test]
fn effects_that_feed_on_themselves_stay_bounded() {
    let mut theatre = booming(
        "BurstCount = 1e9\nLifetime = 1e9\nSlaveSystem = It\nPerParticleAttachedSystem = It",
    );
    assert!((15_000..=30_000).contains(&theatre.run(&nothing(), 2).particles.len()));

    let mut theatre =
        Theatre::new("", "FXList Boom\nFXListAtBonePos\nFX = Boom\nEnd\nSound\nName = A\nEnd\nEnd");
    theatre.show(&nothing(), &[cue(CueKind::EFFECT, 0)]).compose(1.0);
    assert_eq!(theatre.stage.sounds().len(), 16);
}

#[test]
fn a_weapon_gives_its_laser_and_its_projectiles_exhaust() {
    let rest =
        "Weapon Gun\nLaserName = Ray\nProjectileObject = Thing\nProjectileExhaust = Puff\nEnd
        Object Ray\nDraw = W3DLaserDraw Tag\nInnerBeamWidth = 3\nEnd\nEnd";
    let mut theatre = Theatre::new("", rest);
    let frame = theatre.show(&thing(), &[cue(CueKind::SHOT, 1)]).compose(1.0);
    assert!(frame.beams.iter().any(|beam| beam.width == 3.0 && beam.to == [0.0, 100.0, 0.0]));
    assert_eq!(frame.particles.len(), 1);
}

#[test]
fn damage_effects_start_as_the_state_worsens_and_stop_at_any_change() {
    let module = "Behavior = TransitionDamageFX Tag
        DamagedParticleSystem1 = Loc: X:1 Y:2 Z:3 PSys:Puff
        ReallyDamagedFXList1 = Bone:Smoke RandomBone:Yes FXList:Boom\nEnd";
    let mut theatre = Theatre::new(module, "FXList Boom\nTerrainScorch\nRadius = 9\nEnd\nEnd");
    assert!(theatre.run(&flagged(""), 2).particles.is_empty());
    assert_near(theatre.run(&flagged("DAMAGED"), 20).particles[0].position, [1.0, 2.0, 3.0]);
    for flags in ["REALLYDAMAGED", "DAMAGED"] {
        let frame = theatre.run(&flagged(flags), 20);
        assert_eq!((frame.particles.len(), frame.marks.len()), (0, 1));
    }
}

#[test]
fn bone_effects_repeat_after_their_delay() {
    let module = "Behavior = BoneFXUpdate Tag
        PristineFXList1 = Bone:None OnlyOnce:No 490 490 FXList:Boom
        RubbleParticleSystem1 = Bone:None OnlyOnce:Yes 1000 1000 PSys:Puff\nEnd";
    let mut theatre = Theatre::new(module, "FXList Boom\nTerrainScorch\nRadius = 9\nEnd\nEnd");
    assert_eq!(theatre.run(&flagged(""), 50).marks.len(), 3);
    let smokes = [25, 10].map(|ticks| !theatre.run(&flagged("RUBBLE"), ticks).particles.is_empty());
    assert_eq!((smokes, theatre.frame.marks.len()), ([false, true], 3));
}

#[test]
fn an_emitter_follows_its_keys_and_its_particles_outlive_it() {
    let mut theatre = emitter(
        "Burst = 5\nMinDirection = 0 0 1\nMaxDirection = 0 0 2\nMinVelocity = 10\nMaxVelocity = 10
        MinParticleSize = 8 8\nMaxParticleSize = 8 8\nSizeMul = 0.5 0.5\nFaceCamera = No
        MinTimeToLive = 2\nMaxTimeToLive = 2\nColors = 1 0 0 1 0\nColors = 0 0 1 1 2",
    );
    assert!(theatre.run(&thing(), 16).instances.is_empty());
    let particles = &theatre.run(&nothing(), 15).particles;
    assert_near(particles[4].position, [0.0, 0.0, 10.0]);
    let [red, _, blue, _] = particles[4].color.0;
    assert!(
        (particles[4].size - 4.0).abs() < 0.1 && red.abs_diff(blue) < 12 && particles[4].level == 1
    );
    assert!(theatre.run(&nothing(), 31).particles.is_empty());
}

#[test]
fn an_emitter_can_be_capped_carried_and_kept_running_out_of_view() {
    let steady = "MinEmissionRate = 60\nMaxEmissionRate = 60\n";
    assert!((19..=20).contains(&emitter(steady).run(&thing(), 10).particles.len()));
    assert_eq!(emitter(&format!("{steady}NumParticles = 7")).run(&thing(), 10).particles.len(), 7);
    for (keys, x) in [("", 0.0), ("Relative = Yes", 20.0)] {
        let mut theatre = emitter(&format!("{steady}{keys}"));
        theatre.run(&at(0.0), 3);
        assert_near(theatre.run(&at(20.0), 1).particles[0].position, [x, 0.0, 0.0]);
    }
    for (keys, least) in [("", 0..3), ("UpdateInvisible = Yes", 20..23)] {
        let mut theatre = emitter(&format!("{steady}{keys}"));
        theatre.run(&at(9000.0), 10);
        theatre.look_at(Vec3::X * 9000.0, 300.0);
        assert!(least.contains(&theatre.run(&at(9000.0), 1).particles.len()), "{keys}");
    }
}

#[test]
fn a_light_from_code_moves_with_its_object() {
    let mut theatre = Theatre::new("", "");
    let looks =
        "ClientUpdate = Light Tag\nColor = 1.5 0.75 0.45\nRange = 4\nCastShadows = Yes\nEnd";
    Arc::make_mut(&mut theatre.legend).templates[0].looks = looks.to_owned();
    theatre.run(&at(0.0), 1);
    let light = theatre.show(&at(10.0), &[]).compose(0.5).lights[0];
    assert_near(light.position, [5.0, 0.0, 0.0]);
    assert_eq!((light.color.y, light.radius, light.casts_shadows), (0.75, 4.0, true));
}
