find_package(GTest REQUIRED)
include(GoogleTest)

# ziggurat_test(NAME SOURCES file... USES target...)
# The test program NAME_test. Suites whose names begin with Slow run only under `scripts/test --full`.
function(ziggurat_test name)
    cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
    add_executable(${name}_test ${ARG_SOURCES})
    ziggurat_expose(${name}_test PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${name}_test PRIVATE ${ARG_USES} GTest::gmock GTest::gtest_main)
    target_compile_definitions(${name}_test PRIVATE ZIGGURAT_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
    # Test bodies need no optimising.
    target_compile_options(${name}_test PRIVATE -O0)
    gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${name})
endfunction()

# The same for tests that run the program, with the helpers of tests/cli and tests/solving.
function(ziggurat_command_test name)
    ziggurat_test(${name} ${ARGN})
    foreach(folder cli solving)
        ziggurat_expose(${name}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests/${folder})
    endforeach()
    add_dependencies(${name}_test ziggurat)
    target_compile_definitions(${name}_test PRIVATE
        ZIGGURAT_PROGRAM="$<TARGET_FILE:ziggurat>" ZIGGURAT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endfunction()

add_subdirectory(board)
add_subdirectory(clock)
add_subdirectory(network)
add_subdirectory(records)
add_subdirectory(gtp)
add_subdirectory(cli)
add_subdirectory(fuzz)

add_subdirectory(support)
add_subdirectory(engine)
add_subdirectory(solving)
add_subdirectory(strategy)
add_subdirectory(review)
add_subdirectory(packages)
add_subdirectory(benchmarks)
add_subdirectory(match)
add_subdirectory(generators)
