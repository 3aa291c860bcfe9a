find_package(GTest REQUIRED)
include(GoogleTest)

string(JOIN "" words ${ZIGGURAT_KERNEL_WORDS})
add_compile_definitions(
    ZIGGURAT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ZIGGURAT_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data"
    ZIGGURAT_PROGRAM="${PROJECT_BINARY_DIR}/ziggurat" ZIGGURAT_MOCK="${CMAKE_CURRENT_BINARY_DIR}/mock_engine"
    ZIGGURAT_KERNEL_WORDS="${words}")

# Tests may see every layer.
ziggurat_part(support
    USES ziggurat_engine ziggurat_extract ziggurat_patterns ziggurat_player ziggurat_render ziggurat_storage
        GTest::gmock nlohmann_json::nlohmann_json)
target_compile_options(ziggurat_support PRIVATE -O2)

# ziggurat_test(FOLDER [RUNS_PROGRAM] [USES target...])
# The program NAME_test, of each *_test.cpp in or below the folder whose path ends with NAME. Suites whose names begin
# with Slow run only under `scripts/test --full`.
function(ziggurat_test folder)
    cmake_parse_arguments(ARG RUNS_PROGRAM "" USES ${ARGN})
    cmake_path(GET folder FILENAME name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    file(GLOB headers CONFIGURE_DEPENDS ${folder}/*.h)
    add_executable(${name}_test ${sources})
    ziggurat_expose(${name}_test PRIVATE ${headers})
    target_link_libraries(${name}_test PRIVATE ${ARG_USES} ziggurat_support GTest::gtest_main)
    target_compile_options(${name}_test PRIVATE -O0)  # Test bodies need no optimising.
    set_target_properties(${name}_test PROPERTIES UNITY_BUILD_MODE GROUP)
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH parent)
        cmake_path(GET parent FILENAME group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    if(ARG_RUNS_PROGRAM)
        add_dependencies(${name}_test ziggurat)
    endif()
    gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${name})
endfunction()

foreach(part base board records network patterns kernel strategy solver player api)
    ziggurat_test(engine/${part})
endforeach()
ziggurat_add_every_kernel(kernel_test)
get_property(widest GLOBAL PROPERTY ZIGGURAT_WIDEST_KERNEL)
get_target_property(variant ${widest} COMPILE_DEFINITIONS)
set_source_files_properties(engine/kernel/search/alpha_beta_test.cpp PROPERTIES COMPILE_DEFINITIONS "${variant}")
ziggurat_test(storage RUNS_PROGRAM)
ziggurat_test(gtp USES ziggurat_commands ziggurat_spdlog)
ziggurat_test(queries USES ziggurat_queries)
ziggurat_test(match RUNS_PROGRAM USES ziggurat_match)
ziggurat_test(cli RUNS_PROGRAM)

add_executable(mock_engine match/mock_engine.cpp)
target_compile_options(mock_engine PRIVATE -O0)
add_dependencies(match_test mock_engine)

ziggurat_part(fuzz PRIVATE ziggurat_commands ziggurat_queries ziggurat_spdlog)
ziggurat_test(fuzz USES ziggurat_fuzz)
# Declared in every build, so that clang-tidy knows how main.cpp is compiled, but built only by scripts/fuzz.
foreach(target commands protocol queries records)
    add_executable(fuzz_${target} EXCLUDE_FROM_ALL fuzz/main.cpp)
    target_compile_definitions(fuzz_${target} PRIVATE ZIGGURAT_FUZZ_CHECK=check_${target})
    target_link_libraries(fuzz_${target} PRIVATE ziggurat_fuzz -fsanitize=fuzzer)
endforeach()

if(TARGET ziggurat_avx2_w6)
    add_test(NAME Dispatch.NewInstructionsStayInTheirKernels
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/engine/kernel/check-instructions $<TARGET_FILE:ziggurat_packaged>)
endif()
if(NOT ZIGGURAT_SANITIZE AND NOT CMAKE_PREFIX_PATH)
    add_test(NAME Packages.TakeNoLibraryFromBesideThePath COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packages/decoys)
endif()
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS AND NOT ZIGGURAT_SANITIZE)
    add_test(NAME Packages.PlayAGameOnTheirOwn COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packages/check ${PROJECT_BINARY_DIR})
endif()
