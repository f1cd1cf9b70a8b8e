//! What scripts cannot do, and what is the same everywhere.

use super::*;

/// What some statements print, on line 2 of a hook.
fn evaluate(statements: &str) -> String {
    output(&format!("function create(self)\n{statements}\nend"), 1).join("\n")
}

#[test]
fn there_are_no_files_clocks_or_ways_round_the_limits() {
    let names = "io os require load dofile package debug coroutine collectgarbage pcall xpcall \
                 getmetatable setmetatable rawset _G string.dump string.find ('').gsub math.randomseed";
    let names: Vec<_> = names.split_whitespace().collect();
    assert_eq!(
        evaluate(&format!("print({})", names.join(","))),
        vec!["nil"; names.len()].join(" ")
    );
}

#[test]
fn nothing_outlasts_a_call() {
    let script = "local calls, seen = 0, {}
        total = 0
        function update()
          calls, total, seen[#seen + 1], params.size = calls + 1, total + 1, true, params.size + 1
          print(calls, total, #seen, params.size)
          _ENV = nil
        end";
    assert_eq!(output(script, 3), ["1 1 1 4"; 3]);
}

#[test]
fn mistakes_and_excesses_are_errors_at_their_lines() {
    for (statements, expected) in [
        ("count = 1", "`count` would be forgotten after this call: keep it in `self`"),
        ("math.pi = 3", "the library cannot be changed"),
        ("table.insert(string, 1)", "the library cannot be changed"),
        ("while true do end", "the call has run more than the limit of 1000000 instructions"),
        (
            "local s = 'ab' while true do s = s .. s end",
            "the call needs more than the limit of 8 MiB",
        ),
        (
            "local function f() return 1 + f() end f()",
            "the call needs more than the limit of 8 MiB",
        ),
        ("string.format('%p', 'a')", "a script cannot see addresses"),
        ("pairs({ [{}] = 1 })", "a key that is a table or a function has no order"),
        ("return hit(me(), 1, 'melea')", "unknown DamageType `melea`; did you mean `MELEE`?"),
        ("hit(nil, 1, 'melee')", "expected an object, found nil"),
        ("move({ x = 0 / 0, y = 0 })", "a NaN cannot be kept"),
        (
            "for _ = 0, 10000 do kill() end",
            "the script has taken more than the limit of 10000 actions in one tick",
        ),
    ] {
        assert_eq!(evaluate(statements), format!("#0 pack/scripts/mind.lua:2: {expected}"));
    }
    for (statements, expected) in [
        ("self.f = print", "a function cannot be kept"),
        ("self.self = self", "a table contains itself, or nests deeper than the limit of 200"),
        (
            "for _ = 1, 40 do self.a = { self.a, self.a } end",
            "a table has more than the limit of 16384 values",
        ),
    ] {
        assert_eq!(evaluate(statements), format!("#0 pack/scripts/mind.lua:3: {expected}"));
    }
}

#[test]
fn a_script_that_feeds_itself_is_stopped() {
    let script =
        "function create() announce('A') end function event() announce('A') announce('A') end";
    let lines = output(script, 2);
    assert!(matches!(&lines[..], [only] if only.ends_with("actions in one tick")), "{lines:?}");
}

#[test]
fn a_call_near_a_limit_fares_the_same_whatever_ran_before() {
    // Each round of an empty loop is one instruction.
    let script = "function update()
          local size = position().x
          local ballast = string.rep('x', size // 10 * 10)
          for _ = 1, size do end
          sleep()
        end";
    let sizes = [1234.0, 999_990.0, 77.0, 999_400.0];
    let fails = |sizes: &[f32]| {
        let mut sim = world(script, Settings::default());
        let ids: Vec<_> = sizes.iter().map(|&size| spawn(&mut sim, "Thing", size)).collect();
        let errors = run(&mut sim, 1);
        let has_failed = |id| errors.iter().any(|line| line.starts_with(&format!("#{id} ")));
        ids.into_iter().map(has_failed).collect::<Vec<_>>()
    };
    assert_eq!(fails(&sizes), [false, true, false, false]);
    assert_eq!(fails(&sizes), sizes.map(|size| fails(&[size])[0]));
}

#[test]
fn orders_and_numbers_do_not_depend_on_the_platform() {
    let keys = "local t = { b = 1, a = 1, [2.5] = 1, [7] = 1, [-1] = 1, [true] = 1, [me()] = 1 }
        local all = {} for key in pairs(t) do all[#all + 1] = tostring(key) end
        print(table.concat(all, ' '), (next(t, 'a')), next({}))";
    assert_eq!(evaluate(keys), "true -1 7 2.5 a b #0 b nil nil");
    let sort =
        "local t = { 'bb', 'a', 'cc', 'ab', 'd' } table.sort(t, function(x, y) return #x < #y end)
        table.insert(t, 2, table.remove(t)) print(table.unpack(t))";
    assert_eq!(evaluate(sort), "a ab d bb cc");
    assert_eq!(
        evaluate("print({}, print, 0 / 0, ('%s%%p'):format({}), (''):rep(1e18))"),
        "table function nan table%p "
    );
    assert_eq!(evaluate("print(-2 ^ 2, 2 ^ 3 ^ 2, 2 ^ -1, '2' ^ 2, '^')"), "-4.0 512.0 0.5 4.0 ^");
    let exact = format!(
        "print(1.1 ^ 2.3 == {:?}, math.sin(1e6) == {:?})",
        libm::pow(1.1, 2.3),
        libm::sin(1e6)
    );
    assert_eq!(evaluate(&exact), "true true");
}
