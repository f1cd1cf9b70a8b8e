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

// The order took effect at once, and the object goes on with what it was doing.
#define PHX_REPLY_DONE 0

// The order is now the object's task, until `phx_context_finish_order`.
#define PHX_REPLY_BEGUN 1

// An effect of this tick decides, with `phx_sim_accept_order` or `phx_sim_refuse`.
#define PHX_REPLY_PENDING 2

// The hit had no effect.
#define PHX_IMPACT_IGNORED 0

// The object lost health, and lives.
#define PHX_IMPACT_DAMAGED 1

// It lives, but goes down as if it had died.
#define PHX_IMPACT_FELLED 2

// It gained health.
#define PHX_IMPACT_HEALED 3

// It lost its last health.
#define PHX_IMPACT_KILLED 4

// Its `update` gets only the rows that are due, and says how long each sleeps.
#define PHX_CLASS_SLEEPS 1

// It sleeps until something wakes it, instead of updating in its object's first tick.
#define PHX_CLASS_STARTS_ASLEEP 2

// Although it sleeps, it goes on after its object has died.
#define PHX_CLASS_WHILE_DEAD 4

// Although it sleeps, it goes on while its object is disabled.
#define PHX_CLASS_WHILE_DISABLED 8

// Its hooks never change a position or a heading, which saves the engine work.
#define PHX_CLASS_STATIONARY 16

// Its `collide` does not run for allies, which saves a lot in a crowd.
#define PHX_CLASS_IGNORES_ALLIES 32

// The default stage of an update, after moving and before firing.
#define PHX_STAGE_ORDINARY 0

// The first stage, for making decisions.
#define PHX_STAGE_AI 1

// The second stage, for moving.
#define PHX_STAGE_PHYSICS 2

// The last stage, for aiming and firing.
#define PHX_STAGE_WEAPONS 3

// Add it to a stage for one that runs just before that.
#define PHX_STAGE_BEFORE 4

// Add it to a stage for one that runs just after that.
#define PHX_STAGE_AFTER 8

// A sleep that lasts until something wakes the module.
#define PHX_FOREVER 4294967295

// The mission is under way.
#define PHX_MISSION_UNDERWAY 0

// It is done.
#define PHX_MISSION_DONE 1

// It has failed.
#define PHX_MISSION_FAILED 2

// It was ended, or an order or another mission has replaced it.
#define PHX_MISSION_OVER 3

// It is sent to an object, whose classes hear it.
#define PHX_ROLE_MESSAGE 1

// An object announces it, and the modules that have subscribed hear it.
#define PHX_ROLE_BROADCAST 2

// It is reported to the game.
#define PHX_ROLE_EVENT 3

// It is applied to the whole world, one at a time.
#define PHX_ROLE_EFFECT 4

// It is given to objects, whose classes obey it, or to the world.
#define PHX_ROLE_ORDER 5

// It is state that the modules of one object share.
#define PHX_ROLE_PART 6

// It starts the match with the others.
#define PHX_JOIN_START 0

// It comes back to a match, from the address that it had.
#define PHX_JOIN_AGAIN 1

// It only watches a match.
#define PHX_JOIN_OBSERVE 2

// A player has left, or was dropped.
#define PHX_NOTICE_LEFT 1

// A player is back.
#define PHX_NOTICE_REJOINED 2

// An order of a player was not accepted.
#define PHX_NOTICE_REFUSED 3

// Somebody at a player's address has the wrong key.
#define PHX_NOTICE_WRONG_KEY 4

// An observer has come.
#define PHX_NOTICE_OBSERVER 5

// In a snapshot: it must not be shown.
#define PHX_MARK_HIDDEN 1

// It has died.
#define PHX_MARK_DEAD 2

// It does not work for now.
#define PHX_MARK_DISABLED 4

// It is not finished.
#define PHX_MARK_UNDER_CONSTRUCTION 8

// In a snapshot: it is hidden from its enemies, unless it is also detected.
#define PHX_MARK_CLOAKED 16

// In a snapshot: its cloak has been seen through.
#define PHX_MARK_DETECTED 32

// The standard classes: bodies, weapons, movement, building and the rest.
#define PHX_WITH_STANDARD 1

// The standard classes and the preset for Generals.
#define PHX_WITH_GENERALS 2

// Modules and descriptors in Lua.
#define PHX_WITH_LUA 4

// `display` is a `Display *`, and `window` a `Window`.
#define PHX_WINDOW_XLIB 1

// `display` is an `xcb_connection_t *`, and `window` an `xcb_window_t`.
#define PHX_WINDOW_XCB 2

// `display` is a `wl_display *`, and `window` the address of a `wl_surface`.
#define PHX_WINDOW_WAYLAND 3

// `display` is an `HINSTANCE`, and `window` the value of an `HWND`.
#define PHX_WINDOW_WIN32 4

// `window` is the address of an `NSView`.
#define PHX_WINDOW_APPKIT 5

// Open land.
#define PHX_COVER_OPEN 0

// A cliff.
#define PHX_COVER_CLIFF 1

// Water, whose surface is at the sample's height.
#define PHX_COVER_WATER 2

// Ground of the game's own.
#define PHX_COVER_ROUGH 3

// No row has this number.
#define PHX_NO_ROW 4294967295

// An effect.
#define PHX_CUE_EFFECT 0

// A sound.
#define PHX_CUE_SOUND 1

// A shot.
#define PHX_CUE_SHOT 2

// A death.
#define PHX_CUE_DEATH 3

// A person plays the team.
#define PHX_COMPUTER_NONE 0

// The weakest computer player.
#define PHX_COMPUTER_EASY 1

// The usual one.
#define PHX_COMPUTER_NORMAL 2

// The strongest.
#define PHX_COMPUTER_HARD 3

// The frozen view is up to date, and due orders are released.
#define PHX_PHASE_PRE_ASYNC 0

// Objects have updated.
#define PHX_PHASE_ASYNC 1

// Effects are applied, and new objects exist.
#define PHX_PHASE_POST_ASYNC 2

// Removed objects are gone.
#define PHX_PHASE_DELETION 3

// World transforms are computed.
#define PHX_PHASE_TRANSFORM 4

// Everything is in its final place.
#define PHX_PHASE_POST_TRANSFORM 5

// Ground that all can cross.
#define PHX_GROUND_CLEAR 0

// A cliff.
#define PHX_GROUND_CLIFF 1

// Water.
#define PHX_GROUND_WATER 2

// Rubble.
#define PHX_GROUND_RUBBLE 3

// Add the `PhxName` of a `Surface` to it for ground of the game's own.
#define PHX_GROUND_CUSTOM 4

// A team has never seen the place.
#define PHX_SIGHT_UNEXPLORED 0

// It has, but does not now.
#define PHX_SIGHT_EXPLORED 1

// It sees the place.
#define PHX_SIGHT_VISIBLE 2

// UTF-8 text that ends in a zero byte.
typedef const char *PhxText;

// `PHX_OK`, or one of the `PHX_ERROR_` codes.
typedef int32_t PhxStatus;

// Bytes or text, to read with `phx_buffer_data` and then to destroy.
typedef struct {
  uint64_t id;
} PhxBuffer;

// A world of objects that advances in ticks. One thread at a time may use it.
typedef struct {
  uint64_t id;
} PhxSim;

// An object's id, as in the command's JSON. It holds across saves, and is never given again.
typedef uint64_t PhxId;

// One of the `PHX_TYPE_` numbers, or a number from a `phx_type_` function. Such a type lasts as long
// as the program, and equal descriptions give equal numbers.
typedef uint32_t PhxType;

// A message, an order, an effect, an event, a part or a question. Give either a struct, whose name
// says which it is, or a name and JSON. Only optional fields may be left out.
typedef struct {
  // The type of the struct, or 0.
  PhxType value_type;
  // The struct.
  const void *data;
  // Without a struct: the name of the type.
  PhxText name;
  // Without a struct: its fields, such as `{"to": [5, 5]}`, or null if it has none.
  PhxText json;
} PhxValue;

// The number of a name within its domain, or `PHX_NO_NAME`. It holds for one content only, but is
// saved as the name.
typedef uint32_t PhxName;

// Compiled templates and definitions. Any number of simulations and threads can share them.
typedef struct {
  uint64_t id;
} PhxContent;

// The module classes and other types that content can use.
typedef struct {
  uint64_t id;
} PhxRegistry;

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

// 0 for the neutral team, and then the players in the order they were added.
typedef uint8_t PhxTeam;

// A hit, as a hook sees it.
typedef struct {
  // The damage or healing, before armor.
  float amount;
  // Its `DamageType`.
  PhxName damage_type;
  // The `DeathType` that it gives, if it kills.
  PhxName death_type;
  // The source's team.
  PhxTeam team;
  // Whether it is meant to kill, whatever health the target has.
  bool is_fatal;
  // The object that gets the credit, or `PHX_NO_OBJECT`.
  PhxId source;
  // For `damaged`: the body's `PHX_IMPACT_` number.
  uint32_t impact;
  // For `damaged`: the damage or healing, after armor.
  float dealt;
} PhxHit;

// What a hook says of an order or of a hit.
typedef struct {
  // A `PHX_REPLY_` number, or from `body` a `PHX_IMPACT_` number.
  uint32_t kind;
  // From `body`: the damage or healing, after armor.
  float amount;
  // Unless it is null, the order is refused for this reason. It must outlast the hook, and each
  // different text is kept for as long as the program runs.
  PhxText refusal;
} PhxAnswer;

// Up to 256 objects of one template. Which objects share a chunk is an accident, so a row's result
// must not depend on the other rows. Only `update` gets more than one row. All of it lasts until the
// callback returns.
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
  // Who dealt the hit, was touched, has announced or is cast on, or `PHX_NO_OBJECT`.
  PhxId source;
  // For `body`, `damaged` and `die`: the amount of the hit, before armor.
  float amount;
  // The rows that the hook is called for, in order. It must neither read nor write the others.
  // Only the `update` of a class that sleeps has any others.
  const uint8_t *due;
  // How many they are.
  size_t due_count;
  // For the `update` of a class that sleeps: how many ticks each row sleeps, to set. It is 0, which
  // means until the next tick, and may be `PHX_FOREVER`.
  uint32_t *sleeps;
  // An array for each of the class's `parts`, or null where the template lacks one.
  void *const *parts;
  // For a handler with a type: the message or the order. For `cast`: a `PhxCasting`.
  const void *message;
  // For `body`, `damaged` and `die`: the hit.
  const PhxHit *hit;
  // For `body`, `cast` and the handlers of orders: the answer, to set. It starts as zeros.
  PhxAnswer *answer;
  // For a veto: the name of the order.
  PhxText order;
  // For a veto: the player who gave the order, or 0.
  PhxTeam issuer;
  // The hook's own `user`, if it is a handler.
  void *handler_user;
} PhxChunk;

// Works on a chunk, on any thread and beside other chunks. It must not throw. Anything but 0 stops
// the simulation with an error that names the class.
typedef int32_t (*PhxHook)(const PhxChunk *chunk);

// A part that a class uses, the game's own or the engine's.
typedef struct {
  // A struct with the name of the part. One of the engine's is copied for each call. Its struct
  // may have any of the members, or none, but needs all of them if it is written.
  PhxType value_type;
  // Whether hooks may change it.
  bool is_written;
  // Whether a template may lack it. Otherwise it is added.
  bool is_optional;
} PhxPartUse;

// A hook for one type of message or order, the game's own or the engine's.
typedef struct {
  // A struct with the name of the message or order. For one of the engine's, it may have any of
  // the members. A veto may give 0, to see every order.
  PhxType value_type;
  // The hook.
  PhxHook hook;
  // Passed to the hook as `handler_user`.
  void *user;
} PhxHandler;

// A template that is being put together.
typedef struct {
  uint64_t id;
} PhxSetup;

// What a class's `install` is called with. All of it lasts until the callback returns. If that gives
// anything but 0, the content has an error.
typedef struct {
  // Its sizeof. Later releases may add to its end.
  uint32_t size;
  // Unless it is left at 0, only one of the object's `die` hooks with a weight runs, drawn by it.
  uint32_t die_weight;
  // For the `phx_setup_` functions, on this thread.
  PhxSetup setup;
  // The class's `user`.
  void *user;
  // The module's parameters, to change. Members that are not keys can keep what is looked up here.
  void *params;
  // The state that each object starts with, to change.
  void *state;
  // The template's name.
  PhxText template_name;
  // How many ticks make a second.
  uint32_t ticks_per_second;
  // The side of a map cell.
  float cell_size;
  // The radius of the template's bounding circle.
  float radius;
} PhxInstall;

// An object asks to ride in another. All of it lasts until the callback returns.
typedef struct {
  // Its sizeof. Later releases may add to its end.
  uint32_t size;
  // Set it if the rider can be seen and hit.
  bool is_exposed;
  // Set it if the rider may fire.
  bool is_armed;
  // The simulation, for this thread. It can only be read, and not asked.
  PhxSim sim;
  // The class's `user`.
  void *user;
  // The parameters of the host's module.
  const void *params;
  // The container.
  PhxId host;
  // The object that wants in.
  PhxId rider;
  // Those that have seats already.
  const PhxId *aboard;
  // How many they are.
  size_t aboard_count;
  // Set it to refuse, as in `PhxAnswer`.
  PhxText refusal;
} PhxBoarding;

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
  // A parameter struct with the value of each key that content leaves out. If it is null, names
  // are `PHX_NO_NAME` and the rest zero.
  const void *default_params;
  // Its members, each named after its key in content.
  const PhxField *params;
  // How many there are.
  size_t param_count;
  // The sizeof the state struct, which each object has one of.
  size_t state_size;
  // Its members, which are hashed and saved by name. Ids start as `PHX_NO_OBJECT` and the rest as
  // zero. A member that is not listed is zero in every call.
  const PhxField *state;
  // How many there are.
  size_t state_count;
  // Runs once for each new object.
  PhxHook create;
  // Runs in every tick on all rows, dead and disabled ones included, unless the class sleeps.
  PhxHook update;
  // Runs for each hit that the body does not ignore, healing included. Content may narrow that with
  // the key `DamageTypes`.
  PhxHook damaged;
  // Runs as an object dies. The corpse then stays until some module removes it. Content may narrow
  // that with `DeathTypes`, `VeterancyLevels`, `ExemptStatus` and `RequiredStatus`.
  PhxHook die;
  // `PHX_CLASS_` bits.
  uint32_t flags;
  // The `PHX_STAGE_` of its update.
  uint32_t stage;
  // The parts that its hooks get.
  const PhxPartUse *parts;
  // How many there are.
  size_t part_count;
  // Its handlers of messages, broadcasts, and events that their subject can hear.
  const PhxHandler *hears;
  // How many there are.
  size_t hear_count;
  // Its handlers of orders. If one refuses, the object's next module is asked.
  const PhxHandler *obeys;
  // How many there are.
  size_t obey_count;
  // Its handlers that see an order before any module is asked, and may refuse it.
  const PhxHandler *vetoes;
  // How many there are.
  size_t veto_count;
  // Runs once for each template that has the module, as content is loaded.
  int32_t (*install)(PhxInstall *install);
  // Decides what each hit on a living object does. It keeps the part `Health` up to date.
  PhxHook body;
  // Runs once, when the upgrades of the object and its owner meet the keys `TriggeredBy`,
  // `RequiresAllTriggers` and `ConflictsWith`, or at once with `StartsActive`.
  PhxHook upgrade;
  // Runs once a tick for each object that it touches, if one of the two has moved.
  PhxHook collide;
  // Runs for each use of the power that the key `SpecialPowerTemplate` names, and replies.
  PhxHook cast;
  // Makes the object a container, and decides who may ride. It runs on the thread that steps.
  int32_t (*admit)(PhxBoarding *boarding);
} PhxClass;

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

// A short stream of random numbers. It is a plain value, so it needs no destroying.
typedef struct {
  uint64_t state;
} PhxRandom;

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
  // Unless it is null, only those with this `KindOf` flag count.
  const PhxName *kind;
  // Unless it is null, this object does not count.
  const PhxId *except;
  // Unless 0, only those that this team sees count.
  PhxTeam seen_by;
  // Whether the radius is measured to the edge of each object, and not to its centre.
  bool is_touching;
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
  // Its template.
  PhxName template_index;
  // The unit vector that it faced along.
  float heading[2];
  // The radius of its bounding circle.
  float radius;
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
  // A message that it hears right after it is created, or null.
  const PhxValue *message;
  // From a hook: a place for the ticket that `Spawned` will carry, or null.
  uint64_t *ticket;
} PhxSpawn;

// A label if it has text, or else a level circle if it has a radius, or else a line. Drawing changes
// no hash, and does nothing until `phx_sim_take_shapes` has asked for it.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // Where it is, or where the line starts.
  float at[3];
  // Where the line ends.
  float to[3];
  // The radius of the circle.
  float radius;
  // For how many ticks it is shown. The default is 1.
  uint32_t ticks;
  // Its red, green and blue in sRGB.
  uint8_t color[3];
  // The text of the label, or null.
  PhxText text;
} PhxShape;

// What serial code is called with. All of it lasts until the callback returns.
typedef struct {
  // Its sizeof. Later releases may add to its end.
  uint32_t size;
  // The tick being run.
  uint32_t tick;
  // The simulation, for this thread. It can be read and changed, but not stepped, hashed, saved, loaded,
  // captured or asked for its events.
  PhxSim sim;
  // The `user` that was registered.
  void *user;
  // The effect or the order, or null for a world module's function.
  const void *value;
  // The state of the world module, to change, or null without one.
  void *state;
} PhxCall;

// Works on the whole simulation, on the thread that steps it. It must not throw. Anything but 0
// stops the simulation with an error.
typedef int32_t (*PhxAction)(const PhxCall *call);

// One use of one of the game's structs.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // One of the `PHX_ROLE_` numbers.
  uint32_t role;
  // The struct.
  PhxType value_type;
  // For `apply`: the struct of a world module, which is created if need be, or 0.
  PhxType world_module;
  // What an effect does, or an order that is given to no object.
  PhxAction apply;
  // Passed to `apply`. It must outlast all simulations, and hold no state.
  void *user;
  // For an order: whether players cannot give it.
  bool is_for_scripts;
  // For a part: whether other objects can read it.
  bool is_published;
  // For a part: whether snapshots have it, as a column with the struct's name.
  bool is_shown;
} PhxDeclaration;

// A summary of something that happened to an object. Its texts last as long as the simulation.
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

// Whom an event happened to.
typedef struct {
  // The object, which may be gone.
  PhxId object;
  // Its template.
  PhxName template_index;
  // When it happened.
  uint32_t tick;
  // Where the object was.
  float position[3];
  // Its owner.
  PhxTeam team;
} PhxSubject;

// Another player of a match.
typedef struct {
  // Its team.
  PhxTeam team;
  // Its IP address and port, such as `192.168.1.5:7000`.
  PhxText address;
} PhxPeer;

// Who plays where. Zero is the default for all after the peers.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // The local player. An observer has none.
  PhxTeam team;
  // The IP address and port to bind.
  PhxText address;
  // The other players.
  const PhxPeer *peers;
  // How many they are.
  size_t peer_count;
  // A secret that every player must know. Without one the match is still encrypted, but whoever
  // can receive at a peer's address can take its seat.
  PhxText match_key;
  // One of the `PHX_JOIN_` numbers.
  uint32_t join;
  // How many ticks a packet may take before the match waits for it. The default is 3.
  uint32_t delay;
  // How many milliseconds a peer may be silent before it is dropped. The default is 10,000.
  uint32_t timeout;
  // How many milliseconds to wait for everybody at the start. The default is 60,000.
  uint32_t join_timeout;
  // How many observers may watch through this peer. That needs a key.
  uint32_t observers;
} PhxSeating;

// This machine's part in a match. The peers exchange only orders and hashes.
typedef struct {
  uint64_t id;
} PhxSession;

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
  // The order as a struct or as JSON, in place of `order` and its arguments, or null.
  const PhxValue *value;
  // A place for the number that its events will carry, or null.
  uint32_t *number;
} PhxCommand;

// How a session stands. Its pointers last until the next call with the session.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // How many ticks after it is sent an order applies.
  uint32_t latency;
  // How many ticks the match is ahead of one who has come late.
  uint32_t backlog;
  // The oldest notice that has not been given, as a `PHX_NOTICE_` number, or 0.
  uint32_t notice;
  // The player that the notice is about, or 0.
  PhxTeam notice_team;
  // Why the order was refused, or the observer's address. It is empty for other notices.
  PhxText notice_text;
} PhxSessionState;

// Samples of the land, in rows of equal y that are stretched over a rectangle.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // The corner with the least x and y.
  float from[2];
  // The opposite corner.
  float to[2];
  // How many samples there are along x and along y.
  uint32_t counts[2];
  // Unless 0, each cell of the map that rises by more than this share of its side becomes a cliff.
  float cliff_slope;
  // A height for each sample, or null. The outer ones lie on the edges.
  const float *heights;
  // A `PHX_GROUND_` number for each sample, or null. Each fills an equal part of the rectangle.
  const uint32_t *grounds;
} PhxLand;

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

// A window of the game's, which outlasts the renderer.
typedef struct {
  // One of the `PHX_WINDOW_` numbers.
  uint32_t system;
  // The connection to the system.
  void *display;
  // The window.
  uint64_t window;
} PhxWindow;

// A Vulkan device of the game's. It has Vulkan 1.3, with `multiDrawIndirect`,
// `drawIndirectFirstInstance`, `dynamicRendering` and `synchronization2`, and outlasts the renderer.
typedef struct {
  // The loader's `vkGetInstanceProcAddr`.
  void (*get_instance_proc_addr)(void);
  // Its `VkInstance`.
  void *instance;
  // Its `VkPhysicalDevice`.
  void *physical_device;
  // The `VkDevice`.
  void *device;
} PhxDevice;

// Where a renderer draws. With neither a window nor a device, it only draws into pixels.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // A window to present to, or null.
  const PhxWindow *window;
  // The game's device to record commands for, or null.
  const PhxDevice *device;
  // Without the game's device: some of the name of the one to use, or null for the best.
  PhxText device_name;
  // `low`, `medium` or `high`, or null for one that suits the device.
  PhxText quality;
} PhxRendererSettings;

// Draws snapshots with the models, animations and effects that content gives them.
typedef struct {
  uint64_t id;
} PhxRenderer;

// The objects of one tick, as columns. It needs no simulation, so another thread can draw from it.
// Pointers into it last until it is captured into again, or destroyed.
typedef struct {
  uint64_t id;
} PhxSnapshot;

// One picture to draw. Its place is the first that is given: `pixels`, `image`, or else the window.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // Its width and height in pixels.
  uint32_t extent[2];
  // Where the camera is. z is up.
  float eye[3];
  // The point that it looks at.
  float target[3];
  // The vertical angle of view in radians, or 0 for the default.
  float field_of_view;
  // How far the picture is on the way from the last snapshot but one to the last, from 0 to 1.
  float share;
  // Room for four bytes of sRGB and alpha for each pixel, from the top row down. The call waits for
  // the picture.
  uint8_t *pixels;
  // With the game's device: the `VkCommandBuffer` to record into, outside any render pass. The frame
  // that was recorded two calls ago must have finished.
  void *commands;
  // A `VkImage` that can be a colour attachment. All of it is overwritten.
  uint64_t image;
  // A `VkImageView` of it.
  uint64_t image_view;
  // Its `VkFormat`.
  int32_t format;
  // The `VkImageLayout` to leave it in.
  int32_t layout;
} PhxFrame;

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

// The game's profiler. It gets nested zones of work, on the thread that does each.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // Passed to the callbacks. It must outlast the simulation.
  void *user;
  // A zone begins. Its name has `length` bytes and no zero after them, and lasts for this call.
  void (*begin)(void *user, const uint8_t *name, size_t length);
  // This thread's innermost zone ends.
  void (*end)(void *user);
} PhxTracer;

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
  // The text of a scenario to start from, in place of a file. Its `content` is not read.
  PhxText scenario_text;
  // The game's profiler, or null. Without one, the simulation reports to Tracy if that is started.
  const PhxTracer *tracer;
  // Takes each warning, on the thread that steps. The text lasts for the call. By default the
  // first 50 are written to standard error.
  void (*on_warning)(void *user, PhxText message);
  // Passed to `on_warning`. It must outlast the simulation.
  void *user;
  // The number of computer players of a match on a generated map, in place of a scenario.
  uint32_t bots;
  // Whether to time steps and modules, for the question `Profile`.
  bool profile;
  // Whether recordings and lockstep hash every tick, even of a large world.
  bool hash_every_tick;
} PhxSettings;

// How far a simulation has come.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // The tick that comes next.
  uint32_t tick;
  // The tick that its scenario or its replay stops before. It is 0 without either, and in a callback.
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
  // Zeros. It is padding in programs whose struct ends here.
  uint8_t reserved[6];
  // The side of a map cell.
  float cell_size;
} PhxProgress;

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

// A flat deck that carries objects above the land.
typedef struct {
  // The x, y and z of the middle of one end, then of the other.
  float ends[6];
  // How wide it is.
  float width;
} PhxBridge;

// A structure in the fog, as it was last seen.
typedef struct {
  // The object, which may be gone.
  PhxId object;
  // Its template.
  PhxName template_index;
  // Its owner.
  PhxTeam team;
  // Where it was.
  float position[3];
  // The unit vector that it faced along.
  float heading[2];
  // The share of its health that was left.
  float health;
} PhxMemory;

// What a `PhxCue` leaves out.
typedef struct {
  // The subject's template.
  PhxName template_index;
  // The weapon slot that it belongs to, from 1, or 0 if it is no part of a shot.
  uint32_t slot;
} PhxCueSource;

// All of a snapshot but its objects. Grids are in rows of equal y, from the least corner.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // How many ticks had been run.
  uint32_t tick;
  // How many ticks make a second.
  float ticks_per_second;
  // The velocity of the air, in distance a second.
  float wind[3];
  // It is the same for as long as the land is, in all snapshots of one simulation.
  uint64_t land_revision;
  // It is the same for as long as the fog is, and 0 without fog or without a viewpoint.
  uint64_t fog_revision;
  // How many batches there are.
  size_t batch_count;
  // The least x and y of the land, then the greatest.
  float land_bounds[4];
  // How many samples it has along x and along y. The outer ones lie on the bounds.
  uint32_t land_counts[2];
  // The height of each sample.
  const float *heights;
  // The `PHX_COVER_` number of each sample.
  const uint8_t *covers;
  // The bridges.
  const PhxBridge *bridges;
  // How many there are.
  size_t bridge_count;
  // How many squares the fog has along x and along y. They start at the origin.
  uint32_t fog_counts[2];
  // The side of a square.
  float fog_side;
  // The `PHX_SIGHT_` number of each square.
  const uint8_t *sights;
  // What to draw in place of the structures that the fog hides.
  const PhxMemory *memories;
  // How many there are.
  size_t memory_count;
  // One for each of `phx_snapshot_cues`, in the same order.
  const PhxCueSource *cue_sources;
} PhxScene;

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

// A function of a world module, which runs once in every tick.
typedef struct {
  // Its name in profiles. It is unique, and functions of one phase run in the order of their names.
  PhxText name;
  // One of the `PHX_PHASE_` numbers.
  uint32_t phase;
  // What it does.
  PhxAction run;
  // The name of a function that must run first, or null.
  PhxText after;
  // The name of one that must run later, or null.
  PhxText before;
} PhxFunction;

// A system that belongs to the whole world. Its providers may be null. They run on any thread, and
// must answer by their arguments alone.
typedef struct {
  // Its sizeof.
  uint32_t size;
  // The struct of its state, after which it is named. Ids start as `PHX_NO_OBJECT`, and the rest
  // as zero.
  PhxType state_type;
  // Passed to the callbacks. It must outlast all simulations, and never change.
  void *user;
  // Its functions.
  const PhxFunction *functions;
  // How many there are.
  size_t function_count;
  // Provides the terrain: the height of a place.
  float (*height)(void *user, const void *state, float x, float y);
  // Provides the terrain: the `PHX_GROUND_` number of a place.
  uint32_t (*ground)(void *user, const void *state, float x, float y);
  // Provides the fog: the `PHX_SIGHT_` number of a place, for a team.
  uint8_t (*sight)(void *user, const void *state, PhxTeam team, float x, float y);
  // Provides the wind: it writes three floats for the three at `point`.
  void (*wind)(void *user, const void *state, const float *point, float *velocity);
  // A number that changes whenever the terrain or the fog does, so that snapshots look again.
  uint32_t (*revision)(void *user, const void *state);
} PhxWorldModule;

// A use of a special power that has passed the checks of timer, target and range.
typedef struct {
  // The `SpecialPower`.
  PhxName power;
  // The point that it is aimed at.
  float at[3];
  // The object that it is aimed at, or `PHX_NO_OBJECT`.
  PhxId target;
  // Which of the power's variants it is, or 0.
  uint8_t option;
} PhxCasting;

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

// The library was built without the feature.
#define PHX_ERROR_UNSUPPORTED 12

// A match between machines cannot start, or has ended for this one.
#define PHX_ERROR_NETWORK 13

// There is no device that can draw, or it has failed.
#define PHX_ERROR_RENDER 14

// No name has this number.
#define PHX_NO_NAME 4294967295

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

// A `PhxText`, as a parameter or a `PhxArgument`. Anywhere else, text is from `phx_type_chars`.
#define PHX_TYPE_TEXT 9

// An `int8_t`.
#define PHX_TYPE_I8 10

// A `uint8_t` or a `PhxTeam`.
#define PHX_TYPE_U8 11

// An `int16_t`.
#define PHX_TYPE_I16 12

// A `uint16_t`.
#define PHX_TYPE_U16 13

// An `int64_t`.
#define PHX_TYPE_I64 14

// A `uint64_t`.
#define PHX_TYPE_U64 15

// A `double`.
#define PHX_TYPE_F64 16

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

// Sends a message to each of some objects. Those that are gone or do not hear it are left out.
//
// # Safety
// `objects` has `count` items, and `message` is valid.
PhxStatus phx_sim_send(PhxSim sim, const PhxId *objects, size_t count, const PhxValue *message);

// Has an effect applied after a delay, or with 0 at once.
//
// # Safety
// `effect` is valid.
PhxStatus phx_sim_defer(PhxSim sim, uint32_t delay, const PhxValue *effect);

// Reports an event about an object.
//
// # Safety
// `event` is valid.
PhxStatus phx_sim_report(PhxSim sim, PhxId subject, const PhxValue *event);

// Sends a broadcast to its subscribers, as if an object had announced it.
//
// # Safety
// `event` is valid.
PhxStatus phx_sim_announce(PhxSim sim, PhxId sender, const PhxValue *event);

// Asks a question, such as `Offers`. It writes at most `capacity` answers, each as a value of
// `answer_type`, and sets `count` to how many there are. Asking never changes a result.
//
// # Safety
// `answers` has room for `capacity` values, and `question` and `count` are valid.
PhxStatus phx_sim_ask(PhxSim sim,
                      const PhxValue *question,
                      PhxType answer_type,
                      void *answers,
                      size_t capacity,
                      size_t *count);

// Like `phx_sim_ask`, with the answers as a JSON array.
//
// # Safety
// `question` and `answers` are valid.
PhxStatus phx_sim_ask_json(PhxSim sim, const PhxValue *question, PhxBuffer *answers);

// Fills a struct from an object's part of the same name. Unless `tag` is null, it is filled from the
// state of the module with that tag instead. The struct may have any of the members.
//
// # Safety
// `tag` is valid, and `value` has room for the type.
PhxStatus phx_sim_get(PhxSim sim,
                      PhxId object,
                      PhxText tag,
                      PhxType value_type,
                      void *value);

// All the parts and module states of an object, as a JSON object.
//
// # Safety
// `state` is valid.
PhxStatus phx_sim_get_json(PhxSim sim, PhxId object, PhxBuffer *state);

// Fills a struct from the world module of the same name, if that exists.
//
// # Safety
// `state` has room for the type.
PhxStatus phx_sim_module(PhxSim sim, PhxType state_type, void *state);

// Replaces the state of one of the game's own world modules, which is created if need be.
//
// # Safety
// `state` is valid.
PhxStatus phx_sim_set_module(PhxSim sim, const PhxValue *state);

// Like `phx_content_find`, for the simulation's content.
//
// # Safety
// `domain`, `name` and `found` are valid.
PhxStatus phx_sim_find_name(PhxSim sim, PhxText domain, PhxText name, PhxName *found);

// Like `phx_content_name`, for the simulation's content.
//
// # Safety
// `domain` and `found` are valid.
PhxStatus phx_sim_name(PhxSim sim, PhxText domain, PhxName name, PhxText *found);

// All that can be reached by name, as a JSON array. Each item has a `role`, a `name` and `fields`,
// and a question also has its `answer` and a `doc`.
//
// # Safety
// `types` is valid.
PhxStatus phx_content_types(PhxContent content, PhxBuffer *types);

// Makes a message this thread's latest error, and gives `PHX_ERROR_SIMULATION`. A callback that
// returns that has the message in the error that stops the simulation.
//
// # Safety
// `message` is valid.
PhxStatus phx_fail(PhxText message);

// Adds a module class, for content that is loaded from now on. The types that it names need only be
// registered by then.
//
// # Safety
// `module_class` is valid, and its hooks can be called for as long as the class is in use.
PhxStatus phx_registry_add_class(PhxRegistry registry, const PhxClass *module_class);

// Like `phx_content_find`.
//
// # Safety
// `domain`, `name` and `found` are valid.
PhxStatus phx_setup_find(PhxSetup setup, PhxText domain, PhxText name, PhxName *found);

// Gives the template's objects a part, starting with this value.
//
// # Safety
// `part` is valid.
PhxStatus phx_setup_set_part(PhxSetup setup, const PhxValue *part);

// Has one of the game's world modules created along with the template's first object.
//
// # Safety
// `world_module` is valid.
PhxStatus phx_setup_request(PhxSetup setup, PhxText world_module);

// Has the module woken when another of its object's signals a part. The standard classes signal
// `Errand` when a mission ends, and `Motion` when the object arrives.
//
// # Safety
// `part` is valid.
PhxStatus phx_setup_wake_on_part(PhxSetup setup, PhxText part);

// Has the module woken when its object gains or loses a stack that changes a `Stat`.
PhxStatus phx_setup_wake_on_stat(PhxSetup setup, PhxName stat);

// Has the module woken when its object gains or loses a stack of a `Modifier`.
PhxStatus phx_setup_wake_on_modifier(PhxSetup setup, PhxName modifier);

// Reports a mistake in the content, at the head of the template.
//
// # Safety
// `message` is valid.
PhxStatus phx_setup_diagnose(PhxSetup setup, bool is_error, PhxText message);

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

// 64 random bits, keyed by the seed, the tick, the object, the module and the call.
//
// # Safety
// `bits` is valid.
PhxStatus phx_context_random(PhxContext context, size_t row, uint64_t *bits);

// A stream of random numbers, keyed in the same way.
//
// # Safety
// `stream` is valid.
PhxStatus phx_context_random_stream(PhxContext context, size_t row, PhxRandom *stream);

// Sets in how many ticks this module of the row next updates. 0 wakes it, and it may be
// `PHX_FOREVER`. Within `update`, the chunk's `sleeps` count instead.
PhxStatus phx_context_sleep(PhxContext context, size_t row, uint32_t ticks);

// How long to put off the first turn of work that recurs with a period, so that a crowd shares the
// ticks out.
//
// # Safety
// `ticks` is valid.
PhxStatus phx_context_stagger(PhxContext context, size_t row, uint32_t period, uint32_t *ticks);

// Wakes the row's modules that watch a part.
//
// # Safety
// `part` is valid.
PhxStatus phx_context_signal(PhxContext context, size_t row, PhxText part);

// Removes the row's object at the end of the tick, without a death.
PhxStatus phx_context_remove(PhxContext context, size_t row);

// Kills the row's object, later in the tick.
PhxStatus phx_context_kill(PhxContext context, size_t row);

// Ends the order that the row's object has begun, so that a queued one can start. Unless `failure`
// is null, the order fails for that reason.
//
// # Safety
// `failure` is valid.
PhxStatus phx_context_finish_order(PhxContext context, size_t row, PhxText failure);

// Sets or clears one of the row's flags, whose domain is `Status`, `KindOf` or `Condition`. For a
// condition, the template needs the part of that name.
//
// # Safety
// `domain` is valid.
PhxStatus phx_context_set_flag(PhxContext context,
                               size_t row,
                               PhxText domain,
                               PhxName flag,
                               bool is_on);

// Has the row's locomotor find its way to the x and y at `to`, or with null stop. It is for a
// template that has no AI. One with an AI takes a mission or an order instead.
//
// # Safety
// `to` is null or has two floats.
PhxStatus phx_context_steer(PhxContext context, size_t row, const float *to);

// Has the row's weapons fire at a victim while it is in range, or with `PHX_NO_OBJECT` hold fire. It
// too is for a template that has no AI.
PhxStatus phx_context_engage(PhxContext context,
                             size_t row,
                             PhxId victim);

// Gives the row's AI a `Mission`, in place of whatever it is doing. `number` tells it from the
// missions of other modules, and is never 0.
//
// # Safety
// `mission` and `number` are valid.
PhxStatus phx_context_begin_mission(PhxContext context,
                                    size_t row,
                                    const PhxValue *mission,
                                    uint32_t *number);

// Gives the AI back and finishes the current order, unless the mission is over already.
PhxStatus phx_context_end_mission(PhxContext context, size_t row, uint32_t number);

// The `PHX_MISSION_` number of a mission, and whether the AI has no mission, no order and no fight.
// Either place may be null.
//
// # Safety
// `progress` and `is_idle` are valid.
PhxStatus phx_context_mission(PhxContext context,
                              size_t row,
                              uint32_t number,
                              uint32_t *progress,
                              bool *is_idle);

// Begins a span of the hook that profiles and Tracy show under a name. With a null name it ends the
// latest. Any that are left end with the hook.
//
// # Safety
// `name` is valid.
PhxStatus phx_context_zone(PhxContext context, PhxText name);

// Adds to a counter, which profiles show under this name.
//
// # Safety
// `name` is valid.
PhxStatus phx_context_count(PhxContext context, PhxText name, uint64_t amount);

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

// For each row that is due, writes the nearest living enemy that its team sees within a range of its
// position, or `PHX_NO_OBJECT`. One call for a chunk is quicker than a search for each row.
//
// # Safety
// `positions` has three floats for each row of the chunk, and `enemies` has room for an id for each.
PhxStatus phx_context_nearest_enemies(PhxContext context,
                                      const float *positions,
                                      float range,
                                      PhxId *enemies);

// Fills in another object. One that is gone is `PHX_ERROR_NOT_FOUND`.
//
// # Safety
// `seen` is valid.
PhxStatus phx_context_look(PhxContext context, size_t row, PhxId object, PhxSeen *seen);

// Writes the x, y and z of each of some objects, and whether it is there. One that is not gets zeros.
//
// # Safety
// `objects` has `count` items, `positions` room for three floats for each, and `are_there` for one
// `bool`. The three do not overlap.
PhxStatus phx_context_positions(PhxContext context,
                                const PhxId *objects,
                                size_t count,
                                float *positions,
                                bool *are_there);

// For each of some points, writes the x and y of a push away from the objects within `radius`: the
// sum of `(point - position) * ((radius * radius - distance * distance) * strength)`, each term
// truncated. It is vector code, for the positions of a chunk.
//
// # Safety
// `points` has three floats for each of `count`, and `pushes` has room for two integers for each.
PhxStatus phx_context_repulsions(PhxContext context,
                                 const float *points,
                                 size_t count,
                                 float radius,
                                 float strength,
                                 int32_t *pushes);

// Fills a struct from another object's published part of the same name. An object that is gone or
// lacks the part is `PHX_ERROR_NOT_FOUND`.
//
// # Safety
// `value` has room for the type.
PhxStatus phx_context_get(PhxContext context, PhxId object, PhxType value_type, void *value);

// Points to the state of one of the game's world modules, or to null if that does not exist yet. It
// can be read until the hook returns.
//
// # Safety
// `state` is valid.
PhxStatus phx_context_module(PhxContext context, PhxType state_type, const void **state);

// Like `phx_sim_ask`, for a question that hooks can ask.
//
// # Safety
// `answers` has room for `capacity` values, and `question` and `count` are valid.
PhxStatus phx_context_ask(PhxContext context,
                          const PhxValue *question,
                          PhxType answer_type,
                          void *answers,
                          size_t capacity,
                          size_t *count);

// Like `phx_content_name`.
//
// # Safety
// `domain` and `found` are valid.
PhxStatus phx_context_name(PhxContext context, PhxText domain, PhxName name, PhxText *found);

// Sends a message to an object, later in this tick or after a delay. It is dropped if the object is
// gone or does not hear it.
//
// # Safety
// `message` is valid.
PhxStatus phx_context_send(PhxContext context,
                           size_t row,
                           PhxId target,
                           uint32_t delay,
                           const PhxValue *message);

// Gives an order to any object, as a script would. With `is_queued` it waits for those that the
// object has. Unless it is null, `number` gets what the `order_ended` event will carry.
//
// # Safety
// `order` and `number` are valid.
PhxStatus phx_context_order(PhxContext context,
                            size_t row,
                            PhxId target,
                            bool is_queued,
                            const PhxValue *order,
                            uint32_t *number);

// Has an effect applied to the whole world, after this tick's messages or after a delay.
//
// # Safety
// `effect` is valid.
PhxStatus phx_context_defer(PhxContext context, size_t row, uint32_t delay, const PhxValue *effect);

// Reports an event whose subject is the row's object.
//
// # Safety
// `event` is valid.
PhxStatus phx_context_report(PhxContext context, size_t row, const PhxValue *event);

// Sends a broadcast to the modules that have subscribed to it.
//
// # Safety
// `event` is valid.
PhxStatus phx_context_announce(PhxContext context, size_t row, const PhxValue *event);

// Has this module of the row hear a broadcast, or no longer, from the end of this tick on. `sender`
// is one object, or `PHX_NO_OBJECT` for all.
//
// # Safety
// `broadcast` is valid.
PhxStatus phx_context_subscribe(PhxContext context,
                                size_t row,
                                PhxText broadcast,
                                PhxId sender,
                                bool is_wanted);

// Hits an object later in the tick, for which the row gets the credit. A null type is `UNRESISTABLE`.
// For any other hit, send the message `Hit`.
//
// # Safety
// `damage_type` is valid.
PhxStatus phx_context_hit(PhxContext context,
                          size_t row,
                          PhxId target,
                          float amount,
                          PhxText damage_type);

// Gives a living object a stack of a `Modifier`, after this tick's messages. It lasts so many ticks,
// or `PHX_FOREVER`, or with 0 as long as the modifier says. The usual strength is 1.
PhxStatus phx_context_modify(PhxContext context,
                             size_t row,
                             PhxId target,
                             PhxName modifier,
                             uint32_t lasts,
                             float strength);

// Takes all stacks of a `Modifier` from an object, after this tick's messages.
PhxStatus phx_context_unmodify(PhxContext context, size_t row, PhxId target, PhxName modifier);

// Has the view play a `Cue` at the row's object. `PHX_NO_NAME` plays nothing.
PhxStatus phx_context_play(PhxContext context, size_t row, PhxName cue);

// Asks for a new object, which exists by the end of the tick. A module that hears `Spawned` learns
// its id.
//
// # Safety
// `spawn` is valid.
PhxStatus phx_context_spawn(PhxContext context, size_t row, const PhxSpawn *spawn);

// Draws a shape for a row's object.
//
// # Safety
// `shape` is valid.
PhxStatus phx_context_draw(PhxContext context, size_t row, const PhxShape *shape);

// Draws a shape from an effect or a world module.
//
// # Safety
// `shape` is valid.
PhxStatus phx_sim_draw(PhxSim sim, const PhxShape *shape);

// The shapes that were drawn since the last call, as a JSON array. Each has the members of its
// `PhxShape`, its `object`, and the tick that it lasts `until`. Drawing goes on if `wants_more`.
//
// # Safety
// `shapes` is valid.
PhxStatus phx_sim_take_shapes(PhxSim sim, bool wants_more, PhxBuffer *shapes);

// Adds a type, for content that is loaded from now on. One struct may have several roles.
//
// # Safety
// `declaration` is valid, and `apply` can be called for as long as the type is in use.
PhxStatus phx_registry_add_type(PhxRegistry registry, const PhxDeclaration *declaration);

// The events of the latest tick in a fixed order, if the settings ask for events. It writes at most
// `capacity`, and sets `count` to how many there are. The next change or tick discards them.
//
// # Safety
// `events` has room for `capacity` items, and `count` is valid.
PhxStatus phx_sim_events(PhxSim sim, PhxEvent *events, size_t capacity, size_t *count);

// Starts or stops keeping the events of one name, whatever the settings said.
//
// # Safety
// `name` is valid.
PhxStatus phx_sim_keep_events(PhxSim sim, PhxText name, bool is_kept);

// How many events of a name there have ever been, kept or not.
//
// # Safety
// `name` and `count` are valid.
PhxStatus phx_sim_count_events(PhxSim sim, PhxText name, uint64_t *count);

// Like `phx_sim_events`, for those with the name of a struct, and with all of their fields that the
// struct has. `subjects` may be null.
//
// # Safety
// `values` and `subjects` have room for `capacity` items, and `count` is valid.
PhxStatus phx_sim_read_events(PhxSim sim,
                              PhxType value_type,
                              void *values,
                              PhxSubject *subjects,
                              size_t capacity,
                              size_t *count);

// Like `phx_sim_events`, as a JSON array. Each item has the `event`'s name, its `object`, `template`,
// `team`, `position` and `tick`, and all of its `fields`.
//
// # Safety
// `events` is valid.
PhxStatus phx_sim_events_json(PhxSim sim,
                              PhxBuffer *events);

// Joins a match. Every peer must have set up the same simulation. One that comes late blocks until
// a peer has sent its state, which replaces that of `sim`.
//
// # Safety
// `seating` and `session` are valid.
PhxStatus phx_session_create(PhxSim sim, const PhxSeating *seating, PhxSession *session);

// Sends an order of the local player to every peer, this one included.
//
// # Safety
// `command` is valid.
PhxStatus phx_session_send(PhxSession session, const PhxCommand *command);

// Tends the network, and never blocks. If it sets `must_step`, the next tick's orders have been
// given, and the simulation must step once. Call it often, since peers go by it that we are alive.
//
// # Safety
// `must_step` is valid.
PhxStatus phx_session_poll(PhxSession session, PhxSim sim, bool *must_step);

// Polls until the simulation must step.
PhxStatus phx_session_wait(PhxSession session, PhxSim sim);

// Fills in how it stands, with one notice. Call it until `notice` is 0.
//
// # Safety
// `state` is valid.
PhxStatus phx_session_state(PhxSession session, PhxSessionState *state);

// The players that the next tick waits for. It writes at most `capacity`, and sets `count` to how
// many they are.
//
// # Safety
// `teams` has room for `capacity` items, and `count` is valid.
PhxStatus phx_session_awaited(PhxSession session, PhxTeam *teams, size_t capacity, size_t *count);

// Waits until the last ticks' hashes are compared too, and leaves. The others may play on. The
// session can then only be destroyed.
PhxStatus phx_session_finish(PhxSession session, PhxSim sim);

// Frees a session, which leaves the match if it has not finished.
PhxStatus phx_session_destroy(PhxSession session);

// Sets the heights and the ground of a part of the map. Paths go by them from then on. With neither,
// it copies the ground there from the world module that provides the terrain.
//
// # Safety
// `land` is valid, and each of its arrays is null or has a value for every sample.
PhxStatus phx_sim_shape_map(PhxSim sim,
                            const PhxLand *land);

// Adds the fog of war, unless the simulation has it.
PhxStatus phx_sim_switch_on_fog(PhxSim sim);

// Adds keywords, separated by spaces, to a domain such as `KindOf`, `Stat` or `Resource`.
//
// # Safety
// `domain` and `names` are valid.
PhxStatus phx_registry_declare(PhxRegistry registry, PhxText domain, PhxText names);

// The number of a name in a domain such as `template`, `Modifier` or `DamageType`.
//
// # Safety
// `domain`, `name` and `found` are valid.
PhxStatus phx_content_find(PhxContent content, PhxText domain, PhxText name, PhxName *found);

// The name with a number, which lasts as long as the program. The names of a domain are numbered
// from 0, so `PHX_ERROR_NOT_FOUND` ends a listing.
//
// # Safety
// `domain` and `found` are valid.
PhxStatus phx_content_name(PhxContent content, PhxText domain, PhxName name, PhxText *found);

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

// Gives an object a stack of a `Modifier`, as the order `Modify` would, or takes all its stacks away.
PhxStatus phx_sim_modify(PhxSim sim,
                         PhxId object,
                         PhxName modifier,
                         bool is_given);

// Gives an order. An object that cannot carry it out says so in a `refused` event.
//
// # Safety
// `command` is valid.
PhxStatus phx_sim_order(PhxSim sim, const PhxCommand *command);

// In an effect: makes the order that an object left pending in this tick its current one.
// `is_accepted` is false if a later order has replaced it.
//
// # Safety
// `is_accepted` is valid.
PhxStatus phx_sim_accept_order(PhxSim sim, PhxId object, bool *is_accepted);

// Reports that an order which an object had taken cannot be carried out after all.
//
// # Safety
// `reason` is valid.
PhxStatus phx_sim_refuse(PhxSim sim, PhxId object, PhxText reason);

// An order as bytes for a network. They leave out its player and its tick. For one that is a
// struct, use `phx_content_pack`.
//
// # Safety
// `command` and `bytes` are valid.
PhxStatus phx_command_pack(const PhxCommand *command, PhxBuffer *bytes);

// Like `phx_command_pack`, for any order.
//
// # Safety
// `command` and `bytes` are valid.
PhxStatus phx_content_pack(PhxContent content, const PhxCommand *command, PhxBuffer *bytes);

// Gives a player's order from its bytes, which need not be trusted, for the next tick.
//
// # Safety
// `bytes` has `length` bytes.
PhxStatus phx_sim_order_from(PhxSim sim, PhxTeam player, const uint8_t *bytes, size_t length);

// Starts Tracy's client, which simulations that are made from now on report to. It listens on
// 127.0.0.1, or with `is_remote` on every interface and with no authentication. It sets an
// environment variable, so call it before the game starts any thread.
PhxStatus phx_tracy_start(bool is_remote);

// Waits for a profiler, so that it sees a short run from the start.
//
// # Safety
// `has_come` is valid.
PhxStatus phx_tracy_wait(uint32_t milliseconds, bool *has_come);

// Gives a connected profiler a second to fetch the last ticks. Call it before exiting.
PhxStatus phx_tracy_flush(void);

// A stream for serial code, keyed by the seed, the tick and `key`.
//
// # Safety
// `stream` is valid.
PhxStatus phx_sim_random(PhxSim sim, uint64_t key, PhxRandom *stream);

// 64 uniform bits.
//
// # Safety
// `stream` is valid.
uint64_t phx_random_bits(PhxRandom *stream);

// A whole number from `low` to `high` inclusive, or `low` if `high` is less.
//
// # Safety
// `stream` is valid.
uint32_t phx_random_whole(PhxRandom *stream, uint32_t low, uint32_t high);

// A number from `low` up to `high`.
//
// # Safety
// `stream` is valid.
float phx_random_between(PhxRandom *stream, float low, float high);

// Writes the x and the y of a unit vector.
//
// # Safety
// `stream` is valid, and `direction` has room for two floats.
void phx_random_direction(PhxRandom *stream, float *direction);

// The sine of an angle in radians. Unlike `sinf`, it is the same on every platform.
float phx_sin(float angle);

// Likewise the cosine.
float phx_cos(float angle);

// Likewise the angle of a vector, counter-clockwise from +x.
float phx_atan2(float y, float x);

// Makes a registry with all that the command has: the standard classes, the preset, and Lua if the
// library was built with it.
//
// # Safety
// `registry` is valid.
PhxStatus phx_registry_create(PhxRegistry *registry);

// Makes a registry with the `PHX_WITH_` bits that are given. With 0 it has no class at all.
//
// # Safety
// `registry` is valid.
PhxStatus phx_registry_create_with(uint32_t contents, PhxRegistry *registry);

// States the version of the game's rules, for recordings and peers to compare.
//
// # Safety
// `name` is valid.
PhxStatus phx_registry_set_rules(PhxRegistry registry, PhxText name, uint32_t version);

// Gives a reason for refusing an order its code, which `refused` events then carry.
//
// # Safety
// `code` and `reason` are valid.
PhxStatus phx_registry_add_refusal(PhxRegistry registry, PhxText code, PhxText reason);

// Frees a registry. Content that it has loaded stays.
PhxStatus phx_registry_destroy(PhxRegistry registry);

// Makes a renderer for some content. It reads the content's files again, for their art.
//
// # Safety
// `settings` and `renderer` are valid, and a window or a device is what its struct describes.
PhxStatus phx_renderer_create(PhxContent content,
                              const PhxRendererSettings *settings,
                              PhxRenderer *renderer);

// Gives it the next snapshot. Give it each tick's, so that it misses no cue.
PhxStatus phx_renderer_show(PhxRenderer renderer, PhxSnapshot snapshot);

// Draws a picture. After a lost device, make a new renderer.
//
// # Safety
// `frame` is valid, and its Vulkan objects are what it describes.
PhxStatus phx_renderer_draw(PhxRenderer renderer, const PhxFrame *frame);

// Frees a renderer. With the game's device, every frame that it has recorded must have finished.
PhxStatus phx_renderer_destroy(PhxRenderer renderer);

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

// Writes a matrix for each row of a batch, at a share of the way from an earlier snapshot, from
// 0 to 1. `earlier` may be zero. A matrix is three rows of four floats, whose last column is the position.
// That of a hidden object is all zeros, so it draws nothing.
//
// # Safety
// `matrices` has room for 12 floats for each row.
PhxStatus phx_snapshot_matrices(PhxSnapshot snapshot,
                                PhxSnapshot earlier,
                                size_t batch,
                                float share,
                                float *matrices);

// For each row of a batch, writes the same object's row in an earlier snapshot, or `PHX_NO_ROW` if it
// is new or was hidden. With that a game can blend any column, or carry its own state over. The earlier
// row is in the batch with the same template, whose number goes to `earlier_batch` if there is one.
//
// # Safety
// `rows` has room for an item for each row, and `earlier_batch` is valid.
PhxStatus phx_snapshot_pair(PhxSnapshot snapshot,
                            PhxSnapshot earlier,
                            size_t batch,
                            uint32_t *rows,
                            size_t *earlier_batch);

// Fills in the land, the fog, the wind and the tick. Its pointers last until this is called again.
//
// # Safety
// `scene` is valid.
PhxStatus phx_snapshot_scene(PhxSnapshot snapshot, PhxScene *scene);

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

// Has the computer play a team from now on, with a `PHX_COMPUTER_` number, or gives it back.
PhxStatus phx_sim_seat_computer(PhxSim sim, PhxTeam team, uint32_t strength);

// Makes a faction a player's, with its sciences. Unless `base` is null, its starting building and
// units are put at that x and y. Money is the game's to give.
//
// # Safety
// `faction` is valid, and `base` is null or has two floats.
PhxStatus phx_sim_join_faction(PhxSim sim, PhxTeam team, PhxText faction, const float *base);

// Describes a struct. Its name is what the library knows it by: one named `Move` can be given as
// that order. Bytes that no field covers are kept at zero.
//
// # Safety
// `fields` has `count` valid items, and `name` and `described` are valid.
PhxStatus phx_type_struct(PhxText name,
                          size_t size,
                          const PhxField *fields,
                          size_t count,
                          PhxType *described);

// Describes a `PhxName` of a domain such as `template` or `Modifier`.
//
// # Safety
// `domain` and `described` are valid.
PhxStatus phx_type_name(PhxText domain, PhxType *described);

// Describes a `char[size]` that holds UTF-8 text and a zero after it.
//
// # Safety
// `described` is valid.
PhxStatus phx_type_chars(uint32_t size, PhxType *described);

// Describes an `Item[count]`.
//
// # Safety
// `described` is valid.
PhxStatus phx_type_array(PhxType item, uint32_t count, PhxType *described);

// Describes a `struct { uint32_t count; Item items[room]; }`. Only `count` items are stored.
//
// # Safety
// `described` is valid.
PhxStatus phx_type_list(PhxType item, uint32_t room, PhxType *described);

// Describes a `struct { bool is_present; Value value; }`.
//
// # Safety
// `described` is valid.
PhxStatus phx_type_optional(PhxType value, PhxType *described);

// Adds a world module. A simulation creates it when something first asks for it: an effect, a
// class's `install`, or `phx_sim_set_module`.
//
// # Safety
// `module` is valid, and its callbacks can be called for as long as it is in use.
PhxStatus phx_registry_add_world_module(PhxRegistry registry, const PhxWorldModule *module);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* PHALANX_H */
