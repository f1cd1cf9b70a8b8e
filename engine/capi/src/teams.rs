//! Adding players, and asking how they stand.

use std::mem::MaybeUninit;

use phalanx_core::math::Vec2;
use phalanx_core::{Team, Teams};
use phalanx_rts::Start;
use phalanx_rts::players::{self, Commander, Strength};
use phalanx_rts::scenario::{found_base, join_faction, standings};

use crate::arguments::put;
use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::extensible::{Extensible, extensible, fill};

use crate::sim::PhxSim;
use crate::text::PhxText;

/// 0 for the neutral team, and then the players in the order they were added.
pub type PhxTeam = u8;

/// A person plays the team.
pub const PHX_COMPUTER_NONE: u32 = 0;
/// The weakest computer player.
pub const PHX_COMPUTER_EASY: u32 = 1;
/// The usual one.
pub const PHX_COMPUTER_NORMAL: u32 = 2;
/// The strongest.
pub const PHX_COMPUTER_HARD: u32 = 3;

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
        put(team, || sim.change(|sim, _| Ok(sim.add_team(name, alliance)?.index() as PhxTeam)))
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
        sim.look(|sim, keep| {
            let all = standings(sim);
            let found = all.get(usize::from(team).wrapping_sub(1));
            let found = found.ok_or_else(|| Failure::not_found(format_args!("player {team}")))?;
            let standing = PhxPlayer {
                size: PhxPlayer::SIZE,
                alliance: found.alliance,
                name: keep(&found.name),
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
        sim.change(|sim, _| {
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
        sim.change(|sim, _| {
            let team = find(sim.teams(), team)?;
            // SAFETY: by the contract.
            let upgrade = unsafe { upgrade.find(sim.content()) }?;
            Ok(sim.grant(team, upgrade)?)
        })
    })
}

/// Has the computer play a team from now on, with a `PHX_COMPUTER_` number, or gives it back.
#[unsafe(no_mangle)]
pub extern "C" fn phx_sim_seat_computer(sim: PhxSim, team: PhxTeam, strength: u32) -> PhxStatus {
    guard(|| {
        sim.change(|sim, _| {
            let team = find(sim.teams(), team)?;
            let strength = match strength {
                PHX_COMPUTER_NONE => {
                    players::unseat(sim, team);
                    return Ok(());
                }
                PHX_COMPUTER_EASY => Strength::Easy,
                PHX_COMPUTER_NORMAL => Strength::Normal,
                PHX_COMPUTER_HARD => Strength::Hard,
                _ => return Err(Failure::argument(format_args!("{strength} is no PHX_COMPUTER_"))),
            };
            Ok(players::seat::<Commander>(sim, team, strength)?)
        })
    })
}

/// Makes a faction a player's, with its sciences. Unless `base` is null, its starting building and
/// units are put at that x and y. Money is the game's to give.
///
/// # Safety
/// `faction` is valid, and `base` is null or has two floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_join_faction(
    sim: PhxSim,
    team: PhxTeam,
    faction: PhxText,
    base: *const f32,
) -> PhxStatus {
    guard(|| {
        sim.change(|sim, _| {
            // SAFETY: by the contract.
            let (faction, base) =
                unsafe { (faction.find(sim.content())?, base.cast::<[f32; 2]>().as_ref()) };
            let (team, base) = (find(sim.teams(), team)?, base.map(|&at| Vec2::from(at)));
            if base.is_some_and(|at| !at.is_finite()) {
                return Err(Failure::argument("the base is not finite"));
            }
            join_faction(sim, team, faction)?;
            Ok(base.map_or(Ok(()), |at| found_base(sim, team, Start::new(0, at)))?)
        })
    })
}

pub(crate) fn find(teams: &Teams, team: PhxTeam) -> Outcome<Team> {
    let mut all = [Team::NEUTRAL].into_iter().chain(teams.players().map(|(team, _)| team));
    all.nth(team.into()).ok_or_else(|| Failure::not_found(format_args!("team {team}")))
}
