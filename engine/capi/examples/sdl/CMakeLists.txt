cmake_minimum_required(VERSION 3.20)
project(Battle LANGUAGES CXX)

find_package(Phalanx 0.1 REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(battle battle.cpp)
target_compile_features(battle PRIVATE cxx_std_20)
# The game's own arithmetic may be as loose as it likes.
target_compile_options(battle PRIVATE -ffast-math)
target_link_options(battle PRIVATE -ffast-math)
target_link_libraries(battle PRIVATE Phalanx::static SDL2::SDL2)
