//! What a scenario tells its objects to do.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Ground;

/// An order, with its time and its recipients.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scheduled {
    /// The tick on which it is given, counted from 0.
    #[serde(default)]
    pub tick: u32,
    /// The label of the objects that get it. `Terraform` has none.
    #[serde(default)]
    pub who: String,
    /// Whether it waits its turn, instead of replacing the current order.
    #[serde(default)]
    pub queued: bool,
    /// What to do.
    pub order: Order,
}

/// An order, with everything in it given by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Order {
    /// Go to a point.
    Move {
        /// The destination.
        to: (f32, f32),
    },
    /// Go to a point, fighting on the way.
    AttackMove {
        /// The destination.
        to: (f32, f32),
    },
    /// Attack an object.
    Attack {
        /// A label. If it names several objects, the first is meant.
        target: String,
    },
    /// Defend a point.
    Guard {
        /// The post.
        at: (f32, f32),
    },
    /// Drop every order.
    Stop,
    /// Queue a unit.
    Produce {
        /// What to make.
        template: String,
        /// What later orders call the unit. Several orders may give the same.
        #[serde(default)]
        label: Option<String>,
    },
    /// Queue an upgrade.
    Research {
        /// Its name.
        upgrade: String,
    },
    /// Take the newest entry off the queue.
    Cancel,
    /// Say where new units go.
    SetRally {
        /// The destination.
        to: (f32, f32),
    },
    /// Construct something.
    Build {
        /// What to build.
        template: String,
        /// The site.
        at: (f32, f32),
        /// Degrees counter-clockwise from +x.
        #[serde(default)]
        facing: f32,
        /// What later orders call the site.
        #[serde(default)]
        label: Option<String>,
    },
    /// Repair an object.
    Repair {
        /// A label. If it names several objects, the first is meant.
        target: String,
    },
    /// Sell a structure, or give up a site.
    Sell,
    /// Spend the owner's points on a science.
    Learn {
        /// Its name.
        science: String,
    },
    /// Gather supplies.
    Gather,
    /// Earn money by hacking.
    Hack,
    /// Overcharge a power plant, or stop.
    Overcharge {
        /// Which of the two.
        on: bool,
    },
    /// Get into a container, go up to a dock, or land at an airfield.
    Enter {
        /// A label. If it names several objects, the first is meant.
        target: String,
    },
    /// Let every passenger out.
    Evacuate,
    /// Let passengers down on ropes, at a point.
    CombatDrop {
        /// Where.
        at: (f32, f32),
    },
    /// Let passengers down on ropes, onto a building.
    CombatDropOn {
        /// A label. If it names several objects, the first is meant.
        target: String,
    },
    /// Use a power on a point.
    Cast {
        /// The name of the power.
        power: String,
        /// Where it is aimed.
        at: (f32, f32),
    },
    /// Use a power on an object.
    CastOn {
        /// The name of the power.
        power: String,
        /// A label. If it names several objects, the first is meant.
        target: String,
    },
    /// Use a power with no target.
    CastSelf {
        /// The name of the power.
        power: String,
    },
    /// Take damage that has no source.
    Damage {
        /// The amount before armor.
        amount: f32,
        /// Such as `"FLAME"`.
        damage_type: String,
        /// The default is `"NORMAL"`.
        #[serde(default = "default_death_type")]
        death_type: String,
    },
    /// Receive an upgrade at no cost. A player upgrade goes to the owner.
    Grant {
        /// Its name.
        upgrade: String,
    },
    /// Change a rectangle of the map.
    Terraform {
        /// One corner.
        from: (f32, f32),
        /// The opposite corner.
        to: (f32, f32),
        /// What the surface becomes.
        #[serde(default)]
        ground: Option<Ground>,
        /// The height to level it at.
        #[serde(default)]
        height: Option<f32>,
    },
}

impl Scheduled {
    /// Reads what [`to_string`](ToString::to_string) gives.
    pub fn parse(text: &str) -> Option<Self> {
        ron::from_str(text).ok()
    }

    /// The labels that it refers to.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        let target = match &self.order {
            Order::Attack { target }
            | Order::Repair { target }
            | Order::Enter { target }
            | Order::CombatDropOn { target }
            | Order::CastOn { target, .. } => Some(target.as_str()),
            _ => None,
        };
        [self.who.as_str()].into_iter().chain(target)
    }
}

/// As one line of RON.
impl fmt::Display for Scheduled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&ron::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl Order {
    /// The label that it gives to what it makes.
    pub fn label(&self) -> Option<&str> {
        match self {
            Self::Produce { label, .. } | Self::Build { label, .. } => label.as_deref(),
            _ => None,
        }
    }
}

fn default_death_type() -> String {
    "NORMAL".to_owned()
}
