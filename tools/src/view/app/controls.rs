//! The mouse and the keys, wherever no panel has them.
//!
//! This goes by the raw events, so a whole drag that falls into one slow frame still counts.

use egui::{
    Color32, Context, Event, Key, KeyboardShortcut, LayerId, Modifiers, PointerButton, Pos2, Rect,
    Stroke,
};
use glam::Vec2;

use super::World;
use super::aiming::{Hover, pick, relation};
use super::selection::Selection;
use crate::view::buttons::{Button, PLAIN};

/// A press that moves fewer points than this is a click.
const SLOP: f32 = 5.0;
const DOUBLE_CLICK_SECONDS: f64 = 0.35;
/// Picking scans a whole snapshot, so a pointer does so only this often.
const SECONDS_BETWEEN_PICKS: f64 = 0.05;
/// How far Backspace goes back.
const SECONDS_BACK: f32 = 5.0;
const GROUP_KEYS: [Key; 9] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
];

#[derive(Default)]
pub(super) struct Controls {
    pointer: Vec2,
    press: Option<Press>,
    last_click: Option<(f64, Vec2)>,
    hover: Hover,
    hovered_at: f64,
    groups: [Selection; 9],
}

#[derive(Clone, Copy)]
struct Press {
    button: PointerButton,
    from: Vec2,
    is_drag: bool,
}

impl Controls {
    pub(super) fn hover(&self) -> &Hover {
        &self.hover
    }

    pub(super) fn handle(&mut self, context: &Context, world: &mut World) {
        let is_typing = context.egui_wants_keyboard_input();
        for event in context.input(|input| input.events.clone()) {
            match event {
                Event::PointerMoved(to) => self.drag(point(to), world),
                Event::PointerButton { pos, button, pressed: true, .. }
                    // egui knows only the last frame's panels, which a key may just have hidden.
 if !world.shows_panels || is_in_world(context, pos) =>
                {
                    self.pointer = point(pos);
                    self.press = Some(Press { button, from: self.pointer, is_drag: false });
                }
                Event::PointerButton { pos, button, pressed: false, modifiers } => {
                    self.drag(point(pos), world);
                    if let Some(press) = self.press.take_if(|press| press.button == button) {
                        self.release(press, modifiers, world);
                    }
                }
                Event::Key { key, pressed: true, modifiers, .. } if !is_typing => {
                    self.key(key, modifiers, world)
                }
                _ => {}
            }
        }
        if !is_typing {
            context.input(|input| steer(input, world));
        }

        let (pointer, keys) = context.input(|input| (input.pointer.hover_pos(), input.modifiers));
        let Some(pointer) = pointer.filter(|&at| is_in_world(context, at)).map(point) else {
            self.hover = Hover::default();
            return;
        };
        let zoom = context.input(|it| (-it.smooth_scroll_delta.y / 250.0).exp() / it.zoom_delta());
        world.orbit.zoom(zoom, world.ground_under(pointer));
        if world.link.time() - self.hovered_at >= SECONDS_BETWEEN_PICKS {
            (self.hover, self.hovered_at) = (Hover::at(pointer, keys, world), world.link.time());
        }
    }

    /// Sets the cursor, and draws the box that is being dragged.
    pub(super) fn paint(&self, context: &Context) {
        context.set_cursor_icon(self.hover.cursor);
        if let Some(Press { button: PointerButton::Primary, from, is_drag: true }) = self.press {
            let [from, to] = [from, self.pointer].map(|corner| Pos2::new(corner.x, corner.y));
            let (fill, line) =
                (Color32::from_white_alpha(12), Stroke::new(1.0, Color32::LIGHT_GREEN));
            let painter = context.layer_painter(LayerId::background());
            painter.rect(Rect::from_two_pos(from, to), 0.0, fill, line, egui::StrokeKind::Middle);
        }
    }

    fn drag(&mut self, to: Vec2, world: &mut World) {
        let from = std::mem::replace(&mut self.pointer, to);
        let Some(press) = &mut self.press else { return };
        press.is_drag |= press.from.distance(to) > SLOP;
        match press.button {
            PointerButton::Middle => {
                let ends = world.ground_under(from).zip(world.ground_under(to));
                world.orbit.target += ends.map_or(Vec2::ZERO, |(from, to)| from - to);
            }
            PointerButton::Secondary if press.is_drag => {
                world.orbit.turn((to - from) * Vec2::new(-0.005, 0.004))
            }
            _ => {}
        }
    }

    fn release(&mut self, press: Press, keys: Modifiers, world: &mut World) {
        match (press.button, press.is_drag, world.aiming.is_some()) {
            (PointerButton::Primary, false, true) => {
                let object = pick(self.pointer, world).map(|it| (it.id(), relation(&it, world)));
                world.aim(world.ground_under(self.pointer), object, keys.shift);
            }
            (PointerButton::Primary, true, _) => {
                select_box([press.from, self.pointer], keys, None, world)
            }
            (PointerButton::Primary, false, false) => self.click(keys, world),
            (PointerButton::Secondary, false, true) => world.aiming = None,
            (PointerButton::Secondary, false, false) => {
                if let Some(order) = Hover::at(self.pointer, keys, world).order {
                    world.order(order, keys.shift);
                }
            }
            _ => {}
        }
    }

    fn click(&mut self, keys: Modifiers, world: &mut World) {
        let (time, snapshot) = (world.link.time(), world.link.snapshot().clone());
        let last = self.last_click.replace((time, self.pointer));
        let is_double = last.is_some_and(|(then, at)| {
            time - then < DOUBLE_CLICK_SECONDS && at.distance(self.pointer) < SLOP
        });
        match pick(self.pointer, world).and_then(|object| snapshot.find(object.id())) {
            Some(object) if is_double => {
                let like = (object.template().name.as_str(), object.team().0);
                select_box([Vec2::ZERO, world.size], keys, Some(like), world);
            }
            Some(object) if keys.shift && world.selection.has(object.id()) => {
                world.selection.remove(object.id())
            }
            object => world.selection.take(object.into_iter(), world.link.seat(), keys.shift),
        }
    }

    fn key(&mut self, key: Key, keys: Modifiers, world: &mut World) {
        // A plain order does not wait for the report on a new selection.
        let plain = PLAIN
            .iter()
            .find(|it| it.1 == key && !keys.command)
            .map(|it| Button::new(String::new(), it.2.clone()));
        let shortcut =
            KeyboardShortcut::new(if keys.shift { Modifiers::SHIFT } else { Modifiers::NONE }, key);
        if let Some(button) =
            plain.or_else(|| world.link.report.buttons.with_key(shortcut).cloned())
        {
            return world.press(&button);
        }
        match key {
            Key::Q if keys.command => world.wants_to_quit = true,
            Key::Space => world.link.pause(!world.link.is_paused()),
            Key::Period => world.link.step(),
            Key::Comma => world.link.seek(world.link.tick().saturating_sub(1)),
            Key::Backspace => {
                let ticks = SECONDS_BACK * world.snapshot().legend.ticks_per_second;
                world.link.seek(world.link.tick().saturating_sub(ticks as u32));
            }
            Key::Plus | Key::Equals if !keys.command => world.link.shift_speed(1),
            Key::Minus if !keys.command => world.link.shift_speed(-1),
            Key::H => world.shows_all_bars ^= true,
            Key::F1 => world.shows_panels ^= true,
            Key::Home => world.orbit = world.home,
            Key::Escape if world.aiming.is_some() => world.aiming = None,
            Key::Escape => world.selection.clear(),
            _ => {
                match GROUP_KEYS.iter().position(|&each| each == key).map(|it| &mut self.groups[it])
                {
                    Some(group) if keys.command => group.clone_from(&world.selection),
                    Some(group) => {
                        group.refresh(world.snapshot());
                        world.selection.clone_from(group);
                    }
                    None => {}
                }
            }
        }
    }
}

/// `like` narrows it to a template and a team.
fn select_box(corners: [Vec2; 2], keys: Modifiers, like: Option<(&str, u8)>, world: &mut World) {
    let corners = corners.map(|corner| 2.0 * corner / world.size - 1.0);
    let caught = world.link.snapshot().pick_box(world.camera.view_projection(world.size), corners);
    let caught =
        caught.filter(|it| like.is_none_or(|like| like == (&it.template().name, it.team().0)));
    world.selection.take(caught, world.link.seat(), keys.shift);
}

/// Moves the camera by the keys that are held.
fn steer(input: &egui::InputState, world: &mut World) {
    let held = |keys: &[Key]| f32::from(keys.iter().any(|&key| input.key_down(key)));
    let step = if input.modifiers.command { 0.0 } else { input.unstable_dt.min(0.1) };
    let right = held(&[Key::D, Key::ArrowRight]) - held(&[Key::A, Key::ArrowLeft]);
    let ahead = held(&[Key::W, Key::ArrowUp]) - held(&[Key::S, Key::ArrowDown]);
    world.orbit.pan(Vec2::new(right, ahead) * step);
    world.orbit.turn(Vec2::X * (held(&[Key::Q]) - held(&[Key::E])) * 1.6 * step);
    world.orbit.zoom(((held(&[Key::PageDown]) - held(&[Key::PageUp])) * 2.0 * step).exp(), None);
}

fn is_in_world(context: &Context, at: Pos2) -> bool {
    context.layer_id_at(at).is_none_or(|layer| layer.order == egui::Order::Background)
}

fn point(at: Pos2) -> Vec2 {
    Vec2::new(at.x, at.y)
}
