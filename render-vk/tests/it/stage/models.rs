use std::f32::consts::FRAC_PI_2;

use phalanx_render_vk::frame::Channel;
use phalanx_render_vk::model::{ClipId, Rig};
use phalanx_snapshot::column::{Aim, Built, Fittings, Heading, Marks, Turrets};

use super::*;

impl Theatre {
    /// A draw module with states, each written `flags: lines`, with `;` between the lines.
    fn drawing(class: &str, keys: &str, states: &[&str]) -> Self {
        Self::new(&draw(class, keys, states), "")
    }

    /// Tells the built-in models apart by their size.
    fn shows(&mut self, batch: &Batch, model: &str) -> bool {
        let mut models = phalanx_render_vk::model::Models::new();
        let (expected, shown) = (models.named(model).unwrap().unwrap(), self.instance(batch).model);
        self.stage.models()[shown].radius() == models[expected].radius()
    }

    fn clip(&mut self, batch: &Batch) -> (&'static str, f32) {
        let instance = self.instance(batch);
        let model = &self.stage.models()[instance.model];
        let name = ["Idle", "Walk", "Fire", "Die"]
            .into_iter()
            .find(|&it| model.clip(it) == Some(instance.clip));
        (name.unwrap_or_default(), instance.progress)
    }
}

fn draw(class: &str, keys: &str, states: &[&str]) -> String {
    let states = states.iter().map(|state| {
        let (head, lines) = state.split_once(':').unwrap();
        let opener = match head.split_once('>') {
            _ if head.is_empty() => "DefaultConditionState".to_owned(),
            Some((from, to)) => format!("TransitionState = {from} {to}"),
            None => format!("ConditionState = {head}"),
        };
        format!("{opener}\n{}\nEnd\n", lines.replace(';', "\n"))
    });
    format!("Draw = {class} Tag\n{}{keys}\nEnd\n", states.collect::<String>())
}

#[test]
fn the_state_that_fits_best_is_shown() {
    let states = [
        ": Model = Crate",
        "DAMAGED NIGHT: Model = Pine",
        "DAMAGED: Model = Tree",
        "MOVING: Model = Rock",
        "MOVING REALLYDAMAGED: Model = Jet",
        "DYING: Model = Wall",
    ];
    let keys = "AliasConditionState = RUBBLE\nIgnoreConditionStates = FIRING_A";
    let mut theatre = Theatre::drawing("W3DModelDraw", keys, &states);
    for (flags, model) in [
        ("", "Crate"),
        ("FIRING_A", "Crate"),
        ("DAMAGED", "Tree"),
        ("DAMAGED MOVING", "Tree"),
        ("MOVING", "Rock"),
        ("REALLYDAMAGED", "Jet"),
        ("RUBBLE", "Wall"),
    ] {
        assert!(theatre.shows(&flagged(flags), model), "{flags}");
    }
}

#[test]
fn clips_loop_end_and_pass_through_transitions() {
    let states = [
        ": Model = MeridianRifleman; Animation = Skeleton.Idle; AnimationMode = LOOP; TransitionKey = Up",
        "MOVING: Animation = Walk 20",
        "DYING: Animation = Die; AnimationMode = ONCE; TransitionKey = Down",
        "Up>Down: Animation = Fire; AnimationMode = ONCE",
    ];
    let mut theatre = Theatre::drawing("W3DModelDraw", "", &states);
    assert_eq!(theatre.clip(&flagged("")).0, "Idle");
    let (clip, progress) = theatre.clip(&flagged("MOVING").with(&[Position([5.0, 0.0, 0.0])]));
    assert_eq!((clip, (progress * 100.0).round()), ("Walk", 25.0));
    assert_eq!(theatre.clip(&flagged("DYING")).0, "Fire");
    theatre.run(&flagged("DYING"), 12);
    assert!(matches!(theatre.clip(&flagged("DYING")), ("Die", ..0.5)));
    theatre.run(&flagged("DYING"), 40);
    assert_eq!(theatre.clip(&flagged("DYING")), ("Die", 1.0));
}

#[test]
fn missing_art_gets_one_stand_in_that_acts_by_itself() {
    let modules = draw("W3DModelDraw", "", &[": Model = Lost; Animation = Lost.Run"]);
    let modules = format!("{modules}{}", modules.replace("Tag", "Door"));
    let mut theatre = Theatre::with(Classes::standard(), &["INFANTRY"], &modules, "");
    assert_eq!(theatre.clip(&flagged("MOVING")).0, "Walk");
    assert!(matches!(theatre.clip(&thing().with(&[Marks::DEAD])), ("Die", ..0.1)));

    let mut theatre = Theatre::with(Classes::standard(), &["STRUCTURE"], &modules, "");
    let site = theatre.instance(&thing().with(&[Marks::UNDER_CONSTRUCTION]).with(&[Built(0.5)]));
    assert_eq!(
        (site.switches, site.scale[2] < 0.6, site.clip),
        (Rig::SCAFFOLD, true, ClipId::REST)
    );
    assert_ne!(theatre.instance(&thing().with(&[Marks::DEAD])).model, site.model);

    assert!(Theatre::with(Classes::standard(), &[], "", "").run(&thing(), 1).instances.is_empty());
}

#[test]
fn a_shot_starts_at_the_turned_muzzle_and_kicks_the_barrels_in_turn() {
    let boom = "FXList Boom\nParticleSystem\nName = Puff\nEnd\nEnd";
    let mut theatre = Theatre::new(&draw("W3DTankDraw", "", &[": Model = CinderTank"]), boom);
    let aimed = thing().with(&[Turrets([Aim { yaw: [0.0, 1.0], ..Aim::default() }; 2])]);
    assert_eq!(theatre.instance(&aimed).pose[Channel::Turret], FRAC_PI_2);

    let shot = [cue(CueKind::SHOT, 1), cue(CueKind::EFFECT, 1)];
    let [x, y, _] = theatre.show(&aimed, &shot).compose(1.0).particles[0].position;
    assert!(x.abs() < 3.0 && y > 10.0, "{x} {y}");
    let first = theatre.instance(&aimed);
    assert!(first.pose[Channel::SecondRecoil] > 2.0 && first.pose[Channel::Recoil] == 0.0);
    assert_eq!(first.switches, Rig::SECOND_FLASH);

    theatre.run(&aimed, 60);
    theatre.show(&aimed, &shot).compose(1.0);
    let second = theatre.instance(&aimed);
    assert!(second.pose[Channel::Recoil] > 2.0 && second.pose[Channel::SecondRecoil] == 0.0);
    assert_eq!(theatre.run(&aimed, 3).instances[0].switches, 0);
}

#[test]
fn treads_and_wheels_run_as_far_as_it_moves() {
    let keys = "TireRotationMultiplier = 0.5\nDust = Puff\nTrackMarks = Any";
    let mut theatre = Theatre::drawing("W3DTankTruckDraw", keys, &[": Model = Carrier"]);
    assert!(theatre.run(&at(0.0), 3).particles.is_empty());
    let pose = theatre.instance(&at(10.0)).pose;
    assert_near(
        [Channel::LeftTread, Channel::RightTread, Channel::Wheels].map(|it| pose[it]),
        [10.0, 10.0, 5.0],
    );
    assert!(!theatre.frame.particles.is_empty() && theatre.frame.marks.len() == 1);
    let pose = theatre.instance(&at(10.0).with(&[Heading([0.8, 0.6])])).pose;
    assert!(pose[Channel::LeftTread] < 9.0 && pose[Channel::RightTread] > 11.0);
}

#[test]
fn a_states_particles_come_from_its_bone_while_it_lasts() {
    let states = [": Model = MeridianTank", "DAMAGED: ParticleSysBone = Smoke01 Puff"];
    let mut theatre = Theatre::drawing("W3DModelDraw", "", &states);
    let instance = theatre.instance(&flagged("DAMAGED"));
    let model = &theatre.stage.models()[instance.model];
    assert_near(
        theatre.frame.particles[0].position,
        model.rest(model.bone("Smoke01").unwrap()).translation,
    );
    assert!(theatre.run(&flagged(""), 11).particles.is_empty());
}

#[test]
fn an_upgrade_changes_which_bones_show() {
    let upgrade = "Behavior = SubObjectsUpgrade Fit\nShowSubObjects = Turret\nEnd";
    let modules =
        draw("W3DModelDraw", "", &[": Model = MeridianTank; HideSubObject = Turret"]) + upgrade;
    let mut theatre = Theatre::new(&modules, "");
    let [plain, fitted] =
        [0, 1].map(|bits| theatre.instance(&thing().with(&[Fittings(bits)])).model);
    let [plain, fitted] = [plain, fitted].map(|model| &theatre.stage.models()[model]);
    let mut expected = plain.rig().clone();
    expected.show(plain.bone("Turret").unwrap());
    assert!(*fitted.rig() == expected && fitted.rig() != plain.rig());
}

#[test]
fn steering_sets_its_flags_in_turn() {
    let states =
        [": Model = Crate", "CENTER_TO_LEFT: Model = Tree", "LEFT_TO_CENTER: Model = Rock"];
    let steering = "Behavior = AnimationSteeringUpdate Lean\nMinTransitionTime = 90\nEnd";
    let mut theatre = Theatre::new(&(draw("W3DModelDraw", "", &states) + steering), "");
    assert!(theatre.shows(&thing(), "Crate"));
    for model in ["Tree", "Tree", "Tree", "Rock", "Rock", "Rock", "Crate"] {
        assert!(theatre.shows(&thing().with(&[Heading([0.8, 0.6])]), model), "{model}");
    }
}

#[test]
fn a_built_in_model_that_is_found_by_a_templates_name_fits_its_geometry() {
    let radius = |name, size| {
        let mut theatre = Theatre::with(Classes::standard(), &["STRUCTURE"], "", "");
        Arc::make_mut(&mut theatre.legend).templates[0] = TemplateInfo::new(name, size);
        let model = theatre.instance(&thing()).model;
        theatre.stage.models()[model].radius()
    };
    for name in ["Wall", "StoneWall"] {
        for size in [[10.0, 10.0, 3.0], [4.0, 4.0, 4.0], [60.0, 6.0, 10.0]] {
            let corner = (Vec3::from(size) * Vec3::new(0.5, 0.5, 1.0)).length();
            assert!((0.85..=1.0).contains(&(radius(name, size) / corner)), "{name} {size:?}");
        }
    }
    assert!(radius("Wall", [2.0; 3]) > 10.0, "with no geometry it keeps its own size");
}
