find_package(nlohmann_json 3.10 REQUIRED)

ziggurat_part(review
    SOURCES commentary.cpp explanation.cpp mistakes.cpp review.cpp review_page.cpp stage.cpp
    USES ziggurat_player ziggurat_records
    PRIVATE ziggurat_pictures ziggurat_text absl::str_format nlohmann_json::nlohmann_json)
ziggurat_embed(ziggurat_review review_page.html)
target_compile_options(ziggurat_review PRIVATE -O1)
