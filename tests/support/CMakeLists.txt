ziggurat_part(test_support
    SOURCES local_game.cpp oracle.cpp pattern_prover.cpp positions.cpp
    USES ziggurat_board ziggurat_kernel absl::flat_hash_map PRIVATE absl::strings)
target_compile_options(ziggurat_test_support PRIVATE -O2)
target_compile_definitions(ziggurat_test_support PRIVATE ZIGGURAT_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
