//! `AutoDepositUpdate`.

use phalanx_core::Resource;
use phalanx_core::prelude::*;
use phalanx_core::{Deposit, TeamChanged};

use crate::model::{Boost, Earns, resource, status};

/// Pays its owner at intervals.
#[derive(Params)]
pub(super) struct AutoDepositUpdate {
    /// The time between two payments.
    deposit_timing: Ticks,
    /// The resource that it pays in. The default is MONEY.
    #[param(default = resource::MONEY)]
    resource: Id<Resource>,
    /// What is paid each time.
    deposit_amount: i32,
    /// `UpgradeType:name Boost:amount` adds to that, if the owner has the upgrade.
    #[param(repeat)]
    upgraded_boost: Vec<Boost>,
    /// Paid once, to the first player who captures it after its first interval.
    initial_capture_bonus: i32,
    /// Whether it really pays.
    #[param(default = true)]
    actual_money: bool,
}

#[derive(State, Clone, Copy, Default, PartialEq)]
pub(super) enum CaptureBonus {
    #[default]
    NotYet,
    Offered,
    Paid,
}

fn pay(resource: Id<Resource>, amount: i64, cx: &mut Context<'_>) {
    if cx.team() != Team::NEUTRAL && amount > 0 {
        cx.defer(Deposit { team: cx.team(), resource, amount });
    }
}

impl Module for AutoDepositUpdate {
    type State = CaptureBonus;
    type Own<'a> = &'a Flags<Status>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        if self.actual_money && self.deposit_amount > 0 {
            setup.set_facet(Earns);
        }
    }
}

impl Create for AutoDepositUpdate {
    fn create(&self, _: &mut CaptureBonus, _: Self::Own<'_>, cx: &mut Context<'_>) {
        cx.sleep(Sleep::For(self.deposit_timing));
    }
}

impl Update for AutoDepositUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(
        &self,
        bonus: &mut CaptureBonus,
        flags: Self::Own<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if *bonus == CaptureBonus::NotYet {
            *bonus = CaptureBonus::Offered;
        }
        if self.actual_money && !flags.has(status::UNDER_CONSTRUCTION) {
            let boost = Boost::of(&self.upgraded_boost, cx.team(), cx.world());
            pay(self.resource, boost.saturating_add(self.deposit_amount.into()), cx);
        }
        Sleep::For(self.deposit_timing)
    }
}

impl On<TeamChanged> for AutoDepositUpdate {
    fn on(
        &self,
        bonus: &mut CaptureBonus,
        _: Self::Own<'_>,
        _: &TeamChanged,
        cx: &mut Context<'_>,
    ) {
        if *bonus == CaptureBonus::Offered && cx.team() != Team::NEUTRAL {
            *bonus = CaptureBonus::Paid;
            pay(self.resource, self.initial_capture_bonus.into(), cx);
        }
        cx.sleep(Sleep::For(self.deposit_timing));
    }
}
