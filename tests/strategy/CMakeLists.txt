find_package(nlohmann_json 3.10 REQUIRED)

ziggurat_command_test(strategy
    SOURCES ../cli/process.cpp checker_test.cpp commands_test.cpp file_test.cpp maker_test.cpp page_test.cpp
        play_test.cpp
    USES ziggurat_strategist ziggurat_strategy_samples nlohmann_json::nlohmann_json)

ziggurat_part(strategy_samples SOURCES samples.cpp USES ziggurat_strategist ziggurat_test_support)
