ziggurat_part(strategy
    SOURCES expression.cpp measures.cpp pairing.cpp play.cpp strategy.cpp strategy_file.cpp
    USES ziggurat_board
    PRIVATE ziggurat_text absl::flat_hash_map absl::str_format)
