//! `balance`, and the power that it and `duel` give both sides.

use serde_json::json;

use crate::each;
use crate::stress::desk;

const FIGHT: &str = "balance Llama Wasp --content pack --cost 650";

#[test]
fn a_swept_key_turns_the_fight() {
    let desk = desk();
    for key in [
        "Weapon.Spit.PrimaryDamage=5..65:60",
        "Weapon.Sting.DelayBetweenShots=100..2000:1900",
        "Object.Wasp.BuildCost=30..300:270",
    ] {
        let rows =
            &desk.json(&format!("{FIGHT} --seeds 3 --set {key} --csv table --plot plot"))["rows"];
        assert_eq!(
            json!([each(rows, "wins"), each(rows, "draws")]),
            json!([[[0, 3], [3, 0]], [0, 0]]),
            "{key}"
        );
        assert_eq!(each(&rows[0]["templates"], "name"), json!(["Llama", "Wasp"]));
    }
    assert!(desk.read("table").lines().nth(2).unwrap().starts_with("300,3,3,0,0,1.0000,0.4385,"));
    assert!(desk.read("plot").contains("Object.Wasp.BuildCost"));
    let rows =
        &desk.json(&format!("{FIGHT} --seeds 2 --set Object.Wasp.Body.MaxHealth=400"))["rows"];
    assert_eq!([&rows[0]["value"], &rows[0]["wins"]], [&json!(400.0), &json!([0, 2])]);
}

#[test]
fn runs_that_are_split_by_seed_merge_into_the_whole() {
    let desk = desk();
    let whole = desk.json(&format!("{FIGHT} --seeds 20 --threads 1"));
    assert!(
        whole["rows"][0]["wins"].as_array().unwrap().iter().all(|it| it.as_u64() > Some(2)),
        "seeds must matter: {whole}"
    );
    for (file, options) in [
        ("a", "--seeds 7"),
        ("b", "--first-seed 8 --seeds 13"),
        ("c", "--first-seed 50 --seeds 1 --ticks 9"),
    ] {
        desk.write(file, &desk.json(&format!("{FIGHT} {options}")).to_string());
    }
    assert_eq!(desk.json("balance --merge b a"), whole);
    assert!(desk.error("balance --merge a b a").contains("some of its seeds"));
    assert!(desk.error("balance --merge a c").contains("not those of the first"));
}

#[test]
fn armies_that_cannot_hurt_each_other_draw() {
    let row =
        &desk().json("balance Crate=10 Rock=10 --content pack --cost 30 --seeds 2")["rows"][0];
    assert_eq!([&row["draws"], &row["templates"][0]["survivors"]], [2, 6]);
}

#[test]
fn armies_that_cannot_move_start_in_range() {
    let desk = desk();
    desk.write(
        "pack/posts.ini",
        "ChildObject Post Llama\n KindOf = STRUCTURE IMMOBILE\n Locomotor = SET_NORMAL None\n Behavior = AIUpdateInterface Mind\n AutoAcquireEnemiesWhenIdle = Yes\n End\nEnd",
    );
    let report = desk.json("balance Post Crate=100 --content pack --cost 100 --seeds 2");
    assert_eq!(report["rows"][0]["wins"], json!([2, 0]));
}

#[test]
fn mistakes_are_named() {
    let desk = desk();
    for (arguments, cause) in [
        ("Llama Crate", "needs a price"),
        ("Llama Wasp --cost 99", "costs 100"),
        ("Llama,Llama Wasp", "twice"),
        ("Llama Wasp --cost 99999999999", "limit"),
        ("Llama Wasp --set Weapon.Spitt.PrimaryDamage=1", "did you mean `Spit`"),
        ("Llama Wasp --set Weapon.Spit.PrimaryDamag=1", "did you mean `PrimaryDamage`"),
        ("Llama Wasp --set Object.Llama.Bod.MaxHealth=1", "did you mean `Body`"),
    ] {
        let error = desk.error(&format!("balance {arguments} --content pack"));
        assert!(error.contains(cause), "{arguments}: {error}");
    }
}

#[test]
fn what_needs_power_fires_in_a_duel() {
    assert_eq!(desk().json("duel Llama Wasp --content pack")["hits_to_kill"], 5);
}
