ziggurat_part(gtp_commands
    SOURCES analysis.cpp board.cpp commands.cpp connections.cpp formats.cpp graphics.cpp learning.cpp
        parameters.cpp play.cpp ranking.cpp records.cpp session.cpp solving.cpp
    USES ziggurat_gtp_options ziggurat_gtp_protocol ziggurat_records
    PRIVATE ziggurat_text absl::str_format ziggurat_spdlog)
target_compile_definitions(ziggurat_gtp_commands PUBLIC ZIGGURAT_VERSION="${PROJECT_VERSION}")
