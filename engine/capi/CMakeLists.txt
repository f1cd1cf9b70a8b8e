# Builds the libraries with Cargo, and installs them with the header and the package files.
cmake_minimum_required(VERSION 3.20)

file(STRINGS ../../Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(Phalanx VERSION ${version} LANGUAGES C)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(NOT UNIX)
    message(FATAL_ERROR "This installs on Unix only. Elsewhere, run `cargo build -p phalanx-capi`.")
endif()
find_program(CARGO cargo REQUIRED)
set(PHALANX_TARGET_DIR "${PROJECT_BINARY_DIR}/target" CACHE PATH "Where Cargo builds")
set(PHALANX_CARGO_FLAGS "--package=phalanx-capi" CACHE STRING "What Cargo builds")

if(CMAKE_BUILD_TYPE STREQUAL "Debug")
    set(profile dev)
    set(built "${PHALANX_TARGET_DIR}/debug/libphalanx_capi")
else()
    set(profile release)
    set(built "${PHALANX_TARGET_DIR}/release/libphalanx_capi")
endif()
add_custom_target(phalanx ALL
    COMMAND "${CARGO}" build ${PHALANX_CARGO_FLAGS} --profile ${profile}
        --target-dir "${PHALANX_TARGET_DIR}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)

# `build.rs` writes the same name into the shared library.
if(APPLE)
    set(PHALANX_SONAME libphalanx.1.dylib)
else()
    set(PHALANX_SONAME libphalanx.so.1)
endif()
file(CREATE_LINK ${PHALANX_SONAME} "${PROJECT_BINARY_DIR}/libphalanx${CMAKE_SHARED_LIBRARY_SUFFIX}" SYMBOLIC)

set(packages "${CMAKE_INSTALL_LIBDIR}/cmake/Phalanx")
configure_package_config_file(cmake/PhalanxConfig.cmake.in PhalanxConfig.cmake
    INSTALL_DESTINATION "${packages}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(PhalanxConfigVersion.cmake COMPATIBILITY SameMajorVersion)
file(RELATIVE_PATH PHALANX_PC_TO_INCLUDE
    "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(cmake/phalanx.pc.in phalanx.pc @ONLY)

install(FILES include/phalanx.h TYPE INCLUDE)
install(FILES "${built}.a" TYPE LIB RENAME libphalanx.a)
install(FILES "${built}${CMAKE_SHARED_LIBRARY_SUFFIX}" TYPE LIB RENAME ${PHALANX_SONAME})
install(FILES "${PROJECT_BINARY_DIR}/libphalanx${CMAKE_SHARED_LIBRARY_SUFFIX}" TYPE LIB)
install(FILES "${PROJECT_BINARY_DIR}/phalanx.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES
    "${PROJECT_BINARY_DIR}/PhalanxConfig.cmake"
    "${PROJECT_BINARY_DIR}/PhalanxConfigVersion.cmake"
    DESTINATION "${packages}")
