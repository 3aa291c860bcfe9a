cmake_minimum_required(VERSION 3.22)
project(ziggurat VERSION 0.1.0 DESCRIPTION "A Hex engine and solver" LANGUAGES CXX)

option(ZIGGURAT_PROGRAM "Build the program. Without it, only the engine library is built" ON)
option(ZIGGURAT_PYTHON "Build the Python package's extension, which needs pybind11" OFF)
option(ZIGGURAT_THREADS "Let the engine start threads. The program needs them" ON)
option(ZIGGURAT_TESTS "Build the tests, and declare the generators and benchmarks" OFF)
option(ZIGGURAT_FUZZ "Build the libFuzzer targets, which need clang" OFF)
option(ZIGGURAT_WERROR "Treat compiler warnings as errors" OFF)
option(ZIGGURAT_UNITY "Compile each target as one translation unit, which reads library headers only once" ON)
set(ZIGGURAT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
add_compile_definitions(ZIGGURAT_VERSION="${PROJECT_VERSION}" ZIGGURAT_THREADS=$<BOOL:${ZIGGURAT_THREADS}>)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)  # Which makes that as fast as any other code.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD ${ZIGGURAT_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Fused multiply-adds round differently, so with them a seeded game would depend on the CPU.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-overlength-strings -ffp-contract=off)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
    add_compile_options(-Wno-restrict)  # This version warns, wrongly, of "a" + std::string().
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    add_compile_options(-Wno-pragma-clang-attribute)  # A hot header need not hold a function.
endif()
if(ZIGGURAT_WERROR)
    add_compile_options(-Werror)
endif()
if(ZIGGURAT_SANITIZE)
    add_compile_options(-fsanitize=${ZIGGURAT_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${ZIGGURAT_SANITIZE})
endif()
if(ZIGGURAT_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Or an active conda environment would supply some libraries, which do not link with the system's others.
set(CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH OFF)

if(EMSCRIPTEN)
    include(wasm/Libraries.cmake)
else()
    find_package(absl REQUIRED)
    find_package(Boost 1.74 CONFIG REQUIRED)
    find_package(nlohmann_json 3.10 REQUIRED)
    find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
    find_library(CADICAL_LIBRARY cadical REQUIRED)
endif()
include(cmake/Parts.cmake)

add_subdirectory(engine)
if(NOT ZIGGURAT_PROGRAM AND NOT ZIGGURAT_PYTHON)
    return()
elseif(NOT ZIGGURAT_THREADS AND NOT EMSCRIPTEN)
    message(FATAL_ERROR "ZIGGURAT_THREADS=OFF is for the library alone: give ZIGGURAT_PROGRAM=OFF too")
endif()

# The rest spends its time waiting for the engine, so a quick build is worth more than quick code.
add_compile_options(-O1)

ziggurat_part(render USES ziggurat_engine nlohmann_json::nlohmann_json)
ziggurat_part(queries USES ziggurat_render)
if(ZIGGURAT_PYTHON)
    add_subdirectory(python)
endif()
if(NOT ZIGGURAT_PROGRAM)
    return()
elseif(EMSCRIPTEN)
    add_subdirectory(wasm)
    return()
endif()

include(cmake/Libraries.cmake)
ziggurat_part(storage USES ziggurat_engine PRIVATE SQLite::SQLite3)
ziggurat_part(options USES ziggurat_engine ziggurat_storage)
ziggurat_part(gtp/protocol USES ziggurat_base)
ziggurat_part(gtp/commands USES ziggurat_options ziggurat_protocol PRIVATE ziggurat_render ziggurat_spdlog)
ziggurat_part(match
    USES ziggurat_storage PRIVATE ziggurat_render absl::time Boost::filesystem nlohmann_json::nlohmann_json)
ziggurat_part(cli
    WITH common commands commands/analysis commands/match commands/play commands/solve commands/strategy commands/training
    USES ziggurat_commands
    PRIVATE ziggurat_match ziggurat_queries ziggurat_render ziggurat_spdlog Boost::program_options)

add_executable(ziggurat cli/main.cpp)
target_link_libraries(ziggurat PRIVATE ziggurat_cli)
include(cmake/Packaging.cmake)

if(ZIGGURAT_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(tools)
endif()
