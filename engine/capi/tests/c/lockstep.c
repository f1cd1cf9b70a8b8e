// Two peers in one process play a match over the loopback, and end alike.

#include "support.h"
#include <pthread.h>

enum { TICKS = 60, FIRST_PORT = 20000, PORTS = 10000 };

typedef struct {
    PhxSim sim;
    PhxSession session;
    PhxId unit;
    uint64_t hash;
} Peer;

static void *play(void *data) {
    Peer *peer = data;
    PhxValue move = {.name = "Move", .json = "{\"to\": [500, 500]}"};
    PhxCommand command = {
        .size = sizeof command, .objects = &peer->unit, .object_count = 1, .value = &move};
    OK(phx_session_send(peer->session, &command));
    for (int tick = 0; tick < TICKS; tick++) {
        OK(phx_session_wait(peer->session, peer->sim));
        peer->hash = run(peer->sim, 1);
    }
    PhxSessionState state = {.size = sizeof state};
    OK(phx_session_state(peer->session, &state));
    EXPECT(state.latency >= 3);
    OK(phx_session_finish(peer->session, peer->sim));
    return NULL;
}

static PhxStatus join(Peer *peer, PhxTeam team, int port, int other_port) {
    char ours[32], theirs[32];
    snprintf(ours, sizeof ours, "127.0.0.1:%d", port);
    snprintf(theirs, sizeof theirs, "127.0.0.1:%d", other_port);
    PhxPeer other = {(PhxTeam)(3 - team), theirs};
    PhxSeating seating = {.size = sizeof seating,
                          .team = team,
                          .address = ours,
                          .peers = &other,
                          .peer_count = 1,
                          .match_key = "secret"};
    return phx_session_create(peer->sim, &seating, &peer->session);
}

int main(void) {
    PhxContent content;
    OK(load("", NULL, &content));
    Peer peers[2] = {0};
    for (PhxTeam index = 0, team; index < 2; index++) {
        PhxSim sim = peers[index].sim = create(content, (PhxSettings){0});
        OK(phx_sim_add_player(sim, "blue", 1, &team));
        OK(phx_sim_add_player(sim, "red", 1, &team));
        PhxId units[] = {spawn(sim, "MeridianTank", 1, 100), 0};
        units[1] = spawn(sim, "CinderTank", 2, 900);
        peers[index].unit = units[index];
    }
    FAILS(PHX_ERROR_ARGUMENT, "not an IP address", join(&peers[0], 1, -1, 1));
    // The first two ports that are free.
    for (int port = FIRST_PORT;; port += 2) {
        EXPECT(port < FIRST_PORT + PORTS);
        if (join(&peers[0], 1, port, port + 1) == PHX_OK) {
            if (join(&peers[1], 2, port + 1, port) == PHX_OK) {
                break;
            }
            OK(phx_session_destroy(peers[0].session));
        }
    }

    pthread_t other;
    EXPECT(pthread_create(&other, NULL, play, &peers[1]) == 0);
    play(&peers[0]);
    EXPECT(pthread_join(other, NULL) == 0 && peers[0].hash == peers[1].hash);
    EXPECT(object(peers[0].sim, peers[1].unit).position[1] > 100);
    FAILS(PHX_ERROR_HANDLE, "PhxSession", phx_session_wait(peers[0].session, peers[0].sim));
    for (int index = 0; index < 2; index++) {
        OK(phx_session_destroy(peers[index].session));
        OK(phx_sim_destroy(peers[index].sim));
    }
    OK(phx_content_destroy(content));
}
