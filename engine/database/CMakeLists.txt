find_package(Boost 1.74 CONFIG REQUIRED)

ziggurat_part(database
    SOURCES database.cpp rows.cpp sqlite.cpp
    USES ziggurat_board ziggurat_kernel
    PRIVATE ziggurat_text Boost::headers SQLite::SQLite3)
