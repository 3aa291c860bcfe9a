ziggurat_test(gtp
    SOURCES commands_test.cpp docs_test.cpp formats_test.cpp graphics_test.cpp protocol_test.cpp records_test.cpp
        transcript_test.cpp
    USES ziggurat_gtp_commands ziggurat_spdlog)
target_compile_definitions(gtp_test PRIVATE ZIGGURAT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
