ziggurat_part(database
    SOURCES database.cpp rows.cpp sqlite.cpp
    USES ziggurat_board ziggurat_kernel
    PRIVATE ziggurat_text SQLite::SQLite3)
