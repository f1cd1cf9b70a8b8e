// The C API of Phalanx. `docs/embedding-c.md` is its guide.
//
// A function returns PHX_OK or an error, for which phx_last_error() has a message. It keeps no
// pointer that it is given, apart from callbacks and their `user`. Zero a struct that has a `size`
// and set that to its sizeof, also if the struct is there to be filled. A smaller size is
// accepted: members beyond it count as zero, and are not written.
//
// Where a function asks that a pointer be valid, it is null or else:
// - text ends in a zero byte;
// - an array has as many items as its count says;
// - a struct that has a `size` is that many bytes long;
// - the place for a result is aligned and writable, and overlaps no other argument;
// - the pointers in a struct that is passed in are valid too;
// - nothing else changes that memory during the call.
// A null pointer is PHX_ERROR_ARGUMENT, unless the function gives it a meaning.

#ifndef PHALANX_H
#define PHALANX_H

// Generated from engine/capi/src by `.ci/steps/capi --update`.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// No object has this id.
#define PHX_NO_OBJECT UINT64_MAX

// The ABI that this header describes. It rises only when an old program would break.
#define PHX_ABI_VERSION 1

// In a snapshot: it must not be shown.
#define PHX_MARK_HIDDEN 1

// It has died.
#define PHX_MARK_DEAD 2

// It does not work for now.
#define PHX_MARK_DISABLED 4

// It is not finished.
#define PHX_MARK_UNDER_CONSTRUCTION 8

// An effect.
#define PHX_CUE_EFFECT 0

// A sound.
#define PHX_CUE_SOUND 1

// A shot.
#define PHX_CUE_SHOT 2

// A death.
#define PHX_CUE_DEATH 3

// UTF-8 text that ends in a zero byte.
typedef const char *PhxText;

// `PHX_OK`, or one of the `PHX_ERROR_` codes.
typedef int32_t PhxStatus;

// Bytes or text, to read with `phx_buffer_data` and then to destroy.
typedef struct {
  uint64_t id;
} PhxBuffer;

// The module classes that content can use.
typedef struct {
  uint64_t id;
} PhxRegistry;

// One of the `PHX_TYPE_` numbers.
typedef uint32_t PhxType;

// A member of a struct.
typedef struct {
  // Its key in content, or its name in saves and reports.
  PhxText name;
  // Its type.
  PhxType field_type;
  // Its offsetof.
  size_t offset;
} PhxField;

// A hook's way to see the world as it was when the tick began, and to act as one of its rows.
typedef struct {
  uint64_t id;
} PhxContext;

// An object's id, as in the command's JSON. It holds across saves, and is never given again.
typedef uint64_t PhxId;

// 0 for the neutral team, and then the players in the order they were added.
typedef uint8_t PhxTeam;

// Up to 256 objects of one template. Which objects share a chunk is an accident, so a row's result
// must not depend on the other rows. All of it lasts until the callback returns.
typedef struct {
  // Its sizeof. Later releases may add to its end.
  uint32_t size;
  // The tick being run.
  uint32_t tick;
  // For the `phx_context_` functions, on this thread.
  PhxContext context;
  // The class's `user`.
  void *user;
  // The parameters that content gives this module.
  const void *params;
  // How many rows each array has.
  size_t count;
  // The state struct of each row, to change.
  void *states;
  // x, y and z for each row, to change.
  float *positions;
  // x and y of a unit vector for each row, to change.
  float *headings;
  // The objects.
  const PhxId *ids;
  // Their owners.
  const PhxTeam *teams;
  // Their `PHX_MARK_` bits.
  const uint8_t *marks;
  // The health of each, or null without a body.
  const float *health;
  // For `damaged` and `die`: who dealt the hit, or `PHX_NO_OBJECT`.
  PhxId source;
  // For `damaged` and `die`: the amount of the hit, before armor.
  float amount;
} PhxChunk;

// Works on a chunk, on any thread and beside other chunks. It must not throw. Anything but 0 stops
// the simulation with an error that names the class.
typedef int32_t (*PhxHook)(const PhxChunk *chunk);

// A module class, which content declares by name. Any hook may be null.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // Its name in content. It replaces a class of the same name.
  PhxText name;
  // Passed to the hooks. It must outlast all simulations of the class, and hold no state.
  void *user;
  // The sizeof the parameter struct.
  size_t params_size;
  // A parameter struct with the value of each key that content leaves out, or null for zeros.
  const void *default_params;
  // Its members, each named after its key in content.
  const PhxField *params;
  // How many there are.
  size_t param_count;
  // The sizeof the state struct, which each object has one of.
  size_t state_size;
  // Its members, which are hashed and saved by name and take at most 256 bytes. Ids start as
  // `PHX_NO_OBJECT` and the rest as zero. A member that is not listed is zero in every call.
  const PhxField *state;
  // How many there are.
  size_t state_count;
  // Runs once for each new object.
  PhxHook create;
  // Runs in every tick on all rows, dead and disabled ones included.
  PhxHook update;
  // Runs for each hit that the body does not ignore, healing included.
  PhxHook damaged;
  // Runs as an object dies. The corpse then stays until some module removes it.
  PhxHook die;
} PhxClass;

// A circle on the ground, and which objects in it count.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // Its centre.
  float center[2];
  // Its radius.
  float radius;
  // Unless 0, only the enemies of this team count.
  PhxTeam enemies_of;
  // Unless 0, only the allies of this team count.
  PhxTeam allies_of;
  // Whether corpses count.
  bool with_dead;
  // Whether only the nearest counts.
  bool only_nearest;
} PhxArea;

// Another object, as it was when the tick began.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // Where it was.
  float position[3];
  // Its health, or 0 without a body.
  float health;
  // Its owner.
  PhxTeam team;
  // Whether it had not died.
  bool is_alive;
} PhxSeen;

// A new object.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // The owner.
  PhxTeam team;
  // The name of its template.
  PhxText template_name;
  // Where it starts. z is up.
  float position[3];
  // The direction that it faces. The default is +x.
  float heading[2];
} PhxSpawn;

// A file in memory.
typedef struct {
  // Its path within the layer, such as `units.ini`.
  PhxText name;
  // Its contents.
  const uint8_t *bytes;
  // How many bytes there are.
  size_t length;
} PhxFile;

// One layer of content: a folder, or files in memory. With neither, it is the built-in pack.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // The folder to read.
  PhxText folder;
  // The files.
  const PhxFile *files;
  // How many there are.
  size_t file_count;
} PhxLayer;

// Compiled templates and definitions. Any number of simulations and threads can share them.
typedef struct {
  uint64_t id;
} PhxContent;

// A world of objects that advances in ticks. One thread at a time may use it.
typedef struct {
  uint64_t id;
} PhxSim;

// Something that happened to an object. Its texts last as long as the simulation.
typedef struct {
  // What happened, as in the command's `--events`: `fired`, `damaged`, `died` and so on.
  PhxText kind;
  // The subject, which may be gone.
  PhxId object;
  // The name of its template.
  PhxText template_name;
  // The event's first object, such as the source of a hit, or `PHX_NO_OBJECT`.
  PhxId other;
  // Its first text, such as a weapon, a damage type or a reason, or an empty one.
  PhxText detail;
  // Its first number, such as the amount of a hit, or 0.
  float amount;
  // Where the subject was.
  float position[3];
  // When it happened.
  uint32_t tick;
} PhxEvent;

// An object as it is now.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // The owner.
  PhxTeam team;
  // `PHX_MARK_` bits.
  uint8_t marks;
  // The name of its template, which lasts as long as the simulation.
  PhxText template_name;
  // Likewise its label in the scenario, or null.
  PhxText label;
  // Where it is.
  float position[3];
  // The unit vector that it faces along.
  float heading[2];
  // What is left of `max_health`.
  float health;
  // It is 0 without a body.
  float max_health;
} PhxObject;

// One field of an order. Its type says which of the last four members is read.
typedef struct {
  // Its name, such as `to`. It is null if the order is just this value.
  PhxText name;
  // Its type, or 0 for a variant with no value.
  PhxType value_type;
  // If the field is one of several things, which: a `Cast`'s `target` may be a `Point`.
  PhxText variant;
  // A `PHX_TYPE_F32`, `PHX_TYPE_VEC2` or `PHX_TYPE_VEC3`.
  float numbers[3];
  // An integer, a count of ticks or a boolean.
  int64_t integer;
  // A `PHX_TYPE_ID`.
  PhxId object;
  // A `PHX_TYPE_TEXT`, such as the name of a template.
  PhxText text;
} PhxArgument;

// An order, with who gives it to whom and when.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // The tick to hold it until. The default is the next.
  uint32_t tick;
  // The name of the order, such as `Move`.
  PhxText order;
  // Its fields.
  const PhxArgument *arguments;
  // How many there are.
  size_t argument_count;
  // Whom it is for.
  const PhxId *objects;
  // How many they are.
  size_t object_count;
  // Who gives it, whom other players' objects refuse. 0 is a script, which may command any.
  PhxTeam player;
  // Whether it waits its turn, instead of replacing what the objects are doing.
  bool queued;
} PhxCommand;

// A copy of a simulation's state, for rolling back. It fits any simulation of the same content.
typedef struct {
  uint64_t id;
} PhxCheckpoint;

// A piece of the library's work, which any thread may run.
typedef void (*PhxJob)(void *data, size_t index);

// The game's job system. `user` and the callbacks must outlast the simulation.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // How many threads can work at once, from 1 to 1,024.
  uint32_t threads;
  // Passed to the callbacks.
  void *user;
  // Calls `job(data, index)` once for each index below `count`, and returns when all are done.
  // Jobs never wait for each other, but one may call `run` again.
  void (*run)(void *user, size_t count, PhxJob job, void *data);
  // Has `job(data, 0)` called once, soon, and does not wait. If null, such jobs run at once.
  void (*start)(void *user, PhxJob job, void *data);
} PhxExecutor;

// How a simulation is set up. Zero is the default for everything.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // The size of a pool of the library's own, the calling thread included. The default is 1.
  uint32_t threads;
  // The game's job system, in place of a pool.
  const PhxExecutor *executor;
  // What all random numbers are keyed by. The default is the scenario's, or else 1.
  uint64_t seed;
  // The far corner of the map. The default is the scenario's, or else 2,000 by 2,000.
  float map_size[2];
  // A scenario file to start from.
  PhxText scenario;
  // The size of a built-in battle to start from, in place of a scenario.
  uint32_t battle_units;
  // How many objects there may be. The default is 4,194,304, or four times what the scenario
  // places if that is more.
  uint32_t max_objects;
  // Shuffles rows and jobs with this seed. The result must not change.
  uint64_t chaos;
  // Whether to keep events for `phx_sim_events`.
  bool events;
  // Whether each step is checked against a twin, which is slow and finds hidden state. A step
  // then also fails if an object has a module whose class is not registered.
  bool verify;
  // Never read. It is padding in programs whose struct ends here.
  uint8_t reserved[6];
  // Whether `verify` accepts modules whose class is not registered, which it cannot check.
  bool allow_inert;
  // Whether `events` include `order_queued`, `order_began`, `order_ended` and `arrived`, of which
  // a large army has many.
  bool order_events;
} PhxSettings;

// How far a simulation has come.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // The tick that comes next.
  uint32_t tick;
  // The tick that its scenario or its replay stops before, or 0 if there is none.
  uint32_t end;
  // How many ticks make a second.
  uint32_t ticks_per_second;
  // The far corner of the map.
  float map_size[2];
  // How many objects there are, corpses and projectiles included.
  uint64_t objects;
  // How many shots have been fired.
  uint64_t shots;
  // How many objects have died of an enemy's hit.
  uint64_t kills;
  // How many players there are. Their teams are numbered from 1.
  uint32_t players;
  // The alliance that has won, if `is_won`.
  uint32_t winner;
  // Whether a victory rule has ended the match.
  bool is_over;
  // Whether it has a winner.
  bool is_won;
} PhxProgress;

// The objects of one tick, as columns. It needs no simulation, so another thread can draw from it.
// Pointers into it last until it is captured into again, or destroyed.
typedef struct {
  uint64_t id;
} PhxSnapshot;

// The objects of one template in a snapshot. The order of rows changes over time.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // The template's number, which is the same for as long as the content is.
  uint32_t template_index;
  // The template's name.
  PhxText template_name;
  // The least x, y and z of the box around one, at the origin and facing +x, then the greatest.
  float bounds[6];
  // How many rows each column has.
  size_t count;
  // The objects.
  const PhxId *ids;
  // x, y and z for each row.
  const float *positions;
  // x and y of a unit vector for each row.
  const float *headings;
  // The owners.
  const PhxTeam *teams;
  // `PHX_MARK_` bits.
  const uint8_t *marks;
} PhxBatch;

// Something for the game to show or play.
typedef struct {
  // The name of its effect, sound, weapon or death type.
  PhxText name;
  // The subject, which may be gone.
  PhxId object;
  // Where the subject was.
  float position[3];
  // What a shot was aimed at. Otherwise it equals `position`.
  float target[3];
  // One of the `PHX_CUE_` numbers.
  uint32_t kind;
} PhxCue;

// How a player stands.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // Players with the same number are allies, and all others enemies.
  uint32_t alliance;
  // Its name, which lasts as long as the simulation.
  PhxText name;
  // What it has to spend.
  int64_t money;
  // Supply minus demand.
  int64_t power;
  // Whether a victory rule has put it out.
  bool is_defeated;
} PhxPlayer;

// Success.
#define PHX_OK 0

// A pointer is null, a number is out of range, or text is not UTF-8.
#define PHX_ERROR_ARGUMENT 1

// A handle is zero, destroyed or of another type.
#define PHX_ERROR_HANDLE 2

// A handle is in use, on another thread or further up this one's stack.
#define PHX_ERROR_BUSY 3

// The `size` of a struct is 0, is larger than this library knows, ends inside a member, or differs
// from the others in its array.
#define PHX_ERROR_SIZE 4

// There is no such name, object, team or column.
#define PHX_ERROR_NOT_FOUND 5

// Content or a scenario has errors.
#define PHX_ERROR_CONTENT 6

// An order is not accepted.
#define PHX_ERROR_ORDER 7

// A save or a recording cannot be read, written or used.
#define PHX_ERROR_FILE 8

// A replay or a twin has come to another state.
#define PHX_ERROR_DESYNC 9

// The simulation has refused, or has stopped until it is restored or loaded.
#define PHX_ERROR_SIMULATION 10

// A fault in the library itself.
#define PHX_ERROR_PANIC 11

// A `float`.
#define PHX_TYPE_F32 1

// A `float[2]`.
#define PHX_TYPE_VEC2 2

// A `float[3]`.
#define PHX_TYPE_VEC3 3

// An `int32_t`.
#define PHX_TYPE_I32 4

// A `uint32_t`.
#define PHX_TYPE_U32 5

// A `uint32_t` that counts ticks. Content gives it in milliseconds.
#define PHX_TYPE_TICKS 6

// A `bool`.
#define PHX_TYPE_BOOL 7

// A `PhxId`. It cannot be a parameter.
#define PHX_TYPE_ID 8

// A `PhxText`. It cannot be state.
#define PHX_TYPE_TEXT 9

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The `PHX_ABI_VERSION` that the library was built with.
uint32_t phx_abi_version(void);

// The message of this thread's latest error. It lasts until the next one, and is never null.
PhxText phx_last_error(void);

// The contents, which last as long as the buffer. A zero byte follows them. `length` may be null.
//
// # Safety
// `data` and `length` are valid.
PhxStatus phx_buffer_data(PhxBuffer buffer, const uint8_t **data, size_t *length);

// Frees a buffer.
PhxStatus phx_buffer_destroy(PhxBuffer buffer);

// Adds a module class, for content that is loaded from now on.
//
// # Safety
// `module_class` is valid, and its hooks can be called for as long as the class is in use.
PhxStatus phx_registry_add_class(PhxRegistry registry, const PhxClass *module_class);

// 64 random bits, keyed by the seed, the tick, the object, the module and the call.
//
// # Safety
// `bits` is valid.
PhxStatus phx_context_random(PhxContext context, size_t row, uint64_t *bits);

// Like `phx_sim_find`. The row's own object can be among those found.
//
// # Safety
// `ids` has room for `capacity` items, and `area` and `count` are valid.
PhxStatus phx_context_find(PhxContext context,
                           size_t row,
                           const PhxArea *area,
                           PhxId *ids,
                           size_t capacity,
                           size_t *count);

// Fills in another object. One that is gone is `PHX_ERROR_NOT_FOUND`.
//
// # Safety
// `seen` is valid.
PhxStatus phx_context_look(PhxContext context, size_t row, PhxId object, PhxSeen *seen);

// Hits an object later in the tick, for which the row gets the credit. A null type is `UNRESISTABLE`.
//
// # Safety
// `damage_type` is valid.
PhxStatus phx_context_hit(PhxContext context,
                          size_t row,
                          PhxId target,
                          float amount,
                          PhxText damage_type);

// Asks for a new object, which exists by the end of the tick.
//
// # Safety
// `spawn` is valid.
PhxStatus phx_context_spawn(PhxContext context, size_t row, const PhxSpawn *spawn);

// Removes the row's object at the end of the tick, without a death.
PhxStatus phx_context_remove(PhxContext context, size_t row);

// Makes a registry with the standard classes.
//
// # Safety
// `registry` is valid.
PhxStatus phx_registry_create(PhxRegistry *registry);

// States the version of the game's rules, for recordings and peers to compare.
//
// # Safety
// `name` is valid.
PhxStatus phx_registry_set_rules(PhxRegistry registry, PhxText name, uint32_t version);

// Frees a registry. Content that it has loaded stays.
PhxStatus phx_registry_destroy(PhxRegistry registry);

// Loads layers, lowest first. If they have errors, the message has each with its file and line.
//
// # Safety
// `layers` has `count` items, and they and `content` are valid.
PhxStatus phx_content_load(PhxRegistry registry,
                           const PhxLayer *layers,
                           size_t count,
                           PhxContent *content);

// Loads the layers that a scenario file names.
//
// # Safety
// `path` and `content` are valid.
PhxStatus phx_content_load_for_scenario(PhxRegistry registry, PhxText path, PhxContent *content);

// The warnings from loading, as text.
//
// # Safety
// `text` is valid.
PhxStatus phx_content_warnings(PhxContent content, PhxBuffer *text);

// A hash of its logic, which peers must agree on. Art is not part of it.
//
// # Safety
// `fingerprint` is valid.
PhxStatus phx_content_fingerprint(PhxContent content, uint64_t *fingerprint);

// Frees content, once the simulations that use it are gone too.
PhxStatus phx_content_destroy(PhxContent content);

// The events of the latest tick in a fixed order, if the settings ask for events. It writes at most
// `capacity`, and sets `count` to how many there are. The next change or tick discards them.
//
// # Safety
// `events` has room for `capacity` items, and `count` is valid.
PhxStatus phx_sim_events(PhxSim sim, PhxEvent *events, size_t capacity, size_t *count);

// Makes objects, all or none. Many in one call are much faster. `ids` may be null.
//
// # Safety
// `spawns` has `count` valid items, and `ids` is null or has room for as many.
PhxStatus phx_sim_spawn(PhxSim sim, const PhxSpawn *spawns, size_t count, PhxId *ids);

// Removes an object without a death.
PhxStatus phx_sim_remove(PhxSim sim, PhxId object);

// Hits an object at once. A null type is `UNRESISTABLE`, and `HEALING` heals.
//
// # Safety
// `damage_type` is valid.
PhxStatus phx_sim_hit(PhxSim sim, PhxId object, float amount, PhxText damage_type);

// Gives an object to another team.
PhxStatus phx_sim_change_team(PhxSim sim, PhxId object, PhxTeam team);

// Fills in an object. One that is gone is `PHX_ERROR_NOT_FOUND`.
//
// # Safety
// `object` is valid.
PhxStatus phx_sim_object(PhxSim sim, PhxId id, PhxObject *object);

// All the state of an object by field name, as text for people.
//
// # Safety
// `text` is valid.
PhxStatus phx_sim_inspect(PhxSim sim, PhxId object, PhxBuffer *text);

// Finds the objects in an area, or with a null one all objects, in id order. It writes at most
// `capacity` ids, and sets `count` to how many there are.
//
// # Safety
// `ids` has room for `capacity` items, and `area` and `count` are valid.
PhxStatus phx_sim_find(PhxSim sim, const PhxArea *area, PhxId *ids, size_t capacity, size_t *count);

// Gives an order. An object that cannot carry it out says so in a `refused` event.
//
// # Safety
// `command` is valid.
PhxStatus phx_sim_order(PhxSim sim, const PhxCommand *command);

// An order as bytes for a network. They leave out its player and its tick.
//
// # Safety
// `command` and `bytes` are valid.
PhxStatus phx_command_pack(const PhxCommand *command, PhxBuffer *bytes);

// Gives a player's order from its bytes, which need not be trusted, for the next tick.
//
// # Safety
// `bytes` has `length` bytes.
PhxStatus phx_sim_order_from(PhxSim sim, PhxTeam player, const uint8_t *bytes, size_t length);

// Saves to memory.
//
// # Safety
// `save` is valid.
PhxStatus phx_sim_save(PhxSim sim, PhxBuffer *save);

// Saves to a file. A kill or a full disk leaves the old one whole. It replaces only an earlier
// save that is not write-protected, and not the one that was loaded if that dropped something.
//
// # Safety
// `path` is valid.
PhxStatus phx_sim_save_file(PhxSim sim, PhxText path);

// Replaces the whole state with a save's, or on an error changes nothing. Unless `changes` is null,
// it gets a line for each thing that differs since the save, was dropped or was defaulted.
//
// # Safety
// `bytes` has `length` bytes, and `changes` is valid.
PhxStatus phx_sim_load(PhxSim sim, const uint8_t *bytes, size_t length, PhxBuffer *changes);

// Like `phx_sim_load`, from a file.
//
// # Safety
// `path` and `changes` are valid.
PhxStatus phx_sim_load_file(PhxSim sim, PhxText path, PhxBuffer *changes);

// A line for each of the first `limit` fields that differ between two simulations.
//
// # Safety
// `text` is valid.
PhxStatus phx_sim_diff(PhxSim left, PhxSim right, size_t limit, PhxBuffer *text);

// Copies the state. If `checkpoint` is not zero, it is overwritten, which saves allocating.
//
// # Safety
// `checkpoint` is valid.
PhxStatus phx_sim_checkpoint(PhxSim sim, PhxCheckpoint *checkpoint);

// Goes back or forth to a checkpoint. This also revives a simulation that an error has stopped.
PhxStatus phx_sim_restore(PhxSim sim, PhxCheckpoint checkpoint);

// Frees a checkpoint.
PhxStatus phx_checkpoint_destroy(PhxCheckpoint checkpoint);

// Finishes the recording that is being made, if any. Unless `path` is null, starts one there.
// It replaces only an earlier recording that is neither write-protected nor being replayed.
//
// # Safety
// `path` is valid.
PhxStatus phx_sim_record(PhxSim sim, PhxText path);

// Goes to the start of a recording. Each step then plays a tick of it and verifies any hash. With a
// null path, the game takes over from wherever the replay is.
//
// # Safety
// `path` is valid.
PhxStatus phx_sim_replay(PhxSim sim, PhxText path);

// Goes to just before a tick of the replay.
PhxStatus phx_sim_seek(PhxSim sim, uint32_t tick);

// Makes a simulation, which is empty unless the settings name a scenario or a battle.
//
// # Safety
// `settings` and `sim` are valid, and an executor does what `PhxExecutor` describes.
PhxStatus phx_sim_create(PhxContent content, const PhxSettings *settings, PhxSim *sim);

// Runs one tick.
PhxStatus phx_sim_step(PhxSim sim);

// A hash of all that affects later ticks. It is the same on any machine and any threads.
//
// # Safety
// `hash` is valid.
PhxStatus phx_sim_hash(PhxSim sim, uint64_t *hash);

// Fills in how far it has come.
//
// # Safety
// `progress` is valid.
PhxStatus phx_sim_progress(PhxSim sim, PhxProgress *progress);

// Frees a simulation, and ends its threads. A recording that was not finished stays cut short.
PhxStatus phx_sim_destroy(PhxSim sim);

// Makes an empty snapshot.
//
// # Safety
// `snapshot` is valid.
PhxStatus phx_snapshot_create(PhxSnapshot *snapshot);

// Overwrites a snapshot with the present, as a team sees it, or with 0 all of it. It gives the
// number of batches. A simulation keeps cues from its first capture on.
//
// # Safety
// `batches` is valid.
PhxStatus phx_sim_capture(PhxSim sim, PhxTeam viewpoint, PhxSnapshot snapshot, size_t *batches);

// Fills in a batch with pointers to its columns. Nothing is copied.
//
// # Safety
// `batch` is valid.
PhxStatus phx_snapshot_batch(PhxSnapshot snapshot, size_t index, PhxBatch *batch);

// Points to any column of a batch, such as `health`, whose values must be `width` bytes each.
// If the template has no such column, the pointer is null. Nothing is copied.
//
// # Safety
// `name` and `values` are valid.
PhxStatus phx_snapshot_column(PhxSnapshot snapshot,
                              size_t batch,
                              PhxText name,
                              size_t width,
                              const void **values);

// The cues of its tick. It writes at most `capacity`, and sets `count` to how many there are.
//
// # Safety
// `cues` has room for `capacity` items, and `count` is valid.
PhxStatus phx_snapshot_cues(PhxSnapshot snapshot, PhxCue *cues, size_t capacity, size_t *count);

// Frees a snapshot.
PhxStatus phx_snapshot_destroy(PhxSnapshot snapshot);

// Adds a player.
//
// # Safety
// `name` and `team` are valid.
PhxStatus phx_sim_add_player(PhxSim sim, PhxText name, uint32_t alliance, PhxTeam *team);

// Fills in how a player stands.
//
// # Safety
// `player` is valid.
PhxStatus phx_sim_player(PhxSim sim, PhxTeam team, PhxPlayer *player);

// Adds to a team's stock of a resource such as `MONEY`, or takes from it.
//
// # Safety
// `resource` is valid.
PhxStatus phx_sim_deposit(PhxSim sim, PhxTeam team, PhxText resource, int64_t amount);

// Gives an upgrade to a player.
//
// # Safety
// `upgrade` is valid.
PhxStatus phx_sim_grant(PhxSim sim, PhxTeam team, PhxText upgrade);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PHALANX_H */
