ziggurat_part(fuzz
    SOURCES commands.cpp protocol.cpp records.cpp
    PRIVATE ziggurat_gtp_commands ziggurat_spdlog)

ziggurat_test(fuzz SOURCES kept_inputs_test.cpp USES ziggurat_fuzz)

# Declared in every build, so that clang-tidy knows how main.cpp is compiled, but built only by scripts/fuzz.
foreach(target commands protocol records)
    add_executable(fuzz_${target} EXCLUDE_FROM_ALL main.cpp)
    target_compile_definitions(fuzz_${target} PRIVATE ZIGGURAT_FUZZ_CHECK=check_${target})
    target_link_libraries(fuzz_${target} PRIVATE ziggurat_fuzz -fsanitize=fuzzer)
endforeach()
