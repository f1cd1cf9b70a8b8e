// Phalanx for C++20: handles that own, structs that describe themselves, and typed classes.
// `docs/embedding-cpp.md` is its guide. It adds no rule to `phalanx.h`, whose functions all take
// these handles too.

#ifndef PHALANX_HPP
#define PHALANX_HPP

#include <phalanx.h>

#include <algorithm>
#include <cctype>
#include <deque>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

// In a struct, this lists the members that the library is to know, and the name that it goes by.
// An underscore at the end of a member is dropped, so `template_` stands for `template`.
#define PHX_STRUCT(name, ...)                                                                      \
    static const char *phx_name() { return #name; }                                                \
    static const char *phx_members() { return #__VA_ARGS__; }                                      \
    auto phx_tie() const { return std::tie(__VA_ARGS__); }

namespace phx {

// A call has failed.
struct Error : std::runtime_error {
    explicit Error(PhxStatus code) : std::runtime_error(phx_last_error()), status(code) {}
    PhxStatus status;
};

inline void check(PhxStatus status) {
    if (status != PHX_OK) {
        throw Error(status);
    }
}

// Calls a function whose last argument is the place for its result.
template <class T, class Function, class... Arguments>
T result(Function function, Arguments... arguments) {
    T value{};
    if constexpr (requires { value.size = 0u; }) {
        value.size = sizeof value;
    }
    check(function(arguments..., &value));
    return value;
}

// The types that the members of a struct may have, besides numbers, arrays and other structs.

struct Vec2 {
    float x = 0, y = 0;
};
struct Vec3 {
    float x = 0, y = 0, z = 0;
    Vec2 xy() const { return {x, y}; }
};
struct Ticks {
    uint32_t count = 0;
};
struct Id {
    PhxId bits = PHX_NO_OBJECT;
    explicit operator bool() const { return bits != PHX_NO_OBJECT; }
    bool operator==(const Id &) const = default;
};
template <size_t Size> struct Chars {
    constexpr Chars() = default;
    template <size_t Given> constexpr Chars(const char (&given)[Given]) {
        static_assert(Given <= Size);
        std::copy_n(given, Given, text);
    }
    char text[Size] = {};
};
template <size_t Size> Chars(const char (&)[Size]) -> Chars<Size>;
template <Chars Domain> struct Name {
    PhxName index = PHX_NO_NAME;
    explicit operator bool() const { return index != PHX_NO_NAME; }
    bool operator==(const Name &) const = default;
};
template <class T> struct Optional {
    Optional() = default;
    Optional(const T &given) : is_present(true), value(given) {}
    bool is_present = false;
    T value{};
};
template <class T, uint32_t Room> struct List {
    T *begin() { return items; }
    T *end() { return items + count; }
    const T *begin() const { return items; }
    const T *end() const { return items + count; }
    void push_back(const T &item) {
        if (count == Room) {
            throw std::length_error("a phx::List is full");
        }
        items[count++] = item;
    }
    uint32_t count = 0;
    T items[Room];
};

// The number by which the library knows a type.
template <class T> PhxType type_of();

namespace detail {

// The fields of a struct. As keys of content, `max_speed` is `MaxSpeed`.
template <class T> struct Fields {
    explicit Fields(bool are_keys) {
        static_assert(std::is_trivially_copyable_v<T>, "the library copies it byte by byte");
        static const T sample{};
        std::string_view rest = T::phx_members();
        auto add = [&]<class Member>(const Member &member) {
            rest.remove_prefix(rest.find_first_not_of(", "));
            std::string_view word = rest.substr(0, rest.find_first_of(", "));
            rest.remove_prefix(word.size());
            names.emplace_back(word.substr(0, word.find_last_not_of('_') + 1));
            if (are_keys) {
                to_key(names.back());
            }
            auto offset =
                reinterpret_cast<const char *>(&member) - reinterpret_cast<const char *>(&sample);
            all.push_back({names.back().c_str(), type_of<Member>(), static_cast<size_t>(offset)});
        };
        std::apply([&](const auto &...members) { (add(members), ...); }, sample.phx_tie());
    }
    static void to_key(std::string &name) {
        for (size_t at = 0; at < name.size(); at = name.find('_', at)) {
            name.erase(at, name[at] == '_');
            name[at] = static_cast<char>(std::toupper(static_cast<unsigned char>(name[at])));
        }
    }
    std::deque<std::string> names;
    std::vector<PhxField> all;
};

template <class T> constexpr size_t size_of = std::is_empty_v<T> ? 0 : sizeof(T);

inline PhxType describe(const bool *) { return PHX_TYPE_BOOL; }
inline PhxType describe(const float *) { return PHX_TYPE_F32; }
inline PhxType describe(const double *) { return PHX_TYPE_F64; }
inline PhxType describe(const int8_t *) { return PHX_TYPE_I8; }
inline PhxType describe(const uint8_t *) { return PHX_TYPE_U8; }
inline PhxType describe(const int16_t *) { return PHX_TYPE_I16; }
inline PhxType describe(const uint16_t *) { return PHX_TYPE_U16; }
inline PhxType describe(const int32_t *) { return PHX_TYPE_I32; }
inline PhxType describe(const uint32_t *) { return PHX_TYPE_U32; }
inline PhxType describe(const int64_t *) { return PHX_TYPE_I64; }
inline PhxType describe(const uint64_t *) { return PHX_TYPE_U64; }
inline PhxType describe(const Vec2 *) { return PHX_TYPE_VEC2; }
inline PhxType describe(const Vec3 *) { return PHX_TYPE_VEC3; }
inline PhxType describe(const Ticks *) { return PHX_TYPE_TICKS; }
inline PhxType describe(const Id *) { return PHX_TYPE_ID; }
inline PhxType describe(const PhxText *) { return PHX_TYPE_TEXT; }
template <size_t Size> PhxType describe(const Chars<Size> *) {
    return result<PhxType>(phx_type_chars, uint32_t{Size});
}
template <Chars Domain> PhxType describe(const Name<Domain> *) {
    return result<PhxType>(phx_type_name, Domain.text);
}
template <class T> PhxType describe(const Optional<T> *) {
    return result<PhxType>(phx_type_optional, type_of<T>());
}
template <class T, uint32_t Room> PhxType describe(const List<T, Room> *) {
    return result<PhxType>(phx_type_list, type_of<T>(), Room);
}
template <class T, size_t Count> PhxType describe(const T (*)[Count]) {
    return result<PhxType>(phx_type_array, type_of<T>(), uint32_t{Count});
}
template <class T>
requires requires { T::phx_name(); }
PhxType describe(const T *) {
    Fields<T> fields(false);
    return result<PhxType>(phx_type_struct, T::phx_name(), size_of<T>, fields.all.data(),
                           fields.all.size());
}

// Runs a callback of the game's, whose exceptions must not reach the library.
template <class Work> int32_t shielded(Work work) noexcept {
    try {
        work();
        return PHX_OK;
    } catch (const std::exception &error) {
        return phx_fail(error.what());
    } catch (...) {
        return phx_fail("an exception");
    }
}

// Calls a function that fills a list, once more if the list was too short.
template <class T, class Fill> std::vector<T> listed(Fill fill) {
    static_assert(!std::is_same_v<T, bool>, "a vector of bool is no array: ask for a uint8_t");
    std::vector<T> items(8);
    size_t count = 0;
    check(fill(items.data(), items.size(), &count));
    if (count > items.size()) {
        items.resize(count);
        check(fill(items.data(), items.size(), &count));
    }
    items.resize(count);
    return items;
}

} // namespace detail

template <class T> PhxType type_of() {
    static const PhxType type = detail::describe(static_cast<const T *>(nullptr));
    return type;
}

// A struct as the argument of one call.
struct Value {
    template <class T> Value(const T &value) : raw{type_of<T>(), &value, nullptr, nullptr} {}
    PhxValue raw;
};

// A handle that is destroyed along with this.
template <class Raw, PhxStatus (*Destroy)(Raw)> class Owned {
public:
    explicit Owned(Raw raw = {}) : raw_(raw) {}
    Owned(Owned &&other) noexcept : raw_(std::exchange(other.raw_, {})) {}
    Owned &operator=(Owned other) noexcept {
        std::swap(raw_, other.raw_);
        return *this;
    }
    ~Owned() {
        if (raw_.id != 0) {
            Destroy(raw_);
        }
    }
    operator Raw() const { return raw_; }

private:
    Raw raw_;
};

using Checkpoint = Owned<PhxCheckpoint, phx_checkpoint_destroy>;
using Renderer = Owned<PhxRenderer, phx_renderer_destroy>;
using Session = Owned<PhxSession, phx_session_destroy>;

struct Buffer : Owned<PhxBuffer, phx_buffer_destroy> {
    using Owned::Owned;
    std::string_view text() const {
        const uint8_t *data = nullptr;
        size_t length = 0;
        check(phx_buffer_data(*this, &data, &length));
        return {reinterpret_cast<const char *>(data), length};
    }
};

struct Content : Owned<PhxContent, phx_content_destroy> {
    using Owned::Owned;
    template <Chars Domain> Name<Domain> find(const char *name) const {
        return {result<PhxName>(phx_content_find, PhxContent(*this), Domain.text, name)};
    }
};

struct Snapshot : Owned<PhxSnapshot, phx_snapshot_destroy> {
    Snapshot() : Owned(result<PhxSnapshot>(phx_snapshot_create)) {}
    PhxScene scene() const { return result<PhxScene>(phx_snapshot_scene, PhxSnapshot(*this)); }
    PhxBatch batch(size_t index) const {
        return result<PhxBatch>(phx_snapshot_batch, PhxSnapshot(*this), index);
    }
};

// A simulation that something else owns, such as the one that an effect is given.
struct Sim {
    PhxSim raw;

    operator PhxSim() const { return raw; }
    void step() const { check(phx_sim_step(raw)); }
    uint64_t hash() const { return result<uint64_t>(phx_sim_hash, raw); }
    PhxProgress progress() const { return result<PhxProgress>(phx_sim_progress, raw); }
    PhxObject object(Id id) const { return result<PhxObject>(phx_sim_object, raw, id.bits); }
    Buffer save() const { return Buffer(result<PhxBuffer>(phx_sim_save, raw)); }
    void load(std::string_view save) const {
        check(phx_sim_load(raw, reinterpret_cast<const uint8_t *>(save.data()), save.size(),
                           nullptr));
    }
    PhxTeam add_player(const char *name, uint32_t alliance) const {
        return result<PhxTeam>(phx_sim_add_player, raw, name, alliance);
    }
    std::vector<Id> spawn(std::span<const PhxSpawn> spawns) const {
        std::vector<Id> ids(spawns.size());
        check(phx_sim_spawn(raw, spawns.data(), spawns.size(),
                            reinterpret_cast<PhxId *>(ids.data())));
        return ids;
    }
    Id spawn(const char *name, PhxTeam team, Vec2 at) const {
        PhxSpawn one = spawn_of(name, team, at);
        return spawn({&one, 1})[0];
    }
    static PhxSpawn spawn_of(const char *name, PhxTeam team, Vec2 at) {
        return {sizeof(PhxSpawn), team, name, {at.x, at.y, 0}, {}, nullptr, nullptr};
    }
    // From a player, or with 0 from a script.
    void order(std::span<const Id> objects, Value order, PhxTeam player = 0,
               bool queued = false) const {
        PhxCommand command{};
        command.size = sizeof command;
        command.objects = reinterpret_cast<const PhxId *>(objects.data());
        command.object_count = objects.size();
        std::tie(command.value, command.player, command.queued) =
            std::tuple(&order.raw, player, queued);
        check(phx_sim_order(raw, &command));
    }
    void send(Id target, Value message) const {
        check(phx_sim_send(raw, &target.bits, 1, &message.raw));
    }
    void defer(Value effect, uint32_t delay = 0) const {
        check(phx_sim_defer(raw, delay, &effect.raw));
    }
    template <class Answer> std::vector<Answer> ask(Value question) const {
        return detail::listed<Answer>([&](Answer *answers, size_t room, size_t *count) {
            return phx_sim_ask(raw, &question.raw, type_of<Answer>(), answers, room, count);
        });
    }
    // A part, or with a tag the state of that module.
    template <class T> T get(Id object, const char *tag = nullptr) const {
        T value{};
        check(phx_sim_get(raw, object.bits, tag, type_of<T>(), &value));
        return value;
    }
    template <class Event> std::vector<Event> events() const {
        return detail::listed<Event>([&](Event *events, size_t room, size_t *count) {
            return phx_sim_read_events(raw, type_of<Event>(), events, nullptr, room, count);
        });
    }
    template <Chars Domain> const char *name(Name<Domain> name) const {
        return result<PhxText>(phx_sim_name, raw, Domain.text, name.index);
    }
    size_t capture(const Snapshot &snapshot, PhxTeam viewpoint = 0) const {
        return result<size_t>(phx_sim_capture, raw, viewpoint, PhxSnapshot(snapshot));
    }
};

// A simulation that is destroyed along with this. The settings' `size` is filled in.
class Simulation : public Sim {
public:
    Simulation(const Content &content, PhxSettings settings)
        : Sim{create(content, settings)}, owner_(raw) {}

private:
    static PhxSim create(PhxContent content, PhxSettings settings) {
        settings.size = sizeof settings;
        return result<PhxSim>(phx_sim_create, content, &settings);
    }
    Owned<PhxSim, phx_sim_destroy> owner_;
};

// The object that a hook runs on.
struct Row {
    const PhxChunk &chunk;
    size_t row;

    Id id() const { return {chunk.ids[row]}; }
    PhxTeam team() const { return chunk.teams[row]; }
    uint32_t tick() const { return chunk.tick; }
    Vec3 &position() const { return reinterpret_cast<Vec3 *>(chunk.positions)[row]; }
    Vec2 &heading() const { return reinterpret_cast<Vec2 *>(chunk.headings)[row]; }
    // The part at a position of the class's `Parts`.
    template <class Part> Part &part(size_t index) const {
        return static_cast<Part *>(chunk.parts[index])[row];
    }

    // Calls a `phx_context_` function for this row.
    template <class Function, class... Arguments>
    void call(Function function, Arguments... arguments) const {
        check(function(chunk.context, row, arguments...));
    }
    void send(Id target, Value message, uint32_t delay = 0) const {
        call(phx_context_send, target.bits, delay, &message.raw);
    }
    void order(Id target, Value order, bool queued = false) const {
        call(phx_context_order, target.bits, queued, &order.raw, nullptr);
    }
    void defer(Value effect, uint32_t delay = 0) const {
        call(phx_context_defer, delay, &effect.raw);
    }
    void report(Value event) const { call(phx_context_report, &event.raw); }
    void announce(Value event) const { call(phx_context_announce, &event.raw); }
    void sleep(uint32_t ticks) const { call(phx_context_sleep, ticks); }
    void remove() const { call(phx_context_remove); }
    PhxRandom random() const {
        return result<PhxRandom>(phx_context_random_stream, chunk.context, row);
    }
    std::vector<Id> find(PhxArea area) const {
        area.size = sizeof area;
        return detail::listed<Id>([&](Id *ids, size_t room, size_t *count) {
            return phx_context_find(chunk.context, row, &area, reinterpret_cast<PhxId *>(ids), room,
                                    count);
        });
    }
    template <class Answer> std::vector<Answer> ask(Value question) const {
        return detail::listed<Answer>([&](Answer *answers, size_t room, size_t *count) {
            return phx_context_ask(chunk.context, &question.raw, type_of<Answer>(), answers, room,
                                   count);
        });
    }
    // Another object's published part.
    template <class Part> std::optional<Part> get(Id object) const {
        Part part{};
        PhxStatus status = phx_context_get(chunk.context, object.bits, type_of<Part>(), &part);
        return status == PHX_ERROR_NOT_FOUND ? std::nullopt : (check(status), std::optional(part));
    }
    // Null until the world module exists.
    template <class Module> const Module *module() const {
        return static_cast<const Module *>(
            result<const void *>(phx_context_module, chunk.context, type_of<Module>()));
    }
};

// A list of types, for a class's `Hears`, `Obeys`, `Vetoes` and `Parts`.
template <class...> struct Types {};

// The state of a class that has none.
struct NoState {
    PHX_STRUCT(NoState)
};

constexpr PhxAnswer done{PHX_REPLY_DONE, 0, nullptr};
constexpr PhxAnswer begun{PHX_REPLY_BEGUN, 0, nullptr};
constexpr PhxAnswer refuse(const char *reason) { return {0, 0, reason}; }

// What a class has unless it says otherwise.
struct Class {
    using State = NoState;
    using Hears = Types<>;
    using Obeys = Types<>;
    using Vetoes = Types<>;
    // A part that is `const` is only read.
    using Parts = Types<>;
    static constexpr uint32_t flags = 0;
    static constexpr uint32_t stage = PHX_STAGE_ORDINARY;
};

namespace detail {

// A hook that does some work for each row that is due.
template <class C, class Work> PhxHook hook(Work) {
    return [](const PhxChunk *chunk) -> int32_t {
        return shielded([&] {
            using State = typename C::State;
            for (size_t row : std::span(chunk->due, chunk->due_count)) {
                auto run = [&](State &state) {
                    Work{}(*static_cast<const C *>(chunk->params), state, Row{*chunk, row});
                };
                if constexpr (std::is_empty_v<State>) {
                    State none;
                    run(none);
                } else {
                    run(static_cast<State *>(chunk->states)[row]);
                }
            }
        });
    };
}

template <class T> const T &message(Row row) { return *static_cast<const T *>(row.chunk.message); }

template <class C, class Work, class... T> std::vector<PhxHandler> handlers(Types<T...>, Work) {
    return {PhxHandler{type_of<T>(), hook<C>([](const C &it, auto &state, Row row) {
                           Work{}(it, state, message<T>(row), row);
                       }),
                       nullptr}...};
}

template <class... T> std::vector<PhxPartUse> part_uses(Types<T...>) {
    return {PhxPartUse{type_of<std::remove_const_t<T>>(), !std::is_const_v<T>, false}...};
}

template <class C> void add_hooks(PhxClass &out) {
    using State = typename C::State;
    if constexpr (requires { &C::install; }) {
        out.install = [](PhxInstall *install) -> int32_t {
            return shielded([&] { static_cast<C *>(install->params)->install(*install); });
        };
    }
    if constexpr (requires { &C::update; }) {
        out.flags |= PHX_CLASS_SLEEPS;
        out.update = hook<C>([](const C &it, State &state, Row row) {
            row.chunk.sleeps[row.row] = it.update(state, row);
        });
    }
    if constexpr (requires { &C::update_chunk; }) {
        static_assert(
            !requires { &C::update; }, "only one of the two can run");
        out.update = [](const PhxChunk *chunk) -> int32_t {
            std::span states(static_cast<State *>(chunk->states),
                             std::is_empty_v<State> ? 0 : chunk->count);
            return shielded(
                [&] { static_cast<const C *>(chunk->params)->update_chunk(states, *chunk); });
        };
    }
    if constexpr (requires { &C::create; }) {
        out.create = hook<C>([](const C &it, State &state, Row row) { it.create(state, row); });
    }
    if constexpr (requires { &C::take_hit; }) {
        out.body = hook<C>([](const C &it, State &state, Row row) {
            *row.chunk.answer = it.take_hit(state, *row.chunk.hit, row);
        });
    }
    if constexpr (requires { &C::damaged; }) {
        out.damaged = hook<C>(
            [](const C &it, State &state, Row row) { it.damaged(state, *row.chunk.hit, row); });
    }
    if constexpr (requires { &C::die; }) {
        out.die =
            hook<C>([](const C &it, State &state, Row row) { it.die(state, *row.chunk.hit, row); });
    }
    if constexpr (requires { &C::upgrade; }) {
        out.upgrade = hook<C>([](const C &it, State &state, Row row) { it.upgrade(state, row); });
    }
    if constexpr (requires { &C::collide; }) {
        out.collide = hook<C>([](const C &it, State &state, Row row) {
            it.collide(state, Id{row.chunk.source}, row);
        });
    }
    if constexpr (requires { &C::cast; }) {
        out.cast = hook<C>([](const C &it, State &state, Row row) {
            *row.chunk.answer = it.cast(state, message<PhxCasting>(row), row);
        });
    }
    if constexpr (requires { &C::admit; }) {
        out.admit = [](PhxBoarding *boarding) -> int32_t {
            return shielded([&] { static_cast<const C *>(boarding->params)->admit(*boarding); });
        };
    }
}

} // namespace detail

struct Registry : Owned<PhxRegistry, phx_registry_destroy> {
    Registry() : Owned(result<PhxRegistry>(phx_registry_create)) {}
    // With some `PHX_WITH_` bits.
    explicit Registry(uint32_t with) : Owned(result<PhxRegistry>(phx_registry_create_with, with)) {}

    // Adds a class, which derives from `phx::Class`. Its listed members are its keys in content.
    template <class C> Registry &add_class() {
        using State = typename C::State;
        using namespace detail;
        const C defaults{};
        Fields<C> params(true);
        Fields<State> state(false);
        auto parts = part_uses(typename C::Parts{});
        auto hears =
            handlers<C>(typename C::Hears{}, [](const auto &it, auto &own, const auto &heard,
                                                Row row) { it.on(own, heard, row); });
        auto obeys = handlers<C>(typename C::Obeys{},
                                 [](const auto &it, auto &own, const auto &order, Row row) {
                                     *row.chunk.answer = it.obey(own, order, row);
                                 });
        auto vetoes = handlers<C>(typename C::Vetoes{},
                                  [](const auto &it, auto &own, const auto &order, Row row) {
                                      row.chunk.answer->refusal = it.veto(own, order, row);
                                  });

        PhxClass out{};
        out.size = sizeof out;
        std::tie(out.name, out.flags, out.stage) = std::tuple(C::phx_name(), C::flags, C::stage);
        std::tie(out.params_size, out.default_params) = std::tuple(sizeof(C), &defaults);
        std::tie(out.params, out.param_count) = std::tuple(params.all.data(), params.all.size());
        out.state_size = size_of<State>;
        std::tie(out.state, out.state_count) = std::tuple(state.all.data(), state.all.size());
        std::tie(out.parts, out.part_count) = std::tuple(parts.data(), parts.size());
        std::tie(out.hears, out.hear_count) = std::tuple(hears.data(), hears.size());
        std::tie(out.obeys, out.obey_count) = std::tuple(obeys.data(), obeys.size());
        std::tie(out.vetoes, out.veto_count) = std::tuple(vetoes.data(), vetoes.size());
        add_hooks<C>(out);
        check(phx_registry_add_class(*this, &out));
        return *this;
    }

    // Adds a struct in a `PHX_ROLE_`. An effect, or an order for the world, has `apply(Sim)`, or
    // `apply(Module &, Sim)` if it names a world module as its `Module`.
    template <class T> Registry &add(uint32_t role, PhxDeclaration declared = {}) {
        std::tie(declared.size, declared.role, declared.value_type) =
            std::tuple(uint32_t{sizeof declared}, role, type_of<T>());
        if constexpr (requires { typename T::Module; }) {
            declared.world_module = type_of<typename T::Module>();
        }
        if constexpr (requires { &T::apply; }) {
            declared.apply = [](const PhxCall *call) -> int32_t {
                return detail::shielded([&] {
                    const T &value = *static_cast<const T *>(call->value);
                    if constexpr (requires { typename T::Module; }) {
                        value.apply(*static_cast<typename T::Module *>(call->state),
                                    Sim{call->sim});
                    } else {
                        value.apply(Sim{call->sim});
                    }
                });
            };
        }
        check(phx_registry_add_type(*this, &declared));
        return *this;
    }

    // Adds a world module. If it has `run(Sim)`, that is called in each tick in its `phase`, under
    // its `function_name`.
    template <class Module> Registry &add_world_module(PhxWorldModule declared = {}) {
        PhxFunction function{};
        std::tie(declared.size, declared.state_type) =
            std::tuple(uint32_t{sizeof declared}, type_of<Module>());
        if constexpr (requires { &Module::run; }) {
            std::tie(function.name, function.phase) =
                std::tuple(Module::function_name, Module::phase);
            function.run = [](const PhxCall *call) -> int32_t {
                return detail::shielded(
                    [&] { static_cast<Module *>(call->state)->run(Sim{call->sim}); });
            };
            std::tie(declared.functions, declared.function_count) =
                std::tuple(&function, size_t{1});
        }
        check(phx_registry_add_world_module(*this, &declared));
        return *this;
    }

    Content load(std::span<const PhxLayer> layers) const {
        return Content(
            result<PhxContent>(phx_content_load, PhxRegistry(*this), layers.data(), layers.size()));
    }
    Content load_for_scenario(const char *path) const {
        return Content(result<PhxContent>(phx_content_load_for_scenario, PhxRegistry(*this), path));
    }
};

} // namespace phx

#endif // PHALANX_HPP
