//! `SupplyWarehouseDockUpdate`.

use phalanx_core::Resource;
use phalanx_core::prelude::*;

use super::dock::DockQueue;
use crate::model::{Cargo, GameData, Stock, resource};

/// Hands boxes to the harvesters of anyone who is not its enemy, one harvester at a time.
#[derive(Params)]
pub(super) struct SupplyWarehouseDockUpdate {
    #[param(flatten)]
    queue: DockQueue,
    /// How many it has.
    #[param(default = 1)]
    starting_boxes: u32,
    /// What they hold. The default is MONEY.
    #[param(default = resource::MONEY)]
    resource: Id<Resource>,
    /// How much each holds. The default is `ValuePerSupplyBox`.
    value_per_box: Option<u32>,
    /// Whether it is removed with its last box.
    delete_when_empty: bool,
}

/// Tells a warehouse that the harvester whom it is serving has taken a box.
#[derive(State, Clone)]
pub(super) struct TakeBox;

impl Module for SupplyWarehouseDockUpdate {
    type State = ();
    type Own<'a> = &'a mut Stock;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_part(Stock(self.starting_boxes));
        let amount =
            self.value_per_box.unwrap_or(setup.globals::<GameData>().0.value_per_supply_box);
        setup.set_facet(Cargo { resource: self.resource, amount });
        self.queue.attach(setup);
    }
}

impl On<TakeBox> for SupplyWarehouseDockUpdate {
    fn on(&self, (): &mut (), Stock(boxes): &mut Stock, _: &TakeBox, cx: &mut Context<'_>) {
        *boxes = boxes.saturating_sub(1);
        if *boxes == 0 && self.delete_when_empty {
            cx.remove();
        }
    }
}
