ziggurat_part(solving
    SOURCES link.cpp link_game.cpp solver.cpp split.cpp
    USES ziggurat_database ziggurat_player
    PRIVATE ziggurat_clock ziggurat_text)
