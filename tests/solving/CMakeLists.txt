find_package(nlohmann_json 3.10 REQUIRED)

ziggurat_test(solving
    SOURCES ../cli/process.cpp batch_test.cpp database_test.cpp link_test.cpp long_runs_test.cpp solve_test.cpp
    USES ziggurat_solving ziggurat_test_support nlohmann_json::nlohmann_json)
ziggurat_expose(solving_test PRIVATE ${PROJECT_SOURCE_DIR}/tests/cli)
add_dependencies(solving_test ziggurat)
target_compile_definitions(solving_test PRIVATE
    ZIGGURAT_PROGRAM="$<TARGET_FILE:ziggurat>" ZIGGURAT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
