//! Every way to write an order in a scenario, gathered from the registered orders.

use std::collections::BTreeMap;

use phalanx_core::{ArgumentKind, Content, NamedOrder, OrderArgument, OrderForm, OrderInfo};
use phalanx_ecs::State;
use phalanx_ecs::state::{Member, Shape, Value};

use super::file::literal;

/// Stands in for an order whose target does not exist, so that its objects refuse it on the right tick.
#[derive(State, Clone, Copy)]
pub(super) struct Unsupported;

impl phalanx_core::Order for Unsupported {}

/// The forms by their written names, and by the argument that chooses one among several.
/// One that does not fit its order has the reason instead.
#[derive(Clone, Debug)]
pub(super) struct Forms(BTreeMap<(&'static str, Option<&'static str>), Result<Form, String>>);

/// An [`OrderForm`] with the types of its arguments.
#[derive(Clone, Debug)]
pub(super) struct Form {
    pub(super) order: OrderInfo,
    /// It has none if the order is written as its type is, and that has no named fields.
    pub(super) arguments: Option<Vec<Argument>>,
    pub(super) fixed: Vec<(String, Value)>,
    pub(super) needs_one_of: &'static [&'static str],
    pub(super) is_for_map: bool,
}

/// An [`OrderArgument`] with its type.
#[derive(Clone, Debug)]
pub(super) struct Argument {
    pub(super) name: String,
    pub(super) field: String,
    pub(super) variant: Option<&'static str>,
    pub(super) default: Option<Value>,
    pub(super) kind: ArgumentKind,
    pub(super) words: &'static [&'static str],
    pub(super) shape: Shape,
}

impl Forms {
    pub(super) fn of(content: &Content) -> Self {
        let mut forms = BTreeMap::new();
        for order in content.order_info().filter(|order| order.name != Unsupported::NAME) {
            let listed = order
                .forms
                .iter()
                .map(|form| ((form.name, form.chosen_by), Form::listed(form, &order)));
            let is_renamed = order.forms.iter().any(|form| form.name == order.name);
            let own = (!is_renamed).then(|| ((order.name, None), Ok(Form::of_type(&order))));
            for (name, form) in listed.chain(own) {
                let clash = || Err("two orders are written that way".to_owned());
                forms.entry(name).and_modify(|first| *first = clash()).or_insert(form);
            }
        }
        Self(forms)
    }

    pub(super) fn get(&self, written: &NamedOrder) -> Option<&Result<Form, String>> {
        let is_given =
            |argument| written.fields.field(argument).is_some_and(|it| *it != Value::None);
        let mut named = self.0.iter().filter(|((name, _), _)| *name == written.name);
        named.rfind(|((_, chosen_by), _)| chosen_by.is_none_or(is_given)).map(|(_, form)| form)
    }

    pub(super) fn usable(&self, written: &NamedOrder) -> Option<&Form> {
        self.get(written)?.as_ref().ok()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().filter(|(_, chosen_by)| chosen_by.is_none()).map(|&(name, _)| name)
    }

    /// The labels that an order gives to what it makes.
    pub(super) fn new_labels<'a>(
        &'a self,
        written: &'a NamedOrder,
    ) -> impl Iterator<Item = &'a str> {
        self.labelling(written).map(|(_, label)| label)
    }

    /// The same, each after the name of its argument.
    pub(super) fn labelling<'a>(
        &'a self,
        written: &'a NamedOrder,
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        let arguments = self.usable(written).and_then(|form| form.arguments.as_ref());
        let labels = arguments.into_iter().flatten().filter(|it| it.kind == ArgumentKind::NewLabel);
        labels.filter_map(|argument| match written.fields.field(&argument.name) {
            Some(Value::Text(label)) => Some((argument.name.as_str(), label.as_str())),
            _ => None,
        })
    }
}

impl Form {
    fn of_type(order: &OrderInfo) -> Self {
        let arguments = Argument::of_fields(&order.shape);
        Self {
            order: order.clone(),
            arguments,
            fixed: Vec::new(),
            needs_one_of: &[],
            is_for_map: false,
        }
    }

    fn listed(form: &OrderForm, order: &OrderInfo) -> Result<Self, String> {
        let arguments = form.arguments.iter().map(|each| Argument::listed(each, &order.shape));
        let fixed = form.fixed.iter().map(|&(field, text)| Ok((field.to_owned(), constant(text)?)));
        Ok(Self {
            order: order.clone(),
            arguments: Some(arguments.collect::<Result<_, _>>()?),
            fixed: fixed.collect::<Result<_, String>>()?,
            needs_one_of: form.needs_one_of,
            is_for_map: form.is_for_map,
        })
    }
}

impl Argument {
    /// One for each field of a type, if its fields have names.
    pub(super) fn of_fields(shape: &Shape) -> Option<Vec<Self>> {
        let Shape::Record(members) = shape else { return None };
        let of_field = |Member { name, shape, .. }: &Member| Self {
            name: name.clone(),
            field: name.clone(),
            variant: None,
            // A cache has nothing to write.
            default: (*shape == <()>::shape()).then(|| Value::Record(Vec::new())),
            kind: ArgumentKind::ByType,
            words: &[],
            shape: shape.clone(),
        };
        let is_tuple = members.first().is_some_and(|first| first.name == "0");
        (!is_tuple).then(|| members.iter().map(of_field).collect())
    }

    fn listed(argument: &OrderArgument, order: &Shape) -> Result<Self, String> {
        let OrderArgument { name, field, variant, default, kind, words, .. } = *argument;
        let mut steps = Some(field).filter(|field| !field.is_empty()).into_iter().chain(variant);
        let shape = steps.try_fold(order, |shape, step| {
            let (Shape::Record(members) | Shape::Choice(members)) = shape else { return None };
            members.iter().find(|member| member.name == step).map(|member| &member.shape)
        });
        let shape = shape.ok_or_else(|| format!("its type has no place for `{name}`"))?.clone();
        let default = default.map(constant).transpose()?;
        Ok(Self {
            name: name.to_owned(),
            field: field.to_owned(),
            variant,
            default,
            kind,
            words,
            shape,
        })
    }
}

fn constant(text: &str) -> Result<Value, String> {
    literal::parse(text).map_err(|error| format!("`{text}` is not RON: {error}"))
}
