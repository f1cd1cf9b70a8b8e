//! `CashBountyPower`, and the implicit module that pays it out.

use phalanx_core::Deposit;
use phalanx_core::prelude::*;
use phalanx_core::units::Percent;

use crate::model::{Price, Science, Sciences, SpecialPower, resource, status};

/// From its creation on, and once the owner has its power's science, each enemy that the owner
/// kills pays a share of its cost, rounded up. The best share counts.
#[derive(Params)]
#[params(unused = "StartsPaused UpdateModuleStartsAttack ScriptedSpecialPowerOnly InitiateSound")]
pub(super) struct CashBountyPower {
    /// The power whose science the owner needs.
    special_power_template: Option<Id<SpecialPower>>,
    /// The share of a victim's cost that is paid.
    #[param(via = Percent)]
    bounty: f32,
}

impl Module for CashBountyPower {
    type State = ();
    type Own<'a> = ();
}

impl Create for CashBountyPower {
    fn create(&self, (): &mut (), (): (), cx: &mut Context<'_>) {
        let power = self.special_power_template.and_then(|id| cx.content().definition(id));
        let science = power.and_then(|power| power.required_science);
        // In whole hundredths of a percent, so that 10% of 600 is not rounded up to 61.
        let share = (self.bounty * WHOLE as f32).round() as u32;
        cx.defer(SetBounty { team: cx.team(), science, share });
    }
}

const WHOLE: u64 = 10_000;

#[derive(State, Clone, PartialEq)]
#[state(name = "Proclaim")]
pub(super) struct SetBounty {
    team: Team,
    science: Option<Id<Science>>,
    share: u32,
}

#[derive(State, Clone, Default)]
pub(super) struct Bounties(Vec<SetBounty>);

impl WorldModule<Simulation> for Bounties {}

impl Effect for SetBounty {
    fn apply(&self, simulation: &mut Simulation) {
        if let Ok(Bounties(all)) = simulation.modules_mut().request()
            && !all.contains(self)
        {
            all.push(self.clone());
        }
    }
}

/// Knows what its object cost.
pub(super) struct BountyPayer(u32);

pub(crate) fn attach_bounty(setup: &mut Setup<'_>) {
    if let Some(cost @ 1..) = setup.facet::<Price>().map(|price| price.build_cost) {
        setup.attach("Wanted", BountyPayer(cost));
    }
}

impl Module for BountyPayer {
    type State = ();
    type Own<'a> = &'a Flags<Status>;
}

impl On<Death> for BountyPayer {
    fn on(&self, (): &mut (), flags: Self::Own<'_>, Death(hit): &Death, cx: &mut Context<'_>) {
        let world = cx.world();
        let Some(Bounties(all)) = world.module() else { return };
        let applies = |each: &&SetBounty| {
            each.team == hit.team
                && each.science.is_none_or(|it| Sciences::held(world.module(), hit.team, it))
        };
        if let Some(share) = all.iter().filter(applies).map(|each| each.share).max()
            && world.teams().relation(hit.team, cx.team()) == Relation::Enemy
            && !flags.has(status::UNDER_CONSTRUCTION)
        {
            let amount = (u64::from(self.0) * u64::from(share)).div_ceil(WHOLE) as i64;
            cx.defer(Deposit { team: hit.team, resource: resource::MONEY, amount });
        }
    }
}
