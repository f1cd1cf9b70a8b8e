//! The implicit module that holds orders to the buttons of a command set.

use phalanx_core::prelude::*;
use phalanx_core::{OrderSource, Upgrade};

use crate::map::check_site;
use crate::model::Deed::*;
use crate::model::{
    Build, BuildLine, ButtonOption, CastOption, CommandButton, CommandSet, CommandSetOverride,
    Deed, FireWeapon, Item, MINE_CLEARING, PowerInterface, Presser, Price, Produce, Queue,
    Research, SwitchWeapon, Target, WeaponCondition, first_usable, refusal, status,
};

/// A set with no button for weapons, or none for powers, leaves those orders free. What modules order
/// needs no button.
pub(super) struct Buttons;

pub(crate) fn attach_buttons(setup: &mut Setup<'_>) {
    let set = setup.facet::<Price>().and_then(|price| price.command_set);
    if set.is_some() || setup.part::<CommandSetOverride>().is_some() {
        setup.attach("Buttons", Buttons);
    }
    // It must be able to hold an upgrade that only a button asks for.
    let mut buttons =
        set.and_then(|id| setup.definition(id)).into_iter().flat_map(|set| set.0).flatten();
    let asks = buttons
        .any(|id| setup.definition(id).is_some_and(|it| it.options.has(ButtonOption::NeedUpgrade)));
    if asks && setup.part::<Flags<Upgrade>>().is_none() {
        setup.set_part(Flags::<Upgrade>::new());
    }
}

#[derive(Parts)]
pub(super) struct ButtonParts<'a> {
    flags: &'a mut Flags<Status>,
    upgraded: Option<&'a CommandSetOverride>,
    upgrades: Option<&'a Flags<Upgrade>>,
    queue: Option<&'a Queue>,
    conditions: Option<&'a mut Flags<WeaponCondition>>,
}

impl Module for Buttons {
    type State = ();
    type Own<'a> = ButtonParts<'a>;
}

fn deed_of(order: Proposal<'_>) -> Option<(Deed, Option<Target>)> {
    let make = |item| (Deed::Make(item), None);
    (CastOption::of(order).map(|it| (Deed::Cast(it.power, it.option), Some(it.target))))
        .or_else(|| order.get::<FireWeapon>().map(|it| (Deed::Fire(it.slot), Some(it.target))))
        .or_else(|| Some((Deed::Switch(order.get::<SwitchWeapon>()?.slot?), None)))
        .or_else(|| order.get::<Produce>().map(|it| make(Item::Unit(it.template))))
        .or_else(|| order.get::<Build>().map(|it| make(Item::Structure(it.template))))
        .or_else(|| order.get::<BuildLine>().map(|it| make(Item::Structure(it.template))))
        .or_else(|| order.get::<Research>().map(|it| make(Item::Upgrade(it.upgrade))))
}

fn are_of_one_sort(a: Deed, b: Deed) -> bool {
    matches!(
        (a, b),
        (Fire(_) | Switch(_), Fire(_) | Switch(_)) | (Cast(..), Cast(..)) | (Make(_), Make(_))
    )
}

impl Veto for Buttons {
    fn veto(
        &self,
        (): &mut (),
        own: ButtonParts<'_>,
        order: Proposal<'_>,
        cx: &mut Context<'_>,
    ) -> Option<&'static str> {
        let (deed, target) = deed_of(order).filter(|_| cx.order_source() != OrderSource::Hook)?;
        let (ButtonParts { flags, upgraded, upgrades, queue, conditions }, world) =
            (own, cx.world());
        let set = CommandSet::current(cx.content(), cx.template(), upgraded)?;
        set.buttons(cx.content())
            .filter_map(CommandButton::deed)
            .find(|&it| are_of_one_sort(it, deed))?;
        // A script needs none for a power that is only for scripts.
        let mut terms = cx.template().hooks::<PowerInterface>().map(|(_, terms)| terms);
        if terms.any(|it| {
            it.scripted_special_power_only
                && matches!(deed, Deed::Cast(power, _) if it.special_power_template == Some(power))
        }) {
            return None;
        }
        let presser = Presser {
            content: cx.content(),
            team: cx.team(),
            flags,
            upgrades,
            queue,
            teams: world.teams(),
            sciences: world.module(),
        };
        let pressed = first_usable(set.buttons_for(deed, cx.content()), |button| match () {
            () if button.options.has(ButtonOption::ScriptOnly) && order.issuer().is_some() => {
                Err(refusal::NOT_FOR_PLAYERS)
            }
            () if !target.is_none_or(|target| button.takes(target, cx)) => {
                Err(refusal::WRONG_KIND_OF_TARGET)
            }
            // Those are checked along with the price.
            () if matches!(deed, Deed::Make(_)) => Ok(()),
            () => button.check(&presser),
        });
        let has_room = |button: &CommandButton| match button.site().zip(target) {
            Some((site, Target::Point(at))) => check_site(world, cx.team(), site, at, Vec2::ZERO),
            _ => Ok(()),
        };
        let options = match pressed.and_then(|button| has_room(button).map(|()| button)) {
            Ok(button) => &button.options,
            Err(reason) => return Some(reason),
        };
        if let Some(conditions) =
            conditions.filter(|_| options.has(ButtonOption::UsesMineClearingWeaponset))
        {
            conditions.extend(cx.content().find(MINE_CLEARING));
        }
        // A cast or a purchase may yet be refused, and is counted when it is not.
        if options.has(ButtonOption::SingleUseCommand)
            && matches!(deed, Deed::Fire(_) | Deed::Switch(_))
        {
            flags.insert(status::BUTTONS_SPENT);
        }
        None
    }
}
