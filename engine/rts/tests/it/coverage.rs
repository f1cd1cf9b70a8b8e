//! How much of some content is simulated.

use crate::support::*;

#[test]
fn coverage_counts_what_acts_and_what_is_only_shown_apart() {
    let classes = ["DestroyDie", "TransitionDamageFX", "DamDie"];
    let ini = classes.map(|class| child(class, "Token", class, "")).concat();
    let [before, after] = ["", &ini].map(|ini| load(ini).coverage());
    assert_eq!((after.declared - before.declared, after.simulated - before.simulated), (3, 1));
    assert_eq!((after.shown, Vec::from_iter(after.inert)), (1, vec![(classes[2].to_owned(), 1)]));
}
