find_package(nlohmann_json 3.10 REQUIRED)

ziggurat_test(review
    SOURCES ../cli/process.cpp commands_test.cpp pages_test.cpp review_test.cpp
    USES ziggurat_review ziggurat_test_support nlohmann_json::nlohmann_json)
foreach(folder cli solving)
    ziggurat_expose(review_test PRIVATE ${PROJECT_SOURCE_DIR}/tests/${folder})
endforeach()
add_dependencies(review_test ziggurat)
target_compile_definitions(review_test PRIVATE
    ZIGGURAT_PROGRAM="$<TARGET_FILE:ziggurat>" ZIGGURAT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
