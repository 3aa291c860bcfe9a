ziggurat_part(player
    SOURCES all_moves.cpp book.cpp crossing.cpp endgame.cpp engine.cpp held_proof.cpp level.cpp main_line.cpp opening.cpp
        ranking.cpp reach.cpp thinking.cpp watched_solve.cpp
    USES ziggurat_board ziggurat_database ziggurat_kernel ziggurat_strategy ziggurat_support
    PRIVATE ziggurat_text)
