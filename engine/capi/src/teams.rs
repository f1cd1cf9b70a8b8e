//! Adding players, and asking how they stand.

use std::mem::MaybeUninit;

use phalanx_core::{Team, Teams};
use phalanx_rts::scenario::standings;

use crate::arguments::put;
use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::extensible::{Extensible, extensible, fill};
use crate::handles::Handle;
use crate::sim::PhxSim;
use crate::text::PhxText;

/// 0 for the neutral team, and then the players in the order they were added.
pub type PhxTeam = u8;

/// How a player stands.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxPlayer {
    /// Its sizeof.
    pub size: u32,
    /// Players with the same number are allies, and all others enemies.
    pub alliance: u32,
    /// Its name, which lasts as long as the simulation.
    pub name: PhxText,
    /// What it has to spend.
    pub money: i64,
    /// Supply minus demand.
    pub power: i64,
    /// Whether a victory rule has put it out.
    pub is_defeated: bool,
}

extensible!(PhxPlayer: alliance, name, money, power, is_defeated);

/// Adds a player.
///
/// # Safety
/// `name` and `team` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_add_player(
    sim: PhxSim,
    name: PhxText,
    alliance: u32,
    team: Option<&mut MaybeUninit<PhxTeam>>,
) -> PhxStatus {
    guard(|| {
        // SAFETY: by the contract.
        let name = unsafe { name.required("name") }?;
        put(team, || sim.with(|game| Ok(game.sim.add_team(name, alliance)?.index() as PhxTeam)))
    })
}

/// Fills in how a player stands.
///
/// # Safety
/// `player` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_player(
    sim: PhxSim,
    team: PhxTeam,
    player: *mut PhxPlayer,
) -> PhxStatus {
    guard(|| {
        sim.with(|game| {
            let all = standings(&game.sim);
            let found = all.get(usize::from(team).wrapping_sub(1));
            let found = found.ok_or_else(|| Failure::not_found(format_args!("player {team}")))?;
            let standing = PhxPlayer {
                size: PhxPlayer::SIZE,
                alliance: found.alliance,
                name: game.texts.keep(&found.name),
                money: found.money,
                power: found.power,
                is_defeated: found.defeated,
            };
            // SAFETY: by the contract.
            unsafe { fill(player, standing) }
        })
    })
}

/// Adds to a team's stock of a resource such as `MONEY`, or takes from it.
///
/// # Safety
/// `resource` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_deposit(
    sim: PhxSim,
    team: PhxTeam,
    resource: PhxText,
    amount: i64,
) -> PhxStatus {
    guard(|| {
        sim.with(|game| {
            let sim = &mut game.sim;
            let team = find(sim.teams(), team)?;
            // SAFETY: by the contract.
            let resource = unsafe { resource.find(sim.content()) }?;
            sim.deposit(team, resource, amount);
            Ok(())
        })
    })
}

/// Gives an upgrade to a player.
///
/// # Safety
/// `upgrade` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_grant(sim: PhxSim, team: PhxTeam, upgrade: PhxText) -> PhxStatus {
    guard(|| {
        sim.with(|game| {
            let sim = &mut game.sim;
            let team = find(sim.teams(), team)?;
            // SAFETY: by the contract.
            let upgrade = unsafe { upgrade.find(sim.content()) }?;
            Ok(sim.grant(team, upgrade)?)
        })
    })
}

pub(crate) fn find(teams: &Teams, team: PhxTeam) -> Outcome<Team> {
    let mut all = [Team::NEUTRAL].into_iter().chain(teams.players().map(|(team, _)| team));
    all.nth(team.into()).ok_or_else(|| Failure::not_found(format_args!("team {team}")))
}
