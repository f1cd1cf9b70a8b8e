//! All of the viewer but its window: input goes in, and a frame and panels come out.

mod aiming;
mod controls;
mod highlights;
mod link;
mod minimap;
mod panels;
mod selection;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::mpsc;

use glam::Vec2;
use phalanx_core::Relation;
use phalanx_render_vk::Stats;
use phalanx_render_vk::frame::{Camera, Frame};
use phalanx_render_vk::model::Models;
use phalanx_render_vk::stage::Stage;
use phalanx_snapshot::Snapshot;
use phalanx_snapshot::column::Id;

use self::controls::Controls;
use self::highlights::Ping;
use self::link::Link;
use self::minimap::Minimap;
use self::panels::Panels;
use self::selection::Selection;
use super::Options;
use super::buttons::{Button, Press};
use super::debugger::{MOST_FOLLOWED, MOST_INSPECTED, Overlay, Query};
use super::driver::{Driver, Request};
use super::orbit::{Orbit, area_in_view, ground_under};
use super::orders::{IssuedOrder, Order};
use super::painting::{Painting, Projection};
use super::source::Source;
use crate::failure::Failure;

/// How many ticks of cues wait for a slow frame.
const CUE_TICKS: usize = 16;

pub(super) struct App {
    world: World,
    controls: Controls,
    panels: Panels,
    minimap: Minimap,
    frame: Frame,
    has_started: bool,
}

/// What the controls and the panels act on.
struct World {
    link: Link,
    orbit: Orbit,
    home: Orbit,
    /// That of the last frame, which is what the user points at.
    camera: Camera,
    /// The size of the picture, in egui's points.
    size: Vec2,
    selection: Selection,
    /// The objects that stay in the inspector, whatever is selected.
    pinned: Vec<Id>,
    overlays: BTreeSet<Overlay>,
    /// The overlays that cover the ground, and those that move with the objects.
    paintings: [Painting; 2],
    /// The button whose target the next click gives.
    aiming: Option<Button>,
    ping: Option<Ping>,
    shows_panels: bool,
    shows_all_bars: bool,
    wants_to_quit: bool,
}

/// Makes the two ends of a viewer. Whoever runs the driver passes it what `requests` sends.
pub(super) fn connect<'a>(
    options: &Options,
    source: &'a mut Source,
    stage: Stage,
    requests: mpsc::Sender<Request>,
) -> Result<(App, Driver<'a>), Failure> {
    let (sender, snapshots) = phalanx_snapshot::channel(CUE_TICKS);
    let (event_sender, events) = mpsc::channel();
    let mut link = Link::new(source, stage, requests, snapshots, events);
    let driver = Driver::new(source, sender, event_sender, options.ticks)?;
    link.receive(0.0, 0.0);

    let mut orbit = Orbit::opening(link.snapshot(), options.camera.as_ref(), options.size);
    let world = World {
        camera: orbit.camera(link.snapshot().ground.as_deref()),
        link,
        orbit,
        home: orbit,
        size: Vec2::ONE,
        selection: Selection::default(),
        pinned: Vec::new(),
        overlays: options.overlay.iter().copied().collect(),
        paintings: Default::default(),
        aiming: None,
        ping: None,
        shows_panels: true,
        shows_all_bars: false,
        wants_to_quit: false,
    };
    let (controls, panels, minimap, frame) = Default::default();
    Ok((App { world, controls, panels, minimap, frame, has_started: false }, driver))
}

impl App {
    /// Takes a frame's input, and makes its picture of a size in pixels.
    pub(super) fn update(
        &mut self,
        context: &egui::Context,
        input: egui::RawInput,
        size: [u32; 2],
        stats: &Stats,
    ) -> egui::FullOutput {
        let Self { world, controls, panels, minimap, frame, .. } = self;
        if !std::mem::replace(&mut self.has_started, true) {
            panels::set_style(context);
            world.link.pause(false);
        }
        let output = context.run_ui(input, |ui| {
            let context = ui.ctx();
            // egui may lay a frame out twice.
            if context.current_pass_index() == 0 {
                let (time, elapsed) = context.input(|input| (input.time, input.unstable_dt));
                if world.link.receive(time, elapsed) {
                    world.selection.refresh(world.link.snapshot());
                }
                world.size = <[f32; 2]>::from(context.content_rect().size()).into();
                world.link.ask(world.selection.sample(), world.query());
                controls.handle(context, world);
                panels.note_frame(elapsed, stats);
            }
            controls.paint(context);
            if world.shows_panels {
                minimap.show(context, world);
                panels.show(context, world);
            }
            // The minimap may have moved the camera, and the overlays must lie where the ground will.
            world.aim_camera(&mut frame.camera);
            world.paint_overlays(context, &frame.camera);
        });

        world.link.compose(frame, size);
        highlights::add(frame, world, controls.hover());
        output
    }

    pub(super) fn picture(&self) -> (&Frame, &Models) {
        (&self.frame, self.world.link.stage.models())
    }

    pub(super) fn wants_to_quit(&self) -> bool {
        self.world.wants_to_quit
    }
}

impl World {
    fn snapshot(&self) -> &Snapshot {
        self.link.snapshot()
    }

    fn aim_camera(&mut self, shaken: &mut Camera) {
        self.camera = self.orbit.camera(self.link.snapshot().ground.as_deref());
        let (Camera { eye, target, .. }, shake) = (self.camera, self.link.stage.shake());
        *shaken = Camera { eye: eye + shake, target: target + shake, ..self.camera };
    }

    fn query(&self) -> Query {
        let mut query = Query::default();
        if self.shows_panels {
            let unpinned = self.selection.ids().filter(|id| !self.pinned.contains(id));
            query.inspected =
                self.pinned.iter().copied().chain(unpinned).take(MOST_INSPECTED).collect();
        }
        if !self.overlays.is_empty() {
            query.overlays.clone_from(&self.overlays);
            query.area = area_in_view(&self.camera, self.size, self.snapshot().ground.as_deref());
            query.middle = self.camera.target.truncate();
            query.followed = self.selection.ids().take(MOST_FOLLOWED).collect();
        }
        query
    }

    fn paint_overlays(&mut self, context: &egui::Context, camera: &Camera) {
        let fresh = [self.link.report.maps.take(), self.link.lines.take()];
        let projection = Projection::new(camera, self.size, self.link.snapshot().ground.as_deref());
        for (painting, sketch) in self.paintings.iter_mut().zip(fresh) {
            if let Some(sketch) = sketch {
                *painting = Painting::new(sketch, context);
            }
            painting.paint(context, &projection);
        }
    }

    fn ground_under(&self, pointer: Vec2) -> Option<Vec2> {
        ground_under(&self.camera, pointer, self.size, self.snapshot().ground.as_deref())
    }

    /// Whether the user may give orders to what is selected.
    fn commands(&self) -> bool {
        let team = self.selection.team();
        self.link.is_live()
            && team
                .is_some_and(|team| team != 0 && self.link.seat().is_none_or(|seat| seat == team))
    }

    /// Gives an order to the selection.
    fn order(&mut self, order: Order, queued: bool) {
        self.order_to(None, order, queued);
    }

    /// Gives an order to one object, or else to the selection.
    fn order_to(&mut self, doer: Option<Id>, order: Order, queued: bool) {
        if self.commands() || (doer.is_some() && self.link.is_live()) {
            let objects = doer.map_or_else(|| self.selection.ids().collect(), |id| vec![id]);
            self.ping = Ping::of(&order, self.snapshot(), self.link.time());
            self.link.send(Request::Order(IssuedOrder { order, objects, queued }));
        }
    }

    fn press(&mut self, button: &Button) {
        self.aiming = None;
        match &button.press {
            _ if button.refusal.is_some() || !(self.commands() || button.doer.is_some()) => {}
            Press::Give(order) => self.order_to(button.doer, order.clone(), false),
            Press::Aim(_) => self.aiming = Some(button.clone()),
        }
    }

    /// Gives the order that waits for a target, if this is one for it. A queued one can be given again.
    fn aim(&mut self, ground: Option<Vec2>, object: Option<(Id, Relation)>, queued: bool) {
        if let Some(Button { press: Press::Aim(aiming), doer, .. }) = &self.aiming
            && let Some(order) = aiming.at(ground, object)
        {
            self.order_to(*doer, order, queued);
            self.aiming.take_if(|_| !queued);
        }
    }
}
