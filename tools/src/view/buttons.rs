//! The buttons of a selection and of its owner.

use egui::{Key, KeyboardShortcut, Modifiers};
use phalanx_core::prelude::{Flags, ObjectId, Status};
use phalanx_core::{Simulation, Team};
use phalanx_rts::players::Capabilities;
use phalanx_rts::{
    Action, ActionKind, Item, Offer, actions, career_of, offers, price_of, queue_of, refusal,
    science_offers, status,
};
use phalanx_snapshot::column::Id;

use super::names;
use super::orders::{Aim, Aiming, Deed, Order, shown_id};
use crate::page::counted;

const ACTION_KEYS: [Key; 4] = [Key::Y, Key::U, Key::I, Key::O];
/// They cast a player's powers, and with Shift learn its sciences.
const PLAYER_KEYS: [Key; 8] =
    [Key::F5, Key::F6, Key::F7, Key::F8, Key::F9, Key::F10, Key::F11, Key::F12];
const SLOTS: [&str; 3] = ["primary", "secondary", "tertiary"];

/// What a press of a button does.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Press {
    Give(Order),
    /// The next click says where.
    Aim(Aiming),
}

type Plain = (&'static str, Key, Press, fn(&Capabilities) -> bool);

/// The orders that need no command set, each with its key and those whom it is for.
pub(super) const PLAIN: [Plain; 10] = [
    ("Attack-move", Key::F, Press::Aim(Aiming::AttackMove), Capabilities::is_fighter),
    ("Guard, escort", Key::G, Press::Aim(Aiming::Guard), Capabilities::is_fighter),
    ("Patrol", Key::P, Press::Aim(Aiming::Patrol), Capabilities::is_fighter),
    ("Attack ground", Key::T, Press::Aim(Aiming::AttackGround), Capabilities::is_armed),
    ("Hold", Key::Z, Press::Give(Order::Hold), Capabilities::is_fighter),
    ("Stop", Key::X, Press::Give(Order::Stop), |it| it.is_armed() || it.speed > 0.0),
    ("Evacuate", Key::V, Press::Give(Order::Evacuate), |it| it.carries),
    ("Gather", Key::R, Press::Give(Order::Gather), |it| it.gathers.is_some()),
    ("Hack", Key::K, Press::Give(Order::Hack), |it| it.earns && it.speed > 0.0),
    ("Sell", Key::Delete, Press::Give(Order::Sell), |it| it.is_structure),
];

#[derive(Clone)]
pub(super) struct Button {
    pub(super) name: String,
    /// Its price, or how long it must wait.
    pub(super) note: String,
    pub(super) refusal: Option<String>,
    pub(super) press: Press,
    /// The one who is to do it, or else the whole selection.
    pub(super) doer: Option<Id>,
    pub(super) key: Option<KeyboardShortcut>,
}

#[derive(Default)]
pub(super) struct Buttons {
    /// What any of the selection can make.
    pub(super) making: Vec<Button>,
    /// Its powers and weapons, and then the plain orders.
    pub(super) orders: Vec<Button>,
    /// The factory whose queue is shown, and each item with the share that is done.
    pub(super) queue: Option<(Id, Vec<(String, f32)>)>,
    /// The powers of the player's structures, wherever those are.
    pub(super) powers: Vec<Button>,
    /// The sciences that it could learn now or with more points.
    pub(super) sciences: Vec<Button>,
    /// Its rank and points.
    pub(super) career: String,
}

impl Buttons {
    pub(super) fn of(team: Team, selection: &[ObjectId], simulation: &Simulation) -> Self {
        let content = simulation.content();
        let own: Vec<_> =
            selection.iter().copied().filter(|&id| simulation.get(id) == Some(&team)).collect();
        let mut making = Vec::<(usize, Button)>::new();
        for &maker in &own {
            let load = queue_of(simulation, maker).len();
            for offer in offers(simulation, maker) {
                let button = Button::to_make(offer, maker, team, simulation);
                match making.iter_mut().find(|it| it.1.press == button.press) {
                    Some(known)
                        if (button.refusal.is_some(), load)
                            < (known.1.refusal.is_some(), known.0) =>
                    {
                        *known = (load, button);
                    }
                    Some(_) => {}
                    None => making.push((load, button)),
                }
            }
        }
        let mut orders = to_act(&own, simulation);
        give_keys(&mut orders, Modifiers::NONE, &ACTION_KEYS);
        let able = || {
            own.iter().filter_map(|&id| Capabilities::of(content, simulation.template_of(id)?.id()))
        };
        orders.extend(PLAIN.iter().filter(|it| able().any(it.3)).map(|(name, key, press, _)| {
            Button {
                key: Some(KeyboardShortcut::new(Modifiers::NONE, *key)),
                ..Button::new((*name).to_owned(), press.clone())
            }
        }));
        let queue =
            own.iter().map(|&id| (id, queue_of(simulation, id))).find(|it| !it.1.is_empty());
        let named = |(item, done)| (names::of_item(item, content), done);
        let queue = queue.map(|(id, items)| (shown_id(id), items.into_iter().map(named).collect()));

        let casters = structures(team, simulation, |can| can.casts);
        let mut powers = to_act(&casters, simulation);
        powers.retain(|it| {
            it.doer.is_some() && it.refusal.as_deref() != Some(refusal::LACKS_SCIENCE)
        });
        give_keys(&mut powers, Modifiers::NONE, &PLAYER_KEYS);
        let (mut sciences, career) = (to_learn(team, simulation), career_of(simulation, team));
        give_keys(&mut sciences, Modifiers::SHIFT, &PLAYER_KEYS);
        let career = format!("Rank {}, {}", career.rank, counted(career.points, "point"));
        Self {
            making: making.into_iter().map(|it| it.1).collect(),
            orders,
            queue,
            powers,
            sciences,
            career,
        }
    }

    /// The button of a key, if it has one that the content gave.
    pub(super) fn with_key(&self, key: KeyboardShortcut) -> Option<&Button> {
        self.orders.iter().chain(&self.powers).chain(&self.sciences).find(|it| it.key == Some(key))
    }
}

impl Button {
    pub(super) fn new(name: String, press: Press) -> Self {
        Self { name, note: String::new(), refusal: None, press, doer: None, key: None }
    }

    fn to_make(offer: Offer, maker: ObjectId, team: Team, simulation: &Simulation) -> Self {
        let content = simulation.content();
        let press = match offer.item {
            Item::Unit(it) => Press::Give(Order::Produce(content.name(it).to_owned())),
            Item::Upgrade(it) => Press::Give(Order::Research(content.name(it).to_owned())),
            Item::Structure(it) => Press::Aim(Aiming::Build(content.name(it).to_owned())),
        };
        let lacking = offer.refusal.filter(|&it| it == refusal::MISSING_PREREQUISITE);
        let lacking = lacking.and_then(|_| prerequisite(offer.item, team, simulation));
        Self {
            note: names::of_amounts(price_of(simulation, team, offer.item).iter(), content),
            refusal: lacking.map(|it| format!("needs {it}")).or(offer.refusal.map(str::to_owned)),
            doer: Some(shown_id(maker)),
            ..Self::new(names::of_item(offer.item, content), press)
        }
    }

    fn to_act(action: &Action, object: ObjectId, simulation: &Simulation) -> Self {
        let content = simulation.content();
        let slot = |slot: u8| SLOTS.get(usize::from(slot)).copied().unwrap_or_default();
        let aimed = |deed| match action.aim {
            aims if aims.caster && !aims.point => Press::Give(Order::Use(deed, Aim::Own)),
            aims => Press::Aim(Aiming::Use(deed, aims)),
        };
        let (name, press, doer) = match action.kind {
            ActionKind::Cast { power, option, .. } => {
                let number = if option > 0 { format!(" {option}") } else { String::new() };
                let deed = Deed::Cast(content.name(power).to_owned(), option);
                (names::of_power(power, content) + &number, aimed(deed), Some(shown_id(object)))
            }
            ActionKind::Fire(it) => (format!("Fire {}", slot(it)), aimed(Deed::Fire(it)), None),
            ActionKind::Switch(it) => {
                (format!("Use {}", slot(it)), Press::Give(Order::Switch(it)), None)
            }
        };
        let seconds = action.wait.0.div_ceil(content.scale().ticks_per_second);
        let wait = (seconds > 0).then(|| format!("ready in {}:{:02}", seconds / 60, seconds % 60));
        Self { refusal: wait.or(action.refusal.map(str::to_owned)), doer, ..Self::new(name, press) }
    }
}

/// A button for each action that any of some objects has, by one that can do it if there is one.
fn to_act(objects: &[ObjectId], simulation: &Simulation) -> Vec<Button> {
    let mut all = Vec::<Button>::new();
    for &object in objects {
        for button in
            actions(simulation, object).iter().map(|it| Button::to_act(it, object, simulation))
        {
            match all.iter_mut().find(|it| it.press == button.press) {
                Some(known) if known.refusal.is_some() && button.refusal.is_none() => {
                    *known = button
                }
                Some(_) => {}
                None => all.push(button),
            }
        }
    }
    all
}

fn to_learn(team: Team, simulation: &Simulation) -> Vec<Button> {
    let content = simulation.content();
    // Any factory takes the order.
    let factory = structures(team, simulation, |can| !can.makes.is_empty()).first().copied();
    let offers = science_offers(simulation, team).into_iter().filter(|_| factory.is_some());
    let open = offers.filter(|it| it.refusal.is_none_or(|it| it == refusal::NOT_ENOUGH_POINTS));
    open.map(|offer| Button {
        note: counted(offer.cost, "point"),
        refusal: offer.refusal.map(str::to_owned),
        doer: factory.map(shown_id),
        ..Button::new(
            names::of_science(offer.science, content),
            Press::Give(Order::Learn(content.name(offer.science).to_owned())),
        )
    })
    .collect()
}

fn is_standing(flags: &Flags<Status>) -> bool {
    [status::DEAD, status::UNDER_CONSTRUCTION, status::SOLD].into_iter().all(|it| !flags.has(it))
}

/// A few of each template of a player's finished structures of a sort.
fn structures(
    team: Team,
    simulation: &Simulation,
    is_wanted: fn(&Capabilities) -> bool,
) -> Vec<ObjectId> {
    let all = simulation
        .spawned_templates()
        .filter_map(|it| Capabilities::of(simulation.content(), it.id()));
    let wanted = all.filter(|it| it.is_structure && is_wanted(it));
    wanted
        .flat_map(|it| simulation.owned_where(team, it.template, is_standing).into_iter().take(16))
        .collect()
}

/// The name of the first thing that an item needs, and that a player lacks.
fn prerequisite(item: Item, team: Team, simulation: &Simulation) -> Option<String> {
    let (Item::Unit(template) | Item::Structure(template)) = item else { return None };
    let content = simulation.content();
    let mut lines = Capabilities::of(content, template)?.needs.iter();
    let line =
        lines.find(|line| !line.iter().any(|&it| simulation.owns_any(team, it, is_standing)))?;
    // Of several that would do, it names one that the player's builders offer.
    let builders =
        simulation.spawned_templates().filter(|it| simulation.owns_any(team, it.id(), is_standing));
    let builders: Vec<_> = builders.filter_map(|it| Capabilities::of(content, it.id())).collect();
    let offered = line
        .iter()
        .find(|&&it| builders.iter().any(|can| can.makes.contains(&Item::Structure(it))));
    Some(names::of_item(Item::Structure(*offered.or(line.first())?), content))
}

fn give_keys(buttons: &mut [Button], modifiers: Modifiers, keys: &[Key]) {
    for (button, &key) in buttons.iter_mut().zip(keys) {
        button.key = Some(KeyboardShortcut::new(modifiers, key));
    }
}
