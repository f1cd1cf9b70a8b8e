// What a game in C asks and changes by name: menus, the map, the fog, computer players, events,
// Lua, the profile, and what a renderer needs.

#include "support.h"
#include <math.h>

static const char BASE[] =
    "(map: (size: (1000, 1000)), players: [(name: \"us\", money: 5000), (name: \"them\")],"
    " objects: [(label: \"tank\", template: \"MeridianTank\", player: \"us\", at: (100, 100)),"
    " (label: \"foe\", template: \"CinderTank\", player: \"them\", at: (900, 900))])";

static bool answers(PhxSim sim, const char *name, const char *json, const char *expected) {
    PhxBuffer text;
    OK(phx_sim_ask_json(sim, &(PhxValue){.name = name, .json = json}, &text));
    return says(text, expected);
}

static PhxType chars(uint32_t size) {
    PhxType type;
    OK(phx_type_chars(size, &type));
    return type;
}

static void a_build_menu_is_read_into_structs(PhxContent content) {
    typedef struct {
        char name[32];
        uint32_t slot;
    } Offer;
    typedef struct {
        char name[32];
    } Named;
    PhxType offers = DESCRIBE("Offers", PhxId, {"maker", PHX_TYPE_ID, 0});
    PhxType offer = DESCRIBE("Offer", Offer, {"name", chars(32), offsetof(Offer, name)},
                             {"slot", PHX_TYPE_U32, offsetof(Offer, slot)});
    PhxType queue = DESCRIBE("Queue", PhxId, {"factory", PHX_TYPE_ID, 0});
    PhxType job = DESCRIBE("Job", Named, {"name", chars(32), 0});
    PhxType produce = DESCRIBE("Produce", Named, {"template", chars(32), 0});

    PhxSim sim = create(content, (PhxSettings){.scenario_text = BASE});
    PhxId barracks = spawn(sim, "MeridianBarracks", 1, 400);
    Offer all[8];
    size_t count;
    OK(phx_sim_ask(sim, &(PhxValue){.value_type = offers, .data = &barracks}, offer, all,
                   COUNT(all), &count));
    EXPECT(count >= 2 && !strcmp(all[0].name, "MeridianRifleman") && all[0].slot < all[1].slot);
    OK(phx_sim_order(
        sim, &(PhxCommand){.size = sizeof(PhxCommand),
                           .objects = &barracks,
                           .object_count = 1,
                           .player = 1,
                           .value = &(PhxValue){.value_type = produce, .data = all[0].name}}));
    run(sim, 2);
    Named first;
    OK(phx_sim_ask(sim, &(PhxValue){.value_type = queue, .data = &barracks}, job, &first, 1,
                   &count));
    EXPECT(count == 1 && !strcmp(first.name, "MeridianRifleman"));
    EXPECT(answers(sim, "Resources", "{\"team\": 1}", "\"MONEY\",\"amount\":4"));
    EXPECT(answers(
        sim, "Site",
        "{\"team\": 1, \"template\": \"MeridianBarracks\", \"at\": [400, 99], \"heading\": [1, 0]}",
        "\"code\":"));

    PhxType typo = DESCRIBE("Offer", Offer, {"nmae", chars(32), 0},
                            {"slot", PHX_TYPE_U32, offsetof(Offer, slot)});
    PhxType cramped = DESCRIBE("Offer", Offer, {"name", chars(4), 0});
    PhxValue question = {.value_type = offers, .data = &barracks};
    FAILS(PHX_ERROR_ARGUMENT, "has no member `nmae`",
          phx_sim_ask(sim, &question, typo, all, 1, &count));
    FAILS(PHX_ERROR_ARGUMENT, "no room for", phx_sim_ask(sim, &question, cramped, all, 1, &count));
    FAILS(PHX_ERROR_NOT_FOUND, "question `Ofers`",
          phx_sim_ask(sim, &(PhxValue){.name = "Ofers"}, offer, all, 1, &count));
    FAILS(PHX_ERROR_ARGUMENT, "lacks `maker`",
          phx_sim_ask(sim, &(PhxValue){.name = "Offers"}, offer, all, 1, &count));
    const char *mistakes[][2] = {
        {"{\"template\": \"Tnak\", \"at\": [1, 2]}", "`template` is the unknown template `Tnak`"},
        {"{\"template\": \"CinderTank\", \"at\": [1]}", "`at` is [1], and should be [f32; 2]"},
        {"{\"template\": \"CinderTank\", \"at\": 7}", "`at` is 7, and should be [f32; 2]"},
    };
    for (size_t index = 0; index < COUNT(mistakes); index++) {
        PhxValue asked = {.name = "NearestOpen", .json = mistakes[index][0]};
        FAILS(PHX_ERROR_ARGUMENT, mistakes[index][1],
              phx_sim_ask_json(sim, &asked, &(PhxBuffer){0}));
    }
    OK(phx_sim_destroy(sim));
}

static void the_map_is_shaped_and_paths_go_by_it(PhxContent content) {
    const char *trip =
        "{\"team\": 1, \"template\": \"MeridianTank\", \"from\": [100, 100], \"to\": [900, 100]}";
    PhxSim sim = create(content, (PhxSettings){.scenario_text = BASE});
    EXPECT(answers(sim, "CanReach", trip, "[true]"));
    float heights[] = {0, 40, 0, 40};
    uint32_t grounds[] = {PHX_GROUND_CLEAR, PHX_GROUND_WATER, PHX_GROUND_CLEAR};
    PhxLand slope = {
        .size = sizeof slope, .to = {1000, 1000}, .counts = {2, 2}, .heights = heights};
    PhxLand river = {
        .size = sizeof river, .to = {1000, 1000}, .counts = {3, 1}, .grounds = grounds};
    OK(phx_sim_shape_map(sim, &slope));
    OK(phx_sim_shape_map(sim, &river));
    run(sim, 1);
    EXPECT(answers(sim, "Land", "{\"at\": [500, 500]}", "\"height\":20.0,\"ground\":\"Water\""));
    EXPECT(answers(sim, "CanReach", trip, "[false]"));
    heights[0] = NAN;
    FAILS(PHX_ERROR_ARGUMENT, "not finite", phx_sim_shape_map(sim, &slope));

    OK(phx_sim_switch_on_fog(sim));
    EXPECT(answers(sim, "Sight", "{\"team\": 1, \"at\": [100, 100]}", "[\"Visible\"]"));
    EXPECT(answers(sim, "Sees", "{\"team\": 1, \"object\": 1}", "[false]"));
    PhxSnapshot snapshot;
    PhxScene scene = {.size = sizeof scene};
    size_t batches;
    OK(phx_snapshot_create(&snapshot));
    OK(phx_sim_capture(sim, 1, snapshot, &batches));
    OK(phx_snapshot_scene(snapshot, &scene));
    EXPECT(scene.tick == 1 && scene.batch_count == batches && scene.fog_revision != 0);
    EXPECT(scene.covers[0] == PHX_COVER_OPEN &&
           scene.covers[scene.land_counts[0] / 2] == PHX_COVER_WATER);
    EXPECT(scene.heights[scene.land_counts[0] - 1] > 39);
    uint32_t near = (uint32_t)(100 / scene.fog_side);
    EXPECT(scene.sights[near * scene.fog_counts[0] + near] == PHX_SIGHT_VISIBLE);
    EXPECT(scene.sights[scene.fog_counts[0] * scene.fog_counts[1] - 1] == PHX_SIGHT_UNEXPLORED);
    uint64_t revision = scene.land_revision;
    OK(phx_sim_capture(sim, 1, snapshot, &batches));
    OK(phx_snapshot_scene(snapshot, &scene));
    EXPECT(scene.land_revision == revision);
    OK(phx_snapshot_destroy(snapshot));
    OK(phx_sim_destroy(sim));
}

static void snapshots_interpolate(PhxContent content) {
    PhxSim sim = create(content, (PhxSettings){.scenario_text = BASE});
    PhxId tank = 0, second = spawn(sim, "MeridianTank", 1, 300);
    PhxValue move = {.name = "Move", .json = "{\"to\": [800, 99]}"};
    OK(phx_sim_order(sim, &(PhxCommand){.size = sizeof(PhxCommand),
                                        .objects = &second,
                                        .object_count = 1,
                                        .value = &move}));
    run(sim, 30);
    PhxSnapshot earlier, now;
    size_t batches, batch = 0, earlier_batch;
    OK(phx_snapshot_create(&earlier));
    OK(phx_snapshot_create(&now));
    OK(phx_sim_capture(sim, 0, earlier, &batches));
    float from = object(sim, second).position[0], matrix[12];
    // Its row moves.
    OK(phx_sim_remove(sim, tank));
    run(sim, 1);
    OK(phx_sim_capture(sim, 0, now, &batches));
    PhxBatch tanks = {.size = sizeof tanks};
    while (phx_snapshot_batch(now, batch, &tanks) == PHX_OK &&
           strcmp(tanks.template_name, "MeridianTank")) {
        batch++;
    }
    uint32_t row;
    EXPECT(tanks.count == 1 && tanks.positions[0] > from);
    OK(phx_snapshot_matrices(now, earlier, batch, 0.5f, matrix));
    EXPECT(fabsf(matrix[3] - (from + tanks.positions[0]) / 2) < 0.001f && matrix[0] > 0.99f);
    OK(phx_snapshot_pair(now, earlier, batch, &row, &earlier_batch));
    OK(phx_snapshot_batch(earlier, earlier_batch, &tanks));
    EXPECT(tanks.count == 2 && tanks.ids[row] == second);
    OK(phx_snapshot_destroy(earlier));
    OK(phx_snapshot_destroy(now));
    OK(phx_sim_destroy(sim));
}

static void events_have_all_their_fields(PhxContent content) {
    typedef struct {
        float amount;
        char damage_type[16];
        PhxId source;
    } Damaged;
    PhxType damaged =
        DESCRIBE("damaged", Damaged, {"amount", PHX_TYPE_F32, offsetof(Damaged, amount)},
                 {"damage_type", chars(16), offsetof(Damaged, damage_type)},
                 {"source", PHX_TYPE_ID, offsetof(Damaged, source)});
    PhxSim sim = create(content, (PhxSettings){.scenario_text = BASE});
    OK(phx_sim_keep_events(sim, "damaged", true));
    OK(phx_sim_hit(sim, 1, 7, NULL));
    Damaged event;
    PhxSubject subject;
    PhxBuffer text;
    size_t count;
    OK(phx_sim_read_events(sim, damaged, &event, &subject, 1, &count));
    EXPECT(count == 1 && event.amount == 7 && event.source == PHX_NO_OBJECT && subject.team == 2);
    EXPECT(!strcmp(event.damage_type, "UNRESISTABLE"));
    OK(phx_sim_events_json(sim, &text));
    EXPECT(says(text, "{\"event\":\"damaged\",\"object\":1,\"template\":\"CinderTank\""));
    FAILS(PHX_ERROR_NOT_FOUND, "event `hurt`", phx_sim_keep_events(sim, "hurt", true));
    OK(phx_sim_destroy(sim));
}

static int open_zones, zones;

static void begin_zone(void *user, const uint8_t *name, size_t length) {
    EXPECT(user == &zones && name && length > 0);
    open_zones++, zones++;
}

static void end_zone(void *user) { open_zones -= user == &zones; }

static void computers_play_and_the_profile_shows_it(PhxContent content) {
    PhxTracer tracer = {
        .size = sizeof tracer, .user = &zones, .begin = begin_zone, .end = end_zone};
    PhxSim sim = create(content, (PhxSettings){.profile = true, .tracer = &tracer});
    PhxTeam team;
    OK(phx_sim_add_player(sim, "bot", 1, &team));
    OK(phx_sim_deposit(sim, team, "MONEY", 10000));
    PhxText faction;
    OK(phx_content_name(content, "Faction", 0, &faction));
    OK(phx_sim_join_faction(sim, team, faction, (float[]){500, 500}));
    OK(phx_sim_seat_computer(sim, team, PHX_COMPUTER_HARD));
    run(sim, 200);
    PhxPlayer player = {.size = sizeof player};
    OK(phx_sim_player(sim, team, &player));
    EXPECT(player.money < 10000 &&
           answers(sim, "Standing", "{\"team\": 1}", "\"is_computer\":true"));
    EXPECT(answers(sim, "Profile", NULL, "\"kind\":\"module\"") && zones > 200 && open_zones == 0);
    OK(phx_sim_destroy(sim));

    sim = create(content, (PhxSettings){.bots = 2});
    EXPECT(answers(sim, "Starts", NULL, "\"number\":2"));
    OK(phx_sim_destroy(sim));
}

static void take_warning(void *user, PhxText message) {
    *(bool *)user = strstr(message, "oops.lua:1");
}

static void lua_runs_and_its_errors_reach_the_game(void) {
    const char *ini = "Object Imp\n Behavior = ScriptObject Mind\n Script = oops.lua\n End\nEnd";
    const char *lua = "function update(self) error('no') end";
    PhxFile files[] = {{"imp.ini", (const uint8_t *)ini, strlen(ini)},
                       {"oops.lua", (const uint8_t *)lua, strlen(lua)}};
    PhxRegistry registry;
    PhxContent content;
    OK(phx_registry_create_with(PHX_WITH_LUA, &registry));
    OK(phx_content_load(registry,
                        &(PhxLayer){.size = sizeof(PhxLayer), .files = files, .file_count = 2}, 1,
                        &content));
    bool was_warned = false;
    PhxSim sim = create(content, (PhxSettings){.on_warning = take_warning, .user = &was_warned});
    spawn(sim, "Imp", 0, 5);
    run(sim, 1);
    EXPECT(was_warned);
    OK(phx_sim_destroy(sim));
    OK(phx_content_destroy(content));
    OK(phx_registry_destroy(registry));
}

int main(void) {
    PhxContent content;
    PhxBuffer types;
    OK(load("", NULL, &content));
    a_build_menu_is_read_into_structs(content);
    the_map_is_shaped_and_paths_go_by_it(content);
    snapshots_interpolate(content);
    events_have_all_their_fields(content);
    computers_play_and_the_profile_shows_it(content);
    lua_runs_and_its_errors_reach_the_game();
    OK(phx_content_types(content, &types));
    EXPECT(says(types, "{\"role\":\"Order\",\"name\":\"Move\",\"fields\":\"(to: [f32; 2])\""));
    OK(phx_content_destroy(content));
}
