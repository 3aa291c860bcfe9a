find_package(Boost 1.74 CONFIG REQUIRED)
find_package(Iconv REQUIRED)

ziggurat_part(text
    SOURCES decode.cpp outputs.cpp read_file.cpp seal.cpp text.cpp write_file.cpp
    USES absl::statusor absl::strings
    PRIVATE absl::str_format Boost::headers Iconv::Iconv)
