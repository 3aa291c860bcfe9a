ziggurat_part(player
    SOURCES book.cpp crossing.cpp endgame.cpp engine.cpp main_line.cpp opening.cpp thinking.cpp held_proof.cpp
    USES ziggurat_board ziggurat_database ziggurat_kernel ziggurat_strategy ziggurat_support
    PRIVATE ziggurat_text)
