//! Sends jets, which cannot keep up a march.

use super::estate::{self, least};
use super::influence::Influence;
use crate::model::Attack;
use crate::players::known::Known;
use crate::players::orders::Orders;
use crate::players::outlook::Outlook;

/// Has the idle jets of one template attack the enemy that they do most harm to, where their own side
/// is not outmatched.
pub(super) fn strike(influence: &Influence, outlook: &Outlook<'_>, orders: &mut Orders<'_>) {
    let is_ready = |it: &&Known<'_>| {
        it.can.is_jet && it.can.is_fighter() && it.is_idle && !orders.is_claimed(it.id)
    };
    let jets: Vec<_> = outlook.own().iter().filter(is_ready).collect();
    let Some(&first) = outlook.random(4).pick(&jets) else { return };
    let buildings = estate::enemy_structures(outlook).filter(|it| outlook.sees(it.id));
    let targets = outlook
        .enemies()
        .iter()
        .chain(buildings)
        .map(|it| (it, first.can.harm_to(it.can) * it.can.worth));
    let is_safe =
        |at| matches!(influence.balance(at), (own, hostile) if hostile <= own + first.can.worth);
    let best = least(targets.filter(|it| it.1 > 0.0 && is_safe(it.0.at)), |it| -it.1);
    if let Some((target, _)) = best {
        let wing = jets.iter().filter(|it| it.can.template == first.can.template).take(4);
        orders.give(wing.map(|it| it.id), Attack { target: target.id });
    }
}
