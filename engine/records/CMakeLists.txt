find_package(Boost 1.74 CONFIG REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)

ziggurat_part(records
    SOURCES json_games.cpp links.cpp list_line.cpp move_list.cpp plain_line.cpp position_rows.cpp reader.cpp
        record.cpp replay.cpp sgf_collection.cpp sgf_meaning.cpp sgf_syntax.cpp sgf_writer.cpp table_header.cpp
        words.cpp
    USES ziggurat_board
    PRIVATE ziggurat_text Boost::headers nlohmann_json::nlohmann_json)
target_compile_definitions(ziggurat_records PRIVATE ZIGGURAT_VERSION="${PROJECT_VERSION}")
