find_package(nlohmann_json 3.10 REQUIRED)

ziggurat_command_test(solving
    SOURCES ../cli/process.cpp batch_test.cpp database_test.cpp link_test.cpp long_runs_test.cpp solve_test.cpp
        waiting_test.cpp
    USES ziggurat_solving ziggurat_test_support nlohmann_json::nlohmann_json)
