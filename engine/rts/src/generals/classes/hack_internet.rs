//! `HackInternetAIUpdate`, and the `InternetHackContain` that sets its riders to it.

use phalanx_core::prelude::*;
use phalanx_core::{Deposit, Veterancy};

use crate::classes::TransportContain;
use crate::model::{
    AddExperience, AiKeys, Boarded, Earns, Errand, Hack, Ladder, Mission, MissionId, Motion,
    Progress, condition, refusal, resource, status,
};

/// Tells a hacker that it is in a container where it can work.
#[derive(State, Clone)]
#[state(name = "Online")]
pub(super) struct StartHackingInside;

/// On an order, unpacks and earns money at intervals. It packs before it moves again.
#[derive(Params)]
pub(super) struct HackInternetAIUpdate {
    /// How long until it starts.
    unpack_time: Ticks,
    /// How long a new order waits.
    pack_time: Ticks,
    /// The share by which both vary, either way.
    #[param(range = 0.0..=1.0)]
    pack_unpack_variation_factor: f32,
    /// The interval, less a tick.
    cash_update_delay: Ticks,
    /// The same, inside a container.
    cash_update_delay_fast: Ticks,
    /// What it earns each time.
    regular_cash_amount: u32,
    /// What a veteran earns.
    veteran_cash_amount: u32,
    /// What an elite one earns.
    elite_cash_amount: u32,
    /// What a heroic one earns.
    heroic_cash_amount: u32,
    /// The experience that it gains each time.
    xp_per_cash_update: i32,
    #[param(flatten)]
    _ai: AiKeys,
}

#[derive(State, Clone, Default)]
#[state(name = "Session")]
pub(super) struct HackState {
    #[state(name = "ticket")]
    mission_id: MissionId,
    step: Step,
    until: Tick,
}

#[derive(State, Clone, Copy, Default, PartialEq)]
enum Step {
    #[default]
    Packed,
    Unpacking,
    Hacking,
    HackingInside,
    Packing,
}

#[derive(Parts)]
pub(super) struct HackerParts<'a> {
    errand: &'a mut Errand,
    flags: &'a mut Flags<Status>,
    looks: &'a mut Flags<Condition>,
    veterancy: Option<&'a Veterancy>,
}

impl Module for HackInternetAIUpdate {
    type State = HackState;
    type Own<'a> = HackerParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.wake_on::<Errand>();
        setup.set_facet(Earns);
    }
}

impl HackInternetAIUpdate {
    fn enter(&self, step: Step, state: &mut HackState, cx: &mut Context<'_>) {
        let spread = self.pack_unpack_variation_factor;
        let mut vary = |time: Ticks| {
            Ticks((time.0 as f32 * cx.random().between(1.0 - spread, 1.0 + spread)) as u32)
        };
        let lasts = match step {
            Step::Packed => Ticks(u32::MAX),
            Step::Unpacking => vary(self.unpack_time),
            Step::Hacking => self.cash_update_delay + Ticks(1),
            Step::HackingInside => self.cash_update_delay_fast + Ticks(1),
            Step::Packing => vary(self.pack_time),
        };
        (state.step, state.until) = (step, cx.tick() + lasts);
    }

    /// A rank with no amount of its own earns that of the rank below.
    fn earn(&self, rank: Option<&Veterancy>, cx: &mut Context<'_>) {
        let Self { regular_cash_amount, veteran_cash_amount, .. } = *self;
        let amounts = [
            regular_cash_amount,
            veteran_cash_amount,
            self.elite_cash_amount,
            self.heroic_cash_amount,
        ];
        let reached = amounts
            .into_iter()
            .take(1 + rank.map_or(0, |rank| Ladder::of(cx.content()).level(rank.0)));
        let amount = reached.rev().find(|&amount| amount > 0).unwrap_or(0).into();
        cx.defer(Deposit { team: cx.team(), resource: resource::MONEY, amount });
        cx.send(cx.id(), AddExperience(self.xp_per_cash_update));
    }
}

impl Update for HackInternetAIUpdate {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, state: &mut HackState, own: HackerParts<'_>, cx: &mut Context<'_>) -> Sleep {
        let HackerParts { errand, flags, looks, veterancy: rank } = own;
        let is_called_away = errand.progress(state.mission_id) == Progress::Over;
        let next = match state.step {
            Step::Packed => return Sleep::Forever,
            Step::HackingInside if is_called_away => Some(Step::Packed),
            Step::Unpacking | Step::Hacking if is_called_away => Some(Step::Packing),
            _ if cx.tick() < state.until => None,
            Step::Packing => Some(Step::Packed),
            Step::Unpacking => Some(Step::Hacking),
            step @ (Step::Hacking | Step::HackingInside) => {
                self.earn(rank, cx);
                Some(step)
            }
        };
        next.into_iter().for_each(|step| self.enter(step, state, cx));
        flags.set(status::HELD, state.step != Step::Packed || flags.has(status::CONTAINED));
        looks.set(condition::UNPACKING, state.step == Step::Unpacking);
        looks.set(condition::FIRING_A, state.step == Step::Hacking);
        looks.set(condition::PACKING, state.step == Step::Packing);
        if state.step == Step::Packed {
            cx.signal::<Motion>();
        }
        Sleep::Until(state.until)
    }
}

impl Obey<Hack> for HackInternetAIUpdate {
    fn obey(
        &self,
        state: &mut HackState,
        own: HackerParts<'_>,
        _: &Hack,
        cx: &mut Context<'_>,
    ) -> Reply {
        let HackerParts { errand, flags, .. } = own;
        if flags.has(status::CONTAINED) {
            return Reply::Refused(refusal::CONTAINED);
        }
        state.mission_id = errand.begin(Mission::Wait, cx);
        if !matches!(state.step, Step::Unpacking | Step::Hacking) {
            self.enter(Step::Unpacking, state, cx);
        }
        cx.finish_order();
        Reply::Begun
    }
}

impl On<StartHackingInside> for HackInternetAIUpdate {
    fn on(
        &self,
        state: &mut HackState,
        HackerParts { errand, .. }: HackerParts<'_>,
        _: &StartHackingInside,
        cx: &mut Context<'_>,
    ) {
        state.mission_id = errand.begin(Mission::Wait, cx);
        self.enter(Step::HackingInside, state, cx);
    }
}

/// A transport whose riders hack, faster than outside and with no packing.
#[derive(Params)]
pub(super) struct InternetHackContain {
    #[param(flatten)]
    transport: TransportContain,
}

impl Module for InternetHackContain {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.attach("Seats", self.transport.clone());
    }
}

impl On<Boarded> for InternetHackContain {
    fn on(&self, (): &mut (), (): (), boarded: &Boarded, cx: &mut Context<'_>) {
        cx.send(boarded.rider, StartHackingInside);
    }
}
