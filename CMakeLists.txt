cmake_minimum_required(VERSION 3.22)
project(ziggurat VERSION 0.1.0 DESCRIPTION "A Hex engine and solver" LANGUAGES CXX)

option(ZIGGURAT_TESTS "Build the tests and micro-benchmarks" OFF)
option(ZIGGURAT_FUZZ "Build the libFuzzer targets, which need clang" OFF)
option(ZIGGURAT_WERROR "Treat compiler warnings as errors" OFF)
option(ZIGGURAT_UNITY "Compile each target as one translation unit, which reads library headers only once" ON)
set(ZIGGURAT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD ${ZIGGURAT_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Fused multiply-adds round differently, so with them a seeded game would depend on the CPU.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off)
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

include(cmake/Libraries.cmake)

# Gives `target` an include path that holds `folder` and nothing else of the source tree. Code can then
# include another part's headers only if its target links that part.
function(ziggurat_expose target scope folder)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${folder})
    set(root ${PROJECT_BINARY_DIR}/include/${target})
    cmake_path(GET path PARENT_PATH parent)
    file(MAKE_DIRECTORY ${root}/${parent})
    file(CREATE_LINK ${folder} ${root}/${path} SYMBOLIC)
    target_include_directories(${target} ${scope} ${root})
endfunction()

# ziggurat_part(NAME SOURCES file... [USES target...] [PRIVATE target...])
# The library ziggurat_NAME, made of the current folder. Its headers may include what it USES.
function(ziggurat_part name)
    cmake_parse_arguments(ARG "" "" "SOURCES;USES;PRIVATE" ${ARGN})
    add_library(ziggurat_${name} STATIC ${ARG_SOURCES})
    ziggurat_expose(ziggurat_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(ziggurat_${name} PUBLIC ${ARG_USES} PRIVATE ${ARG_PRIVATE})
endfunction()

# Lets `target` have each of these text files as a string literal, by including "FILE.inc".
function(ziggurat_embed target)
    foreach(file IN LISTS ARGN)
        file(READ ${file} text)
        file(CONFIGURE OUTPUT embedded/${file}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    endforeach()
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()

add_subdirectory(engine)

# The rest spends its time waiting for the engine, so a quick build is worth more than quick code.
add_compile_options(-O1)
add_subdirectory(gtp)
add_subdirectory(cli)
include(cmake/Packaging.cmake)

if(ZIGGURAT_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
