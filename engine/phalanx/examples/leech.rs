//! Adds a class from outside the engine: parameters from INI, state, UPDATE and DIE.
//!
//! A leech sips from every enemy around it. When it dies, its allies nearby share what it drank.
//!
//! ```text
//! after a second: ox 80, calf 40
//! after the leech bursts: ox 80, calf 60
//! ```

use phalanx::prelude::*;
use phalanx::{Error, damage};

#[derive(Params)]
struct Leech {
    reach: f32,
    sip: f32,
    pause: Ticks,
    #[param(flatten)]
    bursts_on: DieFilter,
}

#[derive(State, Clone, Default)]
struct Belly {
    blood: f32,
}

impl Module for Leech {
    type State = Belly;
    type Own<'a> = &'a Position;
}

impl Update for Leech {
    fn update(&self, belly: &mut Belly, at: &Position, cx: &mut Context) -> Sleep {
        for victim in cx.world().near(at.xy(), self.reach).enemies_of(cx.team()).living().iter() {
            belly.blood += self.sip;
            cx.send(victim.id(), cx.hit(self.sip, damage::UNRESISTABLE));
        }
        Sleep::For(self.pause)
    }
}

impl Die for Leech {
    fn filter(&self) -> &DieFilter {
        &self.bursts_on
    }

    fn die(&self, belly: &mut Belly, at: &Position, _: &Hit, cx: &mut Context) {
        let allies = cx.world().near(at.xy(), self.reach).allies_of(cx.team()).living();
        let heirs: Vec<_> = allies.iter().filter(|ally| ally.id() != cx.id()).collect();
        for heir in &heirs {
            cx.send(heir.id(), cx.hit(belly.blood / heirs.len() as f32, damage::HEALING));
        }
        cx.remove();
    }
}

/// Just enough of a body to be bitten and healed.
#[derive(Params)]
struct ActiveBody {
    max_health: f32,
    initial_health: Option<f32>,
}

impl Module for ActiveBody {
    type State = ();
    type Own<'a> = &'a mut Health;

    fn install(&mut self, setup: &mut Setup<'_>) {
        let max = self.max_health;
        setup.set_part(Health { current: self.initial_health.unwrap_or(max), max });
    }
}

impl Body for ActiveBody {
    fn take_hit(&self, _: &mut (), health: &mut Health, hit: &Hit, _: &mut Context) -> Impact {
        if hit.damage_type == damage::HEALING {
            health.current = (health.current + hit.amount).min(health.max);
            return Impact::Healed(hit.amount);
        }
        health.current = if hit.fatal { 0.0 } else { (health.current - hit.amount).max(0.0) };
        if health.current > 0.0 {
            Impact::Damaged(hit.amount)
        } else {
            Impact::Killed(Some(hit.amount))
        }
    }
}

const INI: &str = "
Object Leech
  Behavior = Leech ModuleTag_Mouth
    Reach = 15
    Sip = 4
    Pause = 200
  End
End

Object Ox
  Body = ActiveBody ModuleTag_Body
    MaxHealth = 100
  End
End

Object Calf
  Body = ActiveBody ModuleTag_Body
    MaxHealth = 100
    InitialHealth = 40
  End
End";

/// The health of the ox and the calf, before and after the leech dies.
fn play() -> Result<[[f32; 2]; 2], Error> {
    let mut registry = Registry::new();
    registry.class(class!(Leech)).class(class!(ActiveBody));
    let content = registry.load(&[Layer::memory("pond", [("pond.ini", INI)])]);

    let mut sim = Simulation::new(content, Settings::default())?;
    let (ours, theirs) = (sim.add_team("ours", 1)?, sim.add_team("theirs", 2)?);
    let mut place = |name, x, team| {
        let template = sim.content().find(name).ok_or(Error::Invalid("template"))?;
        sim.spawn(Spawn::new(template, Vec3::new(x, 100.0, 0.0)).team(team))
    };
    let leech = place("Leech", 100.0, ours)?;
    let herd = [place("Ox", 110.0, theirs)?, place("Calf", 90.0, ours)?];
    let health = |sim: &Simulation| herd.map(|id| sim.get(id).map_or(0.0, |h: &Health| h.current));

    (0..30).try_for_each(|_| sim.step())?;
    let before = health(&sim);
    sim.send([leech], Hit::kill())?;
    Ok([before, health(&sim)])
}

fn main() -> Result<(), Error> {
    for (when, [ox, calf]) in ["after a second", "after the leech bursts"].iter().zip(play()?) {
        println!("{when}: ox {ox}, calf {calf}");
    }
    Ok(())
}

#[test]
fn the_calf_gets_what_the_ox_lost() {
    assert_eq!(play().unwrap(), [[80.0, 40.0], [80.0, 60.0]]);
}
