find_package(nlohmann_json 3.10 REQUIRED)

ziggurat_command_test(review
    SOURCES ../cli/process.cpp claims_test.cpp commands_test.cpp pages_test.cpp review_test.cpp
    USES ziggurat_review ziggurat_test_support nlohmann_json::nlohmann_json)
