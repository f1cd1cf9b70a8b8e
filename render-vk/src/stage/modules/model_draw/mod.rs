//! `W3DModelDraw`: condition states, animations, turrets, recoil and particles on bones.

mod animation;
mod fallback;
mod look;
mod params;

use std::cmp::Reverse;

use glam::{Quat, Vec2, Vec3};
use phalanx_content::Params;
use phalanx_snapshot::column::Health;
use phalanx_snapshot::{Cue, CueKind};

use self::animation::Playback;
use self::fallback::{Activity, FallbackLook};
use self::look::{BARRELS, Look, TURRETS, name};
pub(super) use self::params::ModelParams;
use self::params::{Recoil, StateParams};
use super::stand_in::{kind, model_named_like, stand_in};
use crate::frame::{Color, Instance};
use crate::model::{Kind, Model, ModelId, Rig};
use crate::stage::{Context, Drawable, Emitter, Pass, Setup, Spot, ViewModule};

const FLASH_SECONDS: f32 = 0.07;
/// What team surfaces look like on a model that takes no team colour.
const UNPAINTED: Color = Color::rgb(200, 200, 200);

#[derive(Params)]
struct Size {
    #[param(default = 1.0)]
    scale: f32,
}

pub(super) struct ModelDraw {
    /// The states, and then the transitions.
    looks: Vec<Look>,
    /// Each set of flags with its look, in the order they are declared.
    choices: Vec<(u128, usize)>,
    /// The keys that each leads from and to, and its look.
    transitions: Vec<([String; 2], usize)>,
    /// The flags that have a say.
    relevant: u128,
    fallback: Option<FallbackLook>,
    takes_color: bool,
    recoil: Recoil,
    /// The template's `Scale`, which is for real art.
    scale: f32,
}

#[derive(Default)]
pub(super) struct ModelDrawState {
    /// The flags that `wanted` was chosen for.
    conditions: Option<u128>,
    look: Option<usize>,
    wanted: usize,
    playback: Playback,
    activity: Activity,
    emitters: Vec<Emitter>,
    /// When each of the two barrels last fired.
    fired: [Option<f32>; 2],
    /// Which muzzle fired last.
    muzzle: u8,
}

impl ModelDraw {
    /// `kind` is that of its stand-in, and `bind` adds to the rig of real art.
    pub(super) fn with(
        params: &ModelParams,
        kind: Kind,
        bind: &dyn Fn(&Model, &mut Rig),
        setup: &mut Setup<'_>,
    ) -> Self {
        let states = &params.states;
        // Later modules are for doors, cranes and the like, and one stand-in is enough.
        let has_model = states.chosen.first().is_some_and(|state| name(&state.model).is_some());
        let is_body = has_model && !std::mem::replace(&mut setup.needs.has_body, true);

        let mut draw = Self::empty(params, setup);
        for state in states.chosen.iter().chain(states.transitions.iter().map(|(_, state)| state)) {
            let (model, is_fallback) = match name(&state.model).map(|name| setup.model(name)) {
                Some(Some(art)) => (art, false),
                Some(None) if is_body => {
                    let new = || FallbackLook::new(stand_in(kind, setup), setup);
                    (draw.fallback.get_or_insert_with(new).model, true)
                }
                _ => (ModelId::NOTHING, false),
            };
            draw.looks.push(Look::new(state, model, is_fallback, bind, setup));
        }
        let mut bits = |flags: &[String]| flags.iter().fold(0, |all, it| all | setup.condition(it));
        for (look, state) in states.chosen.iter().enumerate() {
            draw.choices.extend(state.flag_sets.iter().map(|flags| (bits(flags), look)));
        }
        let mentioned = draw.choices.iter().fold(0, |all, (flags, _)| all | flags);
        draw.relevant = mentioned & !bits(&params.ignore_condition_states);
        let keys = states.transitions.iter().map(|(keys, _)| keys.clone());
        draw.transitions = keys.zip(states.chosen.len()..).collect();
        draw
    }

    /// The module of a template that has none, unless it is nothing that one would see.
    pub(super) fn implicit(setup: &mut Setup<'_>) -> Option<Self> {
        let kind = kind(setup);
        let is_thing = kind != Kind::Prop
            || setup.template.is("SELECTABLE")
            || (setup.batch.column::<Health>().is_some() && !setup.template.is("INERT"));
        let model = model_named_like(setup).or_else(|| is_thing.then(|| stand_in(kind, setup)))?;
        Some(Self {
            looks: vec![Look::new(&StateParams::blank(), model, true, &|_, _| (), setup)],
            choices: vec![(0, 0)],
            fallback: Some(FallbackLook::new(model, setup)),
            ..Self::empty(&ModelParams::blank(), setup)
        })
    }

    fn empty(params: &ModelParams, setup: &mut Setup<'_>) -> Self {
        let (looks, choices, transitions, relevant, fallback) = Default::default();
        let (takes_color, recoil) = (params.ok_to_change_model_color, params.recoil);
        let scale = setup.facet::<Size>().scale.max(1e-3);
        Self { looks, choices, transitions, relevant, fallback, takes_color, recoil, scale }
    }

    /// Whether the channels of wheels are taken.
    pub(super) fn has_second_turret(&self) -> bool {
        self.looks.first().is_some_and(|look| look.has_second_turret)
    }

    /// Draws it, and gives the place of its instance in the frame if it has a model.
    #[inline]
    pub(super) fn draw(
        &self,
        state: &mut ModelDrawState,
        drawable: &mut Drawable,
        cx: &mut Context<'_>,
    ) -> Option<usize> {
        let look = self.choose(state, drawable, cx)?;
        let place = (look.model != ModelId::NOTHING).then(|| {
            let instance = self.pose(look, state, drawable, cx);
            cx.draw_as(drawable, instance, look.is_fallback);
            cx.frame.instances.len() - 1
        });
        // The bones are those of this module's model, which need not be the drawable's first.
        if let Some(place) = place.filter(|_| !look.systems.is_empty()) {
            let body = drawable.body.map(|body| body.at(place));
            self.emit(look, state, &Drawable { body, ..*drawable }, cx);
        } else {
            self.emit(look, state, drawable, cx);
        }
        place
    }

    #[inline]
    fn emit(
        &self,
        look: &Look,
        state: &mut ModelDrawState,
        drawable: &Drawable,
        cx: &mut Context<'_>,
    ) {
        for ((anchor, system), emitter) in look.systems.iter().zip(&mut state.emitters) {
            cx.emit(*system, emitter, drawable, anchor);
        }
    }

    /// Most flags shared, then fewest that the object lacks, then the first.
    fn best_fit(&self, conditions: u128) -> usize {
        let fit = |flags: u128| {
            (Reverse((flags & conditions).count_ones()), (flags & !conditions).count_ones())
        };
        self.choices.iter().min_by_key(|(flags, _)| fit(*flags)).map_or(0, |&(_, look)| look)
    }

    #[inline]
    fn choose(
        &self,
        state: &mut ModelDrawState,
        drawable: &Drawable,
        cx: &mut Context<'_>,
    ) -> Option<&Look> {
        let conditions = drawable.conditions & self.relevant;
        if state.conditions.replace(conditions) != Some(conditions) {
            state.wanted = self.best_fit(conditions);
        }
        if state.look != Some(state.wanted) {
            let wanted = self.looks.get(state.wanted)?;
            let current = state.look.filter(|_| !drawable.is_entering);
            let next = current.map_or(state.wanted, |current| self.way_to(wanted, current, state));
            if state.look != Some(next) {
                self.enter(next, state, drawable, cx);
            }
        }
        self.looks.get(state.look?)
    }

    /// The look to show now, on the way from the current one to the one that is wanted.
    fn way_to(&self, wanted: &Look, current: usize, state: &ModelDrawState) -> usize {
        let look = &self.looks[current];
        let leads_there = |[_, to]: &[String; 2]| wanted.key.as_ref() == Some(to);
        let is_busy = state.playback.is_busy(look);
        if let Some((keys, _)) = self.transitions.iter().find(|&&(_, each)| each == current) {
            return if is_busy && leads_there(keys) { current } else { state.wanted };
        }
        if is_busy && look.key.is_some() && wanted.waits_for == look.key {
            return current;
        }
        let transition = self.transitions.iter().find(|(keys, index)| {
            look.key.as_ref() == Some(&keys[0])
                && leads_there(keys)
                && !self.looks[*index].clips.is_empty()
        });
        transition.map_or(state.wanted, |&(_, look)| look)
    }

    fn enter(
        &self,
        next: usize,
        state: &mut ModelDrawState,
        drawable: &Drawable,
        cx: &mut Context<'_>,
    ) {
        let (left, look) =
            (state.look.replace(next).map(|left| &self.looks[left]), &self.looks[next]);
        if left.is_none_or(|left| left.systems != look.systems) {
            state.emitters.clear();
            state.emitters.resize(look.systems.len(), Emitter::default());
        }
        if !look.clips.is_empty() {
            let earlier = std::mem::replace(&mut state.playback, Playback::start(look, cx));
            if look.keeps_frame && left.is_some_and(|left| left.keeps_frame) {
                state.playback.continue_from(earlier);
            } else if drawable.is_entering {
                state.playback.skip(look);
            }
        }
    }

    #[inline]
    fn pose(
        &self,
        look: &Look,
        state: &mut ModelDrawState,
        drawable: &Drawable,
        cx: &mut Context<'_>,
    ) -> Instance {
        let mut instance = drawable.instance(look.model);
        let turrets = if look.has_second_turret { &TURRETS[..] } else { &TURRETS[..1] };
        for (aim, channels) in drawable.turrets.iter().zip(turrets) {
            for (direction, &channel) in [aim.yaw, aim.pitch].into_iter().zip(channels) {
                if direction != [1.0, 0.0] {
                    instance.pose[channel] = Vec2::from(direction).to_angle();
                }
            }
        }
        TURRETS[0].into_iter().zip(look.art_angles).for_each(|(it, art)| instance.pose[it] += art);

        let since = state.fired.map(|fired| fired.map_or(f32::MAX, |fired| cx.time() - fired));
        for (since, (channel, flash)) in since.into_iter().zip(BARRELS) {
            instance.pose[channel] = self.recoil.slide(since);
            instance.switches |= if since < FLASH_SECONDS { flash } else { 0 };
        }

        let played = state.playback.advance(look, drawable.velocity.length(), cx);
        (instance.clip, instance.progress) = played.unwrap_or_default();
        match self.fallback.as_ref().filter(|_| look.is_fallback) {
            Some(fallback) => {
                fallback.apply_conditions(&mut instance, drawable);
                if played.is_none() {
                    let playing = (&mut state.activity, &mut state.playback);
                    fallback.animate(playing, &mut instance, drawable, since[0].min(since[1]), cx);
                }
            }
            None => {
                instance.scale = (drawable.scale * self.scale).into();
                instance.team = if self.takes_color { instance.team } else { UNPAINTED };
                if look.rises {
                    instance.position[2] -= drawable.extent.z * (1.0 - drawable.built);
                }
            }
        }
        instance
    }
}

impl ViewModule for ModelDraw {
    type Params = ModelParams;
    type State = ModelDrawState;
    const PASS: Pass = Pass::Draw;

    fn new(params: ModelParams, setup: &mut Setup<'_>) -> Self {
        Self::with(&params, kind(setup), &|_, _| (), setup)
    }

    #[inline]
    fn frame(&self, state: &mut ModelDrawState, drawable: &mut Drawable, cx: &mut Context<'_>) {
        self.draw(state, drawable, cx);
    }

    fn distant(&self) -> Option<ModelId> {
        self.looks.get(self.best_fit(0)).map(|look| look.model).filter(|&it| it != ModelId::NOTHING)
    }

    fn cue(
        &self,
        state: &mut ModelDrawState,
        cue: &Cue,
        spot: &mut Spot,
        drawable: &Drawable,
        cx: &mut Context<'_>,
    ) {
        let slot = usize::from(cue.slot).checked_sub(1);
        let Some((look, slot)) = state.look.map(|look| &self.looks[look]).zip(slot) else { return };
        let muzzles = look.muzzles.get(slot).map_or(&[][..], Vec::as_slice);
        if cue.kind == CueKind::SHOT {
            state.muzzle = ((usize::from(state.muzzle) + 1) % muzzles.len().max(1)) as u8;
            state.fired[usize::from(state.muzzle % 2)] = Some(cx.time());
        }
        let body = cx.body(drawable).copied().filter(|body| body.model == look.model);
        if let Some((body, &bone)) = body.zip(muzzles.get(usize::from(state.muzzle))) {
            let muzzle = cx.models[look.model].posed(bone, &body);
            let forward = Vec3::from(muzzle.x_axis).normalize_or(Vec3::X);
            spot.position = muzzle.translation.into();
            spot.rotation = Quat::from_rotation_arc(Vec3::X, forward);
        }
    }
}
