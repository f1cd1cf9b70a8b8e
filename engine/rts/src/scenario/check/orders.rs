//! Checks an order against its form, the content and the rest of the scenario.

use phalanx_content::ron_file::Step::Field;
use phalanx_content::{Diagnostic, Problem};
use phalanx_core::{NamedOrder, ObjectId};
use phalanx_ecs::state::Adaptation;

use super::Checker;
use crate::scenario::file::{Rect, Scheduled};
use crate::scenario::forms::Form;
use crate::scenario::translation::{Finding, translate, unknown};

impl Checker<'_> {
    pub(super) fn scheduled(&mut self, Scheduled { who, order, .. }: &Scheduled) {
        let (forms, name) = (self.forms, &order.name);
        let form = match forms.get(order) {
            Some(Ok(form)) => form,
            Some(Err(fault)) => return self.report("order", unusable(name, fault)),
            None => {
                let known = Vec::from_iter(forms.names());
                return self.report("order", unknown("order", name, &known));
            }
        };
        if who.is_empty() {
            if form.order.is_for_objects && !form.is_for_map {
                self.report("order", Problem::error("missing field `who`"));
            }
        } else if form.is_for_map {
            self.report(
                "who",
                Problem::error(format!("`{name}` is for the map, and takes no `who`")),
            );
        } else {
            self.listed("who", "label", who, self.labels);
        }
        self.inside(Field("order"), |checker| checker.order(order, form));
    }

    fn order(&mut self, written: &NamedOrder, form: &Form) {
        let symbols = self.content.symbols();
        // No object exists yet, and any will do to see whether the fields fit.
        let translation = translate(written, form, symbols, &|_| ObjectId::from_bits(0));
        let (mut corner, mut is_whole) = (None::<(String, _)>, true);
        for (field, finding) in translation.findings {
            is_whole &= !matches!(finding, Finding::Mistake(_) | Finding::UnknownName { .. });
            match finding {
                Finding::Mistake(diagnostic) => self.report(&field, diagnostic),
                Finding::UnknownName { name, domain } => {
                    self.unknown(&field, &noun(&field, &domain), &name, symbols.names_in(&domain));
                }
                Finding::Label(label) => self.listed(&field, "label", &label, self.labels),
                Finding::Player(name) => self.listed(&field, "player", &name, self.players),
                Finding::Number(number, range) => self.number(&field, number, range),
                Finding::Point(point) => self.point(&field, point),
                Finding::Corner(to) => match corner.take() {
                    Some((first, from)) => self.rectangle([&first, &field], Rect { from, to }),
                    None => corner = Some((field, to)),
                },
            }
        }
        if let Some((field, point)) = corner {
            self.point(&field, point);
        }
        if is_whole
            && let Err(misfit) = translation.order.fields.to_shape(&form.order.shape, symbols)
        {
            let (Adaptation::Defaulted(path) | Adaptation::Dropped(path)) = misfit;
            self.report("", unusable(&written.name, &format!("nothing that fits gives `{path}`")));
        }
    }
}

fn unusable(name: &str, fault: &str) -> Diagnostic {
    Diagnostic::error(format!("the order `{name}` cannot be used: {fault}"))
        .help("the mistake is in the game's `Order::FORMS`, and not in the scenario")
}

/// What to call a kind of name: `damage type` for `DamageType`, or just `power` if a field of that
/// name holds a `SpecialPower`.
fn noun(field: &str, domain: &str) -> String {
    let spaced = domain.chars().flat_map(|letter| {
        letter.is_uppercase().then_some(' ').into_iter().chain(letter.to_lowercase())
    });
    let noun = String::from_iter(spaced).trim_start().to_owned();
    if noun.ends_with(&format!(" {field}")) { field.to_owned() } else { noun }
}
