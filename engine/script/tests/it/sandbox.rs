//! What scripts cannot do, and what is the same everywhere.

use super::*;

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
            "a string is longer than the limit of 8 MiB",
        ),
        (
            "local function f() return 1 + f() end f()",
            "the call has run more than the limit of 1000000 instructions",
        ),
        ("string.format('%p', 'a')", "a script cannot see addresses"),
        ("string.format('%--p', 'a')", "a script cannot see addresses"),
        ("('%%%-20p'):format({})", "a script cannot see addresses"),
        ("error({})", "the error is a table value, not a string"),
        ("assert(false, print)", "the error is a function value, not a string"),
        ("error(me())", "#0"),
        ("error(0 / 0)", "nan"),
        ("print('a' .. self.foe .. 'b')", "attempt to concatenate a nil value ('self.foe')"),
        ("print(#self.foes)", "attempt to get length of a nil value ('self.foes')"),
        ("print(2 ^ {})", "attempt to perform arithmetic on a table value"),
        ("string.rep('a')", "bad argument #2 to 'rep' (number expected, got no value)"),
        ("math.floor({})", "bad argument #1 to 'floor' (number expected, got table)"),
        ("string.format('%y', 1)", "invalid conversion '%y' to 'format'"),
        ("pairs({ [{}] = 1 })", "a key that is a table or a function has no order"),
        ("return hit(me(), 1, 'melea')", "unknown DamageType `melea`; did you mean `MELEE`?"),
        ("hit(nil, 1, 'melee')", "expected an object, found nil"),
        ("move({ x = 0 / 0, y = 0 })", "expected a point such as { x = 1, y = 2 }, within 10^9"),
        ("announce('odd', { size = 0 / 0 })", "a NaN cannot be kept"),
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

#[test]
fn a_nan_has_one_spelling_whatever_its_sign() {
    for nan in ["0 / 0", "-(0 / 0)"] {
        let uses = "n .. '', tostring(n), table.concat({ n }), string.upper(n), string.len(n), \
                    ('x'):rep(2, n), string.format(n), ('%s %f %+g %A %5e'):format(n, n, n, n, n)";
        assert_eq!(
            evaluate(&format!("local n = {nan} print({uses})")),
            "nan nan nan NAN 3 xnanx nan nan nan +nan NAN   nan"
        );
    }
}

#[test]
fn the_length_of_a_list_with_holes_follows_from_its_indices() {
    // Lua lays each of these out in its own way, and the last by the addresses of its keys.
    for table in [
        "t = { 1, 2, nil, nil, 5 }",
        "t = {} t[5] = 5 t[2] = 2 t[1] = 1",
        "t = { 1, 2, 3, 4, 5, 6, 7, 8 } t[3], t[4], t[6], t[7], t[8] = nil",
        "t = { 1, 2, 3, 4, 5 } t[3], t[4] = nil for _ = 1, 99 do local k = {} t[k] = 1 t[k] = nil end",
    ] {
        let uses =
            "print(#t, table.concat(t, '+'), table.unpack(t)) table.insert(t, 9) print(t[3])";
        assert_eq!(evaluate(&format!("local t {table} {uses}")), "2 1+2 1 2\n9", "{table}");
    }
    let powers = "local t = {} for bit = 0, 62 do t[1 << bit] = 1 end print(#t) \
                  t[math.maxinteger] = 1 print(#t)";
    assert_eq!(evaluate(powers), format!("{}\n{}", 1_i64 << 62, i64::MAX));
}

#[test]
fn a_script_cannot_reach_what_it_is_rewritten_to_call() {
    let script = "local given = select('#', ...)
        function create() print(given, _0_0, _0_1) local _0_1, _1_1 = print, print print(#'ab') end";
    assert_eq!(output(script, 1), ["0 nil nil", "2"]);
}
