// What the files of the game share.

#pragma once

#include <cmath>
#include <phalanx.hpp>

// An effect that makes a noise.
struct Noises;
struct Noise {
    phx::Vec2 at;
    // How far it can be heard.
    float reach;
    PHX_STRUCT(Noise, at, reach)

    using Module = Noises;
    void apply(Noises &noises, phx::Sim sim) const;
};

// The order to sound the alarm.
struct Ring {
    PHX_STRUCT(Ring)
};

inline float distance(phx::Vec2 a, phx::Vec2 b) {
    float x = a.x - b.x, y = a.y - b.y;
    return std::sqrt(x * x + y * y);
}

void add_noise(phx::Registry &registry);
void add_people(phx::Registry &registry);
void add_waves(phx::Registry &registry);

// Plays in a window, until that is closed or a tick has come.
void play(const phx::Content &content, phx::Sim sim, uint32_t end);
