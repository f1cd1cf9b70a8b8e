//! Lua's `math`. Whatever a C library may round in its own way goes to the `libm` crate instead.

use super::base::reads_all;
use crate::fuel;
use crate::native::{Call, Native, Outcome, Reply, Value};

pub(super) static ALL: &[Native] = &[
    Native("abs", reads_all),
    Native("acos", |call| unary(call, libm::acos)),
    Native("asin", |call| unary(call, libm::asin)),
    Native("atan", |call| {
        let (y, x) = (call.float(1)?, second(call)?);
        Ok(Reply::Float(libm::atan2(y, x.unwrap_or(1.0))))
    }),
    Native("ceil", reads_all),
    Native("cos", |call| unary(call, libm::cos)),
    Native("deg", reads_all),
    Native("exp", |call| unary(call, libm::exp)),
    Native("floor", reads_all),
    Native("fmod", reads_all),
    Native("log", log),
    Native("max", compares_all),
    Native("min", compares_all),
    Native("modf", reads_all),
    Native("pow", |call| Ok(Reply::Float(libm::pow(call.float(1)?, call.float(2)?)))),
    Native("rad", reads_all),
    Native("sin", |call| unary(call, libm::sin)),
    Native("sqrt", reads_all),
    Native("tan", |call| unary(call, libm::tan)),
    Native("tointeger", reads_all),
    Native("type", reads_all),
];

fn unary(call: &Call, function: fn(f64) -> f64) -> Outcome {
    Ok(Reply::Float(function(call.float(1)?)))
}

fn second(call: &Call) -> Outcome<Option<f64>> {
    (!matches!(call.get(2), Value::Nil)).then(|| call.float(2)).transpose()
}

fn log(call: &Call) -> Outcome {
    let x = call.float(1)?;
    Ok(Reply::Float(match second(call)? {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    }))
}

/// Lua's `max` and `min` take strings too.
fn compares_all(call: &Call) -> Outcome {
    fuel::burn(call.count().saturating_sub(2))?;
    for place in 1..=call.count() {
        if let Value::Text(text) = call.get(place) {
            fuel::compare(text)?;
        }
    }
    Ok(Reply::Original)
}
