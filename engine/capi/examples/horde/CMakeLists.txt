cmake_minimum_required(VERSION 3.20)
project(Horde LANGUAGES CXX)

find_package(Phalanx REQUIRED)
find_package(SDL2 QUIET)

add_executable(horde main.cpp noise.cpp people.cpp waves.cpp)
target_compile_features(horde PRIVATE cxx_std_20)
# Fused arithmetic would give other bits on some CPUs.
target_compile_options(horde PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/fp:precise,-ffp-contract=off>)
target_link_libraries(horde PRIVATE Phalanx::static)
if(SDL2_FOUND)
    target_sources(horde PRIVATE window.cpp)
    target_compile_definitions(horde PRIVATE HORDE_HAS_WINDOW)
    target_link_libraries(horde PRIVATE SDL2::SDL2)
endif()
