//! Every class keeps all that it knows in its state, and no art gets into that.

use std::sync::Arc;

use phalanx_core::save::{Save, Twin};
use phalanx_jobs::Pool;

use crate::menagerie::{EXHIBITS, Exhibit};
use crate::support::*;

fn empty(exhibit: &Exhibit) -> Simulation {
    Simulation::new(exhibit.content.clone(), Settings::default()).unwrap()
}

#[track_caller]
fn assert_alike(exhibit: &Exhibit, left: &Simulation, right: &Simulation) {
    if left.hash() != right.hash() {
        let found = left.save().unwrap().diff(&right.save().unwrap(), 5).unwrap().first;
        let found: Vec<_> = found.iter().map(ToString::to_string).collect();
        panic!("`{}` differs before tick {}: {found:#?}", exhibit.name, left.tick().0);
    }
}

/// `resumed` is made afresh from its own save every few ticks, so any loss is carried forward.
#[test]
fn every_exhibit_goes_on_alike_through_saves() {
    for exhibit in &*EXHIBITS {
        let [mut steady, mut resumed] = [(); 2].map(|()| exhibit.stage(|settings| settings));
        for tick in 0..exhibit.ticks() {
            if tick % 7 == 0 {
                let bytes = resumed.save().unwrap().to_bytes();
                resumed = empty(exhibit);
                let report = resumed.load(&Save::read(&bytes[..]).unwrap()).unwrap();
                assert!(report.is_exact(), "`{}`: {report:?}", exhibit.name);
                assert_alike(exhibit, &steady, &resumed);
            }
            steady.step().and(resumed.step()).unwrap();
        }
        assert_alike(exhibit, &steady, &resumed);
    }
}

#[test]
fn every_exhibit_rolls_back() {
    for exhibit in &*EXHIBITS {
        let [mut steady, mut rolled] = [(); 2].map(|()| exhibit.stage(|settings| settings));
        let mut checkpoint = rolled.checkpoint().unwrap();
        for _ in 0..exhibit.ticks().div_ceil(11) {
            rolled.checkpoint_into(&mut checkpoint).unwrap();
            (0..4).for_each(|_| rolled.step().unwrap());
            rolled.restore(&checkpoint).unwrap();
            (0..11).for_each(|_| steady.step().and(rolled.step()).unwrap());
            assert_alike(exhibit, &steady, &rolled);
        }
    }
}

#[test]
fn a_twin_agrees_with_a_sample_of_each_exhibit() {
    let pool = Arc::new(Pool::new(2).unwrap());
    for exhibit in &*EXHIBITS {
        let mut sim = exhibit.stage(|settings| settings);
        let mut twin = Twin::new(&sim, pool.clone()).unwrap().allow_inert(true);
        for tick in 0..exhibit.ticks() {
            match tick % 20 {
                0 => twin.step(&mut sim).unwrap_or_else(|why| panic!("`{}`: {why}", exhibit.name)),
                _ => sim.step().unwrap(),
            }
        }
    }
}

#[test]
fn no_exhibit_depends_on_its_art() {
    let mut removed = 0;
    for exhibit in &*EXHIBITS {
        let edition = exhibit.content.edition();
        let mut lines: Vec<_> = exhibit.ini.lines().collect();
        // The fingerprint is the judge of which lines are art, among those that look like it.
        for index in 0..lines.len() {
            let key = lines[index].split_once('=').map_or("", |(key, _)| key);
            if ["FX", "Sound", "Particle"].iter().any(|word| key.contains(word)) {
                let line = std::mem::take(&mut lines[index]);
                match load(&lines.join("\n")).edition() == edition {
                    true => removed += 1,
                    false => lines[index] = line,
                }
            }
        }
        let mut dressed = exhibit.stage(|settings| settings);
        let mut bare = Simulation::new(load(&lines.join("\n")), Settings::default()).unwrap();
        bare.load(&dressed.save().unwrap()).unwrap();
        for tick in 0..exhibit.ticks() {
            dressed.step().and(bare.step()).unwrap();
            if tick % 10 == 0 {
                assert_alike(exhibit, &dressed, &bare);
            }
        }
    }
    assert!(removed > 0);
}
