cmake_minimum_required(VERSION 3.20)
project(Battle LANGUAGES C)

find_package(Phalanx 0.1 REQUIRED)

add_executable(battle battle.c)
target_link_libraries(battle PRIVATE Phalanx::shared)
