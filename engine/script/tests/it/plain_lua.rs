//! Scripts are rewritten and much of the library is replaced. Plain Lua must still agree.

use phalanx_core::Random;

use super::*;

/// Compares what the body of a function returns, as it is and beside a string that is costly to
/// compare, for which it is rewritten further.
fn assert_same(body: &str) {
    let function = format!("(function(...) {body}\nend)(7, nil, 'z')");
    let plain = format!(
        "local all = table.pack({function})
         for i = 1, all.n do all[i] = tostring(all[i]) end
         return table.concat(all, ' ')"
    );
    let expected: String = mlua::Lua::new().load(plain).eval().unwrap();
    for setup in ["", "local long = ('x'):rep(999)"] {
        assert_eq!(evaluate(&format!("{setup} print({function})")), expected, "{body}");
    }
}

#[test]
fn every_form_of_syntax_keeps_its_meaning() {
    for body in [
        "return -2 ^ 2, 2 ^ 3 ^ 2, 2 ^ -1, '2' ^ 2, 2 ^ #'abc', -#'ab' * 2",
        "return 1 .. 2 + 3 .. 4 * 5, 'a' .. 'b' == 'ab', 1 << 2 | 1 == 5",
        "return#'abc'..#{1},not#'', 0x1p-1 .. 1e+2 .. .5, 0xe+1",
        "local function f() return 'a', 'b' end return f() .. f(), #f(), f() == f(), 1, f()",
        "return #{ ... } > 0, select('#', ...), ... .. 'x', (...), 'x' .. ..., ...",
        "local n, a = 0, 'a' local s = a .. 'b'\n(function() n = 1 end)() return s, n",
        "local a, b = 'a', 'b' local c = a == b .. 'c'\n(print and tostring)(1) return c",
        "local a <const>, b <close> = 'k', nil local t = { [a] = 1; a = 2, a == b } return t[a], t.a, t[1]",
        "return '^#..\\'', \"é..\", [==[#]]..]==] --[[\n.. ^]] .. 'x' -- #'",
        "local s = '' for i = '1', '3' do if i == 2 then goto next end s = s .. i ::next:: end return s",
        "local i = 0 repeat local j = i .. '' i = i + 1 until #j > 1 return i",
        "local t = { u = {} } function t.u:f(x, ...) return #x .. #{ ... } end return t.u:f 'ab', t.u:f { 1 }",
        "local function id(x) return x end return #id { id(1), 2, 3, 4, 5, 6, 7, 8, 9, 10 }",
        "for _, v in ipairs { 3 } do if v then return math.modf(v / 2) end end",
        "local a, b, c, d, e, f, g, h, i = 1, 2, 3, 4, 5, 6, 7, 8, 9
         local function sum() return a + b + c + d + e + f + g + h + i end
         return sum(), (function() return a .. b .. c .. d .. e .. f .. g .. h .. i end)()",
        "local t, k = { a = { 5 } }, 'a' t[k][#t[k] + 1] = 6 return t[nil or k][2], k < 'b', k >= k .. ''",
    ] {
        assert_same(body);
    }
}

#[test]
fn the_library_gives_the_same() {
    for values in [
        "('abc'):byte(-2, 9), ('abc'):sub(-2), ('aB'):upper(), ('aB'):lower(), ('abc'):reverse()",
        "string.char(65, 66), string.len(1.5), ('ab'):rep(3, ', '), ('ab'):rep(1, '-'), ('ab'):rep(-1)",
        "table.concat({ 1, 2.0, 'c' }, 0.5), table.concat({ 1, 2, 3 }, '', 2, 3), table.concat({})",
        "table.pack(1, nil).n, select(-1, 1, 2), table.unpack({ 1, 2, 3 }, 2)",
        "tonumber(' 0x10 '), tonumber('1e1'), tonumber('z', 36), tonumber('1,5'), '3' * '2', -'1.5'",
        "math.max(1, 2.5), math.min('b', 'a'), math.fmod(7, -3), math.floor('2.5'), math.log(8, 2)",
        "math.huge, -math.huge, math.pi, -0.0, 1e15, 1e14, 1e100, 0.0001, 0.00001, math.mininteger",
        "assert(1, 2), tostring(true), ('%5s|%-5s|%.1s|%c%%'):format('a', 1.0, 'xy', 65)",
        "('%q %q %q %q %q'):format('\\\"\\n\\r1\\0é', 1, 0.1, math.mininteger, -1 / 0)",
    ] {
        assert_same(&format!("return {values}"));
    }
}

/// Other C libraries round ties in other ways, which is why ours does not use them.
#[cfg(target_env = "gnu")]
#[cfg(target_os = "linux")]
#[test]
fn numbers_are_formatted_as_by_the_gnu_library() {
    let mut random = Random::keyed(&[3]);
    let mut calls = Vec::new();
    for _ in 0..3000 {
        let (letters, flags) = *random
            .pick(&[
                ("aAeEfgG", "-+ #0"),
                ("aefg", ""),
                ("di", "-+ 0"),
                ("oxX", "-#0"),
                ("u", "-0"),
            ])
            .unwrap();
        let letter = char::from(*random.pick(letters.as_bytes()).unwrap());
        let flags: String = flags.chars().filter(|_| random.below(3) == 0).collect();
        let width = *random.pick(&["", "", "1", "12", "30"]).unwrap();
        let precision = *random.pick(&["", "", ".", ".0", ".1", ".3", ".14", ".20"]).unwrap();
        let small = random.below(41) as i64 - 20;
        let number = match (letters.starts_with('a'), random.below(4)) {
            (false, 0) => format!("0x{:x}", random.bits()),
            (false, _) => (small / 4).to_string(),
            (true, 0) => format!("{:?}", f64::from_bits(random.bits() & !(1 << 52))),
            (true, 1) => format!("{}e{small}", random.below(2000)),
            (true, 2) => {
                (*random.pick(&["1/0", "-1/0", "5e-324", "-0.0", "9.9999"]).unwrap()).into()
            }
            (true, _) => format!("{small} / 8"),
        };
        calls.push(format!("('%{flags}{width}{precision}{letter}|%s'):format({number}, {number})"));
    }
    for some in calls.chunks(100) {
        assert_same(&format!("return {}", some.join(", ")));
    }
}
