ziggurat_part(gtp_commands
    SOURCES analysis.cpp board.cpp commands.cpp formats.cpp learning.cpp parameters.cpp play.cpp records.cpp session.cpp
    USES ziggurat_gtp_options ziggurat_gtp_protocol ziggurat_records
    PRIVATE ziggurat_text absl::str_format spdlog::spdlog)
target_compile_definitions(ziggurat_gtp_commands PUBLIC ZIGGURAT_VERSION="${PROJECT_VERSION}")
