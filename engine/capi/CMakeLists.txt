# Builds the libraries with Cargo, and installs them with the headers and the package files.
cmake_minimum_required(VERSION 3.20)

file(STRINGS ../../Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(Phalanx VERSION ${version} LANGUAGES C)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Cargo's default target on Windows is Microsoft's, whose libraries MinGW cannot link.
set(usual_target "")
if(MINGW)
    set(usual_target x86_64-pc-windows-gnu)
endif()
find_program(CARGO cargo REQUIRED NO_CMAKE_FIND_ROOT_PATH)
set(PHALANX_TARGET "${usual_target}" CACHE STRING "Rust's name for the platform, or empty for this one")
set(PHALANX_TARGET_DIR "${PROJECT_BINARY_DIR}/target" CACHE PATH "Where Cargo builds")
set(PHALANX_CARGO_FLAGS "--package=phalanx-capi" CACHE STRING "What Cargo builds")

if(CMAKE_BUILD_TYPE STREQUAL "Debug")
    set(flags --profile dev)
    set(built "${PHALANX_TARGET_DIR}/${PHALANX_TARGET}/debug")
else()
    set(flags --profile release)
    set(built "${PHALANX_TARGET_DIR}/${PHALANX_TARGET}/release")
endif()
if(PHALANX_TARGET)
    list(APPEND flags --target ${PHALANX_TARGET})
endif()
add_custom_target(phalanx ALL
    COMMAND "${CARGO}" build ${PHALANX_CARGO_FLAGS} ${flags} --target-dir "${PHALANX_TARGET_DIR}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)

# PHALANX_SYSTEM_LIBRARIES are what the static library needs. Tracy's client is C++.
if(WIN32)
    set(PHALANX_SYSTEM_LIBRARIES advapi32 bcrypt dbghelp ntdll secur32 user32 userenv ws2_32)
    # A DLL cannot be renamed, since its import library has the name.
    set(PHALANX_SHARED_FOLDER "${CMAKE_INSTALL_BINDIR}")
    set(PHALANX_SHARED phalanx_capi.dll)
    install(FILES "${built}/phalanx_capi.dll" TYPE BIN)
    if(MSVC)
        set(PHALANX_IMPORT phalanx.lib)
        set(PHALANX_STATIC phalanx_static.lib)
        install(FILES "${built}/phalanx_capi.dll.lib" TYPE LIB RENAME ${PHALANX_IMPORT})
        install(FILES "${built}/phalanx_capi.lib" TYPE LIB RENAME ${PHALANX_STATIC})
    else()
        list(PREPEND PHALANX_SYSTEM_LIBRARIES stdc++)
        set(PHALANX_IMPORT libphalanx.dll.a)
        install(FILES "${built}/libphalanx_capi.dll.a" TYPE LIB RENAME ${PHALANX_IMPORT})
    endif()
else()
    # `build.rs` writes the same name into the shared library.
    if(APPLE)
        set(PHALANX_SHARED libphalanx.1.dylib)
        set(PHALANX_SYSTEM_LIBRARIES c++ objc "-Wl,-framework,QuartzCore")
    else()
        set(PHALANX_SHARED libphalanx.so.1)
        set(PHALANX_SYSTEM_LIBRARIES stdc++ pthread dl m)
    endif()
    set(PHALANX_SHARED_FOLDER "${CMAKE_INSTALL_LIBDIR}")
    set(link "${PROJECT_BINARY_DIR}/libphalanx${CMAKE_SHARED_LIBRARY_SUFFIX}")
    file(CREATE_LINK ${PHALANX_SHARED} "${link}" SYMBOLIC)
    install(FILES "${built}/libphalanx_capi${CMAKE_SHARED_LIBRARY_SUFFIX}" TYPE LIB RENAME ${PHALANX_SHARED})
    install(FILES "${link}" TYPE LIB)
endif()
if(NOT MSVC)
    set(PHALANX_STATIC libphalanx.a)
    install(FILES "${built}/libphalanx_capi.a" TYPE LIB RENAME ${PHALANX_STATIC})
endif()

set(packages "${CMAKE_INSTALL_LIBDIR}/cmake/Phalanx")
configure_package_config_file(cmake/PhalanxConfig.cmake.in PhalanxConfig.cmake
    INSTALL_DESTINATION "${packages}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR PHALANX_SHARED_FOLDER)
# As for Cargo, each minor version before 1.0 may break the one before.
if(PROJECT_VERSION_MAJOR EQUAL 0)
    write_basic_package_version_file(PhalanxConfigVersion.cmake COMPATIBILITY SameMinorVersion)
else()
    write_basic_package_version_file(PhalanxConfigVersion.cmake COMPATIBILITY SameMajorVersion)
endif()
file(RELATIVE_PATH PHALANX_PC_TO_INCLUDE
    "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM PHALANX_SYSTEM_LIBRARIES PREPEND -l REGEX "^[^-]" OUTPUT_VARIABLE PHALANX_PC_PRIVATE)
list(JOIN PHALANX_PC_PRIVATE " " PHALANX_PC_PRIVATE)
configure_file(cmake/phalanx.pc.in phalanx.pc @ONLY)

install(FILES include/phalanx.h include/phalanx.hpp TYPE INCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/phalanx.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES
    "${PROJECT_BINARY_DIR}/PhalanxConfig.cmake"
    "${PROJECT_BINARY_DIR}/PhalanxConfigVersion.cmake"
    DESTINATION "${packages}")
