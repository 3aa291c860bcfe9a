ziggurat_part(text
    SOURCES read_file.cpp text.cpp write_file.cpp
    USES absl::statusor absl::strings
    PRIVATE absl::str_format)
