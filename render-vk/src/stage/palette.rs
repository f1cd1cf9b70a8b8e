//! The colours of teams.

use phalanx_snapshot::Snapshot;
use phalanx_snapshot::column::Team;

use crate::frame::Color;

const NEUTRAL: Color = Color::hex(0xB4B0A4);
const COLORS: [(&str, Color); 8] = [
    ("blue", Color::hex(0x2472F2)),
    ("red", Color::hex(0xE8322A)),
    ("green", Color::hex(0x2FC04A)),
    ("yellow", Color::hex(0xF5D020)),
    ("purple", Color::hex(0x9648E0)),
    ("orange", Color::hex(0xFF8A1C)),
    ("cyan", Color::hex(0x28D0DC)),
    ("pink", Color::hex(0xF878BC)),
];

/// A team's colour. A player who is named after one of the eight colours has it, and the others
/// take those that are left in turn: blue, red, green, yellow, purple, orange, cyan, pink.
pub fn team_color(snapshot: &Snapshot, team: Team) -> Color {
    let players = snapshot.teams.get(1..).unwrap_or_default();
    let Some(seat) = usize::from(team.0).checked_sub(1) else { return NEUTRAL };
    let named = |name: &str| COLORS.iter().find(|(color, _)| color.eq_ignore_ascii_case(name));
    if let Some(&(_, color)) = players.get(seat).and_then(|player| named(&player.name)) {
        return color;
    }
    let served = players.iter().take(seat).filter(|player| named(&player.name).is_some()).count();
    let is_free = |name: &str| !players.iter().any(|each| each.name.eq_ignore_ascii_case(name));
    let free = COLORS.iter().filter(|(name, _)| is_free(name));
    free.chain(COLORS.iter().cycle()).nth(seat - served).map_or(NEUTRAL, |&(_, color)| color)
}

/// The colour of each team, by its number.
pub(super) fn palette(snapshot: &Snapshot) -> [Color; 256] {
    std::array::from_fn(|team| match team < snapshot.teams.len().max(COLORS.len() + 1) {
        true => team_color(snapshot, Team(team as u8)),
        false => NEUTRAL,
    })
}
