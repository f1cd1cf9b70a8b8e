//! Runs the real program, as a user would.

mod balance;
mod battle;
mod bots;
mod checking;
mod content;
mod failures;
#[cfg(unix)]
mod interrupts;
#[cfg(feature = "lockstep")]
mod lockstep;
mod maps;
mod modded;
mod origins;
mod outputs;
mod own_order;
#[cfg(feature = "view")]
mod pictures;
mod profiling;
mod released;
mod saves;
mod scenarios;
#[cfg(feature = "script")]
mod spells;
mod starter;
mod stress;
mod view;
#[cfg(all(feature = "view", target_os = "linux"))]
mod window;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// Round numbers: a `Gun` does 40 every 15 ticks, half of which gets through to a `Crate` of 100.
const PACK: &str = "\
Weapon Popper
  PrimaryDamage = 40
  AttackRange = 200
  DelayBetweenShots = 500
End
Armor Planks
  Armor = DEFAULT 50%
End
Upgrade Paint
End
Object Crate
  KindOf = VEHICLE
  EnergyProduction = -3
  ArmorSet
    Armor = Planks
  End
  Body = ActiveBody Body
    MaxHealth = 100
  End
End
ChildObject Keep Crate
  KindOf = STRUCTURE MP_COUNT_FOR_VICTORY
  EnergyProduction = 10
  DisplayName = Keep
  Behavior = BridgeTowerBehavior Tower
  End
End
ChildObject Gun Crate
  WeaponSet
    Weapon = PRIMARY Popper
  End
  Behavior = AIUpdateInterface Mind
  End
End
ChildObject Rock Crate
  Body = ImmortalBody Body
    MaxHealth = 100
  End
End
";

/// A folder to work in, with [`PACK`] in `pack`.
struct Desk(TempDir);

struct Done {
    status: i32,
    out: String,
    err: String,
}

impl From<std::process::Output> for Done {
    fn from(done: std::process::Output) -> Self {
        let [out, err] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: done.status.code().unwrap(), out, err }
    }
}

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write("pack/all.ini", PACK);
        desk
    }

    /// Makes one with a scenario of the pack, `s.ron`, that has these fields.
    fn with_scenario(fields: &str) -> Self {
        let desk = Self::new();
        desk.write("s.ron", &format!("(content: [\"pack\"], {fields})"));
        desk
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The message of a command that must fail.
    fn error(&self, arguments: &str) -> String {
        self.exits(1, arguments)["error"].as_str().unwrap().to_owned()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_phalanx"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).env("NO_COLOR", "1");
        command
    }

    fn run(&self, arguments: &str) -> Done {
        self.command(arguments).output().unwrap().into()
    }

    /// The JSON of a command that must exit with `status`.
    fn exits(&self, status: i32, arguments: &str) -> Value {
        let done = self.run(&format!("{arguments} --json"));
        assert_eq!(done.status, status, "{arguments}: {}", done.err);
        parse(&done.out)
    }

    fn json(&self, arguments: &str) -> Value {
        self.exits(0, arguments)
    }
}

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// One field of each object in a list.
fn each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}
