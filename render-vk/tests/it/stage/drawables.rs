use std::sync::atomic::{AtomicUsize, Ordering};

use phalanx_render_vk::frame::{Bar, Color};
use phalanx_render_vk::stage::{Context, Drawable, Pass, Setup, ViewModule, team_color};
use phalanx_snapshot::column::{Marks, Team};
use phalanx_snapshot::{Column, Memory, Shroud, Sight, TeamInfo};

use super::*;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Mana(f32);

impl Column for Mana {
    const NAME: &'static str = "mana";
}

static LEFT: AtomicUsize = AtomicUsize::new(0);

/// A game's own class. It shows its own column, and checks that its state stays with its object.
struct Gauge;

impl ViewModule for Gauge {
    type Params = ();
    type State = Option<Id>;
    const PASS: Pass = Pass::Draw;

    fn new((): (), setup: &mut Setup<'_>) -> Self {
        setup.outlive(0.2);
        Self
    }

    fn frame(&self, owner: &mut Option<Id>, drawable: &mut Drawable, cx: &mut Context<'_>) {
        let is_new = owner.is_none();
        assert_eq!(*owner.get_or_insert(drawable.id), drawable.id);
        if let Some(Mana(fill)) = cx.get(drawable) {
            let (position, width) = (drawable.position.into(), f32::from(is_new));
            cx.frame().bars.push(Bar { position, width, fill, color: Color::WHITE });
        }
    }

    fn leave(&self, owner: Option<Id>, drawable: &Drawable, _: &mut Context<'_>) {
        assert_eq!(owner, Some(drawable.id));
        LEFT.fetch_add(1, Ordering::Relaxed);
    }
}

#[test]
fn a_games_module_keeps_its_state_through_births_removals_and_shuffles() {
    let mut classes = Classes::standard();
    classes.add::<Gauge>("Gauge");
    let mut theatre = Theatre::with(classes, &[], "Draw = Gauge Tag\nEnd", "");
    let mut random = fastrand::Rng::with_seed(3);
    let (mut ids, mut born) = (Vec::<Id>::new(), 0);
    for generation in 1..200 {
        ids.retain(|_| random.u8(..10) > 0);
        let stayed = ids.len();
        for slot in [(); 4].map(|()| random.u64(..40)) {
            if ids.iter().all(|id| id.slot() != slot as usize) {
                ids.push(Id(generation << 32 | slot));
            }
        }
        born += ids.len() - stayed;
        if generation % 3 == 0 {
            random.shuffle(&mut ids);
        }
        let mana: Vec<_> = ids.iter().map(|id| Mana(id.slot() as f32)).collect();
        let bars = &theatre.run(&Batch::new(0, &ids).with(&mana), 1).bars;
        assert!(bars.iter().map(|bar| bar.fill).eq(mana.iter().map(|mana| mana.0)));
        assert_eq!(bars.iter().filter(|bar| bar.width == 0.0).count(), stayed);
    }
    theatre.run(&nothing(), 10);
    assert_eq!(LEFT.load(Ordering::Relaxed), born);
}

#[test]
fn each_object_is_interpolated_from_its_own_earlier_row() {
    let mut theatre = Theatre::new("", "");
    let place = |xs: [f32; 2]| xs.map(|x| Position([x, 0.0, 0.0]));
    theatre.show(&Batch::new(0, &[Id(1), Id(2)]).with(&place([0.0, 50.0])), &[]);
    theatre.show(&Batch::new(0, &[Id(2), Id(1)]).with(&place([54.0, 8.0])), &[]);
    let xs: Vec<_> = theatre.compose(0.25).instances.iter().map(|it| it.position[0]).collect();
    assert_eq!(xs, [51.0, 2.0]);
}

#[test]
fn a_jump_in_time_is_a_cut() {
    let mut theatre =
        Theatre::new("ClientUpdate = SmokeEmitter Tag\nParticleSystem = Puff\nEnd", "");
    theatre.tick = 100;
    assert_eq!(theatre.run(&at(0.0), 20).particles.len(), 9);
    theatre.tick = 5;
    let frame = theatre.show(&at(40.0), &[]).compose(0.5);
    assert_eq!((frame.instances[0].position[0], frame.particles.len()), (40.0, 1));
}

#[test]
fn only_what_is_near_and_in_view_runs_its_modules() {
    let mut theatre = Theatre::new("", "");
    let places = [0.0, 0.0, 5000.0].map(|x| Position([x, 0.0, 0.0]));
    let batch =
        Batch::new(0, &[Id(1), Id(2), Id(3)]).with(&places).with(&[Marks(0), Marks::HIDDEN]);
    assert_eq!(theatre.run(&batch, 1).instances.len(), 1);
    assert_eq!(theatre.stage.drawables()[0].id, Id(1));

    theatre.look_at(Vec3::ZERO, 20_000.0);
    assert_eq!(theatre.run(&batch, 1).instances.len(), 2);
    assert!(theatre.stage.drawables().is_empty());
}

#[test]
fn a_wreck_smokes_for_ten_seconds_after_its_object_is_gone() {
    let modules = "ClientUpdate = Linger Stay\nEnd
        ClientUpdate = SmokeEmitter Smoke\nParticleSystem = Puff\nEnd";
    let mut theatre = Theatre::new(modules, "");
    theatre.run(&at(30.0), 2);
    let frame = theatre.run(&nothing(), 240);
    assert_eq!((frame.instances[0].position, frame.particles.len()), ([30.0, 0.0, 0.0], 9));
    assert!(theatre.run(&nothing(), 50).instances[0].position[2] < -3.0);
    let frame = theatre.run(&nothing(), 25);
    assert!(frame.instances.is_empty() && frame.particles.is_empty());
}

#[test]
fn a_structure_in_the_fog_is_shown_where_it_was_last_seen() {
    let mut theatre = Theatre::new("", "");
    theatre.run(&thing().with(&[Marks::HIDDEN]), 1);
    let (id, template, team, heading, health) = Default::default();
    let seen = Memory { id, template, team, position: Position([7.0; 3]), heading, health };
    let shroud = Shroud::from_fn([9.0; 2].into(), 9.0, |_| Sight::Explored, vec![seen]);
    let mut snapshot = Snapshot::clone(theatre.stage.snapshot());
    snapshot.shroud = Some(shroud.into());
    theatre.stage.show(Arc::new(snapshot), &[]);
    assert!(matches!(theatre.compose(1.0).instances[..], [it] if it.position == [7.0; 3]));
}

#[test]
fn teams_have_their_own_colours_and_a_name_claims_one() {
    let mut snapshot = Snapshot::default();
    for name in ["", "north", "Blue", "south"] {
        snapshot.teams.push(TeamInfo::default());
        snapshot.teams.last_mut().unwrap().name = name.to_owned();
    }
    let strongest = |team| (0..3).max_by_key(|&part| team_color(&snapshot, Team(team)).0[part]);
    assert_eq!([1, 2, 3].map(strongest), [Some(0), Some(2), Some(1)]);
}

#[test]
fn sway_and_squash_move_between_ticks() {
    let mut theatre = Theatre::new("ClientUpdate = SwayClientUpdate Tag\nAngle = 20\nEnd", "");
    theatre.run(&thing(), 1);
    theatre.show(&thing(), &[]);
    let [early, late] = [0.3, 0.9].map(|share| theatre.compose(share).instances[0].rotation);
    assert_ne!(early, late);

    let mut theatre = Theatre::new("ClientUpdate = SquashAndStretch Tag\nAmount = 0.5\nEnd", "");
    theatre.run(&nothing(), 1);
    assert_near(theatre.instance(&thing()).scale, [2_f32.sqrt(), 2_f32.sqrt(), 0.5]);
    assert_eq!(theatre.run(&thing(), 15).instances[0].scale, [1.0; 3]);
}

#[test]
fn made_up_snapshots_are_drawn_or_passed_over() {
    let mut theatre = Theatre::new("ClientUpdate = Linger Stay\nEnd", "");
    let ids = [Id(u64::MAX), Id(7), Id(7)];
    let odd = Batch::new(0, &ids).with(&[Position([f32::NAN; 3])]).with(&[Team(255); 3]);
    for batch in [&odd, &thing(), &odd, &Batch::new(9, &ids), &odd] {
        theatre.run(batch, 2);
    }
    assert!(theatre.frame.instances.len() >= 2);
}
