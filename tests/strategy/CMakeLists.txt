find_package(nlohmann_json 3.10 REQUIRED)

ziggurat_test(strategy
    SOURCES ../cli/process.cpp checker_test.cpp commands_test.cpp file_test.cpp maker_test.cpp page_test.cpp
        play_test.cpp
    USES ziggurat_strategist ziggurat_strategy_samples nlohmann_json::nlohmann_json)
foreach(folder cli solving)
    ziggurat_expose(strategy_test PRIVATE ${PROJECT_SOURCE_DIR}/tests/${folder})
endforeach()
add_dependencies(strategy_test ziggurat)
target_compile_definitions(strategy_test PRIVATE
    ZIGGURAT_PROGRAM="$<TARGET_FILE:ziggurat>" ZIGGURAT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

ziggurat_part(strategy_samples SOURCES samples.cpp USES ziggurat_strategist ziggurat_test_support)
