find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS filesystem)
find_package(nlohmann_json 3.10 REQUIRED)

ziggurat_part(match
    SOURCES child_process.cpp contestant.cpp files.cpp folder.cpp formats.cpp gtp_client.cpp merge.cpp
            openings.cpp page.cpp referee.cpp report.cpp runner.cpp schedule.cpp sgf.cpp standings.cpp
            statistics.cpp
    USES ziggurat_board ziggurat_support
    PRIVATE ziggurat_clock ziggurat_pictures ziggurat_player ziggurat_records ziggurat_text absl::str_format absl::time
            Boost::filesystem nlohmann_json::nlohmann_json Threads::Threads)
ziggurat_embed(ziggurat_match page.html)
