ziggurat_part(text SOURCES read_file.cpp text.cpp USES absl::statusor absl::strings PRIVATE absl::str_format)
