// `verify` fails on a module whose class is not registered, unless the settings allow that.

#include "support.h"

static PhxStatus step_with_a_statue(PhxContent content, const PhxSettings *settings) {
    PhxSim sim;
    OK(phx_sim_create(content, settings, &sim));
    run(sim, 1);
    spawn(sim, "Statue", 0, 10);
    PhxStatus status = phx_sim_step(sim);
    OK(phx_sim_destroy(sim));
    return status;
}

int main(void) {
    PhxContent content;
    OK(load("Object Statue\n Behavior = Unwritten Tag\n End\nEnd\n", NULL, &content));
    PhxSettings settings = {.size = sizeof settings};
    OK(step_with_a_statue(content, &settings));
    settings.verify = true;
    FAILS(PHX_ERROR_CONTENT, "not registered: Unwritten; `PhxSettings.allow_inert`",
          step_with_a_statue(content, &settings));
    settings.allow_inert = true;
    OK(step_with_a_statue(content, &settings));

    // In a program whose struct ends with `verify`, the padding after that allows nothing.
    size_t end = offsetof(PhxSettings, verify) + 1, alignment = _Alignof(PhxSettings);
    settings.size = (end + alignment - 1) / alignment * alignment;
    memset((uint8_t *)&settings + end, 1, settings.size - end);
    FAILS(PHX_ERROR_CONTENT, "Unwritten", step_with_a_statue(content, &settings));
    OK(phx_content_destroy(content));
}
