ziggurat_test(cli
    SOURCES config_test.cpp convert_test.cpp everyday_test.cpp outputs_test.cpp process.cpp program_test.cpp
        release_test.cpp run_script_test.cpp training_test.cpp)
add_dependencies(cli_test ziggurat)
string(JOIN "" words ${ZIGGURAT_KERNEL_WORDS})
target_compile_definitions(cli_test PRIVATE ZIGGURAT_KERNEL_WORDS="${words}"
    ZIGGURAT_PROGRAM="$<TARGET_FILE:ziggurat>" ZIGGURAT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
