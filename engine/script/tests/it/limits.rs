//! What counts towards a call's instructions.

use super::*;

const EXHAUSTED: &str =
    "#0 pack/scripts/mind.lua:2: the call has run more than the limit of 1000000 instructions";

#[test]
fn work_counts_by_its_size() {
    let text = "local a, b = ('1'):rep(100000), ('1'):rep(100000) local t = { [a] = 1 }";
    let zeros = "local a = ('\\0'):rep(250)";
    let list = "local t = {} for i = 1, 20000 do t[i] = i end";
    let passed =
        |body: &str| format!("(function(...) for _ = 1, 5000 do {body} end end)(table.unpack(t))");
    let names: Vec<_> = (0..150).map(|number| format!("v{number}")).collect();
    let (locals, names) = (format!("local {}", names.join(", ")), names.join(", "));
    // Five thousand rounds take few instructions, so only the work in them can reach the limit.
    let rounds = |setup: &str, body: &str| format!("{setup} for _ = 1, 5000 do {body} end");
    let mut cases = vec![
        "local s = '' while true do s = s .. 'x' end".to_owned(),
        "table.unpack({}, 1, 1 << 40)".to_owned(),
        rounds(zeros, "local _ = a < a"),
        rounds(&format!("local a = '{}'", "x".repeat(50_000)), "local _ = a <= a"),
        rounds("", "local _ = ('x'):rep(100000)"),
        rounds("", "string.format('%.99f', 1e300)"),
        rounds("", &format!("local _ = {{ tostring(1), {} }}", "nil, ".repeat(1000))),
        format!("{locals} for _ = 1, 50000 do local function f() return {names} end end"),
        format!("{locals} for _ = 1, 50000 do local f = function() return {names} end end"),
        format!("{list}; {}", passed("local _ = { ... }")),
        format!("{list}; {}", passed("select(-1, ...)")),
        "local function f(n) if n > 0 then return n, f(n - 1) end end f(20000)".to_owned(),
    ];
    let on_text = "local _ = a == b|local _ = a < b|local _ = t[b]|t[b] = 2|local _ = { [b] = 1 }|\
                   local _ = a .. 'x'|local _ = a + 1|local _ = -a|local _ = a ^ 1|\
                   for _ = a, 0 do end|a:upper()|a:lower()|a:reverse()|a:sub(2)|a:byte(1, -1)|\
                   tonumber(a)|math.abs(a)|math.sin(a)|math.max(a, b)|('%s'):format(a)|\
                   ('%q'):format(a)|a:format()|table.concat({ a })|table.sort({ a, b })|\
                   pairs(t)|next(t)|next({}, a)";
    cases.extend(on_text.split('|').map(|body| rounds(text, body)));
    let on_list = "table.concat(t)|table.unpack(t)|table.insert(t, 1, 0)|table.remove(t, 1)|\
                   table.sort(t)|pairs(t)|next(t)";
    cases.extend(on_list.split('|').map(|body| rounds(list, body)));
    for case in cases {
        assert_eq!(evaluate(&case), EXHAUSTED, "{case:.200}");
    }
}

#[test]
fn cheap_work_stays_cheap() {
    for (statements, expected) in [
        ("local t = {} for i = 1, 200000 do t[#t + 1] = i end print(#t)", "200000"),
        ("local s = '' for _ = 1, 5000 do s = s .. 'x' end print(#s)", "5000"),
        (
            "local s, n = ('ab'):rep(50000), 0 \
             for i = 1, #s do if s:sub(i, i) == 'a' then n = n + 1 end end print(n)",
            "50000",
        ),
        ("local function f(n) if n > 0 then return f(n - 1) end return n end print(f(1e5))", "0.0"),
    ] {
        assert_eq!(evaluate(statements), expected, "{statements}");
    }
}

#[test]
fn a_call_near_the_limit_fares_the_same_whatever_ran_before() {
    // Each round of an empty loop is one instruction, and so are 64 bytes of the string.
    let script = "function update()
          local ballast = string.rep('x', 640000)
          for _ = 1, position().x do end
          sleep()
        end";
    let fails = |sizes: &[f32]| {
        let mut sim = world(script, Settings::default());
        let ids: Vec<_> = sizes.iter().map(|&size| spawn(&mut sim, "Thing", size)).collect();
        let errors = run(&mut sim, 1);
        let has_failed = |id| errors.iter().any(|line| line.starts_with(&format!("#{id} ")));
        ids.into_iter().map(has_failed).collect::<Vec<_>>()
    };
    let sizes = [123.0, 990_300.0, 77.0, 989_500.0, 989_700.0, 989_800.0, 989_900.0, 990_000.0];
    let together = fails(&sizes);
    assert_eq!(together[..4], [false, true, false, false]);
    assert_eq!(together, sizes.map(|size| fails(&[size])[0]));
}

#[test]
fn a_descriptor_has_the_same_limit() {
    let file = "\nlocal s = '' while true do s = s .. 'x' end";
    let content = registry().load(&[Layer::memory("pack", [("a.desc.lua", file)])]);
    assert_eq!(
        problems(&content),
        ["pack/a.desc.lua:2: the call has run more than the limit of 1000000 instructions"]
    );
}
