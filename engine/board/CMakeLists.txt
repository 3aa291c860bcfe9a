ziggurat_part(board
    SOURCES game.cpp geometry.cpp group.cpp move.cpp notation.cpp position.cpp
    USES absl::statusor
    PRIVATE ziggurat_text)
