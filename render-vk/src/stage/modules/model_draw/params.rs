//! The keys of `W3DModelDraw`.

use phalanx_content::{Entry, Field, Key, Params, Problem, Reader, Words};

use crate::stage::SystemId;
use crate::stage::values::{OptionalName, Span, optional_number};

/// Shows the model of the state that best fits the object's condition flags.
#[derive(Params)]
#[params(unused = "AnimationsRequirePower ExtraPublicBone MinLODRequired ReceivesDynamicLights")]
#[params(unused = "ParticlesAttachedToAnimatedBones ProjectileBoneFeedbackEnabledSlots")]
#[params(unused = "AttachToBoneInAnotherModule AttachToBoneInContainer SupplyBonePrefix")]
#[params(unused = "RequiredScience")]
pub(in crate::stage) struct ModelParams {
    #[param(flatten)]
    pub(super) states: States,
    /// Flags that have no say in the choice.
    pub(super) ignore_condition_states: Vec<String>,
    /// Whether its team surfaces take its owner's colour.
    pub(super) ok_to_change_model_color: bool,
    /// Any name makes it leave tracks.
    pub(in crate::stage::modules) track_marks: Option<String>,
    #[param(flatten)]
    pub(super) recoil: Recoil,
}

#[derive(Params, Clone, Copy)]
pub(super) struct Recoil {
    /// How fast a barrel starts back, in distance a second.
    #[param(default = 60.0)]
    initial_recoil_speed: f32,
    /// Multiplies that speed in each thirtieth of a second.
    #[param(default = 0.4)]
    recoil_damping: f32,
    /// How far it can go.
    #[param(default = 3.0)]
    max_recoil_distance: f32,
    /// How fast it returns.
    #[param(default = 2.0)]
    recoil_settle_speed: f32,
}

impl Recoil {
    /// How far back a barrel is, some seconds after its shot.
    #[inline]
    pub(super) fn slide(&self, seconds: f32) -> f32 {
        const KICK: f32 = 0.1;
        let settled = self.recoil_settle_speed * (seconds - KICK).max(0.0);
        if settled >= self.max_recoil_distance {
            return 0.0;
        }
        let damping = self.recoil_damping.clamp(0.0, 0.99);
        let frames = 1.0 + 30.0 * seconds;
        let kicked =
            self.initial_recoil_speed / 30.0 * (1.0 - damping.powf(frames)) / (1.0 - damping);
        (kicked.min(self.max_recoil_distance) - settled).max(0.0)
    }
}

/// The states in order, each with what it takes from the default one.
#[derive(Default)]
pub(super) struct States {
    pub(super) chosen: Vec<StateParams>,
    /// Each with the keys that it leads from and to.
    pub(super) transitions: Vec<([String; 2], StateParams)>,
    default: Option<StateParams>,
}

const STATE_KEYS: [&str; 3] = ["DefaultConditionState", "ConditionState", "TransitionState"];

impl Params for States {
    fn blank() -> Self {
        Self::default()
    }

    fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        let flags = || entry.words().filter(|word| !word.eq_ignore_ascii_case("NONE"));
        let flags = || flags().map(str::to_owned).collect::<Vec<_>>();
        if entry.key() == "AliasConditionState" {
            let last = self.chosen.last_mut().map(|state| state.flag_sets.push(flags()));
            return Some(
                last.ok_or_else(|| Problem::warning("there is no state above this alias")),
            );
        }
        STATE_KEYS.contains(&entry.key()).then(|| {
            let mut state: StateParams = reader.block(entry)?;
            self.default.iter().for_each(|default| state.inherit(default));
            if entry.key() == "TransitionState" {
                let mut words = entry.words();
                let keys = [words.word("a key")?, words.word("a second key")?];
                self.transitions.push((keys.map(str::to_ascii_lowercase), state));
                return Ok(());
            }
            if entry.key() == "DefaultConditionState" {
                self.default = Some(state.clone());
            }
            self.chosen.push(StateParams { flag_sets: vec![flags()], ..state });
            Ok(())
        })
    }

    fn keys() -> Vec<Key> {
        let key = |name, children| Key { name, used: true, art: true, doc: "", children };
        let blocks = STATE_KEYS.map(|name| key(name, StateParams::keys()));
        blocks.into_iter().chain([key("AliasConditionState", Vec::new())]).collect()
    }
}

#[derive(Field, Clone, Copy, Default, PartialEq)]
pub(super) enum Mode {
    Manual,
    Loop,
    #[default]
    Once,
    LoopPingpong,
    LoopBackwards,
    OnceBackwards,
}

#[derive(Field, Clone, Copy, Default)]
pub(super) enum Slot {
    #[default]
    Primary,
    Secondary,
    Tertiary,
}

/// A clip's name, and perhaps the distance that one loop covers and a weight.
#[derive(Clone, Default)]
pub(super) struct Animation {
    pub(super) name: String,
    pub(super) distance: f32,
    pub(super) weight: f32,
}

impl Field for Animation {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        self.name.read(words, reader)?;
        self.distance = optional_number(words, reader).unwrap_or(0.0);
        self.weight = optional_number(words, reader).unwrap_or(1.0).max(1.0);
        Ok(())
    }
}

#[derive(Params, Clone)]
#[params(unused = "WeaponHideShowBone AltTurretArtAngle AltTurretArtPitch")]
pub(super) struct StateParams {
    #[param(skip)]
    pub(super) flag_sets: Vec<Vec<String>>,
    pub(super) model: Option<OptionalName>,
    #[param(key = "Animation", repeat)]
    pub(super) animations: Vec<Animation>,
    #[param(key = "IdleAnimation", repeat)]
    pub(super) idle_animations: Vec<Animation>,
    /// One mode, or none if the key is not given.
    pub(super) animation_mode: Vec<Mode>,
    pub(super) animation_speed_factor_range: Span,
    pub(super) flags: Vec<String>,
    pub(super) transition_key: Option<OptionalName>,
    pub(super) wait_for_state_to_finish_if_possible: Option<OptionalName>,
    pub(super) turret: Option<OptionalName>,
    pub(super) turret_pitch: Option<OptionalName>,
    pub(super) alt_turret: Option<OptionalName>,
    pub(super) alt_turret_pitch: Option<OptionalName>,
    pub(super) turret_art_angle: Option<f32>,
    pub(super) turret_art_pitch: Option<f32>,
    #[param(key = "WeaponFireFXBone", repeat)]
    pub(super) fire_bones: Vec<(Slot, String)>,
    #[param(key = "WeaponLaunchBone", repeat)]
    pub(super) launch_bones: Vec<(Slot, String)>,
    #[param(key = "WeaponMuzzleFlash", repeat)]
    pub(super) flashes: Vec<(Slot, String)>,
    #[param(key = "WeaponRecoilBone", repeat)]
    pub(super) recoil_bones: Vec<(Slot, String)>,
    #[param(key = "ParticleSysBone", repeat)]
    pub(super) systems: Vec<(Option<String>, Option<SystemId>)>,
    #[param(flatten)]
    pub(super) sub_objects: SubObjects,
}

impl StateParams {
    /// Its own animations replace the default's, while its systems and sub-objects add to them.
    fn inherit(&mut self, default: &Self) {
        macro_rules! inherit {
            (unless given: $($single:ident)*; before its own: $($list:ident)*) => {
                $(self.$single = self.$single.take().or_else(|| default.$single.clone());)*
                $(self.$list.splice(..0, default.$list.iter().cloned());)*
            };
        }
        inherit! {
            unless given: model transition_key wait_for_state_to_finish_if_possible turret
                turret_pitch alt_turret alt_turret_pitch turret_art_angle turret_art_pitch;
            before its own: animation_mode fire_bones launch_bones flashes recoil_bones systems
        }
        self.sub_objects.0.splice(..0, default.sub_objects.0.iter().cloned());
        if self.animations.is_empty() && self.idle_animations.is_empty() {
            self.animations.clone_from(&default.animations);
            self.idle_animations.clone_from(&default.idle_animations);
        }
        if self.flags.is_empty() {
            self.flags.clone_from(&default.flags);
        }
        if self.animation_speed_factor_range == Span::default() {
            self.animation_speed_factor_range = default.animation_speed_factor_range;
        }
    }

    pub(super) fn has_flag(&self, flag: &str) -> bool {
        self.flags.iter().any(|each| each.eq_ignore_ascii_case(flag))
    }
}

/// The names of `ShowSubObject` and `HideSubObject` in order, each with whether it is shown.
#[derive(Clone, Default)]
pub(super) struct SubObjects(pub(super) Vec<(String, bool)>);

const SUB_OBJECT_KEYS: [&str; 2] = ["HideSubObject", "ShowSubObject"];

impl Params for SubObjects {
    fn blank() -> Self {
        Self::default()
    }

    fn set(&mut self, entry: &Entry, _: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        let is_shown = SUB_OBJECT_KEYS.iter().position(|&key| key == entry.key())? == 1;
        self.0.extend(entry.words().map(|name| (name.to_owned(), is_shown)));
        Some(Ok(()))
    }

    fn keys() -> Vec<Key> {
        SUB_OBJECT_KEYS
            .map(|name| Key { name, used: true, art: true, doc: "", children: Vec::new() })
            .into()
    }
}
